"""The endless plane, against a board too large for its edge to matter."""

import copy
import operator
import pickle
import re
import shutil
import subprocess
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life_turtle import Board, Plane, load, loads, save
from life_turtle.basics.geometry import Box
from life_turtle.basics.progress import reporting_to
from life_turtle.engine import quadtree
from life_turtle.engine.cellset import CellSet

from . import naive
from .commands import python

rules = naive.rules.filter(lambda rule: not rule.startswith("B0"))
offsets = st.sampled_from([0, -1, 20, 31, -33, 10**15]) | st.integers(-200, 200)
cell_sets = st.sets(st.tuples(*[st.integers(-70, 70)] * 2), max_size=40)


def classic(name):
    return Plane.from_pattern(load(name))


def soup(side, rule="B3/S23"):
    return Plane(Board.random(side, density=0.4, seed=1).live_cells(), rule=rule)


def assert_like_a_board(start, rule, down, right, jumps):
    room = sum(jumps) + 1
    board = Board(start.width + 2 * room, start.height + 2 * room, rule=rule)
    for row, col in start.live_cells():
        board.cells[row + room][col + room] = 1
    plane = Plane({(r + down, c + right) for r, c in board.live_cells()}, rule=rule)
    for jump in jumps:
        board.step(jump)
        plane.step(jump)
        assert plane.live_cells() == {(r + down, c + right) for r, c in board.live_cells()}
        assert (plane.generation, plane.population) == (board.generation, board.population)


@given(naive.boards(side=40), rules, offsets, offsets, st.lists(st.integers(0, 70), max_size=3))
def test_it_equals_a_large_board(start, rule, down, right, jumps):
    assert_like_a_board(start, rule, down, right, jumps)


@settings(max_examples=15)
@given(st.integers(0, 99), offsets, offsets, st.integers(1, 400))
@pytest.mark.slow
def test_it_equals_a_large_board_with_tiny_caches(seed, down, right, jump):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quadtree, "ROOM", 1500)
        assert_like_a_board(Board.random(30, seed=seed, density=0.4), "B3/S23", down, right, [jump])


@pytest.mark.slow
def test_the_caches_stay_bounded(monkeypatch):
    monkeypatch.setattr(quadtree, "ROOM", 5000)
    quadtree.sweep()
    plane, before, most = classic("r-pentomino"), quadtree.square_count(), 0
    for _ in range(1103):
        plane.step()
        most = max(most, quadtree.square_count() - before)
    assert (plane.population, most < 6000) == (116, True)


@given(cell_sets, cell_sets, offsets, offsets)
def test_cell_sets_act_like_sets(ours, theirs, down, right):
    a = CellSet.of(ours)
    b = CellSet.of((r - down, c - right) for r, c in theirs).moved(down, right)
    for operation in (operator.or_, operator.and_, operator.xor, operator.sub):
        assert set(operation(a, b)) == operation(ours, theirs)
    assert (a == b, b == CellSet.of(theirs)) == (ours == theirs, True)
    box = Box(-40, -3, 9, 64)
    inside = {cell for cell in theirs if box.holds(cell)}
    assert set(b.clipped(box)) == inside
    assert b.bitmap(box).live_cells() == {(r + 40, c + 3) for r, c in inside}


def test_a_trillion_generations():
    gun = classic("gosper-gun")
    gun.step(30 * 10**12)
    assert gun.population == 36 + 5 * 10**12


def test_it_has_a_boards_words():
    plane = Plane([(-1, -1), (-1, 0), (-1, 1)], rule="highlife")
    twin = plane.copy()
    assert str(plane) == "OOO"
    assert (plane.neighbors(0, 0), plane.neighbors(-1, 0)) == (3, 2)
    assert plane.explain(0, 0) == "Dead with 3 neighbors: is born."
    plane.step()
    assert twin != plane
    plane.step()
    assert twin == plane == pickle.loads(pickle.dumps(plane)) == copy.deepcopy(plane)
    plane.place(load("block"), at=(-9, 9))
    assert repr(plane).startswith("<Plane ..........OO/..........OO/")
    assert repr(plane).endswith("/OOO......... at (-9, -1), B36/S23>")


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Plane(rule="B0/S8"), ValueError, "empty space would come alive"),
        (lambda: setattr(Plane(), "rule", "B01/S"), ValueError, "B0"),
        (lambda: Plane([(0.5, 1)]), TypeError, r"\(row, col\) pair of whole numbers"),
        (lambda: Plane([[0, 1, 0]]), TypeError, "pair"),
        (lambda: Plane.from_pattern("glider"), TypeError, "takes a Pattern"),
        (lambda: Plane().step(-1), ValueError, "0 or more"),
        (lambda: classic("glider").step(10**100), ValueError, "the plane ends"),
    ],
)
def test_bad_arguments_are_named(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_what_is_too_large_is_refused_with_nothing_lost(tmp_path):
    gun, chaos = classic("gosper-gun"), soup(16, "seeds")
    gun.step(2**40)
    for work in (gun.live_cells, gun.census, lambda: save(gun, tmp_path / "a.rle")):
        with pytest.raises(ValueError, match="183,251,938,004 cells are too many"):
            work()
    with pytest.raises(ValueError, match="would outgrow memory"):
        chaos.step(10**9)
    assert (chaos, chaos.generation, list(tmp_path.iterdir())) == (soup(16, "seeds"), 0, [])


@pytest.mark.slow
def test_ctrl_c_in_mid_jump_leaves_the_plane_as_it_was(monkeypatch):
    quadtree.sweep()
    plane = classic("acorn")
    with monkeypatch.context() as patch:
        patch.setattr(quadtree, "fullness", Mock(side_effect=[0] * 40 + [KeyboardInterrupt]))
        with pytest.raises(KeyboardInterrupt):
            plane.step(5206)
    assert (plane, plane.generation) == (classic("acorn"), 0)
    plane.step(5206)
    assert plane.population == 633


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("planes")


@pytest.mark.filterwarnings("ignore:Golly misreads")
@pytest.mark.parametrize("extension", ["rle", "mc"])
@given(cells=cell_sets, far=offsets, rule=rules, generation=st.integers(0, 10**30))
@pytest.mark.sweep
def test_a_saved_plane_reopens_where_it_was(folder, extension, cells, far, rule, generation):
    plane = Plane({(r + far * (c > 0), c - far) for r, c in cells}, rule=rule)
    plane.generation = generation
    save(plane, folder / f"a.{extension}", name="Né", comments=["G 5", "R B2/S"])
    pattern = load(folder / f"a.{extension}")
    again = Plane.from_pattern(pattern)
    assert (again, again.generation) == (plane, generation)
    assert (pattern.name, pattern.comments) == ("Né", ("G 5", "R B2/S"))


@given(naive.boards(side=70))
def test_macrocell_keeps_a_whole_board(folder, board):
    save(board, folder / "board.mc")
    assert Board.from_pattern(load(folder / "board.mc")) == board


def test_macrocell_keeps_what_no_list_could(tmp_path):
    gun = classic("gosper-gun")
    gun.step(2**40)
    save(gun, tmp_path / "a.mc")
    assert Plane.from_pattern(load(tmp_path / "a.mc")) == gun


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
@pytest.mark.parametrize("extension", ["rle", "mc"])
def test_a_saved_plane_continues_in_the_same_place_in_golly(tmp_path, extension):
    plane = Plane((row - 77, col + 30) for row, col in load("r-pentomino").live_cells())
    plane.step(5)
    save(plane, path := tmp_path / f"a.{extension}")
    plane.step(25)
    script = ["step 1"] * 25 + [f"get {col} {row}" for row, col in plane.live_cells()] + ["quit\n"]
    command = ["bgolly", "-a", "HashLife", "--exec", "-", path]
    output = subprocess.run(command, input="\n".join(script), capture_output=True, text=True).stdout
    assert f"> 30: {plane.population}\n" in output
    assert re.findall(r"-> (\d)", output) == ["1"] * plane.population


@pytest.mark.parametrize("rule", ["B2/S", "B34/S34"])
@pytest.mark.sweep
def test_spreading_chaos_is_refused_early(rule):
    plane, reached = Plane(Board.random(50, seed=1).live_cells(), rule=rule), [0]
    with (
        reporting_to(lambda done, _: reached.append(done)),
        pytest.raises(ValueError, match="spreads as chaos"),
    ):
        plane.step(1_000_000)
    assert max(reached) <= 2048


@pytest.mark.parametrize("world", [Board(9), Plane()])
def test_place_says_how_to_give_a_position(world):
    with pytest.raises(TypeError, match=r"one pair: place\(pattern, \(2, 2\)\)"):
        world.place(load("glider"), 2, 2)
    with pytest.raises(TypeError, match=r"a \(row, col\) pair"):
        world.place(load("glider"), 2)


def test_an_rle_that_golly_would_misread_comes_with_a_warning(tmp_path):
    plane = Plane.from_pattern(load("r-pentomino"))
    plane.step(10**12)
    with pytest.warns(UserWarning, match=r"save it as \.mc"):
        save(plane, tmp_path / "far.rle")
    assert Plane.from_pattern(load(tmp_path / "far.rle")) == plane


def test_a_pattern_can_be_rotated_and_mirrored():
    hook = loads("#N Hook\n3o$o!")
    assert hook.rotated().live_cells() == loads("2o$bo$bo!").live_cells()
    assert hook.mirrored().live_cells() == loads("3o$2bo!").live_cells()
    assert hook.rotated(-1) == hook.rotated(3) == hook.rotated().rotated(2)
    assert (hook.rotated().name, hook.rotated().width, hook.width) == ("Hook", 2, 3)


def test_past_the_limit_on_cells_it_names_that_limit_and_not_the_generations():
    flags = "--endless --size 600 --density 0.4 --seed 1 --analyze --generations 1".split()
    said = python("-m", "life_turtle", *flags).stdout
    assert ("on the plane is 100,000" in said, "--generations" in said) == (True, False)

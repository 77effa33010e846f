from itertools import product
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life_turtle import Board, load, loads
from life_turtle.analysis.fate import Fate
from life_turtle.analysis.verdicts import board_watcher
from life_turtle.analysis.verdicts.find import watcher_for
from life_turtle.api.world import freeze

from . import naive


def classic(name, *size, **options):
    return Board.from_pattern(load(name), *size, **options)


def first_repeat(board, limit):
    """(since, period), found by keeping every generation."""
    board, seen = board.copy(), {}
    while board.generation <= limit:
        if (since := seen.setdefault(str(board), board.generation)) != board.generation:
            return since, board.generation - since
        board.step()
    return None


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("diehard", "Died out at generation 130."),
        ("block", "Still since generation 0."),
        ("pulsar", "Oscillates with period 3 since generation 0."),
        ("pi-heptomino", "Oscillates with period 2 since generation 173."),
        (
            "copperhead",
            "Spaceship with period 10 since generation 0, moving up at c/10 orthogonal, until",
        ),
        (
            "glider",
            "Spaceship with period 4 since generation 0, moving down and right at c/4 diagonal, ",
        ),
        (
            "r-pentomino",
            "Oscillates with period 2 since generation 1103. "
            "Life first touched the edge at generation 321.",
        ),
    ],
)
def test_the_classics(name, words):
    board = classic(name)
    assert str(board.fate()).startswith(words)
    assert (board, board.generation) == (classic(name), 0)


@pytest.mark.parametrize(
    ("period", "displacement", "words"),
    [
        (5, (0, -2), "left at 2c/5 orthogonal"),
        (1, (1, 0), "down at c orthogonal"),
        (6, (-2, 1), "up and right at (2,1)c/6 oblique"),
    ],
)
def test_speeds_in_words(period, displacement, words):
    assert str(Fate("travels", 0, period, displacement)).endswith(f"moving {words}.")


def test_a_verdict_comes_as_soon_as_it_is_certain():
    assert classic("diehard").fate(130).kind == "dies"
    assert classic("pulsar").fate(3).kind == "oscillates"
    assert str(classic("diehard").fate(129)) == (
        "No verdict: the limit came first, at generation 129."
    )


@settings(max_examples=300)
@given(naive.boards(side=9))
def test_verdicts_match_keeping_every_generation(board):
    fate, repeat = board.fate(300), first_repeat(board, 300)
    if fate.kind in ("settles", "oscillates"):
        assert (fate.generation, fate.period) == repeat
    elif fate.kind == "dies":
        assert (fate.generation, 1) == first_repeat(board, 301)
    elif fate.kind == "unknown":
        assert repeat is None
    else:
        board.step(fate.generation)
        down, right = fate.displacement
        moved = {
            ((r + down) % board.height, (c + right) % board.width) for r, c in board.live_cells()
        }
        board.step(fate.period)
        assert board.live_cells() == moved


def test_a_ship_that_straddles_the_seams():
    board = classic("glider", 12, at=(9, 9), wrap=True)
    board.step(6)
    assert {0, 11} <= {row for row, _ in board.live_cells()}
    assert board.fate(4) == Fate("travels", 6, 4, (1, 1))


def test_blinkers_that_trade_looks_across_a_torus_are_no_ship():
    board = Board(20, 9, wrap=True)
    board.place(loads("3o!"), at=(4, 3))
    board.place(loads("o$o$o!"), at=(3, 14))
    assert board.fate() == Fate("oscillates", 0, 2)


def test_a_glider_and_a_block_are_no_ship():
    board = classic("glider", 30, at=(10, 10))
    board.place(load("block"), at=(2, 2))
    assert board.fate().kind == "settles"


def test_an_empty_board_is_not_dead_if_empty_space_gives_birth():
    assert Board(4, rule="B0/S", wrap=True).fate() == Fate("oscillates", 0, 2)


@given(st.integers(0, 19), st.integers(0, 19))
def test_a_verdict_does_not_depend_on_where_the_seam_lies(down, right):
    board = Board(20, wrap=True)
    for (row, col), left in product(load("glider").live_cells(), (6, 16)):
        board.cells[(1 + row + down) % 20][(left + col + right) % 20] = 1
    assert board.fate() == Fate("travels", 0, 4, (1, 1))


def test_a_failed_spaceship_test_is_not_redone_every_generation(monkeypatch):
    tests = Mock(wraps=board_watcher.orbit_of)
    monkeypatch.setattr(board_watcher, "orbit_of", tests)
    board = Board.from_pattern(loads("bo$2bo$3o18$3o$o$bo!"), 200, wrap=True)
    assert board.fate() == Fate("oscillates", 0, 800)
    assert tests.call_count < 30


def test_a_long_period_is_reported_as_soon_as_it_is_certain():
    board = Board.random(45, 1, rule="B1/S", density=0.4, seed=16)
    assert (board.fate(8510).kind, board.fate(8511).period) == ("unknown", 8188)


def test_what_only_moves_by_leaning_on_the_edge_is_no_ship():
    """Between the edges these cells glide along. In open space they don't."""
    board = Board.from_text(
        "............OO......\n.........OO..O......\n............OO......", rule="B23/S24"
    )
    later = board.copy()
    later.step(4)
    assert later.live_cells() != board.live_cells()
    assert naive.shape(later.live_cells()) == naive.shape(board.live_cells())
    assert board.fate(5).kind == "unknown"


def test_a_period_longer_than_the_memory_is_still_exact(monkeypatch):
    monkeypatch.setattr(board_watcher, "_REMEMBERED", 8)
    monkeypatch.setattr(board_watcher, "_CHECKPOINTS", 4)
    board = classic("gosper-gun")
    fate = board.fate()
    assert (fate.generation, fate.period) == first_repeat(board, 1000) == (123, 60)


def test_memory_levels_off(monkeypatch):
    monkeypatch.setattr(board_watcher, "_REMEMBERED", 4000)
    now = freeze(Board.random(30, seed=1, rule="seeds"))
    watching, sizes = board_watcher.BoardWatcher(now), []
    for _ in range(12_000):
        now = now.after(1)
        watching.see(now)
        sizes.append(watching.byte_count)
    assert watching.fate_at(now.generation).kind == "unknown"
    assert max(sizes[9000:]) <= max(sizes[:9000])


@pytest.mark.parametrize("name", ["glider", "lwss", "hwss", "loafer", "copperhead"])
@pytest.mark.parametrize("turns", range(4))
def test_the_words_say_how_a_spaceship_really_ends(name, turns):
    board = Board.from_pattern(load(name).rotated(turns), 70, 61)
    watcher = watcher_for(freeze(board))
    stepped_all_the_way = watcher.fate_at(watcher.look_ahead(10_000))
    assert board.fate().kind == "travels"
    assert str(board.fate()).endswith(f"until it hits the edge. {stepped_all_the_way}")

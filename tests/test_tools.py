"""Placing, selecting and predicting."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life_turtle import Board, Plane, load, loads
from life_turtle.api.world import freeze
from life_turtle.basics.geometry import Box
from life_turtle.engine.cellset import CellSet
from life_turtle.features.predict import Predict
from life_turtle.pictures.badges import Badge
from life_turtle.play import setup, status_text
from life_turtle.play.panel_text import panel_notes
from life_turtle.play.piece import Piece
from life_turtle.play.session import Session
from life_turtle.play.tools import Tools, trouble_with
from life_turtle.play.view import View

from .sessions import drag, paused, picture, plug_in, point


def on(text):
    session = paused(Board.from_text(text.replace(" ", "\n")))
    return session, Tools(session)


def test_a_held_pattern_turns_flips_and_stays_on_the_board():
    session, tools = on(".... .... .... ....")
    tools.hold(loads("3o$o!"))
    tools.change("", Piece.turned_right)
    tools.change("", Piece.flipped)
    tools.press((99, -99))
    assert (picture(session), tools.held) == (".... .O.. .O.. OO..", None)


def test_a_pattern_turned_so_that_it_does_not_fit_is_not_placed():
    view = View(paused(Board(5, 1)))
    view.tools.hold(loads("3o!"))
    view.tools.change("", Piece.turned_left)
    view.tools.press((0, 0))
    assert view.snapshot.population == 0
    assert "doesn't fit" in status_text.note(view)


def test_a_key_advances_a_held_pattern():
    tools = Tools(session := paused(Plane()))
    tools.hold(load("glider"))
    for _ in range(4):
        tools.advance()
    tools.press((0, 0))
    assert set(session.snapshot.cells) == load("glider").live_cells()


def test_next_phase_advances_the_selection_alone():
    session, tools = on("....... OOO.OOO .......")
    drag(tools, (1, 0), (1, 2), select=True)
    tools.advance()
    assert (picture(session), tools.selection) == (".O..... .O..OOO .O.....", Box(0, 0, 3, 3))
    assert session.snapshot.generation == 0


def test_delete_leaves_the_ring_around_the_selection():
    session, tools = on("OOOO OOOO OOOO")
    drag(tools, (1, 1), (1, 2), select=True)
    tools.delete()
    assert picture(session) == "OOOO O..O OOOO"


def test_a_pattern_is_shown_by_itself_only_on_an_untouched_board():
    tools = Tools(session := paused(Board.random(seed=1)))
    assert tools.choose(load("gosper-gun"))
    assert set(session.snapshot.cells) == load("gosper-gun").live_cells()
    drag(tools, (-5, -5))
    assert not tools.choose(load("glider"))
    assert not Tools(paused(Board())).choose(load("glider"))


@pytest.mark.parametrize("text", ["3o$o!", "x = 3, y = 2, rule = B3/S23:P3,2\n3o$o!"])
def test_a_new_board_keeps_a_rotation(text):
    tools = Tools(session := paused(Board()))
    tools.hold(loads(text))
    tools.change("", Piece.turned_right)
    tools.open_held()
    assert set(session.snapshot.cells) == loads(text).rotated().live_cells()


def test_the_cursor_stays_on_the_board_and_in_view():
    view = View(paused(Board(40)))
    view.frame((500, 500))
    for _ in range(4):
        view.camera.zoom(closer=True)
    for _ in range(50):
        view.arrow(1, 0)
    view.press_at_the_cursor()
    assert set(view.snapshot.cells) == {(39, view.cursor[1])}
    assert view.viewport.visible.holds(view.cursor)


def test_trouble_with_a_pattern_is_named():
    snapshot = freeze(Board(20, rule="highlife"))
    assert "36×9" in trouble_with(load("gosper-gun"), snapshot)
    assert "made for B3/S23" in trouble_with(load("glider"), snapshot)


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 7))), st.integers(-99, 99))
def test_a_piece_keeps_its_cells_where_they_belong_in_its_box(cells, shift):
    piece = Piece(CellSet.of(cells), Box(0, 0, 5, 8)).moved(shift, -shift)

    def inside(piece):
        return {(row - piece.box.top, col - piece.box.left) for row, col in piece.cells}

    assert inside(piece.mirrored()) == {(row, 7 - col) for row, col in cells}
    assert inside(piece.flipped()) == {(4 - row, col) for row, col in cells}
    assert inside(piece.turned_right()) == {(col, 4 - row) for row, col in cells}
    assert piece.turned_right().turned_left() == piece


def test_dragging_a_selection_is_one_undo_and_picks_up_nothing_on_the_way():
    session, tools = on("OO.O... O......")
    drag(tools, (0, 0), (1, 1), select=True)
    drag(tools, (0, 0), (0, 2), (0, 3), (5, 99))
    assert (picture(session), tools.selection) == ("...O.OO .....O.", Box(0, 5, 2, 7))
    tools.undo()
    assert (picture(session), bool(tools.selection)) == ("OO.O... O......", False)


def test_copy_delete_and_mirror_act_on_the_selection_alone():
    session, tools = on("OO..O O....")
    drag(tools, (0, 0), (1, 2), select=True)
    assert tools.chosen_cells().population == 3
    tools.change("mirroring", Piece.mirrored)
    assert picture(session) == ".OO.O ..O.."
    assert not tools.change("rotation", Piece.turned_left)
    assert "doesn't fit" in session.notice
    tools.delete()
    assert picture(session) == "....O ....."
    session.undo()
    assert picture(session) == ".OO.O ..O.."


def test_a_click_outside_drops_the_selection_and_draws_nothing():
    session, tools = on("O... ....")
    drag(tools, (0, 0), select=True)
    drag(tools, (1, 3))
    assert (picture(session), bool(tools.selection)) == ("O... ....", False)


def test_selecting_all_of_a_vast_plane_lists_no_cells():
    plane = Plane.from_pattern(load("gosper-gun"))
    plane.step(2**40)
    tools, before = Tools(paused(plane)), plane.copy()
    tools.select_all()
    tools.change("rotation", Piece.turned_right)
    assert plane != before
    assert plane.population == before.population
    tools.change("rotation", Piece.turned_left)
    assert plane == before


def test_predicting_marks_scores_and_explains():
    view = View(paused(Board.from_text(".....\n.OOO.\n.....")), explain=True)
    own = view.session.history.now
    plug_in(view, Predict).begin_or_leave()
    for cell in [(0, 2), (1, 2), (1, 1), (2, 4), (2, 4)]:
        point(view, *cell)
        view.press()
        view.tools.release()
    view.pointer = None
    assert not view.frame((500, 500)).scene.explain
    view.activity.go_on()
    badges = {badge: set(cells) for badge, cells in view.frame((500, 500)).badges}
    assert badges == {Badge.CHECK: {(0, 2), (1, 2)}, Badge.RING: {(2, 2)}, Badge.CROSS: {(1, 1)}}
    assert [note.text for note in panel_notes(view)][1:] == [
        *["Not quite.", "2 right", "1 missed", "1 extra"],
        "Row 1, column 1. Alive with 1 neighbor: dies of underpopulation.",
        "Row 2, column 2. Dead with 3 neighbors: is born.",
        "Score: 0 of 1 board right.",
    ]
    assert view.snapshot == view.activity.board.after(1)
    view.escape()
    assert (view.activity, view.session.history.now) == (None, own)


@pytest.mark.parametrize("between", [lambda _: None, setup.clear, Session.pause_or_step])
def test_a_random_board_after_a_pattern_is_on_the_board_that_the_user_had(between):
    session = paused(Board.random(30, 20, wrap=True, rule="highlife"))
    for name in ("gosper-gun", "pulsar"):
        assert Tools(session).choose(load(name)) and session.snapshot.is_endless
    between(session)
    setup.randomize(session)
    now = session.snapshot
    assert (now.extent, now.wraps, str(now.rule)) == (Box(0, 0, 20, 30), True, "B36/S23")


def test_a_board_that_is_chosen_with_or_after_a_pattern_is_kept():
    session = paused(Board.random())
    Tools(session).open(load("gosper-gun"))
    setup.resize(session, 60, 40)
    setup.randomize(session)
    assert session.snapshot.extent == Box(0, 0, 40, 60)
    Tools(session).open(loads("x = 3, y = 1, rule = B3/S23:P9,7\n3o!"))
    setup.randomize(session)
    assert session.snapshot.extent == Box(0, 0, 7, 9)


def test_a_move_of_the_view_that_goes_nowhere_leaves_it_fitted():
    view = View(paused(Board(20)))
    view.frame((400, 400))
    view.camera.drag(0, 0)
    assert view.frame((800, 800)).viewport.scale > 30


@pytest.mark.parametrize("height", [150, 300, 400, 800])
def test_the_numbers_of_rows_and_columns_keep_apart(height):
    view = View(paused(Board(20)))
    places = [label[1] for label in view.frame((900, height)).labels]
    xs, ys = (sorted({place[axis] for place in places})[1:] for axis in (0, 1))
    assert min(b - a for a, b in pairwise(xs)) >= 1.5 * view.em
    assert min(b - a for a, b in pairwise(ys)) >= view.em


def test_the_arrows_move_the_cursor_even_where_cells_share_a_pixel():
    view = View(paused(Board(1000)), control_key="Command")
    viewport = view.frame((600, 600)).viewport
    for _ in range(3):
        view.arrow(0, 1)
        view.press_at_the_cursor()
    assert (view.snapshot.bounds.width, view.snapshot.population) == (3, 3)
    assert view.viewport == viewport
    assert status_text.hint(view).endswith("Command+arrows pan.")

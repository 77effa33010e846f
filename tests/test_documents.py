"""A drawing is a document: what counts as modified, what Save writes, and what the guard asks."""

from pathlib import Path

import pytest

from life_turtle import Board, Rule, load
from life_turtle.basics.soup import Soup
from life_turtle.play import history, setup, status_text
from life_turtle.play.session import Session
from life_turtle.play.view import View

from .sessions import draw, paused, steps

BLINKER = {(4, 3), (4, 4), (4, 5)}


def with_a_blinker():
    session = paused(Board(9))
    draw(session, (4, 3), (4, 5))
    return session


def unsaved(session):
    return [set(each.snapshot.cells) for each in session.history.unsaved_drawings()]


def save(session):
    session.note_in_file(session.history.now.drawing, Path("mine.rle"))


def test_someone_who_only_watches_is_never_asked():
    session = paused(Board.random(seed=1), soup=Soup(1, 0.2))
    for action in [
        setup.randomize,
        lambda session: setup.set_rule(session, Rule("maze")),
        lambda session: setup.resize(session, 20, 20),
        lambda session: setup.open_pattern(session, load("glider")),
        Session.start_from_here,
        Session.reset,
        setup.clear,
    ]:
        steps(session, 2)
        action(session)
        assert (unsaved(session), status_text.title(View(session))) == ([], "")


@pytest.mark.parametrize(
    "leave",
    [
        lambda session: steps(session, 3),
        setup.randomize,
        setup.clear,
        lambda session: setup.open_pattern(session, load("glider")),
        lambda session: (setup.randomize(session), session.undo(), session.redo()),
    ],
)
def test_a_drawing_is_asked_about_wherever_the_user_has_gone_since(leave):
    leave(session := with_a_blinker())
    assert unsaved(session) == [BLINKER]


@pytest.mark.parametrize(
    "change",
    [
        lambda session: setup.set_rule(session, Rule("maze")),
        lambda session: setup.set_wrap(session, True),
        lambda session: setup.resize(session, 11, 11),
        lambda session: draw(session, (0, 0)),
        Session.start_from_here,
    ],
)
def test_any_change_after_a_save_is_a_modification_until_it_is_undone(change):
    view = View(session := with_a_blinker())
    assert status_text.title(view) == "*Untitled"
    save(session)
    steps(session, 1)
    assert (status_text.title(view), unsaved(session)) == ("mine.rle", [])
    change(session)
    assert (status_text.title(view), len(unsaved(session))) == ("*mine.rle", 1)
    session.undo()
    assert (status_text.title(view), unsaved(session)) == ("mine.rle", [])


def test_a_change_of_rule_during_the_run_goes_into_the_drawing():
    steps(session := with_a_blinker(), 1)
    setup.set_rule(session, Rule("maze"))
    (drawing,) = session.history.unsaved_drawings()
    assert (set(drawing.snapshot.cells), drawing.snapshot.rule) == (BLINKER, Rule("maze"))


def test_a_drawing_that_was_built_on_is_not_asked_about_again():
    steps(session := with_a_blinker(), 1)
    session.reset()
    draw(session, (0, 0))
    save(session)
    assert unsaved(session) == []


def test_reset_says_what_it_drops_and_start_from_here_keeps_it():
    steps(session := with_a_blinker(), 2)
    draw(session, (0, 0))
    session.reset()
    assert session.notice.startswith("Reset dropped the cells placed after generation 0.")
    assert unsaved(session) == [BLINKER, BLINKER | {(0, 0)}]
    session.undo()
    session.start_from_here()
    steps(session, 1)
    session.notice = ""
    session.reset()
    assert (session.notice, session.snapshot.generation) == ("", 0)
    assert unsaved(session) == [BLINKER | {(0, 0)}] == [set(session.snapshot.cells)]


def test_a_drawing_that_falls_off_the_end_of_undo_is_kept(monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 3)
    session = with_a_blinker()
    for _ in range(3):
        setup.randomize(session)
    assert session.history.out_of_reach == []
    setup.randomize(session)
    assert [set(each.snapshot.cells) for each in session.history.out_of_reach] == [BLINKER]
    assert unsaved(session) == [BLINKER]


def test_undo_keeps_four_clicks_on_the_largest_board():
    session = paused(Board(4096), shared=False)
    for col in range(8):
        draw(session, (0, col))
    assert sum(session.history.undo() is not None for _ in range(8)) == 4

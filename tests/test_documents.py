"""A drawing is a document: what counts as modified, what Save writes, and what the guard asks."""

import pytest

from life_turtle import Board, Rule, load
from life_turtle.basics.soup import Soup
from life_turtle.play import history, setup, status_text
from life_turtle.play.session import Session
from life_turtle.play.view import View

from .desk import Desk
from .sessions import draw, paused, steps

BLINKER = {(4, 3), (4, 4), (4, 5)}


def with_a_blinker():
    session = paused(Board(9))
    draw(session, (4, 3), (4, 5))
    return session


def unsaved(session):
    return [set(each.snapshot.cells) for each in session.unsaved_drawings()]


@pytest.fixture
def desk(tmp_path):
    """With a blinker, which has been saved as mine.rle."""
    desk = Desk(with_a_blinker(), tmp_path)
    assert desk.title == "*Untitled"
    desk.do("save", "mine.rle")
    desk.session, desk.file = desk.view.session, tmp_path / "mine.rle"
    return desk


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
def test_any_change_after_a_save_is_a_modification_until_it_is_undone(desk, change):
    view, session = desk.view, desk.session
    steps(session, 1)
    assert (status_text.title(view), unsaved(session)) == ("mine.rle", [])
    change(session)
    assert (status_text.title(view), len(unsaved(session))) == ("*mine.rle", 1)
    session.undo()
    assert (status_text.title(view), unsaved(session)) == ("mine.rle", [])


def test_a_change_of_rule_during_the_run_goes_into_the_drawing():
    steps(session := with_a_blinker(), 1)
    setup.set_rule(session, Rule("maze"))
    (drawing,) = session.unsaved_drawings()
    assert (set(drawing.snapshot.cells), drawing.snapshot.rule) == (BLINKER, Rule("maze"))


def test_a_drawing_that_was_built_on_is_not_asked_about_again(tmp_path):
    steps(session := with_a_blinker(), 1)
    session.reset()
    draw(session, (0, 0))
    Desk(session, tmp_path).do("save", "mine.rle")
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
    assert unsaved(session) == [set(session.snapshot.cells), BLINKER]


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


def test_an_ordinary_save_asks_nothing_and_a_needless_one_writes_nothing(desk):
    draw(desk.session, (0, 0))
    steps(desk.session, 3)
    desk.do("save")
    assert (desk.asked, desk.title, load(desk.file).population) == ([], "mine.rle", 4)
    desk.do("save", is_disk_full=True)
    assert (desk.asked, desk.told, "already" in desk.session.notice) == ([], [], True)


def test_a_resize_tells_of_cells_that_it_cuts_from_a_drawing_that_is_not_on_screen(tmp_path):
    desk = Desk(session := paused(Board(50)), tmp_path)
    for row, col in load("glider").live_cells():
        draw(session, (row + 1, col + 1))
    desk.do("save", "mine.rle")
    session.jump(85)
    setup.resize(session, 20, 20)
    assert session.snapshot.population == 5
    assert "outside: 5 of your drawing of generation 0. Undo" in session.notice
    desk.do("save")
    assert [len(cells) for cells in desk.unsaved()] == [5]
    session.undo()
    assert (desk.title, session.drawing.snapshot.population) == ("*mine.rle", 5)


GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"


@pytest.mark.parametrize(
    ("name", "text", "is_asked"),
    [
        ("a.rle", f"#N Glider\r\n#O Me\r\n#C Nice.\r\n{GLIDER}\r\n\r\n", False),
        ("a.rle", "#CXRLE Pos=3,4\nx=3,y=3\nbo$2b\no$3o\n!", False),
        ("a.rle", "bo$2bo$3o!", False),
        ("a.cells", "!Name: Glider\n!\n.O\n..O\nOOO\n", False),
        ("a.mc", "[M2] (golly 4.2)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n", False),
        ("a.rle", f"{GLIDER} Found in 1970.", True),
        ("a.rle", f"{GLIDER}\nFound in 1970.", True),
        ("a.rle", f"{GLIDER}\n1970", True),
        ("a.rle", f"Here is mine:\n{GLIDER}", True),
        ("a.rle", f"{GLIDER}\n{GLIDER}", True),
        ("a.rle", "bo$2bo$3o\n!\n3o!", True),
        ("a.rle", "x = 3, y = 3, rule = LifeHistory\nBA$2.A$3A!", True),
        ("a.rle", "#Life 1.06\n0 0\n1 1\n", True),
        ("a.cells", "Try this:\n```\n.O\n..O\nOOO\n```\n", True),
    ],
)
def test_save_asks_before_it_destroys_text_that_was_not_read(desk, name, text, is_asked):
    (path := desk.folder / name).write_bytes(text.encode())
    desk.do("open", name)
    desk.do("save")
    assert (desk.asked, path.read_bytes(), desk.title) == ([], text.encode(), name)
    draw(desk.session, (7, 7))
    desk.do("save")
    assert ["more than was read" in each for each in desk.asked] == [True] * is_asked
    assert (path.read_bytes() == text.encode()) == is_asked


@pytest.mark.parametrize(
    ("happening", "question"),
    [
        (lambda desk: desk.file.write_text("3o!"), "has changed since"),
        (lambda desk: (steps(desk.session, 3), draw(desk.session, (0, 0))), "generation 0, and"),
        (lambda desk: (steps(desk.session, 1), desk.session.start_from_here()), "another gen"),
    ],
)
def test_save_asks_before_it_replaces_anything_else(desk, happening, question):
    happening(desk)
    before = desk.file.read_bytes()
    desk.do("save", "Cancel")
    assert (question in desk.asked[0], desk.title) == (True, "*mine.rle")
    desk.do("save", "Save As...", "other.rle")
    assert (desk.file.read_bytes(), desk.title) == (before, "other.rle")


def test_plaintext_asks_first_about_what_it_cannot_hold(desk):
    setup.set_rule(desk.session, Rule("maze"))
    desk.do("save_as", "a.cells", "Cancel")
    assert "can't hold the rule B3/S12345" in desk.asked[1]
    assert not (desk.folder / "a.cells").exists()
    desk.do("save_as", "a.cells", "Save anyway")
    assert (desk.title, desk.told) == ("a.cells", [])


def test_a_drawing_whose_file_was_replaced_is_asked_about(desk):
    steps(desk.session, 3)
    draw(desk.session, (0, 0))
    desk.do("save", "Save anyway")
    desk.session.reset()
    setup.randomize(desk.session)
    assert desk.unsaved() == [BLINKER]


def test_undo_after_a_save_brings_the_star_back(desk):
    desk.session.undo()
    assert desk.title == "*mine.rle"


def test_start_from_here_on_a_run_that_died_keeps_the_drawing():
    draw(session := paused(Board(9)), (1, 1))
    steps(session, 1)
    session.start_from_here()
    assert unsaved(session) == [{(1, 1)}]


def test_going_back_past_a_drawing_says_so():
    steps(session := paused(Board(9)), 2)
    draw(session, (1, 1))
    session.back()
    assert (session.notice, unsaved(session)) == (
        "Your drawing isn't saved. Undo brings it back.",
        [{(1, 1)}],
    )


def test_neither_a_failed_write_nor_a_canceled_save_lets_the_window_close(desk):
    draw(desk.session, (0, 0))
    assert not desk.do("may_close", "Save", is_disk_full=True)
    assert ("No space left" in desk.told[0], desk.title) == (True, "*mine.rle")
    setup.randomize(desk.session)
    assert not desk.do("may_close", "Save", None)
    assert desk.do("may_close", "Save", "kept.rle")
    assert load(desk.folder / "kept.rle").population == 4

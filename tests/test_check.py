"""Judging a learner's function, alone, in files and in the window."""

import copy
import sys
from collections import Counter
from functools import partial
from xml.etree import ElementTree

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life_turtle import Board, Rule, check, load
from life_turtle.checker.steppers import FunctionStepper
from life_turtle.features.own_program import OwnProgram
from life_turtle.pictures.badges import Badge
from life_turtle.play.panel_text import panel_notes
from life_turtle.play.session import Session
from life_turtle.play.view import View

from . import learners, naive
from .commands import python
from .learners import count, lives, right, stepping
from .sessions import plug_in

torus = stepping(partial(naive.count, wrap=True))
WRONG = [
    ("in-place", "new values of some neighbors", stepping(new=lambda cells: cells)),
    ("in-place", "new values of some neighbors", stepping(new=list)),
    ("counts-itself", "its own neighbors", stepping(partial(count, skip=()))),
    ("negative-index", "far side", stepping(learners.count_with_try)),
    ("negative-index", "slice from -1", stepping(learners.count_in_slices)),
    ("wraps", "wrap=True", torus),
    ("skips-border", "always come out dead", stepping(ring=1)),
    ("skips-border", "stay as they were", stepping(ring=1, new=copy.deepcopy)),
    (
        "skips-border",
        "the last column",
        lambda g: [[*r[:-1], 0] for r in right(g)[:-1]] + [[0] * len(g[0])],
    ),
    ("shared-rows", "same list", stepping(new=lambda cells: [[0] * len(cells[0])] * len(cells))),
    (
        "missing-neighbor",
        "neighbor below left makes",
        stepping(partial(count, skip=[(0, 0), (1, -1)])),
    ),
    (
        "missing-neighbor",
        "below left, below and below right",
        stepping(partial(count, rows=(-1, 0))),
    ),
    ("rows-and-columns", "diagonal", lambda cells: list(zip(*right(cells), strict=True))),
    ("rows-and-columns", "right on square", learners.only_squares),
    ("other-rule", "dead cell with 2 neighbors is born", stepping(lives=lambda _, n: n in (2, 3))),
    ("other-rule", "live cell with 8 neighbors survives", stepping(lives=Rule("B3/S238"))),
    ("crash", "of learners.py raised IndexError", stepping(learners.count_unguarded)),
    ("crash", "SystemExit", lambda cells: sys.exit()),
    ("result", "returned nothing", learners.forgets_to_return),
    ("result", "not a list of rows", lambda cells: 7),
    ("result", "is '.', not 0 or 1", lambda cells: [["."]]),
    ("result", "returned 2 rows of 3", lambda cells: right(cells)[1:]),
    ("all-die", "every cell comes out dead", stepping(lambda *_: None)),
    (
        "edges",
        "only cells in the top row",
        stepping(lambda g, r, c: count(g, r, c) - (r == 0) * g[r][c]),
    ),
    ("in-place", "new values", stepping(learners.count_with_try, new=list)),
    ("unknown", "some cells come out wrong", lambda cells: right(right(cells))),
]


class Array(list):
    """Like NumPy's, in what matters here."""

    def __eq__(self, other):
        raise ValueError("the truth value of an array is ambiguous")


@pytest.mark.parametrize(
    "function",
    [
        right,
        learners.rewrites_its_argument,
        lambda cells: tuple(tuple(map(bool, row)) for row in right(cells)),
        lambda cells: Array(map(Array, right(cells))),
    ],
)
def test_right_functions_pass(function):
    report = check(function)
    assert (bool(report), report.cause, report.board) == (True, None, None)


@pytest.mark.parametrize(("cause", "words", "function"), WRONG)
@pytest.mark.sweep
def test_each_mistake_is_named_on_a_small_board_that_shows_it(cause, words, function):
    report = check(function)
    assert (report.cause, str(report)) == (cause, str(check(function)))
    assert words in " ".join(str(report).split())
    assert "life_turtle" not in str(report)
    board = report.board
    assert board.width * board.height <= 20
    if cause not in ("crash", "result"):
        given = [list(row) for row in function(copy.deepcopy(board.cells))]
        assert given != naive.step(board.cells, "B3/S23", False)


@settings(max_examples=25)
@given(naive.rules, st.booleans())
@pytest.mark.slow
def test_any_rule_can_be_asked_for_and_no_other_passes(rule, wrap):
    function = partial(naive.step, rule=rule, wrap=wrap)
    assert check(function, rule=rule, wrap=wrap).cause is None
    assert bool(check(function, wrap=wrap)) == (rule == "B3/S23")


def test_a_cause_must_fit_every_board():
    def mostly_in_place(cells):
        return right(cells) if len(cells) == 12 else stepping(new=list)(cells)

    assert check(mostly_in_place).cause == "unknown"


def test_code_for_one_size():
    assert "size=" in str(check(learners.for_ten_by_six))
    assert check(learners.for_ten_by_six, size=(10, 6)).cause is None
    report = check(stepping(new=list), size=60)
    assert (report.cause, report.board.width) == ("in-place", 60)
    assert report.board.population < 10


def test_the_whole_report():
    assert str(check(stepping(partial(count, skip=())))).split("\n\n")[:3] == [
        "next_generation is wrong: a live cell with 1 neighbor survives, and should\n"
        "die; a live cell with 3 neighbors dies, and should survive.",
        "start   expected   yours   wrong\n"
        "O..     ...        O..     X..\n"
        ".O.     ...        .O.     .X.\n"
        "...     ...        ...     ...",
        "Row 1, column 1. Alive with 1 neighbor: dies of underpopulation. Yours has it\nalive.",
    ]


def test_diff_shows_both_boards():
    ours, theirs = Board.from_text("O.\n.O"), Board.from_text("O.\nOO", wrap=True)
    assert ours.diff(ours.copy()) == ""
    assert ours.diff(theirs).splitlines() == [
        "The edges differ: clipped and wrapped.",
        "1 cell differs, at row 1, column 0.",
        *["left   right   differ", "O.     O.      ..", ".O     OO      X."],
    ]
    assert "The sizes differ: 2x2 and 3x1." in ours.diff(Board(3, 1))
    far = Board(500)
    far.cells[400][300] = 1
    assert "(rows 398 to 427 and columns 288 to 311 only)" in Board(500).diff(far)


def test_pytest_shows_boards_and_whole_reports(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "from life_turtle import *\n"
        "def test_boards(): assert Board.from_text('O.') == Board.from_text('..')\n"
        "def test_function(): assert check(lambda cells: cells)\n"
    )
    output = python("-m", "pytest", "-p", "no:cacheprovider", cwd=tmp_path).stdout
    assert "O.     ..      X." in output
    assert str(check(lambda cells: cells)) in output


def test_a_notebook_gets_a_picture():
    svg = ElementTree.fromstring(Board.from_text(".OO\n...")._repr_svg_())
    assert (svg.get("viewBox"), svg[1].get("d")) == ("0 0 3 2", "M1 0h2v1H1z")
    assert int(ElementTree.fromstring(Board(2000)._repr_svg_()).get("width")) <= 400


def on_a_set(live):
    near = Counter(
        (r + a, c + b) for r, c in live for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b
    )
    return {cell for cell, n in near.items() if lives(cell in live, n)}


def on_an_array(cells):
    """With lists, `cells == 1` is just False, and nothing survives."""
    padded = numpy.pad(cells, 1)
    n = sum(numpy.roll(padded, (a, b), (0, 1)) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b)
    return (n[1:-1, 1:-1] == 3) | ((n[1:-1, 1:-1] == 2) & (cells == 1))


def on_letters(rows):
    cells = right([[int(mark == "#") for mark in row] for row in rows])
    return [["#" if cell else "." for cell in row] for row in cells]


def test_other_kinds_of_board():
    assert check(on_an_array)
    assert check(on_letters)
    assert (check(on_a_set, edges="endless").cause, check(on_a_set).cause) == (None, "endless")
    assert check(lambda live: {c for c in on_a_set(live) if min(c) >= 0 and max(c) < 20})


def test_edges_are_recognized():
    assert "is right for wrapped edges" in str(check(torus))
    assert [bool(check(torus, edges=e)) for e in ("wrap", "any", "clipped")] == [True, True, False]
    assert check(stepping(ring=1), edges="dead-border")
    in_place_on_a_torus = stepping(partial(naive.count, wrap=True), new=list)
    assert [check(in_place_on_a_torus, wrap=e).board.wrap for e in (False, True)] == [False, True]
    with pytest.raises(ValueError, match="edges must be clipped"):
        check(right, edges="round")


def test_the_run_pauses_at_the_first_wrong_generation_and_may_go_on():
    board, stepper = Board.from_pattern(load("glider"), 8, at=(1, 1)), FunctionStepper(torus)
    view = View(session := Session(board, 0, stepper=stepper))
    plug_in(view, OwnProgram)
    while session.running:
        session.step()
    first = board.generation
    ((badge, cells),) = view.frame((500, 500)).badges
    assert (first, badge, set(cells)) == (17, Badge.CROSS, {(0, 6)})
    words = " ".join(note.text for note in panel_notes(view))
    assert "Row 0, column 6. Dead with 0 neighbors: stays dead. Yours has it alive." in words
    assert "torus" in words
    session.back()
    assert not view.frame((500, 500)).badges
    session.run_or_pause()
    for _ in range(5):
        session.step()
    assert (session.running, board.generation) == (True, first + 4)

"""Judging a learner's function, alone, in files and in the window."""

import copy
import inspect
import sys
from functools import partial
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life_turtle import Board, Rule, check, load
from life_turtle.learn.attempts import attempt
from life_turtle.learn.referee import Referee
from life_turtle.play.frame import Badge
from life_turtle.play.session import Session
from life_turtle.play.sidenotes import sidenotes
from life_turtle.play.view import View

from . import learners, naive
from .commands import python
from .learners import count, lives, right, stepping

torus = stepping(partial(naive.count, wrap=True))
WRONG = [
    ("in-place", "still counting", stepping(new=lambda cells: cells)),
    ("in-place", "shares its rows", stepping(new=list)),
    ("counts-itself", "its own neighbors", stepping(partial(count, skip=()))),
    ("negative-index", "far side", stepping(learners.count_with_try)),
    ("negative-index", "slice from -1", stepping(learners.count_in_slices)),
    ("wraps", "wrap=True", torus),
    ("skips-border", "just die", stepping(ring=1)),
    ("skips-border", "stay as they were", stepping(ring=1, new=copy.deepcopy)),
    ("shared-rows", "same list", stepping(new=lambda cells: [[0] * len(cells[0])] * len(cells))),
    (
        "missing-neighbor",
        "neighbor below and to the left.",
        stepping(partial(count, skip=[(0, 0), (1, -1)])),
    ),
    ("missing-neighbor", "left; below; below", stepping(partial(count, rows=(-1, 0)))),
    ("rows-and-columns", "diagonal", lambda cells: list(zip(*right(cells), strict=True))),
    ("rows-and-columns", "only on square", learners.only_squares),
    ("other-rule", "dead cell with 2 neighbors is born", stepping(lives=lambda _, n: n in (2, 3))),
    ("other-rule", "live cell with 8 neighbors survives", stepping(lives=Rule("B3/S238"))),
    ("crash", "learners.py, line", stepping(learners.count_unguarded)),
    ("crash", "SystemExit", lambda cells: sys.exit()),
    ("result", "returned nothing", learners.forgets_to_return),
    ("result", "not a list of rows", lambda cells: 7),
    ("result", "is '.', not 0 or 1", lambda cells: [["."]]),
    ("result", "gave back 2 rows of 3", lambda cells: right(cells)[1:]),
    ("unknown", "several at once", stepping(learners.count_with_try, new=list)),
    ("unknown", "none of the usual", lambda cells: right(right(cells))),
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
def test_each_mistake_is_named_on_a_small_board_that_shows_it(cause, words, function):
    report = check(function)
    assert (report.cause, str(report)) == (cause, str(check(function)))
    assert words in " ".join(str(report).split())
    assert "life_turtle" not in str(report)
    board = report.board
    assert board.width * board.height <= 20
    if cause not in ("crash", "result"):
        assert attempt(function, board.cells).rows != naive.step(board.cells, "B3/S23", False)


@settings(max_examples=25)
@given(naive.rules, st.booleans())
def test_any_other_rule_is_spelled_out(rule, wrap):
    function = partial(naive.step, rule=rule, wrap=wrap)
    assert check(function, rule=rule, wrap=wrap).cause is None
    assert rule in ("B3/S23", "B3/S12") or f"rule {rule} " in " ".join(
        str(check(function, wrap=wrap)).split()
    )


def test_a_model_must_fit_every_board():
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
        "next_generation is wrong (counts-itself).",
        "start   expected   yours   wrong\n"
        "O..     ...        O..     X..\n"
        ".O.     ...        .O.     .X.\n"
        "...     ...        ...     ...",
        "Row 0, column 0. Alive with 1 neighbor: dies of underpopulation. Yours has it\nalive.",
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


RIGHT = "\n".join(map(inspect.getsource, (count, lives))) + (
    "def next_generation(grid):\n"
    "    print('stepping')\n"
    "    cols = range(len(grid[0]))\n"
    "    return [[lives(grid[r][c], count(grid, r, c)) for c in cols] for r in range(len(grid))]\n"
)
ANIMATION = (
    "import turtle, absent_package\nscreen = turtle.Screen()\nsize = int(input())\n"
    "grid = [[0] * size] * size\nwhile True:\n    grid = next_generation(grid)\n"
)
SET_UP_BY_A_LOOP = "STEPS = []\nfor n in (-1, 0, 1):\n    STEPS.append(n)\n"
FILES = {
    "right": (RIGHT, "right"),
    "animated": (RIGHT + ANIMATION, "right"),
    "setup": (SET_UP_BY_A_LOOP + RIGHT.replace("in (-1, 0, 1)", "in STEPS"), "right"),
    "wrong": (RIGHT.replace("skip=((0, 0),)", "skip=()"), "wrong (counts-itself)."),
    "loop": (
        "def step(g):\n    while True: pass",
        "it was still running after 4 seconds, at line 2",
    ),
    "asks": ("N = int(input())\ndef step(g): return g[:N]", "it calls input(), at line 1"),
    "exits": ("def step(g):\n    exit()", "it calls exit(), at line 2"),
    "dies": ("import os\ndef step(g): os._exit(3)", "it ended Python itself"),
    "syntax": ("\ndef step(g)", "line 2 has a syntax error"),
    "import": ("import absent\ndef step(g): absent.go()", "it stops before step can be tried"),
    "two": (
        "def one(g): pass\ndef two(g): pass",
        "it is unclear which function is the step; choose one or two",
    ),
    "none": ("x = 1", "it is unclear which function is the step; none takes the cells"),
}


def test_a_class_gets_a_line_each_and_no_file_spoils_another(tmp_path):
    for name, (source, _) in FILES.items():
        (tmp_path / f"{name}.py").write_text(source)
    result = python("-m", "life_turtle", "--check", *(f"{n}.py" for n in FILES), cwd=tmp_path)
    lines = result.stdout.splitlines()
    starts = [f"{name}.py: {words}" for name, (_, words) in FILES.items()]
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts
    assert (result.returncode, result.stderr, len(list(tmp_path.iterdir()))) == (1, "", len(FILES))


def test_one_file_gets_the_whole_report(tmp_path):
    (tmp_path / "mine.py").write_text(RIGHT + "def same(grid): return grid")
    good, bad = (
        python("-m", "life_turtle", "--check", spec, cwd=tmp_path)
        for spec in ("mine.py", "mine.py:same")
    )
    assert (good.returncode, bad.returncode) == (0, 1)
    assert "expected   yours" in bad.stdout


def test_the_run_pauses_at_the_first_wrong_generation_and_may_go_on():
    board, referee = Board.from_pattern(load("glider"), 8, at=(1, 1)), Referee(torus)
    with referee.stepping(board):
        view = View(session := Session(board, 0, referee=referee))
        while session.running:
            session.tick()
        first = board.generation
        ((badge, cells),) = view.frame((500, 500)).badges
        assert (first, badge, set(cells)) == (17, Badge.CROSS, {(0, 6)})
        words = " ".join(note.text for note in sidenotes(view))
        assert "Row 0, column 6. Dead with 0 neighbors: stays dead. Yours has it alive." in words
        assert "torus" in words
        session.back()
        assert not view.frame((500, 500)).badges
        session.run_or_pause()
        for _ in range(5):
            session.tick()
        assert (session.running, board.generation) == (True, first + 4)
    assert "step" not in vars(board)

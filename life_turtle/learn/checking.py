"""`check`: is this function the Game of Life, and if not, why not?"""

from __future__ import annotations

import io
import sys
import textwrap
from contextlib import redirect_stdout

from ..analysis.explanation import explain_with_position
from ..analysis.portraits import side_by_side
from ..basics.blame import blame
from ..basics.checks import board_size, parse_size
from ..basics.geometry import Box, Cell
from ..basics.rule import Rule, RuleLike
from ..basics.words import shortened
from ..board import Board, freeze_board
from ..engine.bounded import BoardSnapshot
from ..engine.snapshot import Snapshot
from .attempts import Attempt, BadResultError, Rows, StepFunction, attempt, check_same_size
from .mistakes import UNKNOWN, Mistake, diagnose
from .trials import shrunk, trial_boards

_WIDTH = 78
_NO_RETURN = "it returned nothing, and left the cells that it was given as they were"


class Report:
    """True if the function is right. Otherwise, `print` it."""

    def __init__(self, text: str, mistake: Mistake | None = None, board: Board | None = None):
        self._text = text
        # Which mistake it is, or None.
        self.cause = mistake.cause if mistake else None
        # The smallest board found that the function gets wrong, or None.
        self.board = board
        self._is_printed = False

    def __bool__(self) -> bool:
        # pytest cuts a failing value down to one line, but shows all that a test has printed.
        if self.cause and not self._is_printed and "@pytest_ar" in sys._getframe(1).f_globals:
            self._is_printed = True
            print(self)
        return self.cause is None

    def __repr__(self) -> str:
        return self._text


def check(
    function: StepFunction,
    rule: RuleLike = "B3/S23",
    wrap: bool = False,
    size: int | tuple[int, int] | None = None,
) -> Report:
    """Try a function from one generation to the next, each a list of rows of 0 and 1.

    It may return the new rows, or rewrite those it is given. `size`, a side or (width, height),
    is for code that is written for one size only.
    """
    return examine(function, Rule(rule), bool(wrap), _size(size))[0]


def _size(size: int | str | tuple[int, int] | None) -> tuple[int, int] | None:
    if isinstance(size, str):
        return parse_size(size)
    if isinstance(size, tuple | list):
        return board_size(*size)
    return None if size is None else board_size(size, None)


def examine(
    function: StepFunction, rule: Rule, wrap: bool, size: tuple[int, int] | None
) -> tuple[Report, Mistake | None]:
    if not callable(function):
        given = shortened(repr(function))
        raise TypeError(f"check takes the function itself, with no () after its name, not {given}")
    name = getattr(function, "__name__", "the function")

    def is_wrong(tried: Attempt) -> bool:
        return tried.rows != _right_answer(tried.start, rule, wrap)

    with redirect_stdout(io.StringIO()):  # Or else their prints would come a hundred times.
        attempts = [attempt(function, rows) for rows in trial_boards(size)]
        failures = list(filter(is_wrong, attempts))
        if not failures:
            return Report(f"{name} is right on all {len(attempts)} boards tried."), None
        mistake = _mistake(attempts, rule, wrap, size)
        crashes = [each for each in failures if _fault(each)]
        worst = crashes[0] if mistake.cause in ("crash", "result") and crashes else failures[0]
        failure = worst

        def fails_alike(rows: Rows) -> bool:
            nonlocal failure
            tried = attempt(function, rows)
            if alike := is_wrong(tried) and type(_fault(tried)) is type(_fault(worst)):
                failure = tried
            return alike

        if mistake.cause != "result":
            shrunk(worst.start, fails_alike, keep_size=size is not None)
    board = Board.from_rows(failure.start, rule=rule, wrap=wrap)
    paragraphs = [f"{name} is wrong ({mistake.cause}).", _evidence(board, failure)]
    paragraphs += [_filled(mistake.words), _filled(f"Hint: {mistake.hint}")]
    return Report("\n\n".join(paragraphs), mistake, board), mistake


def _right_answer(rows: Rows, rule: Rule, wrap: bool) -> Rows:
    return [list(row) for row in BoardSnapshot.of(rows, rule, wrap).after(1).alive.rows()]


def _fault(tried: Attempt) -> BaseException | None:
    """What keeps the attempt from being compared cell by cell."""
    try:
        if tried.rows:
            check_same_size(tried.start, tried.rows)
    except BadResultError as error:
        return error
    return tried.error


def _mistake(
    attempts: list[Attempt], rule: Rule, wrap: bool, size: tuple[int, int] | None
) -> Mistake:
    faults = [fault for each in attempts if (fault := _fault(each))]
    if all(each.returned_nothing and each.rows == each.start for each in attempts):
        faults = [BadResultError(_NO_RETURN)]
    elif mistake := diagnose(attempts, rule, wrap):
        return mistake
    if not faults:
        return UNKNOWN
    one_size = "" if size else " If it is written for one size only, check it with size= or --size."
    if isinstance(faults[0], BadResultError):
        hint = "Return a list of rows, as many and as long as those you get, holding only 0 and 1."
        hint += one_size * ("gave back" in str(faults[0]))
        return Mistake("result", f"It gives no grid to compare: {faults[0]}.", hint)
    hint = "Read the line that is named, and print the values that it uses."
    if isinstance(faults[0], IndexError):
        hint = f"A cell on the edge has neighbors that are off the board.{one_size}"
    return Mistake("crash", f"It stops with {type(faults[0]).__name__}.", hint)


def _evidence(board: Board, failure: Attempt) -> str:
    start = freeze_board(board)
    pictures = {"start": start.alive, "expected": start.after(1).alive}
    if failure.rows:
        pictures["yours"] = BoardSnapshot.of(failure.rows, board.rule).alive
    if fault := _fault(failure):
        error = f"\n\n{blame(fault)}" if not isinstance(fault, BadResultError) else ""
        return side_by_side(pictures, None, "") + error
    wrong = pictures["yours"] ^ pictures["expected"]
    why = why_wrong(start, min(wrong.live_cells()))
    return f"{side_by_side(pictures, wrong, 'wrong')}\n\n{_filled(why)}"


def why_wrong(start: Snapshot, cell: Cell) -> str:
    """For a cell that a learner's step did not treat as the rule does."""
    theirs = "dead" if start.forecast(Box.around([cell])).alive_next else "alive"
    return f"{explain_with_position(start, cell)} Yours has it {theirs}."


def _filled(text: str) -> str:
    return textwrap.fill(text, _WIDTH)

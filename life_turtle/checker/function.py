"""`check`: is this function the Game of Life, and if not, why not?"""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, TypeAlias

from ..api.board import Board
from ..basics.public import public
from ..basics.validation import board_size, parse_size
from ..basics.words import shortened
from ..rules.rule import Rule, RuleLike
from .edges import parse_edges
from .report import report
from .rows import Size
from .stages import check_function
from .verdict import Task, Verdict

# Takes a board. It returns the next one, or else rewrites the one that it was given.
StepFunction: TypeAlias = Callable[[Any], object]


@public
class Report:
    """True if the function is right. Otherwise, `print` it."""

    def __init__(self, verdict: Verdict) -> None:
        self._text = report(verdict)
        # Which mistake it is, or None.
        self.cause = verdict.cause or None
        # The smallest board found that the function gets wrong, or None.
        self.board = None
        if evidence := verdict.evidence:
            wrap = evidence.edges == "wrap"
            self.board = Board.from_rows(evidence.start, rule=verdict.task.rule, wrap=wrap)

    def __bool__(self) -> bool:
        return self.cause is None

    def __repr__(self) -> str:
        return self._text


def check(
    function: StepFunction,
    rule: RuleLike = "B3/S23",
    wrap: bool = False,
    size: int | tuple[int, int] | None = None,
    *,
    edges: str | None = None,
) -> Report:
    """Try a function from one generation to the next. The report is true if it is right.

    It may take rows of any two values, an array, or a set or dict of positions, and may return the
    new board or rewrite the one it is given. It must work on boards of any size, unless `size`, a
    side or (width, height), names the one that it is written for. `edges` is "clipped", "wrap",
    "dead-border", "frozen-border", "endless" or "any".

    The function is called a few hundred times, in this process and with no guard or time limit, so
    whatever it writes or deletes is really written or deleted. For that reason, and to have the
    line found, check other people's code with `python -m life_turtle --check FILE`.

    The report's `board` is a small board that goes wrong. Its `cause` names the usual mistake that
    gives such answers as the function does:

        in-place          it changes cells while it is still counting
        counts-itself     a cell is counted as its own neighbor
        missing-neighbor  some of the eight are left out
        other-rule        it follows another rule
        all-die, all-live, no-change      the neighbors make no difference
        shared-rows       all the rows are one list
        rows-and-columns  it mixes up the width and the height
        negative-index    index -1 reads the far side of the board
        skips-border      the outer cells are never worked out
        wraps, endless    it is right, but not for the edges that were asked for
        edges             it is wrong only at the edges, in some other way
        one-row           it is wrong only with one or two rows or columns
        crash, result     it raises an error, or gives no board
        unknown           none of these, or several at once

    `--check` sees whole programs, and so has these causes too:

        stale-buffer      a later generation is spoiled by an earlier one
        never-ends, not-written, syntax

    These leave a program unchecked, since it may be as its writer meant it:

        dropped-result    its step starts from the same board every time
        never-called      its own run never takes the step
        loop              its picture stays the same while its board changes
        cell-values       its own cells are not of the kind that its step was tried with
        python-2          it may be written for Python 2
    """
    if wrap and edges not in (None, "wrap"):
        raise ValueError(f"wrap=True and edges={edges!r} don't go together; give just one")
    asked = parse_edges(("wrap" if wrap else "clipped") if edges is None else edges)
    if not callable(function):
        given = shortened(repr(function))
        raise TypeError(f"check takes the function itself, with no () after its name, not {given}")
    task = Task(Rule(rule), asked, _size(size) or "any")
    with redirect_stdout(io.StringIO()):  # Or else their prints would come a hundred times.
        return Report(check_function(function, task).verdict)


def _size(size: int | str | tuple[int, int] | None) -> Size | None:
    if isinstance(size, str):
        return None if size == "any" else parse_size(size)
    if isinstance(size, tuple | list):
        return board_size(*size)
    return None if size is None else board_size(size, None)

"""`check`: is this function the Game of Life, and if not, why not?"""

from __future__ import annotations

import io
from contextlib import redirect_stdout
from dataclasses import replace

from ..basics.rule import Rule, RuleLike
from ..basics.validation import board_size, parse_size
from ..basics.words import shortened
from ..board import Board
from .edges import parse_edges
from .functions import StepFunction, as_step
from .judging import judge
from .report import report
from .rows import Size
from .verdict import Verdict

# The text of the last report that was found to be false, for the pytest plugin to show.
latest_failure: list[str] = []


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
            self.board = Board.from_rows(evidence.start, rule=verdict.rule, wrap=wrap)

    def __bool__(self) -> bool:
        latest_failure[:] = [self._text] if self.cause else []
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
    """Try a function from one generation to the next.

    It may take rows of any two values, an array, or a set or dict of positions, and may return the
    new board or rewrite the one it is given. `size`, a side or (width, height), is for code that
    is written for one size only. `edges` is "clipped", "wrap", "dead-border", "frozen-border",
    "endless" or "any".
    """
    if wrap and edges not in (None, "wrap"):
        raise ValueError(f"wrap=True and edges={edges!r} don't go together; give just one")
    asked = parse_edges(("wrap" if wrap else "clipped") if edges is None else edges)
    return Report(judge_function(function, Rule(rule), asked, _size(size)))


def judge_function(function: StepFunction, rule: Rule, asked: str, size: Size | None) -> Verdict:
    if not callable(function):
        given = shortened(repr(function))
        raise TypeError(f"check takes the function itself, with no () after its name, not {given}")
    with redirect_stdout(io.StringIO()):  # Or else their prints would come a hundred times.
        step = as_step(function, rule, size)
        size = step.size or size
        verdict = judge(step, rule, asked, size and [size], is_endless=step.is_endless)
    return replace(verdict, name=getattr(function, "__name__", "the function"))


def _size(size: int | str | tuple[int, int] | None) -> Size | None:
    if isinstance(size, str):
        return parse_size(size)
    if isinstance(size, tuple | list):
        return board_size(*size)
    return None if size is None else board_size(size, None)

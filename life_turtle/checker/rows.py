"""Calling a step on one board, and noting what came of it."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ..basics.words import counted

Rows: TypeAlias = list[list[int]]
# (width, height)
Size: TypeAlias = tuple[int, int]
# From one generation to the next. Whatever a learner wrote is wrapped to look like this.
Step: TypeAlias = Callable[[Rows], Rows]


class ProgramError(Exception):
    """A learner's file can't take the step. The message is ready to be shown."""


class BadResultError(ValueError):
    """The step gave something that is no grid of the right size."""


class NoResultError(BadResultError):
    """The step gave nothing, and changed nothing."""

    def __init__(self, *_: object) -> None:
        super().__init__("it returned nothing, and left the cells that it was given as they were")


class Attempt(NamedTuple):
    """One call: the rows that came of it, or else the error."""

    start: Rows
    rows: Rows | None = None
    error: BaseException | None = None

    @property
    def fault(self) -> BaseException | None:
        """What keeps the result from being compared cell by cell."""
        if self.rows and size_of(self.rows) != size_of(self.start):
            was, now = (describe_size(size_of(each)) for each in (self.start, self.rows))
            return BadResultError(f"it was given {was}, and gave back {now}")
        return self.error


def attempt(step: Step, start: Rows) -> Attempt:
    try:
        return Attempt(start, step(start))
    except (Exception, SystemExit) as error:
        return Attempt(start, error=error)


def next_rows(step: Step, start: Rows) -> Rows:
    """Like `attempt`, but raising whatever goes wrong."""
    rows = step(start)
    if fault := Attempt(start, rows).fault:
        raise fault
    return rows


def size_of(rows: Rows) -> Size:
    return len(rows[0]), len(rows)


def describe_size(size: Size) -> str:
    """
    >>> describe_size((5, 1))
    '1 row of 5'
    """
    return f"{counted(size[1], 'row')} of {size[0]}"

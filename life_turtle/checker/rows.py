"""A board as rows of 0 and 1, and what came of giving one to a step."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ..basics.geometry import Cell
from ..basics.words import counted

Rows: TypeAlias = list[list[int]]
# (width, height)
Size: TypeAlias = tuple[int, int]
# From one generation to the next. Whatever a learner wrote is wrapped to look like this.
Advance: TypeAlias = Callable[[Rows], Rows]


class TooSlowError(Exception):
    """The step did not finish. Its cause is the exception that stopped it, and tells where."""


class BadResultError(ValueError):
    """The step gave something that is no board of the right size, or with the right values."""

    # If some values are the trouble: the board with all but the dead one taken for alive.
    rows: Rows


class NoResultError(BadResultError):
    """The step gave nothing."""


class Attempt(NamedTuple):
    """One call: the rows that came of it, or else the error."""

    start: Rows
    rows: Rows | None = None
    error: BaseException | None = None

    @property
    def fault(self) -> BaseException | None:
        """What keeps the result from being compared cell by cell."""
        if self.rows and size_of(self.rows) != size_of(self.start):
            given, made = (describe_size(size_of(each)) for each in (self.start, self.rows))
            return BadResultError(f"it returned {made} for a board of {given}")
        return self.error


def attempt(step: Advance, start: Rows) -> Attempt:
    try:
        return Attempt(start, step(start))
    except (Exception, SystemExit) as error:
        return Attempt(start, error=error)


def next_rows(step: Advance, start: Rows) -> Rows:
    """Like `attempt`, but raising whatever goes wrong."""
    rows = step(start)
    if fault := Attempt(start, rows).fault:
        raise fault
    return rows


def live_cells(rows: Rows) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) if 1 in row for c, cell in enumerate(row) if cell]


def is_inner(cell: Cell, rows: Rows) -> bool:
    return 0 < cell[0] < len(rows) - 1 and 0 < cell[1] < len(rows[0]) - 1


def framed(rows: Rows) -> Rows:
    """With a ring of dead cells around them."""
    blank = [0] * (len(rows[0]) + 2)
    return [blank, *([0, *row, 0] for row in rows), blank]


def unframed(rows: Rows) -> Rows:
    return [row[1:-1] for row in rows[1:-1]]


def size_of(rows: Rows) -> Size:
    return len(rows[0]), len(rows)


def describe_size(size: Size) -> str:
    """
    >>> describe_size((5, 1))
    '1 row of 5'
    """
    return f"{counted(size[1], 'row')} of {size[0]}"

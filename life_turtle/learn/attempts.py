"""Calling a learner's function, and making sense of what it gives back."""

import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from ..basics.checks import rectangle_of_cells
from ..basics.words import counted, shortened
from ..board import Board

Rows: TypeAlias = list[list[int]]
# Takes the cells. It returns the next ones, or else rewrites those that it was given.
StepFunction: TypeAlias = Callable[[Any], object]


class BadResultError(ValueError):
    """The function gave something that is no grid of the right size."""


class Attempt(NamedTuple):
    """One call: the rows that came of it, or else the error."""

    start: Rows
    rows: Rows | None = None
    error: BaseException | None = None
    returned_nothing: bool = False


def attempt(function: StepFunction, start: Rows) -> Attempt:
    try:
        return _call(function, start)
    except (Exception, SystemExit) as error:
        return Attempt(start, error=error)


def next_rows(function: StepFunction, start: Rows) -> Rows:
    """Like `attempt`, but raising whatever goes wrong."""
    rows = _call(function, start).rows or []
    check_same_size(start, rows)
    return rows


def _call(function: StepFunction, start: Rows) -> Attempt:
    given: object = [list(row) for row in start]
    try:
        result = function(given)
    except (AttributeError, TypeError) as error:
        # Perhaps it is written for NumPy arrays.
        numpy = sys.modules.get("numpy")
        if not (numpy and "list" in str(error)):
            raise
        try:
            result = function(given := numpy.array(start))
        except Exception:
            raise error from None
    return Attempt(start, _rows_of(given if result is None else result), None, result is None)


def _rows_of(result: Any) -> Rows:
    result = result.cells if isinstance(result, Board) else result
    try:
        if isinstance(result, str | Mapping | set):
            raise TypeError
        return rectangle_of_cells(result)
    except TypeError:
        given = shortened(repr(result), 60)
        raise BadResultError(f"it gave {given}, which is not a list of rows") from None
    except ValueError as error:
        raise BadResultError(f"in what it gave, {error}") from None


def size_of(rows: Rows) -> tuple[int, int]:
    return len(rows[0]), len(rows)


def check_same_size(start: Rows, rows: Rows) -> None:
    if size_of(rows) != size_of(start):
        was, now = (f"{counted(len(each), 'row')} of {len(each[0])}" for each in (start, rows))
        raise BadResultError(f"it was given {was}, and gave back {now}")

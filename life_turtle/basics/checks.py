"""Checks on the numbers and rows that callers hand in, with errors that say what is wrong."""

import operator
import re
from collections.abc import Iterable

MAX_SIDE = 4096


def whole_number(name: str, value: int, low: int = 0, high: int | None = None) -> int:
    """`value` as an int, provided that it lies from `low` to `high`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < low or (high is not None and number > high):
        allowed = f"{low} or more" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be {allowed}, not {number}")
    return number


def board_size(width: int, height: int | None) -> tuple[int, int]:
    """A legal (width, height): square unless a height is given."""
    return (
        whole_number("width", width, 1, MAX_SIDE),
        whole_number("height", width if height is None else height, 1, MAX_SIDE),
    )


def parse_whole_number(name: str, text: str, low: int = 0, high: int | None = None) -> int:
    """Like `whole_number`, for one that a person typed."""
    try:
        number = int(text)
    except ValueError:
        raise ValueError(f"{name} must be a whole number, not {text!r}") from None
    return whole_number(name, number, low, high)


def parse_size(text: str) -> tuple[int, int]:
    """
    >>> parse_size("50"), parse_size("80x60")
    ((50, 50), (80, 60))
    """
    size = re.fullmatch(r" *(-?\d+) *(?:[xX×] *(-?\d+) *)?", text)
    if not size:
        raise ValueError(f"a size is written like 50 or 80x60, not {text!r}")
    return board_size(int(size[1]), int(size[2] or size[1]))


def cell(value: int, row: int, col: int) -> int:
    """`value` as the int 0 or 1."""
    if value not in (0, 1):
        raise ValueError(f"the cell at row {row}, column {col} is {value!r}, not 0 or 1")
    return int(value)


def rectangle_of_cells(rows: Iterable[Iterable[int]]) -> list[list[int]]:
    """A copy of `rows`, provided that they are equally long and hold only 0 and 1."""
    cells = [_row_of_cells(number, row) for number, row in enumerate(rows)]
    if not cells:
        raise ValueError("a board needs at least one row")
    width = len(cells[0])
    for number, row in enumerate(cells):
        if len(row) != width:
            raise ValueError(f"row {number} has {len(row)} cells, but row 0 has {width}")
    board_size(width, len(cells))
    return cells


def _row_of_cells(number: int, row: Iterable[int]) -> list[int]:
    if not isinstance(row, Iterable):
        raise TypeError(f"row {number} must be a list of 0 and 1, not {row!r}")
    return [cell(value, number, col) for col, value in enumerate(row)]

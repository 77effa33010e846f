"""Checks on the numbers and rows that callers hand in, with errors that say what is wrong."""

import operator
import re
from collections.abc import Iterable

from .geometry import Box, Cell
from .words import shortened

MAX_SIDE = 4096


class TooLargeError(ValueError):
    """Work that would take more memory than the program allows itself."""


def whole_number(name: str, value: int, low: int = 0, high: int | None = None) -> int:
    """`value` as an int, provided that it lies from `low` to `high`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < low or (high is not None and number > high):
        allowed = f"{low} or more" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} must be {allowed}, not {shortened(str(number))}")
    return number


def board_size(width: int, height: int | None) -> tuple[int, int]:
    """A legal (width, height): square unless a height is given."""
    if isinstance(width, Iterable):
        maker = "from_text(text)" if isinstance(width, str) else "from_rows(rows)"
        raise TypeError(
            f"a board's size is given as in Board(5) or Board(80, 60), not as "
            f"{shortened(repr(width))}; to start from cells, use Board.{maker}"
        )
    return (
        whole_number("width", width, 1, MAX_SIDE),
        whole_number("height", width if height is None else height, 1, MAX_SIDE),
    )


def parse_whole_number(name: str, text: str, low: int = 0, high: int | None = None) -> int:
    """Like `whole_number`, for one that a person typed.

    >>> [parse_whole_number("it", text) for text in ("1,000", "2^10", "1e12", "10**3")]
    [1000, 1024, 1000000000000, 1000]
    """
    plain = re.sub(r"(?<=\d)[ ,](?=\d{3}\b)", "", text.strip().lower()).replace("**", "^")
    if power := re.fullmatch(r"\+?(\d{1,70}) *([e^]) *(\d{1,3})", plain):
        base, exponent = int(power[1]), int(power[3])
        number = base**exponent if power[2] == "^" else base * 10**exponent
        if number > 10**70:
            raise ValueError(f"{name} is beyond 1e70")
        return whole_number(name, number, low, high)
    try:
        number = int(plain)
    except ValueError:
        like = "like 1000, 2^20 or 1e12"
        raise ValueError(
            f"{name} must be a whole number, {like}, not {shortened(text)!r}"
        ) from None
    return whole_number(name, number, low, high)


def parse_generation(text: str, now: int, earliest: int) -> int:
    """
    >>> parse_generation("10", 5, 0), parse_generation("+10", 5, 0)
    (10, 15)
    """
    start = now if text.lstrip().startswith("+") else 0
    return whole_number("it", start + parse_whole_number("it", text, 0, 10**70), earliest)


def parse_size(text: str) -> tuple[int, int]:
    """
    >>> parse_size("50"), parse_size("80x60")
    ((50, 50), (80, 60))
    """
    size = re.fullmatch(r" *(-?\d+) *(?:[xX×] *(-?\d+) *)?", text)
    if not size:
        raise ValueError(f"a size is written like 50 or 80x60, not {shortened(text)!r}")
    return board_size(int(size[1]), int(size[2] or size[1]))


def position(cell: Cell) -> Cell:
    """`cell` as a tuple of two ints."""
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        given = shortened(repr(cell))
        raise TypeError(f"a cell is a (row, col) pair of whole numbers, not {given}") from None
    return row, col


def corner(at: Cell | None, *more: object) -> Cell | None:
    """The `at` of `place`, which is easily given as two numbers where it should be one pair."""
    if more:
        pair = shortened(repr((at, *more)))
        raise TypeError(f"place takes the row and column as one pair: place(pattern, {pair})")
    return None if at is None else position(at)


def zero_or_one(value: int, row: int, col: int) -> int:
    if value not in (0, 1):
        given = shortened(repr(value))
        raise ValueError(f"the cell at row {row}, column {col} is {given}, not 0 or 1")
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
    if isinstance(row, list) and row.count(0) + row.count(1) == len(row):  # The usual case.
        return list(map(int, row))
    if not isinstance(row, Iterable):
        raise TypeError(f"row {number} must be a list of 0 and 1, not {row!r}")
    return [zero_or_one(value, number, col) for col, value in enumerate(row)]


def parse_density(text: str) -> float:
    """
    >>> parse_density("0.2"), parse_density("1/5"), parse_density("20%")
    (0.2, 0.2, 0.2)
    """
    share, percent, rest = text.strip().partition("%")
    try:
        numerator, slash, denominator = share.partition("/")
        density = float(numerator) / float(denominator if slash else 1) / (100 if percent else 1)
    except (ValueError, ArithmeticError):
        density = -1
    if rest or not 0 <= density <= 1:
        given = shortened(text)
        raise ValueError(f"it must be from 0 to 1, written like 0.2, 1/7 or 20%, not {given!r}")
    return density


def off_the_board(cell: Cell, board: Box) -> IndexError:
    return IndexError(
        f"row {cell[0]}, column {cell[1]} is off the board, "
        f"which has rows 0 to {board.height - 1} and columns 0 to {board.width - 1}"
    )

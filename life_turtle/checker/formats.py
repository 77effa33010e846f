"""The formats in which programs hold their cells, each read and written as rows of 0 and 1."""

import numbers
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from itertools import chain, islice
from typing import Any, TypeAlias

from ..basics.geometry import Box
from ..basics.words import counted, shortened
from ..board import Board
from .rows import BadResultError, Rows, Size, live_cells

# The kinds of board that can be made from nothing, commonest first.
GRID_KINDS = ("lists", "array", "strings", "dict")
COORDINATE_KINDS = ("set", "pairs", "live dict")
_SMALLEST_SIDE, _LONGEST_SIDE, _CELLS_SAMPLED = 2, 512, 2000
_MOST_STATES, _LONGEST_WORD = 4, 12


@dataclass(frozen=True)
class Grid:
    """A value for every cell: in nested lists, an array, strings or a dict."""

    dead: Any = 0
    alive: Any = 1
    # The attribute that holds the value, if each cell is an object.
    field: str = ""

    def cells(self, board: Any) -> list[Any]:
        """Its rows, with whatever they hold."""
        rows = _rows_in(board)
        for number, row in enumerate(rows):
            if len(row) != len(rows[0]) or not len(row):
                found = f"row {number} has {counted(len(row), 'cell')}"
                found += f", but row 0 has {len(rows[0])}" if number else ""
                raise BadResultError(f"in the new board, {found}")
        return rows

    def copy_of(self, board: Any) -> list[Any]:
        """Its rows of values, which stay as they are when the board changes."""
        rows = self.cells(board)
        if self.field:
            return [[getattr(cell, self.field) for cell in row] for row in rows]
        return [list(row) for row in rows]

    def read(self, board: Any) -> Rows:
        try:
            return self.read_copy(self.copy_of(board))
        except AttributeError:
            raise BadResultError(f"not every new cell has `{self.field}`") from None

    def read_copy(self, rows: list[Any]) -> Rows:
        try:
            others = set().union(*rows) - {self.dead, self.alive}
        except TypeError:
            raise BadResultError("the new cells are not simple values") from None
        if others:
            cells = ((r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row))
            row, col, value = next(cell for cell in cells if cell[2] in others)
            found = f"{_shown(value)}, not {self.dead!r} or {self.alive!r}"
            error = BadResultError(f"in the new board, row {row}, column {col} is {found}")
            error.rows = [[int(cell != self.dead) for cell in row] for row in rows]
            raise error
        meanings = {self.dead: 0, self.alive: 1}
        return [list(map(meanings.__getitem__, row)) for row in rows]

    def size(self, board: Any) -> Size:
        cells = self.cells(board)
        return len(cells[0]), len(cells)

    def write(self, board: Any, rows: Rows) -> Any:
        """Change the board itself where that can be done, since other names may stand for it."""
        values = [[self.alive if cell else self.dead for cell in row] for row in rows]
        if not self.field:
            return _filled(board, values)
        for cell, value in zip(chain(*_rows_in(board)), chain(*values), strict=True):
            setattr(cell, self.field, value)
        return board


@dataclass(frozen=True)
class Coordinates:
    """The live cells alone: a set or a list of pairs, or a dict with pairs for keys."""

    # The part of the plane that rows are written to. This one lies inside nearly any board.
    window: Box = Box(0, 0, 9, 9)  # noqa: RUF009

    def copy_of(self, board: Any) -> list[Any]:
        if not holds_pairs(board):
            raise BadResultError(f"the new board is {_shown(board)}, which holds no positions")
        live = (key for key in board if board[key]) if isinstance(board, Mapping) else board
        return [(row, col) for row, col in live]

    def read(self, board: Any) -> Rows:
        return self.read_copy(self.copy_of(board))

    def read_copy(self, live: list[Any]) -> Rows:
        top, left, bottom, right = self.window
        rows = [[0] * (right - left) for _ in range(bottom - top)]
        for row, col in live:
            if top <= row < bottom and left <= col < right:
                rows[row - top][col - left] = 1
        return rows

    def size(self, board: Any) -> Size:
        return self.window.width, self.window.height

    def write(self, board: Any, rows: Rows) -> Any:
        top, left = self.window.corner
        pairs: list[Any] = [(row + top, col + left) for row, col in live_cells(rows)]
        # A program that uses lists or named tuples for positions must get those.
        sample = next(iter(board), ())
        pairs = list(map(getattr(sample, "_make", type(sample)), pairs))
        if isinstance(board, frozenset | tuple):
            return type(board)(pairs)
        board.clear()
        if isinstance(board, dict):
            board.update(dict.fromkeys(pairs, 1))
        else:
            (board.update if isinstance(board, set) else board.extend)(pairs)
        return board


BoardFormat: TypeAlias = Grid | Coordinates


def layout_of(board_format: BoardFormat) -> BoardFormat:
    """What can be told of a format from looking at a board, without knowing what is alive."""
    if isinstance(board_format, Coordinates):
        return Coordinates()
    return Grid(field=board_format.field)


def layouts_of(value: Any) -> Iterator[BoardFormat]:
    """The ways in which a value could be a board."""
    is_huge = is_array(value) and value.size > _LONGEST_SIDE**2
    if is_huge or isinstance(value, int | float | str | None):
        return
    if holds_pairs(value):
        yield Coordinates()
    try:
        cells = Grid().cells(value)
    except BadResultError:
        return
    width, height = len(cells[0]), len(cells)
    if min(width - 1, height) < _SMALLEST_SIDE or max(width, height) > _LONGEST_SIDE:
        return
    if is_cell_value(sample := cells[1][1]) or sample is None:
        yield Grid()
        return
    for name in attributes_of(sample):
        with suppress(AttributeError, TypeError):
            states = {getattr(cell, name) for cell in islice(chain(*cells), _CELLS_SAMPLED)}
            if len(states) <= _MOST_STATES and any(map(is_cell_value, states)):
                yield Grid(field=name)


def is_cell_value(value: object) -> bool:
    """Whether it could be the state of a cell: a number, a word, a color or an Enum's member."""
    if isinstance(value, tuple):
        return len(value) in (3, 4) and all(type(each) is int for each in value)
    if isinstance(value, str):
        return len(value) <= _LONGEST_WORD
    return isinstance(value, numbers.Real | Enum) or type(value).__name__ in ("bool", "bool_")


def blank_board(kind: str, size: Size, dead: Any, alive: Any) -> Any:
    width, height = size
    rows = [[dead] * width for _ in range(height)]
    if kind == "array":  # NumPy is there only if the learner's code has imported it.
        numpy = sys.modules["numpy"]
        return numpy.array(rows, numpy.array([dead, alive]).dtype)
    if kind == "strings":
        return list(map("".join, rows))
    if kind == "dict":
        return {(row, col): dead for row in range(height) for col in range(width)}
    return {"lists": rows, "set": set(), "pairs": [], "live dict": {}}[kind]


def kinds_for(dead: object, alive: object) -> Iterator[str]:
    """The kinds of grid that can hold these two values."""
    are_letters = all(isinstance(each, str) and len(each) == 1 for each in (dead, alive))
    suits = {"array": "numpy" in sys.modules and type(alive) is not tuple, "strings": are_letters}
    return (kind for kind in GRID_KINDS if suits.get(kind, True))


def is_array(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("numpy"), "ndarray", ()))


def attributes_of(value: Any) -> dict[str, Any]:
    slots = [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ())]
    found = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    found |= getattr(value, "__dict__", {})
    return {name: each for name, each in found.items() if not name.startswith(("__", "_StandIn"))}


def _shown(value: object) -> str:
    """Their own classes may fail to show themselves, or may show an address that keeps changing."""
    if isinstance(value, list | tuple | set | dict):
        return f"a {type(value).__name__} of {counted(len(value), 'item')}"
    is_simple = isinstance(value, numbers.Real | str | None)
    return shortened(repr(value), 60) if is_simple else f"a {type(value).__name__}"


def holds_pairs(board: Any) -> bool:
    return isinstance(board, set | frozenset | list | tuple | dict) and all(map(_is_pair, board))


def _is_pair(item: Any) -> bool:
    is_two = isinstance(item, tuple | list) and len(item) == 2
    return is_two and all(isinstance(each, int | numbers.Integral) for each in item)


def _rows_in(given: Any) -> list[Any]:
    board: Any = given.cells if isinstance(given, Board) else given
    board = board.tolist() if is_array(board) else board
    if isinstance(board, Mapping) and board and holds_pairs(board):
        rows = defaultdict(list)
        for key in sorted(board):
            rows[key[0]].append(board[key])
        board = list(rows.values())
    if isinstance(board, list | tuple) and len(board):
        found = [row.tolist() if is_array(row) else row for row in board]
        if all(isinstance(row, list | tuple | str | bytearray) for row in found):
            return found
    raise BadResultError(f"the new board is {_shown(given)}, which is not a list of rows")


def _filled(board: Any, values: list[list[Any]]) -> Any:
    inner = board.cells if isinstance(board, Board) else board
    if isinstance(inner, dict):
        inner.update(zip(sorted(inner), chain(*values), strict=True))
    elif is_array(inner):
        inner[:] = values
    else:
        is_shared = len(set(map(id, inner))) < len(inner)  # As in [[0] * 5] * 5: one row, 5 times.
        rows = [_filled_row(old, new, is_shared) for old, new in zip(inner, values, strict=True)]
        if isinstance(inner, tuple):
            return tuple(rows)
        inner[:] = rows
    return board


def _filled_row(row: Any, values: list[Any], is_shared: bool) -> Any:
    if isinstance(row, str):
        return "".join(values)
    if isinstance(row, tuple) or is_shared:
        return type(row)(values)
    row[:] = values
    return row

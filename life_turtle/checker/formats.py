"""The forms in which programs hold their cells, each read and written as rows of 0 and 1."""

from __future__ import annotations

import numbers
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..basics.geometry import Box
from ..basics.words import shortened
from ..board import Board
from .rows import BadResultError, Rows, Size
from .trials import live_cells

# The kinds of board that can be made from nothing, commonest first.
GRID_KINDS = ("lists", "array", "strings", "dict")
COORDINATE_KINDS = ("set", "pairs", "live dict")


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
    suits = {
        "array": "numpy" in sys.modules and not isinstance(alive, tuple),
        "strings": are_letters,
    }
    return (kind for kind in GRID_KINDS if suits.get(kind, True))


def is_array(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("numpy"), "ndarray", ()))


@dataclass(frozen=True)
class Grid:
    """A value for every cell: in nested lists, an array, strings, a dict, or one flat list."""

    dead: Any = 0
    alive: Any = 1
    # Whether any third value, such as an age, means alive. With None, it is an error.
    others: int | None = None
    # The attribute that holds the value, if the cells are objects.
    field: str = ""
    # How many cells make a row, if they are all in one list.
    width: int = 0
    # How many rows and columns of padding lie before the real ones, and after them.
    padding: tuple[int, int] = (0, 0)

    def size(self, board: Any) -> Size:
        cells = self.cells(board)
        return len(cells[0]), len(cells)

    def cells(self, board: Any) -> list[Any]:
        """Its rows, with whatever they hold."""
        rows = _rows_in(board, self.width)
        for number, row in enumerate(rows):
            if len(row) != len(rows[0]) or not len(row):
                found = f"row {number} has {len(row)} cells, but row 0 has {len(rows[0])}"
                raise BadResultError(f"in what it gave, {found}")
        before, after = self.padding
        if before or after:
            rows = [row[before : len(row) - after] for row in rows[before : len(rows) - after]]
        return rows

    def values(self, board: Any) -> list[Any]:
        rows = self.cells(board)
        return [[getattr(c, self.field) for c in row] for row in rows] if self.field else rows

    def read(self, board: Any) -> Rows:
        rows = self.values(board)
        try:
            others = set().union(*rows) - {self.dead, self.alive}
        except TypeError:
            raise BadResultError("in what it gave, the cells are not simple values") from None
        if others and self.others is None:
            cells = ((r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row))
            row, col, value = next(cell for cell in cells if cell[2] in others)
            raise BadResultError(
                f"in what it gave, the cell at row {row}, column {col} is "
                f"{shortened(repr(value))}, not {self.dead!r} or {self.alive!r}"
            )
        meanings = {value: int(bool(value and self.others)) for value in others}
        meanings |= {self.dead: 0, self.alive: 1}
        return [list(map(meanings.__getitem__, row)) for row in rows]

    def write(self, board: Any, rows: Rows) -> Any:
        """Change the board itself where that can be done, since other names may stand for it."""
        before, after = self.padding
        if before or after:
            rows = [[0] * before + row + [0] * after for row in rows]
            rows = [[0] * len(rows[0])] * before + rows + [[0] * len(rows[0])] * after
        values = [[self.alive if cell else self.dead for cell in row] for row in rows]
        if not self.field:
            return _filled(board, values, self.width)
        for cells, row in zip(_rows_in(board, self.width), values, strict=True):
            for cell, value in zip(cells, row, strict=True):
                setattr(cell, self.field, value)
        return board


@dataclass(frozen=True)
class Coordinates:
    """The live cells alone: a set or a list of pairs, or a dict with pairs for keys."""

    # The part of the plane that rows are written to, and read from.
    window: Box
    is_endless: bool = False

    def size(self, board: Any) -> Size:
        return self.window.width, self.window.height

    def read(self, board: Any) -> Rows:
        if not holds_pairs(board):
            raise BadResultError(f"it gave {shortened(repr(board), 60)}, which holds no positions")
        top, left, bottom, right = self.window
        rows = [[0] * (right - left) for _ in range(bottom - top)]
        live = (key for key in board if board[key]) if isinstance(board, Mapping) else board
        for row, col in live:
            if top <= row < bottom and left <= col < right:
                rows[row - top][col - left] = 1
        return rows

    def write(self, board: Any, rows: Rows) -> Any:
        pairs: list[Any] = [
            (r + self.window.top, c + self.window.left) for r, c in live_cells(rows)
        ]
        if is_array(board):
            return sys.modules["numpy"].array(pairs, int).reshape(-1, 2)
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


Form: TypeAlias = Grid | Coordinates


def holds_pairs(board: Any) -> bool:
    if is_array(board):
        return bool(board.ndim == 2 and board.shape[1] == 2 and board.dtype.kind == "i")
    return isinstance(board, set | frozenset | list | tuple | dict) and all(map(_is_pair, board))


def _is_pair(item: Any) -> bool:
    is_two = isinstance(item, tuple | list) and len(item) == 2
    return is_two and all(isinstance(each, int | numbers.Integral) for each in item)


def unwrapped(value: Any) -> Any:
    """What a Board holds, or any other container that is built around a single list."""
    if isinstance(value, Board):
        return value.cells
    if isinstance(value, list) or not (
        hasattr(type(value), "__iter__") and hasattr(value, "__dict__")
    ):
        return value
    inside = [each for each in vars(value).values() if isinstance(each, list)]
    return inside[0] if len(inside) == 1 else value


def _rows_in(board: Any, width: int) -> list[Any]:
    given, board = board, unwrapped(board)
    board = board.tolist() if is_array(board) else board
    if isinstance(board, Mapping) and board and holds_pairs(board):
        rows = defaultdict(list)
        for key in sorted(board):
            rows[key[0]].append(board[key])
        board = list(rows.values())
    if width and isinstance(board, list | tuple):
        board = [board[at : at + width] for at in range(0, len(board), width)]
    if isinstance(board, list | tuple) and len(board):
        found = [row.tolist() if is_array(row) else unwrapped(row) for row in board]
        if all(isinstance(row, list | tuple | str | bytearray) for row in found):
            return found
    raise BadResultError(f"it gave {shortened(repr(given), 60)}, which is not a list of rows")


def _filled(board: Any, values: list[list[Any]], width: int) -> Any:
    inner = unwrapped(board)
    flat = (value for row in values for value in row)
    if isinstance(inner, dict):
        inner.update(zip(sorted(inner), flat, strict=True))
    elif width or is_array(inner):
        inner[:] = list(flat) if width else values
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
    unwrapped(row)[:] = values
    return row

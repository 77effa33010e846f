"""A pattern: live cells in the smallest box that holds them, and what their file said of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, count
from typing import NamedTuple

from ..basics.checks import MAX_SIDE
from ..basics.rule import CONWAY, Rule
from .layout import Cell

DEFAULT_SIDE = 50
_LEAST_MARGIN = 20
_TO_TEXT = bytes.maketrans(b"\0\1", b".O")


class Credit(NamedTuple):
    """The words that travel with a pattern."""

    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()


class Home(NamedTuple):
    """The board that a pattern was saved from, as far as its file tells."""

    size: tuple[int, int] | None = None
    at: Cell | None = None
    wrap: bool = False
    generation: int = 0


@dataclass(frozen=True, repr=False)
class Pattern:
    """Live cells to place on a board. Get one from `load` or `loads`."""

    _rows: tuple[bytes, ...]
    rule: Rule = CONWAY
    _credit: Credit = Credit()  # noqa: RUF009 (tuples are immutable)
    _home: Home = Home()  # noqa: RUF009

    @property
    def name(self) -> str:
        return self._credit.name

    @property
    def author(self) -> str:
        return self._credit.author

    @property
    def comments(self) -> tuple[str, ...]:
        return self._credit.comments

    @property
    def width(self) -> int:
        return len(self._rows[0]) if self._rows else 0

    @property
    def height(self) -> int:
        return len(self._rows)

    @property
    def population(self) -> int:
        return sum(row.count(1) for row in self._rows)

    def live_cells(self) -> set[Cell]:
        """The (row, col) of each live cell, counted from the pattern's top-left corner."""
        return live_cells_of(self._rows)

    def __repr__(self) -> str:
        size = f"{self.width}x{self.height}"
        return f"<Pattern {self.name!r}, {size}, {self.rule}, population {self.population}>"


def live_cells_of(rows: Iterable[bytes]) -> set[Cell]:
    return {(row, col) for row, cells in enumerate(rows) for col in compress(count(), cells)}


def text_of(rows: Iterable[bytes]) -> str:
    """Rows of cells as lines of `.` and `O`."""
    return b"\n".join(rows).translate(_TO_TEXT).decode()


def crop(rows: Sequence[bytes | bytearray]) -> tuple[tuple[bytes, ...], Cell]:
    """The smallest rectangle around the live cells of `rows`, and where its corner was."""
    used = [number for number, row in enumerate(rows) if 1 in row]
    if not used:
        return (), (0, 0)
    left = min(rows[number].find(1) for number in used)
    right = max(rows[number].rfind(1) for number in used) + 1
    kept = rows[used[0] : used[-1] + 1]
    return tuple(bytes(row[left:right]).ljust(right - left, b"\0") for row in kept), (used[0], left)


def transposed(rows: Sequence[bytes]) -> list[bytes]:
    """The columns of a rectangle of bytes."""
    flat, width = b"".join(rows), len(rows[0]) if rows else 0
    return [flat[col::width] for col in range(width)]


def turned(pattern: Pattern, quarters: int) -> Pattern:
    """The pattern after so many clockwise quarter turns."""
    rows = pattern._rows
    for _ in range(quarters % 4):
        rows = tuple(transposed(rows[::-1]))
    return replace(pattern, _rows=rows, _home=pattern._home._replace(size=None, at=None))


def mirrored(pattern: Pattern) -> Pattern:
    """The pattern with left and right swapped."""
    rows = tuple(row[::-1] for row in pattern._rows)
    return replace(pattern, _rows=rows, _home=pattern._home._replace(at=None))


def roomy_size(pattern: Pattern, at: Cell | None = None) -> tuple[int, int]:
    """The pattern's own board if it has one and fits there, or else one with space around it."""
    top, left = at or (0, 0)
    if own := pattern._home.size:
        width, height = own
        if left + pattern.width <= width and top + pattern.height <= height:
            return own
    margin = max(_LEAST_MARGIN, pattern.width // 2, pattern.height // 2)
    width = max(DEFAULT_SIDE, max(left, margin) + pattern.width + margin)
    height = max(DEFAULT_SIDE, max(top, margin) + pattern.height + margin)
    return min(width, MAX_SIDE), min(height, MAX_SIDE)

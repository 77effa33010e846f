"""Cells and rectangles of cells. A position is (row, col), and rows count downward."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

Cell: TypeAlias = tuple[int, int]

# The steps from a cell to its eight neighbors.
AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


class Box(NamedTuple):
    """A rectangle. As with a range, `bottom` and `right` lie just outside it.

    >>> Box.around([(2, 5), (3, 9)])
    Box(top=2, left=5, bottom=4, right=10)
    """

    top: int
    left: int
    bottom: int
    right: int

    @staticmethod
    def around(cells: Iterable[Cell]) -> Box:
        """The smallest box that holds the cells. There must be some."""
        rows, cols = zip(*cells, strict=True)
        return Box(min(rows), min(cols), max(rows) + 1, max(cols) + 1)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def longer_side(self) -> int:
        return max(self.width, self.height)

    @property
    def corner(self) -> Cell:
        return self.top, self.left

    @property
    def center(self) -> Cell:
        return self.top + self.height // 2, self.left + self.width // 2

    def __bool__(self) -> bool:
        return self.width > 0 and self.height > 0

    def holds(self, cell: Cell) -> bool:
        return self.top <= cell[0] < self.bottom and self.left <= cell[1] < self.right

    def covers(self, other: Box) -> bool:
        return not other or self & other == other

    def moved(self, down: int, right: int) -> Box:
        return Box(self.top + down, self.left + right, self.bottom + down, self.right + right)

    def grown(self, by: int) -> Box:
        return Box(self.top - by, self.left - by, self.bottom + by, self.right + by)

    def __and__(self, other: Box) -> Box:
        """The overlap."""
        box = Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return box or NOWHERE

    def __or__(self, other: Box) -> Box:
        """The smallest box around both."""
        if not (self and other):
            return self or other
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


NOWHERE = Box(0, 0, 0, 0)


def neighbor_positions(cell: Cell, torus: Box | None) -> list[Cell]:
    """One for each step in AROUND. Unless the edges wrap, some may be off the board."""
    around = [(cell[0] + down, cell[1] + right) for down, right in AROUND]
    return [(row % torus.height, col % torus.width) for row, col in around] if torus else around


def line(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells of a straight line with no gaps, both ends included.

    >>> list(line((0, 0), (1, 3)))
    [(0, 0), (0, 1), (1, 2), (1, 3)]
    """
    (row, col), down, right = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(right), 1)
    for step in range(steps + 1):
        yield row + round(down * step / steps), col + round(right * step / steps)

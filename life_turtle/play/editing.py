"""The geometry of edits: strokes, resizing, and the pattern that follows the pointer."""

from collections.abc import Iterator
from dataclasses import replace

from ..engine.layout import Cell, Layout
from ..engine.pattern import Pattern, mirrored, turned
from ..engine.snapshot import Snapshot


def line(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells of a straight line with no gaps, both ends included.

    >>> list(line((0, 0), (1, 3)))
    [(0, 0), (0, 1), (1, 2), (1, 3)]
    """
    (row, col), down, right = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(right), 1)
    for step in range(steps + 1):
        yield row + round(down * step / steps), col + round(right * step / steps)


def resized(snapshot: Snapshot, width: int, height: int) -> Snapshot:
    """The same cells around the center of a board of another size, less any that fall off."""
    old, new = snapshot.grid, Layout.of(width, height, snapshot.grid.wrap)
    rows, top = _overlap(old.height, height)
    cols, left = _overlap(old.width, width)
    bits = new.moved(new.pack(old.unpack(snapshot.bits, rows, cols)), top, left)
    return replace(snapshot, grid=new, bits=bits)


def _overlap(old: int, new: int) -> tuple[range, int]:
    """The cells of an old side that a new one keeps, and where the first of them lands."""
    shift = new // 2 - old // 2
    return range(max(0, -shift), min(old, new - shift)), max(0, shift)


def fits(pattern: Pattern, grid: Layout) -> bool:
    return pattern.width <= grid.width and pattern.height <= grid.height


def trouble_with(pattern: Pattern, snapshot: Snapshot) -> str:
    """Why the pattern doesn't suit this board, or "" if it does."""
    grid = snapshot.grid
    if not fits(pattern, grid):
        size = f"{pattern.width}×{pattern.height}"
        return f"The pattern is {size}, and doesn't fit this {grid.width}×{grid.height} board."
    if pattern.rule != snapshot.rule:
        return f"The pattern is made for {pattern.rule}, and this board runs {snapshot.rule}."
    return ""


class HeldPattern:
    """A pattern that has been picked up, but not yet placed."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern

    def turn(self, quarters: int) -> None:
        self.pattern = turned(self.pattern, quarters)

    def flip_left_right(self) -> None:
        self.pattern = mirrored(self.pattern)

    def flip_top_bottom(self) -> None:
        self.pattern = turned(mirrored(self.pattern), 2)

    def box(self, grid: Layout, pointer: Cell) -> tuple[range, range]:
        """Its rows and columns: centered on the pointer, but never off the board."""
        height, width = self.pattern.height, self.pattern.width
        top = max(0, min(pointer[0] - height // 2, grid.height - height))
        left = max(0, min(pointer[1] - width // 2, grid.width - width))
        return range(top, top + height), range(left, left + width)

    def bits(self, grid: Layout, pointer: Cell) -> int:
        """Its live cells, or none if it doesn't fit."""
        if not fits(self.pattern, grid):
            return 0
        rows, cols = self.box(grid, pointer)
        return grid.moved(grid.pack(self.pattern._rows), rows.start, cols.start)

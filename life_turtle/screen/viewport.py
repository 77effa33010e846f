"""Which cells are in the window, and how large. Pixels count from its top left.

0        offset     pixel_of(2)              pixels
|..........|  cell 0 | cell 1 |  cell 2 |......|
           |<-scale->|
"""

from __future__ import annotations

import math
from bisect import bisect_right
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TypeAlias

from ..basics.geometry import Box, Cell
from ..engine.bitmap import Bitmap

_LARGE_SCALES = list(map(Fraction, (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96)))
_BOARD_SCALES = [Fraction(1, cells) for cells in (32, 24, 16, 12, 8, 6, 4, 3, 2)] + _LARGE_SCALES
# The plane is shrunk by halves, as its quadtree is.
_PLANE_SCALES = [Fraction(1, 2**power) for power in range(240, 0, -1)] + _LARGE_SCALES
MARGIN = 3
# Zooming out and panning leave at least this many pixels of a board to be seen.
_LEAST_SHOWN = 80

# Across and down.
Point: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Axis:
    """One direction of the view.

    >>> axis = Axis(cells=50, pixels=100, scale=Fraction(10), offset=-25)
    >>> axis.cell_at(0), axis.pixel_of(3), axis.visible
    (2, 5, range(2, 13))
    """

    # None on the endless plane.
    cells: int | None
    pixels: int
    scale: Fraction
    offset: int

    @staticmethod
    def centered(cells: int | None, pixels: int, scale: Fraction, start: int, stop: int) -> Axis:
        return Axis(cells, pixels, scale, (pixels - math.floor((start + stop) * scale)) // 2)

    def pixel_of(self, cell: int) -> int:
        """Where the cell begins."""
        return self.offset + cell * self.scale.numerator // self.scale.denominator

    def cell_at(self, pixel: int) -> int:
        """The last cell that begins at or before the pixel. It may be off the board."""
        return ((pixel + 1 - self.offset) * self.scale.denominator - 1) // self.scale.numerator

    @cached_property
    def visible(self) -> range:
        start, stop = self._first_at(0), self.cell_at(self.pixels - 1) + 1
        return (
            range(start, stop)
            if self.cells is None
            else range(max(0, start), min(self.cells, stop))
        )

    @property
    def ends(self) -> tuple[int, int]:
        """Where the first visible cell begins, and where the last one ends."""
        start, stop = self.visible.start, self.visible.stop
        return self.pixel_of(start), max(self.pixel_of(stop - 1) + 1, self.pixel_of(stop))

    @cached_property
    def lines(self) -> list[int]:
        """Where each visible cell begins, and where the last one ends."""
        return [*map(self.pixel_of, self.visible), self.ends[1]]

    @cached_property
    def spans(self) -> tuple[range, ...]:
        """For each pixel that the visible cells cover, which of those it shows, counting from 0."""
        start, stop = self.visible.start, self.visible.stop
        return tuple(
            range(self._first_at(pixel) - start, min(stop, self.cell_at(pixel) + 1) - start)
            for pixel in range(*self.ends)
        )

    def _first_at(self, pixel: int) -> int:
        return min(self.cell_at(pixel - 1) + 1, self.cell_at(pixel))

    def way_to(self, cell: int) -> int:
        """How many pixels to move by, for all of the cell to be in the window."""
        return max(0, -self.pixel_of(cell)) + min(0, self.pixels - self.pixel_of(cell + 1))

    def moved(self, by: int) -> Axis:
        if self.cells is None:
            return replace(self, offset=self.offset + by)
        length = max(1, int(self.cells * self.scale))
        kept = min(_LEAST_SHOWN, length, self.pixels)
        return replace(self, offset=max(kept - length, min(self.offset + by, self.pixels - kept)))

    def zoomed(self, scale: Fraction, about: int) -> Axis:
        """At another scale, with the middle of the pixel `about` over the same spot."""
        middle = about + Fraction(1, 2)
        offset = round(middle - (middle - self.offset) * scale / self.scale)
        return replace(self, scale=scale, offset=offset).moved(0)

    def resized(self, pixels: int) -> Axis:
        return replace(self, pixels=pixels).moved(pixels // 2 - self.pixels // 2)


@dataclass(frozen=True)
class Viewport:
    across: Axis
    down: Axis

    @staticmethod
    @lru_cache(maxsize=2)  # A viewport caches its grid lines, so use the same one each frame.
    def fitting(board: Box, window: Point, margin: int = MARGIN) -> Viewport:
        """The whole board in the middle of the window."""
        scale = _scale_to_fit(board, window, margin)
        if int(scale) >= scale * Fraction(4, 5):  # Even cells are worth a fifth of the space.
            scale = Fraction(int(scale))
        return Viewport._centered(board, board, window, scale)

    @staticmethod
    def around(box: Box, board: Box | None, window: Point, largest: int) -> Viewport:
        """The box in the middle of the window, at the closest zoom that shows all of it."""
        scales = _BOARD_SCALES if board else _PLANE_SCALES
        most = min(_scale_to_fit(box, window, MARGIN), largest)
        return Viewport._centered(
            box, board, window, scales[max(0, bisect_right(scales, most) - 1)]
        )

    @staticmethod
    def _centered(box: Box, board: Box | None, window: Point, scale: Fraction) -> Viewport:
        width, height = (board.width, board.height) if board else (None, None)
        return Viewport(
            Axis.centered(width, window[0], scale, box.left, box.right),
            Axis.centered(height, window[1], scale, box.top, box.bottom),
        )

    @property
    def scale(self) -> Fraction:
        """Pixels a cell."""
        return self.across.scale

    @property
    def board(self) -> Box | None:
        width, height = self.across.cells, self.down.cells
        return Box(0, 0, height, width) if width and height else None

    @property
    def window(self) -> Point:
        return self.across.pixels, self.down.pixels

    @property
    def visible(self) -> Box:
        rows, cols = self.down.visible, self.across.visible
        return Box(rows.start, cols.start, rows.stop, cols.stop)

    @property
    def shrink(self) -> int:
        """How many cells a side the engine should merge into one."""
        return 1 if self.board else self.scale.denominator

    def pixels_of(self, cells: Bitmap) -> Bitmap:
        """From the visible box, as the engine gave it."""
        if self.scale * self.shrink == 1:
            return cells
        return cells.scaled(self.down.spans, self.across.spans)

    def cell_at(self, x: int, y: int) -> Cell:
        return self.down.cell_at(y), self.across.cell_at(x)

    def middle_of(self, cell: Cell) -> tuple[float, float]:
        half = max(0.5, float(self.scale) / 2)
        return self.across.pixel_of(cell[1]) + half, self.down.pixel_of(cell[0]) + half

    def pixels_around(self, box: Box) -> Box:
        """Cut off a little way outside the window, since Tk can't count as far as the plane."""
        rows, cols = self.down, self.across
        top, bottom = (max(-9, min(rows.pixel_of(r), rows.pixels + 9)) for r in box[0::2])
        left, right = (max(-9, min(cols.pixel_of(c), cols.pixels + 9)) for c in box[1::2])
        return Box(top, left, bottom, right)

    def resized(self, window: Point) -> Viewport:
        return Viewport(self.across.resized(window[0]), self.down.resized(window[1]))

    def panned(self, right: int, down: int) -> Viewport:
        """With the cells dragged by so many pixels."""
        return Viewport(self.across.moved(right), self.down.moved(down))

    def zoomed(self, closer: bool, about: Point | None = None) -> Viewport:
        """One level closer or further, about the pixel (x, y) or else the window's center."""
        scales = _PLANE_SCALES
        if board := self.board:
            scales = [each for each in _BOARD_SCALES if each * board.longer_side >= _LEAST_SHOWN]
        if closer:
            scale = min((each for each in scales if each > self.scale), default=None)
        else:
            scale = max((each for each in scales if each < self.scale), default=None)
        if scale is None:
            return self
        x, y = about or (self.across.pixels // 2, self.down.pixels // 2)
        return Viewport(self.across.zoomed(scale, x), self.down.zoomed(scale, y))


def _scale_to_fit(box: Box, window: Point, margin: int) -> Fraction:
    sides = zip((box.width, box.height), window, strict=True)
    return min(Fraction(max(1, pixels - 2 * margin), max(1, cells)) for cells, pixels in sides)

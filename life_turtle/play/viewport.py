"""Which part of the board is in the window, and how large. Pixels count from its top left.

0        offset     pixel_of(2)              pixels
|..........|  cell 0 | cell 1 |  cell 2 |......|
           |<-scale->|
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from ..engine.layout import Cell

_ZOOM_LEVELS = [
    *(Fraction(1, cells) for cells in (32, 24, 16, 12, 8, 6, 4, 3, 2)),
    *map(Fraction, (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96)),
]
_MARGIN = 6
# Zooming out and panning leave at least this many pixels of the board to be seen.
_LEAST_SHOWN = 80


@dataclass(frozen=True)
class Axis:
    """One direction of the view.

    >>> axis = Axis(cells=50, pixels=100, scale=Fraction(10), offset=-25)
    >>> axis.cell_at(0), axis.pixel_of(3), axis.visible
    (2, 5, range(2, 13))
    """

    cells: int
    pixels: int
    scale: Fraction
    offset: int

    @classmethod
    def centered(cls, cells: int, pixels: int, scale: Fraction) -> Axis:
        return cls(cells, pixels, scale, (pixels - int(cells * scale)) // 2)

    def pixel_of(self, cell: int) -> int:
        """Where the cell begins."""
        return self.offset + cell * self.scale.numerator // self.scale.denominator

    def cell_at(self, pixel: int) -> int:
        """The last cell that begins at or before the pixel. It may be off the board."""
        return ((pixel + 1 - self.offset) * self.scale.denominator - 1) // self.scale.numerator

    @cached_property
    def visible(self) -> range:
        return range(max(0, self._first_at(0)), min(self.cells, self.cell_at(self.pixels - 1) + 1))

    @cached_property
    def lines(self) -> list[int]:
        """Where each visible cell begins, and where the last one ends."""
        starts = [self.pixel_of(cell) for cell in self.visible]
        return [*starts, max(starts[-1] + 1, self.pixel_of(self.visible.stop))]

    @cached_property
    def spans(self) -> tuple[range, ...]:
        """For each pixel that the visible cells cover, the cells that it shows."""
        return tuple(
            range(self._first_at(pixel), min(self.cells, self.cell_at(pixel) + 1))
            for pixel in range(self.lines[0], self.lines[-1])
        )

    def _first_at(self, pixel: int) -> int:
        return min(self.cell_at(pixel - 1) + 1, self.cell_at(pixel))

    def moved(self, by: int) -> Axis:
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
    # Whether the view follows the window's size, as it does until it is zoomed or panned.
    fitted: bool = False

    @classmethod
    def fitting(cls, board: tuple[int, int], window: tuple[int, int]) -> Viewport:
        """The whole board in the middle of the window. Sizes are (width, height)."""
        sides = list(zip(board, window, strict=True))
        scale = min(Fraction(max(1, pixels - 2 * _MARGIN), cells) for cells, pixels in sides)
        if int(scale) >= scale * Fraction(4, 5):  # Even cells are worth a fifth of the space.
            scale = Fraction(int(scale))
        across, down = (Axis.centered(cells, pixels, scale) for cells, pixels in sides)
        return cls(across, down, fitted=True)

    @property
    def scale(self) -> Fraction:
        """Pixels a cell."""
        return self.across.scale

    @property
    def board(self) -> tuple[int, int]:
        return self.across.cells, self.down.cells

    @property
    def window(self) -> tuple[int, int]:
        return self.across.pixels, self.down.pixels

    def cell_at(self, x: int, y: int) -> Cell:
        return self.down.cell_at(y), self.across.cell_at(x)

    def adapted(self, board: tuple[int, int], window: tuple[int, int]) -> Viewport:
        """This view, after any change in the size of the board or the window."""
        if (board, window) == (self.board, self.window):
            return self
        if self.fitted or board != self.board:
            return Viewport.fitting(board, window)
        return Viewport(self.across.resized(window[0]), self.down.resized(window[1]))

    def panned(self, right: int, down: int) -> Viewport:
        """With the board dragged by so many pixels."""
        return Viewport(self.across.moved(right), self.down.moved(down))

    def zoomed(self, closer: bool, about: tuple[int, int] | None = None) -> Viewport:
        """One level closer or further, about the pixel (x, y) or else the window's center."""
        levels = [level for level in _ZOOM_LEVELS if level * max(self.board) >= _LEAST_SHOWN]
        if closer:
            scale = min((level for level in levels if level > self.scale), default=None)
        else:
            scale = max((level for level in levels if level < self.scale), default=None)
        if scale is None:
            return self
        x, y = about or (self.across.pixels // 2, self.down.pixels // 2)
        return Viewport(self.across.zoomed(scale, x), self.down.zoomed(scale, y))

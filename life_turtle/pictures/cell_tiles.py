"""Painting a scene at a whole number of pixels a cell.

Each cell gets a code, a byte that says which of a few bitmaps it is in, and each code has a tile.
"""

import operator
from collections.abc import Sequence
from functools import reduce

from ..analysis.explanation import Outcome, outcome_of
from ..basics.geometry import Box
from ..engine.bitmap import Bitmap, stacked
from .lettering import SHADES
from .picture import Picture, tiled
from .scene import Scene, color_of
from .symbols import symbol, write_digit
from .theme import blend

# The first entries of every palette. What is painted in SEE_THROUGH keeps its earlier color.
PAPER, GRID, SEE_THROUGH = range(3)

# The code of a cell in the explain view: its neighbor count, then three flags.
_COUNT, _ALIVE, _ALIVE_NEXT, _TINTED = 0b1111, 0b1_0000, 0b10_0000, 0b100_0000
_DARK_INK, _FAINT_INK = "#000000", "#909090"


class Painter:
    """Paints the scenes of one run: they share a rule, a theme and a way of looking."""

    def __init__(self, scene: Scene, cell_size: int, shrink: int = 1) -> None:
        self._rule, self._theme = scene.snapshot.rule, scene.theme
        self._size, self._shrink = cell_size, shrink
        self._lines = scene.has_grid_at(cell_size)
        self._marked = scene.has_marks_at(cell_size)
        self._tiles: dict[tuple[int, int], list[bytes]] = {}
        theme = scene.theme
        self.palette = [theme.background, theme.grid, theme.background]
        if not self._marked:
            self.palette += [layer.color for layer in scene.layers(Box(0, 0, 1, 1), shrink)]
        if scene.explain:  # A GIF needs its whole palette before its first frame.
            for outcome in Outcome:
                self.shades(theme.background, color_of(outcome, theme))
                self._digit_shades(outcome)
            self.shades(theme.background, theme.accent)

    def shades(self, paper: str, ink: str) -> bytes:
        """The places in the palette of the colors from paper to ink."""
        colors = [blend(paper, ink, shade / SHADES) for shade in range(SHADES + 1)]
        self.palette += [color for color in dict.fromkeys(colors) if color not in self.palette]
        return bytes(map(self.palette.index, colors))

    def bitmaps(self, scene: Scene, box: Box) -> list[Bitmap]:
        """What decides the codes: bitmap n gives bit n."""
        if not self._marked:
            return [layer.bitmap for layer in scene.layers(box, self._shrink)]
        alive, alive_next, counts = scene.snapshot.forecast(box)
        tinted = [cells.bitmap(box) for cells, _ in scene.tints]
        return [*counts, alive, alive_next, *([reduce(operator.or_, tinted)] if tinted else [])]

    def paint(self, bitmaps: Sequence[Bitmap]) -> Picture:
        """Each cell with the grid lines above it and to its left."""
        return Picture(tiled(stacked(bitmaps), lambda code: self._tile(code, GRID)), self.palette)

    def paint_changes(self, bitmaps: Sequence[Bitmap], changed: Bitmap) -> Picture:
        """Like `paint`, but only the box around the changed cells. All else is see-through."""
        top, left, bottom, right = changed.bounds
        codes = [row[left:right] for row in stacked([*bitmaps, changed])[top:bottom]]
        flag = 1 << len(bitmaps)
        blank = [bytes([SEE_THROUGH]) * self._size] * self._size

        def tile(code: int) -> list[bytes]:
            return self._tile(code ^ flag, SEE_THROUGH) if code & flag else blank

        return Picture(tiled(codes, tile), self.palette)

    def _tile(self, code: int, line_color: int) -> list[bytes]:
        if (code, line_color) not in self._tiles:
            self._tiles[code, line_color] = self._new_tile(code, line_color)
        return self._tiles[code, line_color]

    def _new_tile(self, code: int, line_color: int) -> list[bytes]:
        inner = self._size - self._lines
        if self._marked:
            rows = list(map(bytes, self._symbol(code, inner)))
        else:
            color = SEE_THROUGH + code.bit_length() if code else PAPER  # The top layer's.
            rows = [bytes([color]) * inner] * inner
        if not self._lines:
            return rows
        grid_line = bytes([line_color])
        return [grid_line * self._size, *(grid_line + row for row in rows)]

    def _symbol(self, code: int, size: int) -> list[bytearray]:
        theme, neighbors = self._theme, code & _COUNT
        if code & _TINTED:
            return symbol(Outcome.SURVIVAL, size, self.shades(theme.background, theme.accent))
        outcome = outcome_of(self._rule, bool(code & _ALIVE), neighbors, bool(code & _ALIVE_NEXT))
        rows = symbol(outcome, size, self.shades(theme.background, color_of(outcome, theme)))
        if neighbors or outcome is not Outcome.NO_BIRTH:
            write_digit(rows, neighbors, self._digit_shades(outcome))
        return rows

    def _digit_shades(self, outcome: Outcome) -> bytes:
        theme = self._theme
        paper, ink = {
            Outcome.SURVIVAL: (theme.cell, theme.background),
            Outcome.BIRTH: (theme.background, theme.cell),
            Outcome.NO_BIRTH: (theme.background, _FAINT_INK),
        }.get(outcome, (color_of(outcome, theme), _DARK_INK))
        return self.shades(paper, ink)

"""Painting a scene at a whole number of pixels a cell.

Each cell gets a code, a byte that says which of a few sets it is in, and each code has a tile.
"""

from collections.abc import Sequence

from ..analysis.explanation import Outcome, outcome_of
from . import marks
from .picture import Picture, tiled
from .scene import Scene, color_of

# The first entries of every palette. What is painted in SEE_THROUGH keeps its earlier color.
PAPER, GRID, SEE_THROUGH = range(3)

# The code of a cell in the explain view: its neighbor count, then two flags.
_COUNT, _ALIVE, _PREVIEWED = 0b1111, 0b1_0000, 0b10_0000
_DARK_INK, _FAINT_INK = "#000000", "#909090"


class Painter:
    """Paints the scenes of one run: they share a rule, a theme and a way of looking."""

    def __init__(self, scene: Scene, cell_size: int) -> None:
        self._rule, self._theme, self._size = scene.snapshot.rule, scene.theme, cell_size
        self._grid = scene.snapshot.grid
        self._lines = scene.has_grid_at(cell_size)
        self._marked = scene.has_marks_at(cell_size)
        theme = scene.theme
        if self._marked:
            inks = [color_of(outcome, theme) for outcome in Outcome]
            inks += [_DARK_INK, _FAINT_INK, theme.accent]
        else:
            inks = [layer.color for layer in scene.layers()]
        self.palette = [theme.background, theme.grid, theme.background, *inks]

    def sets(self, scene: Scene) -> list[int]:
        """The sets of cells that decide the codes: set n gives bit n."""
        if not self._marked:
            return [layer.bits for layer in scene.layers()]
        alive = scene.snapshot.bits
        counts = [digit & self._grid.everywhere for digit in self._grid.neighbor_counts(alive)]
        return [*counts, alive, scene.preview]

    def paint(self, sets: Sequence[int], rows: range, cols: range) -> Picture:
        """These rows and columns, each cell with the grid lines above it and to its left."""
        codes = self._grid.unpack_together(sets, rows, cols)
        return Picture(tiled(codes, lambda code: self._tile(code, GRID)), self.palette)

    def paint_changes(self, sets: Sequence[int], changed: int, rows: range, cols: range) -> Picture:
        """Like `paint`, but only the changed cells: all else is see-through."""
        codes = self._grid.unpack_together([*sets, changed], rows, cols)
        flag = 1 << len(sets)
        blank = [bytes([SEE_THROUGH]) * self._size] * self._size

        def tile(code: int) -> list[bytes]:
            return self._tile(code ^ flag, SEE_THROUGH) if code & flag else blank

        return Picture(tiled(codes, tile), self.palette)

    def _tile(self, code: int, line_color: int) -> list[bytes]:
        inner = self._size - self._lines
        if self._marked:
            rows = list(map(bytes, self._mark(code, inner)))
        else:
            color = SEE_THROUGH + code.bit_length() if code else PAPER  # The top layer's.
            rows = [bytes([color]) * inner] * inner
        if not self._lines:
            return rows
        line = bytes([line_color])
        return [line * self._size, *(line + row for row in rows)]

    def _mark(self, code: int, size: int) -> list[bytearray]:
        theme, index = self._theme, self.palette.index
        if code & _PREVIEWED:
            return marks.mark(Outcome.SURVIVAL, size, PAPER, index(theme.accent))
        neighbors = code & _COUNT
        outcome = outcome_of(self._rule, bool(code & _ALIVE), neighbors)
        rows = marks.mark(outcome, size, PAPER, index(color_of(outcome, theme)))
        if neighbors or outcome is not Outcome.NO_BIRTH:
            inks = {
                Outcome.SURVIVAL: theme.background,
                Outcome.BIRTH: theme.cell,
                Outcome.NO_BIRTH: _FAINT_INK,
            }
            marks.write_digit(rows, neighbors, index(inks.get(outcome, _DARK_INK)))
        return rows

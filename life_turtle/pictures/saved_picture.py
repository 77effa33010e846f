"""The layout of a saved picture: a box of cells inside a border, and any legend below it."""

from collections.abc import Sequence

from ..analysis.explanation import legend
from ..basics.geometry import Box
from ..basics.validation import MAX_SIDE, whole_number
from ..basics.words import number
from ..engine.bitmap import Bitmap
from .cell_tiles import GRID, PAPER, Painter
from .lettering import lettered
from .picture import Picture
from .scene import Scene, color_of
from .symbols import symbol, write_on

# Rounded to whole cells, this gives 550 to 600 pixels for the usual boards.
_SIZE = 570
# Where more cells than a board can have must fit, they are shrunk to at most this many pixels.
_SHRUNKEN_SIDE = 1200
_LONGEST_SIDE = 65_535
_MOST_PIXELS = 100_000_000
_SMALLEST_LETTERS, _LARGEST_LETTERS = 9, 40


class SavedPicture:
    def __init__(self, scene: Scene, box: Box, cell_size: int | None) -> None:
        shrink = 1
        if cell_size is None:
            cell_size = max(1, round(_SIZE / min(box.longer_side, MAX_SIDE)))
            if box.longer_side > MAX_SIDE:
                shrink = 1 << (box.longer_side // _SHRUNKEN_SIDE).bit_length()
        self.cell_size = whole_number("the cell size", cell_size, 1)
        # Grid lines make the top and left border. Without them, it takes a pixel of its own.
        self.inset = 0 if scene.has_grid_at(cell_size) else 1
        width, height = (
            -(-side // shrink) * cell_size + self.inset + 1 for side in (box.width, box.height)
        )
        if max(width, height) > _LONGEST_SIDE or width * height > _MOST_PIXELS:
            raise ValueError(
                f"a picture of {number(width, '')}x{number(height, '')} pixels is too large (the "
                f"limits are {_LONGEST_SIDE:,} a side and {_MOST_PIXELS:,} in all); "
                "use a smaller cell size"
            )
        self.painter = Painter(scene, cell_size, shrink)
        self._legend = _legend(scene, self.painter, width) if scene.explain and shrink == 1 else []
        self.width = max([width, *map(len, self._legend)])
        self.height = min(_LONGEST_SIDE, height + len(self._legend))

    def paint(self, bitmaps: Sequence[Bitmap]) -> Picture:
        border = bytes([GRID])
        rows = [border * self.inset + row + border for row in self.painter.paint(bitmaps).rows]
        across = [border * len(rows[0])]
        rows = [*across * self.inset, *rows, *across, *map(bytes, self._legend)][: self.height]
        return Picture(
            [row.ljust(self.width, bytes([PAPER])) for row in rows], self.painter.palette
        )


def _legend(scene: Scene, painter: Painter, width: int) -> list[bytearray]:
    """A line for each case of the rule: its symbol, and its words."""
    letters, theme = max(_SMALLEST_LETTERS, min(width // 50, _LARGEST_LETTERS)), scene.theme
    rows = [bytearray()] * letters
    for outcome, words in legend(scene.snapshot.rule).items():
        text, side = lettered(words, letters), letters * 3 // 2
        shape = symbol(outcome, side, painter.shades(theme.background, color_of(outcome, theme)))
        entry = [bytearray(letters) + row + bytes(letters + len(text[0]) + 4) for row in shape]
        entry += [bytearray(len(entry[0])) for _ in range(letters // 2 + 1)]
        ink = painter.shades(theme.background, theme.cell)
        write_on(entry, text, (side - letters) // 2, letters * 3 // 2 + side, ink)
        rows += entry
    return rows

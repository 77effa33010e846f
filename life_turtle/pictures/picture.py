"""A picture in memory, and the two ways to make one: from layers and from tiles."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..basics.geometry import Box
from ..engine.bitmap import Bitmap, stacked
from ..engine.cellset import CellSet
from .theme import LIGHT


class Picture(NamedTuple):
    """Rows of pixels, each pixel a byte that indexes `palette`."""

    rows: Sequence[bytes]
    palette: Sequence[str]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)


def layered(bitmaps: Sequence[Bitmap], colors: Sequence[str]) -> Picture:
    """Bitmaps laid one over another. `colors` gives the background's, and then one for each."""
    # A code has a bit for each bitmap that the pixel is lit in, and the highest one shows.
    codes = stacked(bitmaps)
    return Picture(codes, [colors[code.bit_length()] for code in range(1 << len(bitmaps))])


def miniature(cells: CellSet, side: int, paper: str, ink: str) -> Picture:
    """The cells in the middle of a square of so many pixels."""
    box = cells.bounds
    shrink = 1 << ((box.longer_side - 1) // side).bit_length() if cells else 1
    bitmap = cells.bitmap(box or Box(0, 0, 1, 1), shrink)
    size = max(1, min(side // bitmap.box.longer_side, side // 4))
    gap = size >= 4
    tiles = [[bytes([code] * (size - gap) + [0] * gap)] * (size - gap) for code in (0, 1)]
    rows = tiled(bitmap.rows(), lambda code: tiles[code] + [bytes(size)] * gap)
    above, blank = (side - len(rows)) // 2, [bytes(side)]
    rows = blank * above + [row.center(side, b"\0") for row in rows]
    return Picture(rows + blank * (side - len(rows)), [paper, ink])


def app_icon() -> Picture:
    """A glider on a gray grid."""
    line, side = bytes([2]), 20
    tiles = [[line * (side + 1)] + [line + bytes([code]) * side] * side for code in (0, 1)]
    rows = [row + line for row in tiled([b"\0\1\0", b"\0\0\1", b"\1\1\1"], tiles.__getitem__)]
    return Picture([*rows, line * len(rows[0])], [LIGHT.background, LIGHT.cell, LIGHT.grid])


def tiled(codes: Sequence[bytes], tile: Callable[[int], Sequence[bytes]]) -> list[bytes]:
    """Pixels from cells, where `tile(code)` gives the rows of pixels for one cell."""
    flat = b"".join(codes)
    tiles = {code: tile(code) for code in range(256) if code in flat}
    # Each line of pixels through the tiles is a table from code to pixels. Most lines repeat.
    lines = list(zip(*tiles.values(), strict=True))
    strips = {line: _through(codes, dict(zip(tiles, line, strict=True))) for line in set(lines)}
    return [pixels for row in zip(*map(strips.__getitem__, lines), strict=True) for pixels in row]


def _through(codes: Sequence[bytes], pixels: dict[int, bytes]) -> list[bytes]:
    """Each row of codes, with every code replaced by its pixels."""
    one_each = b"".join(pixels.values())
    if len(one_each) == len(pixels):
        table = bytes.maketrans(bytes(pixels), one_each)
        return [row.translate(table) for row in codes]
    return [b"".join(map(pixels.__getitem__, row)) for row in codes]

"""A picture in memory, and the two ways to make one: from layers and from tiles."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .scaling import Bitmap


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
    grid = bitmaps[0].grid
    sets = [int.from_bytes(bitmap.data, "little") for bitmap in bitmaps]
    # A code has a bit for each bitmap that the pixel is lit in, and the highest one shows.
    codes = grid.unpack_together(sets, range(grid.height), range(grid.width))
    return Picture(codes, [colors[code.bit_length()] for code in range(1 << len(sets))])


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

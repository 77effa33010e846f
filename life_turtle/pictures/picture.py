"""A picture in memory, and the two ways to make one from cells: scaling and tiling."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..pattern import transposed
from .theme import rgb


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

    def to_pnm(self) -> bytes:
        """The picture as Tk reads it fastest: PGM if it is all gray, and PPM otherwise."""
        colors = b"".join(map(rgb, self.palette)).ljust(3 * 256, b"\0")
        red, green, blue = (colors[channel::3] for channel in range(3))
        pixels = b"".join(self.rows)
        if red == green == blue:
            return b"P5 %d %d 255\n" % (self.width, self.height) + pixels.translate(red)
        samples = bytearray(3 * len(pixels))
        for channel, table in enumerate((red, green, blue)):
            samples[channel::3] = pixels.translate(table)
        return b"P6 %d %d 255\n" % (self.width, self.height) + samples


def scaled(cells: Sequence[bytes], down: Sequence[slice], across: Sequence[slice]) -> list[bytes]:
    """Pixels from cells, given the rows and the columns that each pixel covers.

    Where cells share a pixel their bytes are ORed, so that it is lit if any of them is alive.
    """
    columns = _resampled(transposed(cells), across)
    return _resampled(transposed(columns), down)


def _resampled(lines: Sequence[bytes], spans: Sequence[slice]) -> list[bytes]:
    return [
        lines[span.start] if span.stop - span.start == 1 else _merged(lines[span]) for span in spans
    ]


def _merged(lines: Sequence[bytes]) -> bytes:
    merged = 0
    for line in lines:
        merged |= int.from_bytes(line, "little")
    return merged.to_bytes(len(lines[0]), "little")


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

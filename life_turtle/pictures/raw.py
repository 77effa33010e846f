"""The uncompressed formats that Tk reads fastest."""

from ..engine.bitmap import Bitmap
from .picture import Picture
from .theme import rgb

# Tables from a byte to each character of its decimal number, as in "  7,".
_DECIMAL_PLACES = [bytes((b"%3d," % byte)[place] for byte in range(256)) for place in range(4)]


def to_pnm(picture: Picture) -> bytes:
    """PGM if the picture is all gray, and PPM otherwise."""
    colors = b"".join(map(rgb, picture.palette)).ljust(3 * 256, b"\0")
    red, green, blue = (colors[channel::3] for channel in range(3))
    pixels, size = b"".join(picture.rows), (picture.width, picture.height)
    if red == green == blue:
        return b"P5 %d %d 255\n" % size + pixels.translate(red)
    return b"P6 %d %d 255\n" % size + _interleaved(pixels, [red, green, blue])


def to_xbm(bitmap: Bitmap) -> str:
    """An X bitmap, which is C source. Its rows keep their unlit guard bits on the right."""
    stride, data = bitmap.packed()
    numbers = _interleaved(data, _DECIMAL_PLACES).translate(None, delete=b" ").decode()
    return (
        f"#define _width {stride}\n#define _height {bitmap.height}\n"
        f"static char _bits[] = {{ {numbers} }};"
    )


def _interleaved(data: bytes, tables: list[bytes]) -> bytearray:
    """Each byte replaced by its entries in all the tables."""
    result = bytearray(len(tables) * len(data))
    for n, table in enumerate(tables):
        result[n :: len(tables)] = data.translate(table)
    return result

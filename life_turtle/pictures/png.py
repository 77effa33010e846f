"""PNG with a palette."""

import struct
import zlib
from collections.abc import Iterator

from ..basics.progress import report_progress
from .picture import Picture
from .theme import rgb

_BIT_DEPTH, _PALETTE_COLOR = 8, 3
_NO_FILTER = b"\0"


def encode(picture: Picture) -> Iterator[bytes]:
    """The file in pieces."""
    yield b"\x89PNG\r\n\x1a\n"
    size = picture.width, picture.height
    yield _chunk(b"IHDR", struct.pack(">IIBBxxx", *size, _BIT_DEPTH, _PALETTE_COLOR))
    yield _chunk(b"PLTE", b"".join(map(rgb, picture.palette)))
    compressor = zlib.compressobj()
    for number, row in enumerate(picture.rows):
        if data := compressor.compress(_NO_FILTER + row):
            yield _chunk(b"IDAT", data)
        report_progress(number, picture.height)
    yield _chunk(b"IDAT", compressor.flush())
    yield _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

"""Animated GIF, written a frame at a time."""

import struct
from collections.abc import Iterator
from functools import reduce
from operator import or_, xor

from ..basics.geometry import Cell
from ..basics.progress import report_progress
from . import lzw
from .cell_tiles import SEE_THROUGH
from .framing import Framing
from .picture import Picture
from .saved_picture import SavedPicture
from .scene import Scene
from .theme import rgb

# Browsers play anything quicker than this slowly. The longest is the format's own limit.
_SHORTEST_DELAY_MS, _LONGEST_DELAY_MS = 20, 655_350

_LOOP_FOREVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_HAS_PALETTE = 0b1111_0000
_KEEP_LAST_FRAME, _HAS_TRANSPARENCY = 0b100, 0b1


def delay_for(interval: int) -> int:
    """A frame's delay, in the hundredths of a second that GIF counts in."""
    if interval > _LONGEST_DELAY_MS:
        raise ValueError(f"a GIF's interval can be at most {_LONGEST_DELAY_MS} ms, not {interval}")
    return (max(interval, _SHORTEST_DELAY_MS) + 5) // 10


def encode(scene: Scene, saved: SavedPicture, framing: Framing, delay: int) -> Iterator[bytes]:
    """The file in pieces: the start, then one frame for each generation."""
    painter = saved.painter
    depth = max(2, (len(painter.palette) - 1).bit_length())
    yield b"GIF89a" + struct.pack("<HHBxx", saved.width, saved.height, _HAS_PALETTE | depth - 1)
    yield b"".join(map(rgb, painter.palette)).ljust(3 << depth, b"\0")
    yield _LOOP_FOREVER
    for number, (picture, (top, left)) in enumerate(_frames(scene, saved, framing)):
        flags = _KEEP_LAST_FRAME | _HAS_TRANSPARENCY if number else _KEEP_LAST_FRAME
        yield struct.pack("<3sBHBx", b"\x21\xf9\x04", flags, delay, SEE_THROUGH)
        yield struct.pack("<c4HxB", b",", left, top, picture.width, picture.height, depth)
        for data in lzw.compress(b"".join(picture.rows), depth):
            yield _blocks(data)
            report_progress(number, framing.generations + 1)  # Often, so that it can be canceled.
        yield b"\0"
    yield b";"


def _frames(scene: Scene, saved: SavedPicture, framing: Framing) -> Iterator[tuple[Picture, Cell]]:
    """The whole first picture, then patches, each with the pixel at its top-left corner."""
    bitmaps = saved.painter.bitmaps(scene, framing.box)
    yield saved.paint(bitmaps), (0, 0)
    for generation in range(1, framing.generations + 1):
        scene, before = scene.next(), bitmaps
        bitmaps = saved.painter.bitmaps(scene, framing.box_at(generation))
        if changed := reduce(or_, map(xor, bitmaps, before)):
            top, left = (start * saved.cell_size + saved.inset for start in changed.bounds.corner)
            yield saved.painter.paint_changes(bitmaps, changed), (top, left)
        else:
            yield Picture([bytes([SEE_THROUGH])], saved.painter.palette), (0, 0)


def _blocks(data: bytes) -> bytes:
    """Data in blocks of up to 255 bytes, each behind its length."""
    blocks = (data[start : start + 255] for start in range(0, len(data), 255))
    return b"".join(bytes([len(block)]) + block for block in blocks)

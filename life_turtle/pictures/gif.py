"""Animated GIF, written a frame at a time."""

import struct
from collections.abc import Iterator
from functools import reduce
from operator import or_, xor

from ..engine.layout import Cell
from ..engine.snapshot import Progress, Snapshot
from . import lzw
from .painter import SEE_THROUGH, Painter
from .picture import Picture
from .scene import Scene
from .sheet import Sheet
from .theme import rgb

# Browsers play anything quicker than this slowly. The longest is the format's own limit.
_SHORTEST_DELAY_MS, _LONGEST_DELAY_MS = 20, 655_350
_DEFAULT_GENERATIONS = 100

_LOOP_FOREVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_HAS_PALETTE = 0b1111_0000
_KEEP_LAST_FRAME, _HAS_TRANSPARENCY = 0b100, 0b1


def delay_for(interval: int) -> int:
    """A frame's delay, in the hundredths of a second that GIF counts in."""
    if interval > _LONGEST_DELAY_MS:
        raise ValueError(f"a GIF's interval can be at most {_LONGEST_DELAY_MS} ms, not {interval}")
    return (max(interval, _SHORTEST_DELAY_MS) + 5) // 10


def generations_for_a_loop(start: Snapshot) -> int:
    """One generation short of the board's return to its start, or else the default."""
    now = start
    for generations in range(_DEFAULT_GENERATIONS):
        now = now.after(1)
        if now.bits == start.bits:
            return generations
    return _DEFAULT_GENERATIONS


def encode(
    scene: Scene, sheet: Sheet, generations: int, delay: int, progress: Progress
) -> Iterator[bytes]:
    """The file in pieces: the start, then one frame for each generation."""
    painter = Painter(scene, sheet.cell_size)
    depth = max(2, (len(painter.palette) - 1).bit_length())
    yield b"GIF89a" + struct.pack("<HHBxx", sheet.width, sheet.height, _HAS_PALETTE | depth - 1)
    yield b"".join(map(rgb, painter.palette)).ljust(3 << depth, b"\0")
    yield _LOOP_FOREVER
    for number, (picture, (top, left)) in enumerate(_frames(scene, sheet, painter, generations)):
        flags = _KEEP_LAST_FRAME | _HAS_TRANSPARENCY if number else _KEEP_LAST_FRAME
        yield struct.pack("<3sBHBx", b"\x21\xf9\x04", flags, delay, SEE_THROUGH)
        yield struct.pack("<c4HxB", b",", left, top, picture.width, picture.height, depth)
        for data in lzw.compress(b"".join(picture.rows), depth):
            yield _blocks(data)
            progress(number, generations + 1)  # Often, so that a huge frame can be canceled.
        yield b"\0"
    yield b";"


def _frames(
    scene: Scene, sheet: Sheet, painter: Painter, generations: int
) -> Iterator[tuple[Picture, Cell]]:
    """The whole first picture, then patches, each with the pixel at its top-left corner."""
    yield sheet.paint(painter, scene), (0, 0)
    sets = painter.sets(scene)
    for _ in range(generations):
        scene, before = scene.next(), sets
        sets = painter.sets(scene)
        changed = reduce(or_, map(xor, sets, before))
        if changed:
            rows, cols = scene.snapshot.grid.bounds(changed)
            top, left = (span.start * sheet.cell_size + sheet.inset for span in (rows, cols))
            yield painter.paint_changes(sets, changed, rows, cols), (top, left)
        else:
            yield Picture([bytes([SEE_THROUGH])], painter.palette), (0, 0)


def _blocks(data: bytes) -> bytes:
    """Data in blocks of up to 255 bytes, each behind its length."""
    blocks = (data[start : start + 255] for start in range(0, len(data), 255))
    return b"".join(bytes([len(block)]) + block for block in blocks)

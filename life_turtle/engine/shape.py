"""Telling that two generations of a board are the same cells, wherever they lie."""

import hashlib
import re
from itertools import product
from typing import NamedTuple

from ..basics.geometry import Cell
from .bitmap import Bitmap

# With more ways than this to cut a torus open, none is tried.
_MOST_CUTS = 64


class Shape(NamedTuple):
    # A 128-bit digest, equal for cells that differ only in where they are.
    key: bytes
    place: Cell
    # The cells in one piece, clear of any seam, if there is one best way to have them so.
    whole: Bitmap | None


def shape_of(cells: Bitmap, wrap: bool) -> Shape:
    """On a torus, the seams go in the widest gaps, so that where they really lie plays no part."""
    layout = cells.layout
    cuts = [(0, 0)]
    if wrap:
        tops = _ends_of_widest_gaps(layout.occupied_rows(cells.bits))
        lefts = _ends_of_widest_gaps(layout.occupied_columns(cells.bits)) if tops else []
        if not 0 < len(tops) * len(lefts) <= _MOST_CUTS:
            return Shape(_digest(cells, cells.bits), (-1, -1), None)
        cuts = list(product(tops, lefts))
    bits, top, left = min(
        (layout.rolled(cells.bits, -top, -left) if wrap else cells.bits, top, left)
        for top, left in cuts
    )
    shape, (row, col) = layout.shape(bits)
    place = (top + row) % cells.height, (left + col) % cells.width
    return Shape(_digest(cells, shape), place, cells.with_bits(bits))


def _digest(cells: Bitmap, bits: int) -> bytes:
    data = bits.to_bytes(bits.bit_length() // 8 + 1, "little")
    size = b"%d %d" % (cells.width, cells.height)
    return hashlib.blake2b(data, digest_size=16, salt=size).digest()


def _ends_of_widest_gaps(occupied: bytes) -> list[int]:
    """The first occupied place after each longest run of empty ones, going around the end."""
    if 0 not in occupied:  # On a small torus, a ship may fill every row.
        return list(range(len(occupied))) if len(occupied) <= 8 else []
    twice = occupied * 2
    gap = max(twice.split(b"\1"), key=len)
    return sorted({(end.end() - 1) % len(occupied) for end in re.finditer(gap + b"\1", twice)})

"""A rectangle of cells that are on or off, with the set operations: `&`, `|`, `^` and `-`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..basics.geometry import Box, Cell
from .bitboard import Layout
from .scaling import scaled


@dataclass(frozen=True)
class Bitmap:
    """Outside the engine, `bits` is nobody's business."""

    width: int
    height: int
    bits: int = 0

    @staticmethod
    def of_rows(rows: Sequence[bytes | bytearray]) -> Bitmap:
        """From rows of one byte per cell. Short rows end in dead cells."""
        width, height = max(map(len, rows), default=0), len(rows)
        return Bitmap(width, height, Layout.of(width, height).pack(rows))

    @staticmethod
    def of_cells(cells: Iterable[Cell], box: Box) -> Bitmap:
        """The box as a bitmap, with these cells on. They must all lie in it."""
        inside = ((row - box.top, col - box.left) for row, col in cells)
        return Bitmap(box.width, box.height, Layout.of(box.width, box.height).select(inside))

    @property
    def layout(self) -> Layout:
        return Layout.of(self.width, self.height)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.height, self.width)

    @cached_property
    def population(self) -> int:
        return self.bits.bit_count()

    @cached_property
    def bounds(self) -> Box:
        return self.layout.bounds(self.bits)

    def rows(self) -> list[bytes]:
        """The cells, as one byte each."""
        return stacked([self])

    def live_cells(self) -> set[Cell]:
        stride, digits = self.layout.stride, f"{self.bits:b}"[::-1]
        return {divmod(found.start(), stride) for found in re.finditer("1", digits)}

    def packed(self) -> tuple[int, bytes]:
        """The cells at one bit each, lowest first, and how many bits a row takes with padding."""
        return self.layout.stride, self.layout.to_bytes(self.bits)

    def __bool__(self) -> bool:
        return self.bits != 0

    def __and__(self, other: Bitmap) -> Bitmap:
        return self.with_bits(self.bits & other.bits)

    def __or__(self, other: Bitmap) -> Bitmap:
        return self.with_bits(self.bits | other.bits)

    def __xor__(self, other: Bitmap) -> Bitmap:
        return self.with_bits(self.bits ^ other.bits)

    def __sub__(self, other: Bitmap) -> Bitmap:
        return self ^ (self & other)

    def with_bits(self, bits: int) -> Bitmap:
        return Bitmap(self.width, self.height, bits)

    def cropped(self, box: Box) -> Bitmap:
        """The cells in the box, which may reach beyond this bitmap."""
        if box == self.box:
            return self
        shared, data = box & self.box, self.layout.to_bytes(self.bits)
        old, new = self.layout.stride // 8, box.width // 8 + 1
        mask, indent = (1 << shared.width) - 1, shared.left - box.left
        rows = [
            (int.from_bytes(data[at : at + old], "little") >> shared.left & mask) << indent
            for at in range(shared.top * old, shared.bottom * old, old)
        ]
        bits = int.from_bytes(b"".join([row.to_bytes(new, "little") for row in rows]), "little")
        return Bitmap(box.width, box.height, bits and bits << (shared.top - box.top) * new * 8)

    def scaled(self, down: tuple[range, ...], across: tuple[range, ...]) -> Bitmap:
        """Pixels, given the rows and columns that each one shows. Any live cell lights a pixel."""
        return Bitmap(len(across), len(down), scaled(self.layout, self.bits, down, across))

    def rolled(self, down: int, right: int) -> Bitmap:
        """The cells moved as on a torus."""
        return self.with_bits(self.layout.rolled(self.bits, down, right))


def stacked(bitmaps: Sequence[Bitmap]) -> list[bytes]:
    """Up to 8 bitmaps as rows of bytes, in which `bitmaps[n]` supplies bit n."""
    return bitmaps[0].layout.unpack([bitmap.bits for bitmap in bitmaps])


def having(digits: Sequence[Bitmap], wanted: Iterable[int]) -> Bitmap:
    """The cells whose number, given as one bitmap for each binary digit, is among `wanted`."""
    return digits[0].with_bits(digits[0].layout.having([each.bits for each in digits], wanted))

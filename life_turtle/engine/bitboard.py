"""The bit tricks: a whole rectangle of cells as one Python int.

Cell (row, col) is bit `row * stride + col`. Each row ends in dead guard bits, so shifting by 1
moves every cell sideways without leaking into the next row, and shifting by `stride` moves every
cell a row. One `&`, `|` or `^` then works on all the cells at once, at C speed.

        col 0 1 2 | guards
    row 0   . O . | . . . . .      bits 0 to 7
    row 1   . . O | . . . . .      bits 8 to 15

Such an int is also a set of cells: "the live ones", "those with three neighbors", "the edge".
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

from ..basics.geometry import NOWHERE, Box, Cell
from ..rules.rule import Rule
from .circuit import circuit_for

# Every cell's neighbor count in binary: the cells whose count has a 1, a 2, a 4 and an 8 in it.
Counts: TypeAlias = tuple[int, int, int, int]

_NTH_BIT = [bytes(byte >> n & 1 for byte in range(256)) for n in range(8)]


@dataclass(frozen=True)
class Layout:
    """Where the cells of a rectangle lie in an int, and what can be done with such ints."""

    width: int
    height: int

    @staticmethod
    @lru_cache(maxsize=24)
    def of(width: int, height: int) -> Layout:
        """A shared layout, so that its masks are built once."""
        return Layout(width, height)

    @cached_property
    def stride(self) -> int:
        """Bits from one row to the next: whole bytes, with room for at least one guard."""
        return (self.width // 8 + 1) * 8

    @property
    def byte_count(self) -> int:
        return self.stride // 8 * self.height

    # Fixed sets of cells

    @cached_property
    def everywhere(self) -> int:
        return self._first_columns(self.width)

    @cached_property
    def edge(self) -> int:
        top = (1 << self.width) - 1
        bottom = top << self.stride * (self.height - 1)
        return top | bottom | self._left_side | self._left_side << self.width - 1

    @cached_property
    def _left_side(self) -> int:
        return self._first_columns(1)

    def _first_columns(self, count: int) -> int:
        row = ((1 << count) - 1).to_bytes(self.stride // 8, "little")
        return int.from_bytes(row * self.height, "little")

    # To bits and back

    def pack(self, rows: Iterable[bytes | bytearray]) -> int:
        """Rows of one byte per cell, as bits. Rows left out or cut short are dead."""
        cells = b"".join([row.ljust(self.stride, b"\0") for row in rows])
        bits = 0
        for n in range(8):
            bits |= int.from_bytes(cells[n::8], "little") << n
        return bits

    def unpack(self, sets: Sequence[int]) -> list[bytes]:
        """Up to 8 sets as rows of one byte per cell, which has bit n on if it is in `sets[n]`."""
        packed = list(map(self.to_bytes, sets))
        cells = bytearray(self.byte_count * 8)
        for n, nth_bit in enumerate(_NTH_BIT):
            cells[n::8] = _stack([each.translate(nth_bit) for each in packed])
        flat = bytes(cells)
        return [flat[at : at + self.width] for at in range(0, len(flat), self.stride)]

    def to_bytes(self, bits: int) -> bytes:
        return bits.to_bytes(self.byte_count, "little")

    def select(self, cells: Iterable[Cell]) -> int:
        """The set of these cells."""
        packed = bytearray(self.byte_count)
        for row, col in cells:
            packed[(row * self.stride + col) // 8] |= 1 << col % 8
        return int.from_bytes(packed, "little")

    def rolled(self, bits: int, down: int, right: int) -> int:
        """The cells moved down and right. What leaves by one edge enters by the opposite one."""
        top, left = -down % self.height, -right % self.width
        upper = bits & (1 << top * self.stride) - 1
        bits = bits >> top * self.stride | upper << (self.height - top) * self.stride
        western = bits & self._first_columns(left)
        return (bits ^ western) >> left | western << self.width - left

    # Life

    def stepper(self, rule: Rule, wrap: bool = False) -> Callable[[int], int]:
        """The function from the live cells of one generation to those of the next."""
        (decide, needs_neighbors), everywhere = circuit_for(rule), self.everywhere
        tally, neighbors = self._tally, self.neighbors
        if needs_neighbors:
            return lambda bits: decide(everywhere, bits, *tally(bits, wrap), *neighbors(bits, wrap))

        def step(bits: int) -> int:
            one, a, b, c, d = tally(bits, wrap)
            return decide(everywhere, bits, one, a, b, c, d)

        return step

    def neighbors(self, alive: int, wrap: bool) -> list[int]:
        """For each step in AROUND, the cells that have a live neighbor there."""
        stride, (west, east) = self.stride, self._beside(alive, wrap)
        above = [each << stride for each in (west, alive, east)]
        below = [each >> stride for each in (west, alive, east)]
        if wrap:
            top_row, to_bottom = (1 << stride) - 1, stride * (self.height - 1)
            for n, each in enumerate((west, alive, east)):
                above[n] |= each >> to_bottom
                below[n] |= (each & top_row) << to_bottom
        return [*above, west, east, *below]

    def _beside(self, alive: int, wrap: bool) -> tuple[int, int]:
        west, east = alive << 1, alive >> 1
        if wrap:
            west |= alive >> self.width - 1 & self._left_side
            east |= (alive & self._left_side) << self.width - 1
        return west, east

    def neighbor_counts(self, alive: int, wrap: bool) -> Counts:
        """Every cell's number of live neighbors. The guards come out dirty."""
        one, a, b, c, d = self._tally(alive, wrap)
        eight = a & b & c & d
        four = (a & b | c & d | (a | b) & (c | d)) ^ eight
        return one, a ^ b ^ c ^ d, four, eight

    def _tally(self, alive: int, wrap: bool) -> tuple[int, int, int, int, int]:
        """Every cell's count of neighbors as a sum: one set worth 1, and four worth 2 each.

        A cell's neighbors are the trio above it, the trio below it and the pair beside it.
        """
        stride = self.stride
        west, east = self._beside(alive, True) if wrap else (alive << 1, alive >> 1)
        pair_1, pair_2 = west ^ east, west & east
        trio_1, trio_2 = pair_1 ^ alive, pair_2 | pair_1 & alive
        above_1, below_1 = trio_1 << stride, trio_1 >> stride
        above_2, below_2 = trio_2 << stride, trio_2 >> stride
        if wrap:
            top_row, to_bottom = (1 << stride) - 1, stride * (self.height - 1)
            above_1 |= trio_1 >> to_bottom
            above_2 |= trio_2 >> to_bottom
            below_1 |= (trio_1 & top_row) << to_bottom
            below_2 |= (trio_2 & top_row) << to_bottom
        either_1 = above_1 ^ below_1
        carried_2 = above_1 & below_1 | either_1 & pair_1
        return either_1 ^ pair_1, above_2, below_2, pair_2, carried_2

    def having(self, counts: Sequence[int], wanted: Iterable[int]) -> int:
        """The cells whose neighbor count is one of `wanted`."""
        found = 0
        for count in wanted:
            cells = self.everywhere
            for place, digit in enumerate(counts):
                cells = cells & digit if count >> place & 1 else cells ^ (cells & digit)
            found |= cells
        return found

    # Where the cells are

    def bounds(self, bits: int) -> Box:
        """The smallest box around the cells."""
        if not bits:
            return NOWHERE
        rows, cols = self.occupied_rows(bits), self.occupied_columns(bits)
        return Box(rows.find(1), cols.find(1), rows.rfind(1) + 1, cols.rfind(1) + 1)

    def shape(self, bits: int) -> tuple[int, Cell]:
        """The cells in a form that ignores where they are, and where the first of them is."""
        first = (bits ^ bits - 1).bit_length() - 1
        return bits >> first, divmod(first, self.stride)

    def occupied_rows(self, bits: int) -> bytes:
        # Adding a full row carries into the guard exactly when the row holds a cell.
        carried = self.to_bytes(bits + self.everywhere)
        return carried[self.width // 8 :: self.stride // 8].translate(_NTH_BIT[self.width % 8])

    def occupied_columns(self, bits: int) -> bytes:
        rows = self.height
        while rows > 1:  # Fold the board in half until one row is left.
            rows = (rows + 1) // 2
            bits = bits >> rows * self.stride | bits & (1 << rows * self.stride) - 1
        return f"{bits:0{self.width}b}"[::-1].encode().translate(_NTH_BIT[0])


def _stack(flags: Sequence[bytes]) -> bytes:
    """Strings of 0 and 1 merged into one, in which `flags[n]` supplies bit n of each byte."""
    if len(flags) == 1:
        return flags[0]
    merged = sum(int.from_bytes(each, "little") << n for n, each in enumerate(flags))
    return merged.to_bytes(len(flags[0]), "little")

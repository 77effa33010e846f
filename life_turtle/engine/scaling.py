"""Scaling a set of cells to pixels by any factor, without unpacking its bits.

A pixel shows a span of cells, and is lit if any of them is in the set. Rows are easy: they are
repeated or ORed. Columns go a byte at a time: each byte of pixels draws on a few bytes of cells,
in the same way in every row, so one `translate` does that for a whole column of bytes.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from .bitboard import Layout


def scaled(layout: Layout, bits: int, down: tuple[range, ...], across: tuple[range, ...]) -> int:
    """The pixels, laid out as cells would be, given the rows and columns that each one shows."""
    top, bottom, length = down[0].start, down[-1].stop, layout.stride // 8
    cells = layout.to_bytes(bits)[top * length : bottom * length]
    columns = [
        _merged((cells[at::length].translate(table) for at, table in sources), bottom - top)
        for sources in _plan(across)
    ]
    by_column = b"".join(columns)
    rows = [by_column[row :: bottom - top] for row in range(bottom - top)]
    lines = [
        _merged(rows[span.start - top : span.stop - top], len(columns))
        if len(span) > 1
        else rows[span.start - top]
        for span in down
    ]
    return int.from_bytes(b"".join(lines), "little")


def _merged(lines: Iterable[bytes], length: int) -> bytes:
    merged = 0
    for line in lines:
        merged |= int.from_bytes(line, "little")
    return merged.to_bytes(length, "little")


@lru_cache(maxsize=1)
def _plan(across: Sequence[range]) -> list[list[tuple[int, bytes]]]:
    """For each byte of a row of pixels: which bytes of cells light it, and by what table."""
    plan: list[dict[int, int]] = [{} for _ in range(len(across) // 8 + 1)]
    for pixel, cols in enumerate(across):
        tables = plan[pixel // 8]
        for col in cols:
            tables[col // 8] = tables.get(col // 8, 0) | _moving(col % 8, pixel % 8)
    return [[(at, table.to_bytes(256, "little")) for at, table in each.items()] for each in plan]


@cache
def _moving(source: int, target: int) -> int:
    """The table that moves one bit of a byte to another place, as an int, so that tables OR."""
    return int.from_bytes(bytes((byte >> source & 1) << target for byte in range(256)), "little")

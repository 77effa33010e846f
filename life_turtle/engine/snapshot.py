"""A board frozen at one generation: small, quick to compare and safe to keep."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from ..basics.checks import board_size, rectangle_of_cells
from ..basics.rule import Rule
from .layout import Layout

# Called with (done, total) during long work. It may raise to cancel that work.
Progress: TypeAlias = Callable[[int, int], None]


def no_progress(done: int, total: int) -> None:
    """The `Progress` for work that nobody is watching."""


@dataclass(frozen=True)
class Snapshot:
    grid: Layout
    rule: Rule
    bits: int = 0
    generation: int = 0

    @classmethod
    def of(
        cls, cells: Sequence[Sequence[int]], rule: Rule, wrap: bool, generation: int
    ) -> Snapshot:
        """Freeze a list of lists, which may hold anything that a caller has assigned to it."""
        rows = _as_bytes(cells) or list(map(bytearray, rectangle_of_cells(cells)))
        grid = Layout.of(*board_size(len(rows[0]), len(rows)), bool(wrap))
        return cls(grid, rule, grid.pack(rows), generation)

    @cached_property
    def population(self) -> int:
        return self.bits.bit_count()

    def rows(self) -> list[bytes]:
        """The cells, as one byte each."""
        return self.grid.unpack(self.bits)

    def with_bits(self, bits: int) -> Snapshot:
        return replace(self, bits=bits)

    def after(self, generations: int, progress: Progress = no_progress) -> Snapshot:
        """The board so many generations on, skipping whole laps once it is seen to repeat."""
        step, bits, done = self.grid.stepper(self.rule), self.bits, 0
        # Brent's method: compare with one landmark, and move it after each doubling of the run.
        landmark, landmark_at = bits, 0
        while done < generations:
            bits = step(bits)
            done += 1
            if bits == landmark:
                done = generations - (generations - done) % (done - landmark_at)
            elif done > 2 * landmark_at:
                landmark, landmark_at = bits, done
            progress(done, generations)
        return Snapshot(self.grid, self.rule, bits, self.generation + generations)


def _as_bytes(cells: Sequence[Sequence[int]]) -> list[bytearray] | None:
    """The rows at C speed, or None if something is amiss and needs a slow, careful look."""
    try:
        rows = list(map(bytearray, cells))
        lengths = {*map(len, rows), *map(len, cells)}
    except (TypeError, ValueError):
        return None
    strays = b"".join(rows).translate(None, delete=b"\0\1")
    return rows if len(lengths) == 1 and not strays else None

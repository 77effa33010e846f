"""The engine for a board: all its cells in one int, stepped by bitwise adders."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..basics.cycles import CycleFinder
from ..basics.geometry import Box
from ..basics.progress import report_progress
from ..basics.validation import board_size, rectangle_of_cells
from ..rules.rule import Rule
from .bitmap import Bitmap
from .cellset import NO_CELLS, CellSet
from .snapshot import Forecast, Snapshot


class Stepper(ABC):
    """A user's own code, which takes a board to its next generation in place of the rule."""

    @abstractmethod
    def step(self, now: BoardSnapshot) -> BoardSnapshot: ...

    def neighbor_counts(self, now: BoardSnapshot, box: Box) -> list[Bitmap] | None:
        """None, unless it has its own way of counting."""
        return None


@dataclass(frozen=True)
class BoardSnapshot(Snapshot):
    alive: Bitmap
    wrap: bool = False
    stepper: Stepper | None = None
    # Whether the step that led to these cells drew a random number.
    is_by_chance: bool = field(default=False, compare=False)

    @staticmethod
    def of(
        cells: Sequence[Sequence[int]], rule: Rule, wrap: bool = False, generation: int = 0
    ) -> BoardSnapshot:
        """Freeze a list of lists, which may hold anything that a caller has assigned to it."""
        rows = _as_bytes(cells) or list(map(bytearray, rectangle_of_cells(cells)))
        board_size(len(rows[0]), len(rows))
        return BoardSnapshot(rule, generation, Bitmap.of_rows(rows), bool(wrap))

    @property
    def extent(self) -> Box:
        return self.alive.box

    @property
    def wraps(self) -> bool:
        return self.wrap

    @property
    def follows_the_rule(self) -> bool:
        return self.stepper is None

    @property
    def cells(self) -> CellSet:
        return CellSet.of_bitmap(self.alive)

    @property
    def population(self) -> int:
        return self.alive.population

    @property
    def bounds(self) -> Box:
        return self.alive.bounds

    @property
    def byte_count(self) -> int:
        return self.alive.layout.byte_count

    @property
    def touches_edge(self) -> bool:
        return not self.wrap and bool(self.alive.bits & self.alive.layout.edge)

    def after(self, generations: int) -> BoardSnapshot:
        """The board so many generations on, skipping whole laps once it is seen to repeat."""
        if self.stepper:
            now = self
            for done in range(generations):
                now = now.stepper.step(now) if now.stepper else now.after(1)
                report_progress(done + 1, generations)
            return now
        step, bits, done = self.alive.layout.stepper(self.rule, self.wrap), self.alive.bits, 0
        cycles = CycleFinder(bits)
        while done < generations:
            bits = step(bits)
            done += 1
            if period := cycles.period_at(bits):
                done = generations - (generations - done) % period
            report_progress(done, generations)
        alive = self.alive.with_bits(bits)
        return BoardSnapshot(self.rule, self.generation + generations, alive, self.wrap)

    def edited(self, *, remove: CellSet = NO_CELLS, add: CellSet = NO_CELLS) -> BoardSnapshot:
        alive = self.alive - remove.bitmap(self.extent) | add.bitmap(self.extent)
        return replace(self, alive=alive)

    def bitmap(self, box: Box, shrink: int = 1) -> Bitmap:
        return self.alive.cropped(box) if shrink == 1 else self.cells.bitmap(box, shrink)

    def forecast(self, box: Box) -> Forecast:
        if not self.stepper and self.extent.covers(box.grown(2)):  # The edges play no part.
            return forecast_from_neighbors(self, box)
        counts = self.stepper and self.stepper.neighbor_counts(self, box)
        if not counts:
            layout = self.alive.layout
            digits = layout.neighbor_counts(self.alive.bits, self.wrap)
            counts = [self.alive.with_bits(n & layout.everywhere).cropped(box) for n in digits]
        following = self._rehearsed if self.stepper else self.after(1)
        return Forecast(self.bitmap(box), following.bitmap(box), counts)

    @cached_property
    def _rehearsed(self) -> BoardSnapshot:
        """Kept, since a user's code is slow, and may not give the same answer twice."""
        return self.after(1)


def forecast_from_neighbors(now: Snapshot, box: Box) -> Forecast:
    """From nothing but the box and the ring of cells around it."""
    nearby = BoardSnapshot(now.rule, now.generation, now.bitmap(box.grown(1)))
    return nearby.forecast(nearby.extent.grown(-1))


def _as_bytes(cells: Sequence[Sequence[int]]) -> list[bytearray] | None:
    """The rows at C speed, or None if something is amiss and needs a slow, careful look."""
    try:
        rows = list(map(bytearray, cells))
        lengths = {*map(len, rows), *map(len, cells)}
    except (TypeError, ValueError):
        return None
    strays = b"".join(rows).translate(None, delete=b"\0\1")
    return rows if len(lengths) == 1 and not strays else None

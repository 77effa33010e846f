"""The engine for the endless plane: a quadtree, stepped by Hashlife."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from ..basics.geometry import Box
from ..rules.rule import Rule, fills_empty_space
from .bitmap import Bitmap
from .bounded import forecast_from_neighbors
from .cellset import NO_CELLS, CellSet
from .hashlife import advance
from .quadtree import BYTES_PER_SQUARE, MOST_IN_USE, count_squares, square_count
from .snapshot import Forecast, Snapshot

_FEWEST_SQUARES_COUNTED = 64


@dataclass(frozen=True)
class PlaneSnapshot(Snapshot):
    alive: CellSet
    # At most this many of its squares are not shared with the snapshot that it came from.
    new_squares: int = field(default=MOST_IN_USE, compare=False)

    def __post_init__(self) -> None:
        check_rule_for_plane(self.rule)

    @property
    def cells(self) -> CellSet:
        return self.alive

    @property
    def population(self) -> int:
        return self.alive.population

    @property
    def bounds(self) -> Box:
        return self.alive.bounds

    @cached_property
    def byte_count(self) -> int:
        return count_squares(self.alive.root, self.new_squares) * BYTES_PER_SQUARE

    def after(self, generations: int) -> PlaneSnapshot:
        return self._next(lambda: advance(self.alive, self.rule, generations), generations)

    def edited(self, *, remove: CellSet = NO_CELLS, add: CellSet = NO_CELLS) -> PlaneSnapshot:
        return self._next(lambda: self.alive - remove | add, 0)

    def _next(self, make: Callable[[], CellSet], generations: int) -> PlaneSnapshot:
        before, cells = square_count(), make()
        made = max(abs(square_count() - before), _FEWEST_SQUARES_COUNTED)
        return PlaneSnapshot(self.rule, self.generation + generations, cells, made)

    def bitmap(self, box: Box, shrink: int = 1) -> Bitmap:
        return self.alive.bitmap(box, shrink)

    def forecast(self, box: Box) -> Forecast:
        return forecast_from_neighbors(self, box)


def check_rule_for_plane(rule: Rule) -> None:
    if fills_empty_space(rule):
        raise ValueError(
            f"the rule {rule} can't run on the endless plane: under B0, all of its "
            "empty space would come alive at once"
        )

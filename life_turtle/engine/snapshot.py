"""One generation, frozen: all that the rest of the package needs to know about an engine."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..basics.geometry import Box, Cell
from ..rules.rule import Rule
from .bitmap import Bitmap
from .cellset import NO_CELLS, CellSet


class Forecast(NamedTuple):
    """What is about to happen in one rectangle."""

    alive: Bitmap
    alive_next: Bitmap
    # Each cell's number of live neighbors in binary: the ones, twos, fours and eights.
    counts: Sequence[Bitmap]


@dataclass(frozen=True)
class Snapshot(ABC):
    """Immutable, so it is safe to keep. `==` compares the cells, rule, edges and generation."""

    rule: Rule
    generation: int

    @property
    def extent(self) -> Box | None:
        """All the cells there are, or None on the endless plane."""
        return None

    @property
    def has_edges(self) -> bool:
        return self.extent is not None

    @property
    def is_endless(self) -> bool:
        return self.extent is None

    @property
    def wraps(self) -> bool:
        return False

    @property
    def follows_the_rule(self) -> bool:
        """False if a user's own code does the stepping."""
        return True

    @property
    def touches_edge(self) -> bool:
        """Whether a live cell lies on a clipped edge."""
        return False

    def has(self, cell: Cell) -> bool:
        return self.extent is None or self.extent.holds(cell)

    def is_alive(self, cell: Cell) -> bool:
        return bool(self.bitmap(Box.around([cell])))

    @property
    @abstractmethod
    def cells(self) -> CellSet:
        """The live cells."""

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def bounds(self) -> Box:
        """The smallest box around the live cells."""

    @property
    @abstractmethod
    def byte_count(self) -> int:
        """Roughly the memory that keeping it takes."""

    @abstractmethod
    def after(self, generations: int) -> Snapshot: ...

    @abstractmethod
    def edited(self, *, remove: CellSet = NO_CELLS, add: CellSet = NO_CELLS) -> Snapshot:
        """With some cells killed, and then some brought to life. Any off a board are left out."""

    @abstractmethod
    def bitmap(self, box: Box, shrink: int = 1) -> Bitmap:
        """The box, at one bit for each `shrink`×`shrink` cells. That is a power of two."""

    @abstractmethod
    def forecast(self, box: Box) -> Forecast: ...

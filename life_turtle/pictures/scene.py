"""What to draw: a snapshot and the way to look at it, sorted into layers of one color each."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from ..analysis.explanation import Outcome, cases
from ..engine.snapshot import Snapshot
from .theme import GREEN, LIGHT, ORANGE, PINK, SKY_BLUE, Theme

# The generations that a cell must have lived through to earn each of a theme's age colors.
AGE_STEPS = (0, 1, 3, 8)
_SMALLEST_CELL_WITH_GRID = 5
_SMALLEST_MARKED_CELL = 6


class Layer(NamedTuple):
    bits: int
    color: str


@dataclass(frozen=True)
class Scene:
    snapshot: Snapshot
    theme: Theme = LIGHT
    grid: bool = True
    explain: bool = False
    # To color by age: the live cells of the generations before, latest first.
    ancestors: tuple[int, ...] | None = None
    # Cells that are about to be placed.
    preview: int = 0

    def has_grid_at(self, cell_size: int | Fraction) -> bool:
        """Lines around very small cells would drown them."""
        return self.grid and cell_size >= _SMALLEST_CELL_WITH_GRID

    def has_marks_at(self, cell_size: int | Fraction) -> bool:
        """Smaller cells have no room for a shape, so they are explained by color alone."""
        return self.explain and cell_size >= _SMALLEST_MARKED_CELL

    def layers(self) -> list[Layer]:
        """Bottom layer first. Every scene of one run has the same colors in the same order."""
        if self.explain:
            layers = self._by_outcome()
        elif self.ancestors is not None:
            layers = self._by_age(self.ancestors)
        else:
            layers = [Layer(self.snapshot.bits, self.theme.cell)]
        return [*layers, Layer(self.preview, self.theme.accent)] if self.preview else layers

    def next(self) -> Scene:
        """The same view of the next generation."""
        ancestors = self.ancestors
        if ancestors is not None:
            ancestors = (self.snapshot.bits, *ancestors)[: max(AGE_STEPS)]
        return replace(self, snapshot=self.snapshot.after(1), ancestors=ancestors)

    def _by_outcome(self) -> list[Layer]:
        grid, alive = self.snapshot.grid, self.snapshot.bits
        counts, dead = grid.neighbor_counts(alive), grid.everywhere ^ alive
        return [
            Layer(
                grid.having(counts, wanted) & (alive if was_alive else dead),
                color_of(outcome, self.theme),
            )
            for outcome, was_alive, wanted in cases(self.snapshot.rule)
        ]

    def _by_age(self, ancestors: tuple[int, ...]) -> list[Layer]:
        at_least = [self.snapshot.bits]
        for age in range(max(AGE_STEPS)):
            at_least.append(at_least[-1] & ancestors[age] if age < len(ancestors) else 0)
        groups = [at_least[age] for age in AGE_STEPS]
        return [
            Layer(group ^ older, color)
            for group, older, color in zip(groups, [*groups[1:], 0], self.theme.ages, strict=True)
        ]


def color_of(outcome: Outcome, theme: Theme) -> str:
    return {
        Outcome.UNDERPOPULATION: SKY_BLUE,
        Outcome.SURVIVAL: theme.cell,
        Outcome.OVERPOPULATION: ORANGE,
        Outcome.OTHER_DEATH: PINK,
        Outcome.BIRTH: GREEN,
        Outcome.NO_BIRTH: theme.background,
    }[outcome]

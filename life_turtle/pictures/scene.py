"""What to draw: a snapshot and the way to look at it, sorted into layers of one color each."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from ..analysis.explanation import Outcome, outcome_of
from ..basics.geometry import Box
from ..engine.bitmap import Bitmap, having
from ..engine.cellset import CellSet
from ..engine.snapshot import Snapshot
from ..rules.notation import NEIGHBOR_COUNTS
from .theme import GREEN, LIGHT, ORANGE, PINK, SKY_BLUE, Theme

# The generations that a cell must have lived through to earn each of a theme's age colors.
AGE_STEPS = (0, 1, 3, 8)
_SMALLEST_CELL_WITH_GRID = 5
_SMALLEST_MARKED_CELL = 6


class Layer(NamedTuple):
    bitmap: Bitmap
    color: str


class Tint(NamedTuple):
    """Cells shown in a color of their own, such as those about to be placed."""

    cells: CellSet
    color: str


@dataclass(frozen=True)
class Scene:
    snapshot: Snapshot
    theme: Theme = LIGHT
    grid: bool = True
    explain: bool = False
    # To color by age: the generations before, latest first.
    ancestors: tuple[Snapshot, ...] | None = None
    tints: tuple[Tint, ...] = ()

    def has_grid_at(self, cell_size: int | Fraction) -> bool:
        """Lines around very small cells would drown them."""
        return self.grid and cell_size >= _SMALLEST_CELL_WITH_GRID

    def has_marks_at(self, cell_size: int | Fraction) -> bool:
        """Smaller cells have no room for a shape, so they are explained by color alone."""
        return self.explain and cell_size >= _SMALLEST_MARKED_CELL

    def layers(self, box: Box, shrink: int = 1) -> list[Layer]:
        """Bottom layer first. Every scene of one run has the same colors in the same order."""
        if self.explain and shrink == 1:
            layers = self._by_outcome(box)
        elif self.ancestors is not None and shrink == 1:
            layers = self._by_age(box, self.ancestors)
        else:
            layers = [Layer(self.snapshot.bitmap(box, shrink), self.theme.cell)]
        return layers + [Layer(cells.bitmap(box, shrink), color) for cells, color in self.tints]

    def next(self) -> Scene:
        """The same view of the next generation."""
        ancestors = self.ancestors
        if ancestors is not None:
            ancestors = (self.snapshot, *ancestors)[: max(AGE_STEPS)]
        return replace(self, snapshot=self.snapshot.after(1), ancestors=ancestors)

    def after(self, generations: int) -> Scene:
        """The same view of a later generation. Only the last few steps count toward the ages."""
        singles = 0 if self.ancestors is None else min(generations, max(AGE_STEPS))
        scene = replace(self, snapshot=self.snapshot.after(generations - singles))
        for _ in range(singles):
            scene = scene.next()
        return scene

    def _by_outcome(self, box: Box) -> list[Layer]:
        alive, alive_next, counts = self.snapshot.forecast(box)
        rule, dying = self.snapshot.rule, alive - alive_next
        cells = {Outcome.SURVIVAL: alive & alive_next, Outcome.BIRTH: alive_next - alive}
        for death in (Outcome.UNDERPOPULATION, Outcome.OVERPOPULATION):
            wanted = [n for n in NEIGHBOR_COUNTS if outcome_of(rule, True, n, False) is death]
            cells[death] = dying & having(counts, wanted)
            dying -= cells[death]
        cells[Outcome.OTHER_DEATH] = dying
        return [Layer(cells[each], color_of(each, self.theme)) for each in Outcome if each in cells]

    def _by_age(self, box: Box, ancestors: tuple[Snapshot, ...]) -> list[Layer]:
        nobody, at_least = Bitmap(box.width, box.height), [self.snapshot.bitmap(box)]
        for age in range(max(AGE_STEPS)):
            then = ancestors[age].bitmap(box) if age < len(ancestors) else nobody
            at_least.append(at_least[-1] & then)
        groups = [at_least[age] for age in AGE_STEPS]
        return [
            Layer(group ^ older, color)
            for group, older, color in zip(
                groups, [*groups[1:], nobody], self.theme.ages, strict=True
            )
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

"""What a group of cells does when left alone in open space."""

from __future__ import annotations

import operator
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import chain
from typing import NamedTuple, TypeAlias

from ...basics.geometry import AROUND, Box, Cell
from ...engine.bitmap import Bitmap
from ...engine.cellset import MOST_LISTED
from ...engine.orbit import orbit_of, phases_of
from ...rules.rule import Rule
from .apgcode import code_of
from .grouping import clusters, independent_parts

LONGEST_PERIOD = 1000
# How far an object may swell during its period, in cells.
_ROOM = 32
# A glider that passes close to a block doesn't repeat with it, yet both are objects. Such a
# cluster is watched for this long, to see whether its pieces affect each other.
_PASSING_GENERATIONS, _MOST_PASSING_CELLS, _MOST_CELLS_IN_A_PIECE = 8, 150, 16
_MOST_REMEMBERED_CELLS = 300_000

# Cells with their top-left corner at (0, 0).
Figure: TypeAlias = frozenset[Cell]


@dataclass(frozen=True, eq=False)
class Motion:
    """How an object goes through its period, from one phase and orientation."""

    # One for each generation of its period, starting with its figure.
    phases: Sequence[set[Cell]]
    displacement: Cell
    # Whether it also fires ships. Its phases then leave out those that have got away.
    is_gun: bool = False

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def moves(self) -> bool:
        return self.displacement != (0, 0)

    @cached_property
    def code(self) -> str:
        return f"gun-p{self.period}" if self.is_gun else code_of(self.phases, self.moves)

    @cached_property
    def envelope(self) -> Box:
        """All that it covers in one period."""
        start = Box.around(self.phases[0])
        return reduce(operator.or_, map(Box.around, self.phases), start.moved(*self.displacement))


class Component(NamedTuple):
    """Some cells, and the object that they are, if they are one."""

    corner: Cell
    figure: Figure
    motion: Motion | None = None

    @staticmethod
    def of(cells: Collection[Cell]) -> Component:
        top, left = Box.around(cells).corner
        return Component((top, left), frozenset([(row - top, col - left) for row, col in cells]))

    @property
    def cells(self) -> list[Cell]:
        top, left = self.corner
        return [(top + row, left + col) for row, col in self.figure]

    @property
    def is_ship(self) -> bool:
        return bool(self.motion and self.motion.moves)

    def moved(self, down: int, right: int) -> Component:
        return Component((self.corner[0] + down, self.corner[1] + right), self.figure, self.motion)


class _Memory(dict[tuple[Figure, Rule], list[Component]]):
    """A cache with a limit on its cells. What a soup leaves is mostly the same few figures."""

    cell_count = 0

    def keep(self, figure: Figure, rule: Rule, parts: list[Component]) -> None:
        generations = max((part.motion.period for part in parts if part.motion), default=0)
        self.cell_count += len(figure) * (generations + 1)
        self[figure, rule] = parts
        if self.cell_count > _MOST_REMEMBERED_CELLS:
            self.clear()
            self.cell_count = 0


_known = _Memory()


def objects_in(cells: Collection[Cell], rule: Rule) -> list[Component]:
    """The objects that the cells are, if all of them repeat together. Otherwise none."""
    corner, figure, _ = Component.of(cells)
    parts = _known.get((figure, rule))
    if parts is None:
        parts = _study(figure, rule)
        _known.keep(figure, rule, parts)
    return [part.moved(*corner) for part in parts]


def parts_of(cells: Collection[Cell], rule: Rule) -> list[Component]:
    """The cells, split into objects and whatever is left."""
    if parts := objects_in(cells, rule):
        return parts
    whole = Component.of(cells)
    if not _may_be_passing(whole.figure, rule):
        return [whole]
    phases = phases_of(as_bitmap(whole.figure), rule, _PASSING_GENERATIONS)
    rest = []
    for group in independent_parts(phases, rule):
        found = objects_in(group, rule)
        parts += found
        rest += [] if found else group
    if rest:  # Together, since a ship's spark affects nothing, and so is a part by itself.
        parts += objects_in(rest, rule) or [Component.of(rest)]
    return [part.moved(*whole.corner) for part in parts]


@lru_cache(maxsize=1024)
def common_ship(cells: Figure, rule: Rule) -> Cell | None:
    """The displacement, if the cells are a ship of a short period, as most natural ones are."""
    orbit = orbit_of(as_bitmap(cells), rule, 4, _ROOM)
    return orbit.displacement if orbit and orbit.displacement != (0, 0) else None


def as_bitmap(cells: Collection[Cell]) -> Bitmap:
    return Bitmap.of_cells(cells, Box.around(cells))


def _may_be_passing(figure: Figure, rule: Rule) -> bool:
    """Whether some piece of it would, by itself, be an object."""
    if len(figure) > _MOST_PASSING_CELLS:
        return False
    pieces = list(clusters(figure, steps=AROUND))
    small = (piece for piece in pieces if len(piece) <= _MOST_CELLS_IN_A_PIECE)
    return len(pieces) > 1 and any(objects_in(piece, rule) for piece in small)


def _study(figure: Figure, rule: Rule) -> list[Component]:
    box = Box.around(figure)
    if box.width * box.height > MOST_LISTED:
        return []
    bitmap = as_bitmap(figure)
    if not (orbit := orbit_of(bitmap, rule, LONGEST_PERIOD, _ROOM)):
        return []
    phases = phases_of(bitmap, rule, orbit.period)
    groups = independent_parts(phases, rule, orbit.displacement)
    # It is several objects only if each of them can be shown to repeat by itself.
    if len(groups) > 1 and all(pieces := [objects_in(each, rule) for each in groups]):
        return list(chain(*pieces))
    return [Component((0, 0), figure, Motion(phases[:-1], orbit.displacement))]

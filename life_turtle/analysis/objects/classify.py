"""What a group of cells does when left alone in open space."""

from __future__ import annotations

import operator
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain
from typing import NamedTuple, TypeAlias

from ...basics.geometry import AROUND, Box, Cell
from ...basics.rule import Rule
from ...engine.bitmap import Bitmap
from ...engine.cellset import MOST_LISTED
from ...engine.orbit import orbit_of, phases_of
from .apgcode import code_of
from .grouping import clusters, independent_parts

LONGEST_PERIOD = 1000
# How far an object may swell during its period, in cells.
_ROOM = 32
# Cells that don't repeat together may still be passing each other. They get watched this long.
_PASSING_GENERATIONS, _MOST_PASSING_CELLS, _MOST_CELLS_IN_A_PIECE = 8, 150, 16
_MOST_REMEMBERED_CELLS = 300_000

# Cells with their top-left corner at (0, 0).
Figure: TypeAlias = frozenset[Cell]


@dataclass(frozen=True, eq=False)
class Motion:
    """An object in one phase and orientation."""

    # One for each generation of its period, starting with its figure.
    phases: Sequence[set[Cell]]
    displacement: Cell

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def moves(self) -> bool:
        return self.displacement != (0, 0)

    @cached_property
    def code(self) -> str:
        return code_of(self.phases, self.moves)

    @cached_property
    def envelope(self) -> Box:
        """All that it covers in one period."""
        start = Box.around(self.phases[0])
        return reduce(operator.or_, map(Box.around, self.phases), start.moved(*self.displacement))


class Part(NamedTuple):
    """Some cells, and the object that they are, if they are one."""

    corner: Cell
    figure: Figure
    motion: Motion | None = None

    @staticmethod
    def of(cells: Collection[Cell]) -> Part:
        top, left = Box.around(cells).corner
        return Part((top, left), frozenset([(row - top, col - left) for row, col in cells]))

    @property
    def cells(self) -> list[Cell]:
        top, left = self.corner
        return [(top + row, left + col) for row, col in self.figure]

    @property
    def is_ship(self) -> bool:
        return bool(self.motion and self.motion.moves)

    def moved(self, down: int, right: int) -> Part:
        return Part((self.corner[0] + down, self.corner[1] + right), self.figure, self.motion)


class _Memory(dict[tuple[Figure, Rule], list[Part]]):
    """Most of any ash is the same few figures."""

    cell_count = 0

    def keep(self, figure: Figure, rule: Rule, parts: list[Part]) -> None:
        generations = max((part.motion.period for part in parts if part.motion), default=0)
        self.cell_count += len(figure) * (generations + 1)
        self[figure, rule] = parts
        if self.cell_count > _MOST_REMEMBERED_CELLS:
            self.clear()
            self.cell_count = 0


_known = _Memory()


def objects_in(cells: Collection[Cell], rule: Rule) -> list[Part]:
    """The objects that the cells are, if all of them repeat together. Otherwise none."""
    corner, figure, _ = Part.of(cells)
    parts = _known.get((figure, rule))
    if parts is None:
        parts = _study(figure, rule)
        _known.keep(figure, rule, parts)
    return [part.moved(*corner) for part in parts]


def parts_of(cells: Collection[Cell], rule: Rule) -> list[Part]:
    """The cells, split into objects and whatever is left."""
    if parts := objects_in(cells, rule):
        return parts
    whole = Part.of(cells)
    if not _may_be_passing(whole.figure, rule):
        return [whole]
    phases = phases_of(_bitmap(whole.figure), rule, _PASSING_GENERATIONS)
    rest = []
    for group in independent_parts(phases, rule):
        found = objects_in(group, rule)
        parts += found
        rest += [] if found else group
    if rest:  # Together, since a ship's spark affects nothing, and so is a part by itself.
        parts += objects_in(rest, rule) or [Part.of(rest)]
    return [part.moved(*whole.corner) for part in parts]


def common_ship(cells: Collection[Cell], rule: Rule) -> Cell | None:
    """The displacement, if the cells are a ship of a short period, as most natural ones are."""
    orbit = orbit_of(_bitmap(cells), rule, 4, _ROOM)
    return orbit.displacement if orbit and orbit.displacement != (0, 0) else None


def _bitmap(cells: Collection[Cell]) -> Bitmap:
    return Bitmap.of_cells(cells, Box.around(cells))


def _may_be_passing(figure: Figure, rule: Rule) -> bool:
    """Whether some piece of it would, by itself, be an object."""
    if len(figure) > _MOST_PASSING_CELLS:
        return False
    pieces = list(clusters(figure, steps=AROUND))
    small = (piece for piece in pieces if len(piece) <= _MOST_CELLS_IN_A_PIECE)
    return len(pieces) > 1 and any(objects_in(piece, rule) for piece in small)


def _study(figure: Figure, rule: Rule) -> list[Part]:
    box = Box.around(figure)
    if box.width * box.height > MOST_LISTED:
        return []
    bitmap = _bitmap(figure)
    if not (orbit := orbit_of(bitmap, rule, LONGEST_PERIOD, _ROOM)):
        return []
    phases = phases_of(bitmap, rule, orbit.period)
    groups = independent_parts(phases, rule, orbit.displacement)
    # A piece that swells far beyond its own size can't be followed by itself.
    if len(groups) > 1 and all(pieces := [objects_in(each, rule) for each in groups]):
        return list(chain(*pieces))
    return [Part((0, 0), figure, Motion(phases[:-1], orbit.displacement))]

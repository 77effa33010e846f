"""The endless plane: Life with no edge, as its famous patterns were meant to be run."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ..analysis.diff import plane_differences
from ..analysis.explanation import explain_cell
from ..analysis.fate import Fate
from ..analysis.limits import PLANE_LIMIT
from ..analysis.objects.census import Found, census_of, find_objects
from ..analysis.verdicts.find import find_fate
from ..basics import validation
from ..basics.geometry import Box, Cell
from ..basics.grids import text_of
from ..basics.public import public
from ..basics.words import number, shortened
from ..engine.cellset import CellSet
from ..engine.endless import PlaneSnapshot
from ..engine.nodes import from_plain_data, to_plain_data
from ..engine.pattern import Pattern, contents_of
from ..rules.rule import CONWAY, Rule, RuleLike
from .board import LARGEST_SIDE_IN_REPR


@public
class Plane:
    """Live cells at any (row, col), negative ones too. Row numbers grow downward.

    >>> plane = Plane([(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)])
    >>> plane.step(4 * 10**12)
    >>> min(plane.live_cells())
    (1000000000000, 1000000000001)
    """

    def __init__(self, cells: Iterable[Cell] = (), *, rule: RuleLike = "B3/S23") -> None:
        self._now = PlaneSnapshot(Rule(rule), 0, CellSet.of(map(validation.position, cells)))

    @classmethod
    def from_pattern(cls, pattern: Pattern, *, rule: RuleLike | None = None) -> Plane:
        """A saved plane as it was. Any other pattern has its top-left corner at (0, 0)."""
        home = contents_of(pattern, "from_pattern").home
        plane = cls(rule=pattern.rule if rule is None else rule)
        plane.place(pattern, home.at if home.at and not home.size else (0, 0))
        plane.generation = home.generation
        return plane

    def step(self, generations: int = 1) -> None:
        """Advance the plane. If that fails or is interrupted, it stays as it was."""
        self._now = self._now.after(validation.whole_number("generations", generations))

    def place(self, pattern: Pattern, at: Cell | None = None, *_col: None) -> None:
        """Add a pattern's live cells: around (0, 0), or with its top-left corner at (row, col)."""
        cells = contents_of(pattern, "place", "for single cells, write Plane(cells)").cells
        corner = validation.corner(at, *_col) or (-(pattern.height // 2), -(pattern.width // 2))
        self._now = self._now.edited(add=cells.moved(*corner))

    def copy(self) -> Plane:
        """An equal plane that goes its own way. It costs nothing, however many the cells."""
        return copy.copy(self)

    @property
    def rule(self) -> Rule:
        return self._now.rule

    @rule.setter
    def rule(self, rule: RuleLike) -> None:
        self._now = replace(self._now, rule=Rule(rule))

    @property
    def generation(self) -> int:
        return self._now.generation

    @generation.setter
    def generation(self, generation: int) -> None:
        self._now = replace(self._now, generation=validation.whole_number("generation", generation))

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._now.population

    def live_cells(self) -> set[Cell]:
        """The (row, col) of each live cell."""
        return set(self._now.cells)

    def __contains__(self, cell: Cell) -> bool:
        """`(row, col) in plane` says whether that cell is alive."""
        return self._now.is_alive(validation.position(cell))

    def neighbors(self, row: int, col: int) -> int:
        """How many of the eight cells around this one are alive."""
        cell = validation.position((row, col))
        return self._now.bitmap(Box.around([cell]).grown(1)).population - self._now.is_alive(cell)

    def explain(self, row: int, col: int) -> str:
        """One sentence on what the next step does to this cell, and why."""
        return explain_cell(self._now, validation.position((row, col)))

    def fate(self, limit: int = PLANE_LIMIT) -> Fate:
        """How the plane ends, looking at most `limit` generations ahead. It stays as it is."""
        return find_fate(self._now, validation.whole_number("limit", limit))

    def objects(self) -> list[Found]:
        """Each object, and each group of cells that is none, from the top down."""
        return find_objects(self._now)

    def census(self) -> Counter[str]:
        """How many objects there are of each kind."""
        return census_of(self.objects())

    def diff(self, other: Plane) -> str:
        """Both planes side by side, with their differences marked. "" if they are equal."""
        if not isinstance(other, Plane):
            raise TypeError(f"diff takes a Plane, not {shortened(repr(other))}")
        return plane_differences(self._now, other._now)

    def __eq__(self, other: object) -> bool:
        """Planes with the same cells and rule are equal, whatever their generation."""
        if not isinstance(other, Plane):
            return NotImplemented
        return (self._now.cells, self.rule) == (other._now.cells, other.rule)

    def __str__(self) -> str:
        """The live cells as a picture, unless there are none or they lie far apart."""
        box = self._now.bounds
        return text_of(self._now.bitmap(box).rows()) if 0 < box.longer_side <= 1000 else repr(self)

    def __copy__(self) -> Plane:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """Plain data, so that a pickle doesn't depend on the engine's classes."""
        return vars(self) | {"_now": (self.rule, self.generation, to_plain_data(self._now.cells))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if isinstance(state["_now"], tuple):  # Release 1.1 pickled the snapshot itself.
            rule, generation, cells = state["_now"]
            self._now = PlaneSnapshot(rule, generation, from_plain_data(cells))

    def __repr__(self) -> str:
        """Only what `==` compares: the cells, where their top-left corner is, and the rule."""
        box, parts = self._now.bounds, [f"population {number(self.population, '')}"]
        if 0 < box.longer_side <= LARGEST_SIDE_IN_REPR:
            picture = text_of(self._now.bitmap(box).rows()).replace("\n", "/")
            parts = [f"{picture} at ({number(box.top, '')}, {number(box.left, '')})"]
        if self.rule != CONWAY:
            parts.append(str(self.rule))
        return f"<Plane {', '.join(parts)}>"


def freeze_plane(plane: Plane) -> PlaneSnapshot:
    return plane._now


def restore_plane(plane: Plane, snapshot: PlaneSnapshot) -> None:
    plane._now = snapshot

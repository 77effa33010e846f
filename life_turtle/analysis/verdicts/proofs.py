"""Proofs of how a run on the plane ends, each from one late generation and those before it."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product

from ...basics.geometry import Box, Cell
from ...engine.cellset import CellSet
from ...engine.endless import PlaneSnapshot
from ...engine.snapshot import Snapshot
from ..fate import Fate
from ..objects.census import name_of_code
from ..objects.classify import LONGEST_PERIOD, Component, objects_in
from ..objects.find import ObjectFinder
from ..objects.grouping import clusters
from .collisions import Trajectory, all_keep_apart, gaps_in_streams, never_meet, trajectories_of

_MOST_GAPS_TRIED = 12


class Run:
    """Checkpoints of a run on the plane, oldest first."""

    def __init__(self, checkpoints: Sequence[Snapshot]) -> None:
        self._checkpoints = checkpoints
        self._now = checkpoints[-1]
        self._elapsed = self._now.generation - checkpoints[0].generation

    def as_objects(self) -> Fate | None:
        """The verdict, if only objects are left and no two of them can meet again."""
        survey = ObjectFinder(self._now)
        if not survey.is_all_objects():
            return None
        parts = survey.parts()
        if not all_keep_apart(trajectories_of(parts)):
            return None
        period = math.lcm(*(part.motion.period for part in parts if part.motion))
        if period > max(2 * self._elapsed, LONGEST_PERIOD):  # Too costly to confirm just yet.
            return None
        fleets: defaultdict[Cell, list[Cell]] = defaultdict(list)
        for part in parts:
            assert part.motion
            (down, right), laps = part.motion.displacement, period // part.motion.period
            fleets[down * laps, right * laps] += part.cells
        first = self._start_of_repeating(
            {move: CellSet.of(c) for move, c in fleets.items()}, period
        )
        if first is None:
            return None
        if len(fleets) <= 1:
            return _repeating(first, period, next(iter(fleets), (0, 0)))
        ships = self._counted(parts)
        return Fate("stabilizes", first.generation, population=first.population, ships=ships)

    def as_one_cycle(self) -> Fate | None:
        """The verdict on a whole that repeats, however long its period or intricate its parts.

        It remembers a stretch of single generations, and then leaps by that stretch until it lands
        on one of them. So it looks at about 2 * sqrt(n) generations to find any period up to n.
        """
        stretch = 1 << self._elapsed.bit_length() // 2
        seen: defaultdict[tuple[int, int, int], list[Snapshot]] = defaultdict(list)
        now = self._now
        for leap in [1] * stretch + [stretch] * (self._elapsed // stretch):
            if leap == 1:
                seen[_measurements(now)].append(now)
            now = now.after(leap)
            for then in reversed(seen.get(_measurements(now), [])):
                move = now.bounds.top - then.bounds.top, now.bounds.left - then.bounds.left
                if then.cells.moved(*move) == now.cells:
                    period = now.generation - then.generation
                    first = self._start_of_repeating({move: self._now.cells}, period)
                    return _repeating(first, period, move) if first else None
        return None

    def as_gun(self) -> Fate | None:
        """The verdict, if the middle repeats and every ship that it has fired escapes."""
        groups = list(clusters(self._now.cells))
        parts = [part for cells in groups for part in self._parts_if_small(cells)]
        fixed = [cell for part in parts if not part.is_ship for cell in part.cells]
        if not fixed:
            return None
        # The margin grows, so as to take in any place where two streams cross.
        body = Box.around(fixed)
        core_box = body.grown(4 + self._elapsed // 16)
        gone = [p for p in parts if p.is_ship and not any(map(core_box.holds, p.cells))]
        for period in gaps_in_streams(gone)[:_MOST_GAPS_TRIED]:
            if fired := self._fired_in(period, body, gone):

                def repeats(then: Snapshot, period: int = period) -> bool:
                    return not then.cells.clipped(core_box) - then.after(period).cells

                since = self._first(repeats).generation
                return Fate("gun", since, period, ships=self._counted(fired))
        return None

    def _parts_if_small(self, cells: list[Cell]) -> list[Component]:
        is_small = len(cells) <= 100
        return (objects_in(cells, self._now.rule) if is_small else []) or [Component.of(cells)]

    def _fired_in(self, period: int, body: Box, gone: list[Component]) -> list[Component]:
        """The ships that the gun fires in each period. None, unless it is sure to go on forever:
        no ship that is on its way, or still to come, can hit the gun or another ship."""
        flown = self._alone(CellSet.of(cell for ship in gone for cell in ship.cells))
        core, later = self._now.cells - flown.cells, self._now.after(period)
        flown = flown.after(period)
        new = later.cells - core - flown.cells
        if not new or later.cells != core | flown.cells | new:
            return []
        stream = self._alone(flown.cells | new).after(period)
        if later.after(period).cells != core | stream.cells | new:
            return []
        fired = ObjectFinder(self._alone(new)).parts()
        trajectories, old = trajectories_of(fired), trajectories_of(gone)
        is_safe = (
            all(part.is_ship for part in fired)
            and all(never_meet(each, Trajectory.of_box(body)) for each in trajectories + old)
            and all_keep_apart(old)
            and all(
                a.speeds == b.speeds or never_meet(a, b, at_any_timing=True)
                for a, b in product(trajectories, trajectories + old)
            )
        )
        return fired if is_safe else []

    def _start_of_repeating(self, fleets: dict[Cell, CellSet], period: int) -> Snapshot | None:
        """When the plane began to repeat. A fleet is all the objects with the same velocity, and
        its key is how far it moves in one period. Still lifes and oscillators have (0, 0)."""

        @cache
        def fleets_after(generations: int) -> list[CellSet]:
            return [self._alone(each).after(generations).cells for each in fleets.values()]

        def is_as_foreseen(then: Snapshot) -> bool:
            laps, phase = divmod(then.generation - self._now.generation, period)
            if then.population != sum(each.population for each in fleets_after(phase)):
                return False
            left = then.cells
            for (down, right), cells in zip(fleets, fleets_after(phase), strict=True):
                left -= cells.moved(down * laps, right * laps)
            return not left

        # Objects that keep their distance might still disturb each other in another phase.
        if not is_as_foreseen(self._now.after(period)):
            return None
        return self._first(is_as_foreseen)

    def _first(self, holds: Callable[[Snapshot], bool]) -> Snapshot:
        """The generation at which `holds` became true for good, by bisection. It is true now."""
        late = self._now
        for early in reversed(self._checkpoints[:-1]):
            if not holds(early):
                while (gap := late.generation - early.generation) > 1:
                    probe = early.after(1 << (gap - 1).bit_length() - 1)
                    early, late = (early, probe) if holds(probe) else (probe, late)
                break
            late = early
        return late

    def _counted(self, parts: Iterable[Component]) -> tuple[tuple[str, int], ...]:
        codes = [part.motion.code for part in parts if part.motion and part.is_ship]
        labels = sorted(name_of_code(code, self._now.rule) or code for code in codes)
        return tuple(Counter(labels).most_common())

    def _alone(self, cells: CellSet) -> Snapshot:
        return PlaneSnapshot(self._now.rule, 0, cells)


def _measurements(now: Snapshot) -> tuple[int, int, int]:
    return now.population, now.bounds.width, now.bounds.height


def _repeating(first: Snapshot, period: int, displacement: Cell) -> Fate:
    if not first.population:
        return Fate("dies", first.generation)
    if displacement != (0, 0):
        return Fate("travels", first.generation, period, displacement)
    return Fate("settles" if period == 1 else "oscillates", first.generation, period)

"""Proving that objects will never meet, from where they are and where they are going."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from ...basics.geometry import AROUND, Box, Cell
from ...basics.progress import report_progress
from ..objects.classify import Component, Motion

# Along the rows, the columns and the diagonals, both ways.
_DIRECTIONS = AROUND
_OPPOSITE = [_DIRECTIONS.index((-down, -right)) for down, right in _DIRECTIONS]
# Cells share no neighbor if they are this far apart in one of those directions.
_CLEARANCE = [3 if 0 in direction else 5 for direction in _DIRECTIONS]


class Trajectory(NamedTuple):
    """A moving octagon that an object never leaves: where each of its sides is, and its speed."""

    fronts: list[int]
    speeds: tuple[float, ...]

    @staticmethod
    def of(corner: Cell, motion: Motion) -> Trajectory:
        fronts, speeds = _course_from_origin(motion)
        offsets = (_along(corner, direction) for direction in _DIRECTIONS)
        return Trajectory(list(map(operator.add, fronts, offsets)), speeds)

    @staticmethod
    def of_box(box: Box) -> Trajectory:
        corners = set(product((box.top, box.bottom - 1), (box.left, box.right - 1)))
        return Trajectory.of((0, 0), Motion([corners], (0, 0)))


@lru_cache(maxsize=256)
def _course_from_origin(motion: Motion) -> Trajectory:
    fronts, speeds = [], []
    for direction in _DIRECTIONS:
        lap = _along(motion.displacement, direction)
        fronts.append(
            max(
                max(_along(cell, direction) for cell in phase) - lap * time // motion.period
                for time, phase in enumerate(motion.phases)
            )
        )
        speeds.append(lap / motion.period)
    return Trajectory(fronts, tuple(speeds))


def _along(cell: Cell, direction: Cell) -> int:
    return cell[0] * direction[0] + cell[1] * direction[1]


def never_meet(a: Trajectory, b: Trajectory, *, at_any_timing: bool = False) -> bool:
    """Whether a straight line can be drawn between them that neither will ever cross.

    A gun fires ships at all times, so for those it takes a line that stands still.
    """
    return any(
        -b.fronts[back] - a.fronts[way] >= _CLEARANCE[way]
        and (
            a.speeds[way] <= 0 <= b.speeds[way] if at_any_timing else a.speeds[way] <= b.speeds[way]
        )
        for way, back in enumerate(_OPPOSITE)
    )


def trajectories_of(parts: Iterable[Component]) -> list[Trajectory]:
    return [Trajectory.of(part.corner, part.motion) for part in parts if part.motion]


def all_keep_apart(trajectories: Iterable[Trajectory]) -> bool:
    """Whether no two with different velocities ever meet."""
    fleets = defaultdict(list)
    for trajectory in trajectories:
        fleets[trajectory.speeds].append(trajectory)
    for ours, theirs in combinations(fleets.values(), 2):
        for trajectory in ours:
            report_progress()
            if not all(never_meet(trajectory, other) for other in theirs):
                return False
    return True


def gaps_in_streams(ships: Iterable[Component]) -> list[int]:
    """The likely periods of a gun: how far each ship is behind the first one on the same path."""
    lanes = defaultdict(list)
    for corner, _, motion in ships:
        assert motion
        phases = [Component.of(phase).moved(*corner) for phase in motion.phases]
        time, ((row, col), figure, _) = min(enumerate(phases), key=lambda p: sorted(p[1].figure))
        down, right = motion.displacement
        laps = row // down if down else col // right
        lane = figure, row - laps * down, col - laps * right
        lanes[lane].append(time - laps * motion.period)
    return sorted({time - min(times) for times in lanes.values() for time in times} - {0})

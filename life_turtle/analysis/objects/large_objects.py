"""Guns, and objects whose pieces lie far apart. They are found by running the cells around them.

Nearness can't tell which blocks belong to a shuttle, so this looks for the generation in which the
unsettled cells come back, and then sees which other cells they met on the way.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import chain, islice

from ...basics.geometry import Box, Cell
from ...engine.bitmap import Bitmap
from ...engine.cellset import CellSet
from ...engine.endless import PlaneSnapshot
from ...engine.orbit import comebacks, phases_of
from ...rules.rule import Rule, fills_empty_space
from .classify import LONGEST_PERIOD, Component, Figure, Motion, as_bitmap, common_ship, objects_in
from .grouping import clusters, independent_parts

# Unsettled parts this close are studied together, with all else that is this close to them.
_REACH = 48
_WIDEST, _MOST_UNSETTLED, _MOST_CELLS = 600, 300, 6000
_MOST_PERIODS_TRIED, _MOST_CELL_GENERATIONS = 8, 400_000
_SHOTS_TO_BE_SURE, _LARGEST_SHIP = 64, 18


def with_large_objects(parts: list[Component], rule: Rule) -> list[Component]:
    unsettled = [part for part in parts if not part.motion]
    if fills_empty_space(rule) or len(unsettled) > _MOST_UNSETTLED:
        return parts
    for area in _areas(unsettled):
        near = [part for part in parts if area.holds(part.corner)]
        if area.longer_side <= _WIDEST and (found := _objects_among(near, rule)):
            taken = set(chain(*(part.cells for part in found)))
            rest = [(part, [c for c in part.cells if c not in taken]) for part in near]
            parts = [part for part in parts if not area.holds(part.corner)] + found
            for part, cells in rest:
                parts += [part] if len(cells) == len(part.figure) else _what_is_left(cells, rule)
    return parts


def _what_is_left(cells: list[Cell], rule: Rule) -> list[Component]:
    return (objects_in(cells, rule) or [Component.of(cells)]) if cells else []


def _areas(parts: list[Component]) -> list[Box]:
    """Boxes around the parts, merged until none overlap."""
    areas: list[Box] = []
    for part in parts:
        area = Box.around(part.cells).grown(_REACH)
        while overlapping := next((other for other in areas if other & area), None):
            areas.remove(overlapping)
            area |= overlapping
        areas.append(area)
    return areas


def _objects_among(parts: list[Component], rule: Rule) -> list[Component]:
    """Objects that take in all the unsettled cells, or else none."""
    cells = [cell for part in parts for cell in part.cells]
    unsettled = {cell for part in parts if not part.motion for cell in part.cells}
    if len(cells) > _MOST_CELLS or not unsettled:
        return []
    space = Box.around(cells).grown(_REACH // 2)
    start, wanted = Bitmap.of_cells(cells, space), Bitmap.of_cells(unsettled, space)
    longest = min(LONGEST_PERIOD, _MOST_CELL_GENERATIONS // len(cells))
    for period in islice(comebacks(start, wanted, rule, longest), _MOST_PERIODS_TRIED):
        # Two periods give a ship time to reach an eater that is part of the gun. The second way
        # takes in whole streams of ships, for objects that bounce them around.
        for laps, displacement in [(2, None), (1, (0, 0))]:
            groups = independent_parts(phases_of(start, rule, laps * period), rule, displacement)
            moved = ([(r + space.top, c + space.left) for r, c in group] for group in groups)
            core = [cell for group in moved if not unsettled.isdisjoint(group) for cell in group]
            if found := _guns_and_objects(core, rule, period):
                return found
    # A large spaceship never comes back to the same place.
    return objects_in(unsettled, rule) or objects_in(cells, rule)


def _guns_and_objects(cells: Collection[Cell], rule: Rule, period: int) -> list[Component]:
    corner, figure, _ = Component.of(cells)
    if not _fires(figure, rule, period):
        return objects_in(cells, rule)
    pieces = independent_parts(phases_of(as_bitmap(figure), rule, period), rule, (0, 0))
    found = [objects_in(each, rule) or _as_gun(each, rule, period) for each in pieces]
    parts = chain(*found) if all(found) else _as_gun(figure, rule, period)
    return [part.moved(*corner) for part in parts]


def _as_gun(cells: Collection[Cell], rule: Rule, longest: int) -> list[Component]:
    corner, figure, _ = Component.of(cells)
    periods = (n for n in range(1, longest + 1) if longest % n == 0 and _fires(figure, rule, n))
    period = next(periods, None)
    return [Component(corner, figure, _motion_of_gun(figure, rule, period))] if period else []


def _fires(figure: Figure, rule: Rule, period: int) -> bool:
    """Whether the cells come back each period, with nothing new but ships that fly away."""
    start = PlaneSnapshot(rule, 0, CellSet.of(figure))
    later = start.after(period).cells
    if start.cells - later or not (fired := list(later - start.cells)):
        return False
    ships = [objects_in(each, rule) for each in clusters(fired)]
    if not all(parts and all(part.is_ship for part in parts) for parts in ships):
        return False
    last = start.after(_SHOTS_TO_BE_SURE * period)
    return not start.cells - last.cells and last.population > later.population


@lru_cache(maxsize=64)
def _motion_of_gun(figure: Figure, rule: Rule, period: int) -> Motion:
    phases = phases_of(as_bitmap(figure), rule, period - 1)
    return Motion([set(_without_ships(each, rule)) for each in phases], (0, 0), is_gun=True)


def _without_ships(cells: set[Cell], rule: Rule) -> Iterator[Cell]:
    for cluster in clusters(cells):
        if not (len(cluster) <= _LARGEST_SHIP and common_ship(Component.of(cluster).figure, rule)):
            yield from cluster

"""Where the action is: the live cells, less any ships that are merely leaving."""

from ..basics.geometry import Box, Cell
from ..engine.cellset import CellSet
from ..engine.snapshot import Snapshot
from ..rules.rule import Rule
from .objects.classify import Component, common_ship
from .objects.grouping import clusters

# A pattern this small is shown whole.
_SMALL_SIDE = 64
_MOST_CELLS_IN_STRIP = 2000
_SHIP_SIDE = 8
_SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def action_in(now: Snapshot) -> Box:
    cells = now.cells
    while cells.bounds.longer_side > _SMALL_SIDE:
        population = cells.population
        for side in _SIDES:
            cells = _without_leavers(cells, side, now.rule)
        if cells.population == population:
            break
    is_only_ships = cells.population <= _MOST_CELLS_IN_STRIP // 10 and all(
        common_ship(Component.of(group).figure, now.rule) for group in clusters(cells)
    )
    return now.bounds if is_only_ships else cells.bounds


def _without_leavers(cells: CellSet, side: Cell, rule: Rule) -> CellSet:
    """The cells, less the outer quarter on that side if it holds only ships that are leaving."""
    box, (down, right) = cells.bounds, side
    strip = box & box.moved(down * (box.height * 3 // 4), right * (box.width * 3 // 4))
    nearby = cells.clipped(strip.grown(_SHIP_SIDE))
    if nearby.population > _MOST_CELLS_IN_STRIP:
        return cells
    leaving = []
    for group in clusters(nearby):
        if any(map(strip.holds, group)):
            move = len(group) <= _SHIP_SIDE**2 // 2 and common_ship(
                Component.of(group).figure, rule
            )
            if not move or move[0] * down + move[1] * right <= 0:
                return cells
            leaving += group
    return cells - CellSet.of(leaving)

"""Following a group of cells that is left alone, to see whether it comes back."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..basics.geometry import Box, Cell
from ..basics.progress import Progress, no_progress
from ..basics.rule import Rule
from .bitmap import Bitmap

_MARGIN = 16


class Orbit(NamedTuple):
    period: int
    # (rows down, columns right) in one period.
    displacement: Cell


def orbit_of(
    cells: Bitmap, rule: Rule, longest: int, room: int, progress: Progress = no_progress
) -> Orbit | None:
    """How the cells first repeat in open space, if they do within `longest` generations.

    It gives up on cells that spread by more than `room`, or that turn into something else.
    """
    if not cells or 0 in rule.births:  # Under B0, empty space itself comes alive.
        return None
    start, widest = cells.bounds, cells.bounds.longer_side + room
    shape, population = cells.cropped(start), cells.population
    landmark, landmark_at = 0, 0
    for generation, (now, space) in enumerate(islice(in_open_space(cells, rule), longest), 1):
        if not now or space.longer_side > widest + 2 * _MARGIN or now.bits == landmark:
            return None
        if now.bits.bit_count() == population and now.cropped(now.bounds) == shape:
            top, left = now.bounds.moved(*space.corner).corner
            return Orbit(generation, (top - start.top, left - start.left))
        if generation > 2 * landmark_at:
            landmark, landmark_at = now.bits, generation
        progress(generation, longest)
    return None


def phases_of(cells: Bitmap, rule: Rule, generations: int) -> list[set[Cell]]:
    """The live cells now, and in each of so many generations in open space."""
    phases = [cells.live_cells()]
    for now, (top, left, _, _) in islice(in_open_space(cells, rule), generations):
        phases.append({(top + row, left + col) for row, col in now.live_cells()})
    return phases


def in_open_space(cells: Bitmap, rule: Rule) -> Iterator[tuple[Bitmap, Box]]:
    """Each later generation, on a bitmap that keeps clear of the cells, and where that lies."""
    space = cells.box
    while True:
        box = cells.bounds.grown(_MARGIN)
        cells, space = cells.cropped(box), box.moved(*space.corner)
        step, edge = cells.layout.stepper(rule), cells.layout.edge
        while not cells.bits & edge:
            cells = cells.with_bits(step(cells.bits))
            yield cells, space

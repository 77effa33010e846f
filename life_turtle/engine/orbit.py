"""Following a group of cells that is left alone, to see whether it comes back."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..basics.cycles import CycleFinder
from ..basics.geometry import Box, Cell
from ..basics.progress import report_progress
from ..rules.rule import Rule, fills_empty_space
from .bitboard import Layout
from .bitmap import Bitmap

_MARGIN = 8


class Orbit(NamedTuple):
    period: int
    # (rows down, columns right) in one period.
    displacement: Cell


def orbit_of(cells: Bitmap, rule: Rule, longest: int, room: int) -> Orbit | None:
    """How the cells first repeat in open space, if they do within `longest` generations.

    It gives up on cells that spread by more than `room`, or that turn into something else.
    """
    if not cells or fills_empty_space(rule):  # Under B0, empty space itself comes alive.
        return None
    start, population = cells.bounds, cells.population
    shape, widest = cells.cropped(start), start.longer_side + room + 2 * _MARGIN
    cycles = CycleFinder(0)
    for generation, (bits, layout, space) in enumerate(islice(_run(cells, rule), longest), 1):
        if not bits or cycles.period_at(bits) or layout.width > widest or layout.height > widest:
            return None
        if bits.bit_count() == population:
            now = Bitmap(layout.width, layout.height, bits)
            if now.bounds.width == start.width and now.cropped(now.bounds) == shape:
                top, left = now.bounds.moved(*space.corner).corner
                return Orbit(generation, (top - start.top, left - start.left))
        report_progress()
    return None


def comebacks(board: Bitmap, wanted: Bitmap, rule: Rule, longest: int) -> Iterator[int]:
    """The generations in which all the wanted cells are alive. The edges swallow what they meet."""
    layout, bits = board.layout, board.bits
    step, inside, cycles = layout.stepper(rule), layout.everywhere ^ layout.edge, CycleFinder(0)
    for generation in range(1, longest + 1):
        bits = step(bits) & inside
        if bits & wanted.bits == wanted.bits:
            yield generation
        if cycles.period_at(bits):
            return
        report_progress()


def phases_of(cells: Bitmap, rule: Rule, generations: int) -> list[set[Cell]]:
    """The live cells now, and in each of so many generations in open space."""
    phases = [cells.live_cells()]
    for bits, layout, (top, left, _, _) in islice(_run(cells, rule), generations):
        live = Bitmap(layout.width, layout.height, bits).live_cells()
        phases.append({(top + row, left + col) for row, col in live})
    return phases


def _run(cells: Bitmap, rule: Rule) -> Iterator[tuple[int, Layout, Box]]:
    """Each later generation, in a rectangle that keeps clear of the cells, and where that lies."""
    space = cells.box
    while True:
        box = cells.bounds.grown(_MARGIN)
        # Layouts of the same size share their masks.
        box = box._replace(bottom=box.bottom + -box.height % 8, right=box.left + (box.width | 7))
        cells, space = cells.cropped(box), box.moved(*space.corner)
        layout, bits = cells.layout, cells.bits
        step, edge = layout.stepper(rule), layout.edge
        while not bits & edge:
            bits = step(bits)
            yield bits, layout, space
        cells = cells.with_bits(bits)

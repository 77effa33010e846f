"""Readings that assume more, for a candidate that the plain ones don't explain."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from ...basics.geometry import Box
from ..edges import edges_followed
from ..formats import Grid
from ..rows import Attempt, attempt, live_cells, size_of
from ..run.outline import names_in, walk
from ..run.variables import name_of
from .arguments import sides_taken
from .boards import Context
from .fit import Fit, Level, fit_of, sample_boards
from .outputs import with_best_output
from .step import Step

_PADDINGS = [(1, 1), (0, 1), (2, 2)]
_A_FEW = 4


def unpaused(bare: Step) -> Iterator[Step]:
    """A game that is paused does nothing until one of its flags is flipped."""
    context, part = Context(bare, None), bare.candidate.part
    nodes = part.nodes if part else []
    tested = names_in(walk(each.test for each in nodes if isinstance(each, ast.If | ast.While)))
    flags = [
        path
        for path, value in context.values
        if type(value) is bool
        or (type(value) is int and value in (0, 1) and name_of(path) in tested)
    ]
    flags.sort(key=lambda path: name_of(path) not in tested)
    for flag, step in product(flags[:_A_FEW], context.on_its_boards()[:_A_FEW] if flags else []):
        yield step.with_reading(switch=flag)


def with_one_board_filled(found: Fit) -> Fit:
    """If we fill a spare board too, cells that the step never sets seem to stay, and not to die."""
    step, inputs = found.step, found.step.reading.inputs
    for path in sorted(inputs, key=lambda e: e != step.reading.output) if inputs[1:] else []:
        other = with_best_output(step.with_reading(inputs=(path,)), sample_boards(step.size))
        if other.rank >= found.rank:
            return other
    return found


def without_padding(found: Fit) -> Fit:
    """A board of N + 2 rows, in a program that speaks only of N, has a frame of padding."""
    step, reading, grid = found.step, found.step.reading, found.step.reading.format
    if not isinstance(grid, Grid) or _edges_of(found) in ("clipped", "wrap"):
        return found
    named = {each for each in Context.of(step).constants if type(each) is int}
    is_ours = not reading.own_size and reading.blank and reading.blank.parameters
    for padding in _PADDINGS:
        size = step.size[0] - sum(padding), step.size[1] - sum(padding)
        # The rule itself speaks of numbers up to 4.
        is_spoken_of = (
            min(size) > 4 and set(size) <= named and not (is_ours or set(step.size) <= named)
        )
        if min(size) < 3 or not (is_spoken_of or padding == (1, 1)):
            continue
        padded = replace(step, size=size).with_reading(format=replace(grid, padding=padding))
        padded = padded.with_reading(own_size=size, blank=None) if reading.own_size else padded
        other = with_best_output(padded, sample_boards(size))
        # No board wraps around by accident, so that needs no further evidence.
        if _edges_of(other) == "wrap":
            return other
        # Inside a dead frame any slip at the edges is hidden, so it must truly be a frame.
        has_births = any(_has_births_in(padding, each) for each in found.attempts)
        is_hiding = other.level == Level.RIGHT and has_births
        if is_spoken_of and other.level >= found.level and not is_hiding:
            return other
    return found


def _has_births_in(padding: tuple[int, int], tried: Attempt) -> bool:
    (before, after), (width, height) = padding, size_of(tried.start)
    inside = Box(before, before, height - after, width - after)
    born = set(live_cells(tried.rows or [])) - set(live_cells(tried.start))
    return not all(map(inside.holds, born))


def _edges_of(found: Fit) -> str:
    return (
        edges_followed([found.attempts[0]], found.step.rule) if found.level == Level.RIGHT else ""
    )


def right_way_round(found: Fit) -> Fit:
    """A width may count the rows, as in `grid[x][y]`. Only an oblong board can tell."""
    step, blank = found.step, found.step.reading.blank
    if not blank or sides_taken(step.candidate, blank) < 2:
        return found
    flipped, boards = (
        step.with_reading(blank=blank._replace(is_flipped=True)),
        sample_boards((13, 9)),
    )
    fits = [fit_of(each, [attempt(each, rows) for rows in boards]) for each in (step, flipped)]
    return found._replace(step=flipped) if fits[1].rank > fits[0].rank else found

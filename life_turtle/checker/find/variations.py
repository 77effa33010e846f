"""Readings that assume more, for a candidate that the plain ones don't explain."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from ...basics.geometry import Box
from ..edges import edges_followed
from ..formats import Coordinates, Grid, sides_among
from ..rows import Attempt, ThirdValueError, attempt, live_cells, size_of
from ..run.outline import Part, names_in, walk
from ..run.variables import name_of
from .arguments import sides_taken
from .boards import Context
from .fit import Level, fit_of, sample_boards
from .outputs import Finding, with_best_output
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


def set_up_first(bare: Step) -> Iterator[Step]:
    """Its board may be made by a function that waits for a click, or for another file."""
    for helper in _helpers(bare):
        if helper.key not in bare.program.first_arguments:
            yield from Context(bare.with_reading(set_up=helper.key), None).on_its_boards()[:_A_FEW]


def with_a_first_half(bare: Step) -> Iterator[Step]:
    """One function may count all the neighbors, and leave it to another to use the counts."""
    outline = bare.program.outline
    sweeps = [each for each in _helpers(bare) if outline.reach(each).has_loop]
    for helper, step in product(sweeps, Context(bare, None).on_its_boards()[:2] if sweeps else []):
        yield step.with_reading(first_half=helper.key)


def _helpers(step: Step) -> list[Part]:
    """The functions beside the candidate that change something which it uses."""
    outline, part = step.program.outline, step.candidate.part
    if not (part and outline.reach(part).has_rule):
        return []
    beside = (e for e in outline.functions_beside(part) if e.class_name in ("", part.class_name))
    return [e for e in beside if outline.reach(e).changed_names & step.candidate.names][:_A_FEW]


def in_pixels(bare: Step, found: Finding) -> Iterator[Step]:
    """Live cells may be listed by where they are drawn, and as lists instead of tuples."""
    context, blank = Context(bare, None), found.step.reading.blank
    steps = [e for e in context.on_its_boards() if isinstance(e.reading.format, Coordinates)][:2]
    if blank and blank.parameters:
        on_a_set = Context(replace(bare, size=(9, 9)), blank._replace(kind="set"))
        steps += on_a_set.on_the_blank(Coordinates())
    spacings = [1, *sides_among(context.constants)[:_A_FEW]]
    for step, spacing, pair in product(steps, spacings, (tuple, list)):
        yield step.with_reading(format=Coordinates(spacing=spacing, pair=pair))


def with_a_third_value(found: Finding) -> Iterator[Step]:
    step, grid, fault = found.step, found.step.reading.format, found.first.fault
    if isinstance(grid, Grid) and isinstance(fault, ThirdValueError) and fault.value is not None:
        # It may be an age, or mark a cell that has just died. Then it must work as input too.
        yield step.with_reading(format=replace(grid, alive=fault.value, others=1))
        yield step.with_reading(format=replace(grid, dead=fault.value, others=0))


def on_the_plane(found: Finding) -> Iterator[Step]:
    """Its rows may grow, or be cropped, to fit its life."""
    if isinstance(found.step.reading.format, Grid):
        yield found.step.with_reading(is_endless=True)


def with_one_board_filled(found: Finding) -> Finding:
    """If we fill a spare board too, cells that the step never sets seem to stay, and not to die."""
    step, reading = found.step, found.step.reading
    if len(reading.inputs) == 1 or reading.output not in reading.inputs:
        return found
    other = with_best_output(step.with_reading(inputs=(reading.output,)), sample_boards(step.size))
    return other if other.fit >= found.fit else found


def without_padding(found: Finding) -> Finding:
    """A board of N + 2 rows, in a program that speaks only of N, has a frame of padding."""
    step, reading, grid = found.step, found.step.reading, found.step.reading.format
    if not isinstance(grid, Grid) or _edges_of(found) in ("clipped", "wrap"):
        return found
    named = {each for each in Context.of(step).constants if type(each) is int}
    is_ours = not reading.own_size and reading.blank and reading.blank.parameters
    for padding in _PADDINGS:
        size = step.size[0] - sum(padding), step.size[1] - sum(padding)
        is_spoken_of = set(size) <= named and not (is_ours or set(step.size) <= named)
        if min(size) < 3 or not (is_spoken_of or padding == (1, 1)):
            continue
        padded = replace(step, size=size).with_reading(format=replace(grid, padding=padding))
        padded = padded.with_reading(own_size=size, blank=None) if reading.own_size else padded
        other = with_best_output(padded, sample_boards(size))
        # No board wraps around by accident, so that needs no further evidence.
        if _edges_of(other) == "wrap":
            return other
        # Inside a dead frame any slip at the edges is hidden, so it must truly be a frame.
        is_hiding = other.fit.level == Level.RIGHT and _has_births_in(padding, found.first)
        if is_spoken_of and other.fit.level >= found.fit.level and not is_hiding:
            return other
    return found


def _has_births_in(padding: tuple[int, int], tried: Attempt) -> bool:
    (before, after), (width, height) = padding, size_of(tried.start)
    inside = Box(before, before, height - after, width - after)
    born = set(live_cells(tried.rows or [])) - set(live_cells(tried.start))
    return not all(map(inside.holds, born))


def _edges_of(found: Finding) -> str:
    return edges_followed([found.first], found.step.rule) if found.fit.level == Level.RIGHT else ""


def right_way_round(found: Finding) -> Finding:
    """A width may count the rows, as in `grid[x][y]`. Only an oblong board can tell."""
    step, blank = found.step, found.step.reading.blank
    if not blank or sides_taken(step.candidate, blank) < 2:
        return found
    flipped, boards = (
        step.with_reading(blank=blank._replace(is_flipped=True)),
        sample_boards((13, 9)),
    )
    fits = [fit_of([attempt(each, rows) for rows in boards], step.rule) for each in (step, flipped)]
    return found._replace(step=flipped) if fits[1] > fits[0] else found

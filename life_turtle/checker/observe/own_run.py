"""The second witness: the boards that the program went through when it ran by itself."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, product
from typing import Any, NamedTuple

from ...basics.geometry import Box
from ...rules.rule import Rule
from ..edges import edges_followed
from ..find.cell_values import formats_for
from ..find.step import Step
from ..formats import BoardFormat, Coordinates, Grid, layout_of
from ..rows import Attempt, BadResultError
from ..run.outline import Part
from ..run.program import Program
from ..run.record import Place, Visit

_LONGEST_SIDE, _FORMATS_TRIED = 300, 4


class OwnRun:
    """The program's own run, as it looks under the step's reading."""

    def __init__(self, step: Step) -> None:
        self.step, program, reading = step, step.program, step.reading
        self.visits = program.record.visits.get(step.candidate.key, [])
        board = reading.output if reading.output in reading.inputs else reading.inputs[0]
        self.start = Place(board, layout_of(reading.format))
        self.end = Place(reading.output, layout_of(reading.format))
        part, outline = step.candidate.part, program.outline
        # The step itself, and the loops and functions that run it.
        self.parts_around = [
            each
            for each in outline.parts.values()
            if part and (each is part or outline.contains(each, part))
        ]
        # What the step was given each time, and what it made of it.
        self.generations = list(filter(None, map(self._generation_of, self.visits)))

    def _generation_of(self, visit: Visit) -> Attempt | None:
        program, part, reading = self.step.program, self.step.candidate.part, self.step.reading
        inside = (each for each in program.outline.parts.values() if part in each.ancestors)
        is_many_generations = any(map(program.outline.is_main_loop, inside))
        if is_many_generations or reading.first_half:
            return None
        if self.start not in visit.before or self.end not in visit.after:
            return None
        if reading.is_endless and isinstance(reading.format, Grid):
            return None
        return generation(reading.format, visit.before[self.start], visit.after[self.end])

    def strays(self, generation: Attempt) -> bool:
        """Whether it breaks the rule. A board that stays the same may only have been paused."""
        is_changed = generation.rows != generation.start
        return is_changed and not edges_followed([generation], self.step.rule)


def generation(board_format: BoardFormat, before: Any, after: Any) -> Attempt | None:
    """Two copies from the record, as rows. None if they aren't in this format."""
    if isinstance(board_format, Coordinates):
        spacing = board_format.spacing
        cells = [(row // spacing, col // spacing) for row, col in before + after]
        if not all(map(board_format.window.holds, cells)):
            board_format = replace(board_format, window=Box.around(cells))
        if board_format.window.longer_side > _LONGEST_SIDE:
            return None
    with suppress(BadResultError):
        return Attempt(board_format.read_copy(before), board_format.read_copy(after))
    return None


class LifeSeen(NamedTuple):
    """Generations of the own run that follow the rule."""

    part: Part
    generations: list[Attempt]
    edges: str


def life_seen(program: Program, rule: Rule, parts: list[Part]) -> Iterator[LifeSeen]:
    """Wherever these parts follow the rule, under any reading of any of their boards."""
    for part in parts:
        for generations in _readings_of_the_record(program, part):
            is_lively = any(map(_has_a_birth_and_a_death, generations))
            if is_lively and (edges := edges_followed(generations, rule)):
                yield LifeSeen(part, generations, edges)


def _readings_of_the_record(program: Program, part: Part) -> Iterator[list[Attempt]]:
    if not (visits := [each for each in program.record.visits.get(part.key, []) if each.after]):
        return
    reach = program.outline.reach(part)
    values = program.scopes.values_in(program.scopes_around(part), reach.names)
    constants = [*reach.constants, *(value for _, value in values)]
    for start, end in product(visits[0].before, visits[0].after):
        if start.layout == end.layout and all(start in e.before and end in e.after for e in visits):
            pairs = [(each.before[start], each.after[end]) for each in visits]
            if all(before == after for before, after in pairs):
                continue
            for each in formats_for(start.layout, list(pairs[0]), constants)[:_FORMATS_TRIED]:
                generations = list(filter(None, (generation(each, *pair) for pair in pairs)))
                if len(generations) == len(pairs):
                    yield generations


def _has_a_birth_and_a_death(tried: Attempt) -> bool:
    changes = set(zip(chain(*tried.start), chain(*tried.rows or []), strict=False))
    return {(0, 1), (1, 0)} <= changes

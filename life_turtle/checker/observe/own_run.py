"""The boards that the program went through when it ran by itself."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, pairwise, product
from typing import Any

from ...basics.geometry import Box
from ..edges import edges_followed
from ..find.cell_values import formats_for
from ..find.step import Step
from ..formats import BoardFormat, Coordinates, Grid, layout_of
from ..rows import Attempt, BadResultError, attempt, live_cells, size_of
from ..run.outline import Part
from ..run.program import Program
from ..run.record import Place, Visit
from ..run.surroundings import without_counts
from ..verdict import Line

VISITS_TO_BE_SURE = 3
_LONGEST_SIDE, _FORMATS_TRIED = 300, 4


class OwnRun:
    """The program's own run, as it looks under the step's reading."""

    def __init__(self, step: Step) -> None:
        self.step, program, reading = step, step.program, step.reading
        visits = program.record.visits.get(step.candidate.key, [])
        self.visits = [each for each in visits if not each.is_past_the_end]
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
        # The main loop, or the timer's function, that took the step again and again.
        self.loops = [
            each
            for each in filter(program.repeats, self.parts_around)
            if len(program.record.visits.get(each.key, [])) >= VISITS_TO_BE_SURE
        ]
        is_one_call = len({each.caller for each in self.visits[1:]}) == 1
        self.repeats = bool(
            is_one_call and self.loops and self.generations[VISITS_TO_BE_SURE - 1 :]
        )

    @property
    def is_an_animation(self) -> bool:
        """Whether it shows a picture for each generation, or would have gone on for ever."""
        record = self.step.program.record
        is_endless = any(e.key in record.cut_short and not e.is_counting for e in self.loops)
        is_shown = all(map(self.is_a_picture, self.frames(self.visits)))
        is_timed = record.has_timers_left and any(each.is_function for each in self.loops)
        return self.repeats and (is_timed or is_endless or is_shown)

    @property
    def is_handed_over(self) -> bool:
        """Whether a key, a click or a timer would lead to the step."""
        return any(
            each.name in self.step.program.surroundings.callbacks for each in self.parts_around
        )

    @property
    def call(self) -> tuple[Line, ...]:
        """The line that takes the step, unless it is a timer that does."""
        file, number = self.visits[-1].caller
        return (source.line(number),) if (source := self.step.program.source_at(file)) else ()

    @property
    def interference(self) -> tuple[str, ...]:
        """From its first generation on."""
        interference = self.step.program.record.interference
        return tuple(words for words, when in interference.items() if when > self.visits[0].moment)

    def frames(self, visits: list[Visit]) -> list[list[str | int]]:
        """The drawings and the lines of text between each visit and the next."""
        frames: list[list[str | int]] = []
        for one, following in pairwise(visits):
            shown = self.step.program.surroundings.shown[one.shown : following.shown]
            text = "".join(each for each in shown if isinstance(each, str))
            lines = without_counts(text).splitlines()
            frames.append([*(each for each in shown if isinstance(each, int)), *lines])
        return frames

    def is_a_picture(self, frame: Sequence[str | int]) -> bool:
        """Whether it is a drawing, or text that is laid out as a board is."""
        is_a_grid = self.generations and isinstance(self.step.reading.format, Grid)
        width, height = size_of(self.generations[0].start) if is_a_grid else (5, 5)
        lines = [each for each in frame if isinstance(each, str)]
        lengths = Counter(len(each) for each in lines if len(each) >= min(width, height))
        has_rows = max(lengths.values(), default=0) >= min(width, height)
        values = re.findall(r"\b(?:0|1|True|False)\b|'.'", " ".join(lines))
        return len(lines) < len(frame) or has_rows or len(values) >= width * height

    def _generation_of(self, visit: Visit) -> Attempt | None:
        program, part, reading = self.step.program, self.step.candidate.part, self.step.reading
        inside = (each for each in program.outline.parts.values() if part in each.ancestors)
        is_many_generations = any(map(program.outline.is_main_loop, inside))
        if is_many_generations:
            return None
        if self.start not in visit.before or self.end not in visit.after:
            return None
        return generation(reading.format, visit.before[self.start], visit.after[self.end])

    def live_cells_before_and_after(self) -> list[tuple[set[Any], set[Any]]]:
        """For each generation. On the plane, its rows show only the part that has life."""
        if isinstance(self.step.reading.format, Coordinates):
            visits = filter(self._generation_of, self.visits)
            return [({*each.before[self.start]}, {*each.after[self.end]}) for each in visits]
        return [({*live_cells(e.start)}, {*live_cells(e.rows or [])}) for e in self.generations]

    def strays(self, generation: Attempt) -> bool:
        """Whether it breaks the rule. A board that stays the same may only have been paused."""
        is_changed = generation.rows != generation.start
        return is_changed and not edges_followed([generation], self.step.rule)

    def is_replayed(self, generations: list[Attempt]) -> bool:
        """Whether our experiment does with these boards just what the program's own run did."""
        return all(attempt(self.step, each.start).rows == each.rows for each in generations)

    def life_seen(self) -> Iterator[list[Attempt]]:
        """Generations that follow the rule, under any reading of any of its boards."""
        for part in self.parts_around:
            for generations in _readings_of_the_record(self.step.program, part):
                is_lively = any(map(_has_a_birth_and_a_death, generations))
                if is_lively and edges_followed(generations, self.step.rule):
                    yield generations


def generation(board_format: BoardFormat, before: Any, after: Any) -> Attempt | None:
    """Two copies from the record, as rows. None if they aren't in this format."""
    if isinstance(board_format, Coordinates):
        if not all(map(board_format.window.holds, cells := before + after)):
            board_format = replace(board_format, window=Box.around(cells))
        if board_format.window.longer_side > _LONGEST_SIDE:
            return None
    with suppress(BadResultError):
        return Attempt(board_format.read_copy(before), board_format.read_copy(after))
    return None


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

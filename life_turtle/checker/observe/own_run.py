"""The boards that the program went through when it ran by itself."""

import ast
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ...basics.geometry import Box
from ..edges import edges_followed
from ..find.step import Step
from ..formats import BoardFormat, Coordinates, Grid, layout_of
from ..rows import Attempt, BadResultError, attempt, size_of
from ..run.record import Place
from ..run.surroundings import without_counts

_LONGEST_SIDE = 300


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
        # Those in which we saw one board go in, and one come out.
        inside = (each for each in outline.parts.values() if part in each.ancestors)
        single = [] if any(map(outline.is_main_loop, inside)) else self.visits
        self.finished_visits = [e for e in single if self.start in e.before and self.end in e.after]
        # What the step was given each time, and what it made of it.
        pairs = ((each.before[self.start], each.after[self.end]) for each in self.finished_visits)
        self.generations = list(filter(None, (generation(reading.format, *pair) for pair in pairs)))
        # The main loop, or the timer's function, that took the step at least three times.
        around = (e for e in outline.parts.values() if part and outline.contains(e, part))
        repeated = filter(program.repeats, [*around, part] if part else [])
        self.loops = [loop for loop in repeated if program.record.visits[loop.key][2:]]
        is_one_call = len({each.caller for each in self.visits[1:]}) == 1
        self.repeats = bool(is_one_call and self.loops and self.generations[2:])

    @property
    def sets_single_cells(self) -> bool:
        """Outside the step, as in `grid[1][2] = 1`."""
        nodes = {node for _, node in self.step.program.nodes()} - {*self.step.candidate.reach.nodes}
        stores = (e for e in nodes if isinstance(e, ast.Subscript) and isinstance(e.ctx, ast.Store))
        return any(isinstance(each.value, ast.Subscript) for each in stores)

    def frames(self) -> list[list[str | int]]:
        """The drawings and the lines of text between each visit and the next."""
        frames: list[list[str | int]] = []
        for one, following in pairwise(self.visits):
            shown = (self.step.program.surroundings.shown or [])[one.shown : following.shown]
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
        has_rows &= len(set(lines)) > 1  # A frame or a ruler is the same on every line.
        return len(lines) < len(frame) or has_rows or len(values) >= width * height

    def strays(self, generation: Attempt) -> bool:
        """Whether it breaks the rule. A board that stays the same may only have been paused."""
        is_changed = generation.rows != generation.start
        return is_changed and not edges_followed([generation], self.step.rule)

    def is_replayed(self, generations: list[Attempt]) -> bool:
        """Whether our experiment does with these boards just what the program's own run did."""
        return all(attempt(self.step, each.start).rows == each.rows for each in generations)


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

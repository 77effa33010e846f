"""Counting the cells that an edited program gets wrong, quickly enough to try hundreds."""

from __future__ import annotations

import math
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain

from ..edges import ANY_EDGES, BORDERS, with_border
from ..find.readings import Slot
from ..find.step import ARGUMENTS, RESULT, Bench, Plan, ProgramStep
from ..likeness import sample_boards
from ..process import Task
from ..program.examining import Examination
from ..program.main_loop import right_after, run_for
from ..rows import Rows, Size, attempt
from ..run.program import Program
from ..run.source import UnreadableError
from ..trials import random_rows

_SMALL_SIDES, _LARGEST_KEPT_SIDE = (8, 7), 12
_SQUARE, _OBLONGS = (7, 7), [(6, 4), (4, 6)]


class ErrorCounter:
    def __init__(self, found: Examination, task: Task) -> None:
        assert found.subject
        self._found, self._step = found, found.subject.step
        self._plan = _reading_the_result(self._step)
        # A large program is tried in miniature, with these numbers in place of its sizes.
        self._smaller = _smaller_numbers(self._step.program.source.text, self._step.size)
        self._boards = self._trial_boards(found.subject.sizes)
        if (shown := found.verdict.evidence) and found.subject.sizes != [self._step.size]:
            self._boards.insert(1, shown.start)
        self._answers = [
            [right_after(found.generations, task.rule, edges, rows) for rows in self._boards]
            for edges in self._acceptable_edges()
        ]

    def errors_of(self, text: str, most: float) -> float:
        """It stops counting at more than `most`."""
        try:
            run = partial(run_for, self._found.generations, self._step_of(text))
        except (UnreadableError, LookupError):
            return math.inf
        totals = [0] * len(self._answers)
        for number, start in enumerate(self._boards):
            tried = attempt(run, start)
            for kind, answers in enumerate(self._answers):
                totals[kind] += _differences(None if tried.fault else tried.rows, answers[number])
            if min(totals) > most:
                break
        return min(totals)

    def _step_of(self, text: str) -> ProgramStep:
        if self._smaller:
            text = re.sub(r"(?<![\w.])\d+(?![\w.])", lambda n: self._smaller.get(n[0], n[0]), text)
        earlier = self._step.program
        source = earlier.source._replace(text=text)
        program = Program(source, like=earlier, arguments=earlier.arguments, seconds=0.3)
        return ProgramStep(Bench(program, seconds=0.05), self._plan)

    def _trial_boards(self, sizes: list[Size] | None) -> list[Rows]:
        if not (size := self._size_in_miniature()):
            self._smaller, size = {}, self._step.size
        if sizes and len(sizes) == 1:
            return sample_boards(size if sizes == [self._step.size] else sizes[0])[:4]
        only_squares = sizes and all(width == height for width, height in sizes)
        shapes = [_SQUARE] if only_squares else [_SQUARE, *_OBLONGS]
        return [random_rows(each, seed, 0.4) for seed in range(3) for each in shapes][:5]

    def _size_in_miniature(self) -> Size | None:
        """None if the smaller numbers break the program."""
        with suppress(Exception):
            miniature = self._step_of(self._step.program.source.text)
            was_broken = self._found.verdict.cause in ("crash", "result")
            if was_broken or not attempt(miniature, random_rows(miniature.size, 0)).fault:
                return miniature.size
        return None

    def _acceptable_edges(self) -> list[str]:
        """Those asked for, and those that it seems to be written for."""
        verdict = self._found.verdict
        if verdict.edges and verdict.cause != "one-row":
            return [verdict.edges]
        rows = attempt(self._step, start := random_rows(self._step.size, 0, 0.5)).rows
        is_lively = (
            rows and len(rows) == len(start) and verdict.cause not in ("all-die", "no-change")
        )
        borders = [e for e in BORDERS if rows and is_lively and with_border(rows, start, e) == rows]
        asked = [verdict.asked] * (verdict.asked != ANY_EDGES)
        return list(dict.fromkeys([*asked, "clipped", "wrap", *borders]))


def _smaller_numbers(text: str, size: Size) -> dict[str, str]:
    """For a side of 100, that is 99, 100 and 101, and multiples such as a window's 800 pixels."""
    smalls = _SMALL_SIDES[:1] * 2 if size[0] == size[1] else _SMALL_SIDES
    numbers, smaller = set(map(int, re.findall(r"\b[1-9]\d*\b", text))) - {255}, {}
    for side, small in zip(size, smalls, strict=True):
        for n in numbers if side > _LARGEST_KEPT_SIDE else ():
            if abs(n - side) <= 1:
                smaller[str(n)] = str(n - side + small)
            elif n % side == 0 and n not in size:
                smaller[str(n)] = str(n // side * small)
    return smaller


def _reading_the_result(step: ProgramStep) -> Plan:
    """A function that spoils its argument, or returns nothing, may be mended by a return value."""
    result = Slot(RESULT, step.plan.form)
    start = random_rows(step.size, 0)
    returned = attempt(
        ProgramStep(step.bench, plan := replace(step.plan, output=result)), start
    ).rows
    is_returned = not step.plan.output or (returned and returned == attempt(step, start).rows)
    return (
        plan
        if step.part.is_function and is_returned and step.plan.inputs[0].path[:-1] == (ARGUMENTS,)
        else step.plan
    )


def _differences(rows: Rows | None, expected: Rows) -> int:
    """A missing cell counts double, or else killing every cell would seem a good start."""
    if rows is None:
        return 2 * len(expected) * len(expected[0])
    pairs = (zip(a, b, strict=True) for a, b in zip(rows, expected, strict=True) if a != b)
    return sum((given != wanted) * (1 + wanted) for given, wanted in chain(*pairs))

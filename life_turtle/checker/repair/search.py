"""Searching for a few small edits that make the program right. Only their lines are ever shown."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ...basics.progress import report_progress
from ..edges import ANY_EDGES, right_answer
from ..find.candidates import candidate_in
from ..find.fit import Fit, Level, fit_of, inner_cells, sample_boards
from ..find.outputs import Finding, with_best_output
from ..find.step import Step
from ..observe.witnesses import judge
from ..rows import Attempt, BadResultError, attempt
from ..run.program import Program
from ..run.source import UnreadableError
from ..run.state import GENERATIONS, Options
from ..trials import random_rows
from ..verdict import Verdict
from . import edits
from .text import Text, changed_lines, only_adds_lines, with_one_edit_undone

_LEAST_WORK, _MOST_WORK, _WORK_FOR_THE_WHOLE_CHECK = 2_000_000, 12_000_000, 18_000_000
# Reading and compiling a program is work too.
_WORK_FOR_A_CHARACTER, _WORK_FOR_A_PROGRAM = 3, 5_000
_MOST_EDITS, _EDITS_KEPT, _PARTIAL_REPAIRS_TRIED = 4, 3, 5


class Mending(NamedTuple):
    """All that may be told of a repair, which is not the repair itself."""

    lines: list[int]
    # Whether those lines are right as they stand, and something is missing after them.
    only_adds: bool
    # The kind of edges that the step then has, or "" if only its inner cells come right.
    edges: str


def rerun(step: Step, options: Options) -> Step | None:
    """The same step in a new run of the program."""
    old = step.program
    assert step.candidate.part
    try:
        program = Program(old.source, old.budget, options, like=old)
        part = program.outline.parts[step.candidate.key]
        candidate = candidate_in(program, part)
    except (UnreadableError, KeyError, SyntaxError):
        return None
    return replace(step, program=program, candidate=candidate) if candidate else None


class Repair:
    def __init__(self, step: Step, verdict: Verdict, path: Path, edges: list[str]) -> None:
        """`edges` are the kinds that the mended program may have."""
        assert verdict.evidence
        self._step, self._verdict, self._path, self._edges = step, verdict, path, edges
        self._budget = step.program.budget
        left = _WORK_FOR_THE_WHOLE_CHECK - self._budget.spent
        self._limit = self._budget.spent + max(_LEAST_WORK, min(left, _MOST_WORK))
        self._original = next(e.text for e in step.program.sources.values() if e.path == path)
        is_square = not verdict.has_oblongs
        sizes = [verdict.size] if verdict.size else [(6, 6)] if is_square else [(7, 5), (4, 6)]
        self._boards = [verdict.evidence.start, *(random_rows(each, 3, 0.5) for each in sizes)]
        self._tried = {self._original}
        # The texts that got every inner cell right on those few boards.
        self._right_inside: set[str] = set()
        # A run can stop at its first generation, unless the mistake shows only after that.
        wanted = [attempt(step, each).rows for each in self._boards]
        for self._generations in (0, 1, GENERATIONS):
            quick = self._step_in(self._original)
            if quick and [attempt(quick, each).rows for each in self._boards] == wanted:
                break

    def search(self, suspects: list[list[int]]) -> Mending | None:
        """Try edits at these groups of lines, of which the likelier come first."""
        partial = []
        for error, edited in self._improvements(suspects):
            if error == 0 and (edges := self._edges_if_right(edited)):
                return self._mending(*self._without_needless_edits(edited, edges))
            if edited in self._right_inside:
                partial.append((error, edited))
        # With no whole repair, one mistake is still certain if mending it rights every inner cell.
        simplest = sorted(partial, key=lambda e: (len(changed_lines(self._original, e[1])), e[0]))
        may_be_two = self._verdict.cause in ("unknown", "other-rule")
        if may_be_two and not self._is_right_inside(self._original):
            for _, edited in simplest[:_PARTIAL_REPAIRS_TRIED]:
                if self._is_right_inside(edited):
                    return self._mending(edited, "")
        return None

    def _mending(self, text: str, edges: str) -> Mending:
        original = self._original
        return Mending(changed_lines(original, text), only_adds_lines(original, text), edges)

    def _improvements(self, suspects: list[list[int]]) -> Iterator[tuple[float, str]]:
        """Each edit that lessens the error. The best of them are then edited further."""
        texts = [(self._error_of(self._original), self._original)]
        for _ in range(_MOST_EDITS):
            # Edits with the same error are mostly one change in other words, so one is kept.
            improved: dict[float, str] = {}
            halfway = (self._budget.spent + self._limit) // 2
            trials = (
                (error, edited) for error, text in texts for edited in self._edited(text, suspects)
            )
            for error, edited in trials:
                # Once something helps, half of the work that is left is kept for going on from it.
                if self._budget.spent > (halfway if improved else self._limit):
                    break
                report_progress()
                if (new_error := self._error_of(edited)) < error or new_error == 0:
                    improved.setdefault(new_error, edited)
                    yield new_error, edited
            texts = sorted(improved.items())[:_EDITS_KEPT]

    def _is_right_inside(self, text: str) -> bool:
        if not (step := self._step_in(text)):
            return False
        attempts = [attempt(step, rows) for rows in sample_boards(step.size)]
        is_sound = not any(each.fault for each in attempts)
        return is_sound and fit_of(attempts, step.rule).level >= Level.RIGHT_INSIDE

    def _edited(self, source: str, suspects: list[list[int]]) -> Iterator[str]:
        text, tree, done = Text(source), ast.parse(source), list[int]()
        for group in suspects:
            numbers = [each for each in _moved(group, self._original, source) if each not in done]
            done += numbers
            for changes in edits.edits_at(text, tree, numbers, self._verdict.cause):
                if (edited := text.with_changes(changes)) not in self._tried:
                    self._tried.add(edited)
                    yield edited

    def _step_in(self, text: str, *, is_whole_run: bool = False) -> Step | None:
        self._budget.spend(_WORK_FOR_A_PROGRAM + _WORK_FOR_A_CHARACTER * len(text))
        options = replace(
            self._step.program.options,
            edited={**self._step.program.options.edited, self._path: text},
        )
        if not is_whole_run:
            options = replace(
                options, generations=self._generations, stop_at=self._step.candidate.key
            )
        step = rerun(self._step, options)
        is_unsure = self._verdict.cause in ("result", "no-change", "crash")
        # A step that gave no board couldn't show us where it puts one.
        return with_best_output(step, self._boards[-1:]).step if step and is_unsure else step

    def _error_of(self, text: str) -> float:
        """0 if it is right, up to 1 if some cells are wrong, and more for each fault."""
        if not (step := self._step_in(text)):
            return float("inf")
        attempts = [attempt(step, rows) for rows in self._boards]
        is_sound = not any(each.fault for each in attempts)
        if is_sound and all(e.expected == e.given for e in inner_cells(attempts, step.rule)):
            self._right_inside.add(text)
        faults = sum(2 if isinstance(e.fault, BadResultError) else 3 for e in attempts if e.fault)
        sound = [each for each in attempts if not each.fault]
        return faults + min(self._share_wrong(sound, edges) for edges in self._edges)

    def _share_wrong(self, attempts: list[Attempt], edges: str) -> float:
        answers = (right_answer(each.start, self._step.rule, edges) for each in attempts)
        expected = [cell for rows in answers for cell in chain(*rows)]
        given = (cell for each in attempts for cell in chain(*each.rows or []))
        wrong = [a for a, b in zip(expected, given, strict=True) if a != b]
        # Live and dead cells weigh the same in all, or else killing everything would look good.
        return sum(wrong.count(each) / max(expected.count(each), 1) for each in (0, 1)) / 2

    def _edges_if_right(self, text: str) -> str:
        """By the whole check, on the same sizes as before, with the program's own run."""
        if not (step := self._step_in(text, is_whole_run=True)):
            return ""
        task = replace(self._verdict.task, edges=ANY_EDGES)
        verdict = judge(Finding(step, Fit(Level.RIGHT), Attempt([])), task).verdict
        is_as_wide = self._verdict.size or not verdict.size
        has_edges = verdict.edges in [*self._edges, "endless"]
        # A step that is mended may bring a second trouble to light, in the program around it.
        is_step_right = verdict.status == "right" or verdict.name == "the program"
        return verdict.edges if is_step_right and has_edges and is_as_wide else ""

    def _without_needless_edits(self, text: str, edges: str) -> tuple[str, str]:
        for simpler in with_one_edit_undone(self._original, text):
            if (
                simpler != self._original
                and self._error_of(simpler) == 0
                and (its_edges := self._edges_if_right(simpler))
            ):
                return self._without_needless_edits(simpler, its_edges)
        return text, edges


def _moved(numbers: list[int], before: str, after: str) -> list[int]:
    """Where these lines are once an edit has added some."""
    added = after.count("\n") - before.count("\n")
    return list(dict.fromkeys(n + shift for n in numbers for shift in range(added + 1)))

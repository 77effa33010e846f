"""Searching for a few small edits that make a step right."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from ...basics.progress import report_progress
from ..edges import BORDERS, edges_followed, right_answer
from ..find.candidates import candidate_in
from ..find.fit import Fit, Level
from ..find.outputs import with_best_output
from ..find.step import Step
from ..rows import Attempt, BadResultError, Rows, attempt, size_of
from ..run.outline import names_in
from ..run.program import Program
from ..run.state import GENERATIONS, Options
from ..run.variables import ARGUMENTS, RESULT
from ..stages import Check, observe
from ..trials import random_rows
from ..verdict import Kind, Observation
from .edits import edited_texts, restored_texts
from .swap import swapped_in

# Reading and compiling a program is work too.
WORK_FOR_A_CHARACTER, _WORK_FOR_A_PROGRAM, _WORK_FOR_AN_EDIT = 3, 5_000, 1_500
_EDITS_KEPT = 3


def rerun(step: Step, options: Options) -> Step | None:
    """The same step in a new run of the program."""
    old = step.program
    try:
        program = Program(old.source, old.budget, options, like=old)
        candidate = candidate_in(program, program.outline.parts[step.candidate.key])
    except (KeyError, SyntaxError):
        return None
    return replace(step, program=program, candidate=candidate) if candidate else None


class StepSearch:
    def __init__(self, check: Check, step: Step, failure: Observation, limit: int) -> None:
        assert failure.evidence
        self._check, self._step, self._failure, self._limit = check, step, failure, limit
        self._budget, parts = step.program.budget, step.candidate.reach.parts
        self._source = next((each for each in parts if each.has_rule), parts[0]).source
        # The kinds of edges that the mended step may have.
        asked = [check.task.edges] if check.task.edges in BORDERS else []
        self._edges = [failure.edges] if failure.edges else ["clipped", "wrap", *asked]
        self._began, self._generations = self._budget.spent, GENERATIONS
        sizes = [failure.size] if failure.size else [(7, 7)]
        width, height = size_of(failure.evidence.start)
        sizes += [(7, 5), (4, 6)] if width != height and not failure.size else []
        self._boards = [*(random_rows(each, 3, 0.5) for each in sizes), failure.evidence.start]
        # A run can stop at its first generation, unless the mistake shows only after that.
        wanted = [attempt(step, each).rows for each in self._boards]
        for self._generations in (0, 1, GENERATIONS):
            quick = self._step_in(self._source.text)
            if quick and [attempt(quick, each).rows for each in self._boards] == wanted:
                break

    def search(self, most_edits: int) -> tuple[Check, int] | None:
        """Mostly one edit is enough, and the smallest board that fails shows that soonest."""
        original = self._source.text
        for edited, error in self._errors_after_edits(original, self._boards[::-1]):
            if error == 0 and (check := self._if_it_passes(edited)):
                return check, 1
            if self._budget.spent > (3 * self._limit + self._began) // 4:
                break
        # Else each edit that lessens the error is kept, and the best of them are edited further.
        texts = [(self._error_of(self._step_in(original), self._boards), original)]
        for count in range(1, most_edits + 1):
            # Edits with the same error are mostly one change in other words, so one is kept.
            improved: dict[float, str] = {}
            halfway = (self._budget.spent + self._limit) // 2
            for before, text in texts:
                for edited, error in self._errors_after_edits(text, self._boards):
                    if error == 0 and count > 1 and (check := self._if_it_passes(edited)):
                        return check, count
                    if error < before or error == 0:
                        improved.setdefault(error, edited)
                    # Once something helps, half of the work that is left is kept for going on.
                    if self._budget.spent > (halfway if improved else self._limit):
                        break
            texts = sorted(improved.items())[:_EDITS_KEPT] * (self._budget.spent < self._limit)
        return None

    def _errors_after_edits(self, text: str, boards: list[Rows]) -> Iterator[tuple[str, float]]:
        base, tried = self._step_in(text), {text, self._source.text}
        for edited in (each for each in self._edited(text) if each not in tried):
            tried.add(edited)
            report_progress()
            self._budget.spend(_WORK_FOR_AN_EDIT)
            try:
                with swapped_in(base, self._source.path, edited) as is_swapped:
                    step = self._with_its_output(base) if is_swapped else self._step_in(edited)
                    error = self._error_of(step, boards)
            except SyntaxError:
                continue
            yield edited, error

    def _edited(self, text: str) -> Iterator[str]:
        """Within the step, from a line that raised on, and wherever else its names are used."""
        candidate, added = self._step.candidate, text.count("\n") - self._source.text.count("\n")
        parts = [e.node for e in candidate.reach.parts if e.source.path == self._source.path]
        inside = {n for e in parts for n in range(e.lineno, (e.end_lineno or 0) + added + 1)}
        names = candidate.names | {candidate.name.rpartition(".")[2]}
        simple = (e for e in ast.walk(ast.parse(text)) if isinstance(e, ast.Assign | ast.Expr))
        around = {e.lineno for e in simple if names_in(ast.walk(e)) & names}
        raised = [each.number for each in self._failure.lines]
        if self._failure.cause == "never-ends":
            raised = [e.lineno for e in candidate.reach.nodes if isinstance(e, ast.While)]
        tables = [n for n in around - inside if "-1" in text.split("\n")[n - 1]]  # Of neighbors.
        groups = tables, [*raised, *sorted(inside)], sorted(around - inside)
        yield from restored_texts(text)
        for lines in filter(None, groups):
            yield from edited_texts(text, lines, self._failure.cause)

    def _step_in(self, text: str, *, is_whole_run: bool = False) -> Step | None:
        self._budget.spend(_WORK_FOR_A_PROGRAM + WORK_FOR_A_CHARACTER * len(text))
        options = self._step.program.options
        options = replace(options, edited={**options.edited, self._source.path: text})
        if not is_whole_run:
            options.generations, options.stop_at = self._generations, self._step.candidate.key
        return self._with_its_output(rerun(self._step, options))

    def _with_its_output(self, step: Step | None) -> Step | None:
        # A step that gave no board couldn't show us where it puts one.
        is_unsure = self._failure.cause in ("result", "no-change", "crash")
        if not (step and is_unsure) or (step.reading.is_stated and step.candidate.owner):
            return step
        return with_best_output(step, self._boards[:1]).step

    def _error_of(self, step: Step | None, boards: list[Rows]) -> float:
        """0 if it is right. The sooner a board goes wrong and the worse, the higher."""
        if not step:
            return float("inf")
        for number, rows in enumerate(boards):
            tried = attempt(step, rows)
            if self._failure.cause == "stale-buffer" and edges_followed([tried], step.rule):
                tried = attempt(step.advance, tried.rows or rows)  # It shows only now.
            if fault := tried.fault:
                error = 2.0 if isinstance(fault, BadResultError) else 3.0
            else:
                error = min(self._share_wrong(tried, edges) for edges in self._edges)
            if error:
                return error + 4 * (len(boards) - number)
        return 0

    def _share_wrong(self, tried: Attempt, edges: str) -> float:
        expected = list(chain(*right_answer(tried.start, self._step.rule, edges)))
        wrong = [a for a, b in zip(expected, chain(*tried.rows or []), strict=True) if a != b]
        # Live and dead cells weigh the same in all, or else killing everything would look good.
        return sum(wrong.count(each) / max(expected.count(each), 1) for each in (0, 1)) / 2

    def _if_it_passes(self, text: str) -> Check | None:
        """The whole check, on boards as varied as before."""
        if not (step := self._step_in(text, is_whole_run=True)):
            return None
        check = observe(Fit(step, [], Level.RIGHT), self._check.task)
        passed = check.first(Kind.STEP_PASSES)
        # An edit mustn't skip the step, or leave its board where the program never looks.
        run, before = check.first(Kind.RUN_FAILS), self._check.first(Kind.RUN_FAILS)
        if run and run.cause in ("crash", "unknown", "never-called") and not before:
            return None
        if step.reading.is_passed_in and step.reading.output[0] not in (RESULT, ARGUMENTS):
            return None
        is_as_wide = passed and (self._failure.size or not passed.size)
        has_its_edges = passed and passed.edges in [*self._edges, "endless"]
        return check if is_as_wide and has_its_edges else None

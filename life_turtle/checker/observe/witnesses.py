"""Weighing the experiment against the program's own run. The table is in checker/__init__.py."""

from __future__ import annotations

import ast
import traceback
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from ...basics.blame import blame, their_last_line
from ..edges import ANY_EDGES, edges_followed, likely_edges, right_answer, shows_every_case
from ..find.fit import Level
from ..find.outputs import Finding
from ..find.search import USING_ADVICE
from ..find.step import Step
from ..rows import Attempt, attempt, describe_size, size_of
from ..run.program import Program
from ..run.record import Crash
from ..run.source import USING
from ..verdict import Evidence, Mistake, Note, Task, Verdict
from . import mistakes
from .animation import Failure, failure_in
from .assumptions import Doubt, Kind, doubts_about
from .crashes import first_crash, is_python_2, is_their_own_doing
from .experiment import Experiment, for_the_edges_asked
from .notes import notes_on
from .own_run import LifeSeen, OwnRun, life_seen
from .parts import NOTHING_DONE, spoiled_by_the_program

_GENERATIONS_TO_STAND_ALONE, _LIVE_CELLS_TO_STAND_ALONE = 2, 150


class Judgment(NamedTuple):
    verdict: Verdict
    step: Step | None = None
    # Whether the mistake shows in the step alone, on the verdict's evidence.
    is_in_the_step: bool = False
    # What ended the program's own run, if that is the trouble.
    error: BaseException | None = None


def judge(found: Finding, task: Task) -> Judgment:
    step, candidate = found.step, found.step.candidate
    verdict, attempts = Experiment(step, task).verdict()
    is_in_the_file = candidate.part and candidate.is_function and candidate.part.name != USING
    where = f", at {candidate.part.line.place}" if candidate.part and is_in_the_file else ""
    scope = f"The step was taken to be {candidate.name}{where}. It was tried on {verdict.scope}."
    verdict = replace(verdict, name=candidate.name, scope=scope)
    if not step.program.source:  # A function that was handed to us has no run of its own.
        return Judgment(verdict, step, is_in_the_step=verdict.status == "wrong")
    if verdict.status == "right" or verdict.has_other_edges:
        return _after_a_pass(OwnRun(step), verdict)
    return _after_a_failure(found, OwnRun(step), verdict, attempts)


def _after_a_pass(run: OwnRun, verdict: Verdict) -> Judgment:
    step, crash = run.step, first_crash(run.step.program)
    verdict = replace(verdict, notes=(*notes_on(run), *verdict.notes))
    if failure := failure_in(run):
        return Judgment(_spoiled(verdict, failure), step, error=failure.error)
    if run.generations and all(map(run.strays, run.generations)):
        return Judgment(_unchecked(verdict, mistakes.OWN_RUN_STRAYS), step)
    # It calls itself without end, or has a test that fails: neither says that its Life is wrong.
    is_harmless = crash and isinstance(crash.error, RecursionError | AssertionError)
    if crash and crash.is_undisturbed and not (is_harmless or step.program.is_notebook):
        reason = mistakes.PYTHON_2 if is_python_2(crash.error) else mistakes.STOPS_HERE
        return Judgment(_unchecked(verdict, reason), step, error=crash.error)
    if crash:
        why = "" if crash.is_undisturbed else ", perhaps because of something that we made up"
        words = f"Its own run wasn't checked. It stopped here{why}: {_in_a_line(crash.error)}"
        verdict = replace(verdict, notes=(*verdict.notes, Note(words)))
    lines = tuple(each.line for each in verdict.notes if each.line)
    return Judgment(replace(verdict, lines=lines), step, is_in_the_step=verdict.has_other_edges)


def _spoiled(verdict: Verdict, failure: Failure) -> Verdict:
    evidence, asked = None, verdict.task.edges
    if failure.generation:
        start, given, _ = failure.generation
        edges = verdict.edges if asked == ANY_EDGES else asked
        evidence = Evidence(start, right_answer(start, verdict.task.rule, edges), given, edges)
    return replace(
        verdict,
        status="wrong",
        name="the program",
        has_other_edges=False,
        mistake=failure.mistake,
        evidence=evidence,
        lines=(failure.line,) if failure.line else (),
        parts=spoiled_by_the_program(verdict.parts),
    )


def _after_a_failure(
    found: Finding, run: OwnRun, verdict: Verdict, attempts: list[Attempt]
) -> Judgment:
    step, task, crash = found.step, verdict.task, first_crash(found.step.program)
    error = next(filter(None, (each.error for each in attempts)), None)
    if error and is_python_2(error):
        return Judgment(_unchecked(verdict, mistakes.PYTHON_2), step, error=error)
    if step.candidate.part and _is_not_written(step.candidate.part.node):
        verdict = replace(verdict, mistake=mistakes.NOT_WRITTEN, evidence=None, parts=NOTHING_DONE)
        return Judgment(replace(verdict, lines=(step.candidate.part.line,)), step)
    doubts = doubts_about(found, verdict, attempts)
    if error and traceback.extract_tb(error.__traceback__)[-1].name == USING:
        doubts.insert(0, Doubt(Kind.INTERFERENCE, f"it stops itself: {_in_a_line(error)}"))
    if task.name:
        doubts = [each for each in doubts if each.kind is Kind.INTERFERENCE]
    elif seen := _life_where_we_failed(run):
        if by_itself := _by_own_run_alone(step.program, seen, task):
            return Judgment(by_itself)
        doubts.insert(0, Doubt(Kind.GUESS, "its own run follows the rule, so we misread it", True))
    elif _strays_alike(run, found.fit.level) or _crashes_alike(verdict, crash, error):
        doubts = [each for each in doubts if each.kind is not Kind.GUESS]
    if not doubts:
        return Judgment(verdict, step, is_in_the_step=True)
    if crash and is_their_own_doing(step.program, crash):
        return _crashed(crash.error, task)
    reason = f"We tried {verdict.name} and didn't get the next generation, but {doubts[0].words}."
    advice = USING_ADVICE if doubts[0].can_be_told and task.name != USING else ""
    return Judgment(_unchecked(verdict, Mistake("", reason, advice)), step)


def _is_replayed(step: Step, generations: list[Attempt]) -> bool:
    """Whether our experiment does with these boards just what the program's own run did."""
    return all(attempt(step, each.start).rows == each.rows for each in generations)


def _life_where_we_failed(run: OwnRun) -> LifeSeen | None:
    seen = life_seen(run.step.program, run.step.rule, run.parts_around)
    return next((each for each in seen if not _is_replayed(run.step, each.generations)), None)


def _strays_alike(run: OwnRun, level: Level) -> bool:
    """Whether the program itself gets our wrong answers, and takes them for the next generation."""
    # Experiments start from where the run ended, and its first generation may be a special one.
    later = run.generations[1:] or run.generations
    goes_on = any(run.strays(a) and a.rows == b.start for a, b in pairwise(run.generations))
    is_whole = goes_on or level >= Level.RIGHT_INSIDE
    return is_whole and any(map(run.strays, run.generations)) and _is_replayed(run.step, later)


def _crashes_alike(verdict: Verdict, crash: Crash | None, error: BaseException | None) -> bool:
    if not (verdict.cause == "crash" and crash and error and type(crash.error) is type(error)):
        return False
    one, other = (
        their_last_line(traceback.extract_tb(e.__traceback__)) for e in (crash.error, error)
    )
    return bool(one and other and (one.filename, one.lineno) == (other.filename, other.lineno))


def without_a_step(program: Program, task: Task, reason: Mistake) -> Judgment:
    """With no experiment, there is still the program's own run."""
    parts = [] if task.name else list(program.outline.parts.values())
    for seen in life_seen(program, task.rule, parts):
        if verdict := _by_own_run_alone(program, seen, task):
            return Judgment(verdict)
    crash = first_crash(program)
    if crash and is_their_own_doing(program, crash) and any(each.has_rule for each in parts):
        return _crashed(crash.error, task)
    if crash and is_python_2(crash.error):
        return Judgment(Verdict("unchecked", task, mistake=mistakes.PYTHON_2), error=crash.error)
    error = crash.error if crash and crash.is_undisturbed else None
    return Judgment(Verdict("unchecked", task, mistake=reason), error=error)


def _by_own_run_alone(program: Program, seen: LifeSeen, task: Task) -> Verdict | None:
    """A run that is long and lively enough, and has life at its edges, needs no experiment."""
    generations, rule, size = seen.generations, task.rule, size_of(seen.generations[0].start)
    fitting = [e for e in likely_edges(task.edges) if edges_followed(generations, rule, e) == e]
    is_enough = (
        len(generations) >= _GENERATIONS_TO_STAND_ALONE
        and sum(sum(chain(*each.start)) for each in generations) >= _LIVE_CELLS_TO_STAND_ALONE
        and all(size_of(each.start) == size for each in generations)
        and shows_every_case(generations, rule)
    )
    if not is_enough or len(fitting) != 1 or task.size not in (None, size) or first_crash(program):
        return None
    name = seen.part.name or f"the loop at {seen.part.line.place}"
    scope = (
        f"We couldn't give {name} boards of our own, so this rests on {len(generations)} "
        f"generations of its own run, on {describe_size(size)}."
    )
    return for_the_edges_asked(Verdict("right", task, name, scope, fitting[0], size=size))


def _crashed(error: BaseException, task: Task) -> Judgment:
    verdict = Verdict("wrong", task, "the program", mistake=mistakes.crash(error))
    return Judgment(replace(verdict, parts=NOTHING_DONE), error=error)


def _unchecked(verdict: Verdict, reason: Mistake) -> Verdict:
    return Verdict("unchecked", verdict.task, verdict.name, size=verdict.size, mistake=reason)


def _in_a_line(error: BaseException) -> str:
    return blame(error).splitlines()[0]


def _is_not_written(node: ast.stmt) -> bool:
    """Whether it is a function of only a docstring, `pass`, `...` or `raise`."""

    def is_empty(statement: ast.stmt) -> bool:
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        return is_text or isinstance(statement, ast.Pass | ast.Raise)

    return isinstance(node, ast.FunctionDef) and all(map(is_empty, node.body))

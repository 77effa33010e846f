"""A right step can be spoiled by the loop around it, which shows only over several generations."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...basics.rule import Rule
from ..edges import BORDERS, right_answer, with_border
from ..find.step import RETURNED, Bench, Plan, ProgramStep
from ..formats import Coordinates
from ..judge import mistakes
from ..judge.diagnosis import diagnose
from ..judge.parts import all_but
from ..judging import smallest_failure
from ..likeness import RESEMBLES, RIGHT
from ..rows import Rows, attempt
from ..run.outline import Part, names_in, walk
from ..trials import random_rows
from ..verdict import Mistake, Verdict
from .choosing import calls, repeated_parts, runs
from .experiment import Finding

# A loop may step on only some of its laps, to slow the game down.
_MOST_IDLE_LAPS = 6


class Spoiled(NamedTuple):
    verdict: Verdict
    # What has to be run to see it, and for how many generations.
    plan: Plan
    generations: int


def spoiled(
    bench: Bench, step: Finding, findings: Sequence[Finding], right: Verdict
) -> Spoiled | None:
    around = [each for each in findings if runs(each, step)]
    loops = [each for each in around if each.part in repeated_parts(bench)]
    if dropping := _dropping_loop(bench, step, around):
        plan = replace(dropping.plan, output=dropping.plan.inputs[0])
        return _shown(bench, plan, 1, mistakes.DROPPED_RESULT, right)
    if loops and not any(each.likeness == RIGHT for each in loops):
        for loop in (each for each in loops if each.likeness >= RESEMBLES):
            found = diagnose(loop.attempts, right.rule, right.edges)
            if found and found.mistake is mistakes.IN_PLACE:  # Its two boards have become one.
                return _shown(bench, loop.plan, 1, found.mistake, right)
    has_callers = any(calls(bench, part, step) for part in bench.program.outline.parts.values())
    widest = [each for each in loops if each.likeness == RIGHT] or [step] * (not has_callers)
    if widest and all(_goes_stale(bench, each.plan, right) for each in widest):
        return _shown(bench, widest[0].plan, 3, mistakes.STALE_BUFFER, right)
    return None


def run_for(generations: int, step: ProgramStep, rows: Rows) -> Rows:
    rows = step(rows)
    for _ in range(generations - 1):
        rows = next_change(step, rows)
    return rows


def next_change(step: ProgramStep, rows: Rows) -> Rows:
    laps = (step.again() for _ in range(_MOST_IDLE_LAPS))
    return next((each for each in laps if each != rows), rows)


def right_after(generations: int, rule: Rule, edges: str, rows: Rows) -> Rows:
    for _ in range(generations):
        rows = right_answer(rows, rule, edges)
    return rows


def _goes_stale(bench: Bench, plan: Plan, right: Verdict) -> bool:
    """Only if it does every time: a loop may also add a glider now and then, or start afresh."""
    step = ProgramStep(bench, plan)
    if (
        isinstance(plan.form, Coordinates) or right.edges == "endless"
    ):  # Life leaves the window that we can see.
        return False
    for seed in range(3):
        start = _start_for(step, seed, right.edges)
        rows = attempt(partial(run_for, 3, step), start).rows
        allowed = (right_after(n, right.rule, right.edges, start) for n in range(1, 7))
        if not rows or rows in allowed or rows != attempt(partial(run_for, 3, step), start).rows:
            return False
    return True


def _start_for(step: ProgramStep, seed: int, edges: str) -> Rows:
    """A program that never writes to its border counts on that being dead in both of its boards."""
    rows = random_rows(step.size, seed)
    return with_border(rows, rows, "dead-border") if edges in BORDERS else rows


def _dropping_loop(bench: Bench, step: Finding, around: Sequence[Finding]) -> Finding | None:
    """A loop that calls the step, does nothing with what that returns, and changes no board."""
    outline, output = bench.program.outline, step.plan.output
    if not (output and output.path[0] == RETURNED and step.outputs == 1):
        return None
    repeated = repeated_parts(bench)
    loops = [e for e in around if e.part in repeated or any(map(e.part.is_inside, repeated))]
    loops = [each for each in loops if each is not step]
    if any(each.error or _advances(bench, each) for each in loops):
        return None
    callers = [part for part in repeated if calls(bench, part, step)]
    nodes = list(walk(e.node for part in callers for e in outline.reach(part).parts))
    is_unused = loops and _is_unused(step.part, nodes)
    return loops[0] if is_unused and not all(_only_times(bench, e) for e in callers) else None


def _only_times(bench: Bench, loop: Part) -> bool:
    """To measure a step's speed, it is called over and over and the result isn't needed."""
    has_a_clock = re.search(r"\b(time|perf_counter|process_time)\(\)", bench.program.source.text)
    is_one_line = (loop.node.end_lineno or 0) - loop.node.lineno <= 1
    return bool(has_a_clock) and isinstance(loop.node, ast.For) and is_one_line


def _advances(bench: Bench, loop: Finding) -> bool:
    """Whether any of the boards that it leaves differ from one lap to the next."""
    step = ProgramStep(bench, loop.plan)
    start = loop.attempts[0].start
    first, later = (attempt(partial(run_for, n, step), start).rows for n in (1, 3))
    return first != later or loop.is_in_place


def _is_unused(step: Part, nodes: list[ast.AST]) -> bool:
    """Whether each call stands alone, or sets a name whose value goes to no other variable."""
    sites = {n for n in nodes if isinstance(n, ast.Call) and step.name in names_in([n.func])}
    kept = set[str]()
    for node in nodes:
        match node:
            case ast.Expr(value):
                sites.discard(value)
            case ast.Assign([ast.Name(name)], value) if value in sites:
                sites.discard(value)
                kept.add(name)
    stored = (
        node.value for node in nodes if isinstance(node, ast.Assign | ast.Return) and node.value
    )
    timers = (
        n
        for n in nodes
        if isinstance(n, ast.Call)
        and names_in([n.func]) & {"after", "ontimer", "append", "partial"}
    )
    return not sites and not kept & names_in(walk([*stored, *timers]))


def _shown(
    bench: Bench, plan: Plan, generations: int, mistake: Mistake, right: Verdict
) -> Spoiled | None:
    step = ProgramStep(bench, plan)
    edges = "clipped" if right.edges == "endless" else right.edges
    # The first generation that is wrong, and a board that shows it.
    for count in range(1, generations + 1):
        run, expect = partial(run_for, count, step), partial(right_after, count, right.rule, edges)
        attempts = [attempt(run, _start_for(step, seed, edges)) for seed in range(2)]
        if evidence := smallest_failure(run, expect, attempts, edges, keep_size=True):
            start = right_after(count - 1, right.rule, edges, evidence.start)
            parts = all_but("all cells at once") | {"edges": right.parts["edges"]}
            verdict = replace(
                right, status="wrong", has_other_edges=False, mistake=mistake, parts=parts
            )
            return Spoiled(
                replace(verdict, evidence=evidence._replace(start=start)), plan, generations
            )
    return None

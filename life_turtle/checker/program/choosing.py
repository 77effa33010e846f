"""Choosing the step from among all that the experiments found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

from ..find.candidates import SURELY_A_STEP, list_candidates
from ..find.step import Bench, Plan
from ..formats import Grid
from ..likeness import RESEMBLES, RIGHT, RIGHT_INSIDE
from ..run.outline import Part
from ..run.watchdog import WATCHDOG
from .certainty import is_plainly_a_step, is_repeatable
from .experiment import Experiment, Finding

_SECONDS_TO_SEARCH = 6


def try_candidates(bench: Bench, experiment: Experiment, name: str) -> list[Finding]:
    """The most telling finding for each candidate."""
    program, deadline = bench.program, WATCHDOG.seconds + _SECONDS_TO_SEARCH
    results: list[Finding] = []
    for part in list_candidates(program, name):
        has_found = any(each.likeness >= RESEMBLES for each in results)
        if WATCHDOG.seconds > deadline or (has_found and not _may_matter(bench, part, results)):
            continue
        findings = experiment.on_own_boards(part)
        is_settled = any(each.is_telling and not _is_in_doubt(each) for each in _lifelike(findings))
        is_a_caller = any(calls(bench, part, each) for each in _lifelike(results))
        if not is_settled and not (is_a_caller and any(e.likeness == RIGHT for e in results)):
            findings += experiment.on_new_boards(part)
        # Nothing can be told from a failure, if the right way to call it may not have been tried.
        if _lifelike(findings) or (findings and part not in experiment.unfinished):
            results.append(_most_telling(bench, findings))
        elif findings:
            results.append(Finding(part, Plan(part.key), findings[0].attempts))
    return results


def _may_matter(bench: Bench, part: Part, results: Sequence[Finding]) -> bool:
    """Once there is a step, only its callers and its rivals do."""
    outline = bench.program.outline
    if any(calls(bench, part, each) for each in _lifelike(results)):
        return True
    is_helper = any(part.key in each.called for each in _lifelike(results) if each.part.is_function)
    return outline.reach(part).has_rule and not is_helper


def calls(bench: Bench, part: Part, finding: Finding) -> bool:
    return bench.program.outline.contains(part, finding.part)


def _lifelike(findings: Sequence[Finding]) -> list[Finding]:
    return [each for each in findings if each.likeness >= RESEMBLES]


def _is_in_doubt(finding: Finding) -> bool:
    """It went wrong, but that may be because of an argument that we made up."""
    return finding.likeness < RIGHT and any("argument" in each for each in finding.relied_on)


def _gives_birth(finding: Finding) -> bool:
    pairs = (zip(chain(*e.start), chain(*e.rows or []), strict=False) for e in finding.attempts)
    return (0, 1) in chain(*pairs)


def _most_telling(bench: Bench, findings: list[Finding]) -> Finding:
    def rank(each: Finding) -> tuple[object, ...]:
        lenient = getattr(each.plan.output and each.plan.output.form, "others", None) is not None
        score = each.likeness * (each.likeness >= RESEMBLES)
        is_right_in_place = each.likeness == RIGHT and each.is_in_place
        has_output = bool(each.plan.output) and not lenient
        is_telling = bool(score) and each.is_telling
        is_sure = bool(score) and not _is_in_doubt(each)
        # A dict of every cell, taken for one of just the live cells, would never give birth.
        has_births = is_sure and _gives_birth(each)
        return (
            is_sure,
            has_births,
            score,
            is_telling,
            is_right_in_place,
            has_output,
            not each.attempts[0].fault,
        )

    findings = sorted(_without_negatives(findings), key=rank, reverse=True)
    best = findings[0]
    close = (each for each in findings[:4] if rank(each)[5] and each.likeness > best.likeness - 0.3)
    return (
        best
        if best.likeness == RIGHT
        else next((e for e in close if is_repeatable(bench, e)), best)
    )


def _without_negatives(findings: list[Finding]) -> Iterator[Finding]:
    """Wrong code may look a little like Life with dead and alive swapped. The likelier way round
    was tried first, and it stands unless the other is clearly better."""
    scores: dict[tuple[object, object], float] = {}
    for each in findings:
        if each.plan.inputs and isinstance(form := each.plan.form, Grid):
            other_way = scores.get((form.alive, form.dead), -1)
            is_doubtful = other_way >= (0 if form.alive == 0 else RESEMBLES)
            if is_doubtful and each.likeness < RIGHT_INSIDE and each.likeness < other_way + 0.5:
                continue
            values = form.dead, form.alive
            scores[values] = max(each.likeness, scores.get(values, 0))
        yield each


def choose(bench: Bench, findings: Sequence[Finding], is_named: bool) -> list[Finding]:
    """The step; or else several that disagree, or none."""
    steps = [
        each
        for each in findings
        if each.likeness == RIGHT
        or (each.likeness >= RESEMBLES and is_repeatable(bench, each))
        or is_plainly_a_step(bench, each, is_named)
    ]
    # Of a function and its callers, the one that is most like Life speaks for all.
    steps.sort(key=lambda each: -round(each.likeness, 1) * (each.likeness >= RESEMBLES))
    rivals: list[Finding] = []
    for each in steps:
        if not any(_are_related(each, other, steps) for other in rivals):
            rivals.append(each)
    if len(rivals) > 1:
        rivals = [each for each in rivals if _is_used(bench, each)] or rivals
    if all(each.likeness == RIGHT for each in rivals):
        return rivals[:1]
    named = [each for each in rivals if SURELY_A_STEP.search(each.part.name)]
    return named if len(named) == 1 else rivals


def _are_related(first: Finding, second: Finding, steps: Sequence[Finding]) -> bool:
    return any(runs(outer, first) and runs(outer, second) for outer in steps)


def runs(outer: Finding, inner: Finding) -> bool:
    """Whether running the one was seen to run the other."""
    function = inner.part if inner.part.is_function else inner.part.function
    is_called = function is not None and function.key in outer.called
    return outer is inner or is_called or inner.part.is_inside(outer.part)


def _is_used(bench: Bench, finding: Finding) -> bool:
    program, part = bench.program, finding.part
    if not part.is_function or program.was_called(part):
        return True
    return any(each is part or calls(bench, each, finding) for each in repeated_parts(bench))


def repeated_parts(bench: Bench) -> list[Part]:
    """The main loops, and the functions that a timer or a button would call."""
    outline = bench.program.outline
    callbacks = {getattr(code, "co_name", "") for code in bench.program.pretense.callbacks}
    return [
        part
        for part in outline.parts.values()
        if (part.name in callbacks if part.is_function else outline.is_main_loop(part))
    ]

"""From a judgment to the lines that the learner should look at."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from ...basics.words import listed
from ..edges import ANY_EDGES, BORDERS, EDGES
from ..find.fit import sample_boards
from ..find.step import Step
from ..judge.diagnosis import Diagnosis
from ..judge.parts import parts_done
from ..judge.witnesses import Judgment
from ..rows import BadResultError, attempt
from ..run.program import Program
from ..trials import SQUARES, trial_boards
from ..verdict import Verdict
from .counts import count_in
from .crash import crash_site
from .repair import Repair, rerun
from .smaller import with_a_small_board
from .stage import Stage, stage_at_fault
from .suspects import Statement, around_a_crash, around_the_step, in_stage, statements_of
from .tracing import lines_run

_MOST_LINES = 3


def locate(program: Program, judgment: Judgment) -> Iterator[Verdict]:
    """The verdict again, each time that more is known. The search for a repair comes last."""
    verdict, step, is_in_the_step, error = judgment
    if is_in_the_step and step and verdict.evidence:
        error = attempt(step, verdict.evidence.start).error
    crash = crash_site(program, error) if error and not isinstance(error, BadResultError) else None
    if crash:
        seen = (crash.sentence,) if crash.sentence else ()
        verdict = replace(verdict, observations=seen, lines=(crash.line,))
    # Other edges may be just what was meant, unless an assignment's step skips its border.
    is_a_choice = verdict.has_other_edges and not (verdict.edges in BORDERS and verdict.task.name)
    if is_a_choice or not (is_in_the_step and step and step.candidate.part and verdict.evidence):
        yield verdict
        return
    statements = statements_of(step)
    edges = _edges_meant(verdict, statements)
    if crash:
        likely = around_a_crash(statements, crash)
        verdict = (
            _with_credit_for_the_inside(step, verdict)
            if isinstance(error, LookupError)
            else verdict
        )
    else:
        count = count_in(step)
        stage, sentences, particular = stage_at_fault(step, count, verdict, edges[0])
        likely = in_stage(statements, stage, count)
        if stage is Stage.COUNT and verdict.cause in ("negative-index", "edges"):
            # First the lines that run for that edge alone, and then those that read a neighbor.
            special = particular if verdict.cause == "edges" else set()
            likely.sort(key=lambda e: (e.node.lineno not in special, "[" not in e.line.text))
        verdict = _where_it_shows(replace(verdict, observations=sentences), step, stage, likely)
    yield verdict
    likely = [*(each for each in statements if each.has_no_effect), *likely]
    if repaired := _repaired(step, verdict, edges, likely, statements):
        seen_at = verdict.lines if crash and crash.sentence else ()
        yield replace(repaired, lines=tuple(dict.fromkeys(repaired.lines + seen_at)))


def _edges_meant(verdict: Verdict, statements: list[Statement]) -> list[str]:
    """The kinds that its author may have been aiming for, likeliest first."""
    asked = verdict.task.edges
    if verdict.edges:
        return [asked if verdict.has_other_edges else verdict.edges]
    text = "".join(ast.unparse(each.node) for each in statements)
    kinds = ["wrap", "clipped"] if "%" in text else ["clipped", "wrap"]
    may_have_a_border = asked in BORDERS or (asked == ANY_EDGES and "range(1," in text)
    return [*kinds, *BORDERS] if may_have_a_border else kinds


def _with_credit_for_the_inside(step: Step, verdict: Verdict) -> Verdict:
    """A crash at the edge hides whether the rule is right, so let cells out there read as dead."""
    forgiving = rerun(step, replace(step.program.options, is_forgiving=True))
    if not (forgiving and verdict.mistake):
        return verdict
    boards = trial_boards([verdict.size] if verdict.size else SQUARES)
    attempts = [attempt(forgiving, rows) for rows in boards]
    parts = parts_done(attempts, Diagnosis(verdict.mistake), step.rule, verdict.task.edges)
    parts |= {"edges": 0, "oblong boards": 0}
    return replace(verdict, parts=max(verdict.parts, parts, key=lambda each: sum(each.values())))


def _where_it_shows(
    verdict: Verdict, step: Step, stage: Stage | None, likely: list[Statement]
) -> Verdict:
    """Until there is a repair, all that we can name is the stage that goes wrong."""
    if stage is Stage.COUNT:
        likely = [each for each in likely if not each.only_passes_on] or likely
    elif stage is Stage.END:
        own = [each for each in statements_of(step) if each.part is step.candidate.part]
        likely = own[-1:] if step.candidate.is_function else []
    if not (stage and likely):
        return verdict
    lines = tuple(dict.fromkeys(each.line for each in likely))[:_MOST_LINES]
    return replace(
        verdict, lines=lines, about_lines=f"{stage.value} {listed([e.place for e in lines])}."
    )


def _repaired(
    step: Step,
    verdict: Verdict,
    edges: list[str],
    likely: list[Statement],
    statements: list[Statement],
) -> Verdict | None:
    path, source = (likely or statements)[0].path, (likely or statements)[0].part.source
    small = with_a_small_board(step, verdict)
    tried, judged = (
        (small.step, small.verdict)
        if small and small.step and small.verdict.evidence
        else (step, verdict)
    )
    # A test that is never true is mended before anything else gets to make up for it.
    ran = lines_run(tried, sample_boards(tried.size), path) if verdict.cause != "crash" else set()
    never_true = [each for each in likely + statements if each.is_never_true(ran)]
    first, second, third = (
        [each.node.lineno for each in some if each.path == path]
        for some in (never_true, likely, [*statements, *around_the_step(step, statements)])
    )
    repair = Repair(tried, judged, path, edges)
    # The line that the board in the report points to comes first.
    if not (
        numbers := sorted(repair.lines([first, second, third]), key=lambda each: each not in second)
    ):
        return None
    line, *more = lines = tuple(map(source.line, numbers))
    result = "makes the step right"
    if not repair.mended_edges:
        result = "makes every inner cell right. At the edges, something else is wrong too"
    elif verdict.task.edges not in (repair.mended_edges, ANY_EDGES):
        result += f" for {EDGES[repair.mended_edges]}"
    words = f"Look at {line.place}. A small change there {result}."
    if more:
        places = listed([each.place for each in more])
        words = f"Look at {line.place} first. There is more, at {places}. Changing those {result}."
    return replace(verdict, lines=lines, about_lines=words)

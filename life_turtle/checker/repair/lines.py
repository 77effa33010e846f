"""From a judgment to the lines that the learner should look at."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from ...basics.words import listed
from ..edges import ANY_EDGES, BORDERS, EDGES
from ..find.fit import sample_boards
from ..find.step import Step
from ..observe.counts import count_in
from ..observe.crash_site import crash_site
from ..observe.parts import parts_done
from ..observe.symptoms import Diagnosis
from ..observe.tracing import lines_run
from ..observe.witnesses import Judgment
from ..rows import BadResultError, attempt
from ..run.program import Program
from ..trials import SQUARES, trial_boards
from ..verdict import Line, Verdict
from .search import Mending, Repair, rerun
from .smaller import with_a_small_board
from .stage import Stage, stage_at_fault
from .suspects import Statement, around_a_crash, around_the_step, in_stage, statements_of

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
    small, on_small = _quickest(step, verdict)
    # A test that is never true is mended before anything else gets to make up for it.
    never_true = _never_true(small, statements) if verdict.cause != "crash" else []
    suspects = [*(each for each in statements if each.has_no_effect), *likely]
    first = [each for each in suspects + statements if each in never_true]
    rest = [*statements, *around_the_step(step, statements)]
    if repaired := _repaired(small, on_small, edges, [first, suspects, rest]):
        lines, words = repaired
        seen_at = verdict.lines if crash and crash.sentence else ()
        yield replace(verdict, lines=tuple(dict.fromkeys(lines + seen_at)), about_lines=words)
    elif not crash and never_true:
        likely.sort(key=lambda each: each not in never_true)
        yield _where_it_shows(verdict, step, stage, likely)


def _edges_meant(verdict: Verdict, statements: list[Statement]) -> list[str]:
    """The kinds that its author may have been aiming for, likeliest first."""
    asked = verdict.task.edges
    if verdict.edges:
        return [asked if verdict.has_other_edges else verdict.edges]
    text = "".join(ast.unparse(each.node) for each in statements)
    kinds = ["wrap", "clipped"] if "%" in text else ["clipped", "wrap"]
    may_have_a_border = asked in BORDERS or (asked == ANY_EDGES and "range(1," in text)
    return [*kinds, *BORDERS] if may_have_a_border else kinds


def _never_true(step: Step, statements: list[Statement]) -> list[Statement]:
    """The `if` statements whose branch is not taken once, on a few lively boards."""
    paths = dict.fromkeys(each.path for each in statements if isinstance(each.node, ast.If))
    ran = {path: lines_run(step, sample_boards(step.size), path) for path in paths}
    return [each for each in statements if each.is_never_true(ran.get(each.path, set()))]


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


def _quickest(step: Step, verdict: Verdict) -> tuple[Step, Verdict]:
    """The same mistake on a small board, if the program can be given one."""
    small = with_a_small_board(step, verdict)
    if small and small.step and small.verdict.evidence:
        return small.step, small.verdict
    return step, verdict


def _repaired(
    step: Step, verdict: Verdict, edges: list[str], groups: list[list[Statement]]
) -> tuple[tuple[Line, ...], str] | None:
    """The lines to change, and a sentence about them."""
    _, suspects, rest = groups
    source = (suspects or rest)[0].part.source
    numbers = [[e.node.lineno for e in group if e.path == source.path] for group in groups]
    if not (mending := Repair(step, verdict, source.path, edges).search(numbers)):
        return None
    # The line that the board in the report points to comes first.
    lines = tuple(map(source.line, sorted(mending.lines, key=lambda each: each not in numbers[1])))
    return lines, _in_words(mending, lines, verdict.task.edges)


def _in_words(mending: Mending, lines: tuple[Line, ...], asked: str) -> str:
    first, *more = (each.place for each in lines)
    result = "makes the step right"
    if not mending.edges:
        result = "makes every inner cell right. At the edges, something else is wrong too"
    elif asked not in (mending.edges, ANY_EDGES):
        result += f" for {EDGES[mending.edges]}"
    if more:
        return f"Look at {first} first. There is more, at {listed(more)}. Changing those {result}."
    if mending.only_adds:
        return f"Something is missing after {first}. Adding it {result}."
    return f"Look at {first}. A small change there {result}."

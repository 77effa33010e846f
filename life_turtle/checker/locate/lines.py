"""From a judgment to the lines that the learner should look at."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from ...basics.words import listed
from ..edges import ANY_EDGES, BORDERS, EDGES
from ..find.step import Step
from ..judge.diagnosis import Diagnosis
from ..judge.parts import parts_done
from ..judge.witnesses import Judgment
from ..rows import BadResultError, attempt
from ..run.outline import names_in
from ..run.program import Program
from ..trials import SQUARES, trial_boards
from ..verdict import Line, Verdict
from .counts import count_in, watch
from .crash import CrashSite, crash_site
from .edits import own_nodes
from .repair import Repair, rerun
from .smaller import with_a_small_board
from .suspects import Statement, around_a_crash, stage_at_fault, statements_of, suspects

_MOST_LINES = 3
_STAGES = {
    "count": "The count is made at",
    "decision": "The decision is made at",
    "store": "The new cells are stored at",
    "rest": "The count is used at",
    "end": "It ends at",
}


def locate(program: Program, judgment: Judgment) -> Iterator[Verdict]:
    """The verdict again, each time that more is known. The search for a repair comes last."""
    verdict, step, is_in_the_step, error = judgment
    if is_in_the_step and step and verdict.evidence:
        error = attempt(step, verdict.evidence.start).error
    crash = crash_site(program, error) if error and not isinstance(error, BadResultError) else None
    if crash:
        seen = (crash.sentence,) if crash.sentence else ()
        verdict = replace(verdict, observations=seen, lines=(crash.line,))
    if not (is_in_the_step and step and step.candidate.part and verdict.evidence):
        yield verdict
        return
    if verdict.has_other_edges and not (verdict.edges in BORDERS and verdict.task.name):
        yield verdict  # Its edges may be just what was meant.
        return
    if isinstance(error, LookupError):
        verdict = _with_credit_for_the_inside(step, verdict)
    statements = statements_of(step)
    edges = _edges_meant(step, verdict, statements)
    if crash:
        likely = around_a_crash(statements, crash)
    else:
        count = count_in(step)
        watched = count and watch(step, count, verdict.evidence, edges[0])
        stage = stage_at_fault(verdict.cause, watched)
        likely = suspects(statements, stage, count)
        verdict = replace(verdict, observations=tuple(watched.sentences) if watched else ())
        verdict = _where_it_shows(verdict, step, stage, likely)
    yield verdict
    if (small := with_a_small_board(step, verdict)) and small.step and small.verdict.evidence:
        step, sample = small.step, small.verdict
    else:
        sample = verdict
    path = (likely or statements)[0].where[0]
    others = [*statements, *_set_up(step, statements)]
    repair = Repair(step, sample, path, edges)
    if numbers := repair.lines(likely, others):
        source = next(each for each in program.sources.values() if each.path == path)
        # The line that the board in the report points to comes first.
        numbers.sort(key=lambda number: number not in [each.node.lineno for each in likely])
        lines = tuple(map(source.line, numbers))
        yield replace(
            verdict,
            lines=_with_crash(lines, crash, verdict),
            about_lines=_about_a_repair(lines, verdict, repair.mended_edges),
        )


def _with_crash(
    lines: tuple[Line, ...], crash: CrashSite | None, verdict: Verdict
) -> tuple[Line, ...]:
    return (*lines, crash.line) if crash and crash.sentence and crash.line not in lines else lines


def _edges_meant(step: Step, verdict: Verdict, statements: list[Statement]) -> list[str]:
    """The kinds that its author may have been aiming for, likeliest first."""
    asked = verdict.task.edges
    if verdict.has_other_edges or verdict.edges:
        return [asked if verdict.has_other_edges else verdict.edges]
    texts = " ".join(each.line.text for each in statements).replace(" ", "")
    kinds = ["wrap", "clipped"] if "%" in texts else ["clipped", "wrap"]
    return [
        *kinds,
        *(BORDERS if asked in BORDERS or (asked == ANY_EDGES and "range(1," in texts) else ()),
    ]


def _with_credit_for_the_inside(step: Step, verdict: Verdict) -> Verdict:
    """A crash at the edge hides whether the rule is right, so let cells out there read as dead."""
    if not (forgiving := rerun(step, replace(step.program.options, is_forgiving=True))):
        return verdict
    attempts = [
        attempt(forgiving, rows)
        for rows in trial_boards([verdict.size] if verdict.size else SQUARES)
    ]
    assert verdict.mistake
    parts = parts_done(attempts, Diagnosis(verdict.mistake), step.rule, verdict.task.edges)
    parts |= {"edges": 0, "oblong boards": 0}
    return (
        replace(verdict, parts=parts)
        if sum(parts.values()) > sum(verdict.parts.values())
        else verdict
    )


def _where_it_shows(verdict: Verdict, step: Step, stage: str, likely: list[Statement]) -> Verdict:
    """Until there is a repair, all that we can name is the stage that goes wrong."""
    if stage == "count":
        likely = [each for each in likely if _adds_up(each.node)] or likely
        if verdict.cause in ("negative-index", "edges"):  # Those that read a neighbor come first.
            likely = sorted(likely, key=lambda each: "[" not in each.line.text)
    elif stage == "end":
        likely = [
            e for e in statements_of(step) if e.part is step.candidate.part and e.part.is_function
        ][-1:]
    lines = tuple(dict.fromkeys(each.line for each in likely))[:_MOST_LINES]
    if not lines:
        return verdict
    places = listed([each.place for each in lines])
    return replace(verdict, lines=lines, about_lines=f"{_STAGES[stage]} {places}.")


def _adds_up(node: ast.stmt) -> bool:
    """Whether it is a part of the counting itself, and not just the `count = 0` before it."""
    is_a_start = isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
    is_a_call = (
        isinstance(node, ast.Assign)
        and isinstance(node.value, ast.Call)
        and "sum" not in ast.unparse(node)
    )
    return not (
        is_a_start
        or is_a_call
        or (isinstance(node, ast.Return) and isinstance(node.value, ast.Name))
    )


def _set_up(step: Step, statements: list[Statement]) -> list[Statement]:
    """The statements outside the step that make what it uses, or that call it."""
    part = step.candidate.part
    assert part
    wanted, inside = step.candidate.names | {part.name}, {each.node for each in statements}
    tree = step.program.importer.trees[part.module]
    simple = (n for n in ast.walk(tree) if isinstance(n, ast.Assign | ast.Expr) and n not in inside)

    def subject(node: ast.Assign | ast.Expr) -> set[str]:
        called = names_in(n.func for n in own_nodes(node) if isinstance(n, ast.Call)) & {part.name}
        owner = getattr(getattr(node.value, "func", None), "value", node)
        return called | names_in([*getattr(node, "targets", []), owner])

    return [Statement(node, (), part) for node in simple if subject(node) & wanted]


def _about_a_repair(lines: tuple[Line, ...], verdict: Verdict, edges: str) -> str:
    is_as_asked = verdict.task.edges in (edges, ANY_EDGES)
    result = "makes the step right" if is_as_asked else f"makes the step right for {EDGES[edges]}"
    if len(lines) == 1:
        return f"Look at {lines[0].place}. A small change there {result}."
    others = listed([each.place for each in lines[1:]])
    return f"Look at {lines[0].place} first. There is more, at {others}. Changing those {result}."

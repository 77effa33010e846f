"""Judging a step, once it is a function from rows to rows."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from ..basics.blame import blame
from ..basics.rule import Rule
from .edges import ANY_EDGES, edges_followed, likely_edges, right_answer
from .judge import mistakes
from .judge.diagnosis import Diagnosis, diagnose
from .judge.parts import all_but, parts_done
from .rows import Attempt, BadResultError, NoResultError, Rows, Size, Step, attempt
from .trials import SQUARES_AND_OBLONGS, THIN, shrunk, trial_boards
from .verdict import Evidence, Mistake, Verdict

_ONE_SIZE = " If it is written for one size only, check it with size= or --size."


def judge(
    step: Step, rule: Rule, asked: str, sizes: Sequence[Size] | None, *, is_endless: bool = False
) -> Verdict:
    """With no `sizes`, the step must work on boards of every shape."""
    attempts = [attempt(step, rows) for rows in trial_boards(sizes or SQUARES_AND_OBLONGS)]
    size = sizes[0] if sizes and len(sizes) == 1 else None
    verdict = Verdict("wrong", rule=rule, asked=asked, boards_tried=len(attempts), size=size)

    def evidence(attempts: Sequence[Attempt], edges: str) -> Evidence | None:
        expect = partial(right_answer, rule=rule, edges=edges)
        keep_size = sizes is not None and list(sizes) != SQUARES_AND_OBLONGS
        return smallest_failure(step, expect, attempts, edges, keep_size=keep_size)

    if not (edges := edges_followed(attempts, rule, asked)):
        diagnosis = diagnose(attempts, rule, asked) or Diagnosis(_fault_in(attempts, sizes is None))
        faulty = [each for each in attempts if each.fault]
        shown = faulty if diagnosis.mistake.cause in ("crash", "result") else attempts
        return replace(
            verdict,
            mistake=diagnosis.mistake,
            edges=diagnosis.edges,
            evidence=evidence(shown, diagnosis.edges or _nearest_edges(attempts, rule, asked)),
            parts=parts_done(attempts, diagnosis, rule, asked),
        )
    # On a thin torus a cell is its own neighbor, and people disagree on how that counts.
    if sizes is None and edges == "clipped" and not is_endless:
        thin = [attempt(step, rows) for rows in trial_boards(THIN)]
        verdict = replace(verdict, boards_tried=len(attempts) + len(thin))
        if failure := evidence(thin, edges):
            parts = all_but("oblong boards") | {"edges": asked in (edges, ANY_EDGES)}
            mistake = mistakes.THIN_BOARD
            return replace(verdict, edges=edges, mistake=mistake, evidence=failure, parts=parts)
    edges = "endless" if is_endless and edges == "clipped" else edges
    if asked in (edges, ANY_EDGES):
        return replace(verdict, status="right", edges=edges, parts=all_but())
    return replace(
        verdict,
        edges=edges,
        has_other_edges=True,
        mistake=mistakes.other_edges(edges, asked),
        evidence=evidence(attempts, asked),
        parts=all_but("edges"),
    )


def smallest_failure(
    step: Step,
    expect: Callable[[Rows], Rows],
    attempts: Sequence[Attempt],
    edges: str,
    *,
    keep_size: bool,
) -> Evidence | None:
    first = next((each for each in attempts if each.rows != expect(each.start)), None)
    if not first:
        return None
    failure = first

    def fails_alike(rows: Rows) -> bool:
        nonlocal failure
        tried = attempt(step, rows)
        if alike := tried.rows != expect(rows) and type(tried.fault) is type(first.fault):
            failure = tried
        return alike

    if not isinstance(first.error, BadResultError):
        shrunk(first.start, fails_alike, keep_size=keep_size)
    has_crashed = failure.error and not isinstance(failure.error, BadResultError)
    error = blame(failure.error) if failure.error and has_crashed else ""
    return Evidence(failure.start, expect(failure.start), failure.rows, edges, error)


def wrong_cells(tried: Attempt, rule: Rule, edges: str) -> int:
    """An answer that can't be compared is worse than any that can."""
    if tried.fault or not tried.rows:
        return len(tried.start) * len(tried.start[0])
    expected = right_answer(tried.start, rule, edges)
    return sum(map(operator.ne, chain(*tried.rows), chain(*expected)))


def _nearest_edges(attempts: Sequence[Attempt], rule: Rule, asked: str) -> str:
    """Clipped or wrapped: the one asked for, unless the answers are clearly nearer the other."""
    first, second = (edges for edges in likely_edges(asked) if edges in ("clipped", "wrap"))
    misses = [sum(wrong_cells(each, rule, edges) for each in attempts) for edges in (first, second)]
    return second if misses[1] < 0.75 * misses[0] else first


def _fault_in(attempts: Sequence[Attempt], is_any_size: bool) -> Mistake:
    if not (fault := next(filter(None, (each.fault for each in attempts)), None)):
        return mistakes.UNKNOWN
    if isinstance(fault, BadResultError):
        hint = "Return a list of rows, as many and as long as those you get, with just two values."
        if isinstance(fault, NoResultError):
            hint = "A function that ends without `return` gives None."
        hint += _ONE_SIZE * (is_any_size and "gave back" in str(fault))
        return Mistake("result", f"It gives no grid to compare: {fault}.", hint)
    hint = "Read the line that is named, and print the values that it uses."
    if isinstance(fault, IndexError):
        hint = f"A cell on the edge has neighbors that are off the board.{_ONE_SIZE * is_any_size}"
    return Mistake("crash", f"It stops with {type(fault).__name__}.", hint)

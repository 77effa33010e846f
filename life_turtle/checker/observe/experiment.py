"""The first witness: what the step does with boards of our own."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from ...rules.rule import Rule
from ..edges import (
    ANY_EDGES,
    BORDERS,
    edges_followed,
    likely_edges,
    right_answer,
    shows_every_case,
    with_border,
)
from ..find.arguments import sides_taken
from ..find.step import USUAL_SIZE, OtherSizeError, Step
from ..formats import Coordinates
from ..rows import (
    Attempt,
    BadResultError,
    Rows,
    Size,
    TooSlowError,
    attempt,
    describe_size,
    size_of,
)
from ..trials import (
    SQUARES,
    SQUARES_AND_OBLONGS,
    THIN,
    only_around,
    random_rows,
    shrunk,
    trial_boards,
)
from ..verdict import Evidence, Mistake, Note, Task, Verdict
from . import mistakes
from .parts import all_but, parts_done
from .sizes import fixes_its_shape, mentions_its_size
from .symptoms import Diagnosis, diagnose

_GENERATIONS_IN_A_ROW = 3
_WORK_FOR_A_TRIAL, _WORK_FOR_SHRINKING, _FEWEST_BOARDS = 1_500_000, 1_500_000, 3


class Trial(NamedTuple):
    """What came of boards of some sizes."""

    sizes: Sequence[Size]
    attempts: list[Attempt]
    # The kind of edges under which every answer is right, or "" if there is none.
    edges: str
    note: str = ""
    # Set if it is known from comparing this trial with another.
    mistake: Mistake | None = None

    @property
    def has_faults(self) -> bool:
        return any(each.fault for each in self.attempts)


class Experiment:
    def __init__(self, step: Step, task: Task) -> None:
        self._step, self._task = step, task

    def verdict(self) -> tuple[Verdict, list[Attempt]]:
        trial = self._deciding_trial()
        notes = (Note(trial.note),) if trial.note else ()
        is_one_size = len(trial.sizes) == 1
        size = trial.sizes[0] if is_one_size else None
        verdict = Verdict("wrong", self._task, scope=_sizes_in_words(trial), size=size, notes=notes)
        verdict = replace(
            verdict, has_oblongs=any(width != height for width, height in trial.sizes)
        )
        if not trial.edges:
            return self._with_mistake(verdict, trial), trial.attempts
        is_endless = self._step.reading.is_endless and trial.edges == "clipped"
        verdict = replace(verdict, edges="endless" if is_endless else trial.edges)
        if evidence := self._later_generation(trial):
            verdict = replace(verdict, mistake=mistakes.STALE_BUFFER, evidence=evidence)
            return replace(verdict, parts=all_but("all cells at once")), trial.attempts
        if (verdict := for_the_edges_asked(verdict)).has_other_edges:
            verdict = replace(verdict, evidence=self._smallest_failure(trial, [self._task.edges]))
        return verdict, trial.attempts

    def _trial(self, sizes: Sequence[Size]) -> Trial:
        step, rule, attempts = self._step, self._task.rule, list[Attempt]()
        budget = step.program.budget
        limit = budget.spent + _WORK_FOR_A_TRIAL
        for rows in trial_boards(sizes):
            if budget.spent > limit and len(attempts) >= _FEWEST_BOARDS and len(sizes) == 1:
                break
            tried = attempt(step, rows)
            if not (isinstance(tried.error, SystemExit) and _has_settled(rows, rule)):
                attempts.append(tried)
            if isinstance(tried.error, TooSlowError | OtherSizeError):
                break
        edges = edges_followed(attempts, rule, self._task.edges)
        # An outer ring that is dead or frozen is all there is of a very small board.
        is_telling = edges in ("clipped", "wrap") or shows_every_case(attempts, rule)
        return Trial(sizes, attempts, edges if is_telling else "")

    def _deciding_trial(self) -> Trial:
        """The one on the sizes that this program has to handle."""
        step, asked, blank = self._step, self._task.size, self._step.reading.blank
        if isinstance(step.reading.format, Coordinates):
            return self._trial(SQUARES_AND_OBLONGS if step.reading.is_endless else [step.size])
        if isinstance(asked, tuple):
            return self._trial([asked])
        if not blank:
            return self._trial([step.size])
        general = self._trial(
            SQUARES if sides_taken(step.candidate, blank) == 1 else SQUARES_AND_OBLONGS
        )
        if any(isinstance(each.error, OtherSizeError) for each in general.attempts):
            return self._trial([step.size])
        if general.edges:
            return self._with_thin_boards(general)
        own, squares = self._trial([step.size]), self._trial(SQUARES)
        is_for_one_size = mentions_its_size(step) or (
            squares.has_faults and not own.has_faults and step.size != USUAL_SIZE
        )
        if asked:
            is_right_at_one = own.edges and is_for_one_size and not squares.edges
            note = (
                f"It is right for {describe_size(step.size)}, but has to work on any board. If it "
                "is meant for that size only, check it with size= or --size."
            )
            return general._replace(note=note if is_right_at_one else "")
        # A class may set itself up with a pattern that needs room.
        if not (is_for_one_size or fixes_its_shape(step) or (own.edges and not blank.parameters)):
            return general
        if step.size[0] != step.size[1]:
            return own if own.edges or is_for_one_size else general
        if squares.edges:
            return squares._replace(note=_would_go_wrong(general, step.rule, squares.edges))
        return own if own.edges or is_for_one_size else squares

    def _with_thin_boards(self, general: Trial) -> Trial:
        step, blank = self._step, self._step.reading.blank
        # On a thin torus a cell is its own neighbor, and people disagree on how that counts.
        is_plain = blank and blank.parameters and general.sizes is not SQUARES
        if general.edges != "clipped" or step.reading.is_endless or not is_plain:
            return general
        thin = self._trial(THIN)
        attempts = general.attempts + thin.attempts
        if edges_followed(thin.attempts, step.rule, "clipped") == "clipped":
            return Trial([*general.sizes, *THIN], attempts, "clipped")
        if not self._task.size and fixes_its_shape(step):
            return general._replace(note=_would_go_wrong(thin, step.rule, "clipped"))
        return Trial(THIN, attempts, "", mistake=mistakes.THIN_BOARD)

    def _with_mistake(self, verdict: Verdict, trial: Trial) -> Verdict:
        known = trial.mistake
        # A fault is clearest on a board where something should happen.
        faulty = sorted(
            (e for e in trial.attempts if e.fault), key=lambda e: sum(chain(*e.start)) < 3
        )
        rule, asked, attempts = self._task.rule, self._task.edges, trial.attempts
        if known is mistakes.THIN_BOARD:
            diagnosis = Diagnosis(known, "clipped")
        else:
            diagnosis = (
                (known and Diagnosis(known))
                or diagnose(attempts, rule, asked)
                or Diagnosis(_fault_in(faulty))
            )
        if (cause := diagnosis.mistake.cause) in ("crash", "result", "never-ends"):
            trial = trial._replace(attempts=faulty)
        # What is said about a bad result must stay true of the board that is shown.
        can_shrink = cause not in ("result", "never-ends")
        theirs = diagnosis.edges or nearest_edges(attempts, rule, asked)
        return replace(
            verdict,
            mistake=diagnosis.mistake,
            edges=diagnosis.edges,
            evidence=self._smallest_failure(
                trial, [theirs if asked == ANY_EDGES else asked, theirs], can_shrink=can_shrink
            ),
            parts=parts_done(attempts, diagnosis, rule, asked),
        )

    def _smallest_failure(
        self, trial: Trial, kinds: list[str], *, can_shrink: bool = True
    ) -> Evidence | None:
        """A board that is wrong under all these kinds of edges. It is shown under the first."""
        step, rule = self._step, self._task.rule

        def evidence(tried: Attempt, edges: str = kinds[0]) -> Evidence:
            return Evidence(tried.start, right_answer(tried.start, rule, edges), tried.rows, edges)

        def is_wrong(tried: Attempt) -> bool:
            return all(tried.rows != right_answer(tried.start, rule, each) for each in kinds)

        if not (first := next(filter(is_wrong, trial.attempts), None)):
            return None
        failure, limit = first, step.program.budget.spent + _WORK_FOR_SHRINKING

        def fails_alike(rows: Rows) -> bool:
            nonlocal failure
            if step.program.budget.spent > limit:
                return False
            tried = attempt(step, rows)
            if alike := is_wrong(tried) and type(tried.fault) is type(first.fault):
                failure = tried
            return alike

        if can_shrink:
            # A large board leaves time for few tries, so begin with those that clear the most.
            if cell := evidence(first, kinds[-1]).wrong_cell:
                any(fails_alike(only_around(cell, first.start, each)) for each in (1, 2, 3))
            keep_size = len(trial.sizes) == 1 or trial.sizes is THIN
            shrunk(
                failure.start, fails_alike, keep_size=keep_size, keep_square=trial.sizes is SQUARES
            )
        return evidence(failure)

    def _later_generation(self, trial: Trial) -> Evidence | None:
        """A step that keeps its own board is left to go on, to see if old cells come back."""
        if not (step := self._step).keeps_its_board:
            return None
        start = random_rows(step.size, 0)
        tried = attempt(
            step, with_border(start, start, "dead-border" if trial.edges in BORDERS else "")
        )
        for _ in range(_GENERATIONS_IN_A_ROW - 1):
            if not tried.rows:
                return None
            tried = attempt(step.advance, tried.rows)
            if tried.rows and tried.rows != tried.start and not edges_followed([tried], step.rule):
                expected = right_answer(tried.start, step.rule, trial.edges)
                return Evidence(tried.start, expected, tried.rows, trial.edges)
        return None


def for_the_edges_asked(verdict: Verdict) -> Verdict:
    """The verdict on a step that is right with its own kind of edges."""
    if verdict.task.edges in (verdict.edges, ANY_EDGES):
        return replace(verdict, status="right", parts=all_but())
    mistake, parts = mistakes.other_edges(verdict.edges, verdict.task.edges), all_but("edges")
    return replace(verdict, status="wrong", has_other_edges=True, mistake=mistake, parts=parts)


def _has_settled(rows: Rows, rule: Rule) -> bool:
    """Many programs call `exit()` once their board is still or empty."""
    answers = (right_answer(rows, rule, edges) for edges in likely_edges("clipped"))
    return any(each == rows or not any(map(any, each)) for each in answers)


def _would_go_wrong(trial: Trial, rule: Rule, edges: str) -> str:
    failed = next(e for e in trial.attempts if e.rows != right_answer(e.start, rule, edges))
    return f"On a board of {describe_size(size_of(failed.start))} it would go wrong."


def _sizes_in_words(trial: Trial) -> str:
    count, sizes = len(trial.attempts), {size_of(each.start) for each in trial.attempts}
    if len(sizes) == 1:
        boards = f"{count} boards, all" if count > 1 else "one board,"
        return f"{boards} of {describe_size(*sizes)}"
    sides = [side for size in sizes for side in size]
    shapes = "square boards" if all(a == b for a, b in sizes) else "boards, square and not"
    return f"{count} {shapes}, with sides from {min(sides)} to {max(sides)}"


def wrong_cells(tried: Attempt, rule: Rule, edges: str) -> int:
    """An answer that can't be compared is worse than any that can."""
    if tried.fault or not tried.rows:
        return len(tried.start) * len(tried.start[0])
    expected = right_answer(tried.start, rule, edges)
    return sum(map(operator.ne, chain(*tried.rows), chain(*expected)))


def nearest_edges(attempts: Sequence[Attempt], rule: Rule, asked: str) -> str:
    """The kind that was asked for, unless the answers are clearly nearer to another."""
    first, *others = (each for each in likely_edges(asked) if each in (asked, "clipped", "wrap"))
    misses = {
        kind: sum(wrong_cells(each, rule, kind) for each in attempts) for kind in [first, *others]
    }
    best = min(others, key=misses.__getitem__)
    return best if misses[best] < 0.75 * misses[first] else first


def _fault_in(attempts: Sequence[Attempt]) -> Mistake:
    if not (fault := next(filter(None, (each.fault for each in attempts)), None)):
        return mistakes.UNKNOWN
    if isinstance(fault, TooSlowError):
        return mistakes.NEVER_ENDS
    return mistakes.no_board(fault) if isinstance(fault, BadResultError) else mistakes.crash(fault)

"""Which stage of a step goes wrong: counting the neighbors, deciding, or storing the new cell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Set
from enum import Enum
from typing import Any, NamedTuple

from ...basics.geometry import Cell
from ...basics.words import counted, shortened
from ...rules.rule import Rule, only_counts
from ..find.step import Step
from ..formats import Grid
from ..observe.counts import Count, Watcher, is_a_number, neighbors_of
from ..observe.mistakes import IN_PLACE_AND_MORE, SIDES
from ..rows import Rows, is_inner, size_of
from ..trials import random_rows
from ..verdict import Verdict

_MOST_CELLS, _SMALLEST_SAMPLE = 64 * 64, 6


class Stage(Enum):
    """Each with the words that introduce its lines."""

    COUNT = "The count depends on"
    DECISION = "The decision is made at"
    STORE = "The new cells are stored at"
    AFTER_THE_COUNT = "The count is used at"
    END = "It ends at"


_STAGE_OF_A_CAUSE = {
    **dict.fromkeys(["counts-itself", "missing-neighbor", "negative-index"], Stage.COUNT),
    **dict.fromkeys(["in-place", "shared-rows"], Stage.STORE),
    **dict.fromkeys(["result", "no-change"], Stage.END),
    "other-rule": Stage.DECISION,
}


class Seen(NamedTuple):
    stage: Stage | None
    sentences: tuple[str, ...] = ()
    # The lines that run for the wrong cell, but not for most others.
    lines: Set[int] = frozenset()


def stage_at_fault(step: Step, count: Count | None, verdict: Verdict, edges: str) -> Seen:
    """By watching the count if that can be done, or else by the kind of mistake."""
    cause = "in-place" if verdict.mistake == IN_PLACE_AND_MORE else verdict.cause
    usual = _STAGE_OF_A_CAUSE.get(cause)
    seen = count and _watch(step, count, verdict, edges)
    if not seen:
        return Seen(usual)
    # A step that stores in place gets wrong counts, but there is nothing amiss with its counting.
    return seen._replace(stage=usual) if usual is Stage.STORE else seen


def _watch(step: Step, count: Count, verdict: Verdict, edges: str) -> Seen | None:
    evidence = verdict.evidence
    assert evidence
    start, cell, size = evidence.start, evidence.wrong_cell, size_of(evidence.start)
    is_watchable = only_counts(step.rule) and isinstance(step.reading.format, Grid)
    if not (cell and is_watchable and size[0] * size[1] <= _MOST_CELLS):
        return None
    is_too_small = max(size) < _SMALLEST_SAMPLE and not verdict.size
    sample = random_rows((_SMALLEST_SAMPLE,) * 2 if is_too_small else size, 7, 0.4)
    watcher, true = Watcher(step, count), len(neighbors_of(start, cell, evidence.edges))
    if true != len(neighbors_of(start, cell, edges)):  # It may be right, for its own edges.
        return None
    if not (given := watcher.find_positions(sample)):
        return None
    habits, counts = (
        _habits(sample, watcher.counts_on(sample), given, step.rule, edges),
        watcher.counts_on(start),
    )
    if cell not in counts or habits.allows_for_itself:
        return None
    if (theirs := counts[cell]) != true:
        has = counted(true, "live neighbor")
        shown = f"{theirs:g}" if is_a_number(theirs) else shortened(repr(theirs), 20)
        words = [f"For that cell `{count.text}` was {shown}, but it has {has}."]
        words += _missed(watcher, start, cell, theirs, edges)
        if habits.decides_wrongly:
            words.append("There is more: even for the count that it has, its decision is wrong.")
        return Seen(Stage.COUNT, tuple(words), watcher.lines_particular_to(cell, start))
    right = f"For that cell `{count.text}` was {true}, which is right."
    if habits.decides_wrongly:
        words = [right, "So it is the decision made from it that is wrong."]
        if habits.miscounts_inside:
            words.append("There is more: for some other cells, the count itself is wrong.")
        return Seen(Stage.DECISION, tuple(words))
    if habits.counts_rightly and not habits.is_consistent:
        return Seen(Stage.STORE, (right, "But cells with the same count end up differently."))
    return Seen(Stage.AFTER_THE_COUNT, (right, "So the mistake comes after the counting."))


class _Habits(NamedTuple):
    """What a step does all over a lively board."""

    counts_rightly: bool
    miscounts_inside: bool
    # Whether a cell's state and its count settle what becomes of it.
    is_consistent: bool
    decides_wrongly: bool
    # It counts all nine cells, but its rule is not the usual one, so that may be on purpose.
    allows_for_itself: bool


def _habits(rows: Rows, counts: dict[Cell, Any], given: Rows, rule: Rule, edges: str) -> _Habits:
    fates: dict[tuple[int, Any], set[int]] = defaultdict(set)
    for (row, col), count in counts.items():
        fates[rows[row][col], count if is_a_number(count) else None].add(given[row][col])
    is_consistent = all(len(each) == 1 for each in fates.values())
    # If the count makes no difference at all, the decisions may simply never be stored.
    heeds_count = len({(alive, *fate) for (alive, _), fate in fates.items()}) > 2
    breaks_rule = any(
        n is not None and {rule(bool(a), n)} != fate for (a, n), fate in fates.items()
    )
    true = {cell: len(neighbors_of(rows, cell, edges)) for cell in counts}
    counts_nine = all(counts[r, c] == n + rows[r][c] for (r, c), n in true.items())
    decides_wrongly = is_consistent and heeds_count and breaks_rule
    return _Habits(
        counts_rightly=counts == true,
        miscounts_inside=any(counts[e] != true[e] for e in counts if is_inner(e, rows)),
        is_consistent=is_consistent,
        decides_wrongly=decides_wrongly,
        allows_for_itself=counts_nine and breaks_rule,
    )


def _missed(watcher: Watcher, start: Rows, cell: Cell, count: object, edges: str) -> Iterator[str]:
    """A live neighbor was missed if killing it leaves the count as it was."""
    live, missed = neighbors_of(start, cell, edges), []
    for side, (row, col) in live.items():
        without = [list(each) for each in start]
        without[row][col] = 0
        if watcher.counts_on(without).get(cell) == count:
            missed.append(f"the one {SIDES[side]}, at row {row}, column {col}")
    if 0 < len(missed) <= 2 and count == len(live) - len(missed):
        yield f"It missed {', and '.join(missed)}."

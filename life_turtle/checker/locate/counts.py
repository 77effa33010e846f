"""Watching the learner's own count of neighbors, to tell which stage of the step goes wrong.

The count is whatever the program compares with 2 or 3. Each time it does so, we note the value,
and the loop variables that say which cell it is for.
"""

from __future__ import annotations

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from types import FrameType
from typing import Any, Literal, NamedTuple

from ...basics.geometry import AROUND, Cell, neighbor_positions
from ...basics.rule import only_counts
from ...basics.words import counted, shortened
from ..edges import box_of
from ..find.step import Step
from ..formats import Grid
from ..judge.mistakes import SIDES
from ..rows import Rows, attempt, size_of
from ..run.outline import Part, is_rule_test, names_in, walk
from ..trials import random_rows
from ..verdict import Evidence

_MOST_CELLS = 64 * 64


class Count(NamedTuple):
    """The expression that a program takes for its number of neighbors."""

    text: str
    part: Part
    # The lines that compare it with 2 or 3.
    lines: set[int]


class Watched(NamedTuple):
    # It is "" if the count is right, and we can't tell which of the other two is at fault.
    stage: Literal["count", "decision", "store", ""]
    sentences: list[str]


class _Sighting(NamedTuple):
    count: Any
    # The whole numbers in the variables of the functions that are running.
    numbers: dict[tuple[str, str], int]


def count_in(step: Step) -> Count | None:
    """What is compared with 3, and best of all with 2 as well."""
    tests: dict[tuple[str, Part], list[ast.Compare]] = defaultdict(list)
    for part in (
        step.program.outline.reach(step.candidate.part).parts if step.candidate.part else []
    ):
        for node in part.nodes:
            if isinstance(node, ast.Compare) and is_rule_test(node):
                sides = [
                    each
                    for each in (node.left, *node.comparators)
                    if names_in([each, getattr(each, "func", each), getattr(each, "value", each)])
                    or isinstance(each, ast.Subscript)
                ]
                if sides:
                    tests[ast.unparse(sides[0]), part].append(node)

    def likelihood(key: tuple[str, Part]) -> tuple[bool, bool, int]:
        numbers = {getattr(node, "value", 0) for node in walk(tests[key])}
        return 3 in numbers, 2 in numbers, len(tests[key])

    if not tests:
        return None
    best = max(tests, key=likelihood)
    return Count(*best, {each.lineno for each in tests[best]})


def watch(step: Step, count: Count, evidence: Evidence, own_edges: str) -> Watched | None:
    """None unless the cell that each count is for can be told for sure."""
    size = size_of(evidence.start)
    if not (
        evidence.wrong_cell and only_counts(step.rule) and isinstance(step.reading.format, Grid)
    ):
        return None
    watcher = _Watcher(step, count, own_edges)
    can_be_larger = max(size) < 6 and step.reading.blank and size != step.size
    sample = random_rows((6, 6) if can_be_larger else size, 7, 0.4)
    is_small = size[0] * size[1] <= _MOST_CELLS
    return watcher.explain(evidence) if is_small and watcher.find_positions(sample) else None


def _true_count(rows: Rows, cell: Cell, edges: str) -> int:
    return sum(rows[r][c] for r, c in _neighbors(rows, cell, edges).values())


def _neighbors(rows: Rows, cell: Cell, edges: str) -> dict[Cell, Cell]:
    box = box_of(rows)
    around = zip(AROUND, neighbor_positions(cell, box if edges == "wrap" else None), strict=True)
    return {side: there for side, there in around if box.holds(there)}


class _Watcher:
    def __init__(self, step: Step, count: Count, edges: str) -> None:
        self._step, self._count, self._edges = step, count, edges
        self._positions: tuple[tuple[str, str], ...] = ()

    def _run(self, rows: Rows) -> tuple[Rows | None, list[_Sighting]]:
        sightings: list[_Sighting] = []
        count, file = self._count, str(self._count.part.source.path)
        code = compile(count.text, "count", "eval")

        def trace(frame: FrameType, event: str, _: object) -> Any:
            if event == "line" and frame.f_lineno in count.lines:
                with suppress(Exception):  # The line may be about to give the variable its value.
                    value = eval(code, frame.f_globals, frame.f_locals)
                    sightings.append(_Sighting(value, _numbers_in(frame, file)))
            return trace if frame.f_code.co_filename == file else None

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            return attempt(self._step, rows).rows, sightings
        finally:
            sys.settrace(before)

    def _by_cell(self, sightings: list[_Sighting], positions: Any) -> dict[Cell, _Sighting]:
        row, col = positions
        # The last is kept, since an earlier test may be of a count that isn't finished.
        return {
            (e.numbers[row], e.numbers[col]): e
            for e in sightings
            if row in e.numbers and col in e.numbers
        }

    def find_positions(self, rows: Rows) -> bool:
        """Find the two variables that go over the rows and the columns."""
        given, sightings = self._run(rows)
        if not (given and sightings and size_of(given) == size_of(rows)):
            return False
        box, rule, scores = box_of(rows), self._step.rule, {}
        for positions in permutations(sightings[len(sightings) // 2].numbers, 2):
            seen = self._by_cell(sightings, positions)
            is_each_once = len(sightings) <= len(seen) * 2 * len(self._count.lines)
            if not (
                is_each_once
                and all(map(box.holds, seen))
                and len(seen)
                >= max(box.grown(-1).width * box.grown(-1).height, box.longer_side + 1)
            ):
                continue
            counts = {cell: e.count for cell, e in seen.items() if hasattr(e.count, "__index__")}
            explained = sum(
                rule(bool(rows[r][c]), n) == given[r][c] for (r, c), n in counts.items()
            )
            true = sum(n == _true_count(rows, cell, self._edges) for cell, n in counts.items())
            scores[positions] = max(explained, true), explained + true
        if not scores:
            return False
        self._positions = max(scores, key=scores.__getitem__)
        seen = self._by_cell(sightings, self._positions)
        fates = defaultdict(set)
        for (row, col), each in seen.items():
            fates[rows[row][col], repr(each.count)].add(given[row][col])
        self._decides_by_count = all(len(each) == 1 for each in fates.values())
        # If the count makes no difference at all, the decisions may simply never be stored.
        heeds_count = len({(alive, *fate) for (alive, _), fate in fates.items()}) > 2
        self._has_wrong_decisions = (
            self._decides_by_count
            and heeds_count
            and any(
                hasattr(e.count, "__index__") and rule(bool(rows[r][c]), e.count) != given[r][c]
                for (r, c), e in seen.items()
            )
        )
        self._counts_itself = all(
            e.count == _true_count(rows, (r, c), self._edges) + rows[r][c]
            for (r, c), e in seen.items()
        )
        return True

    def explain(self, evidence: Evidence) -> Watched | None:
        start, cell = evidence.start, evidence.wrong_cell
        seen = self._by_cell(self._run(start)[1], self._positions)
        if not (cell and evidence.given and cell in seen):
            return None
        (row, col), theirs = cell, seen[cell].count
        true, name = _true_count(start, cell, evidence.edges), f"`{self._count.text}`"
        if true != _true_count(start, cell, self._edges):
            return None
        if theirs != true:
            # A program may count all nine cells on purpose, and allow for that in its rule.
            if (
                self._counts_itself
                and self._step.rule(bool(start[row][col]), theirs) != evidence.given[row][col]
            ):
                return None
            shown = int(theirs) if hasattr(theirs, "__index__") else shortened(repr(theirs), 20)
            words = [
                f"For that cell {name} was {shown}, but it has {counted(true, 'live neighbor')}."
            ]
            words += self._missed(start, cell, theirs)
            if self._has_wrong_decisions:
                words.append(
                    "There is more: even for the count that it has, its decision is wrong."
                )
            return Watched("count", words)
        words = [f"For that cell {name} was {true}, which is right."]
        if self._has_wrong_decisions:
            return Watched(
                "decision", [*words, "So it is the decision made from it that is wrong."]
            )
        if not self._decides_by_count and all(
            e.count == _true_count(start, at, self._edges) for at, e in seen.items()
        ):
            return Watched(
                "store",
                [
                    *words,
                    "But cells with the same count end up differently, so look at where each is stored.",
                ],
            )
        return Watched("", [*words, "So the mistake comes after the counting."])

    def _missed(self, start: Rows, cell: Cell, count: object) -> Iterator[str]:
        """A live neighbor was missed if killing it leaves the count as it was."""
        live = {
            side: at
            for side, at in _neighbors(start, cell, self._edges).items()
            if start[at[0]][at[1]]
        }
        missed = []
        for side, (row, col) in live.items():
            without = [list(each) for each in start]
            without[row][col] = 0
            seen = self._by_cell(self._run(without)[1], self._positions)
            if cell in seen and seen[cell].count == count:
                missed.append(f"{SIDES[side]}, at row {row}, column {col}")
        if len(missed) == 1 and count == len(live) - 1:
            yield f"It missed the one {missed[0]}."


def _numbers_in(frame: FrameType | None, file: str) -> dict[tuple[str, str], int]:
    """The outermost function comes first, because its loops are the ones over the board."""
    numbers: dict[tuple[str, str], int] = {}
    while frame and frame.f_code.co_filename == file:
        is_block = frame.f_code.co_name == "block"
        variables = (frame.f_globals if is_block else {}) | frame.f_locals
        numbers = {
            (frame.f_code.co_name, k): v for k, v in variables.items() if type(v) is int
        } | numbers
        frame = frame.f_back
    return numbers

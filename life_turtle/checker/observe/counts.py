"""Watching the learner's own count of neighbors, to tell which stage of the step goes wrong.

The count is whatever the program compares with 2 or 3. Each time that it is compared, we note the
value, and the loop variables that say which cell it is for.
"""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import permutations
from types import FrameType
from typing import Any, NamedTuple, TypeAlias

from ...basics.geometry import AROUND, Cell, neighbor_positions
from ..edges import box_of
from ..find.step import Step
from ..rows import Rows, is_inner, size_of
from ..run.outline import Part, is_rule_test, walk
from .tracing import traced

# A variable, by the name of its function and its own.
_Variable: TypeAlias = tuple[str, str]


class _Sighting(NamedTuple):
    value: Any
    numbers: dict[_Variable, int]
    # The lines that have run since the sighting before.
    lines: set[int]


class Count(NamedTuple):
    """The expression that a program takes for its number of neighbors."""

    text: str
    part: Part
    # The lines that compare it with something.
    lines: set[int]


def count_in(step: Step) -> Count | None:
    """What is compared with 3, and best of all with 2 as well."""
    tests: dict[tuple[str, Part], list[ast.Compare]] = defaultdict(list)
    for part in step.candidate.reach.parts:
        for node in part.nodes:
            if isinstance(node, ast.Compare):
                sides = (node.left, *node.comparators)
                for side in sides:
                    if isinstance(side, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
                        tests[ast.unparse(side), part].append(node)
                        break

    def likelihood(key: tuple[str, Part]) -> tuple[bool, bool, int]:
        numbers = {getattr(node, "value", 0) for node in walk(tests[key])}
        return 3 in numbers, 2 in numbers, len(tests[key])

    counts = (key for key in tests if any(map(is_rule_test, tests[key])))
    best = max(counts, key=likelihood, default=None)
    return Count(*best, {each.lineno for each in tests[best]}) if best else None


def neighbors_of(rows: Rows, cell: Cell, edges: str) -> dict[Cell, Cell]:
    """The live ones, each under the step that leads to it."""
    box = box_of(rows)
    around = zip(AROUND, neighbor_positions(cell, box if edges == "wrap" else None), strict=True)
    return {side: (r, c) for side, (r, c) in around if box.holds((r, c)) and rows[r][c]}


class Watcher:
    def __init__(self, step: Step, count: Count) -> None:
        self._step, self._count = step, count
        self._positions: tuple[_Variable, ...] = ()
        # A line is reported before it runs, so one that also makes the count would show an old one.
        stored = (
            n for n in count.part.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        )
        self._lines = count.lines - {each.lineno for each in stored if each.id == count.text}

    def counts_on(self, rows: Rows) -> dict[Cell, Any]:
        return _by_cell(self._run(rows)[1], self._positions)

    def lines_particular_to(self, cell: Cell, rows: Rows) -> set[int]:
        """Those that run for this cell, but not for most, as in a branch for one corner."""
        ran: dict[tuple[int | None, ...], set[int]] = defaultdict(set)
        for each in self._run(rows)[1]:
            ran[tuple(map(each.numbers.get, self._positions))] |= each.lines
        cells = Counter(line for lines in ran.values() for line in lines)
        # All that comes before the loops seems to belong to the first cell.
        is_first = cell == next(iter(ran), None)
        return set() if is_first else {e for e in ran[cell] if cells[e] * 2 < len(ran)}

    def find_positions(self, rows: Rows) -> Rows | None:
        """Find the variables for the row and the column. If that works, return the next rows."""
        given, sightings = self._run(rows)
        if not (given and sightings and size_of(given) == size_of(rows)):
            return None
        box = box_of(rows)
        scores: dict[tuple[_Variable, ...], tuple[float, float]] = {}
        fewest = max((box.width - 2) * (box.height - 2), box.longer_side + 1)
        for positions in permutations(sightings[len(sightings) // 2].numbers, 2):
            counts = _by_cell(sightings, positions)
            is_each_once = len(sightings) <= 2 * len(counts) * len(self._lines)
            if is_each_once and len(counts) >= fewest and all(map(box.holds, counts)):
                shares = self._shares_that_fit(counts, rows, given)
                scores[positions] = max(shares), sum(shares)
        self._positions = max(scores, key=scores.__getitem__, default=())
        # If it counts around `grid[y][x]` but stores in `grid[x][y]`, the count is true of one cell
        # and explains another, and we can't say which it was meant for.
        best, mirrored = (scores.get(e, (0, 0)) for e in (self._positions, self._positions[::-1]))
        return given if best[0] > mirrored[0] else None

    def _shares_that_fit(self, counts: dict[Cell, Any], rows: Rows, given: Rows) -> list[float]:
        """How many of the counts explain their cell's fate, and how many are true, from 0 to 1."""
        numbers, rule = {cell: n for cell, n in counts.items() if is_a_number(n)}, self._step.rule
        explained = sum(rule(bool(rows[r][c]), n) == given[r][c] for (r, c), n in numbers.items())
        # Only an inner cell has the same count whatever kind of edges the program has.
        inner = [cell for cell in counts if is_inner(cell, rows)]
        true = sum(numbers.get(cell) == len(neighbors_of(rows, cell, "clipped")) for cell in inner)
        return [explained / len(counts), true / max(len(inner), 1)]

    def _run(self, rows: Rows) -> tuple[Rows | None, list[_Sighting]]:
        sightings, ran = list[_Sighting](), set[int]()
        path, code = self._count.part.source.path, compile(self._count.text, "count", "eval")

        def on_line(frame: FrameType) -> None:
            ran.add(frame.f_lineno)
            if frame.f_lineno in self._lines:
                with suppress(Exception):
                    value = eval(code, frame.f_globals, frame.f_locals)
                    sightings.append(_Sighting(value, _numbers_in(frame, str(path)), ran.copy()))
                ran.clear()

        return traced(self._step, rows, path, on_line), sightings


def is_a_number(value: object) -> bool:
    """NumPy's count too."""
    return hasattr(value, "__index__") or isinstance(value, float)


def _by_cell(sightings: list[_Sighting], positions: tuple[_Variable, ...]) -> dict[Cell, Any]:
    """The last for each cell, since an earlier one may be of a count that isn't finished."""
    row, col = positions
    return {(at[row], at[col]): count for count, at, _ in sightings if row in at and col in at}


def _numbers_in(frame: FrameType | None, file: str) -> dict[_Variable, int]:
    """The outermost function's come first, because its loops are the ones over the board."""
    numbers: dict[_Variable, int] = {}
    while frame and frame.f_code.co_filename == file:
        function = frame.f_code.co_name
        # We run a loop at the top of a file as a function called `block`. Its variables are global.
        variables = (frame.f_globals if function == "block" else {}) | frame.f_locals
        numbers = {(function, k): v for k, v in variables.items() if type(v) is int} | numbers
        frame = frame.f_back
    return numbers

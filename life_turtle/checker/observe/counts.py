"""Watching the step line by line, to see its own count of neighbors for a cell that it gets wrong.

The count is whatever it compares with 2 or 3. Each time that it does, we note the value, and the
loop variables that say which cell it is for.
"""

from __future__ import annotations

import ast
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import permutations
from types import FrameType
from typing import Any, TypeAlias

from ...basics.blame import is_theirs
from ...basics.geometry import Cell
from ...basics.words import shortened
from ...engine.bitmap import stacked
from ...engine.bounded import BoardSnapshot
from ..edges import box_of
from ..find.step import Step
from ..formats import Grid
from ..rows import Rows, attempt, is_inner, size_of
from ..run.outline import Part, is_rule_test
from ..trials import random_rows
from ..verdict import Kind, Observation

# A value, the line that compared it, and the whole numbers in sight by their function and name.
_Sighting: TypeAlias = tuple[Any, int, dict[tuple[str, str], int]]
_MOST_CELLS, _SMALLEST_SAMPLE = 64 * 64, 6


def traced(
    step: Step,
    rows: Rows,
    on_line: Callable[[FrameType], object] = id,
    on_call: Callable[[str], object] = id,
) -> Rows | None:
    """What the step makes of the rows. `on_call` gets the file of each function that it calls."""
    files = {str(each.path) for each in step.program.sources.values()}

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            on_line(frame)
        elif event == "call" and frame.f_back and frame.f_back.f_code.co_filename in files:
            on_call(frame.f_code.co_filename)
        return trace if frame.f_code.co_filename in files else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        return attempt(step, rows).rows
    finally:
        sys.settrace(before)


def observe_count(step: Step, failure: Observation) -> Iterator[Observation]:
    evidence, count = failure.evidence, _count_in(step)
    if (
        not (evidence and count and (cell := evidence.wrong_cell))
        or failure.cause == "stale-buffer"
    ):
        return
    size = size_of(evidence.start)
    if not isinstance(step.reading.format, Grid) or size[0] * size[1] > _MOST_CELLS:
        return
    is_too_small = max(size) < _SMALLEST_SAMPLE and step.reading.blank and step.size != size
    sample = random_rows((_SMALLEST_SAMPLE,) * 2 if is_too_small else size, 7, 0.4)
    if not (names := _row_and_column(step, sample, *_watch(step, sample, *count))):
        return
    if seen := _by_cell(_watch(step, evidence.start, *count)[1], names).get(cell):
        (value, number), (text, part) = seen, count
        is_right = value == _true_counts(step, evidence.start, evidence.edges)[cell[0]][cell[1]]
        line, shown = part.source.line(number), shortened(str(value), 20)
        words = f"At {line.place}, `{text}` was {shown} for that cell"
        words += ", which is right." if is_right else "."
        yield Observation(Kind.COUNT, words, lines=() if is_right else (line,))


def _count_in(step: Step) -> tuple[str, Part] | None:
    """The variable that is most often compared with 2 or 3, and its function."""
    tests = (
        (n, part) for part in step.candidate.reach.parts for n in part.nodes if is_rule_test(n)
    )
    sides = (
        (e, part) for n, part in tests for e in ast.iter_child_nodes(n) if isinstance(e, ast.Name)
    )
    return next((key for key, _ in Counter((e.id, part) for e, part in sides).most_common()), None)


def _watch(step: Step, rows: Rows, name: str, part: Part) -> tuple[Rows | None, list[_Sighting]]:
    uses = [e for e in part.nodes if isinstance(e, ast.Name) and e.id == name]
    tests = {e.lineno for e in part.nodes if isinstance(e, ast.Compare) and is_rule_test(e)}
    # A line is reported before it runs, so one that also makes the count would show an old one.
    lines = tests & {e.lineno for e in uses} - {
        e.lineno for e in uses if isinstance(e.ctx, ast.Store)
    }
    sightings: list[_Sighting] = []

    def on_line(frame: FrameType) -> None:
        if frame.f_lineno in lines and frame.f_code.co_filename == str(part.source.path):
            with suppress(KeyError):
                value = frame.f_locals[name] if name in frame.f_locals else frame.f_globals[name]
                if value is None or hasattr(value, "__float__"):
                    sightings.append((value, frame.f_lineno, _numbers_in(frame)))

    return traced(step, rows, on_line), sightings


def _row_and_column(
    step: Step, rows: Rows, given: Rows | None, sightings: list[_Sighting]
) -> tuple[tuple[str, str], ...]:
    """The two variables under which the counts explain the cells, if there is no doubt of them."""
    if not (given and sightings and size_of(given) == size_of(rows)):
        return ()
    box, true = box_of(rows), _true_counts(step, rows, "clipped")
    scores: dict[tuple[tuple[str, str], ...], float] = {}
    fewest = max((box.width - 2) * (box.height - 2), box.longer_side + 1)
    for names in permutations(sightings[len(sightings) // 2][2], 2):
        counts = {cell: value for cell, (value, _) in _by_cell(sightings, names).items()}
        if len(counts) >= max(fewest, len(sightings) / 8) and all(map(box.holds, counts)):
            explained = (
                step.rule(bool(rows[r][c]), n) == given[r][c]
                for (r, c), n in counts.items()
                if n in range(9)
            )
            inner = [n == true[r][c] for (r, c), n in counts.items() if is_inner((r, c), rows)]
            scores[names] = max(sum(explained) / len(counts), sum(inner) / max(len(inner), 1))
    best = max(scores, key=scores.__getitem__, default=())
    # If it counts around `grid[y][x]` but stores in `grid[x][y]`, we can't say which was meant.
    return best if scores.get(best, 0) == 1 and scores.get(best[::-1], 0) < 1 else ()


def _true_counts(step: Step, rows: Rows, edges: str) -> Any:
    return stacked(BoardSnapshot.of(rows, step.rule, edges == "wrap").forecast(box_of(rows)).counts)


def _by_cell(sightings: list[_Sighting], names: tuple[tuple[str, str], ...]) -> dict[Cell, Any]:
    """The last for each cell, since an earlier one may be of a count that isn't finished."""
    row, col = names
    return {(at[row], at[col]): (n, line) for n, line, at in sightings if row in at and col in at}


def _numbers_in(frame: FrameType | None) -> dict[tuple[str, str], int]:
    """The outermost function's come first, because its loops are the ones over the board."""
    numbers: dict[tuple[str, str], int] = {}
    while frame and is_theirs(frame.f_code.co_filename):
        function = frame.f_code.co_name
        # We run a loop at the top of a file as a function called `block`. Its variables are global.
        variables = (frame.f_globals if function == "block" else {}) | dict(frame.f_locals)
        numbers = {(function, k): v for k, v in variables.items() if type(v) is int} | numbers
        frame = frame.f_back
    return numbers

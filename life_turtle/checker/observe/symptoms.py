"""Describing what a step's wrong answers have in common.

Each usual mistake has a model: a step that is wrong in just that way. If a model gives the same
answer on every board, that says how the step behaves. It doesn't say what in the code makes it so,
and so the words here tell only of boards, and the hints only ask.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations, product
from typing import TypeAlias

from ...analysis.explanation import so_many_neighbors
from ...basics.geometry import AROUND, Box, Cell
from ...basics.words import listed
from ...rules.rule import Rule, only_counts
from ..edges import BORDERS, edges_followed, likely_edges, right_answer, with_border
from ..find.fit import fates_in_place, fates_of, inner_cells
from ..rows import Attempt, Rows, is_inner, live_cells, size_of
from ..verdict import Kind, Observation

_Counter: TypeAlias = Callable[[Rows, int, int], int]
_Model: TypeAlias = Callable[[Rows], Iterable[object]]
_ENOUGH_CELLS = 200
_SIDES = dict(zip(AROUND, [
    "above left", "above", "above right", "to the left", "to the right",
    "below left", "below", "below right",
], strict=True))  # fmt: skip


def symptom(cause: str, words: str, hint: str = "") -> Observation:
    return Observation(Kind.STEP_FAILS, words, cause, hint)


_FOLLOW_ONE_CELL = "Print the positions that it looks at for that cell, and the count that it gets."
UNKNOWN = symptom("unknown", "Some cells come out wrong.", _FOLLOW_ONE_CELL)
CYLINDER = symptom("edges", "Life crosses one pair of opposite edges, but not the other.")
_IN_PLACE = symptom(
    "in-place",
    "Each cell goes by the new values of the neighbors before it, and not by their old ones.",
    "All cells change at the same moment. Where do the new values wait until then?",
)
_FAR_SIDE = symptom(
    "negative-index",
    "Along the top or the left, cells on the far side of the board count as neighbors.",
    "In Python, index -1 is no error: it means the last item. Which indexes does that cell use?",
)
_WHATEVER = {
    "all-die": ("Every cell comes out dead, whatever its neighbors.", _FOLLOW_ONE_CELL),
    "all-live": ("Every cell comes out alive, whatever its neighbors.", _FOLLOW_ONE_CELL),
    "no-change": (
        "Every cell stays as it was, whatever its neighbors.",
        "Where do the new values go?",
    ),
}


def describe(
    attempts: Sequence[Attempt], rule: Rule, asked: str, *, has_slices: bool
) -> Observation | None:
    """None if all there is to tell is that some boards had no answer."""
    is_sound = not any(each.fault for each in attempts)
    is_right_inside = all(cell.expected == cell.given for cell in inner_cells(attempts, rule))
    if is_sound and only_counts(rule):  # Every model counts.
        models = (
            _edge_models(attempts, rule, has_slices)
            if is_right_inside
            else _models(attempts, rule, asked)
        )
        for seen, model in models:  # A model yields cell by cell, so most are ruled out at once.
            if all(all(map(operator.eq, model(e.start), chain(*e.rows or []))) for e in attempts):
                return seen
    if found := _by_shape(attempts, rule, asked):
        return found
    if not is_sound:
        return None
    if is_right_inside:
        return _at_the_edges(attempts, rule, "edges")
    if all(row == each.rows[0] for each in attempts if each.rows for row in each.rows):
        return symptom("unknown", "All the rows of its result come out the same.")
    cores = [Attempt(_inside(each.start), _inside(each.rows or [])) for each in attempts]
    cores = [each for each in cores if each.rows and min(size_of(each.rows)) >= 3]
    if len(deep := list(inner_cells(cores, rule))) > _ENOUGH_CELLS:
        if all(cell.expected == cell.given for cell in deep):
            return symptom("edges", "Only cells near the edges come out wrong.", _FOLLOW_ONE_CELL)
        if only_counts(rule) and not fates_of(cores) and fates_in_place(cores):
            return _IN_PLACE._replace(cause="unknown")
    return UNKNOWN


def _at_the_edges(attempts: Sequence[Attempt], rule: Rule, cause: str) -> Observation:
    """It names the sides if, under some kind of edges, one or two hold every wrong cell."""
    for count, edges in product((1, 2), ("clipped", "wrap")):
        on_sides = {
            (row == 0, row == len(start) - 1, col == 0, col == len(start[0]) - 1)
            for start, rows, _ in attempts
            for row, col in {*live_cells(rows or [])}
            ^ {*live_cells(right_answer(start, rule, edges))}
            if not is_inner((row, col), start)
        }
        for some in combinations(range(4), count):
            if all(any(each[side] for side in some) for each in on_sides):
                names = ["the top row", "the bottom row", "the first column", "the last column"]
                words = f"Only cells in {listed([names[side] for side in some])} come out wrong"
                words += " for wrapped edges." if edges == "wrap" else "."
                return symptom(cause, words, _FOLLOW_ONE_CELL)
    return symptom(cause, "Only cells at the edges come out wrong.", _FOLLOW_ONE_CELL)


def _inside(rows: Rows) -> Rows:
    return [row[1:-1] for row in rows[1:-1]]


def _models(
    attempts: Sequence[Attempt], rule: Rule, asked: str
) -> Iterator[tuple[Observation, _Model]]:
    answers: list[_Model] = [
        lambda c: (0 for _ in chain(*c)),
        lambda c: (1 for _ in chain(*c)),
        chain.from_iterable,
    ]
    for (cause, (words, hint)), model in zip(_WHATEVER.items(), answers, strict=True):
        yield symptom(cause, words, hint), model
    table = fates_of(attempts)
    theirs = Rule(lambda alive, count: table.get((alive, count), rule(alive, count)))
    for edges in likely_edges(asked):
        yield from (
            (e._replace(edges=edges), model) for e, model in _models_with(edges, rule, theirs)
        )


def _edge_models(
    attempts: Sequence[Attempt], rule: Rule, has_slices: bool
) -> Iterator[tuple[Observation, _Model]]:
    hint = "A slice from -1 starts at the last item. Where does yours start for that cell?"
    for lowest in ((-1, -1), (-1, 0), (0, -1)):
        yield _FAR_SIDE, _stepping(rule, partial(_count_from_minus_one, lowest))
    seen = _at_the_edges(attempts, rule, "negative-index")
    for lowest, least in product(((-1, -1), (-1, 0), (0, -1)), (-1, 0)) if has_slices else ():
        yield seen._replace(hint=hint), _stepping(rule, partial(_count_in_slices, lowest, least))
    for axis in (0, 1):
        yield CYLINDER, _stepping(rule, partial(_count_on_a_cylinder, axis))
    for edges, kept in product(("clipped", "wrap"), (True, False)):
        fate = "stay as they were" if kept else "come out dead"
        words = f"The cells of the last row and the last column always {fate}."
        model = partial(_skipping, _stepping(rule, _counting(AROUND, edges)), 0, kept)
        yield symptom("skips-border", words, "Which rows and columns do its loops get to?"), model


def _models_with(edges: str, rule: Rule, theirs: Rule) -> Iterator[tuple[Observation, _Model]]:
    def stepping(rule: Rule, steps: Sequence[Cell]) -> _Model:
        model = _stepping(rule, _counting(steps, edges))
        return partial(_skipping, model, 1, edges != "dead-border") if edges in BORDERS else model

    if theirs != rule:
        seen, hint = _other_rule(theirs, rule), "Is a cell counted among its own neighbors?"
        yield seen._replace(cause="counts-itself", hint=hint), stepping(rule, [*AROUND, (0, 0)])
        yield seen, stepping(theirs, AROUND)
    for by_columns in (False, True):
        yield _IN_PLACE, partial(_in_place, rule, edges, by_columns)
    for size in range(1, len(AROUND) - 2):
        for missing in combinations(AROUND, size):
            others, sides = (
                [e for e in AROUND if e not in missing],
                listed([_SIDES[e] for e in missing]),
            )
            words = f"The neighbor {sides} makes" if size == 1 else f"The neighbors {sides} make"
            seen = symptom(
                "missing-neighbor", f"{words} no difference to a cell.", _FOLLOW_ONE_CELL
            )
            for twice in [[], *([each] for each in others if size == 1)]:
                yield seen, stepping(rule, others + twice)


def _other_rule(theirs: Rule, rule: Rule) -> Observation:
    differences = {
        "a dead cell with {} is born, and should stay dead": theirs.births - rule.births,
        "a dead cell with {} stays dead, and should be born": rule.births - theirs.births,
        "a live cell with {} survives, and should die": theirs.survivals - rule.survivals,
        "a live cell with {} dies, and should survive": rule.survivals - theirs.survivals,
    }
    said = "; ".join(words.format(so_many_neighbors(n)) for words, n in differences.items() if n)
    words = f"{said.capitalize()}. That is the rule {theirs} instead of {rule}."
    return symptom("other-rule", words, "For that cell, which of its tests are true?")


def _by_shape(attempts: Sequence[Attempt], rule: Rule, asked: str) -> Observation | None:
    squares = [each for each in attempts if len(each.start) == len(each.start[0])]
    oblongs = [each for each in attempts if len(each.start) != len(each.start[0])]
    flipped = [each._replace(rows=each.rows and _transposed(each.rows)) for each in squares]
    if squares and (edges := edges_followed(squares, rule, asked)):
        failed = [each for each in oblongs if edges_followed([each], rule, edges) != edges]
        # A rare slip that merely happened to show on an oblong board must not pass for this.
        if 4 * len(failed) > len(oblongs):
            words = "It is right on square boards, but not on others."
            hint = "Which of its numbers stand for the rows, and which for the columns?"
            return symptom("rows-and-columns", words, hint)._replace(edges=edges)
    elif squares and (edges := edges_followed(flipped, rule, asked)):
        words = "A square board comes out flipped along its diagonal."
        hint = "Does it read and write the row and the column in the same order?"
        return symptom("rows-and-columns", words, hint)._replace(edges=edges)
    return None


def _stepping(rule: Rule, count: _Counter) -> _Model:
    return lambda cells: (rule(cells[r][c] == 1, count(cells, r, c)) for r, c in _places(cells))


def _places(cells: Rows) -> Iterator[Cell]:
    return product(range(len(cells)), range(len(cells[0])))


def _counting(steps: Sequence[Cell], edges: str) -> _Counter:
    wrap = edges == "wrap"

    def count(cells: Rows, row: int, col: int) -> int:
        width, height = size_of(cells)
        return sum(
            cells[(row + down) % height][(col + right) % width]
            for down, right in steps
            if wrap or (0 <= row + down < height and 0 <= col + right < width)
        )

    return count


def _count_on_a_cylinder(axis: int, cells: Rows, row: int, col: int) -> int:
    width, height = size_of(cells)
    around = ((row + down, col + right) for down, right in AROUND)
    inside = (cell for cell in around if 0 <= cell[axis] < (height, width)[axis])
    return sum(cells[r % height][c % width] for r, c in inside)


def _count_from_minus_one(lowest: Cell, cells: Rows, row: int, col: int) -> int:
    width, height = size_of(cells)
    around = ((row + down, col + right) for down, right in AROUND)
    return sum(cells[r][c] for r, c in around if lowest[0] <= r < height and lowest[1] <= c < width)


def _count_in_slices(lowest: Cell, least: int, cells: Rows, row: int, col: int) -> int:
    top, left = max(row - 1, lowest[0]), max(col - 1, lowest[1])
    return max(
        least, sum(sum(each[left : col + 2]) for each in cells[top : row + 2]) - cells[row][col]
    )


def _in_place(rule: Rule, edges: str, by_columns: bool, start: Rows) -> Iterable[int]:
    cells, count = [list(row) for row in start], _counting(AROUND, edges)
    inside = Box(0, 0, len(start), len(start[0])).grown(-(edges in BORDERS))
    for row, col in sorted(_places(cells), key=operator.itemgetter(by_columns)):
        if inside.holds((row, col)):
            cells[row][col] = int(rule(cells[row][col] == 1, count(cells, row, col)))
    return chain(*with_border(cells, start, edges))


def _skipping(model: _Model, first: int, kept: bool, cells: Rows) -> Iterator[int]:
    inside = Box(first, first, len(cells) - 1, len(cells[0]) - 1)
    for (row, col), alive in zip(_places(cells), model(cells), strict=True):
        skipped = cells[row][col] if kept else 0
        yield bool(alive) if inside.holds((row, col)) else skipped


def _transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]

"""Naming a mistake. Each has a model: a step that is wrong in just that way.

A mistake is named only if its model gives the same answer on every board tried. A model yields its
cells one at a time, in reading order, so most are ruled out within a few.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations, product
from typing import Any, NamedTuple, TypeAlias

from ...basics.geometry import AROUND, Box, Cell
from ...rules.rule import Rule, only_counts
from ..edges import BORDERS, edges_followed, likely_edges, with_border
from ..find.fit import fates_in_place, fates_of, inner_cells
from ..rows import Attempt, Rows, size_of
from ..verdict import Mistake
from . import mistakes

_Counter: TypeAlias = Callable[[Rows, int, int], int]
_Model: TypeAlias = Callable[[Rows], Iterable[object]]
_ENOUGH_CELLS = 200


class Diagnosis(NamedTuple):
    mistake: Mistake
    # The kind of edges that the step has apart from its mistake, if it has one.
    edges: str = ""
    # Whether it is known to decide rightly, from counts that changing in place has spoiled.
    has_the_rule: bool = False


def diagnose(attempts: Sequence[Attempt], rule: Rule, asked: str) -> Diagnosis | None:
    is_sound = not any(each.fault for each in attempts)
    is_right_inside = all(cell.expected == cell.given for cell in inner_cells(attempts, rule))
    if is_sound:
        models = _edge_models(rule) if is_right_inside else _models(attempts, rule, asked)
        for mistake, edges, model in models if only_counts(rule) else ():  # Every model counts.
            if all(all(map(operator.eq, model(e.start), chain(*e.rows or []))) for e in attempts):
                return Diagnosis(mistake, edges)
    if found := _mixes_up_sides(attempts, rule, asked):
        return found
    if is_sound and is_right_inside:
        return Diagnosis(mistakes.ONLY_AT_THE_EDGES)
    return _away_from_the_edges(attempts, rule) if is_sound else None


def _away_from_the_edges(attempts: Sequence[Attempt], rule: Rule) -> Diagnosis | None:
    """What can still be said when no model fits, as happens if there are two mistakes."""
    cores = [Attempt(_inside(each.start), _inside(each.rows or [])) for each in attempts]
    cores = [each for each in cores if each.rows and min(size_of(each.rows)) >= 3]
    deep = list(inner_cells(cores, rule))
    if len(deep) <= _ENOUGH_CELLS:
        return None
    if all(cell.expected == cell.given for cell in deep):
        return Diagnosis(mistakes.NEAR_THE_EDGES)
    if only_counts(rule) and not fates_of(cores) and (fates := fates_in_place(cores)):
        is_the_rule = all(rule(bool(was), n) == fate for (was, n), fate in fates.items())
        return Diagnosis(mistakes.IN_PLACE_AND_MORE, has_the_rule=is_the_rule)
    return None


def _inside(rows: Rows) -> Rows:
    return [row[1:-1] for row in rows[1:-1]]


def _models(
    attempts: Sequence[Attempt], rule: Rule, asked: str
) -> Iterator[tuple[Mistake, str, _Model]]:
    yield mistakes.ALL_DIE, "", lambda cells: (0 for _ in chain(*cells))
    yield mistakes.ALL_LIVE, "", lambda cells: (1 for _ in chain(*cells))
    yield mistakes.NO_CHANGE, "", lambda cells: chain(*cells)
    theirs = _rule_inside(attempts, rule)
    for edges in likely_edges(asked):
        for mistake, model in _models_with(edges, rule, theirs):
            yield mistake, edges, model


def _edge_models(rule: Rule) -> Iterator[tuple[Mistake, str, _Model]]:
    for lowest in ((-1, -1), (-1, 0), (0, -1)):
        yield mistakes.NEGATIVE_INDEX, "", _stepping(rule, partial(_count_from_minus_one, lowest))
        for least in (-1, 0):
            count = partial(_count_in_slices, lowest, least)
            yield mistakes.NEGATIVE_SLICE, "", _stepping(rule, count)
    for axis in (0, 1):
        yield mistakes.CYLINDER, "", _stepping(rule, partial(_count_on_a_cylinder, axis))
    for edges, kept in product(("clipped", "wrap"), (True, False)):
        model = _stepping(rule, _counting(AROUND, edges))
        yield mistakes.skipped_last(kept), "", partial(_skipping, model, 0, kept)


def _models_with(edges: str, rule: Rule, theirs: Rule) -> Iterator[tuple[Mistake, _Model]]:
    def stepping(rule: Rule, steps: Sequence[Cell]) -> _Model:
        model = _stepping(rule, _counting(steps, edges))
        return partial(_skipping, model, 1, edges != "dead-border") if edges in BORDERS else model

    yield mistakes.COUNTS_ITSELF, stepping(rule, [*AROUND, (0, 0)])  # It acts as another rule, too.
    if theirs != rule:
        yield mistakes.other_rule(theirs, rule), stepping(theirs, AROUND)
    for by_columns in (False, True):
        yield mistakes.IN_PLACE, partial(_in_place, rule, edges, by_columns)
    for merge in (operator.itemgetter(-1), any):
        yield mistakes.SHARED_ROWS, partial(_sharing_rows, stepping(rule, AROUND), merge)
    for size in range(1, len(AROUND) - 2):
        for missing in combinations(AROUND, size):
            seen = [step for step in AROUND if step not in missing]
            yield mistakes.missing_neighbors(missing), stepping(rule, seen)
            for twice in seen if size == 1 else []:
                yield mistakes.missing_neighbors(missing, twice), stepping(rule, [*seen, twice])


def _rule_inside(attempts: Sequence[Attempt], rule: Rule) -> Rule:
    """The rule that the inner cells follow, or else the one that they should."""
    if not (table := fates_of(attempts)):
        return rule
    return Rule(lambda alive, neighbors: table.get((alive, neighbors), rule(alive, neighbors)))


def _mixes_up_sides(attempts: Sequence[Attempt], rule: Rule, asked: str) -> Diagnosis | None:
    squares = [each for each in attempts if len(each.start) == len(each.start[0])]
    oblongs = [each for each in attempts if len(each.start) != len(each.start[0])]
    for some in filter(None, [attempts, squares]):
        flipped = [each._replace(rows=each.rows and _transposed(each.rows)) for each in some]
        if edges := edges_followed(flipped, rule, asked):
            return Diagnosis(mistakes.TRANSPOSED, edges)
    if squares and (edges := edges_followed(squares, rule, asked)):
        failed = [each for each in oblongs if edges_followed([each], rule, edges) != edges]
        # A rare slip that merely happened to show on an oblong board must not pass for this.
        if 4 * len(failed) > len(oblongs):
            return Diagnosis(mistakes.ONLY_SQUARES, edges)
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


def _sharing_rows(right: _Model, merge: Callable[[Any], object], cells: Rows) -> list[object]:
    (width, height), flat = size_of(cells), list(right(cells))
    return [merge(flat[col::width]) for col in range(width)] * height


def _transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]

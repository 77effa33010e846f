"""The usual mistakes, each as a model: a step that is wrong in just that way.

A model yields its cells one at a time, in reading order, so most are ruled out within a few.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations, product
from typing import Any, NamedTuple, TypeAlias

from ..analysis.explanation import so_many_neighbors
from ..basics.geometry import AROUND, Box, Cell
from ..basics.rule import Rule
from .attempts import Attempt, Rows, size_of

_Counter: TypeAlias = Callable[[Rows, int, int], int]
_Model: TypeAlias = Callable[[Rows], Iterable[object]]


class Mistake(NamedTuple):
    cause: str
    words: str
    hint: str


IN_PLACE = Mistake(
    "in-place",
    "It changes cells while it is still counting, so later cells see neighbors that are already "
    "in the next generation.",
    "All cells change at the same moment. Where could the new values wait until then? "
    "A copy made with [:], list() or .copy() still shares its rows with the original.",
)
COUNTS_ITSELF = Mistake(
    "counts-itself",
    "It counts each cell as one of its own neighbors.",
    "A 3×3 block has nine cells, and only eight of them are neighbors.",
)
NEGATIVE_INDEX = Mistake(
    "negative-index",
    "Along the top or the left, it reads neighbors from the far side of the board.",
    "In Python, index -1 is no error: it means the last item. What is row - 1 when row is 0?",
)
NEGATIVE_SLICE = Mistake(
    "negative-index",
    "Along the top or the left, it finds no neighbors, because a slice from -1 is empty.",
    "Try [1, 2, 3, 4][-1:2]. Where should the slice start for row 0, or column 0?",
)
WRAPS = Mistake(
    "wraps",
    "It joins the opposite edges of the board, and is right for such a torus.",
    "If you meant that, check it with wrap=True or --wrap. If not, cells off the board are dead.",
)
CLIPS = Mistake(
    "unknown",
    "It is right for a board that ends at its edges, but these edges wrap around.",
    "Check it without wrap=True or --wrap, or let the top row neighbor the bottom one.",
)
SHARED_ROWS = Mistake(
    "shared-rows",
    "All the rows of its result are one and the same list, so writing to one changes them all.",
    "[row] * height repeats one list. How could each row get a list of its own?",
)
TRANSPOSED = Mistake(
    "rows-and-columns",
    "It swaps rows and columns: its result is the right one, flipped along the diagonal.",
    "In cells[row][col] the row comes first. Do you read and write in the same order?",
)
ONLY_SQUARES = Mistake(
    "rows-and-columns",
    "It works only on square boards, so somewhere it mixes up the width and the height.",
    "len(cells) counts the rows. What counts the columns, and which one does each range use?",
)
UNKNOWN = Mistake(
    "unknown",
    "This is none of the usual mistakes, or it is several at once.",
    "Work out a wrong cell by hand, then print what your code counts for it.",
)

_SIDES = dict(zip(AROUND, [
    "above and to the left", "above", "above and to the right", "to the left", "to the right",
    "below and to the left", "below", "below and to the right",
], strict=True))  # fmt: skip


def diagnose(attempts: Sequence[Attempt], rule: Rule, wrap: bool) -> Mistake | None:
    """The mistake whose model gives every one of these answers, if there is one."""
    answers = [(each.start, each.rows) for each in attempts if each.rows]

    def fits(model: _Model, answers: Sequence[tuple[Rows, Rows]]) -> bool:
        return bool(answers) and all(
            size_of(start) == size_of(rows) and all(map(operator.eq, model(start), chain(*rows)))
            for start, rows in answers
        )

    right = _stepping(rule, _counting(AROUND, wrap))
    if len(answers) == len(attempts):
        if other := _other_rule(answers, rule, wrap):  # Counting itself acts as one, too.
            itself = _stepping(rule, _counting([*AROUND, (0, 0)], wrap))
            return COUNTS_ITSELF if fits(itself, answers) else other
        for mistake, model in _models(rule, wrap):
            if fits(model, answers):
                return mistake
    flipped = [(start, _transposed(rows)) for start, rows in answers]
    if len(flipped) == len(attempts) and fits(right, flipped):
        return TRANSPOSED
    squares = [each for each in attempts if len(each.start) == len(each.start[0])]
    if all(each.rows for each in squares):
        on_squares = [(each.start, each.rows) for each in squares if each.rows]
        if fits(right, [(start, _transposed(rows)) for start, rows in on_squares]):
            return TRANSPOSED
        if fits(right, on_squares) and _is_lost_on_oblongs(attempts, rule, wrap):
            return ONLY_SQUARES
    return None


def _is_lost_on_oblongs(attempts: Sequence[Attempt], rule: Rule, wrap: bool) -> bool:
    """A rare slip that merely happened to show on an oblong board must not pass for this."""
    right = _stepping(rule, _counting(AROUND, wrap))
    oblongs = [each for each in attempts if len(each.start) != len(each.start[0])]
    failed = [e for e in oblongs if not e.rows or list(chain(*e.rows)) != list(right(e.start))]
    return 4 * len(failed) > len(oblongs)


def _models(rule: Rule, wrap: bool) -> Iterator[tuple[Mistake, _Model]]:
    count = _counting(AROUND, wrap)
    for by_columns in (False, True):
        yield IN_PLACE, partial(_in_place, rule, count, by_columns)
    yield CLIPS if wrap else WRAPS, _stepping(rule, _counting(AROUND, not wrap))
    for lowest in ((-1, -1), (-1, 0), (0, -1)):
        yield NEGATIVE_INDEX, _stepping(rule, partial(_count_from_minus_one, lowest))
        for least in (-1, 0):
            yield NEGATIVE_SLICE, _stepping(rule, partial(_count_in_slices, lowest, least))
    for first, kept in product((1, 0), (True, False)):
        which = "the outer ring of cells" if first else "the last row and the last column"
        words = f"It never works out {which}, which just {'stay as they were' if kept else 'die'}."
        hint = "Edge cells follow the rule too, with fewer neighbors. Check your ranges."
        yield Mistake("skips-border", words, hint), partial(_skipping, rule, count, first, kept)
    for merge in (operator.itemgetter(-1), any):
        yield SHARED_ROWS, partial(_sharing_rows, _stepping(rule, count), merge)
    for size in range(1, len(AROUND)):
        for missing in combinations(AROUND, size):
            seen = [step for step in AROUND if step not in missing]
            yield _missing(missing), _stepping(rule, _counting(seen, wrap))
            for twice in seen if size == 1 else []:
                yield _missing(missing, twice), _stepping(rule, _counting([*seen, twice], wrap))


def _missing(steps: Sequence[Cell], twice: Cell | None = None) -> Mistake:
    where = "; ".join(_SIDES[step] for step in steps)
    words = f"It leaves out the {'neighbor' if len(steps) == 1 else 'neighbors'} {where}"
    words += f", and counts the one {_SIDES[twice]} twice." if twice else "."
    hint = "Print the positions that you look at around one cell. There should be eight."
    return Mistake("missing-neighbor", words, hint)


def _stepping(rule: Rule, count: _Counter) -> _Model:
    return lambda cells: (rule(cells[r][c] == 1, count(cells, r, c)) for r, c in _places(cells))


def _places(cells: Rows) -> Iterator[Cell]:
    return product(range(len(cells)), range(len(cells[0])))


def _counting(steps: Sequence[Cell], wrap: bool) -> _Counter:
    def count(cells: Rows, row: int, col: int) -> int:
        width, height = size_of(cells)
        return sum(
            cells[(row + down) % height][(col + right) % width]
            for down, right in steps
            if wrap or (0 <= row + down < height and 0 <= col + right < width)
        )

    return count


def _count_from_minus_one(lowest: Cell, cells: Rows, row: int, col: int) -> int:
    width, height = size_of(cells)
    around = ((row + down, col + right) for down, right in AROUND)
    return sum(cells[r][c] for r, c in around if lowest[0] <= r < height and lowest[1] <= c < width)


def _count_in_slices(lowest: Cell, least: int, cells: Rows, row: int, col: int) -> int:
    top, left = max(row - 1, lowest[0]), max(col - 1, lowest[1])
    return max(
        least, sum(sum(each[left : col + 2]) for each in cells[top : row + 2]) - cells[row][col]
    )


def _in_place(rule: Rule, count: _Counter, by_columns: bool, start: Rows) -> Iterable[int]:
    cells = [list(row) for row in start]
    for row, col in sorted(_places(cells), key=operator.itemgetter(by_columns)):
        cells[row][col] = int(rule(cells[row][col] == 1, count(cells, row, col)))
    return chain(*cells)


def _skipping(rule: Rule, count: _Counter, first: int, kept: bool, cells: Rows) -> Iterator[int]:
    inside = Box(first, first, len(cells) - 1, len(cells[0]) - 1)
    for (row, col), alive in zip(_places(cells), _stepping(rule, count)(cells), strict=True):
        yield bool(alive) if inside.holds((row, col)) else cells[row][col] * kept


def _sharing_rows(right: _Model, merge: Callable[[Any], object], cells: Rows) -> list[object]:
    (width, height), flat = size_of(cells), list(right(cells))
    return [merge(flat[col::width]) for col in range(width)] * height


def _transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def _other_rule(answers: Sequence[tuple[Rows, Rows]], rule: Rule, wrap: bool) -> Mistake | None:
    count, table = _counting(AROUND, wrap), dict[tuple[bool, int], bool]()
    for start, rows in answers:
        if size_of(start) != size_of(rows):
            return None
        for row, col in _places(start):
            case, lives = (start[row][col] == 1, count(start, row, col)), rows[row][col] == 1
            if table.setdefault(case, lives) != lives:
                return None
    theirs = Rule(lambda alive, neighbors: table.get((alive, neighbors), rule(alive, neighbors)))
    differences = {
        "a dead cell with {} is born, and should stay dead": theirs.births - rule.births,
        "a dead cell with {} stays dead, and should be born": rule.births - theirs.births,
        "a live cell with {} survives, and should die": theirs.survivals - rule.survivals,
        "a live cell with {} dies, and should survive": rule.survivals - theirs.survivals,
    }
    said = "; ".join(words.format(so_many_neighbors(n)) for words, n in differences.items() if n)
    words = f"It counts correctly, but follows the rule {theirs} instead of {rule}: {said}."
    return Mistake("other-rule", words, "Check each comparison, and each `and`, `or` and `else`.")

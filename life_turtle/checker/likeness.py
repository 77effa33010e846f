"""How much some answers look like Life, even if they are wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..basics.rule import Rule
from .edges import edges_followed, right_answer
from .rows import Attempt, Size
from .trials import random_rows

# Likeness runs from 0, for code that ignores the neighbors, to RIGHT.
RESEMBLES, RIGHT_INSIDE, RIGHT = 0.3, 1.0, 2.0
_CELLS_IN_A_SAMPLE = 250


class InnerCell(NamedTuple):
    # The three rows of the 3×3 block around the cell.
    block: tuple[tuple[int, ...], ...]
    expected: int
    given: int

    @property
    def was_alive(self) -> int:
        return self.block[1][1]

    @property
    def neighbors(self) -> int:
        return sum(map(sum, self.block)) - self.was_alive


def sample_boards(size: Size) -> list[list[list[int]]]:
    """Just enough boards to tell Life from other work."""
    count = -(-_CELLS_IN_A_SAMPLE // max((size[0] - 2) * (size[1] - 2), 8))
    return [random_rows(size, 1000 + seed) for seed in range(count)]


def inner_cells(attempts: Sequence[Attempt], rule: Rule) -> Iterator[InnerCell]:
    """The cells that no edge affects, less those of wholly empty rows."""
    for each in attempts:
        if each.rows and not each.fault:
            expected = right_answer(each.start, rule, "clipped")
            for r in range(1, len(each.start) - 1):
                band = each.start[r - 1 : r + 2]
                if any(1 in row for row in [*band, each.rows[r]]):
                    trios = [zip(row, row[1:], row[2:], strict=False) for row in band]
                    yield from map(
                        InnerCell, zip(*trios, strict=True), expected[r][1:], each.rows[r][1:]
                    )


def likeness(attempts: Sequence[Attempt], rule: Rule) -> float:
    if any(each.fault for each in attempts):
        return 0
    if edges_followed(attempts, rule):
        return RIGHT
    cells = Counter(inner_cells(attempts, rule))
    if cells and all(cell.expected == cell.given for cell in cells):
        return RIGHT_INSIDE
    # Live and dead cells are scored apart, or else leaving all as they are would score well.
    score = sum(_agreement(cells, was_alive) for was_alive in (0, 1)) / 2
    return min(max(score, RESEMBLES * _follows_some_rule(cells)), 0.99)


def _agreement(cells: Counter[InnerCell], was_alive: int) -> float:
    """How much more often a cell lives where it should than where it shouldn't."""
    total, living = [0, 0], [0, 0]
    for cell, count in cells.items():
        if cell.was_alive == was_alive and (cell.neighbors or was_alive):
            total[cell.expected] += count
            living[cell.expected] += count * cell.given
    return living[1] / max(total[1], 1) - living[0] / max(total[0], 1)


def _follows_some_rule(cells: Counter[InnerCell]) -> bool:
    """Whether a cell and its count decide its future, and the count makes a difference."""
    table = {(cell.was_alive, cell.neighbors, cell.given) for cell in cells}
    is_consistent = len(table) == len({case[:2] for case in table})
    outcomes = {(was_alive, given) for was_alive, _, given in table}
    return is_consistent and len(outcomes) > 2

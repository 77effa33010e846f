"""How well some answers fit Life, even if they are wrong."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from ...basics.geometry import AROUND, Cell
from ...rules.rule import Rule
from ..edges import edges_followed, right_answer, shows_every_case
from ..rows import Attempt, BadResultError, NoResultError, Rows, Size, framed, size_of
from ..trials import random_rows
from .step import Step

_CELLS_IN_A_SAMPLE, _MOST_SAMPLES = 190, 30
AGREEMENT_TO_RESEMBLE = 0.3
# Those that come before a cell, when going row by row and when going column by column.
_EARLIER_NEIGHBORS = [AROUND[:4], [(right, down) for down, right in AROUND[:4]]]


class Level(IntEnum):
    CRASHES = 0
    CHANGES_NOTHING = 1
    GIVES_NO_BOARD = 2
    IGNORES_NEIGHBORS = 3
    RESEMBLES = 4
    RIGHT_INSIDE = 5
    RIGHT = 6


class Fit(NamedTuple):
    """A step, and how well its answers fit Life."""

    step: Step
    attempts: list[Attempt]
    level: Level
    # From 0, for code that ignores the neighbors, to 1.
    agreement: float = 0

    @property
    def rank(self) -> tuple[Level, float]:
        return self.level, self.agreement

    def is_clearly_above(self, other: Fit) -> bool:
        """A small difference in agreement may be mere chance."""
        return self.rank > (other.level, other.agreement + 0.15)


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


def sample_boards(size: Size) -> list[Rows]:
    """Just enough boards to tell Life from other work."""
    count = -(-_CELLS_IN_A_SAMPLE // max((size[0] - 2) * (size[1] - 2), 1))
    return [random_rows(size, 1000 + seed, 0.4) for seed in range(min(count, _MOST_SAMPLES))]


def _with_inner_cells(attempts: Sequence[Attempt]) -> list[Attempt]:
    """The sound ones. If all the boards are too thin to have inner cells, each gets a dead ring."""
    are_thin = all(min(size_of(each.start)) < 3 for each in attempts)
    sound = (each for each in attempts if not each.fault)
    return [Attempt(framed(e.start), framed(e.rows)) if are_thin else e for e in sound if e.rows]


def inner_cells(attempts: Sequence[Attempt], rule: Rule) -> Iterator[InnerCell]:
    """The cells that no edge affects, less those of wholly empty rows."""
    for start, rows, _ in _with_inner_cells(attempts):
        assert rows
        expected = right_answer(start, rule, "clipped")
        for r in range(1, len(start) - 1):
            band = start[r - 1 : r + 2]
            if any(1 in row for row in [*band, rows[r]]):
                trios = [zip(row, row[1:], row[2:], strict=False) for row in band]
                yield from map(InnerCell, zip(*trios, strict=True), expected[r][1:], rows[r][1:])


def fates_of(
    attempts: Sequence[Attempt], changed: Sequence[Cell] = ()
) -> dict[tuple[int, int], int]:
    """What becomes of an inner cell, by its state and its count. Empty if they don't settle that.

    The neighbors on the `changed` sides are counted as they are in the result.
    """
    fates: dict[tuple[int, int], int] = {}
    for start, rows, _ in _with_inner_cells(attempts):
        assert rows
        sides = [(rows if each in changed else start, *each) for each in AROUND]
        for r, c in product(range(1, len(start) - 1), range(1, len(start[0]) - 1)):
            count = sum(board[r + down][c + right] for board, down, right in sides)
            if fates.setdefault((start[r][c], count), rows[r][c]) != rows[r][c]:
                return {}
    return fates


def fates_in_place(attempts: Sequence[Attempt]) -> dict[tuple[int, int], int]:
    """The same, for a step that counts neighbors which it has already changed."""
    return next(filter(None, (fates_of(attempts, each) for each in _EARLIER_NEIGHBORS)), {})


def fit_of(step: Step, attempts: list[Attempt]) -> Fit:
    return Fit(step, attempts, *_level_and_agreement(attempts, step.rule))


def _level_and_agreement(attempts: Sequence[Attempt], rule: Rule) -> tuple[Level, float]:
    sound = [each for each in attempts if not each.fault]
    if not sound:
        if isinstance(attempts[0].fault, NoResultError):
            return Level.CHANGES_NOTHING, 0
        is_result = isinstance(attempts[0].fault, BadResultError)
        return Level.GIVES_NO_BOARD if is_result else Level.CRASHES, 0
    is_whole = len(sound) == len(attempts)
    if is_whole and edges_followed(sound, rule) and shows_every_case(sound, rule):
        return Level.RIGHT, 1
    if all(each.rows == each.start for each in sound):
        return Level.CHANGES_NOTHING, 1
    cells = Counter(inner_cells(sound, rule))
    # Live and dead cells are scored apart, or else leaving all as they are would score well.
    agreement = sum(_agreement(cells, was_alive) for was_alive in (0, 1)) / 2
    if agreement > 0 and all(cell.expected == cell.given for cell in cells):
        return Level.RIGHT_INSIDE, len(sound) / len(attempts)
    is_in_place = agreement > AGREEMENT_TO_RESEMBLE / 2 and fates_in_place(sound)
    resembles = agreement >= AGREEMENT_TO_RESEMBLE or _follows_some_rule(cells) or is_in_place
    return Level.RESEMBLES if resembles else Level.IGNORES_NEIGHBORS, agreement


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

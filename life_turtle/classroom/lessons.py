"""Boards whose next generation a learner is to predict, on paper or on screen."""

from __future__ import annotations

import random
from itertools import product
from typing import NamedTuple

from ..analysis.explanation import outcome_of
from ..api.board import Board
from ..api.world import freeze
from ..basics.geometry import Box, Cell
from ..basics.names import title_of
from ..basics.words import shortened
from ..engine.bitmap import Bitmap, stacked
from ..engine.bounded import BoardSnapshot
from ..engine.pattern import Pattern, contents_of
from ..engine.snapshot import Snapshot
from ..files.library import known_names
from ..rules.rule import CONWAY, Rule

# Between them they need every case of Conway's rule, and the edge.
BOARDS = {
    "Too few neighbors": "...... .O.... ...... ...OO. ...... ......",
    "Survival and birth": "...... ...... ..OO.. ..O... ...... ......",
    "Birth and death at once": "..... ..... .OOO. ..... .....",
    "Too many neighbors": "....... ....... ...O... ..OOO.. ...O... ....... .......",
    "At the edge": ".OOO.. ...... ...... ...... O..... OO....",
    "Everything at once": "....... ...O... ....O.. ..OOO.. ....... ....... .......",
}
_MOST_TRIES = 2000
_MARGIN, _LARGEST_KEPT_SIDE = 2, 20


class Exercise(NamedTuple):
    title: str
    board: Snapshot


def built_in_lesson(rule: Rule, wrap: bool, seed: int | None = None) -> list[Exercise]:
    """With a seed, fresh boards that are as hard as the usual ones."""
    chance, lesson = random.Random(seed), []
    for number, (title, picture) in enumerate(BOARDS.items(), 1):
        board = freeze(Board.from_text(picture.replace(" ", "\n"), rule=rule, wrap=wrap))
        board = board if seed is None else _as_hard_as(board, chance)
        # Under another rule, the titles would be untrue.
        lesson.append(Exercise(title if rule == CONWAY else f"Board {number}", board))
    return lesson


def exercise_for(
    pattern: Pattern, rule: Rule | None, wrap: bool | None, size: tuple[int, int] | None
) -> Exercise:
    """On the small board that it was saved with, or else on one with a little room around it."""
    home = contents_of(pattern).home
    if not size and home.has_chosen_edges and home.size and max(home.size) <= _LARGEST_KEPT_SIDE:
        size = home.size
    size = size or (pattern.width + 2 * _MARGIN, pattern.height + 2 * _MARGIN)
    board = Board.from_pattern(pattern, *size, rule=rule, wrap=wrap)
    board.generation = 0
    name = title_of(pattern.name) if pattern.name in known_names() else pattern.name
    return Exercise(shortened(name, 60), freeze(board))


def neighbor_counts(board: Snapshot) -> dict[Cell, int]:
    assert board.extent
    rows = stacked(board.forecast(board.extent).counts)
    return {(r, c): count for r, row in enumerate(rows) for c, count in enumerate(row)}


def _as_hard_as(model: Snapshot, chance: random.Random) -> Snapshot:
    """As many cells, which call for the same cases of the rule and give about as many."""
    assert model.extent
    area = model.extent if model.touches_edge or model.wraps else model.extent.grown(-1)
    places, wanted = _cells_in(area), _difficulty(model)
    best, least = model, float("inf")
    for _ in range(_MOST_TRIES):
        # Only `random()` gives the same numbers in every Python.
        cells = sorted(places, key=lambda _: chance.random())[: model.population]
        board = BoardSnapshot(model.rule, 0, Bitmap.of_cells(cells, model.extent), model.wraps)
        cases, population = _difficulty(board)
        distance = 10 * len(cases ^ wanted[0]) + abs(population - wanted[1])
        if distance < least and board.cells.moved_to((0, 0)) != model.cells.moved_to((0, 0)):
            best, least = board, distance
        if least == 0:
            break
    return best


def _difficulty(board: Snapshot) -> tuple[set[object], int]:
    """The cases of the rule that it takes, and how many cells there are to mark."""
    assert board.extent
    now, then = (each.bitmap(board.extent).live_cells() for each in (board, board.after(1)))
    counts = neighbor_counts(board)
    cases: set[object] = {
        outcome_of(board.rule, c in now, counts[c], c in then) for c in now | then
    }
    is_at_the_edge = not board.extent.grown(-1).covers(board.bounds)
    return cases | {is_at_the_edge}, len(then)


def _cells_in(box: Box) -> list[Cell]:
    return list(product(range(box.top, box.bottom), range(box.left, box.right)))

"""Boards to try a step on, and the shrinking of one that it gets wrong."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice, product

from ..basics.geometry import Cell
from ..board import Board
from .rows import Rows, Size, live_cells, size_of

SQUARES = [(5, 5), (8, 8), (3, 3), (12, 12)]
SQUARES_AND_OBLONGS = [(5, 5), (7, 4), (4, 7), (8, 8), (3, 3), (9, 6), (6, 9), (12, 12)]
# With one row or one column, a cell lies on two opposite edges at once.
THIN = [(5, 1), (1, 5), (1, 1), (6, 2), (2, 6), (2, 2)]

SMALLEST_SIDE = 3
_DENSITIES = [0.35, 0.5, 0.2, 0.7, 0.9]
# A step written for one large size gets fewer boards.
_CELLS_IN_ALL, _FEWEST_BOARDS, _MOST_BOARDS = 12_000, 5, 40
_PATCH_SIDE = 10
_CELLS_FOR_SHRINKING = 120_000


def trial_boards(sizes: Sequence[Size]) -> Iterator[Rows]:
    """Between them they have every neighbor count, and life along every edge. Always the same."""
    if (3, 3) in sizes:
        for count, alive in product(range(9), (0, 1)):
            ring = [1] * count + [0] * (8 - count)
            yield [ring[:3], [ring[7], alive, ring[3]], ring[6:3:-1]]
    count = max(_FEWEST_BOARDS, min(_CELLS_IN_ALL // math.prod(sizes[0]), _MOST_BOARDS))
    for seed, (density, size) in enumerate(islice(cycle(product(_DENSITIES, sizes)), count)):
        yield random_rows(size, seed, density)
    if count > _FEWEST_BOARDS:
        yield from (random_rows(sizes[0], 0, density) for density in (0, 1))


def random_rows(size: Size, seed: int, density: float = _DENSITIES[0]) -> Rows:
    """A large board has life only in nine patches: at its corners, its sides and its middle.

    That shows as much as a full board would, and spares programs that list their live cells.
    """
    cols, rows = (_patches(side) for side in size)
    board = [[0] * size[0] for _ in range(size[1])]
    soup = Board(len(cols), len(rows))
    soup.randomize(density, seed)
    for row, cells in zip(rows, soup.cells, strict=True):
        for col, cell in zip(cols, cells, strict=True):
            board[row][col] = cell
    return board


def _patches(side: int) -> Sequence[int]:
    if side <= 3 * _PATCH_SIDE:
        return range(side)
    starts = 0, (side - _PATCH_SIDE) // 2, side - _PATCH_SIDE
    return [start + n for start in starts for n in range(_PATCH_SIDE)]


def shrunk(
    rows: Rows, fails: Callable[[Rows], bool], *, keep_size: bool, keep_square: bool = False
) -> Rows:
    """A board that still fails, with as few rows, columns and live cells as can be found."""
    effort = 0
    while True:
        for smaller in _simpler(rows, keep_size):
            if keep_square and len(smaller) != len(smaller[0]):
                continue
            effort += len(rows) * len(rows[0])
            if effort > _CELLS_FOR_SHRINKING:
                return rows
            if fails(smaller):
                rows = smaller
                break
        else:
            return rows


def only_around(cell: Cell, rows: Rows, distance: int) -> Rows:
    """With all life cleared away that is farther from the cell, even by way of the edges."""
    (width, height), steps = size_of(rows), range(-distance, distance + 1)
    cleared = [[0] * width for _ in rows]
    for down, right in product(steps, steps):
        row, col = (cell[0] + down) % height, (cell[1] + right) % width
        cleared[row][col] = rows[row][col]
    return cleared


def _simpler(rows: Rows, keep_size: bool) -> Iterator[Rows]:
    width, height = size_of(rows)
    if not keep_size:
        cuts = [slice(1, None), slice(-1), slice(None)]
        for down, across in product(cuts, cuts):
            cut = [row[across] for row in rows[down]]
            if cut and min(size_of(cut)) >= SMALLEST_SIDE and size_of(cut) != (width, height):
                yield cut
    live = live_cells(rows)
    chunk = len(live)
    while chunk:
        for start in reversed(range(0, len(live), chunk)):
            simpler = [list(row) for row in rows]
            for row, col in live[start : start + chunk]:
                simpler[row][col] = 0
            yield simpler
        chunk //= 2

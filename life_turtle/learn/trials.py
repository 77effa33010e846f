"""Boards to try a function on, and the shrinking of one that it gets wrong."""

import math
from collections.abc import Callable, Iterator
from itertools import cycle, islice, product

from ..basics.soup import Soup
from .attempts import Rows, size_of

_SMALLEST_SIDE = 3
_SIZES = [(5, 5), (7, 4), (4, 7), (8, 8), (3, 3), (9, 6), (6, 9), (12, 12)]
_DENSITIES = [0.35, 0.5, 0.2, 0.7, 0.9]
# A function written for one large size gets fewer boards, each of which holds more cases.
_CELLS_IN_ALL, _FEWEST_BOARDS, _MOST_BOARDS = 12_000, 4, 200
_CELLS_FOR_SHRINKING = 100_000


def trial_boards(size: tuple[int, int] | None) -> Iterator[Rows]:
    """Between them they have every neighbor count, and life along every edge. Always the same."""
    if size is None:
        for count, alive in product(range(9), (0, 1)):
            ring = [1] * count + [0] * (8 - count)
            yield [ring[:3], [ring[7], alive, ring[3]], ring[6:3:-1]]
        boards = list(product(_DENSITIES, _SIZES))
    else:
        count = max(_FEWEST_BOARDS, min(_CELLS_IN_ALL // math.prod(size), _MOST_BOARDS))
        boards = [(density, size) for density in islice(cycle(_DENSITIES), count)]
    for seed, (density, (width, height)) in enumerate(boards):
        yield Soup(seed, density).rows(width, height)
    for density in (0, 1):
        yield Soup(0, density).rows(*size or _SIZES[0])


def shrunk(rows: Rows, fails: Callable[[Rows], bool], *, keep_size: bool) -> Rows:
    """A board that still fails, with as few rows, columns and live cells as can be found."""
    effort = 0
    while True:
        for smaller in _simpler(rows, keep_size):
            effort += len(rows) * len(rows[0])
            if effort > _CELLS_FOR_SHRINKING:
                return rows
            if fails(smaller):
                rows = smaller
                break
        else:
            return rows


def _simpler(rows: Rows, keep_size: bool) -> Iterator[Rows]:
    width, height = size_of(rows)
    if not keep_size:
        cuts = [slice(1, None), slice(-1), slice(None)]
        for down, across in product(cuts, cuts):
            cut = [row[across] for row in rows[down]]
            if min(size_of(cut)) >= _SMALLEST_SIDE and size_of(cut) != (width, height):
                yield cut
    live = [(r, c) for r, c in product(range(height), range(width)) if rows[r][c]]
    chunk = len(live)
    while chunk:
        for start in range(0, len(live), chunk):
            killed = set(live[start : start + chunk])
            yield [
                [0 if (r, c) in killed else cell for c, cell in enumerate(row)]
                for r, row in enumerate(rows)
            ]
        chunk //= 2

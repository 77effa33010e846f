"""Gosper's Hashlife: each square of the quadtree remembers its own future.

Nothing moves faster than a cell a generation. So a square decides what its middle half will be a
quarter of its side later, and wherever that square turns up again, the answer is already known.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from ..basics.checks import TooLargeError
from ..basics.collector import collector_paused
from ..basics.progress import Progress
from ..basics.rule import Rule
from . import quadtree
from .cellset import CellSet
from .layout import Layout
from .quadtree import (
    LEAF_LEVEL,
    LEAF_SIDE,
    STRIDE,
    Square,
    count_squares,
    join,
    joined_leaves,
    leaf_within,
    memory,
    middle,
    padded,
)

# Four leaves in one int. It needs no guard bits: errors creep in from the sides a cell a
# generation, and never reach the middle.
_FOUR_LEAVES = Layout(STRIDE - 1, 2 * LEAF_SIDE)
_LEAF_HOP = LEAF_LEVEL - 1
_WORK_BETWEEN_REPORTS = 40


class _Futures(dict[int, dict[Square, Square]]):
    """For each hop: a square's middle, 2**hop generations later."""

    def __missing__(self, hop: int) -> dict[Square, Square]:
        return self.setdefault(hop, memory())


_futures: defaultdict[Rule, _Futures] = defaultdict(_Futures)


class _OutOfRoomError(Exception):
    """The remembered answers have filled their room, in the middle of a hop."""


def _future_finder(rule: Rule, report: Callable[[], None]) -> Callable[[Square, int], Square]:
    step, futures = _FOUR_LEAVES.stepper(rule), _futures[rule]
    work = 0

    def future(square: Square, hop: int) -> Square:
        """The middle of the square, 2**hop generations on. `hop` is at most its level less 2."""
        nonlocal work
        if known := futures[hop].get(square):
            return known
        if not square.population:
            result = square.quarters[0]
        elif square.level == LEAF_LEVEL + 1:
            bits = joined_leaves(square)
            for _ in range(1 << hop):
                bits = step(bits)
            result = leaf_within(bits, LEAF_SIDE // 2, LEAF_SIDE // 2)
        else:
            # Nine overlapping squares cover the first half of the time, and four the second.
            if hop == square.level - 2:
                rest = hop - 1
                a, b, c, d, e, f, g, h, i = [future(each, rest) for each in _nine(square)]
            else:
                rest = hop
                a, b, c, d, e, f, g, h, i = map(middle, _nine(square))
            result = join(
                future(join(a, b, d, e), rest),
                future(join(b, c, e, f), rest),
                future(join(d, e, g, h), rest),
                future(join(e, f, h, i), rest),
            )
            if (work := work + 1) % _WORK_BETWEEN_REPORTS == 0:
                report()
        futures[hop][square] = result
        return result

    return future


def _nine(square: Square) -> tuple[Square, ...]:
    """The squares of half the side, a quarter of a side apart, in reading order."""
    nw, ne, sw, se = square.quarters
    _, b, e, f = nw.quarters  # a b c d
    c, _, g, h = ne.quarters  # e f g h
    i, j, _, n = sw.quarters  # i j k m
    k, m, o, _ = se.quarters  # . n o .
    north, west, center = join(b, c, f, g), join(e, f, i, j), join(f, g, j, k)
    return nw, north, ne, west, center, join(g, h, k, m), sw, join(j, k, n, o), se


def advance(cells: CellSet, rule: Rule, generations: int, progress: Progress) -> CellSet:
    """The cells so many generations on, in hops that double for as long as memory allows."""

    def report() -> None:
        progress(done, generations)
        if quadtree.fullness() > 1:
            raise _OutOfRoomError

    future, sizes = _future_finder(rule, report), list[int]()
    done, hop = 0, cells.root.level - 2
    with collector_paused():
        while done < generations and cells:
            hop = min(hop, (generations - done).bit_length() - 1)
            root = padded(padded(cells.root))  # Room to grow into, at the speed of light.
            while root.level < hop + 3:
                root = padded(root)
            try:
                later = CellSet(future(root, hop), cells.center)
            except _OutOfRoomError:
                hop = _make_room(cells, hop)
                continue
            done += 1 << hop
            if later == cells:  # Still, or else repeating with every such hop.
                done += (generations - done) >> hop << hop
            elif done.bit_count() == 1 and 8 * done < generations:
                sizes.append(count_squares(later.root, quadtree.MOST_IN_USE))
                _check_growth(sizes, generations // done)
            cells = later
            hop += done % (2 << hop) == 0
            progress(done, generations)
    return cells


def _make_room(cells: CellSet, failed_hop: int) -> int:
    """Forget what can be worked out again, and choose a shorter hop to go on with."""
    quadtree.sweep()
    size = count_squares(cells.root, quadtree.MOST_IN_USE)
    if size >= quadtree.MOST_IN_USE or (failed_hop == 0 and size > quadtree.ROOM // 16):
        raise TooLargeError("the pattern has grown too large and irregular to hold in memory")
    return max(0, min(failed_hop - 1, _LEAF_HOP))


def _check_growth(sizes: list[int], times_as_far: int) -> None:
    """Chaos that spreads in all directions takes four times the memory in twice the time."""
    spreading = len(sizes) >= 3 and sizes[-1] > max(600, 3 * sizes[-2], 9 * sizes[-3])
    if spreading and sizes[-1] * times_as_far**2 > quadtree.MOST_IN_USE:
        raise TooLargeError("the pattern spreads as chaos, and would outgrow memory before then")

"""Gosper's Hashlife: each square of the quadtree remembers its own future.

Nothing moves faster than a cell a generation. So a square decides what its middle half will be a
quarter of its side later, and wherever that square turns up again, the answer is already known.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from ..basics.collector import collector_paused
from ..basics.progress import report_progress
from ..basics.validation import TooLargeError
from ..rules.rule import Rule
from . import quadtree
from .bitboard import Layout
from .cellset import CellSet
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
# How many squares it takes to be sure of chaos: if a twentieth of its cells are alive, and if not.
_SQUARES_OF_THICK_CHAOS, _SQUARES_OF_THIN_CHAOS, _THICK = 150, 800, 1 / 20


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


def advance(cells: CellSet, rule: Rule, generations: int) -> CellSet:
    """The cells so many generations on, in hops that double for as long as memory allows."""

    def report() -> None:
        report_progress(done, generations)
        if quadtree.fullness() > 1:
            raise _OutOfRoomError

    future, growth = _future_finder(rule, report), _Growth(generations)
    done, longest_hop = 0, cells.root.level - 2
    with collector_paused():
        while (left := generations - done) and cells:
            # Long hops come first, so that runs of any length pass through the same generations.
            hop = min(longest_hop, left.bit_length() - 1)
            root, had_room = padded(padded(cells.root)), quadtree.fullness() < 0.5
            while root.level < hop + 3:  # Space to grow into, even at the speed of light.
                root = padded(root)
            try:
                later = CellSet(future(root, hop), cells.center)
            except _OutOfRoomError:
                _make_room(cells, is_last_chance=had_room and hop == 0)
                longest_hop = max(0, min(hop - 1, _LEAF_HOP)) if had_room else longest_hop
                continue
            # If nothing has changed, nothing will with any number of such hops.
            done = generations - left % 2**hop if later == cells else done + 2**hop
            cells, longest_hop = later, max(longest_hop, hop + (done % 2 ** (hop + 1) == 0))
            growth.check(done, cells)
            report_progress(done, generations)
    return cells


def _make_room(cells: CellSet, is_last_chance: bool) -> None:
    """Forget whatever can be worked out again."""
    quadtree.sweep()
    most = quadtree.ROOM // 16 if is_last_chance else quadtree.MOST_IN_USE
    if count_squares(cells.root, most) >= most:
        raise TooLargeError("the pattern has grown too large and irregular to hold in memory")


class _Growth:
    """Chaos that spreads takes four times the memory in twice the time. Say so early."""

    def __init__(self, goal: int) -> None:
        self._goal, self._done, self._size, self._spurts = goal, 1, 0, 0

    def check(self, done: int, cells: CellSet) -> None:
        if not 2 * self._done <= done < self._goal // 8:
            return
        size = count_squares(cells.root, quadtree.MOST_IN_USE)
        is_spurt = size > self._size * (done / self._done) ** 1.25
        self._done, self._size, self._spurts = done, size, self._spurts + 1 if is_spurt else 0
        foreseen = size * (self._goal // done) ** 2
        # A breeder grows as fast at first, but thinly, and soon repeats itself.
        is_thick = cells.population / (cells.bounds.width * cells.bounds.height or 1) > _THICK
        enough = _SQUARES_OF_THICK_CHAOS if is_thick else _SQUARES_OF_THIN_CHAOS
        is_chaos = self._spurts >= (2 if is_thick else 3) and size > enough
        if is_chaos and foreseen > quadtree.MOST_IN_USE:
            raise TooLargeError(
                "the pattern spreads as chaos, and would outgrow memory before then"
            )

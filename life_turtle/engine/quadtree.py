"""Squares of cells, each made of four smaller ones, down to leaves of 32×32 cells.

Equal squares are always the very same object, so a pattern that repeats itself takes little
memory, `is` compares any two, and whatever is worked out about one serves wherever it recurs.

A leaf is an int with a row stride of 64, so that four of them join into one int by shifts alone.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar

from ..basics.validation import TooLargeError

LEAF_LEVEL, LEAF_SIDE, STRIDE = 5, 32, 64
# A square's side is 2**level. Much deeper trees would overflow Python's stack.
DEEPEST_LEVEL = 256
LEAF_CELLS = sum((2**LEAF_SIDE - 1) << row * STRIDE for row in range(LEAF_SIDE))

# A square or a remembered answer takes some 300 bytes. These are how many may pile up between
# two sweeps, and how many squares may be in real use.
ROOM, MOST_IN_USE = 600_000, 400_000
BYTES_PER_SQUARE = 400

_Answer = TypeVar("_Answer")


class Square:
    """Get one from `leaf`, `join` or `empty`, and never change it."""

    __slots__ = ("__weakref__", "bits", "level", "population", "quarters")
    level: int
    population: int
    bits: int
    # Northwest, northeast, southwest, southeast. A leaf has none.
    quarters: tuple[Square, ...]

    def __reduce__(self) -> tuple[object, ...]:
        """For `copy.deepcopy`. Pickles from release 1.1 name `join` and `leaf` too."""
        return (join, self.quarters) if self.quarters else (leaf, (self.bits,))


_squares: dict[object, Square] = {}
_memories: list[dict[Any, Any]] = []
_in_use = 0


def leaf(bits: int) -> Square:
    square = _squares.get(bits)
    if square is None:
        square = Square()
        square.level, square.population = LEAF_LEVEL, bits.bit_count()
        square.bits, square.quarters = bits, ()
        _squares[bits] = square  # Last, so that Ctrl-C leaves no half-made square behind.
    return square


def join(*quarters: Square) -> Square:
    square = _squares.get(quarters)
    if square is None:
        nw, ne, sw, se = quarters
        square = Square()
        square.level, square.quarters = nw.level + 1, quarters
        square.population = nw.population + ne.population + sw.population + se.population
        _squares[quarters] = square
    return square


@cache
def empty(level: int) -> Square:
    return leaf(0) if level == LEAF_LEVEL else join(*[empty(level - 1)] * 4)


def joined_leaves(square: Square) -> int:
    """A square of four leaves as one int of 64×64 cells."""
    nw, ne, sw, se = square.quarters
    return nw.bits | ne.bits << LEAF_SIDE | (sw.bits | se.bits << LEAF_SIDE) << LEAF_SIDE * STRIDE


def leaf_within(bits: int, top: int, left: int) -> Square:
    """The leaf with this corner in an int of 64×64 cells."""
    return leaf(bits >> top * STRIDE + left & LEAF_CELLS)


def middle(square: Square) -> Square:
    """The square of half the side, with the same center."""
    if square.level == LEAF_LEVEL + 1:
        return leaf_within(joined_leaves(square), LEAF_SIDE // 2, LEAF_SIDE // 2)
    nw, ne, sw, se = square.quarters
    return join(nw.quarters[3], ne.quarters[2], sw.quarters[1], se.quarters[0])


def padded(square: Square) -> Square:
    """The square of twice the side, with the same center."""
    if square.level >= DEEPEST_LEVEL:
        raise TooLargeError(f"the plane ends 2^{DEEPEST_LEVEL - 4} cells from its center")
    nw, ne, sw, se = square.quarters
    o = empty(nw.level)
    return join(join(o, o, o, nw), join(o, o, ne, o), join(o, sw, o, o), join(se, o, o, o))


def count_squares(root: Square, at_most: int) -> int:
    """How many different squares the tree is made of, but giving up at about `at_most`."""
    count, layer = 0, {root}
    while layer and count < at_most:
        count += len(layer)
        layer = {quarter for square in layer for quarter in square.quarters}
    return min(count, at_most)


# Keeping memory bounded


def memory() -> dict[Any, Any]:
    """A dict for answers about squares, which is emptied whenever memory runs short."""
    _memories.append({})
    return _memories[-1]


def remembered(function: Callable[..., _Answer]) -> Callable[..., _Answer]:
    """Like `functools.cache`, in a `memory`."""
    answers: dict[object, _Answer] = memory()

    @wraps(function)
    def recall(*question: object) -> _Answer:
        if question not in answers:
            answers[question] = function(*question)
        return answers[question]

    return recall


def square_count() -> int:
    return len(_squares)


def fullness() -> float:
    """The share of the room between two sweeps that is taken."""
    return (len(_squares) - _in_use + sum(map(len, _memories))) / ROOM


def sweep() -> None:
    """Forget every answer, and every square that nothing else holds on to."""
    global _in_use
    watched = list(map(weakref.ref, _squares.values()))
    try:
        for each in (*_memories, _squares):
            each.clear()
    finally:  # Even after Ctrl-C, or equal squares would no longer be one object.
        kept = filter(None, map(weakref.ref.__call__, watched))
        _squares.update({square.quarters or square.bits: square for square in kept})
        _in_use = len(_squares)

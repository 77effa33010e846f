"""Finding the edges of a program that lists its live cells, and so has no size to read."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from ...basics.geometry import Box, Cell
from ...basics.rule import Rule
from ..edges import right_answer
from ..formats import Coordinates
from ..rows import Step, attempt

# A window near the origin, which lies inside nearly any program's board.
NEAR_ORIGIN = Coordinates(Box(0, 0, 9, 9))
_FAR = 512
_ENDLESS_SIDE = 16
# A line of three gives births on both sides of it.
_BLINKER = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]


def find_window(step_in: Callable[[Coordinates], Step], rule: Rule) -> Coordinates:
    """The whole board, found by moving a blinker outward until it stops working."""

    def works_at(corner: Cell, axis: int) -> bool:
        rows = [list(row) for row in zip(*_BLINKER, strict=True)] if axis else _BLINKER
        step = step_in(Coordinates(Box(0, 0, 3, 3).moved(*corner)))
        return attempt(step, rows).rows == right_answer(rows, rule, "clipped")

    def fails_at(axis: int, direction: int, distance: int) -> bool:
        along = 1 + direction * distance
        return not works_at((1, along) if axis else (along, 1), axis)

    def reach(axis: int, direction: int) -> int:
        """How far the blinker can be moved."""
        fails = partial(fails_at, axis, direction)
        if not fails(_FAR):
            return _FAR
        return bisect_left(range(_FAR), True, key=fails) - 1

    if fails_at(0, 1, 0) or fails_at(1, 1, 0):
        return NEAR_ORIGIN
    up, down, left, right = (reach(axis, direction) for axis in (0, 1) for direction in (-1, 1))
    if _FAR in (up, down, left, right):
        up, down, left, right = (min(each, _ENDLESS_SIDE // 2) for each in (up, down, left, right))
        is_endless = up == down == left == right == _ENDLESS_SIDE // 2
        return Coordinates(Box(1 - up, 1 - left, 4 + down, 4 + right), is_endless)
    return Coordinates(Box(1 - up, 1 - left, 4 + down, 4 + right))

"""Fit the edges of a program that lists its live cells, and so has no size to read."""

from bisect import bisect_left
from dataclasses import replace
from functools import partial

from ...basics.geometry import Box, Cell
from ..edges import right_answer
from ..rows import attempt
from .step import Step

_FAR = 512
_ENDLESS_SIDE = 16
# A line of three gives births on both sides of it.
_BLINKER = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]


def with_whole_board(step: Step) -> Step:
    """The step on all of its board, which is found by moving a blinker outward until it fails."""

    def within(window: Box) -> Step:
        moved = step.with_reading(format=replace(step.reading.format, window=window))  # type: ignore[arg-type]
        size = window.width, window.height
        return replace(moved.with_reading(own_size=step.reading.own_size and size), size=size)

    def works_at(corner: Cell, axis: int) -> bool:
        rows = [list(row) for row in zip(*_BLINKER, strict=True)] if axis else _BLINKER
        tried = attempt(within(Box(0, 0, 3, 3).moved(*corner)), rows)
        return tried.rows == right_answer(rows, step.rule, "clipped")

    def fails_at(axis: int, direction: int, distance: int) -> bool:
        along = 1 + direction * distance
        return not works_at((1, along) if axis else (along, 1), axis)

    def reach(axis: int, direction: int) -> int:
        """How far the blinker can be moved."""
        fails = partial(fails_at, axis, direction)
        return bisect_left(range(_FAR), True, key=fails) - 1 if fails(_FAR) else _FAR

    if fails_at(0, 1, 0) or fails_at(1, 1, 0):
        return step
    reaches = [reach(axis, direction) for axis in (0, 1) for direction in (-1, 1)]
    is_endless = min(reaches) == _FAR
    if _FAR in reaches:
        reaches = [min(each, _ENDLESS_SIDE // 2) for each in reaches]
    up, down, left, right = reaches
    return within(Box(1 - up, 1 - left, 4 + down, 4 + right)).with_reading(is_endless=is_endless)

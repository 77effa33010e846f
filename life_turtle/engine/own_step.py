"""Looking ahead with a board's own `step` or `neighbors`, without disturbing that board."""

from __future__ import annotations

import copy
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from types import MemberDescriptorType, MethodType
from typing import Any, Protocol, TypeVar

from ..basics.chance import ChanceDetector
from ..basics.collector import collector_paused
from ..basics.geometry import Box
from ..basics.progress import reporting_to
from ..rules.rule import Rule, RuleLike
from .bitmap import Bitmap
from .bounded import BoardSnapshot, Stepper

_REPLACEABLE = ("step", "neighbors")
# A step may ask its board what comes next. Looking ahead for it would run that step again, forever.
is_in_own_step = ContextVar("is_in_own_step", default=False)


class BoardLike(Protocol):
    cells: list[list[int]]
    wrap: bool
    generation: int

    @property
    def rule(self) -> Rule: ...

    @rule.setter
    def rule(self, rule: RuleLike) -> None: ...

    def step(self) -> None: ...

    def neighbors(self, row: int, col: int) -> int: ...


_Board = TypeVar("_Board", bound=BoardLike)


def read(board: BoardLike) -> BoardSnapshot:
    return BoardSnapshot.of(board.cells, board.rule, board.wrap, board.generation)


def write(board: BoardLike, snapshot: BoardSnapshot) -> None:
    """Give the board new rows, so that a `cells` kept from before never changes."""
    with collector_paused():
        board.cells = list(map(list, snapshot.alive.rows()))
    board.rule, board.wrap, board.generation = snapshot.rule, snapshot.wrap, snapshot.generation


def step_once(board: BoardLike) -> bool:
    """Take a step, and tell whether it drew a random number.

    A `step` of the user's own need not take an argument, nor count the generations.
    """
    detector = ChanceDetector(board, board.step, board.neighbors)
    generation, token = board.generation, is_in_own_step.set(True)
    try:
        with reporting_to(None):
            board.step()
    finally:
        is_in_own_step.reset(token)
    board.generation = generation + 1
    return detector.has_seen_chance


class OwnStep(Stepper):
    """Steps a copy of the board. One copy serves a whole look ahead, so its memory carries on."""

    def __init__(self, board: BoardLike, counts_neighbors: bool) -> None:
        self._board, self._counts_neighbors = board, counts_neighbors
        self._twin: BoardLike | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnStep) and self._board is other._board

    def step(self, now: BoardSnapshot) -> BoardSnapshot:
        following = copy.copy(self)
        with self._twin_holding(now) as following._twin:
            is_by_chance = step_once(following._twin)
        return replace(read(following._twin), stepper=following, is_by_chance=is_by_chance)

    def neighbor_counts(self, now: BoardSnapshot, box: Box) -> list[Bitmap] | None:
        if not self._counts_neighbors:
            return None
        with self._twin_holding(now) as twin:
            counts = [
                [min(max(0, int(twin.neighbors(r, c))), 15) for c in range(box.left, box.right)]
                for r in range(box.top, box.bottom)
            ]
        return [
            Bitmap.of_rows([bytes(count >> place & 1 for count in row) for row in counts])
            for place in range(4)
        ]

    @contextmanager
    def _twin_holding(self, now: BoardSnapshot) -> Iterator[BoardLike]:
        twin = self._twin or deep_copy(self._board, {})
        write(twin, now)
        with redirect_stdout(io.StringIO()):  # What it prints is about steps that never happen.
            yield twin


def shallow_copy(board: _Board) -> _Board:
    """Like `copy.copy`, but after `board.step = mine`, the copy's `step` changes the copy."""
    twin = copy.copy(board)
    for name in vars(board).keys() & _REPLACEABLE:
        function = getattr(board, name)
        if isinstance(function, MethodType) and function.__self__ is board:
            setattr(twin, name, MethodType(function.__func__, twin))
        elif isinstance(function, partial) and function.func is _call_on_behalf_of:
            setattr(twin, name, partial(_call_on_behalf_of, twin, *function.args[1:]))
        else:
            setattr(twin, name, partial(_call_on_behalf_of, twin, board, function))
    return twin


def deep_copy(board: _Board, memo: dict[int, object]) -> _Board:
    twin = memo[id(board)] = shallow_copy(board)
    twin.cells = [list(row) for row in board.cells]
    for name, value in _attributes(board).items():
        if name != "cells":
            with suppress(Exception):  # A turtle or an open file can't be copied, and so is shared.
                setattr(twin, name, copy.deepcopy(value, memo))
    return twin


def _call_on_behalf_of(
    twin: BoardLike, board: BoardLike, function: Callable[..., object], *args: Any, **options: Any
) -> object:
    """The function knows only the first board, so that board holds the twin's cells for a while."""
    kept = _attributes(board)
    try:
        _set_attributes(board, _attributes(twin))
        result = function(*args, **options)
        _set_attributes(twin, _attributes(board))
        return result
    finally:
        _set_attributes(board, kept)


def _attributes(board: BoardLike) -> dict[str, object]:
    """All that the board holds, in `__slots__` too, but not its methods."""
    members = (each for kind in type(board).__mro__ for each in vars(kind).items())
    slots = [name for name, member in members if isinstance(member, MemberDescriptorType)]
    names = [*vars(board), *filter(partial(hasattr, board), slots)]
    return {name: getattr(board, name) for name in names if name not in _REPLACEABLE}


def _set_attributes(board: BoardLike, attributes: dict[str, object]) -> None:
    for name in _attributes(board).keys() - attributes.keys():
        delattr(board, name)
    for name, value in attributes.items():
        setattr(board, name, value)

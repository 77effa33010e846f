"""Stepping snapshots with a board's own `step` or `neighbors`, without disturbing that board."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Protocol

from ..basics.collector import collector_paused
from ..basics.geometry import Box
from ..basics.rule import Rule, RuleLike
from .bitmap import Bitmap
from .bounded import BoardSnapshot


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


def read(board: BoardLike) -> BoardSnapshot:
    return BoardSnapshot.of(board.cells, board.rule, board.wrap, board.generation)


def write(board: BoardLike, snapshot: BoardSnapshot) -> None:
    """Give the board new rows, so that a `cells` kept from before never changes."""
    with collector_paused():
        board.cells = list(map(list, snapshot.alive.rows()))
    board.rule, board.wrap, board.generation = snapshot.rule, snapshot.wrap, snapshot.generation


def step_once(board: BoardLike) -> None:
    """A `step` of the user's own need not take an argument, nor count the generations."""
    generation = board.generation
    board.step()
    board.generation = generation + 1


class OwnCode:
    """Looks ahead by running the real board on a copy of its attributes.

    A copy of the whole board would not do: after `board.step = mine`, `mine` changes the original.
    """

    def __init__(
        self, board: BoardLike, counts_neighbors: bool, attributes: dict[str, object] | None = None
    ) -> None:
        self._board, self._counts_neighbors = board, counts_neighbors
        # Shared by the generations of one look ahead, so that what a subclass keeps carries on.
        self._attributes = attributes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnCode) and self._board is other._board

    def step(self, now: BoardSnapshot) -> BoardSnapshot:
        with self._rehearsal(now) as attributes:
            step_once(self._board)
            own_code = OwnCode(self._board, self._counts_neighbors, attributes)
            return replace(read(self._board), own_code=own_code)

    def neighbor_counts(self, now: BoardSnapshot, box: Box) -> list[Bitmap] | None:
        if not self._counts_neighbors:
            return None
        with self._rehearsal(now):
            counts = [
                [
                    min(max(0, int(self._board.neighbors(row, col))), 15)
                    for col in range(box.left, box.right)
                ]
                for row in range(box.top, box.bottom)
            ]
        return [
            Bitmap.of_rows([bytes(count >> place & 1 for count in row) for row in counts])
            for place in range(4)
        ]

    @contextmanager
    def _rehearsal(self, now: BoardSnapshot) -> Iterator[dict[str, object]]:
        board = self._board
        real, attributes = board.__dict__, self._attributes or _copied_attributes(board)
        try:
            board.__dict__ = attributes
            write(board, now)
            yield attributes
        finally:
            board.__dict__ = real


def _copied_attributes(board: BoardLike) -> dict[str, object]:
    attributes = dict(vars(board))
    for name in attributes.keys() - {"cells"}:
        with suppress(Exception):  # A turtle or an open file can't be copied, and so is shared.
            attributes[name] = copy.deepcopy(attributes[name], {id(board): board})
    return attributes

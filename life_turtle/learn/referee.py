"""Letting a learner's function step a board, and comparing what it does with the rule."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..basics.rule import Rule
from ..basics.words import shortened
from ..board import Board
from ..engine.bounded import BoardSnapshot
from ..engine.cellset import CellSet
from ..engine.snapshot import Snapshot
from ..world import World
from .attempts import StepFunction, next_rows
from .checking import examine
from .mistakes import UNKNOWN, Mistake


class Referee:
    def __init__(self, function: StepFunction) -> None:
        if not callable(function):
            raise TypeError(f"step must be a function, not {shortened(repr(function))}")
        self._function = function
        self._diagnoses: dict[tuple[Rule, bool], Mistake | None] = {}

    @contextmanager
    def stepping(self, board: World) -> Iterator[None]:
        """For a while, make the function the board's own step."""
        if not isinstance(board, Board):
            raise TypeError("a step function works on a list of rows, so it needs a Board")

        def step(generations: int = 1) -> None:
            for _ in range(generations):
                board.cells = next_rows(self._function, board.cells)
                board.generation += 1

        earlier = vars(board).get("step")
        vars(board)["step"] = step
        try:
            yield
        finally:
            del vars(board)["step"]
            vars(board).update({"step": earlier} if earlier else {})

    @staticmethod
    def wrong_cells(before: Snapshot, after: Snapshot) -> CellSet:
        return by_the_rule(before).after(1).cells ^ after.cells

    def diagnosis(self, now: Snapshot) -> Mistake | None:
        """The function's mistake, if it is one of the usual ones."""
        key = now.rule, now.wraps
        if key not in self._diagnoses:
            _, mistake = examine(self._function, *key, None)
            if now.board and mistake and mistake.cause in ("crash", "result"):  # For one size only?
                _, mistake = examine(self._function, *key, (now.board.width, now.board.height))
            self._diagnoses[key] = None if mistake is UNKNOWN else mistake
        return self._diagnoses[key]


def by_the_rule(now: Snapshot) -> Snapshot:
    return replace(now, own_code=None) if isinstance(now, BoardSnapshot) else now

"""Predict, then reveal. It has boards of its own, so the session's stays just as it was."""

from __future__ import annotations

from typing import NamedTuple

from ..basics.geometry import Cell
from ..basics.words import number
from ..board import Board
from ..engine.cellset import NO_CELLS, CellSet
from ..engine.snapshot import Snapshot
from ..world import freeze
from .tools import Drag, stroke

# Between them they need every case of the rule, and the edge.
LADDER = {
    "Too few neighbors": "...... .O.... ...... ...OO. ...... ......",
    "Survival and birth": "...... ...... ..OO.. ..O... ...... ......",
    "Three in a row": "..... ..... .OOO. ..... .....",
    "Too many neighbors": "....... ....... ...O... ..OOO.. ...O... ....... .......",
    "Beyond the edge, all is dead": ".OOO.. ...... ...... ...... O..... OO....",
    "The glider": "....... ...O... ....O.. ..OOO.. ....... ....... .......",
}
# With more live cells than this on screen, the ladder is the better start.
_MOST_CELLS_TO_START_WITH = 60


class Marking(NamedTuple):
    right: CellSet
    missed: CellSet
    extra: CellSet

    @property
    def mistakes(self) -> CellSet:
        return self.missed | self.extra


class Quiz:
    def __init__(self, own_board: Snapshot) -> None:
        self._own_board = own_board
        self.boards_tried = self.boards_right = 0
        if 0 < own_board.population <= _MOST_CELLS_TO_START_WITH:
            self.use_own_board()
        else:
            self.use_ladder()

    def use_own_board(self) -> None:
        self._pose(self._own_board, None)

    def use_ladder(self, rung: int = 0) -> None:
        picture = list(LADDER.values())[rung].replace(" ", "\n")
        self._pose(freeze(Board.from_text(picture)), rung)

    def _pose(self, board: Snapshot, rung: int | None) -> None:
        self.board, self.rung, self.guess = board, rung, NO_CELLS
        self.marking: Marking | None = None

    @property
    def title(self) -> str:
        if self.rung is None:
            return f"Predict generation {number(self.board.generation + 1)}"
        return f"{self.rung + 1} of {len(LADDER)}: {list(LADDER)[self.rung]}"

    def stroke_from(self, first: Cell) -> Drag:
        erases = first in self.guess

        def mark(cells: CellSet) -> None:
            if self.marking is None:
                cells = cells.clipped(self.board.extent or cells.bounds)
                self.guess = self.guess - cells if erases else self.guess | cells

        mark(CellSet.of([first]))
        return stroke(first, mark)

    def go_on(self) -> None:
        """Reveal the answer, or else go to the next board."""
        if self.marking is None:
            truth = self.board.after(1).cells
            self.marking = Marking(self.guess & truth, truth - self.guess, self.guess - truth)
            self.boards_tried += 1
            self.boards_right += not self.marking.mistakes
        elif self.rung is None or self.rung + 1 == len(LADDER):
            self._pose(self.board.after(1), None)
        else:
            self.use_ladder(self.rung + 1)

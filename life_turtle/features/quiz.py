"""Predict, then reveal. It has boards of its own, so the session's stays just as it was."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..basics.geometry import Cell
from ..basics.words import number
from ..classroom.lessons import Exercise
from ..engine.cellset import NO_CELLS, CellSet
from ..engine.snapshot import Snapshot
from ..play.tools import Drag, stroke


class Marking(NamedTuple):
    # The generation that was to be predicted.
    answer: Snapshot
    right: CellSet
    missed: CellSet
    extra: CellSet

    @property
    def mistakes(self) -> CellSet:
        return self.missed | self.extra


class Quiz:
    def __init__(self, lesson: Sequence[Exercise], *, is_open_ended: bool = False) -> None:
        """An open-ended quiz goes on from one generation to the next."""
        self.lesson, self.is_open_ended, self.place = list(lesson), is_open_ended, 0
        # By their place in the lesson.
        self._guesses: dict[int, CellSet] = {}
        self._markings: dict[int, Marking] = {}

    @staticmethod
    def following(board: Snapshot) -> Quiz:
        return Quiz([_exercise_from(board)], is_open_ended=True)

    @property
    def board(self) -> Snapshot:
        """The generation to predict from."""
        return self.lesson[self.place].board

    @property
    def shown(self) -> Snapshot:
        return self.marking.answer if self.marking else self.board

    @property
    def guess(self) -> CellSet:
        return self._guesses.get(self.place, NO_CELLS)

    @guess.setter
    def guess(self, cells: CellSet) -> None:
        self._guesses[self.place] = cells

    @property
    def marking(self) -> Marking | None:
        """Once the answer has been revealed."""
        return self._markings.get(self.place)

    @property
    def title(self) -> str:
        title = self.lesson[self.place].title
        return title if self.is_open_ended else f"{self.place + 1} of {len(self.lesson)}: {title}"

    @property
    def score(self) -> tuple[int, int]:
        """How many boards were right, and how many were answered."""
        return sum(not each.mistakes for each in self._markings.values()), len(self._markings)

    @property
    def is_finished(self) -> bool:
        is_last = not self.is_open_ended and self.place + 1 == len(self.lesson)
        return is_last and self.marking is not None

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
            answer, guess = self.board.after(1), self.guess
            truth = answer.cells
            self._markings[self.place] = Marking(
                answer, guess & truth, truth - guess, guess - truth
            )
        elif not self.is_finished:
            if self.place + 1 == len(self.lesson):
                self.lesson.append(_exercise_from(self.marking.answer))
            self.place += 1

    def go_back(self) -> None:
        self.place = max(0, self.place - 1)


def _exercise_from(board: Snapshot) -> Exercise:
    return Exercise(f"Predict generation {number(board.generation + 1)}", board)

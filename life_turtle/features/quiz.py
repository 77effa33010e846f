"""Predict, then reveal. It has boards of its own, so the session's stays just as it was."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..analysis.explanation import explain_with_position, legend
from ..basics.geometry import Cell
from ..basics.words import counted, number
from ..classroom.lessons import Exercise
from ..engine.cellset import NO_CELLS, CellSet
from ..engine.snapshot import Snapshot
from ..pictures.badges import Badge
from ..pictures.scene import Tint
from ..pictures.theme import blend
from ..play.feature import Activity, Note
from ..play.tools import Drag, stroke
from ..play.view import View
from ..screen.camera import Camera

_MOST_REASONS = 4


class Marking(NamedTuple):
    # The generation that was to be predicted.
    answer: Snapshot
    right: CellSet
    missed: CellSet
    extra: CellSet

    @property
    def mistakes(self) -> CellSet:
        return self.missed | self.extra


class Quiz(Activity):
    buttons = (
        *["Reveal or go on", "Previous board", ""],
        *["Restart the lesson", "Predict my own board", "", "Predict"],
    )

    def __init__(self, view: View, lesson: Sequence[Exercise], is_open_ended: bool = False) -> None:
        """An open-ended quiz goes on from one generation to the next."""
        self._view, self.camera = view, Camera()
        self.lesson, self.is_open_ended, self.place = list(lesson), is_open_ended, 0
        # By their place in the lesson.
        self._guesses: dict[int, CellSet] = {}
        self._markings: dict[int, Marking] = {}

    @staticmethod
    def following(view: View, board: Snapshot) -> Quiz:
        return Quiz(view, [_exercise_from(board)], is_open_ended=True)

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

    def press(self, first: Cell) -> Drag:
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

    # What the window shows

    @property
    def hint(self) -> str:
        if self.marking:
            return "This is the next generation. The cells that died are gray."
        return "Click to mark a cell, or use the arrow keys and O. Enter shows the answer."

    def badges(self) -> list[tuple[Badge, CellSet]]:
        if self.marking is None:
            return [(Badge.DOT, self.guess)]
        return list(zip((Badge.CHECK, Badge.RING, Badge.CROSS), self.marking[1:], strict=True))

    def tints(self) -> Iterator[Tint]:
        if self.marking:  # The cells that have died stay, faintly.
            theme = self._view.theme
            yield Tint(
                self.board.cells - self.shown.cells, blend(theme.background, theme.grid, 0.5)
            )

    def notes(self) -> Iterator[Note]:
        yield Note(self.title, style="Heading")
        if self.marking:
            yield from self._notes_on(self.marking)
        else:
            yield Note("Mark every cell that will be alive next, survivors too.", Badge.DOT)
            yield from map(Note, legend(self.board.rule).values())
            if self.board.has_edges:
                wraps = self.board.wraps
                yield Note("The edges wrap around." if wraps else "Beyond the edge, all is dead.")
        right, answered = self.score
        if answered:
            label = "The lesson is done" if self.is_finished else "Score"
            yield Note(f"{label}: {right} of {counted(answered, 'board')} right.", style="Heading")

    def _notes_on(self, marking: Marking) -> Iterator[Note]:
        (answer, right, missed, extra), mistakes = marking, marking.mistakes
        yield Note("Not quite." if mistakes else "You were right!", style="Heading")
        if not answer.population:
            yield Note("No cell is alive in the next generation, so there was nothing to mark.")
        if not mistakes:
            return
        tallies = [(right, "right", Badge.CHECK), (missed, "missed", Badge.RING)]
        for cells, word, badge in [*tallies, (extra, "extra", Badge.CROSS)]:
            yield from [Note(f"{number(cells.population)} {word}", badge)] if cells else []
        most = _MOST_REASONS // 2 if self._view.presenting else _MOST_REASONS
        chosen = self._view.cells_to_explain(mistakes, most)
        for cell in chosen:
            badge = Badge.CROSS if cell in extra else Badge.RING
            yield Note(explain_with_position(self.board, cell), badge)
        if mistakes.population > len(chosen):
            yield Note("Point at any other mistake to read why.", style="Accent")


def _exercise_from(board: Snapshot) -> Exercise:
    return Exercise(f"Predict generation {number(board.generation + 1)}", board)

"""Learn > Predict: its commands. The quiz itself is loaded when it is first wanted."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..play.command import Command, Menu, only_when
from ..play.feature import Feature
from ..play.view import View

if TYPE_CHECKING:
    from ..classroom.lessons import Exercise
    from ..window.controls.dialogs import Dialogs
    from .quiz import Quiz

# With more live cells than this on screen, the lesson is the better start.
_MOST_CELLS_TO_PREDICT = 60


class Predict(Feature):
    buttons = ("Predict",)

    def __init__(self, view: View, dialogs: Dialogs, lesson: Sequence[Exercise] = ()) -> None:
        """Given a lesson, it begins at once."""
        self._view, self._dialogs, self._given_lesson = view, dialogs, list(lesson)
        self._quiz: Quiz | None = None
        if lesson:
            self.begin_lesson()

    @property
    def quiz(self) -> Quiz | None:
        return self._quiz if self._view.activity is self._quiz else None

    def menu(self) -> Menu:
        button = partial(Command, is_in_menu=False)
        switch = Command(
            "Predict",
            self.begin_or_leave,
            "P",
            checked=lambda: self.quiz is not None,
            button_text=lambda: "Stop predicting" if self.quiz else "Predict",
        )
        go_on = button(
            "Reveal or go on",
            lambda: self.quiz.go_on() if self.quiz else None,
            "Enter",
            other_key="Space",
            enabled=lambda: self.quiz and not self.quiz.is_finished,
            button_text=lambda: "Next board" if self.quiz and self.quiz.marking else "Reveal",
        )
        go_back = button(
            "Previous board",
            lambda: self.quiz.go_back() if self.quiz else None,
            "Backspace",
            enabled=lambda: self.quiz and self.quiz.place,
        )
        restarts: Menu = [
            button("Restart the lesson", self.begin_lesson),
            button("Predict my own board", self.begin_own_board),
        ]
        worksheet = Command("Save a worksheet...", self._save_worksheet)
        return [switch, go_on, go_back, *only_when(lambda: self.quiz, restarts), worksheet]

    def begin_or_leave(self) -> None:
        if self.quiz:
            self._view.activity = None
        elif 0 < self._view.session.snapshot.population <= _MOST_CELLS_TO_PREDICT:
            self.begin_own_board()
        else:
            self.begin_lesson()

    def begin_own_board(self) -> None:
        from .quiz import Quiz

        view, session = self._view, self._view.session
        view.activity = None
        self._quiz = Quiz.following(view, session.sync.with_the_boards_step(session.snapshot))
        self._quiz.camera = copy.copy(view.camera)
        view.begin(self._quiz)

    def begin_lesson(self) -> None:
        from .quiz import Quiz

        self._quiz = Quiz(self._view, self._lesson())
        self._view.begin(self._quiz)

    def _lesson(self) -> list[Exercise]:
        """The one that the app was started with, or else the built-in one for this rule."""
        from ..classroom.lessons import built_in_lesson

        now = self._view.session.snapshot
        return self._given_lesson or built_in_lesson(now.rule, now.wraps)

    def _save_worksheet(self) -> None:
        from ..classroom.worksheet import worksheet

        text = worksheet(self.quiz.lesson if self.quiz else self._lesson())
        if path := self._dialogs.pick_new_file({"Web page": ".html"}, Path("worksheet.html")):
            self._dialogs.write_text(path, text, "Print it from a browser.")

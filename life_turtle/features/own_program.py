"""Learn > Check my program: its commands. The checker is loaded when it is first wanted."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ..basics.words import shortened
from ..engine.cellset import CellSet
from ..pictures.badges import Badge
from ..play.command import Command, Menu, only_when
from ..play.feature import Feature, Note
from ..play.view import View

if TYPE_CHECKING:
    from ..window.controls.dialogs import Dialogs
    from .program_run import ProgramRun


class OwnProgram(Feature):
    def __init__(self, view: View, dialogs: Dialogs) -> None:
        self._view, self._dialogs = view, dialogs
        self.run: ProgramRun | None = self._new_run() if view.session.stepper else None

    def _new_run(self) -> ProgramRun:
        from .program_run import ProgramRun

        return ProgramRun(self._view.session)

    def menu(self) -> Menu:
        once_chosen: Menu = [
            Command("Read its whole report...", self._show_report),
            Command("Stop using it", lambda: self.run.put_away() if self.run else None),
        ]
        on_the_board: Menu = [
            Command("Check my program...", self._ask_for_a_program, "K"),
            *only_when(lambda: self.run and self.run.stepper, once_chosen),
        ]
        starter = Command("Save a starter program...", self._save_starter)
        return [*only_when(lambda: not self._view.activity, on_the_board), starter]

    @property
    def needs_a_wide_panel(self) -> bool:
        return bool(self.run and (self.run.step_in_use or self.run.is_loading))

    def notes(self) -> Iterable[Note]:
        if not self.run:
            return ()
        from .program_notes import notes_on

        return notes_on(self.run, self._view)

    def badges(self) -> Iterable[tuple[Badge, CellSet]]:
        return [(Badge.CROSS, self.run.wrong_cells)] if self.run and self.run.wrong_cells else []

    def work(self) -> bool:
        return bool(self.run and self.run.work())

    def close(self) -> None:
        if self.run:
            self.run.close()

    def choose(self, path: Path) -> None:
        self.run = self.run or self._new_run()
        self.run.choose(path)

    def _ask_for_a_program(self) -> None:
        if path := self._dialogs.pick_file({"Python": ".py .ipynb"}):
            self.choose(path)

    def _show_report(self) -> None:
        from ..checker.report import report

        if stepper := self.run and self.run.stepper:
            title = shortened(stepper.job.path.name)
            self._dialogs.show_text(title, report(stepper.found, title), font="TkFixedFont")

    def _save_starter(self) -> None:
        """For the rule and the edges that the board has now."""
        from ..classroom.starter import starter_text

        now = self._view.session.snapshot
        edges = "endless" if now.is_endless else "wrap" if now.wraps else "clipped"
        if path := self._dialogs.pick_new_file({"Python": ".py"}, Path("life.py")):
            text = starter_text(path.name, now.rule, edges)
            self._dialogs.write_text(path, text, "Fill in its function.")

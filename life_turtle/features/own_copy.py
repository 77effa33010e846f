"""The Learn menu's copy of the program, and the note for a learner who has edited the core."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ..basics.core_files import note_on_edits
from ..play.command import Command, Menu
from ..play.feature import Feature, Note
from ..play.view import View

if TYPE_CHECKING:
    from ..window.controls.dialogs import Dialogs


class OwnCopy(Feature):
    def __init__(self, view: View, dialogs: Dialogs) -> None:
        self._dialogs = dialogs

    def menu(self) -> Menu:
        return [Command("Save a copy of the program to change...", self._save)]

    def notes(self) -> Iterable[Note]:
        note = note_on_edits()
        return [Note("The core has been edited", style="Heading"), Note(note)] if note else []

    def _save(self) -> None:
        from ..classroom.own_copy import copy_text

        if path := self._dialogs.pick_new_file({"Python": ".py"}, Path("my_life.py")):
            self._dialogs.write_text(path, copy_text(), "Open it in your editor, and run it.")

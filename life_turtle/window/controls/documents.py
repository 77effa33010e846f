"""The File menu: opening and saving, and the questions that come before anything is lost."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...basics.words import counted, listed, number, shortened
from ...files.reading import load
from ...files.saving import PATTERN_FORMATS, SaveJob, lost_as_plaintext
from ...files.skipped import has_skipped_text
from ...pictures.scene import Scene
from ...play import setup
from ...play.document import Drawing
from ...play.view import View
from .dialogs import Dialogs

_READABLE = {"Patterns": ".rle .mc .cells .lif .life .gz .txt .csv"}
_WRITABLE = {"RLE": ".rle", "Plaintext": ".cells", "Macrocell": ".mc"}


class Documents:
    def __init__(self, view: View, dialogs: Dialogs) -> None:
        self._view, self._session, self._dialogs = view, view.session, dialogs
        # Drawings that have fallen off the end of Undo, and that the user wants kept for now.
        self._postponed: list[Drawing] = []

    def new(self) -> None:
        self._view.tools.drop()
        setup.clear(self._session)

    def open(self) -> None:
        path, session = self._dialogs.pick_file(_READABLE), self._session
        if path and (pattern := self._dialogs.read("Can't open that file", partial(load, path))):
            self._view.tools.open(pattern)
            session.note_in_file(session.on_screen(), path)
            session.pause()

    # Saving

    def save(self) -> None:
        session = self._session
        if session.path and not session.is_modified:
            session.notice = f"{shortened(session.path.name)} has your drawing already."
        else:
            self._save(session.drawing, session.path)

    def save_as(self) -> None:
        """What is on screen, unless that would pass over an unsaved drawing."""
        drawing, chosen = self._session.history.now.drawing, self._session.on_screen()
        if drawing and drawing is not chosen and self._session.files.lack(drawing):
            then, now = (number(each.snapshot.generation) for each in (drawing, chosen))
            question = (
                f"You drew this at generation {then}, and it has run on to {now}. Save which?"
            )
            options = {"The drawing": drawing, f"Generation {now}": chosen}
            answer = self._dialogs.choose("Save As", question, [*options, "Cancel"])
            if answer not in options:
                return
            chosen = options[answer]
        self._save(chosen, None)

    def _save(self, drawing: Drawing, path: Path | None, *, is_earlier: bool = False) -> bool:
        """To this path, or else to one that the user picks. Tell whether it was written."""
        session = self._session
        if not (path := self._agreed_path(drawing, path)):
            return False
        job = SaveJob(path, credit=drawing.credit, warns_of_losses=False)
        if not self._dialogs.write(job, Scene(drawing.snapshot)):
            return False
        if is_earlier:
            session.files.note(path, drawing)
            return True
        session.note_in_file(drawing, path)
        if (generation := drawing.snapshot.generation) != session.snapshot.generation:
            session.notice = (
                f"Saved generation {number(generation)} in {shortened(path.name)}. "
                "Save As writes the one on screen."
            )
        return True

    def _agreed_path(self, drawing: Drawing, path: Path | None) -> Path | None:
        suggestion = drawing.document.path or Path("life")
        while True:
            if path and path.suffix.lower() in PATTERN_FORMATS:
                loss = self._lost_from(path, drawing)
            elif path := self._dialogs.pick_new_file(_WRITABLE, suggestion):
                loss = ""  # That dialog has asked about replacing the file.
            else:
                return None
            if not (question := f"{loss} {_not_held_by(path, drawing)}".strip()):
                return path
            answer = self._dialogs.choose("Save", question, ["Save As...", "Save anyway", "Cancel"])
            if answer != "Save As...":
                return path if answer == "Save anyway" else None
            path = None

    def _lost_from(self, path: Path, drawing: Drawing) -> str:
        """What the file holds, besides an earlier version of this same drawing."""
        held, name = self._session.files.drawing_in(path), shortened(path.name)
        if not held:
            changed = f"{name} has changed since you opened or saved it. Saving would replace that."
            return changed if os.path.lexists(path) else ""
        if has_skipped_text(path):
            return f"{name} holds more than was read from it, and saving would destroy the rest."
        then, now = (each.snapshot.generation for each in (held, drawing))
        if then != now:
            return f"{name} holds generation {number(then)}, and this is generation {number(now)}."
        if held.document is not drawing.document:
            return f"{name} holds another drawing, or another generation of this one."
        return ""

    # The guard

    def may_close(self) -> bool:
        return self._may_lose(self._session.unsaved_drawings, "before closing")

    @property
    def has_drawings_to_ask_about(self) -> bool:
        return any(each not in self._postponed for each in self._session.history.out_of_reach)

    def ask_about_old_drawings(self) -> None:
        """Those that Undo has no more room for. After Cancel, closing the window asks again."""
        kept = self._session.history.out_of_reach
        drawings = [each for each in kept if each not in self._postponed]
        self._postponed += drawings
        if self._may_lose(drawings.copy, "before it falls off the end of Undo"):
            kept[:] = self._postponed = [each for each in kept if each not in drawings]

    def _may_lose(self, drawings: Callable[[], list[Drawing]], when: str) -> bool:
        """Ask until all are saved or given up. Saving one may take another's file from it."""
        session, given_up = self._session, list[Drawing]()
        while left := [e for e in filter(session.files.lack, drawings()) if e not in given_up]:
            drawing, board = left[0], left[0].snapshot
            is_earlier = drawing is not session.history.now.drawing
            path = None if is_earlier else session.path
            what = "this earlier drawing" if is_earlier else "your drawing"
            what = f"your changes to {shortened(path.name)}" if path else what
            cells = counted(board.population, "live cell")
            more = [f"Discard all {len(left)}"] * (len(left) > 1)
            options = ["Save", "Discard", *more, "Cancel"]
            question = (
                f"Save {what} {when}?\nIt has {cells} at generation {number(board.generation)}."
            )
            answer = self._dialogs.choose("Unsaved work", question, options, board.cells)
            if answer in ("Discard", *more):
                given_up += left if answer in more else [drawing]
            elif not (answer == "Save" and self._save(drawing, path, is_earlier=is_earlier)):
                return False
        return True


def _not_held_by(path: Path, drawing: Drawing) -> str:
    losses = lost_as_plaintext(drawing.snapshot) if path.suffix.lower() == ".cells" else []
    return f"A .cells file can't hold {listed(losses)}, but an .rle file can." if losses else ""

"""The commands that need a dialog or the clipboard."""

import tkinter as tk
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from tkinter import filedialog

from ...basics.checks import MAX_SIDE, parse_size, parse_whole_number
from ...basics.rule import Rule
from ...engine.pattern import Pattern, roomy_size
from ...files import atomic, rle
from ...files.reading import load, loads
from ...files.saving import SaveJob
from ...files.source import PatternError
from ...pictures import gif
from ...play import editing
from ...play.view import View
from .dialogs import CanceledError, Dialogs

_PATTERN_FILES = [("Patterns", ".rle .cells .lif .life .gz .txt"), ("All files", "*")]
_FILE_KINDS = {".rle": "RLE", ".cells": "Plaintext", ".gif": "Animated GIF", ".png": "PNG"}


class Actions:
    def __init__(self, view: View, dialogs: Dialogs) -> None:
        self._view, self._session = view, view.session
        self._dialogs, self._root = dialogs, dialogs.root

    # Patterns in

    def open(self) -> None:
        path = self._dialogs.pick_file(filedialog.askopenfilename, filetypes=_PATTERN_FILES)
        if path and (pattern := self._read("Can't open that file", lambda: load(path))):
            self._session.open(pattern)
            self._session.running = False

    def paste(self) -> None:
        try:
            text = self._root.clipboard_get()
        except tk.TclError:
            self._dialogs.tell("Nothing to paste", "The clipboard holds no text.")
            return
        if pattern := self._read("Can't paste that", lambda: loads(text)):
            self.pick_up(pattern)

    def pick_up(self, pattern: Pattern) -> None:
        """Let the pattern follow the pointer, unless it needs a board of its own."""
        session, own_board, anyway = self._session, "Use a new board", "Place it anyway"
        if not pattern.population:
            session.notice = "That pattern has no live cells."
            return
        answer: str | None = anyway
        if trouble := editing.trouble_with(pattern, session.snapshot):
            width, height = roomy_size(pattern)
            offer = f"A new {width}×{height} board with the rule {pattern.rule} would suit it."
            options = [anyway] if editing.fits(pattern, session.snapshot.grid) else []
            answer = self._dialogs.choose(
                "Not a match for this board", f"{trouble} {offer}", [own_board, *options, "Cancel"]
            )
        if answer == own_board:
            session.open(pattern)
        elif answer == anyway:
            session.hold(pattern)

    def _read(self, title: str, read: Callable[[], Pattern]) -> Pattern | None:
        try:
            with self._showing_warnings():
                return read()
        except PatternError as error:
            self._dialogs.tell(title, str(error))
            return None

    # Patterns out

    def copy(self) -> None:
        snapshot = self._session.snapshot
        if not snapshot.population:
            self._session.notice = "There are no live cells to copy."
            return
        self._root.clipboard_clear()
        self._root.clipboard_append(rle.write_cells_only(snapshot))
        self._session.notice = "Copied the live cells as RLE."

    def save(self) -> None:
        self._save_as(".rle", ".cells")

    def export_png(self) -> None:
        self._save_as(".png")

    def export_gif(self) -> None:
        self._save_as(".gif")

    def _save_as(self, *formats: str) -> None:
        session = self._session
        path = self._dialogs.pick_file(
            filedialog.asksaveasfilename,
            initialfile=f"life{formats[0]}",
            defaultextension=formats[0],
            filetypes=[(_FILE_KINDS[each], each) for each in formats],
        )
        if not path:
            return
        try:
            self._run(SaveJob(path, interval=session.pace.interval, credit=session.origin.credit))
        except CanceledError:
            session.notice = "Canceled. Nothing was written."
        except OSError as error:
            self._dialogs.tell("Not saved", atomic.describe(error))
        except ValueError as error:
            self._dialogs.tell("Not saved", str(error))

    def _run(self, job: SaveJob) -> None:
        scene = replace(self._view.scene(), preview=0)
        job.check(scene)
        if job.format == ".gif":
            prompt = "How many generations after this one?"
            suggestion = str(gif.generations_for_a_loop(scene.snapshot))
            generations = self._dialogs.ask(
                "Export GIF", prompt, suggestion, lambda text: parse_whole_number("it", text)
            )
            if generations is None:
                raise CanceledError
            job = replace(job, generations=generations)
        message = f"Writing {job.path.name}"
        with self._showing_warnings(), self._dialogs.progress("Saving", message) as progress:
            job.run(scene, progress)
        self._session.notice = f"Saved {job.path}"

    @contextmanager
    def _showing_warnings(self) -> Iterator[None]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            yield
        for warning in caught:
            self._dialogs.tell("Take note", str(warning.message))

    # Typed settings

    def ask_for_rule(self) -> None:
        prompt = "Neighbor counts for birth and survival, such as B36/S23, or a rule's name:"
        if rule := self._dialogs.ask("Rule", prompt, str(self._session.board.rule), Rule):
            self._session.set_rule(rule)

    def ask_for_size(self) -> None:
        board = self._session.board
        prompt = f"Cells a side, up to {MAX_SIDE}, such as 50 or 80x60:"
        current = f"{board.width}x{board.height}"
        if size := self._dialogs.ask("Board size", prompt, current, parse_size):
            self._session.resize(*size)

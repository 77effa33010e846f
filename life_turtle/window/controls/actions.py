"""The commands that need a dialog or the clipboard."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...basics.progress import CanceledError
from ...basics.validation import (
    MAX_SIDE,
    parse_density,
    parse_generation,
    parse_size,
    parse_whole_number,
)
from ...basics.words import counted, number, shortened
from ...defaults import DEFAULT_SIDE
from ...engine.pattern import Pattern, contents_of
from ...files import atomic, rle
from ...files.reading import load, loads
from ...files.saving import SaveJob, csv_lines
from ...files.source import PatternError
from ...pictures.scene import Scene
from ...play import setup
from ...play.piece import Piece
from ...play.status_text import about
from ...play.tools import trouble_with
from ...play.view import View
from ...rules.rule import Rule
from .clipboard import read_clipboard, write_clipboard
from .dialogs import Dialogs

_PATTERN_FILES = {"Patterns": ".rle .mc .cells .lif .life .gz .txt .csv"}
_KINDS = {
    ".rle": "RLE",
    ".cells": "Plaintext",
    ".mc": "Macrocell",
    ".gif": "Animated GIF",
    ".png": "PNG",
    ".csv": "CSV",
}


class Actions:
    def __init__(self, view: View, dialogs: Dialogs) -> None:
        self._view, self._session, self._tools = view, view.session, view.tools
        self._dialogs, self._root = dialogs, dialogs.root

    # Patterns in

    def open(self) -> None:
        path = self._dialogs.pick_file(_PATTERN_FILES)
        if path and (pattern := self._read("Can't open that file", lambda: load(path))):
            self._tools.open(pattern)
            self._session.origin.document.path = path
            self._session.pause()

    def paste(self) -> None:
        if (text := read_clipboard(self._root)) is None:
            self._dialogs.tell("Nothing to paste", "The clipboard holds no text.")
        elif pattern := self._read("Can't paste that", lambda: loads(text)):
            self.pick_up(pattern)

    def pick_up(self, pattern: Pattern) -> None:
        """Let the pattern follow the pointer, unless it needs a place of its own."""
        session, as_new, anyway = self._session, "Open as a new board", "Place it anyway"
        if not pattern.population:
            session.notice = "That pattern has no live cells."
            return
        answer: str | None = anyway
        if trouble := trouble_with(pattern, session.snapshot):
            cells = contents_of(pattern).cells
            options = [anyway] if Piece(cells, cells.bounds).fits(session.snapshot.extent) else []
            answer = self._dialogs.choose(
                "Not a match for this board", trouble, [as_new, *options, "Cancel"]
            )
        if answer == as_new:
            self._tools.open(pattern)
        elif answer == anyway:
            self._tools.hold(pattern)

    def _read(self, title: str, read: Callable[[], Pattern]) -> Pattern | None:
        try:
            with self._showing_warnings():
                return read()
        except PatternError as error:
            self._dialogs.tell(title, str(error))
            return None

    def tell_about_pattern(self) -> None:
        held = self._tools.held
        credit = contents_of(held.pattern).credit if held else self._session.origin.credit
        self._dialogs.show_text(
            "About this pattern", about(credit) or "Nothing is written about it."
        )

    # Patterns out

    def copy(self) -> None:
        if cells := self._tools.chosen_cells():
            write_clipboard(self._root, rle.write_cells_only(cells, self._session.snapshot.rule))
        copied = f"Copied {counted(cells.population, 'live cell')} as RLE."
        self._session.notice = copied if cells else "There are no live cells to copy."

    def cut(self) -> None:
        self.copy()
        self._tools.delete("cut")

    def save(self) -> None:
        self._save_as(".rle", ".cells", ".mc")

    def export_png(self) -> None:
        self._save_as(".png")

    def export_gif(self) -> None:
        self._save_as(".gif")

    def export_csv(self) -> None:
        self._save_as(".csv")

    def may_discard(self) -> bool:
        """Ask what is to become of unsaved work, and tell whether the window may now close."""
        question = "You have drawn on this board. Save it before closing?"
        answer = self._dialogs.choose("Unsaved work", question, ["Save...", "Discard", "Cancel"])
        if answer == "Save...":
            self.save()
        return answer == "Discard" or not self._session.has_unsaved_work

    def _save_as(self, *formats: str) -> None:
        session = self._session
        like = (session.origin.document.path or Path("life")).absolute()
        path = self._dialogs.pick_new_file({_KINDS[each]: each for each in formats}, like)
        if not path:
            return
        job = SaveJob(path, interval=session.pace.interval, credit=session.origin.credit)
        try:
            self._run(replace(job, region=self._tools.selection or None))
        except CanceledError:
            session.notice = "Canceled. Nothing was written."
        except OSError as error:
            self._dialogs.tell("Not saved", atomic.describe(error))
        except ValueError as error:
            self._dialogs.tell("Not saved", str(error))

    def _run(self, job: SaveJob) -> None:
        scene = self._view.scene()
        job.check(scene)
        if job.format == ".gif":
            job = replace(job, generations=self._ask_for_length(job, scene))
        if job.format == ".csv":
            samples = self._session.history.now.log.samples()
            atomic.write(job.path, csv_lines(each[:2] for each in samples))
        else:
            message = f"Writing {job.path.name}"
            with self._showing_warnings():
                self._dialogs.wait_on("Saving", message, partial(job.run, scene))
        if job.format in (".rle", ".cells", ".mc"):
            self._session.note_saved(job.path)
        self._session.notice = f"Saved {shortened(str(job.path), 200)}"

    def _ask_for_length(self, job: SaveJob, scene: Scene) -> int:
        look = partial(job.as_a_loop, scene)
        loop = self._dialogs.wait_on("Export GIF", "Looking for a seamless loop", look)
        suggestion = str(loop.generations if loop else 100)
        prompt, parse = "How many generations after this one?", partial(parse_whole_number, "it")
        generations = self._dialogs.ask("Export GIF", prompt, suggestion, parse)
        if generations is None:
            raise CanceledError
        return generations

    @contextmanager
    def _showing_warnings(self) -> Iterator[None]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            yield
        for warning in caught:
            self._dialogs.tell("Take note", str(warning.message))

    # Typed answers

    def ask_for_rule(self) -> None:
        prompt = "Neighbor counts for birth and survival, such as B36/S23, or a rule's name:"
        if rule := self._dialogs.ask("Rule", prompt, str(self._session.snapshot.rule), Rule):
            setup.set_rule(self._session, rule)

    def ask_for_size(self) -> None:
        board = self._session.snapshot.extent
        prompt = f"Cells a side, up to {MAX_SIDE}, such as 50 or 80x60:"
        current = f"{board.width}x{board.height}" if board else str(DEFAULT_SIDE)
        if size := self._dialogs.ask("Board size", prompt, current, parse_size):
            setup.resize(self._session, *size)

    def ask_for_density(self) -> None:
        prompt = "Each cell's chance of starting alive, such as 20%, 0.2 or 1/7:"
        current = f"{self._session.density * 100:.3g}%"
        density = self._dialogs.ask("Random density", prompt, current, parse_density)
        if density is not None:
            setup.set_density(self._session, density)

    def ask_for_jump(self) -> None:
        session = self._session
        now, start = session.snapshot.generation, session.origin.snapshot.generation
        prompt = "Which generation? Such as 1000, 1e12, 2^40, or +50 from here:"
        parse = partial(parse_generation, now=now, earliest=min(start, now))
        if (generation := self._dialogs.ask("Jump", prompt, "+1000", parse)) is not None:
            jump = partial(session.jump, generation)
            self._dialogs.wait_on("Jumping", f"To generation {number(generation)}", jump)

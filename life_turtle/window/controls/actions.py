"""The commands that need a typed answer or the clipboard."""

import sys
import tkinter as tk
from functools import partial

from ...basics.manual import WHERE_THE_MANUAL_IS
from ...basics.validation import MAX_SIDE, parse_density, parse_generation, parse_size
from ...basics.words import counted, number
from ...defaults import SIZE
from ...engine.pattern import Credit, Pattern, contents_of
from ...files import rle
from ...files.reading import loads
from ...play import setup
from ...play.piece import Piece
from ...play.status_text import about
from ...play.tools import trouble_with
from ...play.view import View
from ...rules.rule import Rule
from .dialogs import Dialogs

_UNICODE_TEXT = 13


class Actions:
    def __init__(self, view: View, dialogs: Dialogs) -> None:
        self._view, self._session, self._tools = view, view.session, view.tools
        self._dialogs, self._root = dialogs, dialogs.root

    # Patterns

    def paste(self) -> None:
        try:
            text = self._root.clipboard_get()
        except tk.TclError:
            self._dialogs.tell("Nothing to paste", "The clipboard holds no text.")
            return
        if pattern := self._dialogs.read("Can't paste that", partial(loads, text)):
            self.pick_up(pattern)

    def choose(self, pattern: Pattern) -> None:
        if not self._tools.choose(pattern):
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

    @property
    def credit(self) -> Credit:
        held = self._tools.held
        return contents_of(held.pattern).credit if held else self._session.origin.credit

    def tell_about_pattern(self) -> None:
        self._dialogs.show_text("About this pattern", about(self.credit))

    def copy(self) -> None:
        if cells := self._tools.chosen_cells():
            _write_clipboard(self._root, rle.write_cells_only(cells, self._session.snapshot.rule))
        copied = f"Copied {counted(cells.population, 'live cell')} as RLE."
        self._session.notice = copied if cells else "There are no live cells to copy."

    def cut(self) -> None:
        self.copy()
        self._tools.delete("cut")

    def tell_where_the_manual_is(self) -> None:
        self._dialogs.show_text("The manual", WHERE_THE_MANUAL_IS)

    # Typed answers

    def ask_for_rule(self) -> None:
        prompt = "Neighbor counts for birth and survival, such as B36/S23, or a rule's name:"
        if rule := self._dialogs.ask("Rule", prompt, str(self._session.snapshot.rule), Rule):
            setup.set_rule(self._session, rule)

    def ask_for_size(self) -> None:
        board = self._session.snapshot.extent
        prompt = f"Cells a side, up to {MAX_SIDE}, such as 50 or 80x60:"
        current = f"{board.width}x{board.height}" if board else str(SIZE)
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


def _write_clipboard(root: tk.Tk, text: str) -> None:
    root.clipboard_clear()
    root.clipboard_append(text)
    if sys.platform == "win32":
        import ctypes

        # Tk only promises Windows the text, so it would be lost at exit. Asking makes it deliver.
        windows = ctypes.windll.user32
        if windows.OpenClipboard(None):
            windows.GetClipboardData(_UNICODE_TEXT)
            windows.CloseClipboard()

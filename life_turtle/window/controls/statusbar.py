"""The two lines under the board: facts, and then the verdict and a note.

Text that doesn't fit is left out and never wrapped, or the board would move under the pointer.
"""

import tkinter as tk
from bisect import bisect_right
from functools import lru_cache
from tkinter import font, ttk

from ...play import status_text
from ...play.view import View

_SEPARATOR, _PADDING = "  ·  ", 8


class StatusBar(ttk.Frame):
    def __init__(self, root: tk.Tk, view: View) -> None:
        super().__init__(root, padding=(_PADDING, 1))
        self._view = view
        self._width_of = lru_cache(64)(font.nametofont("TkDefaultFont", root).measure)
        self.facts, self.verdict, self.note, self.position = (
            ttk.Label(self, style=f"{style}TLabel", padding=0, borderwidth=0)
            for style in ("", "Accent.", "Faint.", "Faint.")
        )
        self._texts: dict[ttk.Label, str] = {}
        self.facts.place(x=0, y=0)
        self.position.place(relx=1, rely=1, anchor="se")
        self.verdict.place(x=0, rely=1, anchor="sw")
        self.note.place(in_=self.verdict, relx=1, y=0)
        self.bind("<Configure>", lambda _: self.refresh())

    def restyle(self) -> None:
        self._width_of.cache_clear()
        self.configure(height=2 * self._view.em + 4)

    def refresh(self) -> None:
        view, room = self._view, self.winfo_width() - 2 * _PADDING
        facts = status_text.facts(view)
        while len(facts) > 1 and self._width_of(_SEPARATOR.join(facts)) > room:
            del facts[2 if len(facts) > 4 else -1]  # The rule and the size seldom change.
        verdict, news = status_text.verdict(view), status_text.news(view)
        note = news or status_text.hint(view)
        if verdict and self._width_of(f"{verdict} {note}") > room:
            verdict, note = ("", note) if news else (verdict, "")
        position = status_text.pointer_position(view)
        if self._width_of(f"{verdict} {note}    {position}") > room:
            position = ""
        self._show(self.facts, _SEPARATOR.join(facts))
        self._show(self.verdict, self._cut_to(room, verdict))
        self._show(self.note, self._cut_to(room, note))
        self._show(self.position, position)
        self.note.place(x=view.em // 3 if verdict else 0)

    def _cut_to(self, room: int, text: str) -> str:
        if self._width_of(text) <= room:
            return text
        fits = bisect_right(range(len(text)), room, key=lambda n: self._width_of(text[:n] + "..."))
        return text[: max(0, fits - 1)] + "..."

    def _show(self, label: ttk.Label, text: str) -> None:
        if text != self._texts.get(label):
            self._texts[label] = text
            label.configure(text=text)

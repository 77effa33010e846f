"""The status area under the board: facts, the verdict and a note."""

import tkinter as tk
from tkinter import ttk

from ...play import status_text
from ...play.view import View


class StatusBar(ttk.Frame):
    def __init__(self, root: tk.Tk, view: View) -> None:
        super().__init__(root, padding=(8, 3))
        self._view = view
        self.facts = WrappingLabel(self, "TLabel")
        self.verdict = WrappingLabel(self, "Accent.TLabel")
        self.note = WrappingLabel(self, "Faint.TLabel")
        self.position = ttk.Label(self, style="Faint.TLabel", width=-18, anchor="e", padding=0)
        self.columnconfigure(0, weight=1)
        self.facts.grid(row=0, column=0, columnspan=2, sticky="ew")
        self.verdict.grid(row=1, column=0, columnspan=2, sticky="ew")
        self.note.grid(row=2, column=0, sticky="ew")
        self.position.grid(row=2, column=1, sticky="ne")

    def refresh(self) -> None:
        view = self._view
        self.facts.show(status_text.facts(view))
        self.verdict.show(status_text.verdict(view))
        self.note.show(status_text.note(view))
        if (position := status_text.pointer_position(view)) != self.position.cget("text"):
            self.position.configure(text=position)


class WrappingLabel(ttk.Label):
    """Text that wraps to the width it is given, rather than being cut off or asking for more."""

    def __init__(self, parent: tk.Misc, style: str) -> None:
        super().__init__(parent, style=style, width=1, padding=0)
        self._text = ""
        self.bind("<Configure>", lambda event: self.configure(wraplength=event.width))

    def show(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.configure(text=text)

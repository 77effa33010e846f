"""The panel beside the board that says what its colors mean, and explains the cell pointed at."""

import tkinter as tk
from tkinter import ttk

from ...analysis.explanation import Outcome, legend
from ...pictures import marks, raw
from ...pictures.picture import Picture
from ...pictures.scene import AGE_STEPS, color_of
from ...play.view import View
from .style import em


class Legend(ttk.Frame):
    def __init__(self, root: tk.Tk, view: View, beside: tk.Misc) -> None:
        super().__init__(root, padding=12)
        self._view, self._beside = view, beside
        self._shown: object = None
        self._icons: list[tk.PhotoImage] = []  # Tk drops an image that Python no longer holds.
        self._sentence: ttk.Label | None = None

    def refresh(self) -> None:
        view = self._view
        state = view.explain, view.ages, view.dark, view.session.board.rule
        if state != self._shown:
            self._shown = state
            self._rebuild()
        if self._sentence:
            self._sentence.configure(text=self._words_on_pointed_cell())

    def _words_on_pointed_cell(self) -> str:
        if cell := self._view.explained_cell:
            return f"Row {cell[0]}, column {cell[1]}\n{self._view.session.board.explain(*cell)}"
        return "Point at a cell to read why. Large cells show their count of live neighbors."

    def _rebuild(self) -> None:
        view = self._view
        for child in self.winfo_children():
            child.destroy()
        self._icons, self._sentence = [], None
        if view.explain:
            self._add_text("In the next generation", "Heading.TLabel")
            for outcome, words in legend(view.session.board.rule).items():
                self._add_entry(outcome, color_of(outcome, view.theme), words)
            self._sentence = self._add_text("", "Accent.TLabel")
        elif view.ages:
            self._add_text("Generations survived", "Heading.TLabel")
            for color, age, older in zip(
                view.theme.ages, AGE_STEPS, [*AGE_STEPS[1:], 0], strict=True
            ):
                span = f"{age} to {older - 1}" if older else f"{age} or more"
                self._add_entry(Outcome.SURVIVAL, color, span if age else "0: just born")
        if view.explain or view.ages:
            self.pack(side="right", fill="y", before=self._beside)
        else:
            self.pack_forget()

    def _add_text(self, text: str, style: str) -> ttk.Label:
        label = ttk.Label(self, text=text, style=style, wraplength=11 * em(self), width=1)
        label.pack(fill="x", pady=(0, 10))
        return label

    def _add_entry(self, shape: Outcome, color: str, words: str) -> None:
        pixels = list(map(bytes, marks.mark(shape, em(self) + 3, paper=0, ink=1)))
        picture = Picture(pixels, [self._view.theme.panel, color])
        self._icons.append(tk.PhotoImage(master=self, data=raw.to_pnm(picture), format="ppm"))
        row = ttk.Frame(self)
        row.pack(fill="x", pady=(0, 10))
        row.columnconfigure(1, minsize=10 * em(self))
        ttk.Label(row, image=self._icons[-1]).grid(row=0, column=0, sticky="n", padx=(0, 8))
        ttk.Label(row, text=words, wraplength=10 * em(self)).grid(row=0, column=1, sticky="w")

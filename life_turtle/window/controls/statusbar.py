"""The status area under the board: facts, the verdict, a note and a plot of the population."""

import tkinter as tk
from tkinter import ttk

from ...play import report
from ...play.view import View
from .style import em

_PLOTTED_GENERATIONS = 60


class StatusBar(ttk.Frame):
    def __init__(self, root: tk.Tk, view: View) -> None:
        super().__init__(root, padding=(8, 3))
        self._view = view
        self._plot_size = width, height = 7 * em(self), 2 * em(self)
        self._plot = tk.Canvas(self, width=width, height=height, highlightthickness=0)
        self._curve = self._plot.create_line(0, 0, 0, 0)
        self._facts = WrappingLabel(self, "TLabel")
        self._verdict = WrappingLabel(self, "Accent.TLabel")
        self._note = WrappingLabel(self, "Faint.TLabel")
        self.columnconfigure(0, weight=1)
        self._facts.grid(row=0, column=0, sticky="ew")
        self._verdict.grid(row=1, column=0, sticky="ew")
        self._plot.grid(row=0, column=1, rowspan=2, padx=(8, 0), pady=(2, 0))
        self._note.grid(row=2, column=0, columnspan=2, sticky="ew")

    def recolor(self) -> None:
        self._plot.configure(background=self._view.theme.background)
        self._plot.itemconfigure(self._curve, fill=self._view.theme.accent)

    def refresh(self) -> None:
        session = self._view.session
        self._facts.show(report.facts(session))
        self._verdict.show(report.verdict(session))
        self._note.show(report.note(session))
        self._draw_plot(report.populations(session, _PLOTTED_GENERATIONS))

    def _draw_plot(self, populations: list[int]) -> None:
        width, height = self._plot_size
        across, up = width / (_PLOTTED_GENERATIONS - 1), (height - 5) / max(1, *populations)
        points = [(n * across, height - 3 - count * up) for n, count in enumerate(populations)]
        self._plot.coords(self._curve, [value for point in (points[0], *points) for value in point])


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

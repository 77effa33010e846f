"""The status area under the board: facts, the verdict, a note and a plot of the population."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from ...play import status_text
from ...play.view import View
from .style import em

_PLOTTED_GENERATIONS = 60


class StatusBar(ttk.Frame):
    def __init__(self, root: tk.Tk, view: View, do: Callable[[str], None]) -> None:
        super().__init__(root, padding=(8, 3))
        self._view, theme = view, view.theme
        self._plot_size = width, height = 7 * em(self), 2 * em(self)
        self.plot = tk.Canvas(self, width=width, height=height, highlightthickness=0)
        self.plot.configure(background=theme.panel, cursor="hand2")
        self.plot.create_line(0, height - 2, width, height - 2, fill=theme.grid)
        self._curve = self.plot.create_line(0, 0, 0, 0, fill=theme.accent, width=view.line_width)
        self.facts = WrappingLabel(self, "TLabel")
        self.verdict = WrappingLabel(self, "Accent.TLabel")
        self.note = WrappingLabel(self, "Faint.TLabel")
        self.position = ttk.Label(self, style="Faint.TLabel", width=-18, anchor="e", padding=0)
        self.columnconfigure(0, weight=1)
        self.facts.grid(row=0, column=0, columnspan=2, sticky="ew")
        self.verdict.grid(row=1, column=0, columnspan=2, sticky="ew")
        self.plot.grid(row=0, column=2, rowspan=2, sticky="e", padx=(8, 0), pady=(2, 0))
        self.note.grid(row=2, column=0, sticky="ew")
        self.position.grid(row=2, column=1, columnspan=2, sticky="ne")
        self.plot.bind("<Button-1>", lambda _: do("Population chart"))

    def refresh(self) -> None:
        view = self._view
        self.facts.show(status_text.facts(view))
        self.verdict.show(status_text.verdict(view))
        self.note.show(status_text.note(view))
        if (position := status_text.pointer_position(view)) != self.position.cget("text"):
            self.position.configure(text=position)
        samples = view.session.history.now.log.samples()[-60:]
        self._draw_plot([population for _, population, _ in samples])

    def _draw_plot(self, populations: list[int]) -> None:
        width, height = self._plot_size
        across, most = width / (_PLOTTED_GENERATIONS - 1), max(1, *populations)
        points = [
            (n * across, height - 3 - (height - 5) * (p / most)) for n, p in enumerate(populations)
        ]
        self.plot.coords(self._curve, [value for point in (points[0], *points) for value in point])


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

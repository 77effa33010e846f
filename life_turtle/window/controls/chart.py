"""The population over the whole run, in a window of its own that keeps up with it."""

import time
import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from ...basics.words import number
from ...pictures.theme import blend
from ...play.populations import thinned, ticks, unbroken_stretches
from ...play.view import View

_REFRESH_SECONDS = 0.2


class Chart:
    def __init__(self, root: tk.Tk, view: View, export: Callable[[], None]) -> None:
        self._root, self._view, self._export = root, view, export
        self._window: tk.Toplevel | None = None
        self._drawn_at = 0.0

    def open(self) -> None:
        if self._window and self._window.winfo_exists():
            self._window.lift()
            return
        window = self._window = tk.Toplevel(self._root)
        window.title("Population")
        window.transient(self._root)
        window.bind("<Escape>", lambda _: window.destroy())
        unit = self._view.em
        buttons = ttk.Frame(window, padding=unit // 2)
        buttons.pack(side="bottom", fill="x")
        for text, action in (("Close", window.destroy), ("Export CSV...", self._export)):
            ttk.Button(buttons, text=text, command=action).pack(side="right", padx=3)
        self.canvas = tk.Canvas(window, width=34 * unit, height=18 * unit, highlightthickness=0)
        self.canvas.pack(fill="both", expand=True)
        self.canvas.bind("<Configure>", lambda _: self._draw())
        window.minsize(20 * unit, 12 * unit)

    def refresh(self) -> None:
        is_due = time.monotonic() > self._drawn_at + _REFRESH_SECONDS
        if (
            self._window
            and self._window.winfo_exists()
            and (is_due or not self._view.session.running)
        ):
            self._draw()

    def _draw(self) -> None:
        canvas, theme, unit = self.canvas, self._view.theme, self._view.em
        samples = self._view.session.history.now.log.samples()
        first, last = samples[0][0], max(samples[-1][0], samples[0][0] + 1)
        most = max(1, *(population for _, population, _ in samples))
        top, left = 2 * unit, (len(number(most)) + 2) * unit // 2
        bottom, right = canvas.winfo_height() - 3 * unit, canvas.winfo_width() - 2 * unit

        def place(generation: int, population: int) -> tuple[float, float]:
            across, up = (generation - first) / (last - first), population / most
            return left + across * (right - left), bottom - up * (bottom - top)

        write = partial(canvas.create_text, fill=theme.faint_text)
        canvas.delete("all")
        canvas.configure(background=theme.background)
        for population in ticks(0, most, max(2, (bottom - top) // (2 * unit))):
            y = place(first, population)[1]
            canvas.create_line(left, y, right, y, fill=blend(theme.background, theme.grid, 0.5))
            write(left - unit // 3, y, text=number(population), anchor="e")
        room = (len(number(last)) + 4) * unit // 2
        for generation in ticks(first, last, max(2, (right - left) // room)):
            x = place(generation, 0)[0]
            canvas.create_line(x, bottom, x, bottom + unit // 4, fill=theme.faint_text)
            write(x, bottom + unit // 3, text=number(generation), anchor="n")
        canvas.create_line([left, top, left, bottom, right, bottom], fill=theme.faint_text)
        write(unit // 2, unit // 2, text="Population", anchor="nw")
        write((left + right) // 2, bottom + 2 * unit, text="Generation")
        for stretch in unbroken_stretches(thinned(samples, max(1, right - left))):
            curve = [place(*sample[:2]) for sample in (stretch[0], *stretch)]
            canvas.create_line(curve, fill=theme.accent, width=self._view.line_width + 1)
        self._drawn_at = time.monotonic()

"""The population over the whole run, in a strip under the board."""

import time
import tkinter as tk
from functools import partial
from itertools import pairwise

from ...basics.words import number
from ...pictures.axes import ticks
from ...pictures.theme import blend
from ...play.populations import thinned, unbroken_stretches
from ...play.view import View

_REFRESH_SECONDS = 0.2
_HEIGHT_IN_LINES, _LINES_FOR_A_LABEL = 9, 6


class Chart(tk.Canvas):
    def __init__(self, root: tk.Tk, view: View) -> None:
        super().__init__(root, highlightthickness=0, takefocus=False)
        self._view, self._drawn_at = view, 0.0
        self.bind("<Configure>", lambda _: self._draw())

    def restyle(self) -> None:
        self.configure(height=_HEIGHT_IN_LINES * self._view.em, background=self._view.theme.panel)
        self._drawn_at = 0

    def refresh(self) -> None:
        is_due = time.monotonic() > self._drawn_at + _REFRESH_SECONDS
        if self._view.chart and (is_due or not self._view.session.running):
            self._draw()

    def _draw(self) -> None:
        canvas, theme, unit = self, self._view.theme, self._view.em
        samples = self._view.session.history.now.log.samples()
        first, last = samples[0][0], max(samples[-1][0], samples[0][0] + 1)
        most = max(1, *(population for _, population, _ in samples))
        top, left = 2 * unit, (len(number(most)) + 2) * unit // 2
        bottom, right = (_HEIGHT_IN_LINES - 3) * unit, canvas.winfo_width() - 2 * unit

        def place(generation: int, population: int) -> tuple[float, float]:
            across, up = (generation - first) / (last - first), population / most
            return left + across * (right - left), bottom - up * (bottom - top)

        write = partial(canvas.create_text, fill=theme.faint_text)
        canvas.delete("all")
        for population in ticks(0, most, max(2, (bottom - top) // unit)):
            y = place(first, population)[1]
            canvas.create_line(left, y, right, y, fill=blend(theme.panel, theme.grid, 0.5))
            write(left - unit // 3, y, text=number(population), anchor="e")
        room = (len(number(last)) + 4) * unit // 2
        for generation in ticks(first, last, max(2, (right - left) // room)):
            x = place(generation, 0)[0]
            canvas.create_line(x, bottom, x, bottom + unit // 4, fill=theme.faint_text)
            write(x, bottom + unit // 3, text=number(generation), anchor="n")
        canvas.create_line([left, top, left, bottom, right, bottom], fill=theme.faint_text)
        write(unit // 2, unit // 2, text="Population (C closes this chart)", anchor="nw")
        write((left + right) // 2, bottom + 2 * unit, text="Generation")
        stretches = unbroken_stretches(thinned(samples, max(1, right - left)))
        for stretch in stretches:
            curve = [place(*sample[:2]) for sample in stretch]
            curve.append((curve[-1][0] + 1, curve[-1][1]))  # So that a lone generation is a dot.
            width = self._view.line_width + 1
            canvas.create_line(curve, fill=theme.accent, width=width, capstyle="round")
        for before, after in pairwise(stretches):
            start, end = (place(each.generation, 0)[0] for each in (before[-1], after[0]))
            if end - start > _LINES_FOR_A_LABEL * unit:
                write((start + end) / 2, (top + bottom) / 2, text="jumped over")
        self._drawn_at = time.monotonic()

"""The speed slider: a thin track with a mark at each speed, and a knob."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable

from ...play.pace import FLAT_OUT
from ...play.view import View

_WIDTH_IN_LINES = 6


class Slider(tk.Canvas):
    """ttk's own has a trough as thick as its knob, and reads as a progress bar."""

    def __init__(self, parent: tk.Misc, view: View, choose: Callable[[int], None]) -> None:
        super().__init__(parent, highlightthickness=0, takefocus=False)
        self._view, self._choose = view, choose
        self.bind("<Button-1>", self._slide)
        self.bind("<B1-Motion>", self._slide)

    def show(self, speed: int) -> None:
        theme, em, thin = self._view.theme, self._view.em, self._view.line_width
        self.configure(width=_WIDTH_IN_LINES * em, height=em + 4, background=theme.panel)
        self.delete("all")
        y, stops = em // 2 + 2, [self._x_of(each) for each in range(FLAT_OUT + 1)]
        self.create_line(stops[0], y, stops[-1], y, fill=theme.faint_text, width=2 * thin)
        for x in stops:
            self.create_line(x, y - em // 5, x, y + em // 5, fill=theme.faint_text, width=thin)
        x, half_width = stops[min(speed, FLAT_OUT)], em // 4
        self.create_rectangle(x - half_width, 2, x + half_width, em + 2, fill=theme.accent, width=0)

    def _x_of(self, speed: int) -> int:
        return round(self._view.em * (0.5 + (_WIDTH_IN_LINES - 1) * speed / FLAT_OUT))

    def _slide(self, event: tk.Event[Slider]) -> None:
        self._choose(min(range(FLAT_OUT + 1), key=lambda speed: abs(self._x_of(speed) - event.x)))

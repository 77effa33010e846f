"""The row of buttons and the speed slider."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk

from ...play.pace import FLAT_OUT
from ...play.view import View
from .commands import Command
from .style import em

_ROWS = {
    "running": ["Run or pause", "Step", "Back", "Reset", "Random", "Clear", "Explain"],
    "placing": [
        "Rotate left",
        "Rotate right",
        "Mirror",
        "Flip",
        "Next phase",
        "By itself",
        "Cancel",
    ],
    "selecting": [
        "Copy",
        "Cut",
        "Delete selection",
        "Rotate left",
        "Rotate right",
        "Mirror",
        "Flip",
        "Cancel",
    ],
    "predicting": ["Reveal or go on", "Lesson boards", "My board", "Cancel"],
}
# The + key goes on from there.
_SLIDER_END = FLAT_OUT + 8


class Toolbar(ttk.Frame):
    """Each activity has its own buttons in this same space, so the board stays put."""

    def __init__(
        self,
        root: tk.Tk,
        view: View,
        commands: Mapping[str, Command],
        do: Callable[[Command], None],
    ) -> None:
        super().__init__(root, padding=(6, 4))
        self._view, self._do = view, do
        self._shown: object = None
        self.columnconfigure(0, weight=1)
        self._rows = {activity: ttk.Frame(self) for activity in _ROWS}
        self._buttons: dict[tuple[str, str], ttk.Button] = {}
        for activity, row in self._rows.items():
            row.grid(row=0, column=0, sticky="nsew")
            for label in _ROWS[activity]:
                # With the focus, a button would take the Space key for itself.
                button = ttk.Button(
                    row, text=label, command=partial(do, commands[label]), takefocus=False
                )
                button.pack(side="left", padx=2)
                self._buttons[activity, label] = button
        row = self._rows["running"]
        ttk.Label(row, text="Speed").pack(side="left", padx=(12, 6))
        self.slider = ttk.Scale(
            row, to=_SLIDER_END, length=7 * em(self), command=self._slide, takefocus=False
        )
        self.slider.pack(side="left")
        self._speed = ttk.Label(row, style="Faint.TLabel", width=-11)
        self._speed.pack(side="left", padx=6)

    @property
    def _activity(self) -> str:
        view = self._view
        if view.quiz:
            return "predicting"
        if view.tools.held:
            return "placing"
        return "selecting" if view.tools.selection else "running"

    def button(self, label: str) -> ttk.Button:
        return self._buttons[self._activity, label]

    def refresh(self) -> None:
        view, pace = self._view, self._view.session.pace
        revealed = bool(view.quiz and view.quiz.marking)
        state = self._activity, view.session.running, str(pace), view.explain, revealed
        if state == self._shown:
            return
        self._shown = state
        self._rows[self._activity].lift()
        for button, text in {
            ("running", "Run or pause"): "Pause" if view.session.running else "Run",
            ("selecting", "Delete selection"): "Delete",
            ("selecting", "Cancel"): "Done",
            ("predicting", "Reveal or go on"): "Next" if revealed else "Reveal",
            ("predicting", "Cancel"): "Leave",
        }.items():
            self._buttons[button].configure(text=text)
        self._buttons["running", "Explain"].state(["selected" if view.explain else "!selected"])
        self._speed.configure(text=str(pace))
        self.slider.configure(value=min(pace.speed, _SLIDER_END))

    def _slide(self, position: str) -> None:
        self._do(
            Command("Speed", partial(self._view.session.pace.set_speed, round(float(position))))
        )

"""The row of buttons and the speed slider."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain
from tkinter import ttk

from ...play.pace import FLAT_OUT
from ...play.view import View
from .menus import Command
from .style import em

_SPEED, _GAP = "Speed", ""
_ALWAYS = ["Run or pause", "Step", _SPEED]
_TURNS = ["Rotate right", "Flip left-right", "Flip up-down"]
_ROWS = {
    "running": [
        *[*_ALWAYS, "Back", "Reset", "Random", "Clear"],
        *[_GAP, "Draw", "Select", "Pan", _GAP, "Explain", "Predict"],
    ],
    "placing": [*_ALWAYS, *_TURNS, "Open as a new board", "Cancel"],
    "selecting": [*_ALWAYS, "Copy", "Cut", "Delete selection", *_TURNS, "Cancel"],
    "predicting": [
        *["Reveal or go on", "Previous board"],
        *[_GAP, "Restart the lesson", "Predict my own board", _GAP, "Predict"],
    ],
}


class Toolbar(ttk.Frame):
    """Each activity has its own buttons in this same row, so the board stays put."""

    def __init__(
        self,
        root: tk.Tk,
        view: View,
        commands: Mapping[str, Command],
        do: Callable[[Command], None],
    ) -> None:
        super().__init__(root, padding=(6, 4))
        self._view, self._do = view, do
        self._commands = {n: commands[n] for n in chain(*_ROWS.values()) if n in commands}
        # With the focus, a button would take the Space key for itself.
        self._buttons = {
            label: ttk.Button(self, command=partial(do, command), takefocus=False)
            for label, command in self._commands.items()
        }
        self._speed = ttk.Frame(self)
        ttk.Label(self._speed, text="Speed").pack(side="left", padx=6)
        self.slider = ttk.Scale(self._speed, to=FLAT_OUT, command=self._slide, takefocus=False)
        self.slider.configure(length=5 * em(self))
        self.slider.pack(side="left")
        self._pace = ttk.Label(self._speed, style="Faint.TLabel", width=-11)
        self._pace.pack(side="left", padx=(6, 0))
        self._laid_out_for, self._shown = "", object()
        self.refresh()

    @property
    def _activity(self) -> str:
        view = self._view
        if view.quiz:
            return "predicting"
        if view.tools.held:
            return "placing"
        return "selecting" if view.tools.selection else "running"

    def button(self, label: str) -> ttk.Button:
        return self._buttons[label]

    def refresh(self) -> None:
        pace, activity, words = self._view.session.pace, self._activity, self._words()
        if activity != self._laid_out_for:
            self._lay_out(activity)
        commands = [self._commands[n] for n in _ROWS[activity] if n in self._commands]
        states = {
            each.label: (each.enabled(), bool(each.checked and each.checked())) for each in commands
        }
        if (states, words, str(pace)) == self._shown:
            return
        self._shown = states, words, str(pace)
        for label, (is_enabled, is_on) in states.items():
            self._buttons[label].configure(text=words.get(label, label))
            self._buttons[label].state(
                ["!disabled" if is_enabled else "disabled", "selected" if is_on else "!selected"]
            )
        self._pace.configure(text=str(pace))
        self.slider.configure(value=min(pace.speed, FLAT_OUT))

    def _words(self) -> dict[str, str]:
        """What a button says, where that isn't its command's label."""
        view = self._view
        return {
            "Run or pause": "Pause" if view.session.running else "Run",
            "Rotate right": "Rotate",
            "Delete selection": "Delete",
            "Cancel": "Cancel" if view.tools.held else "Done",
            "Reveal or go on": "Next board" if view.quiz and view.quiz.marking else "Reveal",
            "Predict": "Stop predicting" if view.quiz else "Predict",
        }

    def _lay_out(self, activity: str) -> None:
        self._laid_out_for, gap = activity, 0
        for widget in self.pack_slaves():
            widget.pack_forget()
        for label in _ROWS[activity]:
            if label != _GAP:
                self._buttons.get(label, self._speed).pack(side="left", padx=(2 + gap, 0))
            gap = em(self) // 2 if label == _GAP else 0

    def _slide(self, position: str) -> None:
        set_speed = self._view.session.pace.set_speed
        self._do(Command("Speed", partial(set_speed, round(float(position)))))

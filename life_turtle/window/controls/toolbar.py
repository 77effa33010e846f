"""The row of buttons and the speed slider."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain
from tkinter import ttk

from ...play.command import Command
from ...play.pace import FLAT_OUT
from ...play.view import View
from .style import em

_SPEED, _GAP = "Speed", ""
_ALWAYS = ["Run or pause", "Step", _SPEED]
_TURNS = ["Rotate right", "Flip left-right", "Flip up-down"]
_ROWS = {
    "running": [
        *[*_ALWAYS, "Back", "Reset", "Random", "Clear"],
        *[_GAP, "Draw", "Select", "Pan", _GAP, "Explain"],
    ],
    "placing": [*_ALWAYS, *_TURNS, "Open as a new board", "Cancel"],
    "selecting": [*_ALWAYS, "Copy", "Cut", "Delete selection", *_TURNS, "Cancel"],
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
        self._commands, self._buttons = commands, dict[str, ttk.Button]()
        self._speed = ttk.Frame(self)
        ttk.Label(self._speed, text="Speed").pack(side="left", padx=6)
        self.slider = ttk.Scale(self._speed, to=FLAT_OUT, command=self._slide, takefocus=False)
        self.slider.configure(length=5 * em(self))
        self.slider.pack(side="left")
        self._pace = ttk.Label(self._speed, style="Faint.TLabel", width=-11)
        self._pace.pack(side="left", padx=(6, 0))
        self._laid_out, self._shown = list[str](), object()
        self.refresh()

    @property
    def _row(self) -> list[str]:
        view = self._view
        if view.activity:
            return list(view.activity.buttons)
        if view.tools.held or view.tools.selection:
            return _ROWS["placing" if view.tools.held else "selecting"]
        return [*_ROWS["running"], *chain(*(feature.buttons for feature in view.features))]

    def button(self, label: str) -> ttk.Button:
        if label not in self._buttons:
            do = partial(self._do, self._commands[label])
            # With the focus, a button would take the Space key for itself.
            self._buttons[label] = ttk.Button(self, command=do, takefocus=False)
        return self._buttons[label]

    def refresh(self) -> None:
        pace, row = self._view.session.pace, self._row
        if row != self._laid_out:
            self._lay_out(row)
        looks = {label: _look_of(self._commands[label]) for label in row if label in self._commands}
        if (looks, str(pace)) == self._shown:
            return
        self._shown = looks, str(pace)
        for label, (text, states) in looks.items():
            self.button(label).configure(text=text)
            self.button(label).state(states)
        self._pace.configure(text=str(pace))
        self.slider.configure(value=min(pace.speed, FLAT_OUT))

    def _lay_out(self, row: list[str]) -> None:
        self._laid_out, gap = row, 0
        for widget in self.pack_slaves():
            widget.pack_forget()
        for label in row:
            if label != _GAP:
                widget = self._speed if label == _SPEED else self.button(label)
                widget.pack(side="left", padx=(2 + gap, 0))
            gap = em(self) // 2 if label == _GAP else 0

    def _slide(self, position: str) -> None:
        set_speed = self._view.session.pace.set_speed
        self._do(Command("Speed", partial(set_speed, round(float(position)))))


def _look_of(command: Command) -> tuple[str, list[str]]:
    """A button's text, and its ttk states."""
    is_on = command.checked and command.checked()
    states = [
        "!disabled" if command.enabled() else "disabled",
        "selected" if is_on else "!selected",
    ]
    return command.button_text() if command.button_text else command.label, states

"""The buttons and the speed slider."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain
from tkinter import ttk

from ...play.command import Command
from ...play.view import View
from .slider import Slider

_GAP = ""
_ALWAYS = ["Run or pause", "Step", "Back", "Reset", _GAP, "slider", "pace", _GAP]
_TURNS = ["Rotate right", "Flip left-right", "Next phase"]
_RUNNING = [*_ALWAYS, "Random", "Clear", _GAP, "Draw", "Select", "Pan", _GAP, "Explain"]
_PLACING = [*_ALWAYS, *_TURNS, "Open as a new board", "Cancel"]
_SELECTING = [*_ALWAYS, "Copy", "Cut", "Delete selection", *_TURNS, "Cancel"]


class Toolbar(ttk.Frame):
    """Each activity has its own buttons in this same row, so the board stays put."""

    def __init__(
        self,
        root: tk.Tk,
        view: View,
        commands: Mapping[str, Command],
        do: Callable[[Command], None],
    ) -> None:
        super().__init__(root, padding=(4, 2))
        self._view, self._commands, self._do = view, commands, do
        self.slider = Slider(self, view, self._set_speed)
        self._pace = ttk.Label(self, style="Faint.TLabel", width=-10)
        self._widgets: dict[str, tk.Widget] = {"slider": self.slider, "pace": self._pace}
        # Of the widest row so far.
        self.least_width = 0
        self.restyle()

    @property
    def _row(self) -> list[str]:
        view = self._view
        if view.activity:
            return list(view.activity.buttons)
        if view.tools.held or view.tools.selection:
            return _PLACING if view.tools.held else _SELECTING
        return [*_RUNNING, *chain(*(feature.buttons for feature in view.features))]

    def button(self, label: str) -> tk.Widget:
        if label not in self._widgets:
            do = partial(self._do, self._commands[label])
            # With the focus, a button would take the Space key for itself.
            self._widgets[label] = ttk.Button(self, command=do, takefocus=False)
        return self._widgets[label]

    def restyle(self) -> None:
        self._laid_out, self._shown = list[str](), object()

    def refresh(self) -> None:
        pace, row = self._view.session.pace, self._row
        if not self._view.presenting:
            self.least_width = max(self.least_width, self.winfo_reqwidth())
        if row != self._laid_out:
            self._lay_out(row)
        looks = {label: _look_of(self._commands[label]) for label in row if label in self._commands}
        if (looks, str(pace)) == self._shown:
            return
        self._shown = looks, str(pace)
        for label, (text, states) in looks.items():
            if isinstance(button := self.button(label), ttk.Button):
                # "Run" is as wide as "Pause", so that the other buttons stay under the pointer.
                button.configure(text=text, width=-6 if label == _ALWAYS[0] else "")
                button.state(states)
        self._pace.configure(text=str(pace))
        self.slider.show(pace.speed)

    def _lay_out(self, row: list[str]) -> None:
        self._laid_out, gap = row, 0
        for widget in self.pack_slaves():
            widget.pack_forget()
        for label in row:
            if label != _GAP and self._view.presenting:
                self.button(label).pack(side="top", fill="x", padx=0, pady=(2 + gap, 0))
            elif label != _GAP:
                self.button(label).pack(side="left", fill="none", padx=(2 + gap, 0), pady=0)
            gap = self._view.em // 3 if label == _GAP else 0

    def _set_speed(self, speed: int) -> None:
        self._do(Command("Speed", partial(self._view.session.pace.set_speed, speed)))


def _look_of(command: Command) -> tuple[str, list[str]]:
    """A button's text, and its ttk states."""
    is_on = command.checked and command.checked()
    states = [
        "!disabled" if command.enabled() else "disabled",
        "selected" if is_on else "!selected",
    ]
    return command.button_text() if command.button_text else command.label, states

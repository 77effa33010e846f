"""The row of buttons and the speed slider."""

import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tkinter import ttk

from ...play.pace import INTERVALS
from ...play.session import Session
from .commands import Command
from .style import em

_RUNNING_BUTTONS = ["Run or pause", "Step", "Back", "Reset", "Random", "Clear"]
_PLACING_BUTTONS = ["Rotate left", "Rotate right", "Mirror", "Flip", "New board", "Cancel"]


class Toolbar(ttk.Frame):
    """While a pattern is held, other buttons take this same space, so the board stays put."""

    def __init__(
        self,
        root: tk.Tk,
        session: Session,
        commands: Mapping[str, Command],
        do: Callable[[Command], None],
    ) -> None:
        super().__init__(root, padding=(6, 4))
        self._session, self._commands, self._do = session, commands, do
        self._buttons: dict[str, ttk.Button] = {}
        self._shown: object = None
        self.columnconfigure(0, weight=1)
        self._placing_row = self._row_of(_PLACING_BUTTONS)
        self._running_row = row = self._row_of(_RUNNING_BUTTONS)
        ttk.Label(self._placing_row, text="Click to place it.").pack(side="left", padx=10)
        ttk.Label(row, text="Speed").pack(side="left", padx=(12, 6))
        self._slider = ttk.Scale(
            row, to=len(INTERVALS) - 1, length=6 * em(self), command=self._slide, takefocus=False
        )
        self._slider.pack(side="left")
        self._speed = ttk.Label(row, style="Faint.TLabel", width=-11)
        self._speed.pack(side="left", padx=6)

    def refresh(self) -> None:
        session = self._session
        state = session.running, session.pace.interval, session.held is None
        if state == self._shown:
            return
        self._shown = state
        (self._placing_row if session.held else self._running_row).lift()
        self._buttons["Run or pause"].configure(text="Pause" if session.running else "Run")
        self._speed.configure(text=str(session.pace))
        nearest = min(INTERVALS, key=lambda stop: abs(stop - session.pace.interval))
        self._slider.configure(value=INTERVALS.index(nearest))

    def _row_of(self, labels: Sequence[str]) -> ttk.Frame:
        row = ttk.Frame(self)
        row.grid(row=0, column=0, sticky="nsew")
        for label in labels:
            act = partial(self._do, self._commands[label])
            # With the focus, a button would take the Space key for itself.
            self._buttons[label] = ttk.Button(row, text=label, command=act, takefocus=False)
            self._buttons[label].pack(side="left", padx=2)
        return row

    def _slide(self, position: str) -> None:
        def set_speed() -> None:
            self._session.pace.interval = INTERVALS[round(float(position))]

        self._do(Command("Speed", set_speed))

"""The mouse over the board: drawing, placing, panning and zooming."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

from ...play.view import View
from .keys import is_mac

# How far a trackpad scrolls, in pixels, for one level of zoom.
_TRACKPAD_NOTCH = 40


class Pointer:
    def __init__(self, canvas: tk.Canvas, view: View, wake: Callable[[], None]) -> None:
        self._view, self._session, self._wake = view, view.session, wake
        self._panning_from: tuple[int, int] | None = None
        self._notches = 0.0
        notch = 1 if is_mac(canvas) and tk.TkVersion < 9 else 120
        handlers: dict[str, Callable[[tk.Event[tk.Canvas]], None]] = {
            "<Button-1>": self._press,
            "<Shift-Button-1>": self._grab,
            "<Button-2>": self._grab,  # The middle button is 2 on some systems and 3 on others.
            "<Button-3>": self._grab,
            "<Motion>": self._move,
            "<ButtonRelease>": self._release,
            "<Leave>": self._leave,
            "<MouseWheel>": lambda event: self._scroll(event.delta / notch),
        }
        if tk.TkVersion < 9:
            handlers["<Button-4>"] = lambda _: self._scroll(1)
            handlers["<Button-5>"] = lambda _: self._scroll(-1)
        else:
            handlers["<TouchpadScroll>"] = self._swipe
        for sequence, handler in handlers.items():
            canvas.bind(sequence, partial(self._handle, handler))

    def _handle(
        self, handler: Callable[[tk.Event[tk.Canvas]], None], event: tk.Event[tk.Canvas]
    ) -> None:
        view = self._view
        view.pointer = event.x, event.y
        handler(event)
        # Mere hovering changes nothing on screen unless something follows the pointer.
        if handler != self._move or view.follows_pointer or self._panning_from:
            self._wake()

    def _press(self, _: object) -> None:
        self._session.notice = ""
        if self._session.held:
            self._session.place_held(self._view.aim)
        else:
            self._session.begin_stroke(self._view.aim)

    def _grab(self, _: object) -> None:
        self._panning_from = self._view.pointer

    def _move(self, event: tk.Event[tk.Canvas]) -> None:
        if self._panning_from:
            self._view.drag(event.x - self._panning_from[0], event.y - self._panning_from[1])
            self._panning_from = event.x, event.y
        else:
            self._session.continue_stroke(self._view.aim)

    def _release(self, event: tk.Event[tk.Canvas]) -> None:
        if event.num <= 3:  # The wheel's clicks are buttons too.
            self._move(event)
            self._panning_from = None
            self._session.end_stroke()

    def _leave(self, _: object) -> None:
        self._view.pointer = None

    def _swipe(self, event: tk.Event[tk.Canvas]) -> None:
        _, down = event.widget.tk.splitlist(
            event.widget.tk.call("tk::PreciseScrollDeltas", event.delta)
        )
        self._scroll(int(down) / _TRACKPAD_NOTCH)

    def _scroll(self, notches: float) -> None:
        """Fine wheels report fractions of a notch, which add up."""
        self._notches += notches
        if abs(self._notches) >= 1:
            self._view.zoom(self._notches > 0, self._view.pointer)
            self._notches = 0

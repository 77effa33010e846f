"""The mouse over the board: drawing, placing, selecting, panning and zooming."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

from ...play.tools import Mode
from ...play.view import View
from ...screen.viewport import Point
from .keys import holds_command_key, holds_shift
from .style import system_of

# How far one notch of a wheel scrolls, in the pixels that a trackpad reports.
_NOTCH = 40
_TINIEST_MOVE, _STREAM_MS = 4, 40
_LAST_REAL_BUTTON = 3


def scrolled_pixels(delta: float, system: str, tk_version: float, pause_ms: int) -> float:
    """A MouseWheel event's distance. `pause_ms` is the time since the one before.

    On macOS with Tk 8.6, a notch of a wheel is 1, and so is a trackpad's tiniest move. But a
    trackpad's moves come in a quick stream.
    """
    if system == "aqua" and tk_version < 9:
        return delta * (_TINIEST_MOVE if 0 <= pause_ms < _STREAM_MS else _NOTCH)
    return delta * _NOTCH / 120


def swiped_pixels(delta: float, system: str) -> float:
    """A TouchpadScroll event's distance. Windows counts 120 to a notch, as it does for a wheel."""
    return delta * _NOTCH / 120 if system == "win32" else delta


class Pointer:
    def __init__(
        self, canvas: tk.Canvas, view: View, wake: Callable[[], None], hover: Callable[[], None]
    ) -> None:
        """`wake` has the board drawn again, and `hover` only the words around it."""
        self._view, self._wake, self._hover = view, wake, hover
        self._system = system_of(canvas)
        self._panning_from: Point | None = None
        self._scrolled, self._wheel_time = 0.0, -_STREAM_MS
        handlers: dict[str, Callable[[tk.Event[tk.Canvas]], None]] = {
            "<Button-1>": self._press,
            "<Shift-Button-1>": self._grab,
            "<Button-2>": self._grab,  # The middle button is 2 on some systems and 3 on others.
            "<Button-3>": self._grab,
            "<Motion>": self._move,
            "<ButtonRelease>": self._release,
            "<Leave>": self._leave,
            "<MouseWheel>": self._wheel,
        }
        if tk.TkVersion < 9:
            handlers["<Button-4>"] = lambda event: self._turn(event, _NOTCH)
            handlers["<Button-5>"] = lambda event: self._turn(event, -_NOTCH)
        else:
            handlers["<TouchpadScroll>"] = self._swipe
        for sequence, handler in handlers.items():
            canvas.bind(sequence, partial(self._handle, handler))

    def _handle(
        self, handler: Callable[[tk.Event[tk.Canvas]], None], event: tk.Event[tk.Canvas]
    ) -> None:
        view, before, had_cursor = self._view, self._view.pointed_cell, self._view.cursor
        has_moved = view.pointer and view.pointer != (event.x, event.y)
        # A held pattern stays where the arrow keys have put it, for a click to place it there.
        if has_moved or (handler == self._press and not view.tools.held):
            view.cursor = None
        view.pointer = event.x, event.y
        if view.session.in_dialog:
            return
        handler(event)
        if handler != self._move or self._panning_from or had_cursor:
            self._wake()
        elif view.pointed_cell != before or view.tools.held or view.session.dragging:
            (self._wake if view.follows_pointer else self._hover)()

    def _press(self, event: tk.Event[tk.Canvas]) -> None:
        self._view.session.notice = ""
        tools, select = self._view.tools, holds_command_key(int(event.state), self._system)
        is_blind = self._view.is_far_out and tools.mode is Mode.DRAW and not tools.selection
        if (tools.mode is Mode.PAN or is_blind) and not (select or tools.held):
            self._grab(event)
        else:
            self._view.press(select=select)

    def _grab(self, _: object) -> None:
        self._panning_from = self._view.pointer

    def _move(self, event: tk.Event[tk.Canvas]) -> None:
        if self._panning_from:
            self._view.camera.drag(event.x - self._panning_from[0], event.y - self._panning_from[1])
            self._panning_from = event.x, event.y
        else:
            self._view.tools.drag(self._view.aim)

    def _release(self, event: tk.Event[tk.Canvas]) -> None:
        if event.num <= _LAST_REAL_BUTTON:  # The wheel's clicks are buttons too.
            self._move(event)
            self._panning_from = None
            self._view.tools.release()

    def _leave(self, _: object) -> None:
        self._view.pointer = None

    def _wheel(self, event: tk.Event[tk.Canvas]) -> None:
        pause_ms, self._wheel_time = event.time - self._wheel_time, event.time
        self._turn(event, scrolled_pixels(event.delta, self._system, tk.TkVersion, pause_ms))

    def _turn(self, event: tk.Event[tk.Canvas], pixels: float) -> None:
        """Tk reports sideways scrolling as if Shift were down."""
        self._scroll(*((pixels, 0) if holds_shift(int(event.state)) else (0, pixels)))

    def _swipe(self, event: tk.Event[tk.Canvas]) -> None:
        tcl = event.widget.tk
        right, down = map(int, tcl.splitlist(tcl.call("tk::PreciseScrollDeltas", event.delta)))
        pixels = swiped_pixels(max(down, right, key=abs), self._system)
        self._scroll(*((pixels, 0) if abs(right) > abs(down) else (0, pixels)))

    def _scroll(self, right: float, down: float) -> None:
        """Sideways pans. Up and down zooms, once the small moves add up to a notch."""
        if right:
            self._view.camera.drag(round(right), 0)
        self._scrolled += down
        if abs(self._scrolled) >= _NOTCH:
            self._view.camera.zoom(self._scrolled > 0, self._view.pointer)
            self._scrolled = 0

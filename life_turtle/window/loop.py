"""The animation loop: step, reschedule, draw."""

import math
import turtle
from collections.abc import Callable

from ..play.view import View

# The longest wait for a tick. Short, so that ticks no longer awaited don't pile up.
_HEARTBEAT_MS = 250
_QUICK_MS = 20


class Loop:
    """One chain of `ontimer` ticks. Event handlers never draw: they call `wake`."""

    def __init__(self, screen: turtle.TurtleScreen, view: View, draw: Callable[[bool], None]):
        """`draw` is told whether the frame is just one more of a quick run."""
        self._screen, self._view, self._draw = screen, view, draw
        self._needs_drawing = False
        # A timer can't be canceled, so each tick checks that it is still the one awaited.
        self._awaited = 0

    def wake(self) -> None:
        """Draw again at once, however long the interval."""
        if not self._needs_drawing:
            self._needs_drawing = True
            self._schedule(0)

    def _tick(self, number: int) -> None:
        if number != self._awaited:
            return
        asked, self._needs_drawing = self._needs_drawing, False
        try:
            changed = self._view.tick()
        finally:
            # Before drawing, which runs no timers, so that the wait and the drawing overlap.
            self._schedule(self._view.ms_until_tick())
        if asked or changed:
            self._draw(not asked and self._view.ms_until_tick() < _QUICK_MS)

    def _schedule(self, ms: float) -> None:
        self._awaited = number = self._awaited + 1
        # A delay of 0 would make the tick an idle task, and starve the window's own.
        delay = max(1, math.ceil(min(ms, _HEARTBEAT_MS)))
        self._screen.ontimer(lambda: self._tick(number), delay)

"""The animation: step, draw, reschedule."""

import math
import turtle
from collections.abc import Callable

from .play.session import Session

# The longest wait for a tick. Short, so that ticks no longer awaited don't pile up.
_HEARTBEAT_MS = 250


class Loop:
    """One chain of `ontimer` ticks. Event handlers never draw: they call `wake`."""

    def __init__(self, screen: turtle.TurtleScreen, session: Session, draw: Callable[[bool], None]):
        """`draw` is told whether `wake` asked for the frame."""
        self._screen, self._session, self._draw = screen, session, draw
        self._is_woken = False
        # A timer can't be canceled, so each has a number, and only the latest one ticks.
        self._latest_timer = 0

    def tick(self) -> None:
        was_woken, self._is_woken = self._is_woken, False
        try:
            has_stepped = self._session.step_if_due()
            if has_stepped or was_woken:
                self._draw(was_woken)
        finally:  # Even after an error, the window must go on.
            self._schedule(1 if self._is_woken else self._session.ms_until_due())

    def wake(self) -> None:
        """Draw again at once, however long the interval."""
        if not self._is_woken:
            self._is_woken = True
            self._schedule(1)

    def _schedule(self, ms: float) -> None:
        self._latest_timer = timer = self._latest_timer + 1

        def ring() -> None:
            if timer == self._latest_timer:
                self.tick()

        if ms > 0:
            self._screen.ontimer(ring, math.ceil(min(ms, _HEARTBEAT_MS)))
        else:  # `ontimer(ring, 0)` would wait for an idle moment, and then hog it.
            self._screen.getcanvas().after(0, ring)

"""The app's timer: like the one in ../loop.py, but it can pause, and change its pace."""

import math
import time
import turtle
from collections.abc import Callable


class Timer:
    def __init__(self, tick: Callable[[], None], interval: int) -> None:
        self._tick = tick
        self.interval = interval  # In milliseconds.
        self.running = False
        self._next_tick = now() + interval
        self._latest_timer = 0

    def run(self, interval: int) -> None:
        """Start ticking, or change the pace."""
        if not self.running or interval != self.interval:
            last_tick = self._next_tick - self.interval
            self.running, self.interval = True, interval
            self._set_timer(last_tick + interval)

    def pause(self) -> None:
        self.running = False

    def wait_a_whole_interval(self) -> None:
        """So that a new board is seen before its first step."""
        self._set_timer(now() + self.interval)

    def time_to_spare(self) -> float:
        """The milliseconds until the next tick."""
        return max(0, self._next_tick - now()) if self.running else math.inf

    def _set_timer(self, when: float) -> None:
        self._next_tick = max(when, now())
        # A timer can't be canceled, so each has a number, and only the latest one ticks.
        self._latest_timer += 1
        this_timer = self._latest_timer

        def ring() -> None:
            if self.running and this_timer == self._latest_timer:
                self._tick()
                # From when this tick was due, so that stepping and drawing don't slow the pace.
                self._set_timer(self._next_tick + self.interval)

        wait = round(self._next_tick - now())
        if wait > 0:
            turtle.ontimer(ring, wait)
        else:  # `ontimer(ring, 0)` would leave the window no time to paint.
            turtle.getcanvas().after(0, ring)


def now() -> float:
    """The time, in milliseconds."""
    return time.perf_counter() * 1000

"""A clock of the CPU time that a program uses, and limits on it that work on every system."""

import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from ...basics.blame import their_last_line

# Python's own, since the program gets a `sleep` that doesn't.
_sleep = time.sleep
_TICK_SECONDS = 0.005
# A program that can't be stopped at a loop gets this much longer. One that waits gets this long.
_GRACE_SECONDS, _TICKS_OF_WAITING = 3, 1000


class TimeUp(BaseException):
    """Like KeyboardInterrupt, it passes through `except Exception`."""


class Watchdog:
    def __init__(self) -> None:
        # Time spent on importing packages doesn't count.
        self.seconds = 0.0
        # While this has anything in it, every loop of the program asks whether it may go on.
        self.watching: set[str] = set()
        self._deadline = float("inf")

    def start(self, give_up: Callable[[int | None], object]) -> None:
        """`give_up` is told the line at which the program is stuck."""
        threading.Thread(target=self._watch, args=[give_up], daemon=True).start()

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        self._deadline = self.seconds + seconds
        try:
            yield
        finally:
            self._deadline = float("inf")
            self.watching.discard("deadline")

    def check(self) -> None:
        if self.seconds > self._deadline:
            raise TimeUp

    def _watch(self, give_up: Callable[[int | None], object]) -> None:
        main, before = threading.main_thread().ident or 0, time.process_time()
        position, waited = None, 0
        while True:
            _sleep(_TICK_SECONDS)
            frame, now = sys._current_frames()[main], time.process_time()
            is_importing = _is_importing(frame)
            self.seconds += 0 if is_importing else now - before
            is_stuck = position == (frame, frame.f_lasti) and now - before < _TICK_SECONDS / 2
            waited = waited + 1 if is_stuck and self._deadline < float("inf") else 0
            before, position = now, (frame, frame.f_lasti)
            if self.seconds > self._deadline:
                self.watching.add("deadline")
            is_waiting = waited > _TICKS_OF_WAITING and not is_importing
            if is_waiting or self.seconds > self._deadline + _GRACE_SECONDS:
                line = their_last_line(traceback.extract_stack(frame))
                give_up(line and line.lineno)


def _is_importing(frame: FrameType) -> bool:
    stack = traceback.walk_stack(frame)
    return any(each.f_code.co_filename.startswith("<frozen importlib") for each, _ in stack)


WATCHDOG = Watchdog()

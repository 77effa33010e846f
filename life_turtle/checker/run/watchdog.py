"""The last stop, by the clock, for a program that waits, or is slow in ways not counted."""

import _thread
import signal
import sys
import threading
import time
import traceback
from types import FrameType

from .budget import Budget, Stopped

_TICK_SECONDS = 0.05
_TICKS_OF_WAITING = 40
# Seconds of CPU time. They are several times what the limits on work allow, even on a busy machine.
_SECONDS_AT_A_STRETCH, _SECONDS_IN_ALL, _SECONDS_TO_FINISH = 8, 35, 0.5


class TimeUp(BaseException):
    """The whole check has gone on for too long."""


class Watchdog:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._deadline = time.process_time() + _SECONDS_IN_ALL
        self._alarm: type[BaseException] = Stopped
        signal.signal(signal.SIGINT, self._raise_alarm)
        threading.Thread(target=self._watch, daemon=True).start()

    def lift_deadline(self) -> None:
        self._deadline = float("inf")

    def _raise_alarm(self, *_: object) -> None:
        if self._budget.is_running or (self._alarm is TimeUp and self._deadline < float("inf")):
            raise self._alarm

    def _watch(self) -> None:
        main = threading.main_thread().ident or 0
        stretch, began, position, ticks_waited = 0, 0.0, None, 0
        while True:
            time.sleep(_TICK_SECONDS)
            frame, now = sys._current_frames()[main], time.process_time()
            # Importing a large package is slow, but is none of the program's doing.
            is_running = self._budget.is_running and not _is_importing(frame)
            if stretch != self._budget.stretches or not is_running:
                stretch, began, ticks_waited = self._budget.stretches, now, 0
            # A program that is only slow gets some work done. One that waits gets none.
            before, position = position, (frame, frame.f_lasti, self._budget.spent)
            ticks_waited = ticks_waited + 1 if position == before else 0
            if now > self._deadline:
                self._deadline = now + _SECONDS_TO_FINISH
                self._interrupt(main, TimeUp)
            elif ticks_waited > _TICKS_OF_WAITING or now - began > _SECONDS_AT_A_STRETCH:
                ticks_waited = 0
                self._interrupt(main, Stopped)

    def _interrupt(self, main: int, alarm: type[BaseException]) -> None:
        self._alarm = alarm
        if sys.platform == "win32":
            _thread.interrupt_main()
            # Windows can't interrupt a wait for a queue, so the waiter is woken.
            awaited = sys._current_frames()[main].f_locals.get("self")
            if isinstance(awaited, threading.Condition):
                with awaited:
                    awaited.notify_all()
        else:  # A real signal also ends a wait for a lock or a queue.
            signal.pthread_kill(main, signal.SIGINT)


def _is_importing(frame: FrameType) -> bool:
    stack = traceback.walk_stack(frame)
    return any(each.f_code.co_filename.startswith("<frozen importlib") for each, _ in stack)

"""How fast the generations come."""

import time
from collections.abc import Callable

LONGEST_INTERVAL = 24 * 60 * 60 * 1000
# The speeds, in milliseconds, from slow to flat out. Each one beyond those doubles the stride.
INTERVALS = (2000, 1000, 500, 200, 100, 50, 20, 10, 0)
FLAT_OUT = len(INTERVALS) - 1
_TOP_SPEED = FLAT_OUT + 64

# A timer that is late by less than this is made up for, so that the pace doesn't drift.
_SLACK_MS = 15


class Pace:
    """Counts from the last generation's start, so that no key can hurry or hold up the next."""

    def __init__(self, interval: int, clock: Callable[[], float] = time.perf_counter) -> None:
        self.interval = interval
        # Generations a frame.
        self.stride = 1
        self._clock = clock
        self.restart()

    def restart(self) -> None:
        """Give the board on show a whole interval."""
        self._last_beat = self._clock()

    def ms_until_due(self) -> float:
        return self.interval - (self._clock() - self._last_beat) * 1000

    def beat(self) -> bool:
        """Whether a generation is due. If so, the next interval starts."""
        lateness = -self.ms_until_due()
        if lateness < 0:
            return False
        self.restart()
        if lateness < min(_SLACK_MS, self.interval):
            self._last_beat -= lateness / 1000
        return True

    @property
    def speed(self) -> int:
        """The nearest of the speeds, counting from 0."""
        nearest = min(INTERVALS, key=lambda stop: abs(stop - self.interval))
        return INTERVALS.index(nearest) + self.stride.bit_length() - 1

    def set_speed(self, speed: int) -> None:
        self.interval = INTERVALS[min(speed, FLAT_OUT)]
        self.stride = 2 ** max(0, min(speed, _TOP_SPEED) - FLAT_OUT)

    def faster(self) -> None:
        quicker = [speed for speed, ms in enumerate(INTERVALS) if ms < self.interval]
        self.set_speed(quicker[0] if quicker else self.speed + 1)

    def slower(self) -> None:
        slower = [speed for speed, ms in enumerate(INTERVALS) if ms > self.interval]
        if slower:
            self.set_speed(self.speed - 1 if self.stride > 1 else slower[-1])

    def __str__(self) -> str:
        if self.stride > 1:
            power = self.stride.bit_length() - 1
            return f"{self.stride if power < 14 else f'2^{power}'} a frame"
        if self.interval == 0:
            return "no delay"
        if self.interval > 1000:
            return f"every {self.interval / 1000:g} s"
        return f"{round(1000 / self.interval, 1):g} a second"

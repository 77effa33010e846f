"""How fast the generations come."""

import time
from collections.abc import Callable

DEFAULT_INTERVAL = 200
LONGEST_INTERVAL = 24 * 60 * 60 * 1000
# The stops of the speed slider, in milliseconds, from slow to flat out.
INTERVALS = (2000, 1000, 500, 200, 100, 50, 20, 10, 0)

# A timer that is late by less than this is made up for, so that the pace doesn't drift.
_SLACK_MS = 15


class Pace:
    """Counts from the last generation's start, so that no key can hurry or hold up the next."""

    def __init__(self, interval: int, clock: Callable[[], float] = time.perf_counter) -> None:
        self.interval = interval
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

    def faster(self) -> None:
        self.interval = next((ms for ms in INTERVALS if ms < self.interval), 0)

    def slower(self) -> None:
        self.interval = next((ms for ms in INTERVALS[::-1] if ms > self.interval), self.interval)

    def __str__(self) -> str:
        if self.interval == 0:
            return "flat out"
        if self.interval > 1000:
            return f"every {self.interval / 1000:g} s"
        return f"{round(1000 / self.interval, 1):g} a second"

"""How fast the generations come."""

from ..defaults import INTERVAL

LONGEST_INTERVAL = 24 * 60 * 60 * 1000
# The speeds, in milliseconds, from slow to flat out. Each one beyond those doubles the stride.
INTERVALS = (2000, 1000, 500, 200, 100, 50, 20, 10, 0)
FLAT_OUT = len(INTERVALS) - 1
_TOP_SPEED = FLAT_OUT + 64
# This leaves time to step the default board cell by cell, and to stamp each live one.
_SHORTEST_ORDINARY_INTERVAL = 50


class Pace:
    def __init__(self, interval: int = INTERVAL) -> None:
        self.interval = interval
        # Generations a frame.
        self.stride = 1

    @property
    def is_ordinary(self) -> bool:
        return self.interval >= _SHORTEST_ORDINARY_INTERVAL

    @property
    def speed(self) -> int:
        """The nearest of the speeds, counting from 0."""
        nearest = min(INTERVALS, key=lambda stop: abs(stop - self.interval))
        return INTERVALS.index(nearest) + self.stride.bit_length() - 1

    def set_speed(self, speed: int) -> None:
        self.interval = INTERVALS[min(speed, FLAT_OUT)]
        self.stride = 2 ** max(0, min(speed, _TOP_SPEED) - FLAT_OUT)

    def calm_down(self) -> None:
        """For a new pattern, which would be over before it was seen."""
        if self.stride > 1:
            self.interval, self.stride = INTERVAL, 1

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

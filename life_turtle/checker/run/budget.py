"""Limits on how long a program may run.

They are counted in work and not in seconds, so that a file gets the same report on a slow machine
as on a fast one. A unit of work is one call, or one time around a loop.
"""

import operator
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import repeat
from typing import Any

# Reading an array cell by cell takes several times as long as reading a list.
_COST_WITH_NUMPY = 4


class Stopped(BaseException):
    """We stopped the program. Like KeyboardInterrupt, it passes through `except Exception`."""


class Budget:
    def __init__(self) -> None:
        self._spent_before = self._allowed = self._cost = 0
        self._fuel = repeat(True, 0)
        # How many stretches of the program's code have begun, and whether one is running now.
        self.stretches = 0
        self.is_running = False

    @property
    def spent(self) -> int:
        return self._spent_before + self._allowed - operator.length_hint(self._fuel) * self._cost

    def spend(self, work: int) -> None:
        """For work that we do ourselves."""
        self._spent_before += work

    @contextmanager
    def allowing(self, work: int, hooks: dict[str, Any]) -> Iterator[None]:
        """The program calls `__fuel__` for each unit of work, and stops when that gives False."""
        self._spent_before, self._allowed = self.spent, work
        self._cost = _COST_WITH_NUMPY if "numpy" in sys.modules else 1
        self._fuel = repeat(True, work // self._cost)
        hooks["__fuel__"] = partial(next, self._fuel, False)
        self.stretches += 1
        self.is_running = True
        try:
            yield
        finally:
            self.is_running = False
            hooks["__fuel__"] = partial(bool, True)


def stop() -> None:
    raise Stopped

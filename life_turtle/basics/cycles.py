"""Noticing that a sequence has begun to repeat, while remembering only one of its items."""

from typing import Generic, TypeVar

_State = TypeVar("_State")


class CycleFinder(Generic[_State]):
    """Brent's method: compare with one landmark, and move it whenever the run has doubled.

    >>> finder = CycleFinder("a")
    >>> [finder.period_at(letter) for letter in "bcdcd"]
    [0, 0, 0, 0, 2]
    """

    def __init__(self, first: _State) -> None:
        self._landmark, self._landmark_at, self._count = first, 0, 0

    def period_at(self, state: _State) -> int:
        """Take the next item. The answer is 0 until a repeat has been seen."""
        self._count += 1
        if state == self._landmark:
            return self._count - self._landmark_at
        if self._count > 2 * self._landmark_at:
            self._landmark, self._landmark_at = state, self._count
        return 0

"""Noticing that a user's code has drawn a random number."""

import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import suppress


class ChanceDetector:
    """Every random number changes the state of its generator, so this compares those states.

    It sees the generators of the `random` module and of NumPy, and any that the given functions
    and objects hold. It can't see the clock, or the operating system's random numbers.
    """

    def __init__(self, *holders: object) -> None:
        held = (value for holder in holders for value in _held_by(holder))
        self._generators = [value for value in held if _is_a_generator(value)]
        self._before = self._states()

    @property
    def has_seen_chance(self) -> bool:
        return self._states() != self._before

    def _states(self) -> list[object]:
        states: list[object] = [random.getstate()]
        if numpy := sys.modules.get("numpy.random"):
            states.append(pickle.dumps(numpy.get_state()))
        for generator in self._generators:
            with suppress(Exception):  # SystemRandom has no state.
                states.append(pickle.dumps(generator))
        return states


def _held_by(holder: object) -> Iterator[object]:
    """An object's attributes, and the variables that a function can reach."""
    for owner in (holder, getattr(holder, "__self__", None), *type(holder).__mro__):
        yield from list(getattr(owner, "__dict__", {}).values())
    yield from list(getattr(holder, "__globals__", {}).values())
    yield from getattr(holder, "__defaults__", None) or ()
    for cell in getattr(holder, "__closure__", None) or ():
        with suppress(ValueError):  # It has no value yet.
            yield cell.cell_contents


def _is_a_generator(value: object) -> bool:
    return isinstance(value, random.Random) or type(value).__module__.startswith("numpy.random")

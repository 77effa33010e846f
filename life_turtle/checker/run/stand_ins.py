"""Inert objects that take the place of windows, missing packages and unknown arguments."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import FunctionType
from typing import Any

from . import tk
from .surroundings import Surroundings, fingerprint

DISPLAY = "its display"
# Any number that has to be made up, such as an answer to "How many rows?"
MADE_UP_NUMBER = 12
_PIXELS_IN_A_CELL = 20
_SIZE_OF_A_WINDOW = re.compile(r"width|height|size|^current_[wh]$")
# The other functions that take one of the program's own wait for a key or a click.
_TIMERS = {"after", "after_idle", "FuncAnimation", "wrapper", "protocol"}


class StandIn:
    """It can be called, subclassed, or used as a number.

    If it stands for a `known` part of Tk, it has just that part's attributes. Otherwise it has all
    that are asked for. Its own names are private, to keep clear of a subclass's.
    """

    __name, __origin = "", DISPLAY
    __owner: Any = None
    __known: tk.Known | None = None

    def __init__(self, *_: object, **options: object) -> None:
        self.__take(self.__name, (), options)

    @staticmethod
    def of(origin: str = DISPLAY, name: str = "", known: tk.Known | None = None) -> Any:
        made = object.__new__(StandIn)
        vars(made).update(_StandIn__origin=origin, _StandIn__name=name, _StandIn__known=known)
        return made

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__", "-")) or name in ("_make", "_fields"):
            raise AttributeError(name)
        known = self.__known and self.__known.member(name)
        if not isinstance(known, tk.Known | None):  # A constant, such as LEFT.
            return known
        if name.lower().endswith(("error", "exception", "terminator")):
            return type(name, (Exception,), {})
        member = StandIn.of(self.__origin, name, known)
        vars(member)["_StandIn__owner"] = self
        return vars(self).setdefault(name, member)

    def __setattr__(self, name: str, value: object) -> None:
        if type(self) is StandIn:  # As in `shape.color = RED`.
            Surroundings.current.draw(id(self), name, value)
        object.__setattr__(self, name, value)

    def __call__(self, *values: Any, **options: Any) -> Any:
        surroundings, name = Surroundings.current, self.__name
        self.__take(name, values, options)
        made_of = fingerprint((id(self.__owner), name, values, options))
        if self.__origin != DISPLAY:
            surroundings.interfere(f"we stood in for {self.__origin}")
        elif name not in _TIMERS:
            surroundings.draw(made_of)
        if self.__origin == DISPLAY and (imitation := surroundings.imitations.get(name)):
            with suppress(TypeError, LookupError):  # It was another function of the same name.
                return imitation(self.__owner, *values, **options)
        if name == "wrapper" and values:  # In curses, it calls the program's `main`.
            return values[0](StandIn.of(), *values[1:])
        if len(values) == 1 and isinstance(values[0], FunctionType | type | range):
            return values[0]  # A decorator, or a progress bar.
        result = StandIn.of(self.__origin, name, self.__known)
        vars(result)["-made of"] = made_of
        return result

    def __take(self, name: str, values: tuple[Any, ...], options: dict[str, Any]) -> None:
        surroundings = Surroundings.current
        if self.__known:
            tk.check_call(name, values, options)
            surroundings.has_window |= name == "Tk"
        # A person can set a widget's variable.
        surroundings.listens |= any(option.endswith("variable") for option in options)
        for value in (*values, *options.values()):
            if callable(value) and not isinstance(value, StandIn | type):
                surroundings.listens |= name not in _TIMERS
                surroundings.call_later(value)

    def __mro_entries__(self, _: object) -> tuple[type]:
        shared = {"_StandIn__origin": self.__origin, "_StandIn__known": self.__known}
        return (type("StandIn", (StandIn,), {"__bool__": lambda _: True, **shared}),)

    def __getitem__(self, key: object) -> Any:
        return StandIn.of(self.__origin, key) if isinstance(key, str) else self

    def __setitem__(self, key: object, value: object) -> None:
        Surroundings.current.draw(id(self), key, value)
        if isinstance(key, str):
            self.__take("configure", (), {key: value})

    def __iter__(self) -> Iterator[Any]:
        # A display's list of events really is empty while nobody touches a key or the mouse.
        Surroundings.current.listens = True
        if self.__origin != DISPLAY:
            self.__use()
        return iter(())

    __await__ = __iter__

    def __enter__(self) -> StandIn:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __use(self) -> None:
        Surroundings.current.listens = True  # It may have asked whether a key is down.
        Surroundings.current.interfere(f"we stood in for {self.__origin}")

    def __len__(self) -> int:
        self.__use()
        return 0

    def __contains__(self, _: object) -> bool:
        return bool(len(self))

    def __eq__(self, other: object) -> bool:
        self.__use()
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __index__(self) -> int:
        self.__use()
        is_in_pixels = _SIZE_OF_A_WINDOW.search(self.__name)
        return MADE_UP_NUMBER * (_PIXELS_IN_A_CELL if is_in_pixels else 1)

    def __format__(self, _: str) -> str:
        return ""

    def __repr__(self) -> str:
        return "<StandIn>"


def _as_a_number(name: str, is_reversed: bool) -> Callable[..., Any]:
    def calculate(self: StandIn, *others: Any) -> Any:
        numbers = [n.__index__() if isinstance(n, StandIn) else n for n in (self, *others)]
        if not all(isinstance(each, int | float) for each in numbers):
            return self
        return getattr(operator, name)(*numbers[:: -1 if is_reversed else 1])

    return calculate


for _name in "add sub mul truediv floordiv mod pow and or xor lt le gt ge neg invert".split():
    setattr(StandIn, f"__{_name}__", _as_a_number(f"__{_name}__", is_reversed=False))
    setattr(StandIn, f"__r{_name}__", _as_a_number(f"__{_name}__", is_reversed=True))


def unpacked(value: Any, count: int) -> Any:
    return [value] * count if isinstance(value, StandIn) else value

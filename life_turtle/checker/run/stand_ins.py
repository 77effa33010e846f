"""Inert objects that take the place of windows, missing packages and unknown arguments."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import FunctionType, MethodType
from typing import Any

DISPLAY = "a display"
# Any number that has to be made up, such as an answer to "How many rows?"
MADE_UP_NUMBER = 12
_PIXELS_IN_A_CELL = 20
_SIZE_OF_A_WINDOW = re.compile(r"width|height|size|^current_[wh]$")


@dataclass
class Surroundings:
    """The outside world as one program sees it, and what the program has done to it."""

    # The display's functions that must really do something, by name.
    imitations: dict[str, Callable[..., Any]] = field(default_factory=dict)
    # What we made up and the program then used. A result that rests on any of it is in doubt.
    made_up: set[str] = field(default_factory=set)
    # The program's functions that a click, a key or a timer would call.
    callbacks: set[object] = field(default_factory=set)
    timers: list[Callable[[], object]] = field(default_factory=list)
    # How often it has drawn, printed, slept or asked for something.
    contacts: int = 0
    # Seconds on its clock, which moves on whenever it is read.
    clock: float = 0


class StandIn:
    """It can be called, subclassed, or used as a number.

    If we know the `real` thing that it stands for, it has just that thing's attributes. Otherwise
    it has all that are asked for. Its own names are private, to keep clear of a subclass's.
    """

    __world: Surroundings
    __name, __origin = "", DISPLAY
    __owner: Any = None
    __real: Any = None

    def __init__(self, *_: object, **options: object) -> None:
        configure(self, **options)
        self.__note_callbacks(options.values())

    @classmethod
    def of(
        cls, world: Surroundings, origin: str = DISPLAY, name: str = "", real: Any = None
    ) -> Any:
        made = object.__new__(cls)
        made.__world, made.__origin, made.__name, made.__real = world, origin, name, real
        return made

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__", "-")) or name in ("_make", "_fields"):
            raise AttributeError(name)
        real = None
        if self.__real is not None and name not in ("master", "children", "tk"):
            real = getattr(self.__real, name)
            if isinstance(real, str | int | float):
                return real
        if name.lower().endswith(("error", "exception", "terminator")):
            return type(name, (Exception,), {})
        is_followed = isinstance(real, type)  # What a function would return is beyond us.
        member = StandIn.of(self.__world, self.__origin, name, real if is_followed else None)
        member.__owner = self
        return vars(self).setdefault(name, member)

    def __call__(self, *values: Any, **options: Any) -> Any:
        world = self.__world
        world.contacts += 1
        self.__note_callbacks((*values, *options.values()))
        if self.__origin == DISPLAY and (imitation := world.imitations.get(self.__name)):
            with suppress(TypeError, LookupError):  # It was another function of the same name.
                return imitation(self.__owner, *values, **options)
        if self.__name == "wrapper" and values:  # In curses, it calls the program's `main`.
            return values[0](StandIn.of(world), *values[1:])
        if len(values) == 1 and isinstance(values[0], FunctionType | type | range):
            return values[0]  # A decorator, or a progress bar.
        result = StandIn.of(world, self.__origin, self.__name, self.__real)
        configure(result, **options)
        return result

    def __note_callbacks(self, values: Any) -> None:
        for value in values:
            if isinstance(value, FunctionType | MethodType):
                self.__world.callbacks.add(getattr(value, "__code__", None))

    def __mro_entries__(self, _: object) -> tuple[type]:
        shared = {"_StandIn__world": self.__world, "_StandIn__origin": self.__origin}
        shared |= {"_StandIn__real": self.__real}
        return (type("StandIn", (StandIn,), {"__bool__": lambda _: True, **shared}),)

    def __getitem__(self, key: object) -> Any:
        if isinstance(key, str):
            return vars(self).setdefault(f"-{key}", StandIn.of(self.__world, self.__origin, key))
        return self

    def __setitem__(self, key: object, value: object) -> None:
        if isinstance(key, str):
            configure(self, **{key: value})

    def __iter__(self) -> Iterator[Any]:
        # A display's list of events really is empty while nobody touches a key or the mouse.
        if self.__origin != DISPLAY:
            self.__use()
        return iter(())

    def __enter__(self) -> StandIn:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __use(self) -> None:
        self.__world.made_up.add(self.__origin)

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
        return f"<a stand-in for {self.__origin}>"


def configure(widget: Any, /, *_: object, **options: object) -> None:
    """A widget remembers its options. The dash keeps `-width` apart from a program's `width`."""
    vars(widget).update({f"-{name}": value for name, value in options.items()})


def _as_a_number(name: str, is_reversed: bool) -> Callable[..., Any]:
    def calculate(self: StandIn, *others: Any) -> Any:
        numbers = [
            each.__index__() if isinstance(each, StandIn) else each for each in (self, *others)
        ]
        if not all(isinstance(each, int | float) for each in numbers):
            return self
        return getattr(operator, name)(*numbers[:: -1 if is_reversed else 1])

    return calculate


for _name in "add sub mul truediv floordiv mod pow and or xor lt le gt ge neg invert".split():
    setattr(StandIn, f"__{_name}__", _as_a_number(f"__{_name}__", is_reversed=False))
    setattr(StandIn, f"__r{_name}__", _as_a_number(f"__{_name}__", is_reversed=True))


def unpacked(value: Any, count: int) -> Any:
    return [value] * count if isinstance(value, StandIn) else value

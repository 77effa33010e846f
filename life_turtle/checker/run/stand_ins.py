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
_SIZE_OF_A_WINDOW = re.compile(r"width|height|size|^current_[wh]$")


@dataclass
class Pretense:
    """What the stand-ins of one run make up, and what the program has done with that."""

    # Any number that has to be invented. A window is twenty times as large.
    number: int = 12
    # What the stand-ins that were used as values stood for. A result that rests on one is suspect.
    relied_on: set[str] = field(default_factory=set)
    has_invented_numbers: bool = False
    # The program's functions that a display would have called, as a timer does.
    callbacks: set[object] = field(default_factory=set)


class StandIn:
    """It has every attribute, and can be called, subclassed, or used as a number."""

    pretense = Pretense()
    __name, __origin, __owner = "", DISPLAY, None

    def __init__(self, *_: object, **options: object) -> None:
        vars(self).update(options)  # A widget remembers its options, such as its color.

    @staticmethod
    def of(origin: str, name: str = "", owner: Any = None) -> StandIn:
        made = StandIn()
        made.__name, made.__origin, made.__owner = name, origin, owner
        return made

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in ("_make", "_fields"):
            raise AttributeError(name)
        if name.lower().endswith(("error", "exception", "terminator")):
            return type(name, (Exception,), {})
        return vars(self).setdefault(name, StandIn.of(self.__origin, name, self))

    def __call__(self, *values: Any, **options: Any) -> Any:
        if self.__name == "wrapper" and values:  # In curses, it calls the program's `main`.
            return values[0](StandIn(), *values[1:])
        if self.__origin == DISPLAY and (imitation := _IMITATIONS.get(self.__name)):
            with suppress(TypeError, LookupError):  # It was another function of the same name.
                return imitation(self.__owner, *values, **options)
        for value in (*values, *options.values()):
            if isinstance(value, FunctionType | MethodType):
                StandIn.pretense.callbacks.add(value.__code__)
        if len(values) == 1 and isinstance(values[0], FunctionType | type | range):
            return values[0]  # A decorator, or a progress bar.
        result = StandIn.of(self.__origin, self.__name)
        vars(result).update(options)
        return result

    def __mro_entries__(self, _: object) -> tuple[type]:
        return (type("StandIn", (StandIn,), {"__bool__": lambda _: True}),)

    def __getitem__(self, key: object) -> Any:
        return getattr(self, key) if isinstance(key, str) else self

    def __setitem__(self, key: object, value: object) -> None:
        if isinstance(key, str):
            setattr(self, key, value)

    def __iter__(self) -> Iterator[Any]:
        if self.__origin != DISPLAY:  # That no events come is no pretense.
            self.__rely()
        return iter(())

    def __enter__(self) -> StandIn:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __rely(self) -> None:
        StandIn.pretense.relied_on.add(self.__origin)

    def __len__(self) -> int:
        self.__rely()
        return 0

    def __contains__(self, _: object) -> bool:
        return bool(len(self))

    def __eq__(self, other: object) -> bool:
        self.__rely()
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __index__(self) -> int:
        self.__rely()
        StandIn.pretense.has_invented_numbers = True
        return StandIn.pretense.number * (20 if _SIZE_OF_A_WINDOW.search(self.__name) else 1)

    def __format__(self, _: str) -> str:
        return ""

    def __repr__(self) -> str:
        return f"<a stand-in for {self.__origin}>"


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


class _Sprites(list[Any]):
    """pygame's Group."""

    def add(self, *sprites: Any) -> None:
        self.extend(sprites)

    def update(self, *values: Any) -> None:
        for sprite in self:
            sprite.update(*values)

    def __getattr__(self, name: str) -> Any:
        return getattr(StandIn(), name)


def _surface(_: Any, size: Any, *__: Any, **___: Any) -> StandIn:
    width, height = size[0], size[1]
    return StandIn(
        get_size=lambda: (width, height), get_width=lambda: width, get_height=lambda: height
    )


def _animation(_: Any, figure: Any, func: Any, *__: Any, fargs: Any = None, **___: Any) -> StandIn:
    """Matplotlib's FuncAnimation. One frame shows us the arguments."""
    StandIn.pretense.callbacks.add(getattr(func, "__code__", None))
    with suppress(Exception):
        func(0, *fargs or ())
    return StandIn()


def _configure(widget: Any, *_: Any, **options: Any) -> None:
    vars(widget).update(options)


# The few display functions whose effects a program can't do without.
_IMITATIONS: dict[str, Callable[..., Any]] = {
    "getmaxyx": lambda _: (24, 80),
    "prange": lambda _, *values: range(*values),
    "set_mode": _surface,
    "Surface": _surface,
    "Group": lambda _, *sprites: _Sprites(sprites),
    "FuncAnimation": _animation,
    "config": _configure,
    "configure": _configure,
    "cget": operator.getitem,
    "set": lambda variable, value: _configure(variable, value=value),
    "get": lambda variable: vars(variable)["value"],
}

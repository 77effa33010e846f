"""The outside world as one program sees it, and all that we do to it that its home would not."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

_NUMBER_IN_A_CAPTION = re.compile(r"(?<=[A-Za-z]{3})[ :=]+\d[\d.]*|\d+(?= [A-Za-z]{3})")


@dataclass
class Surroundings:
    # Those of the program that is running now.
    current: ClassVar[Surroundings]

    # The display's functions that must really do something, by name.
    imitations: dict[str, Callable[..., Any]] = field(default_factory=dict)
    # It goes up whenever the program draws, prints, sleeps or asks for something.
    moment: int = 0
    # Each stand-in that was used, made-up answer and discarded write, in words, with the last
    # moment at which it happened. Whatever comes after one of them may be our doing.
    interference: dict[str, int] = field(default_factory=dict)
    # The names of the program's functions that a click, a key or a timer would call.
    callbacks: set[str] = field(default_factory=set)
    timers: list[Callable[[], object]] = field(default_factory=list)
    # Whether it listens for keys, clicks or typed answers, and whether it has a window.
    listens: bool = False
    has_window: bool = False
    # Whether it has closed turtle's window with `bye`.
    is_closed: bool = False
    # What `mainloop` and `done` do.
    run_timers: Callable[[], None] = lambda: None
    # Seconds on its clock, which moves on whenever it is read.
    clock: float = 0
    # Each text that it has printed, and a number for each thing that it has drawn.
    # None while nobody is looking, as in an experiment.
    shown: list[str | int] | None = None

    def interfere(self, words: str) -> None:
        self.moment += 1
        self.interference[words] = self.moment

    def interference_since(self, moment: int) -> tuple[str, ...]:
        """The latest first."""
        since = (words for words, when in self.interference.items() if when > moment)
        return tuple(sorted(since, key=self.interference.__getitem__, reverse=True))

    def call_later(self, function: Any) -> None:
        if code := getattr(getattr(function, "func", function), "__code__", None):
            is_lambda = code.co_name == "<lambda>"  # It stands for what it calls.
            self.callbacks.update(code.co_names + code.co_freevars if is_lambda else [code.co_name])

    def print(self, text: str) -> None:
        self.moment += 1
        if self.shown is not None:
            self.shown.append(text)

    def draw(self, *details: object) -> None:
        self.moment += 1
        if self.shown is not None:
            self.shown.append(fingerprint(details))

    def enter_mainloop(self, *_: object, **__: object) -> None:
        self.run_timers()


def without_counts(text: str) -> str:
    """A caption such as "Generation 12" changes even while the picture stands still."""
    return _NUMBER_IN_A_CAPTION.sub("", text)


def fingerprint(value: Any) -> int:
    """A number that is the same for two values only if they would look the same."""
    if isinstance(value, str):
        return hash(without_counts(value))
    if isinstance(value, list | tuple | set | frozenset | dict):
        return hash(tuple(map(fingerprint, value.items() if isinstance(value, dict) else value)))
    if hasattr(type(value), "tobytes"):
        return hash(value.tobytes())
    if isinstance(value, int | float | None):
        return hash(repr(value))  # Since -1 and -2 have the same hash.
    # A stand-in knows what it was made of. What any other object looks like, we can't tell.
    return int(getattr(value, "__dict__", {}).get("-made of", Surroundings.current.moment))

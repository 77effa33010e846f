"""The outside world as one program sees it, and all that we do to it that its home would not."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import signature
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
    # For each that can't take the arguments that it would be given, how many those are.
    # The key is the function's name and its line.
    wrong_signatures: dict[tuple[str, int], int] = field(default_factory=dict)
    timers: list[Callable[[], object]] = field(default_factory=list)
    # Whether it listens for keys, clicks or typed answers, and whether it has a window.
    listens: bool = False
    has_window: bool = False
    # Whether it has closed turtle's window with `bye`.
    is_closed: bool = False
    # Those that were waiting when it called `mainloop` or `done`, if it has.
    timers_at_mainloop: list[Callable[[], object]] | None = None
    # Seconds on its clock, which moves on whenever it is read.
    clock: float = 0
    # Each text that it has printed, and a number for each thing that it has drawn.
    shown: list[str | int] = field(default_factory=list)
    # What won't be seen until `update` or `flip`, and who drew it. None if all is seen at once.
    hidden: list[tuple[object, int]] | None = None
    # How many marks it has made on its canvas, and how often it has erased some.
    marks: int = 0
    erasures: int = 0

    def interfere(self, words: str) -> None:
        self.moment += 1
        self.interference[words] = self.moment

    def interference_since(self, moment: int) -> tuple[str, ...]:
        """The latest first."""
        since = (words for words, when in self.interference.items() if when > moment)
        return tuple(sorted(since, key=self.interference.__getitem__, reverse=True))

    def call_later(self, function: Any, arguments: int | None = None) -> None:
        if code := getattr(getattr(function, "func", function), "__code__", None):
            is_lambda = code.co_name == "<lambda>"  # It stands for what it calls.
            self.callbacks.update(code.co_names + code.co_freevars if is_lambda else [code.co_name])
            try:
                if arguments is not None:
                    signature(function, follow_wrapped=False).bind(*range(arguments))
            except TypeError:
                self.wrong_signatures[code.co_name, code.co_firstlineno] = arguments or 0

    def print(self, text: str) -> None:
        self.moment += 1
        self.shown.append(text)

    def draw(self, *details: object, pen: object = None) -> None:
        self.moment += 1
        if self.hidden is None:
            self.shown.append(fingerprint(details))
        else:
            self.hidden.append((pen, fingerprint(details)))

    def erase(self, pen: object) -> None:
        """What is erased before it is shown will never be seen."""
        self.erasures += 1
        if self.hidden:
            self.hidden[:] = [each for each in self.hidden if each[0] is not pen]

    def refresh(self) -> None:
        if self.hidden:
            self.shown += (drawing for _, drawing in self.hidden)
            self.hidden.clear()

    def enter_mainloop(self, *_: object, **__: object) -> None:
        if self.timers_at_mainloop is None:
            self.timers_at_mainloop = list(self.timers)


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

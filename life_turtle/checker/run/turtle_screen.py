"""Python's real `turtle` module, drawing on a canvas that only counts.

So a misspelled method is the same error as it is at home, and `window_height()` is true.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from .stand_ins import StandIn, Surroundings

_MONITOR = 1920, 1080


@dataclass
class Drawing:
    """What the turtles have done so far."""

    marks: int = 0
    erasures: int = 0
    is_tracing: bool = True


class _Window:
    """It serves turtle as both its window and its canvas."""

    def __init__(self, world: Surroundings, drawing: Drawing, work: Callable[[], object]) -> None:
        self._rest, self._drawing, self._work = StandIn.of(world), drawing, work
        self._size, self._items = _MONITOR, 0

    def __getattr__(self, name: str) -> Any:
        return self._create if name.startswith("create_") else getattr(self._rest, name)

    def _create(self, *_: object, **__: object) -> int:
        self._work()
        self._items += 1
        return self._items

    def set_geometry(self, width: float, height: float, *_: object) -> None:
        self._size = int(width), int(height)

    def win_width(self) -> int:
        return _MONITOR[0]

    def win_height(self) -> int:
        return _MONITOR[1]

    def winfo_width(self) -> int:
        return self._size[0]

    def winfo_height(self) -> int:
        return self._size[1]

    def cget(self, option: str) -> object:
        return {"width": 400, "height": 300}.get(option, "white")

    def bbox(self, _: object) -> tuple[int, ...]:
        return 0, 0, 0, 0

    def _getcanvas(self) -> _Window:
        return self


def headless_turtle(world: Surroundings, drawing: Drawing, work: Callable[[], object]) -> Any:
    """The module, with a new and empty screen."""
    turtle = _real_turtle()
    turtle.Turtle._pen = turtle.Turtle._screen = turtle._Screen._root = turtle._Screen._canvas = (
        None
    )
    turtle.RawTurtle.screens, turtle.TurtleScreen._RUNNING = [], True
    turtle._Root = lambda: _Window(world, drawing, work)
    turtle.Canvas, turtle.simpledialog = StandIn, StandIn.of(world)
    turtle.TK.PhotoImage = StandIn.of(world)

    def tracer(_: Any, n: int | None = None, delay: object = None) -> int | None:
        if n is None:
            return int(drawing.is_tracing)
        drawing.is_tracing = bool(n)
        return None

    def counting(kind: str, name: str, method: Any) -> Callable[..., Any]:
        def counted(self: Any, *values: Any, **options: Any) -> Any:
            work()
            world.contacts += 1
            vars(drawing)[kind] += name != "_goto" or self._drawing
            return method(self, *values, **options)

        return counted

    for (owner, name), (kind, method) in turtle._counted_methods.items():
        setattr(owner, name, counting(kind, name, method))
    turtle.TurtleScreen.tracer = tracer
    return turtle


def _real_turtle() -> Any:
    if "turtle" in sys.modules:
        return sys.modules["turtle"]
    # turtle imports tkinter, which may be missing. This is all that it needs of it.
    classes = {name: type(name, (), {}) for name in ("Tk", "Frame", "Canvas")}
    tk = SimpleNamespace(**classes, TclError=RuntimeError, ROUND="round", simpledialog=None)
    before = sys.modules.pop("tkinter", None)
    vars(sys)["modules"]["tkinter"] = tk
    try:
        turtle: Any = import_module("turtle")
    finally:
        vars(sys)["modules"].pop("tkinter")
        sys.modules.update({"tkinter": before} if before else {})
    pen, screen = turtle.RawTurtle, turtle.TurtleScreen
    screen._tracing = property(lambda _: 0, lambda _, __: None)  # Nobody is there to see it move.
    screen.update = lambda _: None
    turtle._counted_methods = {
        **{(pen, name): ("marks", vars(pen)[name]) for name in ("_goto", "stamp", "end_fill")},
        **{
            (pen, name): ("erasures", vars(pen)[name]) for name in ("_clear", "_clearstamp", "undo")
        },
        (screen, "clear"): ("erasures", screen.clear),
    }
    return turtle

"""Python's real `turtle` module, drawing on a canvas that only takes notes.

So a misspelled method or color is the same error as it is at home, and `window_height()` is true.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from . import tk
from .stand_ins import StandIn
from .surroundings import Surroundings

_MONITOR = 1920, 1080


class _Window:
    """It serves turtle as its window, its canvas and its images."""

    # Drawing is work too, and a program that is out of work is stopped.
    work: Callable[[], object]

    def __init__(self, *_: object, **__: object) -> None:
        self._size, self._items = _MONITOR, 0
        self.tk = SimpleNamespace(mainloop=Surroundings.current.enter_mainloop)

    def __getattr__(self, name: str) -> Any:
        """Whatever else is asked for, as in `cv._rootwindow.resizable(0, 0)`, does nothing."""
        return self._create if name.startswith("create_") else self

    def __call__(self, *_: object, **__: object) -> Any:
        return self

    def __len__(self) -> int:
        return 0

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def _create(self, *_: object, **__: object) -> int:
        _Window.work()
        self._items += 1
        return self._items

    def set_geometry(self, width: float, height: float, *_: object) -> None:
        self._size = int(width), int(height)
        Surroundings.current.is_closed = False  # Each new window is given its size.

    def destroy(self) -> None:
        Surroundings.current.is_closed = True
        Surroundings.current.timers.clear()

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

    def winfo_rgb(self, color: object) -> None:
        tk.check_color(color)

    def after(self, delay: object, function: Any = None) -> None:
        if function is not None:
            StandIn.of().after(delay, function)

    def after_idle(self, function: Any) -> None:
        self.after(0, function)

    def bind(self, sequence: str, handler: Any, *_: object, **__: object) -> None:
        for cell in getattr(handler, "__closure__", None) or ():  # turtle wraps it in its own.
            Surroundings.current.call_later(cell.cell_contents)
        tk.check_event(sequence)
        Surroundings.current.listens = True

    def tag_bind(self, _: object, sequence: str, handler: Any, *__: object) -> None:
        self.bind(sequence, handler)


def headless_turtle(work: Callable[[], object]) -> Any:
    """The module, with a new and empty screen."""
    turtle, _Window.work = _real_turtle(), work
    turtle.Turtle._pen = turtle.Turtle._screen = None
    turtle._Screen._root = turtle._Screen._canvas = None
    turtle.RawTurtle.screens, turtle.TurtleScreen._RUNNING = [], True
    return turtle


@cache
def _real_turtle() -> Any:
    # turtle imports tkinter, which may be missing. This is all that it needs of it.
    classes = {name: type(name, (), {}) for name in ("Tk", "Frame", "Canvas")}
    others = {"PhotoImage": _Window, "TclError": tk.TclError, "simpledialog": StandIn.of()}
    vars(sys)["modules"]["tkinter"] = SimpleNamespace(**classes, **others, ROUND="round")
    try:
        turtle: Any = import_module("turtle")
    finally:
        del sys.modules["tkinter"]
    turtle._Root, turtle.Canvas = _Window, StandIn
    pen, screen = turtle.RawTurtle, turtle.TurtleScreen
    screen._tracing = property(lambda _: 0, lambda _, __: None)  # Nobody is there to see it move.
    screen.update = lambda _: None
    screen.getcanvas = lambda _: StandIn.of(known=tk.TKINTER.member("Canvas"))
    turtle._Screen.exitonclick = lambda _: Surroundings.current.enter_mainloop()
    for name in "_goto dot stamp end_fill pen shape _write _clear".split():
        setattr(pen, name, _noted(getattr(pen, name)))
    return turtle


def _noted(method: Any) -> Callable[..., Any]:
    def noted(self: Any, *values: Any, **options: Any) -> Any:
        surroundings, name = Surroundings.current, method.__name__
        surroundings.has_window = True
        is_drawing = name not in ("pen", "shape")
        tk.check_canvas(is_destroyed=surroundings.is_closed and is_drawing)
        if is_drawing:
            _Window.work()
        if surroundings.shown is None and name in ("dot", "stamp", "end_fill"):
            return None  # These are slow, and do nothing but draw.
        surroundings.draw(id(self), name, values, options, name == "stamp" and self._position)
        return method(self, *values, **options)

    return noted

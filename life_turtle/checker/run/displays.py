"""The few functions of Tk, pygame, Matplotlib and curses that a program can't do without.

Each is given the stand-in that it was called on, and then the program's own arguments.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from types import FunctionType
from typing import Any

from .stand_ins import DISPLAY, MADE_UP_NUMBER, StandIn, configure
from .surroundings import Surroundings
from .tk import TclError


class _Variable:
    """Tk's IntVar and its kin."""

    def __init__(
        self,
        kind: type,
        _: object,
        master: object = None,
        value: object = None,
        name: object = None,
    ) -> None:
        self._kind, self.value = kind, kind() if value is None else value

    def get(self) -> object:
        return self._kind(self.value)

    def set(self, value: object) -> None:
        Surroundings.current.draw(id(self), value)
        self.value = value

    def trace(self, *_: object, **__: object) -> None:
        Surroundings.current.listens = True

    trace_add = trace_variable = trace


def imitations(surroundings: Surroundings) -> dict[str, Callable[..., Any]]:
    item_numbers, windows = count(1), list[Any]()

    def surface(_: Any, size: Any, *__: Any, **___: Any) -> Any:
        width, height, made = size[0], size[1], StandIn.of()
        vars(made).update(
            get_size=lambda: (width, height), get_width=lambda: width, get_height=lambda: height
        )
        configure(made, **{"made of": id(made)})
        return made

    def open_window(*values: Any, **options: Any) -> Any:
        surroundings.has_window, surroundings.hidden = True, []
        windows.append(surface(*values, **options))
        return windows[-1]

    def fill(owner: Any, color: Any, rect: Any = None, *_: Any) -> None:
        if rect is None and any(owner is each for each in windows):
            surroundings.erase(owner)

    def delete(canvas: Any, *tags: Any) -> None:
        surroundings.erase(
            canvas if any(isinstance(e, str) and e == "all" for e in tags) else surroundings
        )

    def after(_: Any, ms: Any, func: Any = None, *values: Any, **options: Any) -> str:
        if func is not None and isinstance(ms, float | FunctionType):
            raise TclError(f'bad argument "{ms}": must be cancel, idle, info, or an integer')
        if callable(func):
            surroundings.timers.append(partial(func, *values, **options))
        return "after#1"

    def animation(_: Any, fig: Any, func: Any, frames: Any = None, *__: Any, **options: Any) -> Any:
        frames = frames() if callable(frames) else frames
        numbers = iter(frames) if hasattr(frames, "__iter__") else count()

        def draw_frame() -> None:
            for number in numbers:
                func(number, *options.get("fargs") or ())
                surroundings.timers.append(draw_frame)
                return

        surroundings.timers.append(draw_frame)
        surroundings.has_window = True
        return StandIn.of()

    def ask(kind: type, *_: Any, **__: Any) -> Any:
        surroundings.listens = True
        surroundings.interfere(f"we typed {MADE_UP_NUMBER} into its dialog")
        return kind(MADE_UP_NUMBER)

    def refresh(*_: Any) -> Any:
        surroundings.refresh()
        return StandIn.of()

    def terminal_size(_: Any) -> tuple[int, int]:
        surroundings.interfere(f"we stood in for {DISPLAY}")
        return 24, 80

    return {
        "Surface": surface,
        "set_mode": open_window,
        "fill": fill,
        "delete": delete,
        "mainloop": surroundings.enter_mainloop,
        **dict.fromkeys(["flip", "update", "update_idletasks"], refresh),
        **dict.fromkeys(["config", "configure"], configure),
        **dict.fromkeys(["askinteger", "askfloat"], partial(ask, int)),
        **dict.fromkeys(["create_rectangle", "create_oval"], lambda *_, **__: next(item_numbers)),
        "askstring": partial(ask, str),
        "IntVar": partial(_Variable, int),
        "DoubleVar": partial(_Variable, float),
        "BooleanVar": partial(_Variable, bool),
        "StringVar": partial(_Variable, str),
        "after": after,
        "after_idle": lambda widget, *values: after(widget, 0, *values),
        "after_cancel": lambda *_: surroundings.timers.clear(),
        "FuncAnimation": animation,
        "cget": lambda widget, option: widget[option],
        "get": lambda widget: vars(widget)["-value"],
        "set": lambda widget, value: configure(widget, value=value),
        "getmaxyx": terminal_size,
        "prange": lambda _, *values: range(*values),
    }

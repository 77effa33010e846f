"""The few functions of Tk, pygame and Matplotlib that a program can't do without.

Each is given the stand-in that it was called on, and then the program's own arguments.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from types import FunctionType
from typing import Any

from .stand_ins import StandIn
from .surroundings import Surroundings
from .tk import TclError


def imitations(surroundings: Surroundings) -> dict[str, Callable[..., Any]]:
    item_numbers = count(1)

    def surface(_: Any, size: Any, *__: Any, **___: Any) -> Any:
        width, height, made = size[0], size[1], StandIn.of()
        vars(made).update(get_size=lambda: size, get_width=lambda: width, get_height=lambda: height)
        return made

    def open_window(*values: Any, **options: Any) -> Any:
        surroundings.has_window = True
        return surface(*values, **options)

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

    return {
        "Surface": surface,
        "set_mode": open_window,
        "mainloop": surroundings.enter_mainloop,
        **dict.fromkeys(["create_rectangle", "create_oval"], lambda *_, **__: next(item_numbers)),
        "after": after,
        "after_idle": lambda widget, *values: after(widget, 0, *values),
        "after_cancel": lambda *_: surroundings.timers.clear(),
        "FuncAnimation": animation,
        "prange": lambda _, *values: range(*values),
    }

"""The few functions of Tk, pygame, Matplotlib and curses that a program can't do without.

Each is given the stand-in that it was called on, and then the program's own arguments.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from .keyboard import ANSWER
from .stand_ins import DISPLAY, MADE_UP_NUMBER, StandIn, Surroundings, configure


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
        self.value = value

    def trace(self, *_: object) -> None:
        pass

    trace_add = trace


class _Sprites(list[Any]):
    """pygame's Group."""

    def add(self, *sprites: Any) -> None:
        self.extend(sprites)

    def update(self, *values: Any) -> None:
        for sprite in self:
            sprite.update(*values)

    def sprites(self) -> list[Any]:
        return list(self)

    def draw(self, *_: object) -> None:
        pass

    empty = list.clear


def imitations(world: Surroundings) -> dict[str, Callable[..., Any]]:
    item_numbers = count(1)

    def stand_in(**attributes: object) -> Any:
        made = StandIn.of(world)
        vars(made).update(attributes)
        return made

    def surface(_: Any, size: Any, *__: Any, **___: Any) -> Any:
        width, height = size[0], size[1]
        return stand_in(
            get_size=lambda: (width, height), get_width=lambda: width, get_height=lambda: height
        )

    def after(_: Any, delay: Any, function: Any = None, *values: Any) -> str:
        if callable(function):
            world.timers.append(partial(function, *values))
        return "after#1"

    def animation(_: Any, fig: Any, func: Any, frames: Any = None, *__: Any, **options: Any) -> Any:
        frames = frames() if callable(frames) else frames
        numbers = iter(frames) if hasattr(frames, "__iter__") else count()

        def draw_frame() -> None:
            for number in numbers:
                func(number, *options.get("fargs") or ())
                world.timers.append(draw_frame)
                return

        world.timers.append(draw_frame)
        return stand_in()

    def ask(kind: type, *_: Any, **__: Any) -> Any:
        world.made_up.add(ANSWER)
        return kind(MADE_UP_NUMBER)

    def terminal_size(_: Any) -> tuple[int, int]:
        world.made_up.add(DISPLAY)
        return 24, 80

    return {
        **dict.fromkeys(["set_mode", "Surface"], surface),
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
        "after_cancel": lambda *_: world.timers.clear(),
        "FuncAnimation": animation,
        "Group": lambda _, *sprites: _Sprites(sprites),
        "cget": lambda widget, option: widget[option],
        "get": lambda widget: vars(widget)["-value"],
        "set": lambda widget, value: configure(widget, value=value),
        "getmaxyx": terminal_size,
        "prange": lambda _, *values: range(*values),
    }

"""Turtle's window: opening it, measuring it and closing it."""

from __future__ import annotations

import math
import sys
import tkinter as tk
import turtle
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ClassVar

from ..basics.words import shortened
from .display import NoWindowError, WindowClosed
from .turtles import Turtles
from .viewport import Point

TITLE = "Conway's Game of Life"
# In pixels of an ordinary screen. The title bar, the menu bar and a task bar are the furniture.
_WINDOW_SIZE, _SCREEN_FURNITURE = (944, 1000), 100 if sys.platform == "win32" else 84
# A square board and a panel beside it need no more width than this, for their height.
_WIDEST_SHAPE = 1.3
_ORDINARY_DOTS_AN_INCH, _ORDINARY_SCREEN_HEIGHT = 96, 1080
_REPAINT_MS = 100


class TurtleWindow:
    """There is one for each life of the window."""

    _current: ClassVar[TurtleWindow | None] = None

    @classmethod
    def open(cls) -> TurtleWindow:
        if cls._current is None or cls._current.closed:
            is_new = not _has_a_window()
            _ask_for_sharp_pixels()
            try:
                cls._current = cls(turtle.Screen())
                if is_new:
                    cls._current.take_over()
            except tk.TclError as error:
                if "destroyed" in str(error) or "invalid command" in str(error):
                    raise WindowClosed from None
                cause = str(error).partition("\n")[0]
                raise NoWindowError(
                    f"can't open a window: {cause}.\n"
                    "Run it on a desktop, or write a file instead with --output life.gif"
                ) from None
        if cls._current.closed:
            raise WindowClosed
        return cls._current

    def __init__(self, screen: turtle._Screen) -> None:
        self.screen, self.canvas = screen, screen.getcanvas()
        root = self.canvas.winfo_toplevel()
        assert isinstance(root, tk.Tk)
        self.root = root
        self.closed = self._is_ours = False
        self.on_resize: Callable[[], None] | None = None
        self.canvas.bind("<Configure>", lambda _: root.after_idle(self._resized), add="+")
        self.canvas.bind("<Destroy>", lambda _: self._forget(), add="+")
        self._is_updating = self._is_closing = False
        self.on_close(self._close_between_frames)
        self._turtles: Turtles | None = None
        self.repaints = True
        screen.ontimer(self._repaint, _REPAINT_MS)

    def turtles_for(self, renderer: object) -> Turtles:
        if not self._turtles or self._turtles.are_gone:
            self._turtles = Turtles(self.screen, self.hex_of)
        if self._turtles.owner is not renderer or self._turtles.were_reset:
            self._turtles.hand_to(renderer)
        return self._turtles

    def _repaint(self) -> None:
        """With the tracer off, what a program's own turtles draw would otherwise never show."""
        if self.repaints:
            with suppress(turtle.Terminator, tk.TclError):  # The window may close meanwhile.
                self.screen.update()
        if self.repaints and not self.closed:
            self.screen.ontimer(self._repaint, _REPAINT_MS)

    def take_over(self) -> None:
        """Give the window our title and size. One that a program has set up is left alone."""
        if self._is_ours:
            return
        root, screen, self._is_ours = self.root, self.screen, True
        screen.title(TITLE)
        screen.screensize(2, 2)  # Smaller than any window, so that no scrollbars appear.
        self.canvas.config(borderwidth=0, highlightthickness=0)
        self._inner_canvas.grid_configure(padx=0, pady=0)
        across, down = root.winfo_screenwidth(), root.winfo_screenheight()
        width, height, left, top = window_place(across, down, self.density)
        screen.setup(width, height, left, top)

    def show_title(self, file_name: str) -> None:
        title = f"{file_name} - {TITLE}" if file_name else TITLE
        if title != self.root.title():
            self.root.title(title)

    @property
    def density(self) -> float:
        """How many pixels of this screen make one of an ordinary screen."""
        root = self.root
        by_size = min(root.winfo_screenheight(), root.winfo_screenwidth() * 9 // 16)
        by_inches = round(4 * root.winfo_fpixels("1i") / _ORDINARY_DOTS_AN_INCH) / 4
        return max(1, by_inches, by_size // _ORDINARY_SCREEN_HEIGHT)

    def on_close(self, close: Callable[[], None]) -> None:
        self.root.protocol("WM_DELETE_WINDOW", close)
        # Without this, Cmd+Q and the Dock's Quit end the whole process on macOS.
        self.root.createcommand("::tk::mac::Quit", close)

    def _resized(self) -> None:
        if self.on_resize:
            self.on_resize()

    def _forget(self) -> None:
        self.closed = True
        for timer in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.tk.call("after", "cancel", timer)

    def update(self) -> None:
        if self._is_closing:  # This program draws in a loop of its own, so there is no other time.
            self.close()
            return
        self._is_updating = True
        try:
            self.screen.update()
        finally:
            self._is_updating = False

    def _close_between_frames(self) -> None:
        """Updating handles events too. Closing just then would make the rest of a tick fail."""
        self._is_closing = True
        if self._is_updating:
            self.root.after(1, self._close_between_frames)
        else:
            self.close()

    def close(self) -> None:
        with suppress(tk.TclError):  # The window system may have destroyed it already.
            self.screen.bye()

    def let_turtle_go_on(self) -> None:
        """After a close, turtle's next command raises Terminator, once. Use that up."""
        with suppress(turtle.Terminator, tk.TclError):
            self.screen.update()

    @property
    def _inner_canvas(self) -> tk.Widget:
        """What turtle calls its canvas is a frame around the real one."""
        return self.canvas.grid_slaves(row=0, column=0)[0]

    @property
    def size(self) -> Point:
        inner = self._inner_canvas
        return inner.winfo_width(), inner.winfo_height()

    @property
    def border(self) -> int:
        """How many pixels at each edge of the canvas are hidden by its border."""
        widths = (self.canvas.cget(part) for part in ("borderwidth", "highlightthickness"))
        return sum(map(self.root.winfo_pixels, widths))

    @property
    def corner(self) -> Point:
        """Where the top-left pixel is on the canvas, which counts from its center."""
        return round(self.canvas.canvasx(0)), round(self.canvas.canvasy(0))

    def position_of(self, pixel: tuple[float, float]) -> tuple[float, float]:
        """Turtle coordinates, from pixels that count from the top left."""
        (left, top), (x, y) = self.corner, pixel
        return (left + x) / self.screen.xscale, -(top + y) / self.screen.yscale

    def pixel_at(self, x: float, y: float) -> Point:
        left, top = self.corner
        return math.floor(x * self.screen.xscale - left), math.floor(-y * self.screen.yscale - top)

    def send_to_back(self, items: Sequence[int]) -> None:
        """Put a turtle's lines and stamps under all else, but above any background picture."""
        for item in reversed(items):
            self.canvas.tag_lower(item)
        if (picture := self.screen.bgpic()) != "nopic":
            self.screen.bgpic(picture)

    @property
    def background(self) -> str:
        return self.hex_of(self.canvas.cget("background"))

    def set_background(self, color: str) -> None:
        """Like `screen.bgcolor`, but it runs no event handlers, and covers the frame too."""
        if color != self.background:
            self.canvas.config(background=color)
            self.canvas.configure(background=color)

    def hex_of(self, color: str | Sequence[float]) -> str:
        """Any color that turtle knows, as "#rrggbb". Levels of up to 255 need no `colormode`."""
        try:
            if isinstance(color, str):
                red, green, blue = (level >> 8 for level in self.root.winfo_rgb(color))
            else:
                full = 255 if max(color) > 1 else self.screen.colormode()
                red, green, blue = (round(level * 255 / full) for level in color)
            return f"#{bytes([red, green, blue]).hex()}"
        except (tk.TclError, TypeError, ValueError):
            examples = 'write it like "green", "#00ff00" or (0, 255, 0)'
            raise ValueError(f"{shortened(repr(color))} is not a color; {examples}") from None


def window_place(across: int, down: int, density: float) -> tuple[int, int, int, int]:
    """The width, height, left and top of a window that leaves a task bar its room.

    >>> window_place(2560, 1440, 1)[:3]
    (944, 1000, 808)
    """
    down -= round(_SCREEN_FURNITURE * density)
    width, height = map(min, (round(side * density) for side in _WINDOW_SIZE), (across, down))
    width = min(width, round(height * _WIDEST_SHAPE))
    return width, height, (across - width) // 2, (down - height) // 2


def _has_a_window() -> bool:
    try:
        tk.Variable()
    except RuntimeError:
        return False
    return True


def _ask_for_sharp_pixels() -> None:
    """Otherwise Windows stretches, and blurs, the window on a dense screen."""
    if sys.platform == "win32":
        import ctypes

        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)

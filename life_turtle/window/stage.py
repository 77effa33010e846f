"""Turtle's window and the two turtles in it, addressed in pixels from the top left."""

from __future__ import annotations

import sys
import tkinter as tk
import turtle
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import ClassVar, TypeAlias

from ..pictures import raw
from ..pictures.picture import Picture, layered
from ..pictures.scaling import Bitmap
from . import NoWindowError

Point: TypeAlias = tuple[int, int]

TITLE = "Conway's Game of Life"
_WINDOW_SIDE = 1000
# What the title bar, the menu bar and a task bar take from the screen's height.
_SCREEN_FURNITURE = 96


class WindowClosed(SystemExit):
    """The user closed the window, so a program that still draws in it ends silently."""


class _BitmapImage(tk.PhotoImage):
    """A two-color image. Newer turtles insist that an image shape be a PhotoImage by class."""

    def __init__(self, root: tk.Tk) -> None:
        tk.Image.__init__(self, "bitmap", master=root)

    def refill(self, bitmap: Bitmap, paper: str, ink: str) -> None:
        options = "-data", raw.to_xbm(bitmap), "-background", paper, "-foreground", ink
        self.tk.call(self.name, "configure", *options)


class Stage:
    """There is one for each life of the window, since a discarded turtle leaks canvas items."""

    _current: ClassVar[Stage | None] = None

    @classmethod
    def open(cls) -> Stage:
        if cls._current is None or cls._current.closed:
            _ask_for_sharp_pixels()
            try:
                cls._current = cls(turtle.Screen())
            except tk.TclError as error:
                if "destroyed" in str(error) or "invalid command" in str(error):
                    raise WindowClosed from None
                cause = str(error).partition("\n")[0]
                raise NoWindowError(
                    f"can't open a window: {cause}.\n"
                    "Run it on a desktop, or write a file instead with --output life.gif"
                ) from None
        cls._current.require_open()
        return cls._current

    def __init__(self, screen: turtle._Screen) -> None:
        self.screen = screen
        self.canvas = screen.getcanvas()
        root = self.canvas.winfo_toplevel()
        assert isinstance(root, tk.Tk)
        self.root = root
        self.closed = False
        self.on_resize: Callable[[], None] = lambda: None
        # Whatever the grid now on screen depends on.
        self.grid_drawn_for: object = None
        self._photo, self._bitmap = tk.PhotoImage(master=root), _BitmapImage(root)
        # X11 takes a bitmap at one bit a pixel, which is over twice as quick as a photo.
        self._has_quick_bitmaps = root.tk.call("tk", "windowingsystem") == "x11"
        self._set_up_turtles()
        self._set_up_window()

    def _set_up_turtles(self) -> None:
        self.screen.tracer(0)
        self.screen.mode("standard")  # A turtle.cfg may have chosen another.
        self.screen.register_shape("cells", turtle.Shape("compound"))
        self.screen.register_shape("photo", turtle.Shape("image", self._photo))
        self.screen.register_shape("bitmap", turtle.Shape("image", self._bitmap))
        with suppress(turtle.Terminator):  # Raised once if an earlier window was closed.
            turtle.getturtle()
        self.base_turtle = turtle.getturtle()
        self.lifeturtle = turtle.Turtle(undobuffersize=1, visible=False)
        for each in (self.base_turtle, self.lifeturtle):
            each.hideturtle()
            each.penup()
            each.setheading(90)  # Shapes are upright when the turtle faces north.

    def _set_up_window(self) -> None:
        root, screen = self.root, self.screen
        screen.title(TITLE)
        screen.screensize(2, 2)  # Smaller than any window, so that no scrollbars appear.
        self.canvas.config(borderwidth=0, highlightthickness=0)
        self.canvas.bind("<Configure>", lambda _: root.after_idle(self._resized), add="+")
        self.canvas.bind("<Destroy>", lambda _: self._forget(), add="+")
        root.protocol("WM_DELETE_WINDOW", self.close)
        across, down = root.winfo_screenwidth(), root.winfo_screenheight() - _SCREEN_FURNITURE
        width, height = min(_WINDOW_SIDE, across), min(_WINDOW_SIDE, down)
        screen.setup(width, height, (across - width) // 2, (down - height) // 2)

    def _resized(self) -> None:
        self.on_resize()

    def _forget(self) -> None:
        self.closed = True
        for timer in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.tk.call("after", "cancel", timer)

    def close(self) -> None:
        with suppress(tk.TclError):  # The window system may have destroyed it already.
            self.screen.bye()

    def require_open(self) -> None:
        if self.closed:
            raise WindowClosed

    @property
    def size(self) -> tuple[int, int]:
        # What turtle calls its canvas is a frame around the real one.
        inner = self.canvas.grid_slaves(row=0, column=0)[0]
        return inner.winfo_width(), inner.winfo_height()

    @property
    def corner(self) -> Point:
        """Where the top-left pixel is for a turtle, whose y grows upward from the center."""
        return round(self.canvas.canvasx(0)), -round(self.canvas.canvasy(0))

    def set_background(self, color: str) -> None:
        """Like `screen.bgcolor`, but it runs no event handlers, and covers the frame too."""
        self.canvas.config(background=color)
        self.canvas.configure(background=color)

    def trace(self, pen: turtle.Turtle, path: Sequence[Point], color: str, width: int = 1) -> None:
        """Draw a line through the points."""
        left, top = self.corner
        pen.pen(pencolor=color, pensize=width)
        pen.goto(left + path[0][0], top - path[0][1])
        pen.pendown()
        for x, y in path[1:]:
            pen.goto(left + x, top - y)
        pen.penup()

    def stamp_polygons(self, polygons: Iterable[tuple[Sequence[Point], str]]) -> None:
        """Make the polygons, each with its color, into the lifeturtle's shape, and stamp that."""
        shape = turtle.Shape("compound")
        for points, color in polygons:
            shape.addcomponent([(x, -y) for x, y in points], color, outline="")
        self.screen.register_shape("cells", shape)
        self._stamp("cells", (0, 0))

    def stamp_picture(self, picture: Picture, left: int, top: int) -> None:
        """Make the picture into the lifeturtle's shape, and stamp that."""
        self._photo.configure(data=raw.to_pnm(picture), format="ppm")
        self._stamp("photo", (left + picture.width // 2, top + picture.height // 2))

    def stamp_bitmaps(
        self, bitmaps: Sequence[Bitmap], colors: Sequence[str], left: int, top: int
    ) -> None:
        """Stamp layers as one picture. `colors` gives the background's, and then one for each."""
        if len(bitmaps) > 1 or not self._has_quick_bitmaps:
            self.stamp_picture(layered(bitmaps, colors), left, top)
            return
        (bitmap,), (paper, ink) = bitmaps, colors
        self._bitmap.refill(bitmap, paper, ink)
        self._stamp("bitmap", (left + bitmap.grid.stride // 2, top + bitmap.grid.height // 2))

    def _stamp(self, shape: str, at: Point) -> None:
        if self.lifeturtle.shape() != shape:
            self.lifeturtle.shape(shape)
        left, top = self.corner
        self.lifeturtle.goto(left + at[0], top - at[1])
        stamp: int | tuple[int, ...] = self.lifeturtle.stamp()
        for item in reversed(stamp) if isinstance(stamp, tuple) else [stamp]:
            self.canvas.tag_lower(item)  # Under the grid.


def _ask_for_sharp_pixels() -> None:
    """Otherwise Windows stretches, and blurs, the window on a dense screen."""
    if sys.platform == "win32":
        import ctypes

        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)

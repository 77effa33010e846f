"""The base turtle and the lifeturtle. One pair serves a window for its whole life, since each
discarded turtle would leave something behind on the canvas."""

import turtle
from functools import partial
from typing import Any

from .shapes import CellShapes

# In pixels, for turtle's own square and circle.
_USUAL_SHAPE_SIZE = 20


class LifeTurtle(turtle.Turtle):
    """A turtle whose shape keeps the size of a cell. A `shapesize` of yours keeps in proportion."""

    def __init__(self) -> None:
        super().__init__(undobuffersize=1, visible=False)  # A long undo buffer slows clearing.
        # The size that it was last fitted to, and how much that took.
        self.cell_pixels: float = 0
        self._stretch = 1.0

    def shape(self, name: str | None = None) -> Any:
        current = super().shape()
        if name is not None and name != current:
            super().shape(name)
            self.fit(self.cell_pixels or _USUAL_SHAPE_SIZE)
        return current if name is None else None

    def reset(self) -> None:
        super().reset()
        self.cell_pixels, self._stretch = 0, 1.0

    def fit(self, cell_pixels: float) -> None:
        self.resizemode("noresize")  # To measure the shape as it was defined.
        corners = self.get_shapepoly() or ()
        size = 2 * max((abs(each) for corner in corners for each in corner), default=0)
        old, new = self._stretch, cell_pixels / (size or _USUAL_SHAPE_SIZE)
        width, length, _ = self.shapesize()
        self.shapesize(width / old * new, length / old * new)
        self.cell_pixels, self._stretch = cell_pixels, new

    @property
    def is_a_plain_square(self) -> bool:
        return (
            self.shape() == "square"
            and self.shapesize() == (self._stretch, self._stretch, 1)
            and self.pencolor() == self.fillcolor()
            and self.heading() % 90 == self.tiltangle() % 90 == self.shearfactor() == 0
        )

    def stamp_once_as(self, name: str) -> None:
        """Not through `shape`, which remakes the turtle's canvas item, and is very slow."""
        look = self.turtle  # type: ignore[attr-defined]
        own, look.shapeIndex = look.shapeIndex, name
        try:
            self.stamp()
        finally:
            look.shapeIndex = own


class Turtles:
    def __init__(self, screen: turtle.TurtleScreen, take_default: bool) -> None:
        self._screen, new = screen, partial(turtle.Turtle, undobuffersize=1, visible=False)
        base = turtle.getturtle if take_default and not screen.turtles() else new
        try:
            self.base = base()
        except turtle.Terminator:  # Raised once if an earlier window was closed.
            self.base = base()
        self.life = LifeTurtle()
        self.shapes = CellShapes(screen)
        # The renderer that has set them up.
        self.owner: object = None
        # Whatever the grid now on screen depends on.
        self._grid_drawn_for: object = None
        self._newest_item = 0

    @property
    def are_gone(self) -> bool:
        """`clearscreen` throws all turtles away."""
        return self.life not in self._screen.turtles()

    @property
    def were_reset(self) -> bool:
        """By `resetscreen`, or by a change of mode."""
        return self.base.isvisible()

    def hand_to(self, owner: object) -> None:
        self.owner, self._grid_drawn_for = owner, None
        self.base.hideturtle()

    def needs_new_grid(self, look: object) -> bool:
        """If so, the caller is taken to draw it."""
        before, self._grid_drawn_for = self._grid_drawn_for, look
        return look != before

    def new_drawings(self) -> list[int]:
        """The canvas items of the latest frame, lowest first: the cells, and then any new grid."""
        life: Any = self.life  # turtle's type hints leave out its lists of items.
        base: Any = self.base
        # The stamp of a compound shape is several items.
        stamps = (each if isinstance(each, tuple) else [each] for each in life.stampItems)
        cells = sorted([*life.items, *(item for stamp in stamps for item in stamp)])
        new = [item for item in cells + base.items if item > self._newest_item]  # They count up.
        self._newest_item = max(new, default=self._newest_item)
        return new

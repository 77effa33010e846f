"""The base turtle and the lifeturtle. One pair serves a window for its whole life, since each
discarded turtle would leave something behind on the canvas."""

import turtle
from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from .. import renderer as core
from ..board import Board
from .frame import Frame
from .shapes import CellShapes, outline_of

# In pixels, for turtle's own square and circle.
_USUAL_SHAPE_SIZE = 20
# With cells of fewer pixels than this, a picture is quicker than a polygon.
_SMALLEST_OUTLINED_CELL = 8


class LifeTurtle(turtle.Turtle):
    """A turtle whose shape keeps the size of a cell. A `shapesize` of yours keeps in proportion."""

    # The size that it was last fitted to, and how much that took.
    cell_pixels: float = 0
    _stretch = 1.0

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
    def __init__(self, screen: turtle.TurtleScreen, hex_of: Callable[[Any], str]) -> None:
        try:
            plain = core.TurtleRenderer(Board(1, 1))
        except turtle.Terminator:  # Raised once if an earlier window was closed.
            plain = core.TurtleRenderer(Board(1, 1))
        self._screen, self._hex_of, self.shapes = screen, hex_of, CellShapes(screen)
        plain.lifeturtle.__class__ = LifeTurtle  # The same turtle, which now sizes itself.
        self.base, self.life = plain.base_turtle, cast(LifeTurtle, plain.lifeturtle)
        self.life.shapesize(1)
        self._first_shape = self.life.shape()
        # The renderer that is using them.
        self.owner: object = None
        # Whatever the grid now on screen depends on.
        self._grid_drawn_for: object = None
        # The color that we last gave the lifeturtle. Any other is the user's.
        self._themed_color: object = None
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
        """Make them again as the core made them."""
        self.owner, self._grid_drawn_for = owner, None
        self._screen.tracer(0)
        for each in (self.base, self.life):
            each.hideturtle()
            each.penup()
        self.life.shape(self._first_shape)
        self._color_the_cells("black")

    def dress(self, frame: Frame) -> None:
        """Give the lifeturtle a cell's size, and the theme's color unless it has one of its own."""
        if self.life.cell_pixels != (scale := float(frame.viewport.scale)):
            self.life.fit(scale)
        pen, wanted = self.life.pen(), frame.scene.theme.cell
        if pen["pencolor"] == pen["fillcolor"] == self._themed_color != wanted:
            self._color_the_cells(wanted)

    def _color_the_cells(self, color: str) -> None:
        self.life.color(color)
        self._themed_color = color

    def stamp_all_cells(
        self, frame: Frame, position_of: Callable[[int, int], tuple[float, float]]
    ) -> None:
        """As one polygon for each color, or as one picture. Both beat a stamp for each cell."""
        life, viewport, canvas = self.life, frame.viewport, self._screen.getcanvas()
        theme = replace(frame.scene.theme, cell=self._hex_of(life.fillcolor()))
        frame = replace(frame, scene=replace(frame.scene, theme=theme))
        life.clear()
        if frame.scene.explain or viewport.scale < _SMALLEST_OUTLINED_CELL:
            shape, middle = self.shapes.of_picture(frame)
            life.goto(position_of(*middle))
            life.stamp_once_as(shape)
            return
        left, top = round(canvas.canvasx(0)), round(canvas.canvasy(0))
        xs, ys = [left + x for x in viewport.across.lines], [top + y for y in viewport.down.lines]
        for cells, color in frame.scene.layers(viewport.visible):
            if cells:
                # Turtle would work out each corner again, so they go straight into its stamp.
                stamp = life.stamp()
                canvas.coords(stamp, outline_of(cells.rows(), xs, ys))
                canvas.itemconfigure(stamp, fill=color, outline="")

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

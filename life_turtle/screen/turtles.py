"""The base turtle and the lifeturtle. One pair serves a window for its whole life, since each
discarded turtle would leave something behind on the canvas."""

import math
import turtle
from functools import partial

from .frame import Frame
from .shapes import CellShapes


class Turtles:
    def __init__(self, screen: turtle.TurtleScreen, take_default: bool) -> None:
        self._screen, new = screen, partial(turtle.Turtle, undobuffersize=1, visible=False)
        base = turtle.getturtle if take_default and not screen.turtles() else new
        try:
            self.base = base()
        except turtle.Terminator:  # Raised once if an earlier window was closed.
            self.base = base()
        self.life = new()
        self.shapes = CellShapes(screen)
        # Whatever the grid now on screen depends on.
        self._grid_drawn_for: object = None

    @property
    def are_gone(self) -> bool:
        """`clearscreen` throws all turtles away."""
        return self.life not in self._screen.turtles()

    def stand_by(self) -> None:
        """Undo whatever `resetscreen`, a change of mode or a turtle.cfg has done."""
        for each in (self.base, self.life):
            if each.isdown() or each.isvisible():
                self._grid_drawn_for = None
                each.pen(shown=False, pendown=False, resizemode="noresize")

    def needs_new_grid(self, frame: Frame) -> bool:
        """If so, the caller is taken to draw it."""
        screen, scene, canvas = self._screen, frame.scene, self._screen.getcanvas()
        axes = canvas.canvasx(0), canvas.canvasy(0), screen.xscale, screen.yscale
        look = frame.viewport, axes, scene.theme, scene.grid, frame.line_width
        if look == self._grid_drawn_for:
            return False
        self._grid_drawn_for = look
        # A shape is upright when it faces north, but world coordinates may flip either axis.
        north = math.copysign(1, screen.xscale * screen.yscale)
        self.life.setheading(self.life.towards(self.life.xcor(), self.life.ycor() + north))
        return True

"""Drawing a board: the gray grid with the base turtle, and the live cells with the lifeturtle."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from .basics.geometry import Cell
from .basics.validation import off_the_board, position
from .pictures.scene import Scene
from .pictures.theme import LIGHT, Color
from .screen.camera import Camera
from .screen.display import WindowClosed, is_at_a_prompt, require_tkinter
from .screen.frame import Frame
from .screen.viewport import MARGIN
from .window import polygons
from .world import World, freeze

if TYPE_CHECKING:
    from turtle import Turtle

# Below this many pixels a cell there are so many shapes that one picture is quicker.
SMALLEST_SHAPE = 9


class TurtleRenderer:
    """Draws a board in turtle's window, with no controls. Call `draw` after each change.

    It leaves a program's own turtles and drawing as they are, on top of the board.
    """

    # The turtle of `turtle.forward` belongs to the user's program, so the base turtle is another.
    _takes_default_turtle = False

    def __init__(
        self,
        board: World,
        *,
        color: Color = LIGHT.cell,
        grid_color: Color = LIGHT.grid,
        background: Color | None = None,
    ) -> None:
        freeze(board, "TurtleRenderer")
        require_tkinter()
        from .screen.turtle_window import TurtleWindow

        self.board = board
        self._window = window = TurtleWindow.open()
        self._theme = replace(LIGHT, cell=window.hex_of(color), grid=window.hex_of(grid_color))
        self._background = None if background is None else window.hex_of(background)
        self._camera = Camera()
        self._get_ready()

    def draw(self) -> None:
        """Show the board as it is now. Once the window is closed, this ends the program."""
        if self.closed:
            raise RuntimeError("the window is closed") if is_at_a_prompt() else WindowClosed
        self._window.on_resize = self._redraw
        self._redraw()
        self._window.screen.update()

    def _get_ready(self) -> None:
        if self._window.screen.tracer():
            self._window.screen.tracer(0)  # Show each frame whole, and not stroke by stroke.
        self._turtles = self._window.turtles(self._takes_default_turtle)

    def _redraw(self) -> None:
        self._get_ready()
        frame, turtles = self._frame(), self._turtles
        if turtles.needs_new_grid(frame):
            turtles.base.clear()
            self._draw_grid(turtles.base, frame)
        turtles.life.clear()
        self._draw_cells(turtles.life, frame)

    def _draw_grid(self, base: Turtle, frame: Frame) -> None:
        self._window.set_background(frame.scene.theme.background)
        for path, color in polygons.grid_lines(frame):
            start, *points = map(self._window.position_of, path)
            base.pen(pencolor=color, pensize=frame.line_width)
            base.goto(start)
            base.pendown()
            for point in points:
                base.goto(point)
            base.penup()
        self._window.send_to_back(base.items)  # type: ignore[attr-defined]

    def _draw_cells(self, lifeturtle: Turtle, frame: Frame) -> None:
        """All the live cells make one shape, since a stamp for each would be slow."""
        scene, viewport, shapes = frame.scene, frame.viewport, self._turtles.shapes
        if viewport.scale >= SMALLEST_SHAPE and not scene.explain:
            name, pixel = shapes.of_polygons(polygons.live_cells(frame))
        else:
            name, pixel = shapes.of_picture(frame)
        if lifeturtle.shape() != name:
            lifeturtle.shape(name)
        lifeturtle.goto(self._window.position_of(pixel))
        self._window.send_to_back(lifeturtle.stamp())

    def _frame(self) -> Frame:
        """What to draw, and where."""
        now = freeze(self.board)
        self._camera.adapt(now, self._window.size, MARGIN, em=16, hurried=False)
        theme = replace(self._theme, background=self._background or self._window.background)
        return Frame(Scene(now, theme), self._camera.viewport)

    @property
    def lifeturtle(self) -> Turtle:
        """The turtle that draws the live cells."""
        if not self.closed:
            self._get_ready()
        return self._turtles.life

    @property
    def closed(self) -> bool:
        return self._window.closed

    def cell_at(self, x: float, y: float) -> Cell | None:
        """The (row, col) at these turtle coordinates, or None if they are off the board."""
        if self.closed:
            return None
        frame = self._frame()
        cell = frame.viewport.cell_at(*self._window.pixel_at(x, y))
        return cell if frame.scene.snapshot.has(cell) else None

    def position_of(self, row: int, col: int) -> tuple[float, float]:
        """The turtle coordinates (x, y) of the middle of a cell, for `goto`."""
        if self.closed:
            raise RuntimeError("the window is closed") if is_at_a_prompt() else WindowClosed
        frame, cell = self._frame(), position((row, col))
        if (board := frame.scene.snapshot.extent) and not board.holds(cell):
            raise off_the_board(cell, board)
        return self._window.position_of(frame.viewport.middle_of(cell))

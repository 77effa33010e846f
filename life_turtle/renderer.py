"""Drawing a board: the gray grid with the base turtle, and the live cells with the lifeturtle."""

from .api.renderer import RendererBase
from .api.world import World
from .pictures.theme import Color


class TurtleRenderer(RendererBase):
    """Draws a board in turtle's window, with no controls. Call `draw` after each change.

    It leaves a program's own turtles and drawing as they are, on top of the board.
    """

    def __init__(
        self,
        board: World,
        *,
        color: Color = "black",
        grid_color: Color = "#bebebe",  # Light gray.
        background: Color | None = None,
    ) -> None:
        self.board = board
        self._open_window(color, grid_color, background)

    def _set_up_turtles(self) -> None:
        self._screen.tracer(0)  # Show each frame whole, and not stroke by stroke.
        for each in (self._base_turtle, self.lifeturtle):
            each.hideturtle()
            each.penup()
        self.lifeturtle.shape("square")  # Any shape is sized to fill a cell.
        self.lifeturtle.color(self._cell_color)

    def draw(self) -> None:
        """Show the board as it is now. Once the window is closed, this ends the program."""
        self._redraw()
        self._window.update()  # With the tracer off, nothing shows until this.

    def draw_cell(self, row: int, col: int) -> None:
        """Draw one live cell with the lifeturtle. A subclass may draw it in its own way."""
        self.lifeturtle.goto(self.position_of(row, col))
        self.lifeturtle.stamp()

    def _redraw(self) -> None:
        with self._board_fitted_to_the_window():
            if self._needs_a_new_grid():  # Only at the start, and after a resize or a zoom.
                self._draw_grid()
            self._draw_live_cells()

    def _draw_live_cells(self) -> None:
        self.lifeturtle.clear()
        # For a crowd of over 1,000 plain squares, one picture of them all is faster.
        if self._suits_a_picture():
            self._stamp_a_picture()
            return

        for row, col in self._live_cells_in_view():
            self.draw_cell(row, col)

    def _draw_grid(self) -> None:
        self._base_turtle.clear()
        self._base_turtle.pencolor(self._grid_color())
        xs, ys = self._grid_lines()  # The x of each line down, and the y of each line across.
        for x in xs:
            self._draw_line((x, ys[0]), (x, ys[-1]))
        for y in ys:
            self._draw_line((xs[0], y), (xs[-1], y))

    def _draw_line(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self._base_turtle.goto(start)
        self._base_turtle.pendown()
        self._base_turtle.goto(end)
        self._base_turtle.penup()

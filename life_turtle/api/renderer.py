"""The TurtleRenderer that users import: the core's, fitted to the window, for a plane too.

The drawing itself is in ../renderer.py. Read that first.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from .. import renderer as core
from ..basics.geometry import Cell
from ..basics.public import is_replaced
from ..basics.validation import off_the_board, position
from ..defaults import CELL_COLOR, GRID_COLOR
from ..pictures.scene import Scene
from ..pictures.theme import DARK, LIGHT, Color, Theme, is_dark
from ..screen.camera import Camera
from ..screen.display import WindowClosed, is_at_a_prompt, require_tkinter
from ..screen.frame import Frame
from ..screen.viewport import MARGIN
from .board import Board
from .world import World, freeze

if TYPE_CHECKING:
    from turtle import Turtle

_MOST_STAMPS = 1000
_ALL = slice(None)
# In pixels. A smaller stamp spills over into the next cell.
_SMALLEST_STAMP = 5


class TurtleRenderer(core.TurtleRenderer):
    """Draws a board in turtle's window, with no controls. Call `draw` after each change.

    It leaves a program's own turtles and drawing as they are, on top of the board.
    """

    board: World  # type: ignore[assignment]
    # The frame that is being drawn.
    _frame: Frame
    _is_drawing = False

    def __init__(
        self,
        board: World,
        *,
        color: Color | None = None,
        grid_color: Color | None = None,
        background: Color | None = None,
    ) -> None:
        """Unless a `color` is given, the cells are black, or light on a dark background."""
        freeze(board, "TurtleRenderer")
        require_tkinter()
        from ..screen.turtle_window import TurtleWindow

        self.board = board
        self._window = window = TurtleWindow.open()
        self._screen, self._camera = window.screen, Camera()
        self._light = replace(LIGHT, cell=window.hex_of(CELL_COLOR), grid=window.hex_of(GRID_COLOR))
        given = {"cell": color, "grid": grid_color, "background": background}
        self._given_colors = {
            part: window.hex_of(each) for part, each in given.items() if each is not None
        }
        self._fit()

    # For users

    @property
    def lifeturtle(self) -> Turtle:  # type: ignore[override]
        """The turtle that draws the live cells. Its color and its shape are yours to change."""
        if not (self._is_drawing or self.closed):
            self._fit()
        return self._turtles.life

    @property
    def closed(self) -> bool:
        return self._window.closed

    @property
    def cell_size(self) -> float:  # type: ignore[override]
        """A cell's side now, in turtle's units."""
        if not self._is_drawing:
            self._fit()
        return self._cell_size

    def cell_at(self, x: float, y: float) -> Cell | None:
        """The (row, col) at these turtle coordinates, or None if they are off the board."""
        if self.closed:
            return None
        frame = self._current_frame()
        cell = frame.viewport.cell_at(*self._window.pixel_at(x, y))
        return cell if frame.scene.snapshot.has(cell) else None

    def position_of(self, row: int, col: int) -> tuple[float, float]:
        """The turtle coordinates (x, y) of the middle of a cell, for `goto`."""
        viewport, cell = self._current_frame().viewport, position((row, col))
        if self._extent and not self._extent.holds(cell):
            raise off_the_board(cell, self._extent)
        if self._suits_the_core:
            return super().position_of(row, col)
        return self._position_of_pixel(*viewport.middle_of(cell))

    def draw(self) -> None:
        """Show the board as it is now. Once the window is closed, this ends the program."""
        with self._drawing():
            self._draw_live_cells()
        if not self._is_drawing:
            self._window.update()  # With the tracer off, nothing shows until this.

    def draw_grid(self) -> None:
        """`draw` calls this when it has to: at the start, and after a resize or a zoom."""
        frame = self._current_frame()
        self.base_turtle.clear()
        self.base_turtle.pen(pencolor=frame.grid_color, pensize=frame.line_width)
        if self._suits_the_core and frame.has_grid:
            super().draw_grid()
        else:
            self._draw_lines(*frame.grid_lines)

    # The window

    def _theme_for(self, theme: Theme) -> Theme:
        """With the colors that were given, and with cells that show on the background."""
        if is_dark(self._given_colors.get("background", theme.background)) and is_dark(theme.cell):
            theme = replace(theme, cell=DARK.cell)
        return replace(theme, **self._given_colors)  # type: ignore[arg-type]

    def _new_frame(self) -> Frame:
        """What to draw, and where."""
        now, margin = freeze(self.board), MARGIN + self._window.border
        self._camera.adapt(now, self._window.size, margin, em=16, hurried=False)
        theme = self._theme_for(replace(self._light, background=self._window.background))
        return Frame(Scene(now, theme), self._camera.viewport)

    def _current_frame(self) -> Frame:
        if not self._is_drawing:
            self._fit()
        return self._frame

    def _fit(self) -> None:
        """Catch up with whatever has become of the board, the window and the turtles."""
        if self.closed:
            raise RuntimeError("the window is closed") if is_at_a_prompt() else WindowClosed
        self._turtles = self._window.turtles_for(self)
        self.base_turtle = self._turtles.base
        self._frame, self._corner = self._new_frame(), self._window.position_of((0, 0))
        viewport, screen = self._frame.viewport, self._screen
        self._turtles.dress(self._frame)
        self._extent, self._cell_size = viewport.board, float(viewport.scale) / abs(screen.xscale)
        # The core draws a whole board, with cells of one size, in turtle's usual coordinates.
        self._suits_the_core = (
            viewport.visible == viewport.board
            and viewport.scale.denominator == screen.xscale == screen.yscale == 1
        )
        if self._suits_the_core:
            corner = viewport.across.pixel_of(0), viewport.down.pixel_of(0)
            self.left, self.top = self._position_of_pixel(*corner)

    @contextmanager
    def _drawing(self) -> Iterator[None]:
        """Around a frame. Within it, the board is fitted to the window, and has its grid."""
        if self._is_drawing:
            yield
            return
        self._fit()
        if self._screen.tracer():  # The user's program has turned it back on.
            self._screen.tracer(0)
        self._window.set_background(self._frame.scene.theme.background)
        self._turtles.life.penup()
        self._window.on_resize, self._is_drawing = None, True
        try:
            axes = self._corner, self._screen.xscale, self._screen.yscale
            if self._turtles.needs_new_grid((self._frame.look, axes)):
                self.draw_grid()
            yield
        finally:
            self._window.on_resize, self._is_drawing = self._on_resize, False
        self._window.send_to_back(self._turtles.new_drawings())

    def _on_resize(self) -> None:
        with self._drawing():
            self._draw_live_cells()

    def _position_of_pixel(self, x: float, y: float) -> tuple[float, float]:
        left, top = self._corner
        return left + x / self._screen.xscale, top - y / self._screen.yscale

    def _draw_lines(
        self, xs: list[int], ys: list[int], rows: slice = _ALL, cols: slice = _ALL
    ) -> None:
        """Down from some of the pixels `xs`, and across from some of `ys`."""
        place = self._position_of_pixel
        for x in xs[cols]:
            self.draw_line(*place(x, ys[0]), *place(x, ys[-1]))
        for y in ys[rows]:
            self.draw_line(*place(xs[0], y), *place(xs[-1], y))

    # The live cells

    def _draw_live_cells(self) -> None:
        if self._suits_one_stamp():
            self._turtles.stamp_all_cells(self._frame, self._position_of_pixel)
        else:
            self._draw_cell_by_cell()

    def _draw_cell_by_cell(self) -> None:
        if self._suits_the_core and isinstance(self.board, Board):
            super().draw()
            return
        self.lifeturtle.clear()
        for row, col in self._frame.live_cells_in_view():
            self.draw_cell(row, col)

    def _suits_one_stamp(self) -> bool:
        """Never for a user's own drawing, which one stamp of all the cells couldn't show."""
        is_own = is_replaced(self.draw_cell) or is_replaced(self.position_of)
        return self._is_a_crowd() and self._turtles.life.is_a_plain_square and not is_own

    def _is_a_crowd(self) -> bool:
        population, scale = self._frame.scene.snapshot.population, self._frame.viewport.scale
        return population > _MOST_STAMPS or scale < _SMALLEST_STAMP

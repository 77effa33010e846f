"""All that a TurtleRenderer does besides drawing: it fits the board to the window, and converts
between cells and turtle's coordinates. The drawing itself is in renderer.py. Read that first."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from ..basics.geometry import Cell
from ..basics.public import is_replaced
from ..basics.validation import off_the_board, position
from ..pictures.scene import Scene
from ..pictures.theme import LIGHT, Color, blend
from ..screen.camera import Camera
from ..screen.display import WindowClosed, is_at_a_prompt, require_tkinter
from ..screen.frame import Frame
from ..screen.viewport import MARGIN
from .world import World, freeze

if TYPE_CHECKING:
    from turtle import Turtle

    from ..screen.turtles import LifeTurtle

_MOST_STAMPS = 1000
# In pixels. A smaller stamp spills over into the next cell.
_SMALLEST_STAMP = 5


class RendererBase(ABC):
    board: World
    # The turtle of `turtle.forward` belongs to the user's program, so the base turtle is another.
    _takes_default_turtle = False
    # The frame that is being drawn, and the turtle coordinates of the window's top left.
    _frame: Frame
    _corner: tuple[float, float]
    _is_drawing = False

    @abstractmethod
    def draw_cell(self, row: int, col: int) -> None: ...

    @abstractmethod
    def _set_up_turtles(self) -> None: ...

    @abstractmethod
    def _redraw(self) -> None: ...

    # For users

    @property
    def lifeturtle(self) -> LifeTurtle:
        """The turtle that draws the live cells. Its color and its shape are yours to change."""
        if not (self._is_drawing or self.closed):
            self._fit()
        return self._turtles.life

    @property
    def closed(self) -> bool:
        return self._window.closed

    @property
    def cell_size(self) -> float:
        """A cell's side now, in turtle's units."""
        return float(self._current_frame().viewport.scale) / abs(self._screen.xscale)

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
        if (board := viewport.board) and not board.holds(cell):
            raise off_the_board(cell, board)
        return self._position_of_pixel(*viewport.middle_of(cell))

    # The window

    def _open_window(self, color: Color, grid_color: Color, background: Color | None) -> None:
        freeze(self.board, "TurtleRenderer")
        require_tkinter()
        from ..screen.turtle_window import TurtleWindow

        self._window = window = TurtleWindow.open()
        self._screen, self._cell_color = window.screen, window.hex_of(color)
        self._theme = replace(LIGHT, grid=window.hex_of(grid_color))
        self._background = None if background is None else window.hex_of(background)
        self._camera = Camera()
        self._fit()

    def _new_frame(self) -> Frame:
        """What to draw, and where."""
        now = freeze(self.board)
        self._camera.adapt(now, self._window.size, MARGIN, em=16, hurried=False)
        theme = replace(self._theme, background=self._background or self._window.background)
        return Frame(Scene(now, theme), self._camera.viewport)

    def _current_frame(self) -> Frame:
        if not self._is_drawing:
            self._fit()
        return self._frame

    def _fit(self) -> None:
        """Catch up with whatever has become of the board, the window and the turtles."""
        if self.closed:
            raise RuntimeError("the window is closed") if is_at_a_prompt() else WindowClosed
        self._turtles = turtles = self._window.turtles(self._takes_default_turtle)
        if turtles.owner is not self or turtles.were_reset:
            turtles.hand_to(self)
            self._set_up_turtles()
        self._frame, self._corner = self._new_frame(), self._window.position_of((0, 0))
        if turtles.life.cell_pixels != (scale := float(self._frame.viewport.scale)):
            turtles.life.fit(scale)

    @contextmanager
    def _board_fitted_to_the_window(self) -> Iterator[None]:
        self._fit()
        if self._screen.tracer():  # The user's program has turned it back on.
            self._screen.tracer(0)
        self._window.set_background(self._frame.scene.theme.background)
        self._base_turtle.pensize(self._frame.line_width)
        self._turtles.life.penup()
        self._window.on_resize, self._is_drawing = None, True
        try:
            yield
        finally:
            self._window.on_resize, self._is_drawing = self._on_resize, False
        self._window.send_to_back(self._turtles.new_drawings())

    def _on_resize(self) -> None:
        self._redraw()

    def _position_of_pixel(self, x: float, y: float) -> tuple[float, float]:
        left, top = self._corner
        return left + x / self._screen.xscale, top - y / self._screen.yscale

    # The grid

    @property
    def _base_turtle(self) -> Turtle:
        return self._turtles.base

    def _needs_a_new_grid(self) -> bool:
        frame, axes = self._frame, (self._corner, self._screen.xscale, self._screen.yscale)
        look = frame.viewport, axes, frame.scene.theme, frame.scene.grid, frame.line_width
        return self._turtles.needs_new_grid(look)

    def _grid_color(self) -> str:
        """Lines that lie close together get fainter, or they would turn the whole board gray."""
        frame, theme = self._frame, self._frame.scene.theme
        strength = float(frame.viewport.scale / frame.line_width - 3) / 6
        return blend(theme.background, theme.grid, min(1, strength) if frame.has_grid else 1)

    def _grid_lines(self) -> tuple[list[float], list[float]]:
        """Where there is no room for a line at every cell, only the board's edges are left."""
        frame, viewport = self._frame, self._frame.viewport
        xs, ys = list[int](), list[int]()
        if frame.has_grid:
            xs, ys = viewport.across.lines, viewport.down.lines
        elif viewport.board:  # They move out, so as not to hide the first row and column.
            (left, right), (top, bottom) = viewport.across.ends, viewport.down.ends
            xs, ys = [left - frame.line_width, right], [top - frame.line_width, bottom]
        place = self._position_of_pixel
        return [place(x, 0)[0] for x in xs], [place(0, y)[1] for y in ys]

    # The live cells

    def _live_cells_in_view(self) -> Iterable[Cell]:
        now, box = self._frame.scene.snapshot, self._frame.viewport.visible
        if self._frame.viewport.shrink > 1:  # Far out on the plane, the box is too large to list.
            return sorted(now.cells.clipped(box))
        return sorted((box.top + r, box.left + c) for r, c in now.bitmap(box).live_cells())

    def _suits_a_picture(self) -> bool:
        """Never for a user's own drawing, which a picture couldn't show."""
        return self._is_a_crowd() and self._is_plain()

    def _is_plain(self) -> bool:
        return self._turtles.life.is_a_plain_square and not is_replaced(self.draw_cell)

    def _is_a_crowd(self) -> bool:
        population, scale = self._frame.scene.snapshot.population, self._frame.viewport.scale
        return population > _MOST_STAMPS or scale < _SMALLEST_STAMP

    def _stamp_a_picture(self) -> None:
        life, frame = self._turtles.life, self._frame
        theme = replace(frame.scene.theme, cell=self._window.hex_of(life.fillcolor()))
        frame = replace(frame, scene=replace(frame.scene, theme=theme))
        shape, middle = self._turtles.shapes.of_picture(frame)
        life.goto(self._position_of_pixel(*middle))
        life.stamp_once_as(shape)

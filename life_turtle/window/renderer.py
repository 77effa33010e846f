"""Drawing a board: the grid with the base turtle, and the live cells with the lifeturtle."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..board import Board
from ..pictures.painter import Painter
from ..pictures.scaling import scaled
from ..pictures.scene import Scene
from ..play.viewport import Viewport
from . import open_stage

if TYPE_CHECKING:
    from .stage import Point

# Below this many pixels a cell there are so many shapes that one picture is quicker.
_SMALLEST_SHAPE = 9
_LIVE_RUN = re.compile(rb"\x01+")


class TurtleRenderer:
    """Draws a board in turtle's window, with no controls. Call `draw` after each change."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._stage = open_stage()

    def draw(self) -> None:
        """Show the board as it is now. Once the window is closed, this ends the program."""
        self._stage.require_open()
        self._stage.on_resize = self._draw_whole_board
        self._draw_whole_board()
        self._stage.screen.update()

    def _draw_whole_board(self) -> None:
        viewport = Viewport.fitting((self.board.width, self.board.height), self._stage.size)
        self._draw_scene(Scene(self.board._snapshot()), viewport)

    def _draw_scene(
        self, scene: Scene, viewport: Viewport, outlines: Sequence[tuple[range, range]] = ()
    ) -> None:
        stage = self._stage
        view = viewport, stage.corner, scene.theme, scene.grid
        if view != stage.grid_drawn_for:
            stage.grid_drawn_for = view
            stage.base_turtle.clear()
            self._draw_grid(scene, viewport)

        stage.lifeturtle.clear()
        if scene.has_marks_at(viewport.scale):
            self._stamp_marks(scene, viewport)
        elif viewport.scale >= _SMALLEST_SHAPE:
            self._stamp_shapes(scene, viewport)
        else:
            self._stamp_picture(scene, viewport)
        for rows, cols in outlines:
            xs = [viewport.across.pixel_of(col) for col in (cols.start, cols.stop)]
            ys = [viewport.down.pixel_of(row) for row in (rows.start, rows.stop)]
            stage.trace(stage.lifeturtle, _box(xs, ys), scene.theme.accent, width=2)

    def _draw_grid(self, scene: Scene, viewport: Viewport) -> None:
        stage, color = self._stage, scene.theme.grid
        stage.set_background(scene.theme.background)
        xs, ys = viewport.across.lines, viewport.down.lines
        if scene.has_grid_at(viewport.scale):
            stage.trace(stage.base_turtle, _zigzag(xs, ys), color)
            stage.trace(stage.base_turtle, [(x, y) for y, x in _zigzag(ys, xs)], color)
        else:  # The border moves out a pixel, so as not to hide the first row and column.
            xs, ys = [xs[0] - 1, xs[-1]], [ys[0] - 1, ys[-1]]
        stage.trace(stage.base_turtle, _box(xs, ys), color)

    def _stamp_shapes(self, scene: Scene, viewport: Viewport) -> None:
        """Large cells: one real turtle shape, with a polygon for each color."""
        across, down, grid = viewport.across, viewport.down, scene.snapshot.grid
        polygons = []
        for bits, color in scene.layers():
            rows = grid.unpack(bits, down.visible, across.visible)
            if points := _polygon(rows, across.lines, down.lines):
                polygons.append((points, color))
        self._stage.stamp_polygons(polygons)

    def _stamp_picture(self, scene: Scene, viewport: Viewport) -> None:
        """Small cells: one picture, whose cost doesn't depend on the population."""
        across, down, layers = viewport.across, viewport.down, scene.layers()
        bitmaps = [
            scaled(scene.snapshot.grid, bits, down.spans, across.spans) for bits, _ in layers
        ]
        colors = [scene.theme.background, *(color for _, color in layers)]
        self._stage.stamp_bitmaps(bitmaps, colors, across.lines[0], down.lines[0])

    def _stamp_marks(self, scene: Scene, viewport: Viewport) -> None:
        """The explain view: a mark and a count in each cell, just as in a saved picture."""
        across, down, painter = viewport.across, viewport.down, Painter(scene, int(viewport.scale))
        picture = painter.paint(painter.sets(scene), down.visible, across.visible)
        self._stage.stamp_picture(picture, across.lines[0], down.lines[0])


def _box(xs: Sequence[int], ys: Sequence[int]) -> list[Point]:
    left, right, top, bottom = xs[0], xs[-1], ys[0], ys[-1]
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _zigzag(xs: Sequence[int], ys: Sequence[int]) -> list[Point]:
    """Down one line and up the next, so that the pen never lifts.

    >>> _zigzag([0, 5], [0, 9])
    [(0, 0), (0, 9), (5, 9), (5, 0)]
    """
    top, bottom = ys[0], ys[-1]
    return [(x, y) for n, x in enumerate(xs) for y in ((bottom, top) if n % 2 else (top, bottom))]


def _polygon(rows: Sequence[bytes], xs: Sequence[int], ys: Sequence[int]) -> list[Point]:
    """One outline around all the live cells, joined by paths that have no width.

    Each row is a skyline. It starts and ends on the board's left side, which links the rows.

        |   +---+     +-+
        |   |   |     | |
        +---+---+-----+-+
    """
    points = []
    for row, top, bottom in zip(rows, ys, ys[1:], strict=False):
        if 1 in row:
            points.append((xs[0], bottom))
            for run in _LIVE_RUN.finditer(row):
                left, right = xs[run.start()], xs[run.end()]
                points += (left, bottom), (left, top), (right, top), (right, bottom)
            points.append((xs[0], bottom))
    return points

"""Drawing a board: the grid with the base turtle, and the live cells with the lifeturtle."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from ..basics.geometry import Box, Cell
from ..engine.bitmap import Bitmap
from ..engine.cellset import CellSet
from ..pictures import raw
from ..pictures.cell_tiles import Painter
from ..pictures.picture import Picture, layered
from ..pictures.scene import Scene, Tint
from ..pictures.theme import LIGHT, Theme, blend
from ..play.camera import Camera
from ..play.frame import Badge, Frame, Label
from ..play.view import View
from ..play.viewport import MARGIN, Point, Viewport
from ..world import World, freeze
from . import polygons
from .display import WindowClosed, is_at_a_prompt, require_tkinter

if TYPE_CHECKING:
    from turtle import Turtle

    from .turtle_window import TurtleWindow

Color: TypeAlias = str | tuple[float, float, float]

# Below this many pixels a cell there are so many shapes that one picture is quicker.
_SMALLEST_SHAPE = 9
_MOST_BADGES = 2000
_LABEL_TAG = "life-label"


class TurtleRenderer:
    """Draws a board in turtle's window, with no controls. Call `draw` after each change.

    It leaves a program's own turtles and drawing as they are, on top of the board.
    """

    _latest_turtles: ClassVar[_Turtles | None] = None
    # The turtle of `turtle.forward` belongs to the user's program, so ours is another.
    _takes_default = False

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
        from .turtle_window import TurtleWindow

        self.board = board
        self._window = window = TurtleWindow.open()
        self._theme = replace(LIGHT, cell=window.hex_of(color), grid=window.hex_of(grid_color))
        self._background = None if background is None else window.hex_of(background)
        self._camera = Camera()
        self._turtles = self._ready_turtles()

    def draw(self) -> None:
        """Show the board as it is now. Once the window is closed, this ends the program."""
        if self.closed:
            raise RuntimeError("the window is closed") if is_at_a_prompt() else WindowClosed
        self._window.on_resize = self._redraw
        self._redraw()
        self._window.screen.update()

    @property
    def lifeturtle(self) -> Turtle:
        """The turtle that draws the live cells."""
        return (self._turtles if self.closed else self._ready_turtles()).life

    @property
    def closed(self) -> bool:
        return self._window.closed

    def cell_at(self, x: float, y: float) -> Cell | None:
        """The (row, col) at these turtle coordinates, or None if they are off the board."""
        if self.closed:
            return None
        screen, (left, top), frame = self._window.screen, self._window.corner, self._frame()
        pixel = math.floor(x * screen.xscale - left), math.floor(-y * screen.yscale - top)
        cell = frame.viewport.cell_at(*pixel)
        return cell if frame.scene.snapshot.has(cell) else None

    def _frame(self) -> Frame:
        """What to draw."""
        now = freeze(self.board)
        self._camera.adapt(now, self._window.size, MARGIN, em=16, hurried=False)
        theme = replace(self._theme, background=self._background or self._window.background)
        return Frame(Scene(now, theme), self._camera.viewport)

    def _redraw(self) -> None:
        frame, turtles = self._frame(), self._ready_turtles()
        scene, viewport = frame.scene, frame.viewport
        look = viewport, self._window.corner, scene.theme, scene.grid, frame.line_width
        if look != turtles.grid_drawn_for:
            turtles.grid_drawn_for = look
            turtles.base.clear()
            self._draw_grid(frame)
        turtles.life.clear()
        self._draw_cells(frame)
        for box, color, width in frame.outlines:
            path = polygons.around(viewport.pixels_around(box))
            turtles.trace(turtles.life, path, color, width * frame.line_width)
        turtles.write(frame.labels)

    def _draw_grid(self, frame: Frame) -> None:
        scene, viewport, turtles = frame.scene, frame.viewport, self._turtles
        theme, width = scene.theme, frame.line_width
        if theme.background != self._window.background:
            self._window.set_background(theme.background)
        (left, right), (top, bottom) = viewport.across.ends, viewport.down.ends
        if scene.has_grid_at(viewport.scale / width):
            # Lines that lie close together get fainter, or they would turn the whole board gray.
            color = blend(
                theme.background, theme.grid, min(1, float(viewport.scale / width - 3) / 6)
            )
            xs, ys = viewport.across.lines, viewport.down.lines
            turtles.trace(turtles.base, polygons.zigzag(xs, ys), color, width)
            turtles.trace(turtles.base, [(x, y) for y, x in polygons.zigzag(ys, xs)], color, width)
        else:  # The border moves out, so as not to hide the first row and column.
            top, left = top - width, left - width
        if viewport.board:
            border = polygons.around(Box(top, left, bottom, right))
            turtles.trace(turtles.base, border, theme.grid, width)

    def _draw_cells(self, frame: Frame) -> None:
        scene, viewport, turtles = frame.scene, frame.viewport, self._turtles
        box, across, down = viewport.visible, viewport.across, viewport.down
        badges = [(badge, cells.clipped(box)) for badge, cells in frame.badges]
        is_large = viewport.scale >= _SMALLEST_SHAPE
        if not is_large or sum(cells.population for _, cells in badges) > _MOST_BADGES:
            tints = (Tint(cells, badge.color(scene.theme)) for badge, cells in badges)
            scene, badges = replace(scene, tints=(*scene.tints, *tints)), []
        corner = across.ends[0], down.ends[0]

        if scene.has_marks_at(viewport.scale):  # The explain view, just as in a saved picture.
            painter = turtles.painter_for(scene, int(viewport.scale))
            turtles.stamp_picture(painter.paint(painter.bitmaps(scene, box)), corner)
        elif is_large:  # One real turtle shape, with a polygon for each color.
            turtles.stamp_polygons(
                (polygons.skyline(cells.rows(), across.lines, down.lines), color)
                for cells, color in scene.layers(box)
            )
        else:  # One picture, whose cost doesn't depend on the population.
            layers = scene.layers(box, viewport.shrink)
            bitmaps = [viewport.pixels_of(cells) for cells, _ in layers]
            colors = [scene.theme.background, *(color for _, color in layers)]
            turtles.stamp_bitmaps(bitmaps, colors, corner)
        if badges:
            self._draw_badges(badges, viewport, scene.theme)

    def _draw_badges(
        self, badges: list[tuple[Badge, CellSet]], viewport: Viewport, theme: Theme
    ) -> None:
        side, across, down = int(viewport.scale), viewport.across, viewport.down
        shapes = [
            (
                polygons.badge_at(badge, across.pixel_of(c), down.pixel_of(r), side),
                badge.color(theme),
            )
            for badge, cells in badges
            for r, c in cells
        ]
        self._turtles.stamp_polygons(shapes, on_top=True)

    def _ready_turtles(self) -> _Turtles:
        """One pair serves every renderer, since a discarded turtle leaks canvas items."""
        if self._window.screen.tracer():
            self._window.screen.tracer(0)
        turtles = TurtleRenderer._latest_turtles
        if not (turtles and turtles.are_on(self._window)):
            turtles = TurtleRenderer._latest_turtles = _Turtles(self._window, self._takes_default)
        turtles.stand_by()
        self._turtles = turtles
        return turtles


class AppRenderer(TurtleRenderer):
    """Draws what the app's view sees."""

    _takes_default = True

    def __init__(self, view: View) -> None:
        self.view = view
        super().__init__(view.session.sync.world)

    def draw(self) -> None:
        self._redraw()

    def _frame(self) -> Frame:
        return self.view.frame(self._window.size)


class _Turtles:
    """The base turtle and the lifeturtle, addressed in pixels from the window's top left."""

    def __init__(self, window: TurtleWindow, take_default: bool) -> None:
        import tkinter as tk
        import turtle

        from .images import BitmapImage

        self._window, self._shape = window, turtle.Shape
        screen, new = window.screen, partial(turtle.Turtle, undobuffersize=1, visible=False)
        base = turtle.getturtle if take_default and not screen.turtles() else new
        try:
            self.base = base()
        except turtle.Terminator:  # Raised once if an earlier window was closed.
            self.base = base()
        self.life = new()
        # Whatever the grid now on screen depends on.
        self.grid_drawn_for: object = None
        self._painter: tuple[object, Painter] | None = None
        self._photo, self._bitmap = tk.PhotoImage(master=window.root), BitmapImage(window.root)
        # X11 takes a bitmap at one bit a pixel, which is over twice as quick as a photo.
        self.has_quick_bitmaps = window.root.tk.call("tk", "windowingsystem") == "x11"
        screen.register_shape("cells", turtle.Shape("compound"))
        screen.register_shape("photo", turtle.Shape("image", self._photo))
        screen.register_shape("bitmap", turtle.Shape("image", self._bitmap))

    def are_on(self, window: TurtleWindow) -> bool:
        """`clearscreen` throws all turtles away."""
        return window is self._window and self.life in window.screen.turtles()

    def stand_by(self) -> None:
        """Undo whatever `resetscreen`, a change of mode or a turtle.cfg has done."""
        for each in (self.base, self.life):
            if each.isdown() or each.isvisible():
                self.grid_drawn_for = None
                each.pen(shown=False, pendown=False, resizemode="noresize")
                each.setheading(each.towards(each.xcor(), each.ycor() + 1))  # Shapes face north.

    def painter_for(self, scene: Scene, cell_size: int) -> Painter:
        look = scene.snapshot.rule, scene.theme, scene.grid, cell_size
        if not self._painter or self._painter[0] != look:
            self._painter = look, Painter(scene, cell_size)
        return self._painter[1]

    def trace(self, pen: Turtle, path: Sequence[Point], color: str, width: int) -> None:
        """Draw a line through the points."""
        first, *rest = self._in_turtle_coordinates(path)
        pen.pen(pencolor=color, pensize=width)
        pen.goto(first)
        pen.pendown()
        for point in rest:
            pen.goto(point)
        pen.penup()

    def write(self, labels: Iterable[Label]) -> None:
        """`Turtle.write` would run event handlers in the middle of a frame."""
        canvas, (left, top) = self._window.canvas, self._window.corner
        canvas.delete(_LABEL_TAG)
        for text, (x, y), color in labels:
            canvas.create_text(left + x, top + y, text=text, fill=color, tags=_LABEL_TAG)

    def stamp_polygons(
        self, filled: Iterable[tuple[Sequence[Point], str]], *, on_top: bool = False
    ) -> None:
        """Make the polygons, each with its color, into the lifeturtle's shape, and stamp that."""
        shape = self._shape("compound")
        for points, color in filled:
            if points:
                shape.addcomponent([(x, -y) for x, y in points], color, outline="")
        self._window.screen.register_shape("cells", shape)
        self._stamp("cells", (0, 0), on_top)

    def stamp_picture(self, picture: Picture, corner: Point) -> None:
        """Make the picture into the lifeturtle's shape, and stamp that."""
        self._photo.configure(data=raw.to_pnm(picture), format="ppm")
        self._stamp("photo", (corner[0] + picture.width // 2, corner[1] + picture.height // 2))

    def stamp_bitmaps(self, bitmaps: list[Bitmap], colors: list[str], corner: Point) -> None:
        """Stamp layers as one picture. `colors` gives the background's, and then one for each."""
        if len(bitmaps) > 1 or not self.has_quick_bitmaps:
            self.stamp_picture(layered(bitmaps, colors), corner)
        else:
            self._bitmap.refill(bitmaps[0], *colors)
            width, height = self._bitmap.width(), self._bitmap.height()
            self._stamp("bitmap", (corner[0] + width // 2, corner[1] + height // 2))

    def _stamp(self, shape: str, at: Point, on_top: bool = False) -> None:
        if self.life.shape() != shape:
            self.life.shape(shape)
        self.life.goto(self._in_turtle_coordinates([at])[0])
        stamp: int | tuple[int, ...] = self.life.stamp()
        for item in [] if on_top else reversed(stamp) if isinstance(stamp, tuple) else [stamp]:
            self._window.canvas.tag_lower(item)  # Under the grid, and under a user's own drawing.

    def _in_turtle_coordinates(self, path: Sequence[Point]) -> list[tuple[float, float]]:
        screen, (left, top) = self._window.screen, self._window.corner
        return [((left + x) / screen.xscale, -(top + y) / screen.yscale) for x, y in path]

"""A crowd of live cells as one picture or one polygon, which the lifeturtle can stamp."""

import re
import tkinter as tk
import turtle
from collections.abc import Sequence

from ..pictures import raw
from ..pictures.cell_tiles import Painter
from ..pictures.picture import Picture, layered
from ..pictures.scene import Scene
from .frame import Frame
from .images import BitmapImage
from .viewport import Point

_LIVE_RUN = re.compile(rb"\x01+")


class CellShapes:
    def __init__(self, screen: turtle.TurtleScreen) -> None:
        self._screen, canvas = screen, screen.getcanvas()
        self._painter: tuple[object, Painter] | None = None
        self._photo, self._bitmap = tk.PhotoImage(master=canvas), BitmapImage(canvas)
        # X11 takes a bitmap at one bit a pixel, which is over twice as quick as a photo.
        self.has_quick_bitmaps = canvas.tk.call("tk", "windowingsystem") == "x11"
        screen.register_shape("photo", turtle.Shape("image", self._photo))
        screen.register_shape("bitmap", turtle.Shape("image", self._bitmap))

    def of_picture(self, frame: Frame) -> tuple[str, Point]:
        """A shape's name, and the pixel to stamp it at. The cost is the same for any crowd."""
        scene, viewport = frame.scene, frame.viewport
        if scene.has_marks_at(viewport.scale):  # The explain view, just as in a saved picture.
            painter = self._painter_for(scene, int(viewport.scale))
            return self._of_photo(painter.paint(painter.bitmaps(scene, viewport.visible)), frame)
        layers = scene.layers(viewport.visible, viewport.shrink)
        bitmaps = [viewport.pixels_of(cells) for cells, _ in layers]
        colors = [scene.theme.background, *(color for _, color in layers)]
        if len(bitmaps) > 1 or not self.has_quick_bitmaps:
            return self._of_photo(layered(bitmaps, colors), frame)
        self._bitmap.refill(bitmaps[0], *colors)
        return "bitmap", _middle(frame, self._bitmap.width(), self._bitmap.height())

    def _of_photo(self, picture: Picture, frame: Frame) -> tuple[str, Point]:
        self._photo.configure(data=raw.to_pnm(picture), format="ppm")
        return "photo", _middle(frame, picture.width, picture.height)

    def _painter_for(self, scene: Scene, cell_size: int) -> Painter:
        look = scene.snapshot.rule, scene.theme, scene.grid, cell_size
        if not self._painter or self._painter[0] != look:
            self._painter = look, Painter(scene, cell_size)
        return self._painter[1]


def _middle(frame: Frame, width: int, height: int) -> Point:
    return frame.viewport.across.ends[0] + width // 2, frame.viewport.down.ends[0] + height // 2


def outline_of(rows: Sequence[bytes], xs: Sequence[int], ys: Sequence[int]) -> list[int]:
    """The x and y of each corner of one polygon that covers just the live cells.

    It runs along the foot of each row, and up and over each run of live cells. Between the runs
    it has no width. Each row starts and ends at the left edge, which links the rows.

        |   +---+     +-+
        |   |   |     | |
        +---+---+-----+-+
    """
    corners: list[int] = []
    for row, top, foot in zip(rows, ys, ys[1:], strict=False):
        if 1 in row:
            corners += xs[0], foot
            for run in _LIVE_RUN.finditer(row):
                left, right = xs[run.start()], xs[run.end()]
                corners += left, foot, left, top, right, top, right, foot
            corners += xs[0], foot
    return corners

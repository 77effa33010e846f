"""What the app draws on top of the cells: badges, outlines and labels."""

from dataclasses import replace
from itertools import chain

from ..pictures.scene import Tint
from ..play.view import View
from ..renderer import SMALLEST_SHAPE, TurtleRenderer
from ..screen.frame import Frame
from . import polygons

_MOST_BADGES = 2000
_TAG = "life-overlay"


class AppRenderer(TurtleRenderer):
    """Draws what the app's view sees."""

    _takes_default_turtle = True

    def __init__(self, view: View) -> None:
        self.view = view
        super().__init__(view.session.sync.world)

    def draw(self) -> None:
        self._redraw()
        self._draw_overlay(self._latest)

    def _frame(self) -> Frame:
        """Badges that are too small or too many just color their cells."""
        frame = self.view.frame(self._window.size)
        scene, viewport = frame.scene, frame.viewport
        badges = [(badge, cells.clipped(viewport.visible)) for badge, cells in frame.badges]
        count = sum(cells.population for _, cells in badges)
        if badges and (viewport.scale < SMALLEST_SHAPE or count > _MOST_BADGES):
            tints = (Tint(cells, badge.color(scene.theme)) for badge, cells in badges)
            scene, badges = replace(scene, tints=(*scene.tints, *tints)), []
        self._latest = replace(frame, scene=scene, badges=badges)
        return self._latest

    def _draw_overlay(self, frame: Frame) -> None:
        """Straight on the canvas, since `Turtle.write` runs event handlers in mid-frame."""
        canvas, (left, top), viewport = self._window.canvas, self._window.corner, frame.viewport
        canvas.delete(_TAG)
        for badge, cells in frame.badges:
            for row, col in cells:
                x, y = viewport.across.pixel_of(col), viewport.down.pixel_of(row)
                points = polygons.badge_at(badge, left + x, top + y, int(viewport.scale))
                canvas.create_polygon(points, fill=badge.color(frame.scene.theme), tags=_TAG)
        for box, color, width in frame.outlines:
            path = [*chain(*polygons.around(viewport.pixels_around(box).moved(top, left)))]
            width *= frame.line_width
            canvas.create_line(path, fill=color, width=width, capstyle="round", tags=_TAG)
        for text, (x, y), color in frame.labels:
            canvas.create_text(left + x, top + y, text=text, fill=color, tags=_TAG)

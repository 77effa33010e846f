"""The app's renderer: the card's, looking through the app's view, with marks on top."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..basics.geometry import Cell
from ..pictures.scene import Tint
from ..pictures.theme import LIGHT, blend
from ..play.labels import has_numbers
from ..play.view import View
from ..renderer import TurtleRenderer
from ..screen.frame import Frame
from .moving_stamps import MovingStamps

_SMALLEST_BADGE, _MOST_BADGES = 9, 2000
_TAG, _EDGE_TAG = "life-overlay", "life-edge"
# How far every tenth line goes from the grid's color toward the text's.
_HEAVIER = 0.3


class AppRenderer(TurtleRenderer):
    _takes_default_turtle = True

    def __init__(self, view: View, after_drawing: Callable[[], None] = lambda: None) -> None:
        self.view, self._after_drawing = view, after_drawing
        self._themed_color = LIGHT.cell
        self._stamps: MovingStamps | None = None
        super().__init__(view.session.sync.world)

    def draw(self) -> None:
        try:
            self._redraw()
        except (Exception, SystemExit) as error:
            if not (self.view.explain and self.view.session.sync.has_own_step):
                raise
            self.view.session.fail(error)  # Explaining a board runs the user's own step too.
            self.view.explain = False
            self._redraw()
        self._draw_overlay(self._frame)
        self._after_drawing()
        # Unlike screen.update(), this paints without running event handlers in mid-frame.
        self._window.root.update_idletasks()

    def _on_resize(self) -> None:
        self.view.on_change()

    def _new_frame(self) -> Frame:
        """Badges that are too small or too many just color their cells."""
        frame = self.view.frame(self._window.size)
        scene, viewport = frame.scene, frame.viewport
        badges = [(badge, cells.clipped(viewport.visible)) for badge, cells in frame.badges]
        count = sum(cells.population for _, cells in badges)
        if badges and (viewport.scale < _SMALLEST_BADGE or count > _MOST_BADGES):
            tints = (Tint(cells, badge.color(scene.theme)) for badge, cells in badges)
            scene, badges = replace(scene, tints=(*scene.tints, *tints)), []
        return replace(frame, scene=scene, badges=badges)

    def _draw_grid(self) -> None:
        super()._draw_grid()
        frame, viewport = self._frame, self._frame.viewport
        theme, (xs, ys) = frame.scene.theme, self._grid_lines()
        if frame.has_grid and not has_numbers(
            viewport.board
        ):  # A heavier line helps with counting.
            self._base_turtle.pencolor(blend(self._grid_color(), theme.text, _HEAVIER))
            for x in xs[-viewport.visible.left % 10 :: 10]:
                self._draw_line((x, ys[0]), (x, ys[-1]))
            for y in ys[-viewport.visible.top % 10 :: 10]:
                self._draw_line((xs[0], y), (xs[-1], y))
        self._mark_the_edge()

    def _mark_the_edge(self) -> None:
        """With a line, and by shading all that is off the board."""
        canvas, viewport, theme = self._window.canvas, self._frame.viewport, self._frame.scene.theme
        canvas.delete(_EDGE_TAG)
        if not viewport.board:
            return
        (x, y), (width, height), thin = self._window.corner, viewport.window, self._frame.line_width
        top, left, bottom, right = viewport.pixels_around(viewport.board).moved(y, x).grown(thin)
        outside = [(x, y, x + width, top), (x, bottom, x + width, y + height)]
        outside += [(x, top, left, bottom), (right, top, x + width, bottom)]
        items = [
            canvas.create_rectangle(e, fill=theme.panel, width=0, tags=_EDGE_TAG) for e in outside
        ]
        edge = left, top, right, bottom
        items.append(
            canvas.create_rectangle(edge, outline=theme.faint_text, width=thin, tags=_EDGE_TAG)
        )
        self._window.send_to_back(items)

    def _draw_live_cells(self) -> None:
        """The theme colors the lifeturtle, unless someone has given it a color of its own."""
        wanted = self._frame.scene.theme.cell
        if wanted != self._themed_color:
            if self._window.hex_of(self.lifeturtle.fillcolor()) == self._themed_color:
                self.lifeturtle.color(wanted)
            self._themed_color, self._stamps = wanted, None
        frame, stamps, self._stamps = self._frame, self._stamps, None
        is_one_color = frame.scene.ancestors is None and not frame.scene.tints
        is_plain = is_one_color and self._is_plain() and not self._suits_a_picture()
        if not (self.view.session.is_hurried and is_plain):
            super()._draw_live_cells()
            return
        if not stamps or stamps.viewport != frame.viewport:
            stamps = MovingStamps(self, frame.viewport)
        stamps.show(set(self._live_cells_in_view()))
        self._stamps = stamps

    def _suits_a_picture(self) -> bool:
        """Explain has symbols of its own in place of the cells."""
        return self._frame.scene.explain or super()._suits_a_picture()

    def _is_a_crowd(self) -> bool:
        """At a quick pace, so is anything in several colors."""
        scene = self._frame.scene
        tinted = sum(cells.population for cells, _ in scene.tints)
        if self.view.session.is_hurried and (tinted or scene.ancestors is not None):
            return True
        return tinted > _MOST_BADGES or super()._is_a_crowd()

    def _live_cells_in_view(self) -> Iterator[Cell]:
        """One color at a time: the lifeturtle takes on each before its cells are handed out."""
        scene, viewport, life = self._frame.scene, self._frame.viewport, self.lifeturtle
        if viewport.shrink > 1 or (scene.ancestors is None and not scene.tints):
            yield from super()._live_cells_in_view()
            return
        box, own_pen = viewport.visible, life.pen()
        try:
            for cells, color in scene.layers(box):
                life.pen(own_pen)
                if color != scene.theme.cell:
                    life.color(color)
                yield from sorted((box.top + r, box.left + c) for r, c in cells.live_cells())
        finally:
            life.pen(own_pen)

    def _draw_overlay(self, frame: Frame) -> None:
        """Straight on the canvas, since `Turtle.write` runs event handlers in mid-frame."""
        canvas, (left, top), viewport = self._window.canvas, self._window.corner, frame.viewport
        canvas.delete(_TAG)
        for badge, cells in frame.badges:
            for row, col in cells:
                x, y = viewport.across.pixel_of(col), viewport.down.pixel_of(row)
                points = badge.polygon(left + x, top + y, int(viewport.scale))
                canvas.create_polygon(points, fill=badge.color(frame.scene.theme), tags=_TAG)
        for box, color, width in frame.outlines:
            y1, x1, y2, x2 = viewport.pixels_around(box).moved(top, left)
            width *= frame.line_width
            canvas.create_rectangle(x1, y1, x2, y2, outline=color, width=width, tags=_TAG)
        for text, (x, y), color in frame.labels:
            canvas.create_text(left + x, top + y, text=text, fill=color, tags=_TAG)

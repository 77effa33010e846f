"""The app's renderer: the public one, looking through the app's view, with marks on top."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..api.renderer import TurtleRenderer
from ..basics.public import is_replaced
from ..pictures.scene import Tint
from ..pictures.theme import LIGHT, blend
from ..play.labels import has_numbers
from ..play.view import View
from ..screen.frame import Frame

_SMALLEST_BADGE, _MOST_BADGES = 9, 2000
_TAG, _EDGE_TAG = "life-overlay", "life-edge"
# How far every tenth line goes from the grid's color toward the text's.
_HEAVIER = 0.3


class AppRenderer(TurtleRenderer):
    @classmethod
    def drawing_like(cls, own: type[TurtleRenderer]) -> type["AppRenderer"]:
        """This class, with a user's subclass slipped in between it and TurtleRenderer."""
        return type(own.__name__, (cls, own), {})

    def __init__(self, view: View, after_drawing: Callable[[], None] = lambda: None) -> None:
        self._app_view, self._after_drawing = view, after_drawing
        super().__init__(view.session.sync.world)
        if self._window.background != LIGHT.background:  # The user's program has chosen it.
            self._given_colors.setdefault("background", self._window.background)

    def draw(self) -> None:
        view = self._app_view
        try:
            self._draw_the_board()
        except (Exception, SystemExit) as error:
            if not (view.explain and view.session.sync.has_own_step):
                raise
            view.session.fail(error)  # Explaining a board runs the user's own step too.
            view.explain = False
            self._draw_the_board()
        self._draw_overlay(self._frame)
        self._after_drawing()
        # Unlike screen.update(), this paints without running event handlers in mid-frame.
        self._window.root.update_idletasks()

    def _draw_the_board(self) -> None:
        with self._drawing():
            if is_replaced(super().draw) or not self._suits_one_stamp():
                self._write_out_the_board()
            super().draw()

    def _write_out_the_board(self) -> None:
        """For a large board that takes long, so it is done only for code that may read it."""
        self.board = self._app_view.session.sync.world_with(self._frame.scene.snapshot)

    def _on_resize(self) -> None:
        self._app_view.on_change()

    def _new_frame(self) -> Frame:
        """Badges that are too small or too many just color their cells."""
        frame = self._app_view.frame(self._window.size)
        theme = self._theme_for(self._light if frame.scene.theme is LIGHT else frame.scene.theme)
        scene, viewport = replace(frame.scene, theme=theme), frame.viewport
        badges = [(badge, cells.clipped(viewport.visible)) for badge, cells in frame.badges]
        count = sum(cells.population for _, cells in badges)
        if badges and (viewport.scale < _SMALLEST_BADGE or count > _MOST_BADGES):
            tints = (Tint(cells, badge.color(scene.theme)) for badge, cells in badges)
            scene, badges = replace(scene, tints=(*scene.tints, *tints)), []
        return replace(frame, scene=scene, badges=badges)

    def draw_grid(self) -> None:
        frame, visible = self._frame, self._frame.viewport.visible
        if is_replaced(super().draw_grid) or (self._suits_the_core and frame.has_grid):
            self._write_out_the_board()
        super().draw_grid()
        if frame.has_grid and not has_numbers(frame.viewport.board):
            # A heavier line at every tenth cell helps with counting.
            self.base_turtle.pencolor(blend(frame.grid_color, frame.scene.theme.text, _HEAVIER))
            rows, cols = (slice(-first % 10, None, 10) for first in visible.corner)
            self._draw_lines(*frame.grid_lines, rows, cols)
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

    def _suits_one_stamp(self) -> bool:
        """Explain has symbols of its own in place of the cells."""
        return self._frame.scene.explain or super()._suits_one_stamp()

    def _is_a_crowd(self) -> bool:
        """At a quick pace, so is any number of cells."""
        tinted = sum(cells.population for cells, _ in self._frame.scene.tints)
        return self._app_view.session.is_hurried or tinted > _MOST_BADGES or super()._is_a_crowd()

    def _draw_cell_by_cell(self) -> None:
        """One color at a time, if there are several: the ages, and then any tints."""
        scene, viewport, life = self._frame.scene, self._frame.viewport, self.lifeturtle
        if viewport.shrink > 1 or (scene.ancestors is None and not scene.tints):
            super()._draw_cell_by_cell()
            return
        box, own_pen = viewport.visible, life.pen()
        layers = scene.layers(box)
        life.clear()
        for number, (cells, color) in enumerate(layers):
            # A tinted cell may not be alive, so it isn't for a user's `draw_cell`.
            is_tint = number >= len(layers) - len(scene.tints)
            draw = partial(TurtleRenderer.draw_cell, self) if is_tint else self.draw_cell
            if color != scene.theme.cell:
                life.color(color)
            for row, col in sorted(cells.live_cells()):
                draw(box.top + row, box.left + col)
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

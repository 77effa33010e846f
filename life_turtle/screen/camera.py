"""Keeping the viewport on what matters, until the user takes it over."""

from __future__ import annotations

import time
from enum import Enum

from ..analysis.active_area import action_in
from ..basics.geometry import Box, Cell
from ..engine.snapshot import Snapshot
from .viewport import Point, Viewport

# In lines of text: how large a followed cell may get, and one that the user asks to have fitted.
_FOLLOWED_CELL, _FITTED_CELL = 1, 3
_PAN_FRACTION = 8
# Finding the action may take one part in so many of a run's time.
_EFFORT = 8


class Aim(Enum):
    # The whole of a board. On the plane, all the live cells.
    EVERYTHING = "everything"
    # The plane's live cells, less escaping ships.
    ACTION = "action"
    FREE = "free"


class Camera:
    def __init__(self) -> None:
        self.viewport = Viewport.fitting(Box(0, 0, 1, 1), (1, 1))
        self.aim = Aim.ACTION
        # The generation last followed. None asks for a fresh look.
        self._followed: int | None = None
        self._rested_at, self._em = 0.0, 16

    def start_afresh(self, aim: Aim = Aim.ACTION) -> None:
        self.aim, self._followed = aim, None

    def adapt(self, now: Snapshot, window: Point, margin: int, em: int, hurried: bool) -> None:
        """Follow any change in the cells, or in the size of the board or the window."""
        old, self._em = self.viewport, em
        if now.extent != old.board or old.window == (1, 1):
            self.start_afresh()
        if self.aim is Aim.FREE:
            self.viewport = old.resized(window) if window != old.window else old
        elif now.extent:
            self.viewport = Viewport.fitting(now.extent, window, margin)
        elif self._followed is None or window != old.window:
            self._frame(self._target(now), now, window)
        elif self._followed != now.generation:  # Not after an edit: the pen would slip.
            self._follow(now, hurried)

    def _follow(self, now: Snapshot, hurried: bool) -> None:
        """Move only when the action leaves the window, or has become a small part of it."""
        if not now.population or (hurried and time.perf_counter() < self._rested_at):
            return
        target, viewport = self._target(now), self.viewport
        closer = self._framing(target, viewport.window).scale
        if not viewport.visible.covers(target) or closer >= 3 * viewport.scale:
            self._frame(target, now, viewport.window)
        self._followed = now.generation

    def _target(self, now: Snapshot) -> Box:
        start = time.perf_counter()
        target = action_in(now) if self.aim is Aim.ACTION else now.bounds
        self._rested_at = start + (time.perf_counter() - start) * _EFFORT
        return target

    def _frame(self, target: Box, now: Snapshot, window: Point) -> None:
        self.viewport, self._followed = self._framing(target, window), now.generation

    def _framing(self, target: Box, window: Point) -> Viewport:
        with_room = target.grown(2 + min(target.width, target.height) // 20)
        return Viewport.around(with_room, None, window, _FOLLOWED_CELL * self._em)

    def fit_action(self, now: Snapshot) -> None:
        """On a board, that is its live cells. On the plane, go back to following it."""
        if now.is_endless:
            self.start_afresh()
        elif now.population:
            box, window = now.bounds.grown(1), self.viewport.window
            largest = _FITTED_CELL * self._em
            self._take_over(Viewport.around(box, now.extent, window, largest))

    def zoom(self, closer: bool, about: Point | None = None) -> None:
        self._take_over(self.viewport.zoomed(closer, about))

    def drag(self, right: int, down: int) -> None:
        self._take_over(self.viewport.panned(right, down))

    def look(self, down: int, right: int) -> None:
        """Move the view a little way in a direction, given in steps of -1, 0 or 1."""
        step = min(self.viewport.window) // _PAN_FRACTION
        self.drag(-right * step, -down * step)

    def reveal(self, cell: Cell) -> None:
        """Move the view just far enough to show the whole cell."""
        right, down = self.viewport.across.way_to(cell[1]), self.viewport.down.way_to(cell[0])
        self.drag(right, down)

    def _take_over(self, viewport: Viewport) -> None:
        if viewport != self.viewport:  # A click that moves nothing leaves the view to follow.
            self.viewport, self.aim = viewport, Aim.FREE

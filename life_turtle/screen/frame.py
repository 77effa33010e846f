"""All that the renderer needs to draw one frame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..basics.geometry import Box, Cell
from ..engine.cellset import CellSet
from ..pictures.badges import Badge
from ..pictures.scene import Scene
from ..pictures.theme import blend
from .viewport import Point, Viewport


class Outline(NamedTuple):
    box: Box
    color: str
    # In grid lines.
    width: int = 2


class Label(NamedTuple):
    text: str
    center: Point
    color: str


@dataclass(frozen=True)
class Frame:
    scene: Scene
    viewport: Viewport
    badges: Sequence[tuple[Badge, CellSet]] = ()
    outlines: Sequence[Outline] = ()
    labels: Sequence[Label] = ()
    # In pixels. More than 1 on a very dense screen.
    line_width: int = 1

    @property
    def has_grid(self) -> bool:
        return self.scene.has_grid_at(self.viewport.scale / self.line_width)

    @property
    def look(self) -> object:
        """All that the grid depends on."""
        return self.viewport, self.scene.theme, self.scene.grid, self.line_width

    @property
    def grid_color(self) -> str:
        """Lines that lie close together get fainter, or they would turn the whole board gray."""
        theme, strength = self.scene.theme, float(self.viewport.scale / self.line_width - 3) / 6
        return blend(theme.background, theme.grid, min(1, strength) if self.has_grid else 1)

    @property
    def grid_lines(self) -> tuple[list[int], list[int]]:
        """The x of each line down, and the y of each line across.

        Where there is no room for a line at every cell, only the board's edges are left.
        """
        across, down = self.viewport.across, self.viewport.down
        if self.has_grid:
            return across.lines, down.lines
        if not self.viewport.board:
            return [], []
        (left, right), (top, bottom) = across.ends, down.ends
        # They move out, so as not to hide the first row and column.
        return [left - self.line_width, right], [top - self.line_width, bottom]

    def live_cells_in_view(self) -> list[Cell]:
        now, box = self.scene.snapshot, self.viewport.visible
        if self.viewport.shrink > 1:  # Far out on the plane, the box is too large to list.
            return sorted(now.cells.clipped(box))
        return sorted((box.top + r, box.left + c) for r, c in now.bitmap(box).live_cells())

"""All that the renderer needs to draw one frame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..basics.geometry import Box
from ..engine.cellset import CellSet
from ..pictures.badges import Badge
from ..pictures.scene import Scene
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

"""All that the renderer needs to draw one frame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from ..basics.geometry import Box
from ..engine.cellset import CellSet
from ..pictures.scene import Scene
from ..pictures.theme import GREEN, ORANGE, VERMILION, Theme
from .viewport import Point, Viewport


class Badge(Enum):
    """A mark on top of a cell. Each has a shape of its own, as well as a color."""

    DOT = "dot"
    CHECK = "check"
    RING = "ring"
    CROSS = "cross"

    def color(self, theme: Theme) -> str:
        return {"dot": theme.accent, "check": GREEN, "ring": ORANGE, "cross": VERMILION}[self.value]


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

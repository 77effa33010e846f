"""The paths and polygons that the turtles draw, in pixels from the top left."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from ..basics.geometry import Box
from ..pictures.theme import blend
from ..screen.frame import Badge, Frame
from ..screen.viewport import Point

Colored: TypeAlias = tuple[Sequence[Point], str]

_LIVE_RUN = re.compile(rb"\x01+")


def _circle(radius: float, turn: int = 1) -> list[complex]:
    return [radius * 1j ** (turn * n / 6) for n in range(25)]


# From -1 to 1 each way, with imaginary numbers counting downward.
_BADGES = {
    Badge.DOT: _circle(0.5),
    Badge.RING: _circle(0.7) + _circle(0.42, turn=-1),
    Badge.CHECK: [
        -0.72 + 0.05j,
        -0.5 - 0.17j,
        -0.2 + 0.13j,
        0.52 - 0.6j,
        0.74 - 0.38j,
        -0.2 + 0.57j,
    ],
    Badge.CROSS: [p * 1j**n for n in range(4) for p in (0.23, 0.7 + 0.47j, 0.47 + 0.7j)],
}


def grid_lines(frame: Frame) -> Iterator[Colored]:
    """The lines down, the lines across, and the border, each as one path."""
    scene, viewport, width = frame.scene, frame.viewport, frame.line_width
    (left, right), (top, bottom) = viewport.across.ends, viewport.down.ends
    if scene.has_grid_at(viewport.scale / width):
        # Lines that lie close together get fainter, or they would turn the whole board gray.
        strength = min(1, float(viewport.scale / width - 3) / 6)
        color = blend(scene.theme.background, scene.theme.grid, strength)
        xs, ys = viewport.across.lines, viewport.down.lines
        yield zigzag(xs, ys), color
        yield [(x, y) for y, x in zigzag(ys, xs)], color
    else:  # The border moves out, so as not to hide the first row and column.
        top, left = top - width, left - width
    if viewport.board:
        yield around(Box(top, left, bottom, right)), scene.theme.grid


def live_cells(frame: Frame) -> Iterator[Colored]:
    """One polygon for each color."""
    viewport = frame.viewport
    for cells, color in frame.scene.layers(viewport.visible):
        yield skyline(cells.rows(), viewport.across.lines, viewport.down.lines), color


def badge_at(badge: Badge, left: int, top: int, side: int) -> list[Point]:
    points = (complex(left, top) + (point + 1 + 1j) * side / 2 for point in _BADGES[badge])
    return [(round(point.real), round(point.imag)) for point in points]


def around(box: Box) -> list[Point]:
    top, left, bottom, right = box
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def zigzag(xs: Sequence[int], ys: Sequence[int]) -> list[Point]:
    """Down one line and up the next, so that the pen never lifts.

    >>> zigzag([0, 5], [0, 9])
    [(0, 0), (0, 9), (5, 9), (5, 0)]
    """
    top, bottom = ys[0], ys[-1]
    return [(x, y) for n, x in enumerate(xs) for y in ((bottom, top) if n % 2 else (top, bottom))]


def skyline(rows: Sequence[bytes], xs: Sequence[int], ys: Sequence[int]) -> list[Point]:
    """One outline around all the live cells, joined by paths that have no width.

    Each row starts and ends on the board's left side, which links the rows.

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

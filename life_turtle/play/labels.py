"""Where words go on the board: row and column numbers, and the names of objects."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..analysis.objects.census import EDGE_HELD, Found, label_of
from ..basics.geometry import Box
from ..basics.words import shortened
from ..engine.snapshot import Snapshot
from ..screen.frame import Label
from ..screen.viewport import Axis, Viewport

_LARGEST_NUMBERED_SIDE = 20
_SMALLEST_NAMED_CELL, _MOST_NAMES = 3, 150


def has_numbers(board: Box | None) -> bool:
    return board is not None and board.longer_side <= _LARGEST_NUMBERED_SIDE


def row_and_column_numbers(viewport: Viewport, em: int, color: str) -> Iterator[Label]:
    """Where the numbers would run together, only every second or fifth one is written."""
    if not has_numbers(viewport.board):
        return
    across, down, half = viewport.across, viewport.down, int(viewport.scale) // 2
    x, y = across.pixel_of(0) - em * 3 // 4, down.pixel_of(0) - em * 2 // 3
    for row in _spaced(down, em):
        yield Label(str(row), (x, down.pixel_of(row) + half), color)
    for col in _spaced(across, em * 3 // 2):  # Two digits are wider than they are high.
        yield Label(str(col), (across.pixel_of(col) + half, y), color)


def _spaced(axis: Axis, room: int) -> list[int]:
    step = next((step for step in (1, 2, 5) if step * axis.scale >= room), _LARGEST_NUMBERED_SIDE)
    return [number for number in axis.visible if number % step == 0]


def name_tags(
    objects: Iterable[Found], now: Snapshot, viewport: Viewport, em: int, color: str
) -> Iterator[Label]:
    """Each above its object or below it, wherever that hides no live cell and no other name."""
    if viewport.scale < _SMALLEST_NAMED_CELL:
        return
    visible = viewport.visible
    taken = list(map(bytearray, now.bitmap(visible).rows()))
    window = Box(0, 0, viewport.window[1], viewport.window[0])
    shown = (each for each in objects if each.period and visible.holds(next(iter(each.cells))))
    for found in islice(shown, _MOST_NAMES):
        text, body = (
            shortened(name_in_words(label_of(found)), 24),
            viewport.pixels_around(Box.around(found.cells)),
        )
        x, half_width = body.center[1], len(text) * em // 4
        for top in (body.top - em - 1, body.bottom + 1):
            tag = Box(top, x - half_width, top + em, x + half_width)
            corners = [
                viewport.cell_at(tag.left, tag.top),
                viewport.cell_at(tag.right, tag.bottom - 1),
            ]
            under = (Box.around(corners) & visible).moved(-visible.top, -visible.left)
            rows = taken[under.top : under.bottom]
            if window.covers(tag) and not any(1 in row[under.left : under.right] for row in rows):
                for row in rows:
                    row[under.left : under.right] = b"\1" * under.width
                yield Label(text, (x, top + em // 2), color)
                break


def name_in_words(label: str) -> str:
    return "held by the edge" if label == EDGE_HELD else label.replace("-", " ")

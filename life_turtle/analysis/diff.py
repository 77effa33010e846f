"""Boards shown where there is no window: side by side in text, or as a picture in a notebook."""

import operator
import re
from functools import reduce
from itertools import zip_longest

from ..basics.geometry import Box, Cell
from ..basics.grids import text_of
from ..basics.words import counted
from ..engine.bitmap import Bitmap
from ..engine.bounded import BoardSnapshot
from ..engine.snapshot import Snapshot

# Larger boards are shown only around their first difference.
_MOST_ROWS, _MOST_COLUMNS = 30, 24
_LARGEST_SVG_CELL, _SVG_SIDE = 20, 400
_LIVE_RUN = re.compile(rb"\x01+")


def side_by_side(
    pictures: dict[str, Bitmap], marked: Bitmap | None, title: str, shown: Box | None = None
) -> str:
    """Pictures under their titles, and then one with an X on each marked cell."""
    whole = reduce(operator.or_, (each.box for each in pictures.values()))
    shown = shown or _around_the_first(marked, whole)
    columns = [
        [name, *text_of(each.cropped(shown & each.box).rows()).split()]
        for name, each in pictures.items()
    ]
    if marked:
        columns.append([title, *text_of(marked.cropped(shown).rows()).replace("O", "X").split()])
    widths = [max(map(len, column)) + 3 for column in columns]
    lines = ["".join(map(str.ljust, row, widths)) for row in zip_longest(*columns, fillvalue="")]
    if shown != whole:
        rows, cols = f"{shown.top} to {shown.bottom - 1}", f"{shown.left} to {shown.right - 1}"
        lines.append(f"(rows {rows} and columns {cols} only)")
    return "\n".join(map(str.rstrip, lines))


def _around_the_first(marked: Bitmap | None, whole: Box) -> Box:
    row, col = min(marked.live_cells()) if marked else whole.corner
    top = max(whole.top, min(row - 2, whole.bottom - _MOST_ROWS))
    left = max(whole.left, min(col - _MOST_COLUMNS // 2, whole.right - _MOST_COLUMNS))
    return Box(top, left, top + _MOST_ROWS, left + _MOST_COLUMNS) & whole


def differences(left: BoardSnapshot, right: BoardSnapshot) -> str:
    def settings(each: BoardSnapshot) -> dict[str, str]:
        edges = "wrapped" if each.wrap else "clipped"
        size = f"{each.extent.width}x{each.extent.height}"
        return {"sizes": size, "rules": str(each.rule), "edges": edges}

    lines = [
        f"The {what} differ: {ours} and {theirs}."
        for (what, ours), theirs in zip(
            settings(left).items(), settings(right).values(), strict=True
        )
        if ours != theirs
    ]
    both = left.extent | right.extent
    if changed := left.bitmap(both) ^ right.bitmap(both):
        lines.append(_first_difference(changed.population, min(changed.live_cells())))
    pictures = side_by_side({"left": left.alive, "right": right.alive}, changed, "differ")
    return "\n".join([*lines, pictures]) if lines else ""


def plane_differences(left: Snapshot, right: Snapshot) -> str:
    """The pictures show only what is near the first difference, since a plane may be huge."""
    lines = [f"The rules differ: {left.rule} and {right.rule}."] if left.rule != right.rule else []
    if changed := left.cells ^ right.cells:
        top_row = changed.clipped(changed.bounds._replace(bottom=changed.bounds.top + 1))
        row, col = top_row.bounds.corner
        near = Box(
            row - 2, col - _MOST_COLUMNS // 2, row + _MOST_ROWS - 2, col + _MOST_COLUMNS // 2
        )
        box = (left.cells | right.cells).clipped(near).bounds
        pictures = {"left": left.bitmap(box), "right": right.bitmap(box)}
        lines += [
            _first_difference(changed.population, (row, col)),
            f"The pictures start at row {box.top}, column {box.left}.",
            side_by_side(pictures, changed.bitmap(box), "differ"),
        ]
    return "\n".join(lines)


def _first_difference(count: int, first: Cell) -> str:
    verb = "differs, at" if count == 1 else "differ, first at"
    return f"{counted(count, 'cell')} {verb} row {first[0]}, column {first[1]}."


def svg_of(cells: Bitmap) -> str:
    """At most a few hundred pixels a side. Where cells share a pixel, any live one lights it."""
    share = -(-cells.box.longer_side // _SVG_SIDE)
    down, across = (
        tuple(range(at, min(at + share, side)) for at in range(0, side, share))
        for side in (cells.height, cells.width)
    )
    cells = cells.scaled(down, across)
    width, height = cells.width, cells.height
    size = min(_LARGEST_SVG_CELL, _SVG_SIDE // max(width, height))
    live = "".join(
        f"M{run.start()} {row}h{len(run[0])}v1H{run.start()}z"
        for row, line in enumerate(cells.rows())
        for run in _LIVE_RUN.finditer(line)
    )
    rows, cols = (range(0, side + 1, 1 if size >= 5 else side) for side in (height, width))
    grid = "".join([*(f"M0 {y}h{width}" for y in rows), *(f"M{x} 0v{height}" for x in cols)])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * size}" height="{height * size}" '
        f'viewBox="0 0 {width} {height}"><path d="M0 0h{width}v{height}H0z" fill="white"/>'
        f'<path d="{live}"/><path d="{grid}" stroke="silver" stroke-width="{1 / size:.3}"/></svg>'
    )

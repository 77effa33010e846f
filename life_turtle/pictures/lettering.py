"""Smooth digits and words at any size, with no font file: each letter is a few pen strokes."""

import math
from functools import lru_cache
from itertools import pairwise, product
from typing import TypeAlias

# How much ink a pixel can have, from 0 to this.
SHADES = 4

# Strokes are split by "/". Each is a row of points "x,y" and arcs "x,y,across,down,from,to", in
# degrees counterclockwise from the right. Capitals span y = 0 to 10, and small letters 3 to 10.
_BOWL = "3,6.5,3,3.5,0,360"
_STROKES = {
    "0": "3,5,3,5,0,360",
    "1": "1,2 3.5,0 3.5,10",
    "2": "3,2.8,2.8,2.8,165,-40 0,10 6,10",
    "3": "2.9,2.4,2.6,2.4,155,-90 2.9,7.4,3,2.6,90,-155",
    "4": "4.6,10 4.6,0 0,7.2 6.3,7.2",
    "5": "5.4,0 1,0 2.8,6.8,3.1,3.2,135,-150",
    "6": "3.6,6,3.6,6,68,185/3,6.9,3,3.1,0,360",
    "7": "0,0 6,0 2,10",
    "8": "3,2.3,2.5,2.3,0,360/3,7.3,3,2.7,0,360",
    "9": "2.4,4,3.6,6,248,365/3,3.1,3,3.1,0,360",
    "A": "0,10 3.8,0 7.6,10/1.3,6.8 6.3,6.8",
    "D": "0,0 0,10 2.5,5,4.5,5,-90,90 0,0",
    "a": f"{_BOWL}/6,3 6,10",
    "b": f"{_BOWL}/0,0 0,10",
    "c": "3,6.5,3,3.5,45,315",
    "d": f"{_BOWL}/6,0 6,10",
    "e": "0,6.4 3,6.5,3,3.5,2,320",
    "f": "3.4,2,2,2,75,180 1.4,10/0,3.4 3.6,3.4",
    "g": f"{_BOWL}/6,3 3,10.3,3,2.7,0,-150",
    "h": "0,0 0,10/2.7,5.8,2.7,2.8,180,0 5.4,10",
    "i": "0,3.3 0,10/0,0.4 0,0.6",
    "j": "2,3.3 0.3,11.3,1.7,1.7,0,-100/2,0.4 2,0.6",
    "k": "0,0 0,10/4.8,3 0,7.4/1.8,5.8 5.2,10",
    "l": "0,0 0,10",
    "n": "0,3 0,10/2.7,5.8,2.7,2.8,180,0 5.4,10",
    "o": _BOWL,
    "p": f"{_BOWL}/0,3 0,13",
    "q": f"{_BOWL}/6,3 6,13",
    "r": "0,3 0,10/3,6,3,3,180,80",
    "s": "2.4,4.7,2.2,1.7,30,270 2.4,8.2,2.4,1.8,90,-155",
    "t": "1.3,1 3,8.3,1.7,1.7,180,290/0,3.4 3.6,3.4",
    "u": "5.4,3 5.4,10/2.7,7.2,2.7,2.8,0,-180 0,3",
    "v": "0,3 2.9,10 5.8,3",
    "w": "0,3 2,10 4.3,3.5 6.6,10 8.6,3",
    "y": "0,3 2.9,10/5.8,3 1.8,12.7 0.5,13",
    "z": "0,3.3 5,3.3 0,10 5,10",
    "-": "0,6.3 3.4,6.3",
    ".": "0,9.7 0,10",
    ",": "0.6,9.5 0,11.5",
    ":": "0,4 0,4.3/0,9.7 0,10",
    " ": "",
}
_CAPITAL_HEIGHT, _LINE_HEIGHT, _PEN, _GAP, _SPACE = 10, 13, 1.35, 2.4, 2.5
_DEGREES_A_SEGMENT = 15

_Point: TypeAlias = tuple[float, float]


@lru_cache(maxsize=64)
def lettered(text: str, height: int) -> list[bytearray]:
    """Rows of shades. Capitals and digits are `height` pixels tall, and the top row is theirs."""
    pen = max(1.0, height * _PEN / _CAPITAL_HEIGHT)
    scale, left = (height - pen) / _CAPITAL_HEIGHT, pen / 2
    segments: list[tuple[_Point, _Point]] = []
    for letter in text:
        strokes = [_points(stroke) for stroke in _STROKES[letter].split("/")]
        for stroke in strokes:
            segments += pairwise((left + x * scale, pen / 2 + y * scale) for x, y in stroke)
        width = 6 if letter.isdigit() else max((x for s in strokes for x, _ in s), default=_SPACE)
        right = left + width * scale + pen / 2
        left = round(right + _GAP * scale * 0.6) + pen / 2
    rows = [bytearray(math.ceil(right)) for _ in range(math.ceil(_LINE_HEIGHT * scale + pen))]
    for start, end in segments:
        _ink(rows, complex(*start), complex(*end), pen / 2)
    return rows


def _points(stroke: str) -> list[_Point]:
    points = []
    for x, y, *arc in (map(float, word.split(",")) for word in stroke.split()):
        if not arc:
            points.append((x, y))
            continue
        across, down, start, end = arc
        count = math.ceil(abs(end - start) / _DEGREES_A_SEGMENT)
        angles = (math.radians(start + (end - start) * n / count) for n in range(count + 1))
        points += [(x + across * math.cos(angle), y - down * math.sin(angle)) for angle in angles]
    return points


def _ink(rows: list[bytearray], start: complex, end: complex, radius: float) -> None:
    """Shade each pixel by how far its center is from the line."""

    def span(a: float, b: float, limit: int) -> range:
        return range(max(0, int(min(a, b) - radius - 1)), min(limit, int(max(a, b) + radius + 2)))

    xs, ys = span(start.real, end.real, len(rows[0])), span(start.imag, end.imag, len(rows))
    path = end - start or 1e-9
    for y, x in product(ys, xs):
        along = (complex(x + 0.5, y + 0.5) - start) / path
        distance = abs((along - min(1, max(0, along.real))) * path)
        if distance < radius + 0.5:
            rows[y][x] = max(rows[y][x], round(min(1, radius + 0.5 - distance) * SHADES))

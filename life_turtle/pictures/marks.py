"""The explain view's marks, in pixels: a shape for each outcome, with the neighbor count on it."""

from collections.abc import Callable
from math import sqrt

from ..analysis.explanation import Outcome

# A shape is its half-width at each height. Both run from the center, 0, to the cell's side, 1.
_Shape = Callable[[float], float]
_SHAPES: dict[Outcome, _Shape] = {
    Outcome.UNDERPOPULATION: lambda y: sqrt(1 - y * y),  # A disk.
    Outcome.SURVIVAL: lambda y: 1,  # A square.
    Outcome.OVERPOPULATION: lambda y: 1.1 - abs(y),  # A diamond.
    Outcome.OTHER_DEATH: lambda y: (1.2 + y) / 2,  # A triangle.
    Outcome.BIRTH: lambda y: 1,  # A square, which gets hollowed out.
    Outcome.NO_BIRTH: lambda y: 0,
}

_LARGE_DIGITS = """
    .OOO. ..O.. .OOO. OOOO. ...O. OOOOO ..OO. OOOOO .OOO.
    O...O .OO.. O...O ....O ..OO. O.... .O... ....O O...O
    O...O ..O.. ....O ....O .O.O. OOOO. O.... ...O. O...O
    O...O ..O.. ...O. .OOO. O..O. ....O OOOO. ..O.. .OOO.
    O...O ..O.. ..O.. ....O OOOOO ....O O...O ..O.. O...O
    O...O ..O.. .O... ....O ...O. O...O O...O ..O.. O...O
    .OOO. .OOO. OOOOO OOOO. ...O. .OOO. .OOO. ..O.. .OOO.
"""
_SMALL_DIGITS = """
    OOO .O. OOO OOO O.O OOO OOO OOO OOO
    O.O OO. ..O ..O O.O O.. O.. ..O O.O
    O.O .O. OOO .OO OOO OOO OOO ..O OOO
    O.O .O. O.. ..O ..O ..O O.O ..O O.O
    OOO OOO OOO OOO ..O OOO OOO ..O OOO
"""
# The smallest marks that have room for each.
_FITS_LARGE_DIGIT, _FITS_SMALL_DIGIT = 13, 9


def mark(outcome: Outcome, size: int, paper: int, ink: int) -> list[bytearray]:
    """A square of pixels in the color `paper`, with the outcome's shape on it in `ink`."""
    rows = []
    for y in range(size):
        half_width = min(1, _SHAPES[outcome]((2 * y + 1) / size - 1))
        margin = round(size * (1 - half_width) / 2) if half_width else size
        rows.append(bytearray([ink] * (size - 2 * margin)).center(size, bytes([paper])))
    if outcome is Outcome.BIRTH:
        wall = max(1, round(size / 7))
        _fill(rows, wall, wall, size - 2 * wall, paper)
    return rows


def write_digit(rows: list[bytearray], digit: int, ink: int) -> None:
    """Put the digit in the middle of a mark, if the mark is large enough to show it."""
    size = len(rows)
    if size < _FITS_SMALL_DIGIT:
        return
    font = _LARGE_DIGITS if size >= _FITS_LARGE_DIGIT else _SMALL_DIGITS
    glyph = [line.split()[digit] for line in font.strip().splitlines()]
    dot = (size + 4) // _FITS_LARGE_DIGIT
    top, left = (size - len(glyph) * dot) // 2, (size - len(glyph[0]) * dot) // 2
    for y, line in enumerate(glyph):
        for x, pixel in enumerate(line):
            if pixel == "O":
                _fill(rows, top + y * dot, left + x * dot, dot, ink)


def _fill(rows: list[bytearray], top: int, left: int, side: int, color: int) -> None:
    for row in rows[top : top + side]:
        row[left : left + side] = bytes([color]) * side

"""The explain view's symbols: a shape for each outcome, with the neighbor count on it."""

import math
from collections.abc import Callable

from ..analysis.explanation import Outcome
from .lettering import SHADES, lettered

# A shape is its half-width at each height. Both run from the center, 0, to the cell's side, 1.
_Shape = Callable[[float], float]
_SHAPES: dict[Outcome, _Shape] = {
    Outcome.UNDERPOPULATION: lambda y: math.sqrt(1 - y * y),  # A disk.
    Outcome.SURVIVAL: lambda y: 1,  # A square.
    Outcome.OVERPOPULATION: lambda y: 1.1 - abs(y),  # A diamond.
    Outcome.OTHER_DEATH: lambda y: (1.2 + y) / 2,  # A triangle.
    Outcome.BIRTH: lambda y: 1,  # A square, which gets hollowed out.
    Outcome.NO_BIRTH: lambda y: 0,
}
_SMALLEST_WITH_DIGIT = 9
_SMALLEST_SMOOTHED = 14


def symbol(outcome: Outcome, size: int, shades: bytes) -> list[bytearray]:
    """A square of pixels with the outcome's shape on it. `shades` run from paper to ink."""
    rows = []
    for y in range(size):
        half_width = min(1, _SHAPES[outcome]((2 * y + 1) / size - 1))
        margin = size * (1 - half_width) / 2
        blank, shade = divmod(round(margin * SHADES), SHADES)
        if size < _SMALLEST_SMOOTHED:
            blank, shade = round(margin), 0
        side = bytes([shades[0]] * blank + ([shades[SHADES - shade]] if shade else []))
        row = side + shades[-1:] * (size - 2 * len(side)) + side[::-1]
        rows.append(bytearray(row if half_width and len(row) == size else shades[:1] * size))
    if outcome is Outcome.BIRTH:
        wall = max(1, round(size / 7))
        for each in rows[wall:-wall]:
            each[wall:-wall] = shades[:1] * (size - 2 * wall)
    return rows


def write_digit(rows: list[bytearray], digit: int, shades: bytes) -> None:
    """Put the digit in the middle of a symbol, if that is large enough to show it."""
    size = len(rows)
    if size >= _SMALLEST_WITH_DIGIT and digit <= 9:
        height = max(6, round(size * 0.45))
        height += (size - height) % 2
        glyph = lettered(str(digit), height)
        write_on(rows, glyph, (size - height) // 2, (size - len(glyph[0]) + 1) // 2, shades)


def write_on(
    rows: list[bytearray], text: list[bytearray], top: int, left: int, shades: bytes
) -> None:
    for row, strip in zip(rows[top:], text, strict=False):
        for x, shade in enumerate(strip, left):
            if shade:
                row[x] = shades[shade]

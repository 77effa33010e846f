"""Marks on top of a cell. Each has a shape of its own, as well as a color."""

from enum import Enum

from .theme import GREEN, ORANGE, VERMILION, Theme


def _circle(radius: float, turn: int = 1) -> list[complex]:
    return [radius * 1j ** (turn * n / 6) for n in range(25)]


# From -1 to 1 each way, with imaginary numbers counting downward.
_OUTLINES = {
    "dot": _circle(0.5),
    "ring": _circle(0.7) + _circle(0.42, turn=-1),
    "check": [-0.72 + 0.05j, -0.5 - 0.17j, -0.2 + 0.13j, 0.52 - 0.6j, 0.74 - 0.38j, -0.2 + 0.57j],
    "cross": [p * 1j**n for n in range(4) for p in (0.23, 0.7 + 0.47j, 0.47 + 0.7j)],
}


class Badge(Enum):
    DOT = "dot"
    CHECK = "check"
    RING = "ring"
    CROSS = "cross"

    def color(self, theme: Theme) -> str:
        return {"dot": theme.accent, "check": GREEN, "ring": ORANGE, "cross": VERMILION}[self.value]

    def polygon(self, left: int, top: int, side: int) -> list[tuple[int, int]]:
        """Its corners, in a square of so many pixels."""
        points = (complex(left, top) + (each + 1 + 1j) * side / 2 for each in _OUTLINES[self.value])
        return [(round(point.real), round(point.imag)) for point in points]

"""A verdict on how a board ends, as facts and in words."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from ..basics.names import readable
from ..basics.public import public
from ..basics.words import counted, listed, number, plural, shortened

_MOST_KINDS_NAMED = 3


@public
@dataclass(frozen=True)
class Fate:
    """What `fate()` found. `str(fate)` says it in words."""

    kind: Literal["dies", "settles", "oscillates", "travels", "stabilizes", "gun", "unknown"]
    # When the ending began; for "unknown", the last generation examined.
    generation: int
    period: int | None = None
    # (rows down, columns right) in one period.
    displacement: tuple[int, int] = (0, 0)
    # The first generation with a live cell on a clipped edge, if there was one.
    touched_edge: int | None = None
    # On the plane, for "stabilizes" and "unknown": the live cells at that generation.
    population: int | None = field(default=None, repr=False)
    # The name and count of each kind of ship that escapes, or that a gun fires in one period.
    ships: tuple[tuple[str, int], ...] = field(default=(), repr=False)

    # For a spaceship on a clipped board: what becomes of it at the edge.
    _crash: "Fate | None" = field(default=None, repr=False, compare=False)
    # For "unknown": why looking further ahead wouldn't help.
    _obstacle: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        if self._crash:
            return f"{flight_in_words(self)} {self._crash}"
        return f"{ending_in_words(self)} {edge_in_words(self)}".strip()


def real_ending(fate: Fate) -> Fate:
    return fate._crash or fate


def obstacle_to(fate: Fate) -> str:
    return fate._obstacle


def flight_in_words(fate: Fate) -> str:
    """Of a spaceship on a clipped board."""
    return f"{ending_in_words(fate).rstrip('.')}, until it hits the edge."


def ending_in_words(fate: Fate) -> str:
    when = f"generation {number(fate.generation, '')}"
    cells = counted(fate.population or 0, "cell")
    match fate.kind:
        case "dies":
            return f"Died out at {when}."
        case "settles":
            return f"Still since {when}."
        case "oscillates":
            return f"Oscillates with period {fate.period} since {when}."
        case "travels":
            return f"Spaceship with period {fate.period} since {when}, moving {_motion(fate)}."
        case "stabilizes":
            total = sum(count for _, count in fate.ships)
            kinds = [counted(count, _ship(name)) for name, count in fate.ships]
            ships = listed(kinds) if len(kinds) <= _MOST_KINDS_NAMED else f"{total} spaceships"
            verb = "escapes" if total == 1 else "escape"
            return f"Stabilizes at {when} with {cells}; {ships} {verb}."
        case "gun":
            ships = listed([plural(_ship(name)) for name, _ in fate.ships])
            return f"A gun with period {fate.period}, firing {ships}."
        case "unknown" if fate._obstacle:
            return f"No verdict: {fate._obstacle}."
        case "unknown" if fate.population is not None:
            return f"No verdict by {when}, with {cells}."
        case "unknown":
            return f"No verdict: the limit came first, at {when}."


def edge_in_words(fate: Fate) -> str:
    if fate.touched_edge is None:
        return ""
    return f"Life first touched the edge at generation {number(fate.touched_edge, '')}."


def _ship(label: str) -> str:
    return f"{shortened(label)} ship" if label.startswith("xq") else readable(label)


def _motion(fate: Fate) -> str:
    """Direction and speed, where c is one cell a generation."""
    down, right = fate.displacement
    moves = {"up": -down, "down": down, "left": -right, "right": right}
    direction = " and ".join(word for word, cells in moves.items() if cells > 0)
    near, far = sorted((abs(down), abs(right)))
    if 0 < near < far:
        return f"{direction} at ({far},{near})c/{fate.period} oblique"
    speed = Fraction(far, fate.period)
    cells = "" if speed.numerator == 1 else speed.numerator
    generations = "" if speed.denominator == 1 else f"/{speed.denominator}"
    return f"{direction} at {cells}c{generations} {'diagonal' if near else 'orthogonal'}"

"""Aiming the camera for a saved picture: which cells it shows, and for how long."""

from typing import NamedTuple

from ..basics.geometry import Box, Cell
from ..basics.progress import report_progress
from ..engine.orbit import Orbit
from ..engine.snapshot import Snapshot

_DEFAULT_GENERATIONS = 100
_MARGIN = 3


class Framing(NamedTuple):
    box: Box
    generations: int
    # To keep up with a spaceship, the box moves as it does.
    orbit: Orbit = Orbit(1, (0, 0))

    def box_at(self, generation: int) -> Box:
        return self.box.moved(*_drift(self.orbit, generation))


def _drift(orbit: Orbit, generation: int) -> Cell:
    period, (down, right) = orbit
    return down * generation // period, right * generation // period


def generations_for_a_loop(start: Snapshot) -> int:
    """One generation short of the return to the start, or else the default."""
    orbit = _loop(start)
    return orbit.period - 1 if orbit else _DEFAULT_GENERATIONS


def _loop(start: Snapshot) -> Orbit | None:
    """On the plane, coming back in another place will do."""
    now, (top, left) = start, start.bounds.corner
    for period in range(1, _DEFAULT_GENERATIONS + 1):
        now = now.after(1)
        if now.population == start.population:
            move = (0, 0) if start.has_edges else (now.bounds.top - top, now.bounds.left - left)
            if now.cells == start.cells.moved(*move):
                return Orbit(period, move)
    return None


def framing_of(start: Snapshot, generations: int, region: Box | None) -> Framing:
    """The region, or else the board, or else all that lives on the plane in that time."""
    if box := region or start.extent:
        return Framing(box, generations)
    orbit = _loop(start) if generations else None
    framing, now = Framing(start.bounds, generations, orbit or Orbit(1, (0, 0))), start
    box = now.bounds
    for generation in range(1, (orbit.period if orbit else generations) + 1):
        now, (down, right) = now.after(1), _drift(framing.orbit, generation)
        box |= now.bounds.moved(-down, -right)
        report_progress()
    return framing._replace(box=box.grown(max(_MARGIN, box.longer_side // 100)))

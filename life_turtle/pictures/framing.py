"""Aiming the camera for a saved picture: which cells it shows, and for how long."""

from typing import NamedTuple

from ..analysis.verdicts.find import find_fate
from ..basics.geometry import Box, Cell
from ..basics.progress import report_progress
from ..engine.orbit import Orbit
from ..engine.snapshot import Snapshot

DEFAULT_GENERATIONS = 100
_LONGEST_LOOP = 120
_MARGIN = 3
# A gun's picture has this many cells around it, and its stream gets so many laps to cross them.
_ROOM_FOR_A_STREAM, _MOST_LAPS_TO_FILL = 10, 30
_GENERATIONS_TO_FIND_A_GUN, _MOST_CELLS_OF_A_GUN = 600, 2000


class Framing(NamedTuple):
    box: Box
    generations: int
    # To keep up with a spaceship, the box moves as it does.
    orbit: Orbit = Orbit(1, (0, 0))

    def box_at(self, generation: int) -> Box:
        return self.box.moved(*_drift(self.orbit, generation))


class SeamlessLoop(NamedTuple):
    frames: int
    region: Box | None
    # The generations to leave out first, while a gun's stream fills the region.
    lead_in: int = 0


def _drift(orbit: Orbit, generation: int) -> Cell:
    period, (down, right) = orbit
    return down * generation // period, right * generation // period


def find_loop(start: Snapshot, region: Box | None) -> SeamlessLoop | None:
    """If the region repeats, or with none, if everything does or is a gun."""
    if region and (period := _period_within(region, start)):
        return SeamlessLoop(period, region)
    if not region and (orbit := _orbit(start)):
        return SeamlessLoop(orbit.period, None)
    if start.has_edges or start.population > _MOST_CELLS_OF_A_GUN:
        return None
    fate = find_fate(start, _GENERATIONS_TO_FIND_A_GUN)
    if fate.kind != "gun" or not fate.period:
        return None
    region = region or start.bounds.grown(_ROOM_FOR_A_STREAM)
    for lead_in in range(0, _MOST_LAPS_TO_FILL * fate.period, fate.period):
        if period := _period_within(region, start.after(lead_in)):
            return SeamlessLoop(period, region, lead_in)
    return None


def _period_within(region: Box, now: Snapshot) -> int | None:
    """It is watched for a good while, since something may yet fly in."""
    frames: list[object] = []
    while len(frames) <= 2 * _LONGEST_LOOP:
        # On the plane, the region may be too large for a bitmap.
        frames.append(now.bitmap(region) if now.has_edges else now.cells.clipped(region))
        now = now.after(1)
        report_progress()
    return next((p for p in range(1, _LONGEST_LOOP + 1) if frames[p:] == frames[:-p]), None)


def _orbit(start: Snapshot) -> Orbit | None:
    """On the plane, coming back in another place will do."""
    now, (top, left) = start, start.bounds.corner
    for period in range(1, _LONGEST_LOOP + 1):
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
    orbit = _orbit(start) if generations else None
    framing, now = Framing(start.bounds, generations, orbit or Orbit(1, (0, 0))), start
    box = now.bounds
    for generation in range(1, (orbit.period if orbit else generations) + 1):
        now, (down, right) = now.after(1), _drift(framing.orbit, generation)
        box |= now.bounds.moved(-down, -right)
        report_progress()
    return framing._replace(box=box.grown(max(_MARGIN, box.longer_side // 100)))

"""The way to a verdict, on a board or on the plane."""

from typing import TypeAlias

from ...engine.bounded import BoardSnapshot
from ...engine.snapshot import Snapshot
from ..fate import Fate
from ..limits import DEFAULT_LIMIT, PLANE_LIMIT
from .board_watcher import BoardWatcher
from .plane_watcher import PlaneWatcher

Watcher: TypeAlias = BoardWatcher | PlaneWatcher


def watcher_for(start: Snapshot, touched_edge: int | None = None) -> Watcher:
    return (
        BoardWatcher(start, touched_edge)
        if isinstance(start, BoardSnapshot)
        else PlaneWatcher(start)
    )


def default_limit(start: Snapshot) -> int:
    return DEFAULT_LIMIT if start.has_edges else PLANE_LIMIT


def find_fate(start: Snapshot, limit: int) -> Fate:
    """The first verdict within `limit` generations of `start`."""
    return _verdict_of(watcher_for(start), start.generation + limit)


def find_ending(start: Snapshot, limit: int, *, is_random: bool = False) -> tuple[Fate, Snapshot]:
    """That verdict, and the generation that it names.

    Of a chosen pattern, it is worth saying that it is a spaceship. A random board is followed on.
    """
    watcher, until = watcher_for(start), start.generation + limit
    fate = _verdict_of(watcher, until)
    if is_random and is_heading_for_a_wall(fate, start):
        fate = watcher.fate_at(watcher.look_ahead(until))
        if fate.kind == "travels":
            fate = Fate("unknown", until, touched_edge=fate.touched_edge)
    nearest = next(c for c in reversed(watcher.checkpoints) if c.generation <= fate.generation)
    return fate, nearest.after(fate.generation - nearest.generation)


def is_heading_for_a_wall(fate: Fate, now: Snapshot) -> bool:
    """On a clipped board, a spaceship is not how the run ends."""
    return fate.kind == "travels" and now.has_edges and not now.wraps


def _verdict_of(watcher: Watcher, until: int) -> Fate:
    return watcher.fate_at(watcher.look_ahead(until, stop_at_verdict=True))

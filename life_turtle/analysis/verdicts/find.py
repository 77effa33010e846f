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


def find_ending(start: Snapshot, limit: int) -> tuple[Fate, Snapshot]:
    """That verdict, and the generation that it names."""
    fate = _verdict_of(watcher := watcher_for(start), start.generation + limit)
    nearest = next(c for c in reversed(watcher.checkpoints) if c.generation <= fate.generation)
    return fate, nearest.after(fate.generation - nearest.generation)


def _verdict_of(watcher: Watcher, until: int) -> Fate:
    return watcher.fate_at(watcher.look_ahead(until, stop_at_verdict=True))

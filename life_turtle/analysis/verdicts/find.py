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
    watcher = watcher_for(start)
    reached = watcher.look_ahead(start.generation + limit, stop_at_verdict=True)
    return watcher.fate_at(reached)

"""The way to a verdict, on a board or on the plane."""

from dataclasses import replace
from typing import TypeAlias

from ...engine.bounded import BoardSnapshot
from ...engine.snapshot import Snapshot
from ..fate import Fate, obstacle_to, real_ending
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
    """The first verdict within `limit` generations of `start`, and for a spaceship, its crash."""
    return _follow(start, limit)[0]


def find_ending(start: Snapshot, limit: int) -> tuple[Fate, Snapshot]:
    """That verdict, and the generation at which the run really ends."""
    fate, watcher = _follow(start, limit)
    return fate, _snapshot_at(watcher, real_ending(fate).generation)


def _follow(start: Snapshot, limit: int) -> tuple[Fate, Watcher]:
    watcher, until = watcher_for(start), start.generation + limit
    seen = watcher.look_ahead(until, stop_at_verdict=True)
    fate = watcher.fate_at(seen)
    if not is_heading_for_a_wall(fate, start):
        return fate, watcher
    if start.follows_the_rule:
        near = _flown_to_the_wall(_snapshot_at(watcher, seen), fate, until)
        watcher = watcher_for(near, fate.touched_edge)
    crash = watcher.fate_at(watcher.look_ahead(until))
    if obstacle_to(crash):
        return crash, watcher
    if crash.kind == "travels":
        crash = Fate("unknown", until, touched_edge=crash.touched_edge)
    return replace(fate, _crash=crash), watcher


def _flown_to_the_wall(now: Snapshot, flight: Fate, until: int) -> Snapshot:
    """The whole periods of free flight need no stepping: the cells only move."""
    assert now.extent and flight.period
    (down, right), board, box = flight.displacement, now.extent, now.bounds.grown(flight.period + 1)
    gaps = [(-down, box.top), (down, board.bottom - box.bottom)]
    gaps += [(-right, box.left), (right, board.right - box.right)]
    in_time = (until - now.generation) // flight.period
    laps = max(0, min(in_time, *(gap // speed for speed, gap in gaps if speed > 0)))
    moved = now.edited(remove=now.cells, add=now.cells.moved(laps * down, laps * right))
    return replace(moved, generation=now.generation + laps * flight.period)


def _snapshot_at(watcher: Watcher, generation: int) -> Snapshot:
    nearest = next(c for c in reversed(watcher.checkpoints) if c.generation <= generation)
    return nearest.after(generation - nearest.generation)


def is_heading_for_a_wall(fate: Fate, now: Snapshot) -> bool:
    """On a clipped board, a spaceship is not how the run ends."""
    return fate.kind == "travels" and now.has_edges and not now.wraps

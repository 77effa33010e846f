"""Watching a board, generation by generation, until its fate is certain.

A generation is remembered by a digest of its cells. A period that outlasts those memories is found
against a few whole checkpoints, so that memory stays bounded however long the run.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, OrderedDict
from dataclasses import replace
from typing import TypeVar

from ...basics.geometry import Cell
from ...basics.progress import report_progress, reporting_to
from ...engine.bitmap import Bitmap
from ...engine.bounded import BoardSnapshot
from ...engine.orbit import orbit_of
from ...engine.shape import shape_of
from ...engine.snapshot import Snapshot
from ...rules.rule import fills_empty_space
from ..fate import Fate

_REMEMBERED = 2**15
_BYTES_PER_MEMORY = 300
_CHECKPOINTS = 64
_UNPREDICTABLE = "this step uses chance, or doesn't always do the same to the same cells"
_CHECKPOINT_BYTES = 8 * 2**20
# A user's own step may depend on more than the cells, so a cycle must last this long to count.
_GENERATIONS_TO_CONFIRM = 30


class BoardWatcher:
    """Follows one unedited run."""

    def __init__(self, start: BoardSnapshot, touched_edge: int | None = None) -> None:
        self._trail = _Trail(start)
        # For each shape: when and where it was last seen. For each shape and place: when.
        self._shapes: OrderedDict[bytes, tuple[int, Cell]] = OrderedDict()
        self._boards: OrderedDict[tuple[bytes, Cell], int] = OrderedDict()
        self._failed_flights: Counter[int] = Counter()
        self._touched_edge = None if start.wrap else touched_edge
        # Each change of verdict with its generation. A spaceship's is withdrawn when it crashes.
        self._verdicts: list[tuple[int, Fate | None]] = [(start.generation - 1, None)]
        # Under a user's own step: the cycle that it seems to be in, and when that was first seen.
        self._cycle: tuple[Fate, int] | None = None
        self._is_unpredictable = False
        self._see(start)

    @property
    def byte_count(self) -> int:
        """Roughly the memory in use."""
        return self._trail.byte_count + len(self._boards) * _BYTES_PER_MEMORY

    @property
    def checkpoints(self) -> list[BoardSnapshot]:
        return self._trail.checkpoints

    def fate_at(self, generation: int) -> Fate:
        """What was known when the run reached `generation`."""
        verdict = next(fate for when, fate in reversed(self._verdicts) if when <= generation)
        fate = verdict if verdict and self.has_seen(generation) else Fate("unknown", generation)
        if self._is_unpredictable:
            fate = Fate("unknown", generation, _obstacle=_UNPREDICTABLE)
        if self._touched_edge is not None and self._touched_edge <= generation:
            return replace(fate, touched_edge=self._touched_edge)
        return fate

    def has_seen(self, generation: int) -> bool:
        return self._finished or generation <= self._latest.generation

    def see(self, now: Snapshot) -> None:
        """Spare the watcher the work of computing the next generation for itself."""
        is_next = not self._finished and now.generation == self._latest.generation + 1
        if is_next and isinstance(now, BoardSnapshot):
            self._see(now)

    def look_ahead(self, until: int, *, stop_at_verdict: bool = False) -> int:
        """Follow the run as far as generation `until`, and tell where that stopped.

        Under a user's own step, it also stops once a cycle is confirmed.
        """
        first = self._latest.generation
        while self._is_confirming or not self.has_seen(until):
            if self._verdicts[-1][1] and (stop_at_verdict or self._cycle):
                break
            self.see(self._latest.after(1))  # While this was paused, the window may have got there.
            report_progress(self._latest.generation - first, until - first)
        return self._latest.generation

    def _see(self, now: BoardSnapshot) -> None:
        self._latest = now
        if self._touched_edge is None and now.touches_edge:
            self._touched_edge = now.generation
        verdict = self._judge(now)
        if not now.follows_the_rule:
            verdict = self._confirmed(now, verdict)
        if verdict != self._verdicts[-1][1]:
            self._verdicts.append((now.generation, verdict))
        # Only a spaceship on a clipped board has more ahead of it.
        is_final = verdict is not None and (verdict.kind != "travels" or now.wrap)
        # A user's own step is watched for as long as it runs, in case it breaks its habit.
        self._finished: bool = self._is_unpredictable or (is_final and now.follows_the_rule)
        self._trail.add(now)

    def _confirmed(self, now: BoardSnapshot, verdict: Fate | None) -> Fate | None:
        """A board that comes again proves a cycle only if its step goes by the cells alone."""
        period = (verdict.period or 1) if verdict and verdict.kind != "travels" else None
        has_left_it = self._cycle is not None and period != (self._cycle[0].period or 1)
        self._is_unpredictable = now.is_by_chance or has_left_it
        if not (verdict and period):
            return verdict
        self._cycle = cycle, seen_at = self._cycle or (verdict, now.generation)
        return cycle if now.generation >= seen_at + _GENERATIONS_TO_CONFIRM else None

    @property
    def _is_confirming(self) -> bool:
        return self._cycle is not None and not (self._finished or self._verdicts[-1][1])

    def _judge(self, now: BoardSnapshot) -> Fate | None:
        if not now.alive and not fills_empty_space(now.rule) and now.follows_the_rule:
            return Fate("dies", now.generation)
        shape = shape_of(now.alive, now.wrap)
        same_shape = _swap(self._shapes, shape.key, (now.generation, shape.place))
        same_board = _swap(self._boards, (shape.key, shape.place), now.generation)
        if same_board is not None:
            return _cycle(now, same_board, now.generation - same_board)
        if len(self._boards) == _REMEMBERED and (inside := self._trail.find(now)) is not None:
            period = now.generation - inside
            return _cycle(now, self._trail.start_of_cycle(inside, period), period)
        if same_shape is None or shape.whole is None:
            return None
        since, place = same_shape
        period, ship = now.generation - since, self._verdicts[-1][1]
        if ship and ship.period == period:
            return ship
        flight = self._flight(now, shape.whole, period)
        earlier = now.alive.rolled(place[0] - shape.place[0], place[1] - shape.place[1])
        if flight and earlier.rolled(*flight) == now.alive:
            return Fate("travels", since, period, flight)
        return None

    def _flight(self, now: BoardSnapshot, cells: Bitmap, period: int) -> Cell | None:
        """How far the cells move in `period`, if they would be a spaceship in open space too."""
        # Two ships at different speeds on a torus would fail this test in every generation. So
        # after each failure, wait twice as long before trying again.
        self._failed_flights[period] += 1
        if period > 8 and self._failed_flights[period].bit_count() > 1:
            return None
        with reporting_to(None):  # A generation that is half seen must not be paused.
            orbit = orbit_of(cells, now.rule, period, room=now.extent.longer_side)
        if not orbit or orbit.period != period or orbit.displacement == (0, 0):
            return None
        del self._failed_flights[period]
        return orbit.displacement


_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def _swap(memories: OrderedDict[_Key, _Value], key: _Key, value: _Value) -> _Value | None:
    """Remember the value, and give the one that it replaces."""
    earlier = memories.pop(key, None)
    memories[key] = value
    if len(memories) > _REMEMBERED:
        memories.popitem(last=False)
    return earlier


def _cycle(now: Snapshot, since: int, period: int) -> Fate:
    if period == 1 and not now.population and not now.follows_the_rule:
        return Fate("dies", since)
    return Fate("settles" if period == 1 else "oscillates", since, period)


class _Trail:
    """Evenly spaced checkpoints of a run, thinned out as it grows."""

    def __init__(self, start: BoardSnapshot) -> None:
        self.checkpoints = [start]
        self._spacing = 1
        self._most = max(2, min(_CHECKPOINTS, _CHECKPOINT_BYTES // start.byte_count))

    @property
    def byte_count(self) -> int:
        return len(self.checkpoints) * self.checkpoints[0].byte_count

    def add(self, now: BoardSnapshot) -> None:
        if now.generation == self.checkpoints[-1].generation + self._spacing:
            self.checkpoints.append(now)
        if len(self.checkpoints) > self._most:
            del self.checkpoints[1::2]
            self._spacing *= 2

    def find(self, now: BoardSnapshot) -> int | None:
        """The generation of the checkpoint with the same cells, if there is one."""
        same = (each for each in self.checkpoints if each.alive == now.alive)
        return next((each.generation for each in same), None)

    def start_of_cycle(self, inside: int, period: int) -> int:
        """The first generation that recurs, given a later one that does."""

        def recurs(generation: int) -> bool:
            return self._at(generation).alive == self._at(generation + period).alive

        start = self.checkpoints[0].generation
        with reporting_to(None):
            return start + bisect_left(range(start, inside), True, key=recurs)

    def _at(self, generation: int) -> BoardSnapshot:
        checkpoint = next(c for c in reversed(self.checkpoints) if c.generation <= generation)
        return checkpoint.after(generation - checkpoint.generation)

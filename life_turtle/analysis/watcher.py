"""Watching a board, generation by generation, until its fate is certain.

Hashes only suggest where to look. Every verdict rests on comparing the cells themselves, which
are recomputed from a few checkpoints, so that memory stays bounded however long the run.
"""

from bisect import bisect_left
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import replace

from ..engine.layout import Cell, Layout
from ..engine.snapshot import Progress, Snapshot, no_progress
from .fate import Fate

_RECENT_HASHES = 8192
_BYTES_PER_HASH = 200
_CHECKPOINTS = 64
_CHECKPOINT_BYTES = 8 * 2**20


def find_fate(start: Snapshot, limit: int, progress: Progress = no_progress) -> Fate:
    """The first verdict within `limit` generations of `start`."""
    watcher, now = Watcher(start), start
    for done in range(limit):
        if watcher.fate_at(now.generation).kind != "unknown":
            break
        now = now.after(1)
        watcher.see(now)
        progress(done + 1, limit)
    return watcher.fate_at(now.generation)


class Watcher:
    """Follows one unedited run. Show it each generation in turn; repeats are ignored."""

    def __init__(self, start: Snapshot, touched_edge: int | None = None) -> None:
        self._trail = _Trail(start)
        self._last_seen: OrderedDict[Hashable, int] = OrderedDict()
        self._latest = start.generation - 1
        self._touched_edge = None if start.grid.wrap else touched_edge
        # Each change of verdict with its generation. A spaceship's is withdrawn when it crashes.
        self._verdicts: list[tuple[int, Fate | None]] = [(self._latest, None)]
        self._finished = False
        self.see(start)

    @property
    def byte_count(self) -> int:
        """Roughly the memory in use."""
        return self._trail.byte_count + len(self._last_seen) * _BYTES_PER_HASH

    def fate_at(self, generation: int) -> Fate:
        """What was known when the run reached `generation`."""
        verdict = next(fate for when, fate in reversed(self._verdicts) if when <= generation)
        fate = verdict or Fate("unknown", generation)
        if self._touched_edge is not None and self._touched_edge <= generation:
            return replace(fate, touched_edge=self._touched_edge)
        return fate

    def see(self, now: Snapshot) -> None:
        if self._finished or now.generation <= self._latest:
            return
        self._latest = now.generation
        if self._touched_edge is None and not now.grid.wrap and now.bits & now.grid.edge:
            self._touched_edge = now.generation
        verdict = self._judge(now)
        if verdict != self._verdicts[-1][1]:
            self._verdicts.append((now.generation, verdict))
        # Only a spaceship on a clipped board has more ahead of it.
        self._finished = verdict is not None and (verdict.kind != "travels" or now.grid.wrap)
        self._trail.add(now)

    def _judge(self, now: Snapshot) -> Fate | None:
        if not now.bits and 0 not in now.rule.births:
            return Fate("dies", now.generation)
        shape, place = now.grid.shape(now.bits)
        fingerprint = _fingerprint(shape)
        same_shape = self._remember(fingerprint)
        same_board = self._remember((fingerprint, place))
        if same_board is None and len(self._last_seen) == _RECENT_HASHES:
            same_board = self._trail.find(now.bits)  # The period may outlast the hashes.
        if same_board is not None and self._trail.at(same_board).bits == now.bits:
            return self._cycle(same_board, now.generation - same_board)
        if same_shape is None:
            return None
        ship = self._verdicts[-1][1]
        if ship and ship.period == now.generation - same_shape:
            return ship
        return self._spaceship(same_shape, now)

    def _remember(self, key: Hashable) -> int | None:
        """Note that `key` describes this generation, and tell which one it last described."""
        earlier = self._last_seen.pop(key, None)
        self._last_seen[key] = self._latest
        if len(self._last_seen) > _RECENT_HASHES:
            self._last_seen.popitem(last=False)
        return earlier

    def _cycle(self, inside: int, period: int) -> Fate:
        """The verdict on a run that is known to repeat from generation `inside` on."""

        def repeats(generation: int) -> bool:
            return self._trail.at(generation).bits == self._trail.at(generation + period).bits

        since, start = inside, self._trail.start
        if since > start and repeats(since - 1):
            since = start + bisect_left(range(start, inside), True, key=repeats)
        return Fate("settles" if period == 1 else "oscillates", since, period)

    def _spaceship(self, since: int, now: Snapshot) -> Fate | None:
        """The verdict, if the board is generation `since` again after a real flight."""
        period, grid = now.generation - since, now.grid
        flight = _flight_in_the_open(now, period)
        if flight is None:
            return None
        shape, (row, col) = grid.shape(self._trail.at(since).bits)
        arrival = (row + flight[0]) % grid.height, (col + flight[1]) % grid.width
        if grid.shape(now.bits) != (shape, arrival):
            return None
        return Fate("travels", since, period, flight)


def _fingerprint(bits: int) -> int:
    # An int's own hash is a remainder, which regular patterns share too easily.
    return hash(bits.to_bytes(bits.bit_length() // 8 + 1, "little"))


def _flight_in_the_open(now: Snapshot, period: int) -> Cell | None:
    """How far the cells move in `period` with no edge to lean on, if they are such a ship."""
    if 0 in now.rule.births:  # Empty space itself comes alive.
        return None
    bits, _ = now.grid.in_one_piece(now.bits)
    rows, cols = now.grid.bounds(bits)
    margin = min(period, max(now.grid.width, now.grid.height)) + 1
    space = Layout(len(cols) + 2 * margin, len(rows) + 2 * margin, wrap=False)
    bits = space.moved(space.pack(now.grid.unpack(bits, rows, cols)), margin, margin)
    shape, (from_row, from_col) = space.shape(bits)
    step = space.stepper(now.rule)
    for generation in range(1, period + 1):
        bits = step(bits)
        if not bits or bits & space.edge:
            return None
        reached, (row, col) = space.shape(bits)
        if reached == shape:
            flight = row - from_row, col - from_col
            return flight if generation == period and flight != (0, 0) else None
    return None


class _Trail:
    """Evenly spaced checkpoints of a run, thinned out as it grows."""

    def __init__(self, start: Snapshot) -> None:
        self.start = start.generation
        self._checkpoints = [start]
        self._spacing = 1
        self._most = max(2, min(_CHECKPOINTS, _CHECKPOINT_BYTES // start.grid.byte_count))

    @property
    def byte_count(self) -> int:
        return len(self._checkpoints) * self._checkpoints[0].grid.byte_count

    def add(self, now: Snapshot) -> None:
        if now.generation == self._checkpoints[-1].generation + self._spacing:
            self._checkpoints.append(now)
        if len(self._checkpoints) > self._most:
            del self._checkpoints[1::2]
            self._spacing *= 2

    def at(self, generation: int) -> Snapshot:
        index = min((generation - self.start) // self._spacing, len(self._checkpoints) - 1)
        checkpoint = self._checkpoints[index]
        return checkpoint.after(generation - checkpoint.generation)

    def find(self, bits: int) -> int | None:
        """The generation of the checkpoint with these cells, if there is one."""
        return next((each.generation for each in self._checkpoints if each.bits == bits), None)

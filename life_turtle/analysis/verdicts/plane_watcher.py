"""Watching the plane: leaping from checkpoint to checkpoint, and trying to prove an ending."""

from __future__ import annotations

from ...basics.progress import as_part_of
from ...basics.words import number
from ...engine.snapshot import Snapshot
from ..fate import Fate
from .proofs import Run

_FIRST_LEAP = 64
_FIRST_LOOK_FOR_GUNS, _FIRST_LOOK_FOR_LONG_CYCLES = 256, 1024
_MOST_CELLS_STUDIED = 100_000
_LIMIT = f"and the limit for a verdict on the plane is {_MOST_CELLS_STUDIED:,}"
_BYTES_OF_CHAOS = 400_000


class PlaneWatcher:
    """Follows one unedited run. Unlike a board's watcher, it may know the ending in advance."""

    def __init__(self, start: Snapshot) -> None:
        self.checkpoints = [start]
        self._verdict: Fate | None = None
        self._has_looked = self._gave_up = False

    @property
    def byte_count(self) -> int:
        return sum(each.byte_count for each in self.checkpoints)

    def fate_at(self, generation: int) -> Fate:
        """What someone who had watched as far as `generation` would know."""
        verdict, latest = self._verdict, self.checkpoints[-1]
        if verdict and verdict.generation + (verdict.period or 0) <= generation:
            return verdict
        population = latest.population if latest.generation == generation else None
        obstacle = ""
        if population and population > _MOST_CELLS_STUDIED:
            obstacle = f"at generation {generation} it has {number(population)} cells, {_LIMIT}"
        return Fate("unknown", generation, population=population, _obstacle=obstacle)

    def has_seen(self, generation: int) -> bool:
        is_far_enough = self._has_looked and generation <= self.checkpoints[-1].generation
        return self._verdict is not None or self._gave_up or is_far_enough

    def see(self, now: Snapshot) -> None:
        """Single generations tell it nothing."""

    def look_ahead(self, until: int, *, stop_at_verdict: bool = False) -> int:
        """Follow the run to generation `until`, and tell where that stopped.

        It overshoots to a checkpoint of its own choosing, unless it is asked just for the verdict.
        """
        start = self.checkpoints[0]

        while not self.has_seen(until):
            latest = self.checkpoints[-1]
            elapsed = latest.generation - start.generation
            leap = max(_FIRST_LEAP, 1 << elapsed.bit_length() >> 2)
            is_last = stop_at_verdict and latest.generation + leap >= until
            with as_part_of(elapsed, until - start.generation):
                now = latest.after(until - latest.generation if is_last else leap)
                checkpoints = [*self.checkpoints, now]
                self._verdict = _judge(checkpoints, is_last)
            self.checkpoints, self._has_looked = checkpoints, True
            is_chaos = now.byte_count > max(_BYTES_OF_CHAOS, 2 * start.byte_count)
            self._gave_up = is_chaos and now.population > _MOST_CELLS_STUDIED
        known = self.fate_at(until).kind != "unknown"
        return until if known else min(until, self.checkpoints[-1].generation)


def _judge(checkpoints: list[Snapshot], is_last: bool) -> Fate | None:
    """Proofs are costly, so each is tried only when it has a fair chance."""
    now, run = checkpoints[-1], Run(checkpoints)
    elapsed = now.generation - checkpoints[0].generation
    if now.population > _MOST_CELLS_STUDIED:
        return None
    is_milestone = is_last or elapsed.bit_count() == 1
    is_late = is_last or (is_milestone and elapsed >= _FIRST_LOOK_FOR_LONG_CYCLES)
    # Most objects have a period that divides every leap, so their population stays the same.
    is_steady = any(each.population == now.population for each in checkpoints[-3:-1])
    fate = run.as_objects() if is_steady or is_late else None
    if fate or not is_milestone:
        return fate
    earlier = checkpoints[max(0, len(checkpoints) - 3)]
    if elapsed >= _FIRST_LOOK_FOR_GUNS and now.population > earlier.population:
        fate = run.as_gun()
    is_spreading = now.bounds.longer_side > earlier.bounds.longer_side + elapsed // 16
    if not fate and elapsed >= _FIRST_LOOK_FOR_LONG_CYCLES and not is_spreading:
        fate = run.as_one_cycle()
    return fate

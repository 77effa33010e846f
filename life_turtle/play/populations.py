"""The population over a whole run, in bounded memory."""

from __future__ import annotations

import operator
from functools import reduce
from itertools import count, groupby
from typing import NamedTuple, TypeAlias, cast

MOST_SAMPLES = 10_000
_STRETCHES = 1000
_BYTES_PER_SAMPLE = 140

Sample: TypeAlias = tuple[int, int]


class PopulationLog(NamedTuple):
    """Immutable, and sharing its past with the log that it grew from, so Back and Undo are free."""

    generation: int
    population: int
    earlier: PopulationLog | None = None
    length: int = 1

    def then(self, generation: int, population: int) -> PopulationLog:
        """With another sample, which replaces any from that generation or later."""
        log: PopulationLog | None = self
        while log and log.generation >= generation:
            log = log.earlier
        if log and log.length >= MOST_SAMPLES:
            first, *rest = thinned(log.samples())
            log = reduce(lambda log, sample: log.then(*sample), rest, PopulationLog(*first))
        return PopulationLog(generation, population, log, log.length + 1 if log else 1)

    @property
    def byte_count(self) -> int:
        return self.length * _BYTES_PER_SAMPLE

    def samples(self, most: int = MOST_SAMPLES) -> list[Sample]:
        """The latest (generation, population) pairs, oldest first."""
        samples, log = list[Sample](), cast("PopulationLog | None", self)
        while log and len(samples) < most:
            samples.append((log.generation, log.population))
            log = log.earlier
        return samples[::-1]


def thinned(samples: list[Sample], stretches: int = _STRETCHES) -> list[Sample]:
    """The two ends, and the lowest and the highest of each stretch, so that no peak is lost."""
    start, span = samples[0][0], samples[-1][0] - samples[0][0] + 1
    kept = {samples[0], samples[-1]}
    for _, group in groupby(samples, lambda sample: (sample[0] - start) * stretches // span):
        stretch = list(group)
        kept |= {extreme(stretch, key=operator.itemgetter(1)) for extreme in (min, max)}
    return sorted(kept)


def ticks(low: int, high: int, most: int) -> range:
    """Round numbers for an axis.

    >>> list(ticks(0, 1103, 6))
    [0, 200, 400, 600, 800, 1000]
    """
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) // step < most)
    return range(-(-low // step) * step, high + 1, step)

"""The population over a whole run, in bounded memory."""

from __future__ import annotations

import operator
from functools import reduce
from itertools import groupby
from typing import NamedTuple, cast

MOST_SAMPLES = 10_000
_STRETCHES = 1000
_BYTES_PER_SAMPLE = 200


class Sample(NamedTuple):
    generation: int
    population: int
    # Every generation from this one on was seen. So a change in it marks a jump.
    seen_since: int


class PopulationLog(NamedTuple):
    """Immutable, and sharing its past with the log that it grew from, so Back and Undo are free."""

    latest: Sample
    earlier: PopulationLog | None = None
    length: int = 1

    @staticmethod
    def starting(generation: int, population: int) -> PopulationLog:
        return PopulationLog(Sample(generation, population, generation))

    def then(self, generation: int, population: int) -> PopulationLog:
        """With another sample, which replaces any from that generation or later."""
        log: PopulationLog | None = self
        since = generation
        while log and log.latest.generation >= generation:
            since, log = min(since, log.latest.seen_since), log.earlier
        if log and log.latest.generation == generation - 1:
            since = log.latest.seen_since
        if log and log.length >= MOST_SAMPLES:
            log = reduce(_extended, thinned(log.samples()), cast("PopulationLog | None", None))
        return _extended(log, Sample(generation, population, since))

    @property
    def byte_count(self) -> int:
        return self.length * _BYTES_PER_SAMPLE

    def samples(self) -> list[Sample]:
        """Oldest first."""
        samples, log = list[Sample](), cast("PopulationLog | None", self)
        while log:
            samples.append(log.latest)
            log = log.earlier
        return samples[::-1]


def _extended(log: PopulationLog | None, sample: Sample) -> PopulationLog:
    return PopulationLog(sample, log, log.length + 1 if log else 1)


def unbroken_stretches(samples: list[Sample]) -> list[list[Sample]]:
    """A chart may join the samples within each, but knows nothing of what lies between them."""
    return [list(group) for _, group in groupby(samples, lambda sample: sample.seen_since)]


def thinned(samples: list[Sample], stretches: int = _STRETCHES) -> list[Sample]:
    """The two ends, and the lowest and the highest of each stretch, so that no peak is lost."""
    start, span = samples[0][0], samples[-1][0] - samples[0][0] + 1
    kept = {samples[0], samples[-1]}
    for _, group in groupby(samples, lambda sample: (sample[0] - start) * stretches // span):
        stretch = list(group)
        kept |= {extreme(stretch, key=operator.itemgetter(1)) for extreme in (min, max)}
    return sorted(kept)

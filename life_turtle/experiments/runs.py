"""Running each random board to its verdict, on every core."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

from ..analysis.fate import real_ending
from ..analysis.objects.census import census_at_the_end
from ..analysis.verdicts.find import default_limit, find_ending
from ..api.world import freeze, random_world
from ..basics.collector import collector_paused
from ..basics.soup import Soup
from ..basics.validation import TooLargeError
from ..defaults import SIZE
from ..rules.rule import CONWAY, Rule
from .processes import in_processes

_LARGEST_BATCH = 8


class Run(NamedTuple):
    soup: Soup
    kind: str
    generation: int
    period: int | None
    population: int | None
    census: Counter[str]

    @property
    def has_verdict(self) -> bool:
        return self.kind != "unknown"


@dataclass(frozen=True)
class Experiment:
    densities: Sequence[float]
    # How many boards there are for each density.
    count: int
    seed: int
    size: tuple[int, int] = (SIZE, SIZE)
    rule: Rule = CONWAY
    wrap: bool = False
    endless: bool = False
    limit: int | None = None
    with_census: bool = False

    def soups(self) -> list[Soup]:
        """The densities take turns, so that an experiment that is cut short has some of each."""
        chance, seeds = random.Random(self.seed), dict[int, None]()
        while len(seeds) < self.count:
            seeds[int(chance.random() * 10**9)] = None
        return [Soup(seed, density) for seed in seeds for density in self.densities]

    def run(self, soup: Soup) -> Run:
        start = freeze(random_world(soup, self.size, self.rule, self.wrap, self.endless))
        try:
            limit = default_limit(start) if self.limit is None else self.limit
            with collector_paused():
                found, last = find_ending(start, limit)
                fate = real_ending(found)
            is_wanted = self.with_census and fate.kind != "unknown"
            census = census_at_the_end(last, fate) if is_wanted else Counter()
        except TooLargeError:
            return Run(soup, "unknown", 0, None, None, Counter())
        return Run(soup, fate.kind, fate.generation, fate.period, last.population, census)

    def running(self) -> AbstractContextManager[Iterator[Run]]:
        """Each run as it finishes, in any order. Leaving the block ends all the processes."""
        soups = self.soups()
        # Each message to a process takes as long as a quick run, so those go a few at a time.
        is_quick = not self.endless and max(self.size) <= SIZE
        step = min(_LARGEST_BATCH, 1 + len(soups) // 64) if is_quick else 1
        return in_processes(self.run, [soups[at : at + step] for at in range(0, len(soups), step)])

    def in_order(self, runs: Sequence[Run]) -> list[Run]:
        """By density, and then as they were started, whichever finished first."""
        places = {soup: place for place, soup in enumerate(self.soups())}
        return sorted(runs, key=lambda r: (self.densities.index(r.soup.density), places[r.soup]))

    @property
    def size_in_words(self) -> str:
        """As --size takes it."""
        width, height = self.size
        return str(width) if width == height else f"{width}x{height}"

    @property
    def edges(self) -> str:
        return "endless" if self.endless else "wrap" if self.wrap else "clipped"

    def flags(self) -> str:
        """With a run's density and seed, these open its board."""
        is_needed = {
            f"--size {self.size_in_words}": self.size != (SIZE, SIZE),
            f"--rule {self.rule}": self.rule != CONWAY,
            f"--{self.edges}": self.edges != "clipped",
        }
        return " ".join(flag for flag in is_needed if is_needed[flag])

"""Random starts, which Life players call soups."""

from __future__ import annotations

import random
from typing import NamedTuple

DEFAULT_DENSITY = 1 / 7


class Soup(NamedTuple):
    """All that it takes to get the same random cells again."""

    # None once the cells have been changed.
    seed: int | None
    density: float

    @staticmethod
    def of(seed: int | None, density: float) -> Soup:
        if not 0 <= density <= 1:
            raise ValueError(f"density must be from 0 to 1, not {density}")
        return Soup(random.randrange(10**9) if seed is None else seed, float(density))

    def rows(self, width: int, height: int) -> list[list[int]]:
        # Of all the methods of Random, only this one gives the same numbers in every Python.
        chance, density = random.Random(self.seed).random, self.density
        return [[1 if chance() < density else 0 for _ in range(width)] for _ in range(height)]

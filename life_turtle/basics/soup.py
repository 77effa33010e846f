"""Random starts, which Life players call soups."""

from __future__ import annotations

import random
from typing import NamedTuple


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

"""The numbers along the axis of a chart."""

from itertools import count


def ticks(low: int, high: int, most: int) -> range:
    """Round numbers for an axis.

    >>> list(ticks(0, 1103, 6))
    [0, 200, 400, 600, 800, 1000]
    """
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) // step < most)
    return range(-(-low // step) * step, high + 1, step)

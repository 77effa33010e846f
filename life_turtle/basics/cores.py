"""How many processes are worth running at once."""

import os

_MOST_ON_WINDOWS = 61  # It can't wait for more processes than this at a time.


class ProcessEndedError(Exception):
    """A process that had some of the work ended before that was done."""


def usable_cores() -> int:
    """A container, or `taskset`, may allow fewer than the machine has."""
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, _MOST_ON_WINDOWS)

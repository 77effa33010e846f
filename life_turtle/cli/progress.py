"""A line on the terminal that counts up while long work goes on."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..snapshot import Progress, no_progress

_QUIET_SECONDS = 1.0
_REFRESH_SECONDS = 0.1


@contextmanager
def terminal_progress(doing: str) -> Iterator[Progress]:
    """Shows nothing for quick work, or when stderr is not a terminal. Wipes its line at the end."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield no_progress
        return
    due, line = time.monotonic() + _QUIET_SECONDS, ""

    def show(done: int, total: int) -> None:
        nonlocal due, line
        if time.monotonic() >= due:
            due, line = time.monotonic() + _REFRESH_SECONDS, f"{doing}: {100 * done // total:3}%"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if line:
            print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)

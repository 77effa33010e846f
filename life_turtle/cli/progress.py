"""A line on the terminal that counts up while long work goes on."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..basics.progress import reporting_to

_QUIET_SECONDS = 1.0
_REFRESH_SECONDS = 0.2
_LONGEST_LINE = 30


@contextmanager
def terminal_progress(doing: str) -> Iterator[None]:
    """Shows nothing for quick work, or when stderr is not a terminal. Wipes its line at the end.

    A thread keeps the line going, so that the seconds tick even in work that reports nothing.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    start, finished, percent = time.monotonic(), threading.Event(), None

    def report(done: int, total: int) -> None:
        nonlocal percent
        if total > 1:
            percent = 100 * done // total

    def keep_showing() -> None:
        line, wait = "", _QUIET_SECONDS
        while not finished.wait(wait):
            share = "" if percent is None else f", {percent:2}%"
            line, wait = f"{doing}: {time.monotonic() - start:.0f} s{share}", _REFRESH_SECONDS
            print(line, end="\r", file=sys.stderr, flush=True)
        if line:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)

    thread = threading.Thread(target=keep_showing, daemon=True)
    try:
        thread.start()
        with reporting_to(report):
            yield
    finally:
        finished.set()
        thread.join()


def covering_progress(line: str) -> str:
    """On a terminal, a line that is printed during the work must be long enough to hide ours."""
    return line.ljust(_LONGEST_LINE) if sys.stdout and sys.stdout.isatty() else line

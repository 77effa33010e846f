"""Keeping Python's cycle collector away from rows of cells, where there is nothing to collect."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Making a thousand lists sets the collector off, and it then visits every cell in them.

    That takes longer than making them. If as many lists are dropped before the pause ends, it
    never starts.
    """
    was_on = gc.isenabled()
    try:
        gc.disable()
        yield
    finally:
        if was_on:
            gc.enable()

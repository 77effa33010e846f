"""How long work tells that it is getting on, and how it gets paused or canceled.

Long loops call `report_progress`. Whoever started the work listens with `reporting_to`, and the
functions in between need know nothing of it.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeAlias

# Called with (done, total). It may wait, to pause the work, or raise, to cancel it.
Listener: TypeAlias = Callable[[int, int], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


class CanceledError(Exception):
    """Some long work was stopped before its end."""


def report_progress(done: int = 0, total: int = 0) -> None:
    """A total of 0 or 1 says only that the work goes on, and not how far it has got."""
    if listener := _listener.get():
        listener(done, total)


@contextmanager
def reporting_to(listener: Listener | None) -> Iterator[None]:
    """With None, nothing can pause or cancel the work inside."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def as_part_of(done: int, total: int) -> AbstractContextManager[None]:
    """The work inside is one part of a larger job, whose numbers are the ones to show."""
    listener = _listener.get()
    return reporting_to(listener and (lambda *_: listener(done, total)))

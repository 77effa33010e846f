"""How long work reports, and gets canceled."""

from collections.abc import Callable
from typing import TypeAlias

# Called with (done, total) during long work. It may raise to cancel that work.
Progress: TypeAlias = Callable[[int, int], None]


class CanceledError(Exception):
    """Some long work was stopped before its end."""


def no_progress(done: int, total: int) -> None:
    """The `Progress` for work that nobody is watching."""

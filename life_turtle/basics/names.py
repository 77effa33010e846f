"""Finding things by a name that a person typed."""

import difflib
from collections.abc import Iterable


def find_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` spells, ignoring case and separators.

    >>> find_name("Day & Night", ["maze", "day-and-night"])
    'day-and-night'
    """
    wanted = _essence(typed)
    return next((name for name in names if _essence(name) == wanted), None)


def closest_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` is probably a slip for."""
    by_essence = {_essence(name): name for name in names}
    close = difflib.get_close_matches(_essence(typed), by_essence, n=1)
    return by_essence[close[0]] if close else None


def _essence(name: str) -> str:
    return "".join(name.lower().replace("&", "and").replace("-", " ").replace("_", " ").split())

"""Finding things by a name that a person typed."""

from collections.abc import Iterable

_READABLE = {
    "lwss": "lightweight spaceship",
    "mwss": "middleweight spaceship",
    "hwss": "heavyweight spaceship",
    "gosper-gun": "Gosper glider gun",
    "simkin-gun": "Simkin glider gun",
    "r-pentomino": "R-pentomino",
    "b-heptomino": "B-heptomino",
    "big-s": "big S",
    "bi-pond": "bi-pond",
}


def readable(name: str) -> str:
    """One of our names for a pattern, as a person would say it.

    >>> readable("lwss"), readable("long-boat")
    ('lightweight spaceship', 'long boat')
    """
    return _READABLE.get(name) or name.replace("-", " ")


def title_of(name: str) -> str:
    return readable(name)[:1].upper() + readable(name)[1:]


def find_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` spells, ignoring case and separators.

    >>> find_name("Day & Night", ["maze", "day-and-night"])
    'day-and-night'
    """
    wanted = _essence(typed)
    return next((n for n in names if wanted in (_essence(n), _essence(readable(n)))), None)


def closest_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` is probably a slip for."""
    import difflib  # Only errors need it, and it is slow to import.

    by_essence = {_essence(name): name for name in names}
    close = difflib.get_close_matches(_essence(typed[:100]), by_essence, n=1)
    return by_essence[close[0]] if close else None


def _essence(name: str) -> str:
    return "".join(name.lower().replace("&", "and").replace("-", " ").replace("_", " ").split())

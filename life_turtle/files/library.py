"""The built-in classics: one RLE file each, with its caption and a board that suits it."""

from functools import cache
from importlib.resources import files

from ..engine.pattern import Pattern
from .formats import parse
from .source import Source

_HEADINGS = ["Still lifes", "Oscillators", "Spaceships", "Guns", "Long-lived"]


@cache
def classics_by_kind() -> dict[str, list[Pattern]]:
    """Every classic under its heading, smallest first."""
    shelves = {}
    for heading in _HEADINGS:
        folder = files(__package__) / "classics" / heading.lower().replace(" ", "-")
        rle_files = [file for file in folder.iterdir() if file.name.endswith(".rle")]
        patterns = [parse(Source.of(file.name, file.read_bytes())) for file in rle_files]
        shelves[heading] = sorted(patterns, key=lambda each: (each.population, each.name))
    return shelves


def classics_by_name() -> dict[str, Pattern]:
    return {pattern.name: pattern for shelf in classics_by_kind().values() for pattern in shelf}

"""The patterns known by name: the classics, which are one RLE file each, and common objects."""

from functools import cache
from importlib.resources import files

from ..analysis.objects.apgcode import OBJECT_NAMES, cells_of_code
from ..basics.names import find_name
from ..basics.words import counted, shortened
from ..engine.cellset import CellSet
from ..engine.pattern import Credit, Pattern, contents_of, pattern_of
from .formats import parse
from .source import PatternError, Source

_HEADINGS = ["Still lifes", "Oscillators", "Spaceships", "Guns", "Long-lived"]


@cache
def classics_by_kind() -> dict[str, list[Pattern]]:
    """Every classic under its heading, smallest first."""
    shelves = {}
    for heading in _HEADINGS:
        folder = files(__package__) / "classics" / heading.lower().replace(" ", "-")
        rle_files = [file for file in folder.iterdir() if file.name.endswith(".rle")]
        patterns = [_classic(parse(Source.of(file.name, file.read_bytes()))) for file in rle_files]
        shelves[heading] = sorted(patterns, key=lambda each: (each.population, each.name))
    return shelves


def _classic(pattern: Pattern) -> Pattern:
    cells, credit, home = contents_of(pattern)
    return pattern_of(cells, pattern.rule, credit, home._replace(suggested=True))


@cache
def known_names() -> list[str]:
    return list(dict.fromkeys([*classics_by_name(), *OBJECT_NAMES.values()]))


def look_up(typed: str) -> Pattern | None:
    """The classic, the named object or the apgcode that was typed."""
    name = find_name(typed, known_names()) if len(typed) < 100 else None
    if name in classics_by_name():
        return classics_by_name()[name]
    code = next(
        (code for code, each in OBJECT_NAMES.items() if each == name), typed.strip().lower()
    )
    if not (cells := cells_of_code(code)):
        return None
    if code.startswith("xs") and not code.startswith(f"xs{len(cells)}_"):
        raise PatternError(f"{shortened(code)}: this apgcode spells {counted(len(cells), 'cell')}")
    return pattern_of(CellSet.of(cells), credit=Credit(OBJECT_NAMES.get(code, code)))


def classics_by_name() -> dict[str, Pattern]:
    return {pattern.name: pattern for shelf in classics_by_kind().values() for pattern in shelf}

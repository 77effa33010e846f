"""Guessing which two values mean dead and alive. Experiments then tell which guess is right."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum
from itertools import chain, islice, permutations
from typing import Any

from ..formats import BoardFormat, Coordinates, is_cell_value

_LOOKS_DEAD = ["", ".", "-", "_", "0", "·", "□", "⬜", "dead", "off", "empty", "white"]
_MOST_CONSTANTS, _CELLS_LOOKED_AT = 6, 4000


def value_pairs(seen: Sequence[Any], constants: Iterable[Any]) -> list[tuple[Any, Any]]:
    """Each likely (dead, alive), given what is on a board and what its code mentions.

    >>> value_pairs([" "], ["#", 3, " "])
    [(' ', '#'), ('#', ' ')]
    """
    mentioned = [each for each in _spread(constants) if is_cell_value(each)]
    pairs = sorted(permutations(seen[:2], 2), key=_unlikeliness)
    for sample in seen[:1] or [0, False, "", (0, 0, 0), *_first_member(mentioned)]:
        alike = [each for each in [*seen, *mentioned] if _family(each) == _family(sample)]
        if isinstance(sample, bool):
            pairs += [(False, True)]
        elif _family(sample) is int:
            # Small numbers are counts, and most others are sizes.
            pairs += [(0, 1), *((0, n) for n in alike if n in (255, -1, *seen) and n), (1, 0)]
            pairs += [(-1, 1)] if -1 in seen else []
            pairs += [(1, 2)] if seen == [1] else []
        else:
            some = list(dict.fromkeys(alike))[:_MOST_CONSTANTS]
            choices = permutations(some, 2)
            pairs += sorted(choices, key=lambda pair: (pair[0] not in seen, _unlikeliness(pair)))
    return list({repr(pair): pair for pair in pairs}.values())


def is_inverted(dead: Any, alive: Any) -> bool:
    """Whether it is the value for alive that looks dead, which few programs would choose."""
    return _looks_dead(alive) and not _looks_dead(dead)


def _spread(constants: Iterable[Any]) -> Iterable[Any]:
    for each in constants:
        is_enum = isinstance(each, type) and issubclass(each, Enum)
        is_few = isinstance(each, tuple | list) and len(each) == 2
        yield from each if is_enum or is_few else [each]


def _first_member(values: Sequence[Any]) -> list[Enum]:
    return [each for each in values if isinstance(each, Enum)][:1]


def _family(value: object) -> type:
    return int if type(value) in (int, float) else type(value)


def _unlikeliness(pair: tuple[Any, Any]) -> tuple[int, int]:
    dead, alive = (_looks_dead(each) for each in pair)
    return alive - dead, sum(isinstance(each, str) and len(each) != 1 for each in pair)


def _looks_dead(value: Any) -> bool:
    word = value.name if isinstance(value, Enum) else value
    return word.strip().lower() in _LOOKS_DEAD if isinstance(word, str) else not word


def formats_for(layout: BoardFormat, copy: list[Any], constants: list[Any]) -> list[BoardFormat]:
    """The layout with each likely pair of values, given the copy of a board that has it."""
    if isinstance(layout, Coordinates):
        return [layout]
    try:
        cells = islice(chain(*copy), _CELLS_LOOKED_AT)
        seen = [value for value, _ in Counter(cells).most_common() if value is not None]
    except (TypeError, ValueError):  # Some cell is no simple value.
        return []
    return [replace(layout, dead=dead, alive=alive) for dead, alive in value_pairs(seen, constants)]

"""The 256 ways in which a cell's eight neighbors can be alive, and Alan Hensel's names for them.

An *arrangement* is a byte, in which bit n says whether the neighbor `AROUND[n]` is alive. Its name
is its count, and then a letter. Turning or mirroring it doesn't change the name.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

from ..basics.geometry import AROUND, Cell

ARRANGEMENTS = range(256)

# One picture for each name, row by row. Those with 5, 6 and 7 neighbors are the negatives of those
# with 3, 2 and 1, and have the same letters.
_PICTURES = """
    0:.../.../...
    1c:O../.../... 1e:.O./.../...
    2a:OO./.../... 2c:O.O/.../... 2e:.O./O../... 2i:.../O.O/... 2k:..O/O../... 2n:..O/.../O..
    3a:OO./O../... 3c:O.O/.../O.. 3e:.O./O.O/... 3i:OOO/.../... 3j:.OO/O../... 3k:.O./..O/O..
    3n:O.O/O../... 3q:.OO/.../O.. 3r:O../O.O/... 3y:O../..O/O..
    4a:OOO/O../... 4c:O.O/.../O.O 4e:.O./O.O/.O. 4i:O.O/O.O/... 4j:.O./O.O/O.. 4k:OO./..O/O..
    4n:OOO/.../O.. 4q:.OO/..O/O.. 4r:OO./O.O/... 4t:O../O.O/O.. 4w:.OO/O../O.. 4y:O.O/..O/O..
    4z:..O/O.O/O..
"""


def arrangement_of(steps: Iterable[Cell]) -> int:
    """From the steps (down, right) that lead to the live neighbors."""
    return sum(1 << AROUND.index(step) for step in steps)


def name_of(arrangement: int) -> str:
    """
    >>> name_of(arrangement_of([(-1, 0), (1, 0)])), name_of(255)
    ('2i', '8')
    """
    return _names()[arrangement]


def example_of(name: str) -> list[Cell]:
    """The steps to the live neighbors, in one of the arrangements with this name."""
    arrangement = next(each for each in ARRANGEMENTS if name_of(each) == name)
    return [step for bit, step in enumerate(AROUND) if arrangement >> bit & 1]


@cache
def letters_for(count: int) -> frozenset[str]:
    """With 0 or 8 neighbors there is only one arrangement, and its letter is ""."""
    return frozenset(name[1:] for name in _names().values() if name[0] == str(count))


@cache
def _names() -> dict[int, str]:
    names = {}
    for name, picture in (each.split(":") for each in _PICTURES.split()):
        rows, count = picture.split("/"), int(name[0])
        steps = [(down, right) for down, right in AROUND if rows[down + 1][right + 1] == "O"]
        for arrangement in _turned_and_mirrored(steps):
            names[arrangement] = name
            if count < 4:
                names[255 - arrangement] = f"{8 - count}{name[1:]}"
    return names


def _turned_and_mirrored(steps: list[Cell]) -> Iterator[int]:
    for flip, mirror in product((1, -1), repeat=2):
        yield arrangement_of((down * flip, right * mirror) for down, right in steps)
        yield arrangement_of((right * flip, down * mirror) for down, right in steps)

"""Sorting cells into groups: by nearness, and by who affects whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import TypeAlias

from ...basics.geometry import AROUND, Box, Cell
from ...basics.progress import report_progress
from ...basics.rule import Rule

_NEAR = [step for step in product(range(-2, 3), repeat=2) if step != (0, 0)]
_BLOCK = [(0, 0), *AROUND]

# A live cell in one generation.
_Life: TypeAlias = tuple[int, Cell]


def clusters(
    cells: Iterable[Cell],
    torus: Box | None = None,
    steps: Sequence[tuple[int, ...]] = _NEAR,
) -> Iterator[list[Cell]]:
    """Groups of cells that share neighbors. One that lies across a seam comes out in one piece."""
    left = set(cells)
    while left:
        cluster = [left.pop()]
        for count, (row, col) in enumerate(cluster):
            for down, right in steps:
                near = place = row + down, col + right
                if torus:
                    place = near[0] % torus.bottom, near[1] % torus.right
                if place in left:
                    left.remove(place)
                    cluster.append(near)
            if count % 256 == 0:
                report_progress()
        yield cluster


def independent_parts(
    phases: Sequence[set[Cell]], rule: Rule, lap: Cell | None = None
) -> list[list[Cell]]:
    """The first phase, split into parts that neither touch nor affect each other in any phase.

    If the last phase is the first again, moved by `lap`, a dying spark stays with what makes it.
    """
    families = _Families()
    if lap:
        for row, col in phases[0]:
            families.unite([(0, (row, col)), (len(phases) - 1, (row + lap[0], col + lap[1]))])
    # Around each dead cell that stays dead: some of these, left alone, might give birth there.
    crowds = []
    for time, (now, following) in enumerate(pairwise(phases)):
        around: defaultdict[Cell, list[_Life]] = defaultdict(list)
        for (row, col), (down, right) in product(now, _BLOCK):
            around[row + down, col + right].append((time, (row, col)))
        for cell, lives in around.items():
            if cell in following:
                families.unite([*lives, (time + 1, cell)])
            elif cell in now:
                families.unite(lives)
            elif len(lives) > min(rule.births, default=8):
                crowds.append(lives)
        report_progress()
    while sum(_unite_if_needed(families, crowd, rule) for crowd in crowds):
        report_progress()
    parts = defaultdict(list)
    for cell in phases[0]:
        parts[families.head((0, cell))].append(cell)
    return list(parts.values())


def _unite_if_needed(families: "_Families", crowd: list[_Life], rule: Rule) -> bool:
    """A family that only another keeps from giving birth belongs with that other."""
    sizes = Counter(map(families.head, sorted(crowd)))
    for head, size in sizes.items():
        if size in rule.births:
            others = sizes.keys() - {head}
            families.unite([head, max(sorted(others), key=sizes.__getitem__)])
            return True
    return False


class _Families:
    """Union-find."""

    def __init__(self) -> None:
        self._parents: dict[_Life, _Life] = {}

    def head(self, member: _Life) -> _Life:
        parents = self._parents
        while (parent := parents.get(member, member)) != member:
            parents[member] = member = parents.get(parent, parent)
        return member

    def unite(self, members: Iterable[_Life]) -> None:
        first, *others = map(self.head, members)
        for other in others:
            self._parents[other] = first

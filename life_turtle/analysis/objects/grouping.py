"""Sorting cells into groups: by nearness, and by which of them affect each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import TypeAlias

from ...basics.geometry import AROUND, Box, Cell
from ...basics.progress import report_progress
from ...rules.neighborhoods import arrangement_of
from ...rules.rule import Rule, lives, possible_counts

_NEAR = [step for step in product(range(-2, 3), repeat=2) if step != (0, 0)]
_BLOCK = [(0, 0), *AROUND]

# A live cell, with the number of its generation.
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
    phases: Sequence[set[Cell]], rule: Rule, displacement: Cell | None = None
) -> list[list[Cell]]:
    """The first phase, split into parts that neither touch nor affect each other in any phase.

    Give the `displacement` if the last phase is the first one again. Then a spark, which dies and
    affects nothing, stays with the object that makes it.
    """
    groups = _UnionFind()
    if displacement:
        (down, right), last = displacement, len(phases) - 1
        for row, col in phases[0]:
            groups.unite([(0, (row, col)), (last, (row + down, col + right))])
    # Dead cells that stay dead, each with its live neighbors.
    prevented: list[tuple[Cell, list[_Life]]] = []
    fewest_for_birth = min(possible_counts(rule, alive=False), default=8)
    for time, (now, following) in enumerate(pairwise(phases)):
        around: defaultdict[Cell, list[_Life]] = defaultdict(list)
        for (row, col), (down, right) in product(now, _BLOCK):
            around[row + down, col + right].append((time, (row, col)))
        for cell, causes in around.items():
            if cell in following:
                groups.unite([*causes, (time + 1, cell)])
            elif cell in now:
                groups.unite(causes)
            elif len(causes) > fewest_for_birth:
                prevented.append((cell, causes))
        report_progress()
    while sum(_unite_if_needed(groups, *each, rule) for each in prevented):
        report_progress()
    parts = defaultdict(list)
    for cell in phases[0]:
        parts[groups.root((0, cell))].append(cell)
    return list(parts.values())


def _unite_if_needed(groups: "_UnionFind", cell: Cell, neighbors: list[_Life], rule: Rule) -> bool:
    """If one group alone would give birth in this dead cell, it depends on those that crowd it.

    For example, a table is stable only while a block beside it prevents such births.
    """
    shares: defaultdict[_Life, list[Cell]] = defaultdict(list)
    for life in sorted(neighbors):
        shares[groups.root(life)].append(life[1])
    for root, share in shares.items():
        if lives(rule, False, arrangement_of((r - cell[0], c - cell[1]) for r, c in share)):
            others = sorted(shares.keys() - {root})
            groups.unite([root, max(others, key=lambda other: len(shares[other]))])
            return True
    return False


class _UnionFind:
    """Groups that can be merged. Each is known by one of its members, the root."""

    def __init__(self) -> None:
        self._parents: dict[_Life, _Life] = {}

    def root(self, member: _Life) -> _Life:
        parents = self._parents
        while (parent := parents.get(member, member)) != member:
            parents[member] = member = parents.get(parent, parent)
        return member

    def unite(self, members: Iterable[_Life]) -> None:
        first, *others = map(self.root, members)
        for other in others:
            self._parents[other] = first

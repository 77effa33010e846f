"""The quadtree as a numbered list of nodes, children first, with leaves of 8×8 cells."""

from __future__ import annotations

import operator
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from ..basics.geometry import Cell
from ..basics.validation import TooLargeError
from .cellset import CellSet
from .quadtree import (
    DEEPEST_LEVEL,
    LEAF_LEVEL,
    LEAF_SIDE,
    MOST_IN_USE,
    STRIDE,
    Square,
    empty,
    join,
    leaf,
)
from .reshaping import CORNERS

SMALLEST_LEVEL, SMALLEST_SIDE = 3, 8


class Branch(NamedTuple):
    level: int
    # The numbers of earlier nodes, counting from 1. An empty quarter is 0.
    quarters: tuple[int, ...]


# A leaf is its rows, each with the leftmost cell as bit 0.
Node: TypeAlias = Branch | bytes


class TreeBuilder:
    """Takes nodes one at a time. The last is the root."""

    def __init__(self) -> None:
        self._levels = [0]
        # Up to the size of our own leaves, a node is just its bits.
        self._built: list[int | Square] = [0]
        self._squares = 0

    def add(self, node: Node) -> None:
        """Raises ValueError for a node that makes no sense."""
        if isinstance(node, bytes):
            spread = bytearray(len(node) * STRIDE // 8)
            spread[:: STRIDE // 8] = node
            self._built.append(int.from_bytes(spread, "little"))
            self._levels.append(SMALLEST_LEVEL)
            return
        if node.level > DEEPEST_LEVEL - 4:
            raise TooLargeError(f"the tree is deeper than the limit of {DEEPEST_LEVEL - 4} levels")
        for each in filter(None, node.quarters):
            if each >= len(self._built):
                raise ValueError(f"node {each} is used before it is defined")
            if self._levels[each] != node.level - 1:
                raise ValueError(f"node {each} is the wrong size for a node of level {node.level}")
        self._built.append(self._joined(node.level, [self._built[n] for n in node.quarters]))
        self._levels.append(node.level)

    def _joined(self, level: int, quarters: list[int | Square]) -> int | Square:
        half = 2 ** (level - 1)
        if level <= LEAF_LEVEL:
            shifts = (half * (row * STRIDE + col) for row, col in CORNERS)
            return sum(map(operator.lshift, quarters, shifts))
        self._squares += 1
        if self._squares > MOST_IN_USE:
            raise TooLargeError("the pattern is too large and irregular to hold in memory")
        return join(
            *[(leaf(q) if q else empty(level - 1)) if isinstance(q, int) else q for q in quarters]
        )

    def cells(self, center: Cell) -> CellSet:
        root, level = self._built[-1], self._levels[-1]
        if isinstance(root, Square):
            return CellSet(root, center)
        half = 2**level // 2
        return CellSet(join(*[empty(LEAF_LEVEL)] * 3, leaf(root)), center).moved(-half, -half)


def nodes_of(cells: CellSet, center: Cell) -> list[Node]:
    numbers: dict[Node, int] = {}

    def numbered(node: Node) -> int:
        return numbers.setdefault(node, len(numbers) + 1)

    def of_rows(rows: bytes, level: int, top: int, left: int) -> int:
        """`rows` is a whole leaf of ours, and `left` counts its bytes."""
        if level == SMALLEST_LEVEL:
            block = rows[top * STRIDE // 8 + left :: STRIDE // 8][:SMALLEST_SIDE].rstrip(b"\0")
            return numbered(block) if block else 0
        half = 2 ** (level - 1)
        quarters = [
            of_rows(rows, level - 1, top + r * half, left + c * half // 8) for r, c in CORNERS
        ]
        return numbered(Branch(level, tuple(quarters))) if any(quarters) else 0

    @cache
    def of_square(square: Square) -> int:
        if not square.population:
            return 0
        if not square.quarters:
            return of_rows(
                square.bits.to_bytes(LEAF_SIDE * STRIDE // 8, "little"), LEAF_LEVEL, 0, 0
            )
        return numbered(Branch(square.level, tuple(map(of_square, square.quarters))))

    of_square(cells.about(center).root)
    return list(numbers)


def to_plain_data(cells: CellSet) -> tuple[Cell, list[Any]]:
    nodes = nodes_of(cells, cells.center)
    return cells.center, [node if isinstance(node, bytes) else tuple(node) for node in nodes]


def from_plain_data(data: tuple[Cell, list[Any]]) -> CellSet:
    (center, nodes), tree = data, TreeBuilder()
    for node in nodes:
        tree.add(node if isinstance(node, bytes) else Branch(*node))
    return tree.cells(center)

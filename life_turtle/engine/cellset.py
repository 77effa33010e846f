"""An immutable set of cells with no bounds, at a cost that follows its variety, not its area."""

from __future__ import annotations

import copy
import operator
import struct
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import product

from ..basics.geometry import NOWHERE, Box, Cell
from ..basics.validation import MAX_SIDE, TooLargeError
from ..basics.words import number
from . import quadtree, reshaping
from .bitmap import Bitmap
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
    middle,
    padded,
)
from .reshaping import CORNERS, combined, leaf_of_words, part, thumbnail, words_of_leaf

# As many as the largest board has.
MOST_LISTED = MAX_SIDE**2
_MOST_LEAVES = MOST_IN_USE // 2
_TOO_SCATTERED = "the cells are too many and too scattered to hold in memory"


class CellSet:
    """A quadtree, and the cell just southeast of its center.

    >>> row = CellSet.of([(0, 0), (0, 1), (0, 10**12)])
    >>> sorted(row.moved(5, 0) - CellSet.of([(5, 1)]))
    [(5, 0), (5, 1000000000000)]
    """

    def __init__(self, root: Square | None = None, center: Cell = (0, 0)) -> None:
        root = root or empty(LEAF_LEVEL + 1)
        while root.level > LEAF_LEVEL + 1 and middle(root).population == root.population:
            root = middle(root)
        self.root, self.center = root, center
        if quadtree.fullness() > 1:
            quadtree.sweep()

    @staticmethod
    def of(cells: Iterable[Cell]) -> CellSet:
        leaves: defaultdict[Cell, int] = defaultdict(int)
        for row, col in cells:
            place = row >> LEAF_LEVEL, col >> LEAF_LEVEL
            leaves[place] |= 1 << row % LEAF_SIDE * STRIDE + col % LEAF_SIDE
            if len(leaves) > _MOST_LEAVES:
                raise TooLargeError(_TOO_SCATTERED)
        return CellSet._of_leaves({place: leaf(bits) for place, bits in leaves.items()})

    @staticmethod
    def of_strips(strips: Iterable[tuple[int, int, int]]) -> CellSet:
        """From (row, col, cells), where bit n of `cells` is the cell n places right of `col`."""
        leaves: defaultdict[Cell, int] = defaultdict(int)
        for row, col, cells in strips:
            (down, row), (across, col) = divmod(row, LEAF_SIDE), divmod(col, LEAF_SIDE)
            cells <<= col
            data = cells.to_bytes(cells.bit_length() // 32 * 4 + 4, "little")
            for place, (word,) in enumerate(struct.iter_unpack("<I", data), across):
                if word:
                    leaves[down, place] |= word << row * STRIDE
            if len(leaves) > _MOST_LEAVES:
                raise TooLargeError(_TOO_SCATTERED)
        return CellSet._of_leaves({place: leaf(bits) for place, bits in leaves.items()})

    @staticmethod
    def of_bitmap(bitmap: Bitmap) -> CellSet:
        down, across = -(-bitmap.height // LEAF_SIDE), bitmap.width // LEAF_SIDE + 1
        _, data = bitmap.cropped(Box(0, 0, down * LEAF_SIDE, across * LEAF_SIDE - 1)).packed()
        words, band = memoryview(data).cast("I"), across * LEAF_SIDE
        return CellSet._of_leaves(
            {
                (row, col): leaf_of_words(words[row * band + col : (row + 1) * band : across])
                for row, col in product(range(down), range(across))
            }
        )

    @staticmethod
    def _of_leaves(squares: dict[Cell, Square]) -> CellSet:
        """Join the squares, keyed by their place among their kind, until four are left."""
        level, count = LEAF_LEVEL, 0
        while True:
            nothing = empty(level)
            if squares.keys() <= {(-1, -1), (-1, 0), (0, -1), (0, 0)}:
                return CellSet(join(*[squares.get((r - 1, c - 1), nothing) for r, c in CORNERS]))
            if level >= DEEPEST_LEVEL - 4 or (count := count + len(squares)) > 2 * MOST_IN_USE:
                raise TooLargeError("the cells lie too far apart to hold in memory")
            squares = {
                (row, col): join(
                    *[squares.get((2 * row + r, 2 * col + c), nothing) for r, c in CORNERS]
                )
                for row, col in {(row >> 1, col >> 1) for row, col in squares}
            }
            level += 1

    # Looking at it

    @property
    def population(self) -> int:
        return self.root.population

    @cached_property
    def bounds(self) -> Box:
        return reshaping.bounds(self.root).moved(*self._box.corner) or NOWHERE

    @property
    def _box(self) -> Box:
        return Box(*self.center, *self.center).grown(2 ** (self.root.level - 1))

    def __bool__(self) -> bool:
        return self.population > 0

    def __contains__(self, cell: Cell) -> bool:
        return bool(self.clipped(Box.around([cell])))

    def __iter__(self) -> Iterator[Cell]:
        self._check_listable()
        for top, left, square in _squares_in(self.root, self._box, self._box, LEAF_LEVEL):
            bits = square.bits
            while bits:
                row, col = divmod(last := bits.bit_length() - 1, STRIDE)
                yield top + row, left + col
                bits ^= 1 << last

    def strips(self) -> Iterator[tuple[int, int, bytes]]:
        """In reading order, (row, col, cells) for stretches that start and end with a live cell."""
        self._check_listable()
        bands: defaultdict[int, list[Box]] = defaultdict(list)
        leaves = _squares_in(self.root, self._box, self._box, LEAF_LEVEL)
        for count, (top, left, _) in enumerate(leaves):  # Each band's come from left to right.
            if count > MOST_IN_USE // 4:
                raise TooLargeError("the cells are too many and too scattered to list")
            band, box = bands[top], Box(top, left, top + LEAF_SIDE, left + LEAF_SIDE)
            band.append(band.pop() | box if band and band[-1].right == left else box)
        for top in sorted(bands):
            blocks = [(box.left, self.bitmap(box).rows()) for box in bands[top]]
            for row, (left, rows) in product(range(LEAF_SIDE), blocks):
                if (first := rows[row].find(1)) >= 0:
                    yield top + row, left + first, rows[row].strip(b"\0")

    def _check_listable(self) -> None:
        if self.population > MOST_LISTED:
            count, most = number(self.population), number(MOST_LISTED)
            raise TooLargeError(f"{count} cells are too many to list; the limit is {most}")

    def bitmap(self, box: Box, shrink: int = 1) -> Bitmap:
        """The box at one bit for each `shrink`×`shrink` cells, a power of two.

        The tree is only followed down to squares of 32×32 bits. Where they don't line up with
        the box, the picture is off by less than a bit.
        """
        width, height = -(-box.width // shrink), -(-box.height // shrink)
        level, tile, whole = LEAF_LEVEL + shrink.bit_length() - 1, LEAF_SIDE * shrink, self
        if self.root.level <= level:
            whole = copy.copy(self)
            whole.root = self._root_about(self.center, level + 1)
        (top, skip_rows), (left, skip_cols) = (
            divmod(start - origin, tile)
            for start, origin in zip(box.corner, self.center, strict=True)
        )
        wanted = Box(0, 0, height, width).moved(skip_rows // shrink, skip_cols // shrink)
        down, across = wanted.bottom // LEAF_SIDE + 1, wanted.right // LEAF_SIDE + 1
        data = bytearray(down * across * LEAF_SIDE * 4)
        words, band = memoryview(data).cast("I"), across * LEAF_SIDE
        for row, col, square in _squares_in(whole.root, whole._box, box, level):
            row, col = (row - self.center[0]) // tile - top, (col - self.center[1]) // tile - left
            if row < down and col < across:
                words[row * band + col : (row + 1) * band : across] = words_of_leaf(
                    thumbnail(square)
                )
        return Bitmap(band - 1, down * LEAF_SIDE, int.from_bytes(data, "little")).cropped(wanted)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CellSet):
            return NotImplemented
        if self.center == other.center or self.population != other.population:
            return self.root is other.root
        return self.bounds == other.bounds and not self ^ other

    def __hash__(self) -> int:
        return hash((self.population, self.bounds))

    # New sets from it

    def moved(self, down: int, right: int) -> CellSet:
        return CellSet(self.root, (self.center[0] + down, self.center[1] + right))

    def moved_to(self, corner: Cell) -> CellSet:
        """With the top-left corner of its bounds there."""
        return self.moved(corner[0] - self.bounds.top, corner[1] - self.bounds.left)

    def clipped(self, box: Box) -> CellSet:
        inside = (box & self._box).moved(-self._box.top, -self._box.left)
        return CellSet(reshaping.clipped(self.root, inside), self.center)

    def mirrored(self) -> CellSet:
        """With left and right swapped, within the same bounds."""
        return CellSet(reshaping.mirrored(self.root)).moved_to(self.bounds.corner)

    def turned(self) -> CellSet:
        """After a quarter turn clockwise, with the same top-left corner."""
        return CellSet(reshaping.transposed(self.root)).mirrored().moved_to(self.bounds.corner)

    def about(self, center: Cell) -> CellSet:
        """The same cells in a tree with another center."""
        return CellSet(self._root_about(center, self._level_about(center)), center)

    def __or__(self, other: CellSet) -> CellSet:
        return self._combined(other, operator.or_)

    def __and__(self, other: CellSet) -> CellSet:
        return self._combined(other, operator.and_)

    def __xor__(self, other: CellSet) -> CellSet:
        return self._combined(other, operator.xor)

    def __sub__(self, other: CellSet) -> CellSet:
        return self._combined(other, _without)

    def _combined(self, other: CellSet, operation: Callable[[int, int], int]) -> CellSet:
        center = (self if self.population >= other.population else other).center
        level = max(self._level_about(center), other._level_about(center))
        roots = self._root_about(center, level), other._root_about(center, level)
        return CellSet(combined(*roots, operation), center)

    def _level_about(self, center: Cell) -> int:
        """The level of a square about `center` that is sure to hold the whole tree."""
        distance = max(abs(center[0] - self.center[0]), abs(center[1] - self.center[1]))
        return max(self.root.level, distance.bit_length() + 1) + bool(distance)

    def _root_about(self, center: Cell, level: int) -> Square:
        root = self.root
        while root.level < level:
            root = padded(root)
        if center == self.center:
            return root
        half = 2 ** (level - 1)
        down, right = center[0] - self.center[0], center[1] - self.center[1]
        return part(padded(root), half + down, half + right)


NO_CELLS = CellSet()


def _without(cells: int, others: int) -> int:
    return cells ^ cells & others


def _squares_in(
    root: Square, place: Box, wanted: Box, level: int
) -> Iterator[tuple[int, int, Square]]:
    """The (top, left, square) of those of one level that have life and overlap `wanted`."""
    top, left, bottom, right = wanted
    pending = [(place.top, place.left, root)]
    while pending:
        row, col, square = entry = pending.pop()
        side = 1 << square.level
        if square.population and top - side < row < bottom and left - side < col < right:
            if square.level == level:
                yield entry
            else:
                (nw, ne, sw, se), r, c = square.quarters, row + side // 2, col + side // 2
                pending += (r, c, se), (r, col, sw), (row, c, ne), (row, col, nw)

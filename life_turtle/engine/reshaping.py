"""New squares from old: combined, shifted, clipped, reflected and shrunk."""

from collections.abc import Callable

from ..basics.geometry import NOWHERE, Box
from .bitboard import Layout
from .quadtree import (
    LEAF_LEVEL,
    LEAF_SIDE,
    STRIDE,
    Square,
    empty,
    join,
    joined_leaves,
    leaf,
    leaf_within,
    remembered,
)

_LEAF = Layout(STRIDE - 1, LEAF_SIDE)
# Where the quarters lie in their square, in half sides.
CORNERS = (0, 0), (0, 1), (1, 0), (1, 1)
_EVEN_BITS = bytes(sum((byte >> 2 * n & 1) << n for n in range(4)) for byte in range(256))


@remembered
def combined(a: Square, b: Square, operation: Callable[[int, int], int]) -> Square:
    """Two squares of one size, with a bitwise operation applied to each pair of cells."""
    if a is b or not a.population or not b.population:
        kept = operation(bool(a.population), bool(b.population))
        return (a if a.population else b) if kept else empty(a.level)
    if not a.quarters:
        return leaf(operation(a.bits, b.bits))
    return join(*map(combined, a.quarters, b.quarters, [operation] * 4))


@remembered
def part(square: Square, top: int, left: int) -> Square:
    """The square of half the side whose corner is so far in, which is less than halfway."""
    if not square.population or top == left == 0:
        return square.quarters[0]
    if square.level == LEAF_LEVEL + 1:
        return leaf_within(joined_leaves(square), top, left)
    nw, ne, sw, se = (quarter.quarters for quarter in square.quarters)
    tiles = [nw[:2] + ne[:2], nw[2:] + ne[2:], sw[:2] + se[:2], sw[2:] + se[2:]]
    (row, top), (col, left) = (divmod(offset, 2 ** (square.level - 2)) for offset in (top, left))
    blocks = [
        join(*tiles[r][c : c + 2], *tiles[r + 1][c : c + 2])
        for r in (row, row + 1)
        for c in (col, col + 1)
    ]
    return join(*map(part, blocks, [top] * 4, [left] * 4))


@remembered
def clipped(square: Square, box: Box) -> Square:
    """Only the cells in the box, which lies within the square."""
    side = 2**square.level
    if not box or not square.population:
        return empty(square.level)
    if box.width == box.height == side:
        return square
    if not square.quarters:
        row = (1 << box.right) - (1 << box.left)
        return leaf(square.bits & sum(row << n * STRIDE for n in range(box.top, box.bottom)))
    half = side // 2
    boxes = [box.moved(-r * half, -c * half) & Box(0, 0, half, half) for r, c in CORNERS]
    return join(*map(clipped, square.quarters, boxes))


@remembered
def mirrored(square: Square) -> Square:
    """With left and right swapped."""
    if not square.quarters:
        return leaf(_LEAF.pack(row[LEAF_SIDE - 1 :: -1] for row in _LEAF.unpack([square.bits])))
    nw, ne, sw, se = map(mirrored, square.quarters)
    return join(ne, nw, se, sw)


@remembered
def transposed(square: Square) -> Square:
    """With rows and columns swapped."""
    if not square.quarters:
        cells = b"".join(_LEAF.unpack([square.bits]))
        return leaf(_LEAF.pack(cells[col :: _LEAF.width] for col in range(LEAF_SIDE)))
    nw, ne, sw, se = map(transposed, square.quarters)
    return join(nw, sw, ne, se)


@remembered
def thumbnail(square: Square) -> Square:
    """The square shrunk to a leaf, in which a cell is alive if any of those it stands for is."""
    if not square.quarters:
        return square
    if not square.population:
        return empty(LEAF_LEVEL)
    bits = joined_leaves(join(*map(thumbnail, square.quarters)))
    bits |= bits >> STRIDE
    even_rows = memoryview((bits | bits >> 1).to_bytes(512, "little")).cast("Q")[::2]
    nibbles = even_rows.tobytes().translate(_EVEN_BITS)
    low, high = (int.from_bytes(nibbles[n::2], "little") for n in (0, 1))
    return leaf_of_words(memoryview((low | high << 4).to_bytes(128, "little")).cast("I"))


@remembered
def bounds(square: Square) -> Box:
    """The smallest box around the live cells, counted from the square's corner."""
    if not square.population:
        return NOWHERE
    if not square.quarters:
        return _LEAF.bounds(square.bits)
    box, half = NOWHERE, 2 ** (square.level - 1)
    for quarter, (row, col) in zip(square.quarters, CORNERS, strict=True):
        if quarter.population:
            box |= bounds(quarter).moved(row * half, col * half)
    return box


def leaf_of_words(words: memoryview) -> Square:
    """The leaf whose rows are these 32-bit words."""
    spread = bytearray(LEAF_SIDE * STRIDE // 8)
    memoryview(spread).cast("I")[::2] = words
    return leaf(int.from_bytes(spread, "little"))


def words_of_leaf(square: Square) -> memoryview:
    return memoryview(square.bits.to_bytes(LEAF_SIDE * STRIDE // 8, "little")).cast("I")[::2]

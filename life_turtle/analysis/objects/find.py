"""Dividing a whole generation into objects and what is left.

Most objects are one cluster of cells. A cluster that doesn't repeat by itself is tried together
with those near it, as a queen bee is with its two blocks.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from ...basics.geometry import AROUND, NOWHERE, Box, Cell
from ...basics.progress import report_progress
from ...engine.snapshot import Snapshot
from .classify import Component, objects_in, parts_of
from .grouping import clusters
from .large_objects import with_large_objects

# How far to look for the rest of an object whose pieces lie apart, as a shuttle's do.
_REACHES = (4, 8, 16)
# More clusters than this, or more cells across, are not tried together.
_MOST_GATHERED, _WIDEST_GATHERING = 24, 128
_TILE = 16


class ObjectFinder:
    """Every live cell of one generation, in exactly one part."""

    def __init__(self, now: Snapshot) -> None:
        self._rule = now.rule
        self._torus = now.extent if now.wraps else None
        cells = now.bitmap(now.extent).live_cells() if now.extent else now.cells
        self._clusters = sorted(clusters(cells, self._torus), key=len, reverse=True)
        # The (cluster, reach) pairs that gave no object.
        self._given_up: set[tuple[int, int]] = set()
        self._parts: dict[int, list[Component]] = {}
        # The clusters that have been joined with others into an object.
        self._taken: set[int] = set()

    def parts(self) -> list[Component]:
        for index in range(len(self._clusters)):
            self._resolve(index)
        parts: list[Component] = []
        for index, cluster in enumerate(self._clusters):
            is_resolved = self._is_resolved(index)
            parts += self._parts[index] if is_resolved else parts_of(cluster, self._rule)
        return self._joined_where_sparks_meet(with_large_objects(parts, self._rule))

    def is_all_objects(self) -> bool:
        """Quick to say no, since the largest cluster comes first."""
        return all(map(self._resolve, range(len(self._clusters))))

    def _resolve(self, index: int) -> bool:
        """Whether a cluster is all objects, by itself or together with those near it."""
        report_progress(index, len(self._clusters))
        if self._is_resolved(index):
            return True
        tried = 1
        for reach in _REACHES:
            if (index, reach) in self._given_up:
                continue
            group, is_whole = self._gathered(index, reach)
            if is_whole and len(group) > tried:
                tried = len(group)
                # Try the unsettled ones alone first: a ship and its spark, less a nearby block.
                loose = {other: at for other, at in group.items() if not self._is_resolved(other)}
                if (1 < len(loose) < len(group) and self._join(loose)) or self._join(group):
                    return True
            # Starting from any other cluster in the group would only find the same group.
            self._given_up.update(product(group, [reach]))
            if not is_whole:
                self._given_up.update(product(group, [r for r in _REACHES if r > reach]))
                break
        return False

    def _join(self, group: dict[int, Cell]) -> bool:
        """Treat these clusters as one, if together they are objects."""
        cells = [
            (row + down, col + right)
            for index, (down, right) in group.items()
            for row, col in self._clusters[index]
        ]
        if parts := objects_in(cells, self._rule):
            self._parts |= {index: [] for index in group} | {min(group): parts}
            self._taken |= group.keys()
        return bool(parts)

    def _joined_where_sparks_meet(self, parts: list[Component]) -> list[Component]:
        """Objects that are well apart now may touch in another phase, which makes them one."""
        sparking = [n for n, p in enumerate(parts) if p.motion and p.motion.period > 2]
        if not sparking:
            return parts
        envelopes = [p.motion.envelope.moved(*p.corner) if p.motion else NOWHERE for p in parts]
        nearby, gone = _SpatialIndex(envelopes, self._torus), set[int]()
        for index in sparking:
            report_progress(index, len(parts))
            group = {
                other: parts[other].moved(*shift)
                for other, shift in nearby.near(envelopes[index].grown(2))
                if other not in gone and parts[other].is_ship == parts[index].is_ship
            }
            cells = [cell for part in group.values() for cell in part.cells]
            joined = objects_in(cells, self._rule) if len(group) > 1 else []
            if 0 < len(joined) < len(group):
                gone |= group.keys()
                parts += joined
        return [part for index, part in enumerate(parts) if index not in gone]

    def _is_resolved(self, index: int) -> bool:
        if index not in self._parts:
            self._parts[index] = objects_in(self._clusters[index], self._rule)
        return index in self._taken or bool(self._parts[index])

    def _gathered(self, first: int, reach: int) -> tuple[dict[int, Cell], bool]:
        """The clusters near this one, and near any unsettled one among those, and so on.

        With each, how far to move it to have it on this side of a seam. Also, whether that is all.
        """
        group, pending = {first: (0, 0)}, [Box.around(self._clusters[first])]
        while pending:
            box = pending.pop().grown(reach)
            if len(group) > _MOST_GATHERED or box.longer_side > _WIDEST_GATHERING:
                return group, False
            for index, (down, right) in self._index.near(box):
                is_in_reach = any(map(box.moved(-down, -right).holds, self._clusters[index]))
                if index not in group and is_in_reach:
                    group[index] = down, right
                    is_unsettled = not self._is_resolved(index)
                    if index in self._taken or (is_unsettled and (index, reach) in self._given_up):
                        return group, False
                    if is_unsettled:
                        pending.append(Box.around(self._clusters[index]).moved(down, right))
        return group, True

    @cached_property
    def _index(self) -> "_SpatialIndex":
        return _SpatialIndex(list(map(Box.around, self._clusters)), self._torus)


class _SpatialIndex:
    """Boxes, filed by the tiles that they cover. Very large ones are left out."""

    def __init__(self, boxes: Sequence[Box], torus: Box | None) -> None:
        self._boxes, self._tiles = boxes, defaultdict[Cell, list[int]](list)
        for index, box in enumerate(boxes):
            for tile in _tiles_of(box) if 0 < box.longer_side <= _WIDEST_GATHERING else []:
                self._tiles[tile].append(index)
        self._laps = [(0, 0)]
        if torus:
            self._laps += [(down * torus.height, right * torus.width) for down, right in AROUND]

    def near(self, box: Box) -> Iterator[tuple[int, Cell]]:
        """Those that overlap the box, each with the move that brings it across any seam."""
        for down, right in self._laps if box.longer_side <= _WIDEST_GATHERING else []:
            there = box.moved(-down, -right)
            for index in {n for tile in _tiles_of(there) for n in self._tiles.get(tile, ())}:
                if self._boxes[index] & there:
                    yield index, (down, right)


def _tiles_of(box: Box) -> Iterator[Cell]:
    rows = range(box.top // _TILE, (box.bottom - 1) // _TILE + 1)
    return product(rows, range(box.left // _TILE, (box.right - 1) // _TILE + 1))

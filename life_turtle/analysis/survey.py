"""Dividing a whole generation into parts, and gathering the objects whose pieces lie apart."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product

from ..basics.geometry import AROUND, Box, Cell
from ..basics.progress import Progress, no_progress
from ..engine.snapshot import Snapshot
from .grouping import clusters
from .species import Part, objects_in, parts_of

# How far to look for the rest of an object whose pieces lie apart, as a shuttle's do.
_REACHES = (4, 8, 16)
# Beyond so many clusters, or so many cells across, a gathering is taken for turmoil.
_MOST_GATHERED, _WIDEST_GATHERING = 24, 128
_TILE = 16


class Survey:
    """Every live cell of one generation, in exactly one part."""

    def __init__(self, now: Snapshot, progress: Progress = no_progress) -> None:
        self._rule, self._progress = now.rule, progress
        self._torus = now.board if now.wraps else None
        cells = now.bitmap(now.board).live_cells() if now.board else now.cells
        self._clusters = sorted(clusters(cells, self._torus, progress), key=len, reverse=True)
        # The clusters that have cells in each tile, and for each reach those tried in vain.
        self._tiles: defaultdict[Cell, list[tuple[int, Box]]] = defaultdict(list)
        self._given_up: set[tuple[int, int]] = set()
        self._parts: dict[int, list[Part]] = {}
        # Those that have been gathered into one object.
        self._taken: set[int] = set()

    def parts(self) -> Iterator[Part]:
        for index in range(len(self._clusters)):
            self._resolve(index)
        for index, cluster in enumerate(self._clusters):
            if index in self._taken or self._parts[index]:
                yield from self._parts[index]
            else:
                yield from parts_of(cluster, self._rule, self._progress)

    def is_all_objects(self) -> bool:
        """Quick to say no, since the largest cluster comes first."""
        return all(map(self._resolve, range(len(self._clusters))))

    def _resolve(self, index: int) -> bool:
        """Whether a cluster is all objects, by itself or together with those near it."""
        self._progress(index, len(self._clusters))
        if self._is_resolved(index):
            return True
        tried = 1
        for reach in _REACHES:
            if (index, reach) in self._given_up:
                continue
            group, is_whole = self._gathered(index, reach)
            if is_whole and len(group) > tried:
                tried = len(group)
                cells = [
                    (row + down, col + right)
                    for other, (down, right) in group.items()
                    for row, col in self._clusters[other]
                ]
                if parts := objects_in(cells, self._rule, self._progress):
                    self._parts |= {other: [] for other in group} | {index: parts}
                    self._taken |= group.keys()
                    return True
            # Any unsettled one among them would only gather the same again, or more.
            self._given_up.update(product(group, [reach]))
            if not is_whole:
                self._given_up.update(product(group, [r for r in _REACHES if r > reach]))
                break
        return False

    def _is_resolved(self, index: int) -> bool:
        if index not in self._parts:
            self._parts[index] = objects_in(self._clusters[index], self._rule, self._progress)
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
            for index, shift, bounds in self._clusters_in(box):
                if index not in group:
                    group[index] = shift
                    is_unsettled = not self._is_resolved(index)
                    if index in self._taken or (is_unsettled and (index, reach) in self._given_up):
                        return group, False
                    pending += [bounds] * is_unsettled
        return group, True

    def _clusters_in(self, box: Box) -> Iterator[tuple[int, Cell, Box]]:
        if not self._tiles:
            for index, bounds in enumerate(map(Box.around, self._clusters)):
                for tile in _tiles_of(bounds) if bounds.longer_side <= _WIDEST_GATHERING else []:
                    self._tiles[tile].append((index, bounds))
        laps = [(0, 0)]
        if torus := self._torus:
            laps += [(down * torus.height, right * torus.width) for down, right in AROUND]
        for down, right in laps:
            there = box.moved(-down, -right)
            for index, bounds in chain(*(self._tiles.get(tile, ()) for tile in _tiles_of(there))):
                if any(map(there.holds, self._clusters[index])):
                    yield index, (down, right), bounds.moved(down, right)


def _tiles_of(box: Box) -> Iterator[Cell]:
    rows = range(box.top // _TILE, (box.bottom - 1) // _TILE + 1)
    return product(rows, range(box.left // _TILE, (box.right - 1) // _TILE + 1))

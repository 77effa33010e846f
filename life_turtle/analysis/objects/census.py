"""Finding the objects in a generation: groups of cells that, left alone, repeat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...basics.collector import collector_paused
from ...basics.geometry import Box, Cell
from ...basics.progress import report_progress
from ...basics.rule import CONWAY, Rule
from ...basics.validation import TooLargeError
from ...basics.words import counted, number, shortened
from ...engine.bitmap import Bitmap
from ...engine.bounded import BoardSnapshot
from ...engine.snapshot import Snapshot
from .apgcode import OBJECT_NAMES
from .classify import Motion, Part
from .find import ObjectFinder

UNSETTLED, EDGE_HELD = "unsettled", "edge-held"
MOST_SURVEYED = 1_000_000
# For cells by an edge: the room that they are given, and how long they are watched.
_EDGE_ROOM = 8
_LONGEST_EDGE_PERIOD = 64


@dataclass(frozen=True)
class Found:
    """An object, or a group of cells that is none. `str(found)` says what it is."""

    name: str | None
    # The apgcode. For cells that are no object, "unsettled" or "edge-held".
    code: str
    period: int | None
    cells: frozenset[Cell] = field(repr=False)

    def __str__(self) -> str:
        size = counted(len(self.cells), "cell")
        what = {
            "xs": f"a still life of {size}",
            "xp": f"an oscillator of {size}, with period {self.period}",
            "xq": f"a spaceship of {size}, with period {self.period}",
            "un": f"{size} still in turmoil",
            "ed": f"{size} that only the edge holds together",
        }
        return f"{shortened(label_of(self))}: {what[self.code[:2]]}"


def label_of(found: Found) -> str:
    return found.name or found.code


def name_of_code(code: str, rule: Rule) -> str | None:
    return OBJECT_NAMES.get(code) if rule == CONWAY else None


def census_of(objects: Iterable[Found]) -> Counter[str]:
    """With the commonest first, and whatever is no object last."""
    counts = Counter(map(label_of, objects))
    order = sorted(counts, key=lambda each: (each in (UNSETTLED, EDGE_HELD), -counts[each], each))
    return Counter({label: counts[label] for label in order})


def find_objects(now: Snapshot) -> list[Found]:
    if now.population > MOST_SURVEYED:
        count, most = number(now.population), number(MOST_SURVEYED)
        raise TooLargeError(f"{count} cells are too many to sort into objects; the limit is {most}")
    found = []
    with collector_paused():
        parts = ObjectFinder(now).parts()
        for part in parts:
            found.append(_described(part, now))
            report_progress(len(found), len(parts))
        return sorted(found, key=lambda each: min(each.cells))


def _described(part: Part, now: Snapshot) -> Found:
    torus, motion = now.extent if now.wraps else None, part.motion
    cells = frozenset(
        [(r % torus.height, c % torus.width) for r, c in part.cells] if torus else part.cells
    )
    if motion and _has_room(part.corner, motion, cells, now):
        return Found(name_of_code(motion.code, now.rule), motion.code, motion.period, cells)
    period = _period_by_the_edge(Box.around(part.cells), cells, now)
    return Found(None, EDGE_HELD if period else UNSETTLED, period, cells)


def _has_room(corner: Cell, motion: Motion, cells: frozenset[Cell], now: Snapshot) -> bool:
    """Whether the object does on this board what it does in open space."""
    board, envelope = now.extent, motion.envelope.moved(*corner)
    if not board or not now.wraps:
        return not board or board.covers(envelope)
    if envelope.width + 2 <= board.width and envelope.height + 2 <= board.height:
        return True
    alone = BoardSnapshot(now.rule, 0, Bitmap.of_cells(cells, board), wrap=True)
    return alone.after(motion.period).alive == alone.alive.rolled(*motion.displacement)


def _period_by_the_edge(box: Box, cells: frozenset[Cell], now: Snapshot) -> int | None:
    """The period of cells that repeat only because an edge stops them, or joins their ends."""
    board, space = now.extent, box.grown(_EDGE_ROOM)
    if not board or 0 in now.rule.births or board.covers(space):
        return None
    if now.wraps and space.width <= board.width and space.height <= board.height:
        return None
    space = board if now.wraps else space & board
    start = later = BoardSnapshot(now.rule, 0, Bitmap.of_cells(cells, space), now.wraps)
    for period in range(1, _LONGEST_EDGE_PERIOD + 1):
        later = later.after(1)
        if later.alive == start.alive:
            return period
    return None

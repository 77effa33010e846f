"""Finding the objects in a generation: groups of cells that, left alone, repeat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ...basics.collector import collector_paused
from ...basics.geometry import Box, Cell
from ...basics.progress import report_progress
from ...basics.public import public
from ...basics.validation import TooLargeError
from ...basics.words import counted, number, shortened
from ...engine.bitmap import Bitmap
from ...engine.bounded import BoardSnapshot
from ...engine.snapshot import Snapshot
from ...rules.rule import CONWAY, Rule, fills_empty_space
from ..fate import Fate
from .apgcode import GUN_NAMES, OBJECT_NAMES, code_of
from .classify import Component, Motion
from .find import ObjectFinder

UNSETTLED, EDGE_HELD, UNCLASSIFIED = "unsettled", "edge-held", "unclassified"
NO_OBJECT = (UNSETTLED, EDGE_HELD, UNCLASSIFIED)
MOST_SURVEYED = 1_000_000
# For cells by an edge: the room that they are given, and how long they are watched.
_EDGE_ROOM = 8
_LONGEST_EDGE_PERIOD = 64
# Both of the guns that have a name are this small in their usual phase.
_CELLS_OF_GUNS = 36


@public
@dataclass(frozen=True)
class Found:
    """An object, or a group of cells that is none. `str(found)` says what it is."""

    name: str | None
    # The apgcode, or for a gun its period, as in "gun-p30". Else "unsettled" or "edge-held".
    code: str
    period: int | None
    cells: frozenset[Cell] = field(repr=False)

    def __str__(self) -> str:
        size = counted(len(self.cells), "cell")
        what = {
            "xs": f"a still life of {size}",
            "xp": f"an oscillator of {size}, with period {self.period}",
            "xq": f"a spaceship of {size}, with period {self.period}",
            "gu": f"a gun of {size}, with period {self.period}",
            "un": f"{size} still in turmoil",
            "ed": f"{size} that only the edge holds together",
        }
        if self.code == UNCLASSIFIED:
            return f"{self.code}: {size} of something too large or too slow to pick out"
        return f"{shortened(label_of(self))}: {what[self.code[:2]]}"


def label_of(found: Found) -> str:
    return found.name or found.code


def name_of_code(code: str, rule: Rule) -> str | None:
    return OBJECT_NAMES.get(code) if rule == CONWAY else None


def _name_of(motion: Motion, rule: Rule) -> str | None:
    if not motion.is_gun or rule != CONWAY:
        return name_of_code(motion.code, rule)
    codes = (code_of([each], moves=False) for each in motion.phases if len(each) == _CELLS_OF_GUNS)
    return next(filter(None, map(GUN_NAMES.get, codes)), None)


def census_of(objects: Iterable[Found]) -> Counter[str]:
    """With the commonest first, and whatever is no object last."""
    counts = Counter(map(label_of, objects))
    order = sorted(counts, key=lambda each: (each in NO_OBJECT, -counts[each], each))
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


def census_at_the_end(last: Snapshot, fate: Fate) -> Counter[str]:
    return census_of(in_light_of(fate, find_objects(last)))


def in_light_of(fate: Fate, objects: list[Found]) -> list[Found]:
    """Once a run is proved to have ended, nothing in it is unsettled, even if we can't name it."""
    if fate.kind == "unknown":
        return objects
    return [replace(o, code=UNCLASSIFIED) if o.code == UNSETTLED else o for o in objects]


def _described(part: Component, now: Snapshot) -> Found:
    torus, motion = now.extent if now.wraps else None, part.motion
    cells = frozenset(
        [(r % torus.height, c % torus.width) for r, c in part.cells] if torus else part.cells
    )
    if motion and _has_room(part.corner, motion, cells, now):
        return Found(_name_of(motion, now.rule), motion.code, motion.period, cells)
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
    if not board or fills_empty_space(now.rule) or board.covers(space):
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

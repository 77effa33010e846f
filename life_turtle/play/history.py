"""The past: generations to go back through, and edits to undo, within a memory budget."""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..analysis.fate import Fate
from ..analysis.verdicts.find import Watcher, watcher_for
from ..engine.pattern import NO_CREDIT, Credit
from ..engine.snapshot import Snapshot
from .document import Document, Drawing
from .populations import PopulationLog

# Going back and undoing each get this much memory, and each keeps at most so many steps.
BUDGET_BYTES = 24 * 2**20
MOST_STEPS = 5000


@dataclass(frozen=True)
class Origin:
    """Where a run began: the board that Reset returns to, and what is known about it."""

    snapshot: Snapshot
    credit: Credit = NO_CREDIT
    is_random: bool = False
    # While it still gives this very board.
    seed: int | None = None
    document: Document = field(default_factory=Document)
    # None for a board that is only being watched.
    drawing: Drawing | None = None
    # If a pattern has brought a place of its own: the board that the user had, with no cells.
    board_before: Snapshot | None = None

    def drawing_of(self, snapshot: Snapshot) -> Drawing:
        return Drawing(snapshot, self.credit, self.document)


@dataclass(frozen=True, eq=False)
class Moment:
    """Everything that Back and Undo bring back."""

    snapshot: Snapshot
    origin: Origin
    # Shared by all the moments since the last edit.
    watcher: Watcher
    log: PopulationLog
    # The latest drawing that went into these cells: the origin's, or one made during the run.
    drawing: Drawing | None = None
    # Whether running the origin is all that it takes to get these cells.
    follows_from_origin: bool = True
    # Weak, so that History alone decides how much of the past stays in memory.
    link_back: weakref.ref[Moment] | None = None

    @staticmethod
    def first(origin: Origin) -> Moment:
        start = origin.snapshot
        log = PopulationLog.starting(start.generation, start.population)
        return Moment(start, origin, watcher_for(start), log, origin.drawing)

    def edited(self, snapshot: Snapshot, origin: Origin, drawing: Drawing | None) -> Moment:
        """An edit voids the verdict, but not the fact that life has been to the edge."""
        if snapshot is origin.snapshot:
            return Moment.first(replace(origin, drawing=drawing))
        watcher = watcher_for(snapshot, self.fate.touched_edge)
        log = self.log.then(snapshot.generation, snapshot.population)
        return Moment(snapshot, origin, watcher, log, drawing, False, link_back=self.link_back)

    @property
    def drawings(self) -> list[Drawing]:
        return list(dict.fromkeys(filter(None, [self.drawing, self.origin.drawing])))

    @property
    def fate(self) -> Fate:
        return self.watcher.fate_at(self.snapshot.generation)

    @property
    def previous(self) -> Moment | None:
        """The generation shown before, while it is remembered."""
        return self.link_back() if self.link_back else None

    def lineage(self) -> Iterator[Moment]:
        """This moment and those before it, latest first."""
        moment: Moment | None = self
        while moment:
            yield moment
            moment = moment.previous


class _Edit(NamedTuple):
    label: str
    before: Moment
    after: Moment
    # The drawings that only undoing this edit brings back.
    left_behind: tuple[Drawing, ...] = ()


class History:
    def __init__(self, origin: Origin) -> None:
        self.now = Moment.first(origin)
        self._generations: deque[Moment] = deque()
        self._generation_bytes = 0
        self._done = _Edits()
        self._undone: list[_Edit] = []
        # Drawings that Undo no longer reaches. They are kept until they are saved, or let go.
        self.out_of_reach: list[Drawing] = []

    @property
    def can_undo(self) -> bool:
        return self._done.latest is not None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def drawings(self) -> list[Drawing]:
        """All that there are, latest first, but for those that a later one has built on."""
        behind = (each for edit in reversed(self._done.edits) for each in edit.left_behind)
        return [*self.now.drawings, *behind, *reversed(self.out_of_reach)]

    def advance(self, snapshot: Snapshot) -> None:
        """Move on to a later generation."""
        before = self.now
        before.watcher.see(snapshot)
        log = before.log.then(snapshot.generation, snapshot.population)
        self.now = replace(before, snapshot=snapshot, log=log, link_back=weakref.ref(before))
        self._generations.append(before)
        self._generation_bytes += before.snapshot.byte_count
        while len(self._generations) > 1 and (
            self._generation_bytes > BUDGET_BYTES or len(self._generations) > MOST_STEPS
        ):
            self._generation_bytes -= self._generations.popleft().snapshot.byte_count

    def go_on_differently(self, snapshot: Snapshot) -> None:
        """The same cells will be stepped in another way from here, so any verdict is void."""
        now, origin = self.now, self.now.origin
        if now.snapshot is origin.snapshot:
            origin = replace(origin, snapshot=snapshot)
        watcher = watcher_for(snapshot, now.fate.touched_edge)
        self.now = replace(now, snapshot=snapshot, origin=origin, watcher=watcher)

    def record(
        self, label: str, after: Moment, left_behind: Iterable[Drawing] = (), *, amend: bool = False
    ) -> None:
        """Make an edit. With `amend`, one Undo takes back this and the edit before it."""
        if amend and self._done.latest and self._done.latest.after is self.now:
            self.now = self._done.pop().before
        self._undone.clear()
        self._do(_Edit(label, self.now, after, tuple(left_behind)))

    def move_on_to(self, first: Moment) -> None:
        """With nothing kept for Undo, so that doing it for hours pushes nothing out."""
        self.now, self._generation_bytes = first, 0
        self._generations.clear()

    def _do(self, edit: _Edit) -> None:
        for forgotten in self._done.push(edit):
            self.out_of_reach += forgotten.left_behind
        self.now = edit.after

    def undo(self) -> str | None:
        """Return to just before the last edit, and tell what it was."""
        if not self._done.latest:
            return None
        edit = self._done.pop()
        if self.now is not edit.after:  # Redo brings back the edit as made, then what followed.
            self._undone.append(_Edit("run", edit.after, self.now))
        self._undone.append(edit)
        self.now = edit.before
        return edit.label

    def redo(self) -> str | None:
        if not self._undone:
            return None
        edit = self._undone.pop()
        self._do(edit)
        return edit.label


class _Edits:
    """A stack that forgets its oldest edits to keep within the budget. The latest always stays."""

    def __init__(self) -> None:
        self.edits: deque[_Edit] = deque()
        # Edits share much, so for each thing held: how many hold it, and its size.
        self._holdings: dict[int, tuple[int, int]] = {}
        self._bytes = 0

    @property
    def latest(self) -> _Edit | None:
        return self.edits[-1] if self.edits else None

    def push(self, edit: _Edit) -> list[_Edit]:
        """Tell which edits had to be forgotten."""
        forgotten = []
        self.edits.append(edit)
        self._tally(edit, +1)
        while len(self.edits) > 1 and (self._bytes > BUDGET_BYTES or len(self.edits) > MOST_STEPS):
            forgotten.append(self.edits.popleft())
            self._tally(forgotten[-1], -1)
        return forgotten

    def pop(self) -> _Edit:
        self._tally(self.edits[-1], -1)
        return self.edits.pop()

    def _tally(self, edit: _Edit, change: int) -> None:
        for moment in (edit.before, edit.after):
            past = moment.log.earlier or moment.log
            drawn = (moment.drawing or moment).snapshot
            for thing in (moment.snapshot, moment.origin.snapshot, drawn, moment.watcher, past):
                holders, size = self._holdings.pop(id(thing), (0, 0))
                self._bytes -= size
                if holders + change:
                    self._holdings[id(thing)] = holders + change, thing.byte_count
                    self._bytes += thing.byte_count

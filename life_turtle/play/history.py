"""The past: generations to go back through, and edits to undo, within a memory budget."""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..analysis.watcher import Watcher
from ..engine.pattern import Credit
from ..engine.snapshot import Snapshot

# Going back and undoing each get this much memory, and each keeps at most so many steps.
BUDGET_BYTES = 24 * 2**20
MOST_STEPS = 5000


class Origin(NamedTuple):
    """Where a run began: the board that Reset returns to, and what is known about it."""

    snapshot: Snapshot
    seed: int | None = None
    credit: Credit = Credit()


@dataclass(frozen=True, eq=False)
class Moment:
    """Everything that Back and Undo bring back."""

    snapshot: Snapshot
    origin: Origin
    # Shared by all the moments since the last edit.
    watcher: Watcher
    # Weak, so that History alone decides how much of the past stays in memory.
    link_back: weakref.ref[Moment] | None = None

    @property
    def previous(self) -> Moment | None:
        """The generation before, while it is remembered."""
        return self.link_back() if self.link_back else None

    def watcher_after_edit(self, edited: Snapshot) -> Watcher:
        """An edit voids the verdict, but not the fact that life has been to the edge."""
        return Watcher(edited, self.watcher.fate_at(self.snapshot.generation).touched_edge)

    def lineage(self) -> Iterator[Moment]:
        """This moment and the generations before it, latest first."""
        moment: Moment | None = self
        while moment:
            yield moment
            moment = moment.previous


class _Edit(NamedTuple):
    label: str
    before: Moment
    after: Moment


class History:
    def __init__(self, origin: Origin) -> None:
        self.now = Moment(origin.snapshot, origin, Watcher(origin.snapshot))
        self._generations: deque[Moment] = deque()
        self._generation_bytes = 0
        self._done: deque[_Edit] = deque(maxlen=MOST_STEPS)
        self._undone: list[_Edit] = []

    def advance(self, snapshot: Snapshot, *, by_the_rule: bool = True) -> None:
        """Move on to the next generation."""
        before = self.now
        watcher = before.watcher if by_the_rule else before.watcher_after_edit(snapshot)
        watcher.see(snapshot)
        self.now = Moment(snapshot, before.origin, watcher, weakref.ref(before))
        self._generations.append(before)
        self._generation_bytes += before.snapshot.grid.byte_count
        while self._generation_bytes > BUDGET_BYTES or len(self._generations) > MOST_STEPS:
            self._generation_bytes -= self._generations.popleft().snapshot.grid.byte_count

    def back(self) -> None:
        """Return to the generation before, if it is remembered."""
        previous = self.now.previous
        if previous is None:
            return
        if previous.watcher is self.now.watcher:
            self.now = previous
        else:  # This leaves an edit behind, which stepping forward again would not restore.
            self._record("step back", previous)

    def edit(self, label: str, snapshot: Snapshot, origin: Origin, *, amend: bool = False) -> None:
        """Change the board. With `amend`, one Undo takes back this and the edit before it."""
        if amend and self._done and self._done[-1].after is self.now:
            self.now = self._done.pop().before
        now = self.now
        if snapshot is origin.snapshot:  # A new run, with no past.
            after = Moment(snapshot, origin, Watcher(snapshot))
        else:
            after = Moment(snapshot, origin, now.watcher_after_edit(snapshot), now.link_back)
        self._record(label, after)

    def undo(self) -> str | None:
        """Return to just before the last edit, and tell what it was."""
        if not self._done:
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
        self._done.append(edit)
        self.now = edit.after
        return edit.label

    def _record(self, label: str, after: Moment) -> None:
        self._done.append(_Edit(label, self.now, after))
        self._undone.clear()
        self.now = after
        self._forget_oldest_edits()

    def _forget_oldest_edits(self) -> None:
        """Keep the latest edits that fit the budget. The very latest always stays."""
        counted: set[int] = set()
        total = 0
        for kept, edit in enumerate(reversed(self._done)):
            for moment in (edit.before, edit.after):
                for holder, size in _memory_held_by(moment):
                    total += 0 if id(holder) in counted else size
                    counted.add(id(holder))
            if kept and total > BUDGET_BYTES:
                self._done = deque(list(self._done)[-kept:], MOST_STEPS)
                return


def _memory_held_by(moment: Moment) -> list[tuple[object, int]]:
    snapshots = moment.snapshot, moment.origin.snapshot
    held: list[tuple[object, int]] = [(each, each.grid.byte_count) for each in snapshots]
    return [*held, (moment.watcher, moment.watcher.byte_count)]

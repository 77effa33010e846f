"""One sitting at the board: running it, going back, and the one door for edits."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..api.board import suits_the_core
from ..api.world import World
from ..basics.blame import ProgramError, blame
from ..basics.progress import CanceledError, report_progress
from ..basics.soup import Soup
from ..basics.validation import TooLargeError
from ..basics.words import listed, number
from ..defaults import DENSITY, INTERVAL
from ..engine.bounded import Stepper
from ..engine.pattern import NO_CREDIT, Credit
from ..engine.snapshot import Snapshot
from ..pictures.scene import AGE_STEPS
from ..rules.rule import fills_empty_space
from .background_job import BackgroundJob
from .board_sync import BoardSync
from .document import Document, Drawing, Files
from .history import History, Moment, Origin
from .pace import Pace

_SLICE_SECONDS, _SLOW_STEP_SECONDS = 0.04, 0.3
# A jump ends in single steps, so that Back and the age colors have a past to work with.
_SINGLE_STEPS = max(AGE_STEPS)
_WAY_BACK = "Undo, then Run > Start from here, keeps them."


class Session:
    def __init__(
        self,
        world: World,
        interval: int = INTERVAL,
        *,
        paused: bool = False,
        generations: int | None = None,
        credit: Credit = NO_CREDIT,
        soup: Soup | None = None,
        stepper: Stepper | None = None,
        shared: bool = True,
        board_before: Snapshot | None = None,
    ) -> None:
        self.sync = BoardSync(world, stepper, shared=shared)
        start, seed = self.sync.latest, soup.seed if soup else None
        self.history = History(Origin(start, credit, bool(soup), seed, board_before=board_before))
        self.files = Files()
        # For the next random board.
        self.density = soup.density if soup else DENSITY
        self.pace = Pace(interval)
        self.running = not paused and generations != 0
        # Each is called after every new generation.
        self.listeners: list[Callable[[], None]] = []
        # What the last action has to tell the user, and any error that they must see.
        self.notice = self.problem = ""
        # A run waits for a drag of the mouse to end.
        self.dragging = False
        self.keeps_ages = False
        # Whether a random board that has settled gives way to another.
        self.forever = False
        # Whether steps are taking long enough for the user to wonder.
        self.is_slow, self._step_began = False, 0.0
        # Goes up whenever a wholly different board comes on.
        self.fresh_starts = 0
        self._pause_at = None if generations is None else start.generation + generations
        self._dialogs = 0
        self._job: BackgroundJob[list[Snapshot]] | None = None

    @property
    def snapshot(self) -> Snapshot:
        return self.history.now.snapshot

    @property
    def origin(self) -> Origin:
        return self.history.now.origin

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Around all that uses the history: adopt outside edits first, and write back after."""
        if outside := self.sync.outside_edit():
            self._record("program's change", outside, self.history.now.drawing)
        try:
            yield
        finally:
            # Back and Undo may have led to a board from before the step was changed.
            if (current := self.sync.with_stepper(self.snapshot)) is not self.snapshot:
                self.history.go_on_differently(current)
            self.sync.write(self.snapshot)

    # Running

    def step(self) -> None:
        """One frame's worth of generations, unless the run has to wait."""
        if self.advancing:
            self._begin_step(self._stride())

    def catch_up(self) -> bool:
        """Go on with a step that is partly done, and adopt any outside edit. Tell if it shows."""
        before = self.history.now, self.running, self.problem, self.is_busy, self.is_slow
        if not self.in_dialog:
            with self._pausing_on_errors(), self.acting():
                self._carry_on()
        return before != (self.history.now, self.running, self.problem, self.is_busy, self.is_slow)

    def _stride(self) -> int:
        """The pace's own, but never past the generation to pause at."""
        left = (self._pause_at or 0) - self.snapshot.generation
        return left if 0 < left < self.pace.stride else self.pace.stride

    @property
    def advancing(self) -> bool:
        """Whether generations are coming."""
        return self.running and not self.dragging and not self.in_dialog

    @property
    def moves_on(self) -> bool:
        """Whether another random board will follow this one. Never from a drawing."""
        return self.forever and self.origin.is_random and not self.history.now.drawing

    @property
    def is_hurried(self) -> bool:
        """Whether they are coming too quickly to be drawn cell by cell."""
        return self.advancing and not self.pace.is_ordinary

    @property
    def is_busy(self) -> bool:
        """Whether a step is partly done."""
        return self._job is not None

    @property
    def in_dialog(self) -> bool:
        return self._dialogs > 0

    @contextmanager
    def interrupted(self) -> Iterator[None]:
        self._dialogs += 1
        try:
            yield
        finally:
            self._dialogs -= 1

    def run_or_pause(self) -> None:
        if self.running:
            self.pause()
        else:
            self.running = True

    def pause(self) -> None:
        self.running = False
        self.drop_step()

    def pause_to(self, verb: str) -> None:
        """Cells that are being edited must hold still."""
        if self.running:
            self.pause()
            self.notice = f"Paused while you {verb}. Enter runs it again."

    def pause_or_step(self) -> None:
        if self.running:
            self.pause()
        else:
            self._begin_step(1)

    def _begin_step(self, generations: int) -> None:
        if not self._job:
            with self._pausing_on_errors(), self.acting():
                self._step_began = time.perf_counter()
                self._step(generations)
                self._carry_on()
                self._time_the_step()

    def _time_the_step(self) -> None:
        is_slow = time.perf_counter() - self._step_began > _SLOW_STEP_SECONDS
        self.is_slow = is_slow or (self.is_slow and self.is_busy)

    def drop_step(self) -> None:
        """Give up a step that is partly done."""
        job, self._job = self._job, None
        if job:
            job.cancel()

    def _step(self, generations: int) -> None:
        now = self.sync.with_stepper(self.snapshot)
        if not self.needs_the_engine:
            self._advance([self.sync.step_the_board()])  # This calls `Board.step`.
        elif now.has_edges and generations == 1:
            self._advance([now.after(1)])
        else:  # This may take long.
            self._job = BackgroundJob(partial(_leap, now, generations, self.keeps_ages))

    @property
    def needs_the_engine(self) -> bool:
        """At a quick pace, and wherever `Board.step` would only hand the work to the engine.

        Going to it directly saves turning the lists into bits and back in every frame.
        """
        if self.sync.has_own_step:
            return False
        box = self.snapshot.extent
        if not (box and self.pace.is_ordinary):
            return True
        return not suits_the_core(box.width * box.height, self.snapshot.rule, self.snapshot.wraps)

    def _carry_on(self) -> None:
        if job := self._job:
            if job.work_for(_SLICE_SECONDS):
                self._job = None
                self._advance(job.result())
            self._time_the_step()

    def _advance(self, snapshots: Iterable[Snapshot]) -> None:
        for snapshot in snapshots:
            before = self.snapshot
            self.history.advance(snapshot)
            # A user's own step may bring an empty board back to life, and so may a rule with B0.
            stays_empty = snapshot.follows_the_rule and not fills_empty_space(before.rule)
            has_died = before.population and not snapshot.population and stays_empty
            if (has_died and not self.moves_on) or snapshot.generation == self._pause_at:
                self.running = False
            for listener in self.listeners:
                listener()

    @contextmanager
    def _pausing_on_errors(self) -> Iterator[None]:
        try:
            yield
        except (CanceledError, KeyboardInterrupt):
            raise
        except (Exception, SystemExit) as error:
            self.fail(error)

    def fail(self, error: BaseException) -> None:
        """Pause, and say what went wrong. If it was in the user's own code, say where."""
        self.pause()
        if isinstance(error, TooLargeError):
            self.problem = f"The run can't go on: {error}."
        else:
            self.problem = str(error) if isinstance(error, ProgramError) else blame(error)

    def jump(self, generation: int) -> None:
        """Go to that generation. Unless a user's own code is stepping, it is all or nothing."""
        self.pause()
        with self._pausing_on_errors(), self.acting():
            past = (m for m in self.history.now.lineage() if m.snapshot.generation <= generation)
            start = next(past, None) or Moment.first(self.origin)
            distance, by_own_step = generation - start.snapshot.generation, self.sync.has_own_step
            first = self.sync.with_stepper(start.snapshot)
            leap = [] if by_own_step else _leap(first, distance, True)
            self._return_to(start)
            self._advance(leap)
            for done in range(distance if by_own_step else 0):
                self.sync.write(self.snapshot)
                self._step(1)
                report_progress(done + 1, distance)

    @property
    def stepper(self) -> Stepper | None:
        return self.sync.stepper

    def use_stepper(self, stepper: Stepper | None) -> None:
        """Take this step from now on, or with None the board's own."""
        self.sync.stepper = stepper
        self.configure("change of step", self.sync.with_stepper)

    # Going back

    def back(self) -> None:
        self.pause()
        self.notice = ""
        with self.acting():
            if previous := self.history.now.previous:
                self._return_to(previous)
        if self.history.now.previous or self.notice:
            return
        if self.snapshot.generation <= self.origin.snapshot.generation:
            self.notice = "This is the start of the history."
        else:
            self.notice = "This is the start of the history that is kept. Reset goes further back."

    def _return_to(self, earlier: Moment) -> None:
        if earlier.watcher is self.history.now.watcher:
            self.history.now = earlier
        else:  # This leaves an edit behind, which stepping forward again would not restore.
            self._leave_for("step back", earlier)

    def _leave_for(self, label: str, other: Moment) -> None:
        """Make an edit that doesn't build on the present drawing, but goes away from it."""
        left = [each for each in self.history.now.drawings if each not in other.drawings]
        self.history.record(label, other, left)
        if any(map(self.files.lack, left)):
            self.notice = "Your drawing isn't saved. Undo brings it back."

    def undo(self) -> None:
        self._revisit(self.history.undo, "Undid the", "This is the start of the history of edits.")

    def redo(self) -> None:
        self._revisit(self.history.redo, "Redid the", "There is nothing to redo.")

    def _revisit(self, move: Callable[[], str | None], verb: str, otherwise: str) -> None:
        with self.acting():
            label = move()
        self.notice = f"{verb} {label}." if label else otherwise
        if label:
            self.pause()

    @property
    def is_at_start(self) -> bool:
        return self.snapshot is self.origin.snapshot

    def reset(self) -> None:
        self.pause()
        with self.acting():
            now, origin = self.history.now, self.origin
            if not self.is_at_start:
                self._leave_for("reset", Moment.first(origin))
        if now.drawing is not origin.drawing and not now.follows_from_origin:
            start = number(origin.snapshot.generation)
            self.notice = f"Reset dropped the cells placed after generation {start}. {_WAY_BACK}"

    # Editing

    def start(self, label: str, origin: Origin, *, can_undo: bool = True) -> None:
        """Put on a wholly different board."""
        self.drop_step()
        with self.acting():
            first = Moment.first(replace(origin, snapshot=self.sync.with_stepper(origin.snapshot)))
            if can_undo:
                self._leave_for(label, first)
            else:
                self.history.move_on_to(first)
        self._pause_at, self.is_slow = None, False
        self.fresh_starts += 1

    def start_from_here(self) -> None:
        """Make the present generation the one that Reset returns to."""
        self.drop_step()
        with self.acting():
            now, start = self.history.now, replace(self.snapshot, generation=0)
            # It is another generation, whatever its number, so Save must ask before replacing.
            document = self.origin.document if self.is_at_start else Document(self.path)
            origin = replace(self.origin, snapshot=start, seed=None, document=document)
            origin = replace(origin, drawing=now.drawing and origin.drawing_of(start))
            left = (each for each in now.drawings if not each.shows(now.snapshot))
            self.history.record("new start", Moment.first(origin), left)
        self.notice = "This is now generation 0, and Reset returns here."

    def configure(self, label: str, change: Callable[[Snapshot], Snapshot]) -> None:
        """Change a setting, which outlasts a Reset. Any drawing is changed with it."""
        # By identity, so that what was one snapshot, or one drawing, stays one.
        snapshots: dict[int, Snapshot] = {}

        def changed(old: Snapshot) -> Snapshot:
            if id(old) not in snapshots:
                snapshots[id(old)] = self.sync.with_stepper(change(old))
            return snapshots[id(old)]

        def redrawn(old: Drawing) -> Drawing:
            new = changed(old.snapshot)
            return old if old.shows(new) else self.origin.drawing_of(new)

        with self.acting():
            now, old = self.history.now, self.origin
            if (snapshot := changed(now.snapshot)) == now.snapshot:
                return
            start, drawings = changed(old.snapshot), {each: redrawn(each) for each in now.drawings}
            seed = old.seed if start.extent == old.snapshot.extent else None
            first, latest = (each and drawings[each] for each in (old.drawing, now.drawing))
            before = old.board_before and changed(old.board_before)
            origin = replace(old, snapshot=start, seed=seed, drawing=first, board_before=before)
            self.drop_step()
            cut = [e for e in drawings if drawings[e].snapshot.population < e.snapshot.population]
            unseen = [each for each in cut if not each.shows(now.snapshot)]
            self.history.record(label, now.edited(snapshot, origin, latest), unseen)
        losers = {f"your drawing of generation {e.snapshot.generation}": e.snapshot for e in unseen}
        losses = [
            f"{number(lost)} of {name}"
            for name, before in {"the board": now.snapshot, **losers}.items()
            if (lost := before.population - changed(before).population)
        ]
        if losses:
            self.notice = f"Live cells left outside: {listed(losses)}. Undo brings them back."

    def edit(
        self, label: str, change: Callable[[Snapshot], Snapshot], *, amend: bool = False
    ) -> None:
        """Change cells by hand. With `amend`, one Undo takes back this and the edit before it."""
        with self.acting():
            snapshot = change(self.snapshot)
            self._record(label, snapshot, self.origin.drawing_of(snapshot), amend=amend)

    def _record(
        self, label: str, snapshot: Snapshot, drawing: Drawing | None, *, amend: bool = False
    ) -> None:
        """An edit before the first step changes what Reset returns to; a later one doesn't."""
        now, origin = self.history.now, self.origin
        if self.is_at_start and snapshot.generation == now.snapshot.generation:
            origin = replace(origin, snapshot=snapshot, seed=None)
        self.drop_step()
        self.history.record(label, now.edited(snapshot, origin, drawing), amend=amend)

    # The document

    @property
    def path(self) -> Path | None:
        return self.origin.document.path

    @property
    def drawing(self) -> Drawing:
        """What Save writes: what was drawn or opened, however far it has run since."""
        watched = self.origin.snapshot if self.path else self.snapshot
        return self.history.now.drawing or self.origin.drawing_of(watched)

    @property
    def is_modified(self) -> bool:
        if self.path:
            return not self.files.holds(self.path, self.drawing)
        return bool(self.history.now.drawing and self.drawing.snapshot.population)

    def unsaved_drawings(self) -> list[Drawing]:
        """All that closing the window would lose, latest first."""
        return list(filter(self.files.lack, dict.fromkeys(self.history.drawings())))

    def on_screen(self) -> Drawing:
        """The generation that is shown, as something to save."""
        drawing = self.drawing
        return drawing if drawing.shows(self.snapshot) else self.origin.drawing_of(self.snapshot)

    def note_in_file(self, drawing: Drawing, path: Path) -> None:
        """The present board's document is now this drawing, in this file."""
        self.files.note(path, drawing)
        drawing.document.path, now = path, self.history.now
        if drawing.shows(self.snapshot):
            origin = replace(now.origin, drawing=drawing) if self.is_at_start else now.origin
            self.history.now = replace(now, origin=origin, drawing=drawing)


def _leap(start: Snapshot, generations: int, gently: bool) -> list[Snapshot]:
    """The snapshots on the way: just the last, or `gently` the last few."""
    singles = min(generations, _SINGLE_STEPS) if gently else 0
    path = [start.after(generations - singles)] if generations > singles else []
    for _ in range(singles):
        path.append((path[-1] if path else start).after(1))
    return path

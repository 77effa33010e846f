"""One sitting at the board: running it, going back, and the one door for edits."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..basics.blame import ProgramError, blame
from ..basics.progress import CanceledError, report_progress
from ..basics.soup import Soup
from ..basics.validation import TooLargeError
from ..defaults import DEFAULT_DENSITY, DEFAULT_INTERVAL, DEFAULT_SIDE
from ..engine.bounded import Stepper
from ..engine.pattern import NO_CREDIT, Credit
from ..engine.snapshot import Snapshot
from ..pictures.scene import AGE_STEPS
from ..rules.rule import fills_empty_space, only_counts
from ..world import World
from .background_job import BackgroundJob
from .board_sync import BoardSync
from .history import History, Moment, Origin
from .pace import Pace

_SLICE_SECONDS = 0.04
# A jump ends in single steps, so that Back and the age colors have a past to work with.
_SINGLE_STEPS = max(AGE_STEPS)


class Session:
    def __init__(
        self,
        world: World,
        interval: int = DEFAULT_INTERVAL,
        *,
        paused: bool = False,
        generations: int | None = None,
        credit: Credit = NO_CREDIT,
        soup: Soup | None = None,
        stepper: Stepper | None = None,
        shared: bool = True,
    ) -> None:
        self.sync = BoardSync(world, stepper, shared=shared)
        start = self.sync.latest
        self.history = History(Origin(start, credit, bool(soup), soup.seed if soup else None))
        # For the next random board.
        self.density = soup.density if soup else DEFAULT_DENSITY
        self.pace = Pace(interval)
        self.running = not paused and generations != 0
        # Each is called after every new generation.
        self.listeners: list[Callable[[], None]] = []
        # What the last action has to tell the user, and any error that they must see.
        self.notice = self.problem = ""
        # A run waits for a drag of the mouse to end.
        self.dragging = False
        self.keeps_ages = False
        # Goes up whenever a wholly different board comes on.
        self.fresh_starts = 0
        self._pause_at = None if generations is None else start.generation + generations
        self._dialogs = 0
        self._job: BackgroundJob[list[Snapshot]] | None = None
        self._saved_edit: object = None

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
            self._record("program's change", outside, self.history.now.hand_edit)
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
        before = self.history.now, self.running, self.problem, self.is_busy
        if not self.in_dialog:
            with self._pausing_on_errors(), self.acting():
                self._carry_on()
        return before != (self.history.now, self.running, self.problem, self.is_busy)

    def _stride(self) -> int:
        """The pace's own, but never past the generation to pause at."""
        left = (self._pause_at or 0) - self.snapshot.generation
        return left if 0 < left < self.pace.stride else self.pace.stride

    @property
    def advancing(self) -> bool:
        """Whether generations are coming."""
        return self.running and not self.dragging and not self.in_dialog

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

    def pause_or_step(self) -> None:
        if self.running:
            self.pause()
        else:
            self._begin_step(1)

    def _begin_step(self, generations: int) -> None:
        if not self._job:
            with self._pausing_on_errors(), self.acting():
                self._step(generations)
                self._carry_on()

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
        is_small = box and box.width * box.height <= DEFAULT_SIDE * DEFAULT_SIDE
        return not (is_small and self.pace.is_ordinary and only_counts(self.snapshot.rule))

    def _carry_on(self) -> None:
        if (job := self._job) and job.work_for(_SLICE_SECONDS):
            self._job = None
            self._advance(job.result())

    def _advance(self, snapshots: Iterable[Snapshot]) -> None:
        for snapshot in snapshots:
            before = self.snapshot
            self.history.advance(snapshot)
            has_died = (
                before.population and not snapshot.population and not fills_empty_space(before.rule)
            )
            if has_died or snapshot.generation == self._pause_at:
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
            start = next(past, None) or Moment.first(self.origin, self.history.now.hand_edit)
            distance, by_own_step = generation - start.snapshot.generation, self.sync.has_own_step
            first = self.sync.with_stepper(start.snapshot)
            leap = [] if by_own_step else _leap(first, distance, True)
            self.history.return_to(start)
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
        with self.acting():
            if previous := self.history.now.previous:
                self.history.return_to(previous)
        if self.history.now.previous:
            return
        if self.snapshot.generation <= self.origin.snapshot.generation:
            self.notice = "This is the start of the history."
        else:
            self.notice = "This is the start of the history that is kept. Reset goes further back."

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

    def reset(self) -> None:
        self.pause()
        with self.acting():
            if self.snapshot is not self.origin.snapshot:
                self._restart("reset", Moment.first(self.origin, self.history.now.hand_edit))

    # Editing

    def start(self, label: str, origin: Origin) -> None:
        """Put on a wholly different board."""
        with self.acting():
            start = self.sync.with_stepper(origin.snapshot)
            self._restart(label, Moment.first(replace(origin, snapshot=start)))
        self._pause_at = None
        self.fresh_starts += 1

    def _restart(self, label: str, first: Moment) -> None:
        self.drop_step()
        self.history.record(label, first)

    def configure(self, label: str, change: Callable[[Snapshot], Snapshot]) -> None:
        """Change a setting, which outlasts a Reset."""
        with self.acting():
            now, old = self.history.now, self.origin
            snapshot = self.sync.with_stepper(change(now.snapshot))
            if snapshot != now.snapshot:
                is_at_start = now.snapshot is old.snapshot
                start = snapshot if is_at_start else self.sync.with_stepper(change(old.snapshot))
                seed = old.seed if start.extent == old.snapshot.extent else None
                origin = replace(old, snapshot=start, seed=seed)
                self.drop_step()
                self.history.record(label, now.edited(snapshot, origin, now.hand_edit))

    def edit(
        self, label: str, change: Callable[[Snapshot], Snapshot], *, amend: bool = False
    ) -> None:
        """Change cells by hand. With `amend`, one Undo takes back this and the edit before it."""
        with self.acting():
            self._record(label, change(self.snapshot), object(), amend=amend)

    def _record(
        self, label: str, snapshot: Snapshot, hand_edit: object, *, amend: bool = False
    ) -> None:
        """An edit before the first step changes what Reset returns to; a later one doesn't."""
        now, origin = self.history.now, self.origin
        is_at_start = now.snapshot is origin.snapshot
        if is_at_start and snapshot.generation == now.snapshot.generation:
            origin = replace(origin, snapshot=snapshot, seed=None)
        self.drop_step()
        self.history.record(label, now.edited(snapshot, origin, hand_edit), amend=amend)

    @property
    def has_unsaved_work(self) -> bool:
        is_blank = not (self.snapshot.population or self.origin.snapshot.population)
        return not is_blank and self.history.now.hand_edit not in (None, self._saved_edit)

    def note_saved(self, path: Path | None = None) -> None:
        self.origin.document.path = path
        self._saved_edit = self.history.now.hand_edit


def _leap(start: Snapshot, generations: int, gently: bool) -> list[Snapshot]:
    """The snapshots on the way: just the last, or `gently` the last few."""
    singles = min(generations, _SINGLE_STEPS) if gently else 0
    path = [start.after(generations - singles)] if generations > singles else []
    for _ in range(singles):
        path.append((path[-1] if path else start).after(1))
    return path

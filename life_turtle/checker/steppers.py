"""Letting a learner's code step the window's board, and marking the cells that it gets wrong."""

import io
import sys
from abc import abstractmethod
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..api.world import with_stepper
from ..basics.blame import ProgramError
from ..basics.chance import ChanceDetector
from ..basics.progress import reporting_to
from ..basics.words import shortened
from ..engine.bounded import BoardSnapshot, Stepper
from ..engine.cellset import NO_CELLS, CellSet
from ..engine.snapshot import Snapshot
from ..rules.rule import Rule
from .edges import right_answer
from .formats import Grid
from .messages import Job
from .process import Worker
from .rows import Advance, BadResultError, Rows, describe_size, next_rows, size_of
from .verdict import Task, Verdict


class LearnersStepper(Stepper):
    can_step = True

    @abstractmethod
    def next_rows(self, now: BoardSnapshot, rows: Rows) -> tuple[Rows, bool]:
        """The next generation, and whether a random number was drawn for it."""

    @abstractmethod
    def verdict(self, now: Snapshot) -> Verdict: ...

    def wrong_cells(self, before: Snapshot, after: Snapshot) -> CellSet:
        return with_stepper(before, None).after(1).cells ^ after.cells

    def close(self) -> None:
        """Let go of anything that it holds."""

    def step(self, now: BoardSnapshot) -> BoardSnapshot:
        rows, is_by_chance = self.next_rows(now, [list(row) for row in now.alive.rows()])
        following = BoardSnapshot.of(rows, now.rule, now.wrap, now.generation + 1)
        return replace(following, stepper=self, is_by_chance=is_by_chance)


class FunctionStepper(LearnersStepper):
    """For a function in this very program."""

    def __init__(self, function: Callable[[Any], object]) -> None:
        if not callable(function):
            raise TypeError(f"step must be a function, not {shortened(repr(function))}")
        self._function = function
        self._checked: dict[tuple[Rule, bool], tuple[Verdict, Advance]] = {}

    def next_rows(self, now: BoardSnapshot, rows: Rows) -> tuple[Rows, bool]:
        detector = ChanceDetector(self._function)
        return self._call(now, rows), detector.has_seen_chance

    def _call(self, now: BoardSnapshot, rows: Rows) -> Rows:
        # While it is right on plain rows, it needn't be called any more often than that.
        if (now.rule, now.wraps) not in self._checked:
            given = [list(row) for row in rows]
            expected = right_answer(rows, now.rule, _edges_of(now))
            with suppress(Exception):
                result = self._function(given)
                if Grid().read(given if result is None else result) == expected:
                    return expected
        try:
            return next_rows(self._check(now)[1], rows)
        except BadResultError as error:
            raise ProgramError(f"The run can't go on: {error}.") from None

    def verdict(self, now: Snapshot) -> Verdict:
        return self._check(now)[0]

    def _check(self, now: Snapshot) -> tuple[Verdict, Advance]:
        from .stages import check_function  # It is slow to import, and often not needed.

        if (key := (now.rule, now.wraps)) not in self._checked:
            task = Task(now.rule, _edges_of(now), "any")
            with redirect_stdout(io.StringIO()), reporting_to(None):
                check = check_function(self._function, task)
                if now.extent and check.verdict.cause in ("crash", "result"):
                    task = replace(task, size=(now.extent.width, now.extent.height))
                    check = check_function(self._function, task)  # Is it for this size only?
            assert check.step
            self._checked[key] = check.verdict, check.step
        return self._checked[key]


class FileStepper(LearnersStepper):
    """For a program in a file, which runs in a process of its own."""

    def __init__(self, job: Job) -> None:
        self._worker: Worker | None = None
        self.load(job)

    def load(self, job: Job) -> None:
        """Check the file as it is now, and step with it from now on."""
        job, saved_at = job._replace(serves_steps=True), _last_saved(job.path)
        worker = Worker(job)
        try:
            next(worker.verdicts())
        except BaseException:
            worker.close()
            raise
        self.close()
        self.job, self._saved_at, self._worker = job, saved_at, worker
        self.can_step = worker.latest.can_step

    @property
    def found(self) -> Verdict:
        assert self._worker
        return self._worker.latest.verdict

    @property
    def is_looking_for_the_line(self) -> bool:
        return bool(self._worker and not self._worker.latest.is_last)

    @property
    def is_outdated(self) -> bool:
        return _last_saved(self.job.path) not in (self._saved_at, None)

    @property
    def trouble(self) -> str:
        return self.found.observations[0].words

    def next_rows(self, now: BoardSnapshot, rows: Rows) -> tuple[Rows, bool]:
        if not (self.can_step and self._worker):
            raise ProgramError(self.trouble)
        if (size := self.found.size) and size != size_of(rows):
            needed = f"{describe_size(size)}, so the board must be {size[0]}x{size[1]}"
            raise ProgramError(f"{self.found.name} is written for {needed}.")
        with reporting_to(None):  # An answer that was left unread would pass for the next one.
            answer = self._worker.answer(rows)
        if sys.stdout:
            sys.stdout.write(answer.printed)
        if answer.error or not answer.rows:
            raise ProgramError(answer.error)
        return answer.rows, answer.is_by_chance

    def verdict(self, now: Snapshot) -> Verdict:
        return self.found

    def wrong_cells(self, before: Snapshot, after: Snapshot) -> CellSet:
        """Its own kind of edges is no mistake, and nor is anything in a step that is in doubt."""
        if self.found.status == "unchecked":
            return NO_CELLS
        wrong = super().wrong_cells(before, after)
        if before.extent and self.found.edges not in ("", _edges_of(before), "endless"):
            return wrong.clipped(before.extent.grown(-1))
        return wrong

    def close(self) -> None:
        if self._worker:
            self._worker.close()


def _edges_of(now: Snapshot) -> str:
    return "wrap" if now.wraps else "clipped"


def _last_saved(path: Path) -> int | None:
    with suppress(OSError):  # Some editors remove the file for a moment as they save it.
        return path.stat().st_mtime_ns
    return None

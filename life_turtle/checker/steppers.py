"""Letting a learner's code step a board, and comparing what it does with the rule."""

from __future__ import annotations

import sys
from abc import abstractmethod
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..basics.progress import reporting_to
from ..basics.rule import Rule
from ..basics.words import shortened
from ..engine.bounded import BoardSnapshot, Stepper
from ..engine.cellset import NO_CELLS, CellSet
from ..engine.snapshot import Snapshot
from ..world import with_stepper
from .function import judge_function
from .functions import FunctionStep, StepFunction
from .process import ENDED, Answer, Job, Worker
from .rows import ProgramError, Rows, describe_size, next_rows, size_of
from .verdict import Verdict


class Referee(Stepper):
    can_step = True

    @abstractmethod
    def next_rows(self, rows: Rows) -> Rows: ...

    @abstractmethod
    def verdict(self, now: Snapshot) -> Verdict: ...

    def wrong_cells(self, before: Snapshot, after: Snapshot) -> CellSet:
        return with_stepper(before, None).after(1).cells ^ after.cells

    def close(self) -> None:
        """Let go of anything that it holds."""

    def step(self, now: BoardSnapshot) -> BoardSnapshot:
        rows = self.next_rows([list(row) for row in now.alive.rows()])
        return replace(BoardSnapshot.of(rows, now.rule, now.wrap, now.generation + 1), stepper=self)


class FunctionReferee(Referee):
    """For a function in this very program."""

    def __init__(self, function: StepFunction) -> None:
        if not callable(function):
            raise TypeError(f"step must be a function, not {shortened(repr(function))}")
        self._function = function
        self._step = FunctionStep(function)
        self._verdicts: dict[tuple[Rule, bool], Verdict] = {}

    def next_rows(self, rows: Rows) -> Rows:
        return next_rows(self._step, rows)

    def verdict(self, now: Snapshot) -> Verdict:
        key, edges = (now.rule, now.wraps), "wrap" if now.wraps else "clipped"
        if key not in self._verdicts:
            verdict = judge_function(self._function, now.rule, edges, None)
            if now.extent and verdict.cause in ("crash", "result"):  # Is it for one size only?
                size = now.extent.width, now.extent.height
                verdict = judge_function(self._function, now.rule, edges, size)
            self._verdicts[key] = verdict
        return self._verdicts[key]


class FileReferee(Referee):
    """For a program in a file, which runs in a process of its own."""

    def __init__(self, job: Job) -> None:
        self._worker: Worker | None = None
        self.load(job)

    def load(self, job: Job) -> None:
        """Check the file as it is now, and step with it from now on."""
        job, saved_at = job._replace(serves_steps=True), _last_saved(job.path)
        worker = Worker(job)
        try:
            found, can_step = worker.verdict(), worker.receive() is True
        except BaseException:
            worker.close()
            raise
        self.close()
        self.job, self._saved_at, self._worker = job, saved_at, worker
        self.found, self.can_step = found, can_step

    @property
    def is_outdated(self) -> bool:
        return _last_saved(self.job.path) not in (self._saved_at, None)

    @property
    def trouble(self) -> str:
        mistake = self.found.mistake
        return f"{mistake.words} {mistake.hint}".strip() if mistake else ""

    def next_rows(self, rows: Rows) -> Rows:
        if not (self.can_step and self._worker):
            raise ProgramError(self.trouble)
        if (size := self.found.size) and size != size_of(rows):
            needed = f"{describe_size(size)}, so the board must be {size[0]}x{size[1]}"
            raise ProgramError(f"{self.found.name} is written for {needed}.")
        self._worker.send(rows)
        with reporting_to(None):  # An answer that was left unread would pass for the next one.
            answer = self._worker.receive()
        if not isinstance(answer, Answer):
            raise ProgramError(answer.mistake.words if answer else ENDED)
        if sys.stdout:
            sys.stdout.write(answer.printed)
        if answer.error or not answer.rows:
            raise ProgramError(answer.error)
        return answer.rows

    def verdict(self, now: Snapshot) -> Verdict:
        return self.found

    def wrong_cells(self, before: Snapshot, after: Snapshot) -> CellSet:
        """Its own kind of edges is no mistake, and nor is anything in a step that is in doubt."""
        if self.found.status == "unchecked":
            return NO_CELLS
        wrong = super().wrong_cells(before, after)
        has_other_edges = self.found.edges not in (
            "",
            "wrap" if before.wraps else "clipped",
            "endless",
        )
        return (
            wrong.clipped(before.extent.grown(-1)) if has_other_edges and before.extent else wrong
        )

    def close(self) -> None:
        if self._worker:
            self._worker.close()


def _last_saved(path: Path) -> int | None:
    with suppress(OSError):  # Some editors remove the file for a moment as they save it.
        return path.stat().st_mtime_ns
    return None

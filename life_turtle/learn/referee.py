"""Letting a learner's code step a board, and comparing what it does with the rule."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from ..basics.rule import Rule
from ..basics.words import shortened
from ..board import Board
from ..engine.bounded import BoardSnapshot
from ..engine.cellset import NO_CELLS, CellSet
from ..engine.snapshot import Snapshot
from ..world import World
from .attempts import Rows, describe_size, next_rows, size_of
from .checking import judge_function
from .functions import FunctionStep, StepFunction
from .process import ENDED, Answer, Job, Worker
from .verdict import Verdict


class ProgramError(Exception):
    """A learner's file can't take the step. The message is ready to be shown."""


class Referee(ABC):
    @abstractmethod
    def next_rows(self, rows: Rows) -> Rows: ...

    @abstractmethod
    def verdict(self, now: Snapshot) -> Verdict: ...

    def wrong_cells(self, before: Snapshot, after: Snapshot) -> CellSet:
        return by_the_rule(before).after(1).cells ^ after.cells

    def close(self) -> None:  # noqa: B027
        """Let go of anything that it holds."""

    @contextmanager
    def stepping(self, board: World) -> Iterator[None]:
        """For a while, make the function the board's own step."""
        if not isinstance(board, Board):
            raise TypeError("a step function works on a list of rows, so it needs a Board")

        def step(generations: int = 1) -> None:
            for _ in range(generations):
                board.cells = self.next_rows(board.cells)
                board.generation += 1

        earlier = vars(board).get("step")
        vars(board)["step"] = step
        try:
            yield
        finally:
            del vars(board)["step"]
            vars(board).update({"step": earlier} if earlier else {})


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
        self.job = job._replace(serves_steps=True)
        self._saved_at = self._last_saved()
        self._worker = Worker(self.job)
        try:
            self.found = self._worker.verdict()
            self.can_step = self._worker.receive() is True
        except BaseException:
            self.close()
            raise

    @property
    def is_outdated(self) -> bool:
        return self._last_saved() not in (self._saved_at, None)

    def _last_saved(self) -> int | None:
        with suppress(OSError):  # Some editors remove the file for a moment as they save it.
            return self.job.path.stat().st_mtime_ns
        return None

    @property
    def trouble(self) -> str:
        mistake = self.found.mistake
        return f"{mistake.words} {mistake.hint}".strip() if mistake else ""

    def next_rows(self, rows: Rows) -> Rows:
        if not self.can_step:
            raise ProgramError(self.trouble)
        if (size := self.found.size) and size != size_of(rows):
            needed = f"{describe_size(size)}, so the board must be {size[0]}x{size[1]}"
            raise ProgramError(f"{self.found.name} is written for {needed}.")
        self._worker.send(rows)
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
        self._worker.close()


def by_the_rule(now: Snapshot) -> Snapshot:
    return replace(now, own_code=None) if isinstance(now, BoardSnapshot) else now

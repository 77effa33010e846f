"""What goes on in the process that runs a learner's program. process.py is the other end."""

import io
import os
import pickle
import queue
import shutil
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..basics.blame import blame
from ..basics.chance import ChanceDetector
from ..basics.progress import reporting_to
from .decide import unchecked
from .find.step import Step
from .messages import ENDED, Answer, Job, News
from .observe.crashes import is_ours
from .repair.search import find_repair
from .rows import BadResultError, Rows, TooSlowError, attempt
from .run.budget import Budget, Stopped
from .run.guard import install_guard, limit_cpu_time
from .run.source import USING, UnreadableError, read_source
from .run.state import Options
from .run.surroundings import Surroundings
from .run.watchdog import TimeUp, Watchdog
from .stages import check_program
from .verdict import Verdict

_MOST_OUTPUT = 10_000


class _Output(io.TextIOWrapper):
    """Takes all that the program prints, and keeps the start of it when asked to."""

    def __init__(self) -> None:
        super().__init__(io.FileIO(os.devnull, "w"), "utf-8", "replace")
        self.kept, self.room = list[str](), 0

    def write(self, text: str) -> int:
        Surroundings.current.print(text[: 100 * _MOST_OUTPUT])
        if self.room > 0:
            self.kept.append(text[: self.room])
            self.room -= len(text)
        return len(text)

    def close(self) -> None:
        pass


def work() -> None:
    try:
        _Worker(Path(sys.argv[2])).work()
    finally:
        os._exit(0)  # Their threads and their exit handlers get no say.


class _Worker:
    def __init__(self, scratch: Path) -> None:
        # The pipes get numbers of their own, out of the way of the program's input and output.
        self._inbox, self._outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for number in (0, 1):
            os.dup2(nowhere, number)
        sys.stdout = sys.stderr = self._output = _Output()
        sys.dont_write_bytecode = True
        warnings.simplefilter("ignore")
        self._scratch, self._requests = scratch, queue.SimpleQueue[Any]()
        threading.Thread(target=self._listen, daemon=True).start()
        self._job: Job = self._requests.get()
        self._verdict = unchecked(ENDED)
        self._examples: tuple[tuple[str, ...], ...] = ()
        self._step: Step | None = None
        self._last_answer: Rows | None = None

    def _listen(self) -> None:
        """However our parent ends, its end of the pipe closes, and then we end too."""
        try:
            while True:
                self._requests.put(pickle.load(self._inbox))
        finally:
            with suppress(OSError):
                shutil.rmtree(self._scratch, ignore_errors=True)
            os._exit(0)

    def work(self) -> None:
        budget = Budget()
        watchdog, has_verdict = Watchdog(budget), False
        try:
            try:
                for verdict in self._verdicts(budget):
                    self._tell(verdict)
                    has_verdict = True
            finally:
                watchdog.lift_deadline()
        except UnreadableError as error:
            self._verdict = unchecked(str(error))
        except (Exception, TimeUp, Stopped) as error:
            if not has_verdict:
                self._verdict = _verdict_after(error)
        self._tell(self._verdict, is_last=True)
        while self._job.serves_steps and self._step:
            self._serve(self._step, self._requests.get())

    def _verdicts(self, budget: Budget) -> Iterator[Verdict]:
        job = self._job
        source = read_source(job.path.resolve())._replace(using=job.using)
        os.chdir(source.path.parent)
        install_guard(self._scratch)
        task = replace(job.task, name=USING) if job.using else job.task
        check = check_program(source, task, budget, Options())
        if job.examples and check.program.trees:
            from .run.doctests import failed_examples  # It is slow to import.

            self._examples = tuple(failed_examples(check.program, *each) for each in job.examples)
        self._step = check.step
        yield check.verdict
        with reporting_to(lambda *_: self._serve_any_that_wait()):
            check.observations += find_repair(check)
        yield check.verdict

    def _tell(self, verdict: Verdict, *, is_last: bool = False) -> None:
        self._verdict = replace(verdict, examples=self._examples)
        self._send(News(self._verdict, bool(self._step), is_last))

    def _send(self, message: object) -> None:
        self._outbox.write(pickle.dumps(message))
        self._outbox.flush()

    def _serve_any_that_wait(self) -> None:
        """The window needn't wait until the line has been found."""
        while self._step and not self._requests.empty():
            self._serve(self._step, self._requests.get())

    def _serve(self, step: Step, rows: Rows) -> None:
        limit_cpu_time()
        self._output.kept, self._output.room = [], _MOST_OUTPUT
        # What is left over from one generation shows only if the program just goes on.
        goes_on = self._verdict.cause == "stale-buffer" and step.keeps_its_board
        detector = ChanceDetector(step.candidate.run)
        tried = attempt(step.advance if goes_on and rows == self._last_answer else step, rows)
        self._last_answer, self._output.room, error = tried.rows, 0, ""
        if fault := tried.fault:
            if isinstance(fault, BadResultError | TooSlowError):
                error = f"The run can't go on: {fault}."
            else:
                error = "The checker can't follow its step." if is_ours(fault) else blame(fault)
        self._send(Answer(tried.rows, error, "".join(self._output.kept), detector.has_seen_chance))


def _verdict_after(error: BaseException) -> Verdict:
    if isinstance(error, MemoryError | TimeUp | Stopped):
        lack = "memory" if isinstance(error, MemoryError) else "time"
        return unchecked(f"The check ran out of {lack}.")
    return unchecked(f"The checker itself failed, with a {type(error).__name__}.")

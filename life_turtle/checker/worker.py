"""What goes on in the process that runs a learner's program. process.py is the other end."""

from __future__ import annotations

import io
import os
import pickle
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import BinaryIO

from ..basics.blame import blame
from ..basics.geometry import Box
from .find.step import ProgramStep, TooSlowError
from .formats import Coordinates
from .locate.repair import with_edits
from .process import Answer, Job
from .program.examining import Examination, examine
from .program.main_loop import next_change
from .rows import BadResultError, attempt
from .run.guard import install_guard
from .run.source import UnreadableError, read_source
from .run.watchdog import WATCHDOG
from .verdict import unchecked

_MOST_OUTPUT = 10_000


class _Output(io.TextIOWrapper):
    """Takes all that the program prints, and keeps the start of it when asked to."""

    def __init__(self) -> None:
        super().__init__(io.FileIO(os.devnull, "w"), "utf-8", "replace")
        self.kept, self.room = list[str](), 0

    def write(self, text: str) -> int:
        if self.room > 0:
            self.kept.append(text[: self.room])
            self.room -= len(text)
        return len(text)

    def close(self) -> None:
        pass


def work() -> None:
    requests, replies = (os.fdopen(os.dup(n), mode) for n, mode in [(0, "rb"), (1, "wb")])
    nowhere = os.open(os.devnull, os.O_RDWR)
    for number in (0, 1):
        os.dup2(nowhere, number)
    sys.stdout = sys.stderr = output = _Output()
    warnings.simplefilter("ignore")

    def send(reply: object) -> None:
        pickle.dump(reply, replies)
        replies.flush()

    def give_up(line: int | None) -> None:
        where = f", at line {line}" if line else ""
        send(unchecked(f"It was still running when time ran out{where}.", "Does a loop never end?"))
        os._exit(0)

    try:
        job: Job = pickle.load(requests)
        WATCHDOG.start(give_up)
        found = _examine(job)
        send(found.verdict)  # At once, in case the search for the line comes to grief.
        send(with_edits(found, job.task))
        if found.subject and job.serves_steps:
            send(True)
            _serve(found, requests, send, output)  # type: ignore[arg-type]
    except MemoryError:
        send(unchecked("It needs too much memory.", "Does a list grow without end?"))
    except Exception as error:
        send(unchecked(f"It does something that the check can't follow: {blame(error)}"))
    finally:
        os._exit(0)  # Their threads and their exit handlers get no say.


def _examine(job: Job) -> Examination:
    try:
        source = read_source(job.path.resolve())._replace(using=job.using)
    except UnreadableError as error:
        return Examination(unchecked(str(error)))
    os.chdir(source.path.parent)
    install_guard(limit_cpu=not job.serves_steps)
    return examine(source, job.task)


def _serve(
    found: Examination, requests: BinaryIO, send: Callable[[object], None], output: _Output
) -> None:
    assert found.subject
    step, last = found.subject.step, None
    with suppress(EOFError):
        while True:
            rows = pickle.load(requests)
            output.kept, output.room = [], _MOST_OUTPUT
            if isinstance(step.plan.form, Coordinates) and not found.verdict.size:
                window = Coordinates(Box(0, 0, len(rows), len(rows[0])))
                step = ProgramStep(step.bench, step.plan.with_window(window))
            # What is left over from one generation shows only if the program just goes on.
            goes_on = found.generations > 1 and rows == last
            tried = attempt(partial(next_change, step) if goes_on else step, rows)
            last, error = tried.rows, ""
            if fault := tried.fault:
                is_ours = isinstance(fault, BadResultError | TooSlowError)
                error = f"The run can't go on: {fault}" if is_ours else blame(fault)
            send(Answer(tried.rows, error, "".join(output.kept)))

"""Checking many submissions at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial

from ..basics.cores import usable_cores
from ..checker.decide import unchecked
from ..checker.process import Job, Worker
from ..checker.verdict import Task, Verdict
from .examples import Examples
from .scores import Mark
from .submissions import File, Submission


class Marker:
    """Keeps one process on each core. Close it to end them all."""

    def __init__(self, task: Task, using: str = "", examples: Sequence[Examples] = ()) -> None:
        self._task, self._using, self._examples = task, using, examples
        self._pool = ThreadPoolExecutor(usable_cores())
        self._workers: set[Worker] = set()
        self._is_closed = False

    def marks(
        self, submissions: Sequence[Submission], at_once: Callable[[Mark], object] | None = None
    ) -> Iterator[Mark]:
        """In the order given. `at_once` hears of each verdict before its line is looked for."""
        return self._pool.map(partial(self._mark, at_once=at_once), submissions)

    def close(self) -> None:
        self._is_closed = True
        for worker in list(self._workers):
            worker.kill()
        self._pool.shutdown(cancel_futures=True)

    def _mark(self, submission: Submission, at_once: Callable[[Mark], object] | None) -> Mark:
        """That of the first file that can be checked, or else that of the likeliest."""
        names = tuple(each.name for each in self._examples)
        blank = Mark(
            submission.label,
            submission.learner,
            submission.id,
            unchecked(submission.trouble),
            names,
        )
        marks = []
        for file in submission.programs:
            label = f"{file.label}:{submission.name}" if submission.name else file.label
            for number, verdict in enumerate(self._verdicts(file, submission.name)):
                mark = blank._replace(file=label, verdict=verdict)
                if at_once and number == 0 and verdict.status != "unchecked":
                    at_once(mark)
            if mark.verdict.status != "unchecked":
                return mark
            marks.append(mark)
        return marks[0] if marks else blank

    def _verdicts(self, file: File, name: str) -> Iterator[Verdict]:
        examples = tuple(each.text for each in self._examples)
        job = Job(file.path, replace(self._task, name=name), self._using, examples)
        with closing(Worker(job)) as worker:
            self._workers.add(worker)
            try:
                yield from [unchecked("It was stopped.")] if self._is_closed else worker.verdicts()
            finally:
                self._workers.discard(worker)

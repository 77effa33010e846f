"""Checking many submissions at once."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from ..basics.cores import usable_cores
from ..basics.words import listed
from ..checker.messages import Job
from ..checker.process import Worker
from ..checker.run.source import Source, UnreadableError, read_source
from ..checker.verdict import Task
from .entries import Entry
from .examples import Examples
from .scores import Checked, Mark
from .submissions import Submission

_MOST_PROGRAMS = 10


class Marker:
    """Keeps one process on each core. Close it to end them all."""

    def __init__(self, task: Task, using: str = "", examples: Sequence[Examples] = ()) -> None:
        self._task, self._using, self._examples = task, using, examples
        self._pool = ThreadPoolExecutor(usable_cores())
        self._workers: set[Worker] = set()
        self._is_closed = False
        self._jobs: list[Future[Mark]] = []
        self._marked: set[Path] = set()

    def marks(self, submissions: Sequence[Submission]) -> Iterator[Mark]:
        """In the order given."""
        self._marked = {each.path.resolve() for some in submissions for each in some.programs}
        self._jobs = [self._pool.submit(self._mark, each) for each in submissions]
        for job in self._jobs:
            while not job.done():  # On Windows, Ctrl-C can't interrupt a wait with no end.
                wait([job], timeout=0.1)
            yield job.result()

    def finished(self) -> dict[int, Mark]:
        """The marks so far, by their place in that order. Ask before closing."""
        return {number: job.result() for number, job in enumerate(self._jobs) if job.done()}

    def blank(self, submission: Submission, trouble: str) -> Mark:
        names = tuple(each.name for each in self._examples)
        return Mark(submission.label, submission.learner, submission.id, (), trouble, names)

    def close(self) -> None:
        self._is_closed = True
        self._pool.shutdown(wait=False, cancel_futures=True)
        for worker in list(self._workers):
            worker.kill()
        self._pool.shutdown()

    def _mark(self, submission: Submission) -> Mark:
        programs, name = list(submission.programs.items()), submission.name
        if len(programs) > _MOST_PROGRAMS:
            names = ", ".join(each.label for each, _ in programs)
            return self.blank(submission, f"It has more than {_MOST_PROGRAMS} programs: {names}.")
        checked = tuple(self._check(*each, name) for each in programs if not self._is_closed)
        others = self._marked - {each.path.resolve() for each in submission.programs}
        taken = sorted(e.name for each in checked for e in others.intersection(each.verdict.files))
        trouble = taken and f"Its step comes from {listed(taken)}, which another learner handed in."
        return self.blank(submission, submission.trouble or trouble or "")._replace(
            programs=checked
        )

    def _check(self, program: Entry, helpers: list[Entry], name: str) -> Checked:
        examples = tuple((each.set_up, each.own) for each in self._examples)
        job = Job(program.path, replace(self._task, name=name), self._using, examples)
        with closing(Worker(job)) as worker:
            self._workers.add(worker)
            if self._is_closed:
                worker.kill()
            *_, verdict = worker.verdicts()
            self._workers.discard(worker)
        sources: list[Source] = []
        for each in [program, *helpers]:
            with suppress(UnreadableError):
                sources.append(read_source(each.path)._replace(is_helper=each is not program))
        return Checked(
            f"{program.label}:{name}" if name else program.label, verdict, tuple(sources)
        )

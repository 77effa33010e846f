"""A learner's file in the window: choosing it, and running it again whenever it is saved."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from ..checker.edges import ANY_EDGES
from ..checker.process import Job, Task
from ..checker.steppers import FileReferee
from . import setup
from .background_job import BackgroundJob
from .session import Session


class OwnProgram:
    def __init__(self, session: Session) -> None:
        self._session = session
        # There is only ever one, since the history's boards go on stepping with it.
        self._referee = session.referee if isinstance(session.referee, FileReferee) else None
        self._loading: BackgroundJob[FileReferee] | None = None

    @property
    def referee(self) -> FileReferee | None:
        """Unless the board is following the rule."""
        return self._referee if self._referee is self._session.referee else None

    @property
    def is_loading(self) -> bool:
        return self._loading is not None

    def choose(self, path: Path) -> None:
        self._start_loading(Job(path, Task(self._session.snapshot.rule, ANY_EDGES)))

    def put_away(self) -> None:
        self._stop_loading()
        self._session.use_referee(None)

    def work_for(self, seconds: float) -> bool:
        """Whether there is anything new to show."""
        if not self._loading:
            if has_news := bool(self.referee and self.referee.is_outdated):
                assert self.referee
                self._start_loading(self.referee.job)
            return has_news
        if not self._loading.work_for(seconds):
            return False
        job, self._loading = self._loading, None
        self._referee = job.result()
        self._run_again(self._referee)
        return True

    def close(self) -> None:
        self._stop_loading()
        if self._referee:
            self._referee.close()

    def _start_loading(self, job: Job) -> None:
        self._stop_loading()
        self._session.pause()
        self._session.problem = ""
        self._loading = BackgroundJob(partial(self._load, job))

    def _stop_loading(self) -> None:
        if self._loading:
            self._loading.cancel()
        self._loading = None

    def _load(self, job: Job) -> FileReferee:
        if not self._referee:
            return FileReferee(job)
        self._referee.load(job)
        return self._referee

    def _run_again(self, referee: FileReferee) -> None:
        """From the start, on a board of the program's own size and edges."""
        session, found = self._session, referee.found
        session.reset()
        if found.size:
            setup.resize(session, *found.size)
        elif session.snapshot.is_endless:
            setup.set_endless(session, False)
        if found.edges:
            setup.set_wrap(session, found.edges == "wrap")
        session.use_referee(referee)
        session.running = referee.can_step

"""A learner's step in the window: its wrong cells, and running its file again when it is saved."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from ..checker.edges import ANY_EDGES
from ..checker.messages import Job
from ..checker.rows import Size
from ..checker.steppers import FileStepper, LearnersStepper
from ..checker.verdict import Task
from ..defaults import SIZE
from ..engine.cellset import NO_CELLS, CellSet
from ..play import setup
from ..play.background_job import BackgroundJob
from ..play.history import Moment
from ..play.session import Session


class ProgramRun:
    def __init__(self, session: Session) -> None:
        self._session = session
        # There is only ever one, since the history's boards go on stepping with it.
        self._stepper = session.stepper if isinstance(session.stepper, FileStepper) else None
        self._loading: BackgroundJob[FileStepper] | None = None
        self._last_shown: object = None
        # The board's size before a program that is written for one size took it over.
        is_taken_over = self._stepper and self._stepper.found.size
        self._free_size: Size | None = (SIZE, SIZE) if is_taken_over else None
        # The wrong cells of one moment, and the watcher of the last run that had any.
        self._wrong: tuple[Moment | None, CellSet] = None, NO_CELLS
        self._stopped_run: object = None
        session.listeners.append(self._pause_at_the_first_mistake)

    @property
    def step_in_use(self) -> LearnersStepper | None:
        """A file's, or a function's."""
        stepper = self._session.stepper
        return stepper if isinstance(stepper, LearnersStepper) else None

    @property
    def wrong_cells(self) -> CellSet:
        """Those that the step got wrong on its way to the generation that is shown."""
        now, stepper = self._session.history.now, self.step_in_use
        if self._wrong[0] is not now:
            self._wrong, before = (now, NO_CELLS), now.previous
            if stepper and before and before.watcher is now.watcher:  # An edit is no step.
                self._wrong = now, stepper.wrong_cells(before.snapshot, now.snapshot)
        return self._wrong[1]

    def _pause_at_the_first_mistake(self) -> None:
        now, stepper = self._session.history.now, self.step_in_use
        if stepper and self._stopped_run is not now.watcher and self.wrong_cells:
            stepper.verdict(now.snapshot)  # A function is checked now, and not while drawing.
            self._stopped_run, self._session.running = now.watcher, False

    @property
    def stepper(self) -> FileStepper | None:
        """Unless the board is following the rule."""
        return self._stepper if self._stepper is self._session.stepper else None

    @property
    def is_loading(self) -> bool:
        return self._loading is not None

    def choose(self, path: Path) -> None:
        self._start_loading(Job(path, Task(self._session.snapshot.rule, ANY_EDGES)))

    def put_away(self) -> None:
        self._stop_loading()
        self._session.use_stepper(None)

    def work(self) -> bool:
        """Whether there is anything new to show."""
        if not self._loading:
            if not self.stepper:
                return False
            if self.stepper.is_outdated:
                self._start_loading(self.stepper.job)
                return True
            # The line is found some time after the verdict.
            before = self._last_shown
            self._last_shown = self.stepper.is_looking_for_the_line, self.stepper.found
            return self._last_shown != before
        if not self._loading.work_for(0):
            return False
        job, self._loading = self._loading, None
        self._stepper = job.result()
        self._run_again(self._stepper)
        return True

    def close(self) -> None:
        self._stop_loading()
        if self._stepper:
            self._stepper.close()

    def _start_loading(self, job: Job) -> None:
        self._stop_loading()
        self._session.pause()
        self._session.problem = ""
        self._loading = BackgroundJob(partial(self._load, job))

    def _stop_loading(self) -> None:
        if self._loading:
            self._loading.cancel()
        self._loading = None

    def _load(self, job: Job) -> FileStepper:
        if not self._stepper:
            return FileStepper(job)
        self._stepper.load(job)
        return self._stepper

    def _run_again(self, stepper: FileStepper) -> None:
        """From the start, on a board of the program's own size and edges."""
        session, found = self._session, stepper.found
        session.reset()
        if found.size:
            box = session.snapshot.extent
            self._free_size = self._free_size or ((box.width, box.height) if box else None)
            setup.resize(session, *found.size)
        elif self._free_size:
            setup.resize(session, *self._free_size)
            self._free_size = None
        elif session.snapshot.is_endless:
            setup.set_endless(session, False)
        if found.edges:
            setup.set_wrap(session, found.edges == "wrap")
        session.use_stepper(stepper)
        session.running, self._stopped_run = stepper.can_step, None

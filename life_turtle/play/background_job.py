"""Long work done a slice at a time, so that the window stays alive between the slices."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from ..basics.collector import collector_paused
from ..basics.progress import CanceledError, reporting_to

_Result = TypeVar("_Result")


class BackgroundJob(Generic[_Result]):
    """The work has a thread, but only so that it can be put on hold whenever it reports progress.

    It and its owner take turns, and never run at the same time. So nothing needs a lock.
    """

    def __init__(self, work: Callable[[], _Result]) -> None:
        self._its_turn, self._our_turn = threading.Semaphore(0), threading.Semaphore(0)
        self._deadline, self._is_working = 0.0, False
        self._future: Future[_Result] = Future()
        self.is_canceled = False
        self.percent = 0
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def work_for(self, seconds: float, patience: float | None = None) -> bool:
        """Whether it is now done.

        An owner that leaves the job's data alone may stop waiting after `patience` seconds. The
        job may be running a user's step, which may itself be waiting to draw with a turtle.
        """
        if self._is_working or not self._future.done():
            # Freeing a Tk image in that thread would wait for this one, which is waiting for it.
            with collector_paused():
                if not self._is_working:
                    self._deadline = time.perf_counter() + seconds
                    self._its_turn.release()
                self._is_working = not self._our_turn.acquire(timeout=patience)
        return self._future.done()

    def result(self) -> _Result:
        """What the finished work returned. If it raised, so does this."""
        return self._future.result()

    def cancel(self) -> None:
        self.is_canceled = True
        self.work_for(0)

    def _run(self, work: Callable[[], _Result]) -> None:
        try:
            self._wait_for_turn()
            with reporting_to(self._on_progress):
                self._future.set_result(work())
        except BaseException as error:
            self._future.set_exception(error)
        finally:
            self._our_turn.release()

    def _on_progress(self, done: int, total: int) -> None:
        if total > 1:
            self.percent = 100 * done // total
        if time.perf_counter() > self._deadline:
            self._our_turn.release()
            self._wait_for_turn()

    def _wait_for_turn(self) -> None:
        self._its_turn.acquire()
        if self.is_canceled:
            raise CanceledError

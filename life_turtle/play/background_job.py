"""Long work done a slice at a time, so that the window stays alive between the slices."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from ..basics.collector import collector_paused
from ..basics.progress import CanceledError, Progress

_Result = TypeVar("_Result")


class BackgroundJob(Generic[_Result]):
    """The work has a thread, but only so that it can be put on hold whenever it reports progress.

    It and its owner take turns, and never run at the same time. So nothing needs a lock.
    """

    def __init__(self, work: Callable[[Progress], _Result]) -> None:
        self._its_turn, self._our_turn = threading.Semaphore(0), threading.Semaphore(0)
        self._deadline, self._canceled = 0.0, False
        self._future: Future[_Result] = Future()
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def work_for(self, seconds: float) -> bool:
        """Whether it is now done."""
        if not self._future.done():
            self._deadline = time.perf_counter() + seconds
            # Freeing a Tk image in that thread would wait for this one, which is waiting for it.
            with collector_paused():
                self._its_turn.release()
                self._our_turn.acquire()
        return self._future.done()

    def result(self) -> _Result:
        """What the finished work returned. If it raised, so does this."""
        return self._future.result()

    def cancel(self) -> None:
        self._canceled = True
        self.work_for(0)

    def _run(self, work: Callable[[Progress], _Result]) -> None:
        try:
            self._wait_for_turn()
            self._future.set_result(work(self._report))
        except BaseException as error:
            self._future.set_exception(error)
        finally:
            self._our_turn.release()

    def _report(self, done: int, total: int) -> None:
        if time.perf_counter() > self._deadline:
            self._our_turn.release()
            self._wait_for_turn()

    def _wait_for_turn(self) -> None:
        self._its_turn.acquire()
        if self._canceled:
            raise CanceledError

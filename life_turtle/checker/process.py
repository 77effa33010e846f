"""Checking a file in a process of its own, so that it can spoil nothing else."""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..basics.collector import collector_paused
from ..basics.progress import report_progress
from .decide import unchecked
from .messages import ENDED, Answer, Job, News
from .rows import Rows
from .verdict import Verdict

# The folder that we were imported from is searched for us alone. It may hold a random.py.
# Starting takes most of a check's time, and is quicker if the garbage collector leaves it alone.
_WORKER = (
    "import gc, sys; gc.disable(); sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; "
    f"import life_turtle; del sys.path[0]; from {__package__}.worker import work; "
    "gc.freeze(); gc.enable(); work()"
)
# The process keeps its own limits. This one is in case it can't.
_MOST_SECONDS = 600
_WAIT_SECONDS = 0.01
_SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # NumPy's threads would use CPU time while they wait.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
    "SDL_VIDEODRIVER": "dummy",
}


class Worker:
    """This end of the process. worker.py is the other."""

    def __init__(self, job: Job) -> None:
        self._scratch = TemporaryDirectory(prefix="life_turtle_", ignore_cleanup_errors=True)
        home = str(Path(__file__).parent.parent.parent)
        self._process = subprocess.Popen(
            [sys.executable, "-c", _WORKER, home, self._scratch.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _SETTINGS,
            # So that a Ctrl-C that is meant for us doesn't reach it, on any system.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.latest = News(unchecked(ENDED))
        self._news, self._answers = queue.SimpleQueue[Any](), queue.SimpleQueue[Any]()
        threading.Thread(target=self._listen, daemon=True).start()
        self._send(job)

    def verdicts(self) -> Iterator[Verdict]:
        """Each as it comes, and at least one. The wait can be paused, or canceled."""
        yield (self._next_in(self._news) or self.latest).verdict
        while news := self._next_in(self._news):
            yield news.verdict

    def answer(self, rows: Rows) -> Answer:
        # Freeing a Tk image in the listening thread would wait for this one, which waits for it.
        with collector_paused():
            self._send(rows)
            return self._next_in(self._answers) or Answer(None, ENDED, "")

    def _send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If it has ended, the listener will tell.
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def _next_in(self, messages: queue.SimpleQueue[Any]) -> Any:
        """None once there are no more."""
        deadline = time.monotonic() + _MOST_SECONDS
        while time.monotonic() < deadline:
            report_progress()
            with suppress(queue.Empty):
                if (message := messages.get(timeout=_WAIT_SECONDS)) is None:
                    messages.put(None)  # For whoever asks next.
                return message
        self.kill()
        return None

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(EOFError, ValueError, OSError, pickle.UnpicklingError):
            while True:
                if isinstance(message := pickle.load(self._process.stdout), Answer):
                    self._answers.put(message)
                    continue
                self.latest = message
                self._news.put(message)
                if message.is_last:
                    self._news.put(None)
        self.latest = self.latest._replace(is_last=True)
        self._news.put(None)
        self._answers.put(None)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):  # A request may be left unsent.
            self._process.__exit__(None, None, None)
        self._scratch.cleanup()

"""Running a learner's program in a process of its own, so that it can spoil nothing else."""

from __future__ import annotations

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..basics.progress import report_progress
from ..basics.rule import CONWAY, Rule
from .rows import Rows, Size
from .verdict import Verdict, unchecked

# The folder that we were imported from is searched for us alone. It may hold a random.py.
_WORKER = (
    "import sys; sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; import life_turtle; "
    f"del sys.path[0]; from {__package__}.worker import work; work()"
)
# The process keeps its own limits, in CPU time. This one is in case it can't.
_MOST_SECONDS = 300
_WAIT_SECONDS = 0.01
ENDED = "It ended Python itself, or used up its time or memory, before the check was done."
_SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # NumPy's threads would use CPU time while they wait.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
    "SDL_VIDEODRIVER": "dummy",
}


@dataclass(frozen=True)
class Task:
    """What a program is checked against."""

    rule: Rule = CONWAY
    edges: str = "clipped"
    size: Size | None = None
    # The step, if the user has named it.
    name: str = ""


class Job(NamedTuple):
    path: Path
    task: Task
    using: str = ""
    # Whether to stay after the verdict, and step the boards that are sent.
    serves_steps: bool = False


class Answer(NamedTuple):
    """What came of one board."""

    rows: Rows | None
    error: str
    printed: str


class Worker:
    def __init__(self, job: Job) -> None:
        home = str(Path(__file__).parent.parent.parent)
        self._process = subprocess.Popen(
            [sys.executable, "-B", "-c", _WORKER, home],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _SETTINGS,
            start_new_session=True,  # So that Ctrl-C, and its `kill`, aren't shared with us.
        )
        self._replies = queue.SimpleQueue[object]()
        threading.Thread(target=self._listen, daemon=True).start()
        self.send(job)

    def send(self, request: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If it has ended, `receive` will tell.
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()

    def receive(self) -> Any:
        """Its next reply, or None if it has ended. The wait can be paused, or canceled."""
        deadline = time.monotonic() + _MOST_SECONDS
        while time.monotonic() < deadline:
            report_progress()
            with suppress(queue.Empty):
                if (reply := self._replies.get(timeout=_WAIT_SECONDS)) is None:
                    self._replies.put(None)  # For whoever asks next.
                return reply
        self.kill()
        return None

    def _listen(self) -> None:
        assert self._process.stdout
        try:
            with suppress(EOFError, ValueError, OSError, pickle.UnpicklingError):
                while True:
                    self._replies.put(pickle.load(self._process.stdout))
        finally:
            self._replies.put(None)

    def verdict(self) -> Verdict:
        """It is sent twice: at once, and again after the search for the line at fault."""
        first, second = self.receive(), self.receive()
        return second if second and second.edits else first or unchecked(ENDED)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):  # A request may be left unsent.
            self._process.__exit__(None, None, None)

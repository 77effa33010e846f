"""Checking files, each in a process of its own, so that nothing in one can spoil another."""

from __future__ import annotations

import builtins
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, NoReturn

from ..basics.blame import their_last_line
from ..basics.rule import Rule
from .checking import examine
from .loading import LoadError, load_function

PATIENCE_SECONDS = 4
_START_UP_SECONDS = 6
_CHILD = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    f"from {__name__} import grade_here; grade_here(sys.argv[2])"
)


class Grade(NamedTuple):
    is_right: bool
    summary: str
    details: str


def grade_files(
    specs: Sequence[str], rule: Rule, wrap: bool, size: tuple[int, int] | None
) -> Iterator[Grade]:
    """In the order given, each as soon as it is known."""
    pool = ThreadPoolExecutor(min(8, os.cpu_count() or 1))
    try:
        yield from pool.map(lambda spec: _grade_apart([spec, str(rule), wrap, size]), specs)
    finally:
        pool.shutdown(cancel_futures=True)


def _grade_apart(job: list[object]) -> Grade:
    home = str(Path(__file__).parent.parent.parent)
    with tempfile.TemporaryDirectory() as folder:
        answer = Path(folder, "grade.json")
        command = [sys.executable, "-B", "-c", _CHILD, home, json.dumps([str(answer), *job])]
        try:
            subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=PATIENCE_SECONDS + _START_UP_SECONDS,
            )
            return Grade(*json.loads(answer.read_text()))
        except subprocess.TimeoutExpired:
            return _trouble(_too_slow(""))
        except (OSError, ValueError):
            return _trouble("it ended Python itself before the check was done")


def _trouble(words: str) -> Grade:
    return Grade(False, words.partition("\n")[0], words)


def _too_slow(where: str) -> str:
    return f"it was still running after {PATIENCE_SECONDS} seconds{where}. Does a loop never end?"


def grade_here(job: str) -> None:
    """What the other process does."""
    answer, spec, rule, wrap, size = json.loads(job)
    main_thread = threading.get_ident()

    def finish(grade: Grade) -> NoReturn:
        Path(answer).write_text(json.dumps(grade))
        os._exit(0)  # Their `except`, their threads and their exit handlers get no say.

    def where() -> str:
        place = their_last_line(traceback.extract_stack(sys._current_frames()[main_thread]))
        return f", at line {place.lineno}" if place else ""

    def refuse(what: str) -> Callable[..., NoReturn]:
        return lambda *_: finish(_trouble(f"it calls {what}{where()}, so it can't be checked"))

    threading.Timer(PATIENCE_SECONDS, lambda: finish(_trouble(_too_slow(where())))).start()
    vars(builtins).update(input=refuse("input()"), exit=refuse("exit()"), quit=refuse("quit()"))
    vars(sys).update(exit=refuse("sys.exit()"))
    vars(time).update(sleep=lambda _: None)
    try:
        report, mistake = examine(load_function(spec), Rule(rule), wrap, size and tuple(size))
    except LoadError as error:
        finish(_trouble(str(error)))
    summary = f"wrong ({mistake.cause}). {mistake.words}" if mistake else "right"
    finish(Grade(not mistake, summary, str(report)))

"""Following a step line by line, as a debugger does."""

import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from ..find.step import Step
from ..rows import Rows, attempt


def traced(step: Step, rows: Rows, path: Path, on_line: Callable[[FrameType], None]) -> Rows | None:
    """What the step makes of the rows. `on_line` is called before each line of that file runs."""
    file = str(path)

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            on_line(frame)
        return trace if frame.f_code.co_filename == file else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        return attempt(step, rows).rows
    finally:
        sys.settrace(before)


def lines_run(step: Step, boards: list[Rows], path: Path) -> set[int]:
    numbers: set[int] = set()
    for rows in boards:
        traced(step, rows, path, lambda frame: numbers.add(frame.f_lineno))
    return numbers

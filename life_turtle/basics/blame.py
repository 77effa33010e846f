"""Pointing at the line of a user's own code that an error came from."""

import sysconfig
import traceback
from collections.abc import Sequence
from pathlib import Path

from .core_files import PACKAGE, edited_files
from .words import shortened

_NOT_THEIRS = [str(PACKAGE), *map(sysconfig.get_path, ["stdlib", "purelib"])]


class ProgramError(Exception):
    """A user's program, or a file that goes with it, can't be used. The message says why."""


def blame(error: BaseException) -> str:
    """The error in a line or two, with the last of the user's own lines that it passed through."""
    what = shortened(f"{type(error).__name__}: {error}".rstrip(": "), 200)
    if not (last := their_last_line(traceback.extract_tb(error.__traceback__))):
        return what
    where = f"{shortened(Path(last.filename).name)}, line {last.lineno}"
    return f"{where}: {what}" + (f"\n    {shortened(last.line, 100)}" if last.line else "")


def their_last_line(stack: Sequence[traceback.FrameSummary]) -> traceback.FrameSummary | None:
    return next((each for each in reversed(stack) if is_theirs(each.filename)), None)


def is_theirs(file: str) -> bool:
    """A file of the core is theirs too, once they have edited it."""
    if Path(file) in edited_files():
        return True
    ours = any(Path(file).is_relative_to(folder) for folder in _NOT_THEIRS)
    return not (ours or file.startswith("<frozen"))

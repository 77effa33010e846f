"""Standard output and standard error, either of which may be closed, full or unread."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from ..basics.words import shortened


def tell(message: str) -> None:
    if sys.stderr:
        lines = (shortened(each, 500) for each in f"life-turtle: {message}".splitlines())
        try:
            print(*lines, sep="\n", file=sys.stderr, flush=True)
        except OSError:
            abandon(sys.stderr)


def say(text: str) -> None:
    print(text, flush=True)


def abandon(stream: TextIO) -> None:
    """Or else Python would try again to flush it on the way out, and complain."""
    with suppress(OSError, ValueError), Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def is_closed_pipe(error: OSError) -> bool:
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_way

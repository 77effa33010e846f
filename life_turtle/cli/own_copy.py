"""--copy: the core as one file, for a learner to change."""

import sys
from pathlib import Path

from ..classroom.own_copy import copy_text
from ..files import atomic
from .flags import UsageError
from .streams import say


def write_copy(path: Path) -> None:
    check_program_name(path, "--copy", "my_life.py")
    atomic.write_new(path, copy_text())
    say(f"Wrote {path}. Open it in your editor and run it. It starts with twelve things to try.")


def check_program_name(path: Path, flag: str, example: str) -> None:
    if path.suffix != ".py":
        raise UsageError(f"{flag} writes Python, so name the file like {example}")
    if path.stem in sys.stdlib_module_names:
        raise UsageError(
            f"a file called {path.name} would hide Python's own {path.stem}; name it like {example}"
        )

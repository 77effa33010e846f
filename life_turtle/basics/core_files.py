"""The four files of the core, and telling a learner who has edited them what to expect."""

import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from .commands import our_command, our_python

PACKAGE = Path(__file__).parent.parent
CORE_FILES = [PACKAGE / f"{name}.py" for name in ("defaults", "board", "renderer", "loop")]
# Of each file as it was released. A test prints the new ones after a change.
_CHECKSUMS = [3674133454, 2771329269, 1291442858, 72751591]


def checksum_of(path: Path) -> int:
    """The same whichever way the lines end, since git may change that on Windows."""
    return zlib.crc32(b"\n".join(path.read_bytes().splitlines()))


@cache
def edited_files() -> list[Path]:
    with suppress(OSError):  # From a zip file, there is nothing to read or to edit.
        pairs = zip(CORE_FILES, _CHECKSUMS, strict=True)
        return [path for path, released in pairs if checksum_of(path) != released]
    return []


def note_on_edits() -> str:
    """Empty if the core is as it was released."""
    if not (names := ", ".join(path.name for path in edited_files())):
        return ""
    return (
        f"You have changed {names}. The full app takes shortcuts, which may leave your change "
        f"out. To be sure of seeing it, run the core alone: {our_python()} -m life_turtle.loop. "
        f"Or make a copy, and run that: {our_command()} --copy my_life.py"
    )


@cache  # So that it is said only once.
def tell_of_edits() -> None:
    if note_on_edits() and sys.stderr:
        print(f"life-turtle: {note_on_edits()}", file=sys.stderr)

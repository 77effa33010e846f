"""Drawings, and the files that hold them. Whether one is saved is worked out by comparing."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ..api.world import with_stepper
from ..engine.pattern import Credit
from ..engine.snapshot import Snapshot


@dataclass(eq=False)
class Document:
    """What all the versions of one drawing share: the file that Save writes to."""

    path: Path | None = None


@dataclass(frozen=True, eq=False)
class Drawing:
    """A board as it was last edited, opened or saved. Running it changes nothing here."""

    snapshot: Snapshot
    credit: Credit
    document: Document

    def shows(self, snapshot: Snapshot) -> bool:
        return with_stepper(self.snapshot, None) == with_stepper(snapshot, None)


class Files:
    """For each path, the drawing that was last read from it or written to it."""

    def __init__(self) -> None:
        self.records: dict[Path, tuple[Drawing, bytes | None]] = {}

    def note(self, path: Path, drawing: Drawing) -> None:
        self.records[path] = drawing, _digest_of(path)

    def drawing_in(self, path: Path) -> Drawing | None:
        """None if we never knew, or if something else has changed the file since."""
        drawing, digest = self.records.get(path, (None, None))
        return drawing if digest and digest == _digest_of(path) else None

    def holds(self, path: Path, drawing: Drawing) -> bool:
        return bool((held := self.drawing_in(path)) and held.shows(drawing.snapshot))

    def lack(self, drawing: Drawing) -> bool:
        """Whether it has live cells, and is in no file."""
        is_saved = any(self.holds(path, drawing) for path in self.records)
        return drawing.snapshot.population > 0 and not is_saved


def _digest_of(path: Path) -> bytes | None:
    with suppress(OSError):
        facts = path.stat()
        return _digest(path, (facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino))
    return None


@lru_cache  # The title asks in every frame, so the file is read only when it has been touched.
def _digest(path: Path, _version: object) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()

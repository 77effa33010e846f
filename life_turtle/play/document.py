"""A drawing is a document: it can be modified, saved, and asked about before it is lost."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ..engine.pattern import Credit
from ..engine.snapshot import Snapshot


@dataclass(eq=False)
class Document:
    """The file that a board was opened from or last saved as, and the drawing that is in it."""

    path: Path | None = None
    saved: Drawing | None = None


@dataclass(eq=False)
class Drawing:
    """A board as it was last edited, opened or saved. Running it changes nothing here."""

    snapshot: Snapshot
    credit: Credit
    document: Document
    # Whether it has been written to some file.
    has_been_saved: bool = False

    @property
    def is_modified(self) -> bool:
        is_blank = not (self.snapshot.population or self.document.path)
        return self is not self.document.saved and not is_blank

    @property
    def would_be_lost(self) -> bool:
        return not self.has_been_saved and self.snapshot.population > 0

"""Saving a board or a plane in the format that the file's extension names."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..analysis.limits import DEFAULT_LIMIT
from ..analysis.verdicts.find import find_fate
from ..basics.geometry import Box
from ..basics.progress import report_progress
from ..basics.validation import TooLargeError, whole_number
from ..basics.words import listed
from ..defaults import DEFAULT_INTERVAL
from ..engine.pattern import NO_CREDIT, Credit
from ..engine.snapshot import Snapshot
from ..pictures import gif, png
from ..pictures.framing import framing_of, generations_for_a_loop
from ..pictures.saved_picture import SavedPicture
from ..pictures.scene import Scene
from ..rules.rule import CONWAY
from ..world import World, freeze
from . import atomic, macrocell, plaintext, rle
from .source import MAX_TEXT_BYTES

_WRITERS = {".rle": rle.write, ".cells": plaintext.write, ".mc": macrocell.write}
PICTURE_FORMATS = (".gif", ".png")
_FORMATS = [*_WRITERS, *PICTURE_FORMATS, ".csv"]
_FEWEST_CSV_GENERATIONS = 100


def save(
    board: World,
    path: str | os.PathLike[str],
    *,
    generations: int | None = None,
    interval: int = DEFAULT_INTERVAL,
    cell_size: int | None = None,
    explain: bool = False,
    name: str = "",
    author: str = "",
    comments: str | Iterable[str] = (),
) -> None:
    """Write a board or a plane as .rle, .cells, .mc, .gif, .png or .csv. It stays as it is.

    A GIF shows `generations` steps, `interval` ms apart, and a CSV lists their populations. The
    others show the board after them.
    `cell_size` and `explain` apply to pictures; `name`, `author` and `comments` to patterns.
    """
    credit = Credit(name, author, (comments,) if isinstance(comments, str) else tuple(comments))
    job = SaveJob(Path(path), generations, interval, cell_size, credit)
    job.run(Scene(freeze(board, "save"), explain=explain))


@dataclass(frozen=True)
class SaveJob:
    path: Path
    generations: int | None = None
    interval: int = DEFAULT_INTERVAL
    cell_size: int | None = None
    credit: Credit = NO_CREDIT
    # For a picture of only these cells.
    region: Box | None = None

    @property
    def format(self) -> str:
        return self.path.suffix.lower()

    def check(self, scene: Scene) -> None:
        """Raise, at once, whatever can be foreseen from the board's size and the path."""
        if self.format not in _FORMATS:
            raise ValueError(f"can't write {self.path}: end its name in {listed(_FORMATS, 'or')}")
        whole_number("generations", self.generations or 0)
        whole_number("interval", self.interval)
        if self.format in PICTURE_FORMATS:
            SavedPicture(
                scene, self.region or scene.snapshot.extent or Box(0, 0, 1, 1), self.cell_size
            )
        if self.format == ".gif":
            gif.delay_for(self.interval)
        atomic.check_writable(self.path)

    def run(self, scene: Scene) -> None:
        self.check(scene)
        atomic.write(self.path, self._pieces(scene))

    def generations_from(self, start: Snapshot) -> int:
        """Unless it was told, a GIF is one loop, and a CSV runs until the ending has shown."""
        if self.generations is not None or self.format not in (".gif", ".csv"):
            return self.generations or 0
        if self.format == ".gif":
            return generations_for_a_loop(start)
        fate = find_fate(start, DEFAULT_LIMIT)
        span = fate.generation + (fate.period or 0) - start.generation
        return max(span, _FEWEST_CSV_GENERATIONS) if fate.kind in ("gun", "travels") else span

    def _pieces(self, scene: Scene) -> Iterator[bytes]:
        generations = self.generations_from(scene.snapshot)
        if self.format == ".csv":
            yield from csv_lines(_populations(scene.snapshot, generations))
        elif self.format == ".gif":
            framing = framing_of(scene.snapshot, generations, self.region)
            saved = SavedPicture(scene, framing.box, self.cell_size)
            yield from gif.encode(scene, saved, framing, gif.delay_for(self.interval))
        else:
            scene = replace(scene, snapshot=scene.snapshot.after(generations))
            if self.format == ".png":
                box = framing_of(scene.snapshot, 0, self.region).box
                saved = SavedPicture(scene, box, self.cell_size)
                yield from png.encode(saved.paint(saved.painter.bitmaps(scene, box)))
            else:
                yield self._text(scene.snapshot)

    def _text(self, snapshot: Snapshot) -> bytes:
        way_out = {".cells": "save it as .rle", ".rle": "save it as .mc", ".mc": "try .rle"}
        try:
            text = _WRITERS[self.format](snapshot, self.credit).encode(errors="replace")
            if len(text) > MAX_TEXT_BYTES:
                raise TooLargeError(f"{self.path} would be over 16 MiB, too long to open again")
        except TooLargeError as error:
            raise TooLargeError(f"{error}; {way_out[self.format]}") from None
        if self.format == ".cells":
            warn_of_losses(snapshot, "a .cells file")
        if not snapshot.follows_the_rule:
            warnings.warn(
                f"a file can't hold your own step, so {self.path.name} has only the cells, "
                "which will follow the rule once they are opened",
                stacklevel=2,
            )
        return text


def warn_of_losses(snapshot: Snapshot, loser: str) -> None:
    losses = [f"the rule {snapshot.rule}"] if snapshot.rule != CONWAY else []
    losses += ["the wrapped edges"] if snapshot.wraps else []
    if losses:
        message = f"{loser} loses {listed(losses)}; an .rle file keeps everything"
        warnings.warn(message, stacklevel=2)


def csv_lines(populations: Iterable[tuple[int, int]]) -> Iterator[bytes]:
    yield b"generation,population\n"
    yield from (b"%d,%d\n" % pair for pair in populations)


def _populations(now: Snapshot, generations: int) -> Iterator[tuple[int, int]]:
    yield now.generation, now.population
    for done in range(generations):
        now = now.after(1)
        yield now.generation, now.population
        report_progress(done + 1, generations)

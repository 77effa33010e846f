"""Saving a board or a plane in the format that the file's extension names."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..analysis.fate import real_ending
from ..analysis.limits import DEFAULT_LIMIT
from ..analysis.verdicts.find import find_fate
from ..api.world import World, freeze
from ..basics.geometry import Box
from ..basics.progress import report_progress
from ..basics.validation import TooLargeError, whole_number
from ..basics.words import listed
from ..defaults import INTERVAL
from ..engine.pattern import NO_CREDIT, Credit
from ..engine.snapshot import Snapshot
from ..pictures import gif, png
from ..pictures.framing import DEFAULT_GENERATIONS, find_loop, framing_of
from ..pictures.saved_picture import SavedPicture
from ..pictures.scene import AGE_STEPS, Scene
from ..rules.rule import CONWAY
from . import atomic, macrocell, plaintext, rle
from .source import MAX_TEXT_BYTES

_WRITERS = {".rle": rle.write, ".cells": plaintext.write, ".mc": macrocell.write}
PATTERN_FORMATS, PICTURE_FORMATS = tuple(_WRITERS), (".gif", ".png")
_FORMATS = [*_WRITERS, *PICTURE_FORMATS, ".csv"]
_FEWEST_CSV_GENERATIONS = 100


def save(
    board: World,
    path: str | os.PathLike[str],
    *,
    generations: int | None = None,
    interval: int = INTERVAL,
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
    interval: int = INTERVAL
    cell_size: int | None = None
    credit: Credit = NO_CREDIT
    # For a picture of only these cells.
    region: Box | None = None
    # The generations to leave out at the start of a GIF.
    lead_in: int = 0
    # The window asks beforehand instead.
    warns_of_losses: bool = True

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

    def check_against(self, opened: str | Path) -> None:
        """Refuse to put a picture or a table in place of the pattern that it was made from."""
        if self.format not in PATTERN_FORMATS and atomic.is_same_file(opened, self.path):
            raise ValueError(
                f"{self.path} holds the pattern, and a {self.format} that we write would not; "
                "choose another name"
            )

    def as_a_loop(self, scene: Scene) -> SaveJob | None:
        """This GIF as one seamless loop, if its cells repeat."""
        if not (loop := find_loop(scene.snapshot, self.region)):
            return None
        lead_in = loop.lead_in
        while scene.ancestors is not None and lead_in < max(AGE_STEPS):  # The ages must repeat too.
            lead_in += loop.frames
        return replace(self, generations=loop.frames - 1, region=loop.region, lead_in=lead_in)

    def _pieces(self, scene: Scene) -> Iterator[bytes]:
        if self.format == ".csv":
            start = scene.snapshot
            generations = _until_the_ending(start) if self.generations is None else self.generations
            yield from csv_lines(_populations(start, generations))
        elif self.format == ".gif":
            loop = self.as_a_loop(scene) if self.generations is None else None
            yield from (loop or self)._gif(scene)
        else:
            scene = scene.after(self.generations or 0)
            if self.format == ".png":
                box = framing_of(scene.snapshot, 0, self.region).box
                saved = SavedPicture(scene, box, self.cell_size)
                yield from png.encode(saved.paint(saved.painter.bitmaps(scene, box)))
            else:
                yield self._text(scene.snapshot)

    def _gif(self, scene: Scene) -> Iterator[bytes]:
        scene = scene.after(self.lead_in)
        generations = DEFAULT_GENERATIONS if self.generations is None else self.generations
        framing = framing_of(scene.snapshot, generations, self.region)
        saved = SavedPicture(scene, framing.box, self.cell_size)
        return gif.encode(scene, saved, framing, gif.delay_for(self.interval))

    def _text(self, snapshot: Snapshot) -> bytes:
        way_out = {".cells": "save it as .rle", ".rle": "save it as .mc", ".mc": "try .rle"}
        try:
            text = _WRITERS[self.format](snapshot, self.credit).encode(errors="replace")
            if len(text) > MAX_TEXT_BYTES:
                raise TooLargeError(f"{self.path} would be over 16 MiB, too long to open again")
        except TooLargeError as error:
            raise TooLargeError(f"{error}; {way_out[self.format]}") from None
        if self.format == ".cells" and self.warns_of_losses:
            warn_of_losses(snapshot, "a .cells file")
        if not snapshot.follows_the_rule:
            warnings.warn(
                f"a file can't hold your own step, so {self.path.name} has only the cells, "
                "which will follow the rule once they are opened",
                stacklevel=2,
            )
        return text


def _until_the_ending(start: Snapshot) -> int:
    fate = real_ending(find_fate(start, DEFAULT_LIMIT))
    span = fate.generation + (fate.period or 0) - start.generation
    return max(span, _FEWEST_CSV_GENERATIONS) if fate.kind in ("gun", "travels") else span


def lost_as_plaintext(snapshot: Snapshot) -> list[str]:
    losses = [f"the rule {snapshot.rule}"] if snapshot.rule != CONWAY else []
    return losses + (["the wrapped edges"] if snapshot.wraps else [])


def warn_of_losses(snapshot: Snapshot, loser: str) -> None:
    if losses := lost_as_plaintext(snapshot):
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

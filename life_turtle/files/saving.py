"""Saving a board in the format that the file's extension names."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..basics.checks import whole_number
from ..basics.rule import CONWAY
from ..board import Board
from ..engine.pattern import Credit
from ..engine.snapshot import Progress, Snapshot, no_progress
from ..pictures import gif, png
from ..pictures.painter import Painter
from ..pictures.scene import Scene
from ..pictures.sheet import Sheet
from ..play.pace import DEFAULT_INTERVAL
from . import atomic, plaintext, rle
from .source import MAX_TEXT_BYTES

TEXT_FORMATS = (".rle", ".cells")
PICTURE_FORMATS = (".gif", ".png")


def save(
    board: Board,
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
    """Write the board as .rle, .cells, .gif or .png. The board itself stays as it is.

    A GIF shows `generations` steps, `interval` ms apart; the others show the board after them.
    `cell_size` and `explain` apply to pictures; `name`, `author` and `comments` to the others.
    """
    if not isinstance(board, Board):
        raise TypeError(f"save takes a Board, not {board!r}; see Board.from_pattern")
    credit = Credit(name, author, (comments,) if isinstance(comments, str) else tuple(comments))
    job = SaveJob(Path(path), generations, interval, cell_size, credit)
    job.run(Scene(board._snapshot(), explain=explain))


@dataclass(frozen=True)
class SaveJob:
    path: Path
    generations: int | None = None
    interval: int = DEFAULT_INTERVAL
    cell_size: int | None = None
    credit: Credit = Credit()  # noqa: RUF009 (tuples are immutable)

    @property
    def format(self) -> str:
        return self.path.suffix.lower()

    def check(self, scene: Scene) -> None:
        """Raise, at once, whatever can be foreseen from the board's size and the path."""
        if self.format not in TEXT_FORMATS + PICTURE_FORMATS:
            raise ValueError(f"can't write {self.path}: end its name in .rle, .cells, .gif or .png")
        whole_number("generations", self.generations or 0)
        whole_number("interval", self.interval)
        if self.format in PICTURE_FORMATS:
            Sheet.of(scene, self.cell_size)
        if self.format == ".gif":
            gif.delay_for(self.interval)
        atomic.check_writable(self.path)

    def run(self, scene: Scene, progress: Progress = no_progress) -> None:
        self.check(scene)
        atomic.write(self.path, self._pieces(scene, progress))

    def _pieces(self, scene: Scene, progress: Progress) -> Iterator[bytes]:
        if self.format == ".gif":
            generations = self.generations
            if generations is None:
                generations = gif.generations_for_a_loop(scene.snapshot)
            sheet, delay = Sheet.of(scene, self.cell_size), gif.delay_for(self.interval)
            yield from gif.encode(scene, sheet, generations, delay, progress)
            return
        scene = replace(scene, snapshot=scene.snapshot.after(self.generations or 0, progress))
        if self.format == ".png":
            sheet = Sheet.of(scene, self.cell_size)
            yield from png.encode(sheet.paint(Painter(scene, sheet.cell_size), scene), progress)
        else:
            yield self._text(scene.snapshot)

    def _text(self, snapshot: Snapshot) -> bytes:
        write = rle.write if self.format == ".rle" else plaintext.write
        text = write(snapshot, self.credit).encode(errors="replace")
        if len(text) > MAX_TEXT_BYTES:
            way_out = "save it as .rle" if self.format == ".cells" else "use a smaller board"
            raise ValueError(f"{self.path} would be over 16 MiB, too long to open again; {way_out}")
        if self.format == ".cells":
            _warn_of_losses(snapshot)
        return text


def _warn_of_losses(snapshot: Snapshot) -> None:
    losses = [f"the rule {snapshot.rule}"] if snapshot.rule != CONWAY else []
    losses += ["the wrapped edges"] if snapshot.grid.wrap else []
    if losses:
        message = f"a .cells file loses {' and '.join(losses)}; an .rle file keeps everything"
        warnings.warn(message, stacklevel=2)

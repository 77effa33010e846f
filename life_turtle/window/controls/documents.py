"""The File menu: opening, saving and exporting, and the guard for unsaved drawings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...basics.validation import parse_whole_number
from ...basics.words import counted, number, shortened
from ...files import atomic
from ...files.reading import load
from ...files.saving import PATTERN_FORMATS, SaveJob, csv_lines
from ...pictures.framing import DEFAULT_GENERATIONS
from ...pictures.scene import Scene
from ...play import setup
from ...play.document import Drawing
from ...play.view import View
from .dialogs import Dialogs

_READABLE = {"Patterns": ".rle .mc .cells .lif .life .gz .txt .csv"}
_WRITABLE = {"RLE": ".rle", "Plaintext": ".cells", "Macrocell": ".mc"}
_MOST_ROWS_RUN_AGAIN = 100_000


class Documents:
    def __init__(self, view: View, dialogs: Dialogs) -> None:
        self._view, self._session, self._dialogs = view, view.session, dialogs
        # Drawings that have fallen off the end of Undo, and that the user wants kept for now.
        self._postponed: list[Drawing] = []

    def new(self) -> None:
        self._view.tools.drop()
        setup.clear(self._session)

    def open(self) -> None:
        path, session = self._dialogs.pick_file(_READABLE), self._session
        if path and (pattern := self._dialogs.read("Can't open that file", partial(load, path))):
            self._view.tools.open(pattern)
            session.note_in_file(session.on_screen(), path)
            session.pause()

    # Saving

    def save(self) -> None:
        """What was drawn, however far it has run since."""
        self._save(self._session.history.now.drawing or self._session.on_screen(), ask=False)

    def save_as(self) -> None:
        """What is on screen, unless that would pass over an unsaved drawing."""
        drawing, chosen = self._session.history.now.drawing, self._session.on_screen()
        if drawing and drawing is not chosen and drawing.would_be_lost:
            then, now = (number(each.snapshot.generation) for each in (drawing, chosen))
            question = (
                f"You drew this at generation {then}, and it has run on to {now}. Save which?"
            )
            options = {"The drawing": drawing, f"Generation {now}": chosen}
            answer = self._dialogs.choose("Save As", question, [*options, "Cancel"])
            if answer not in options:
                return
            chosen = options[answer]
        self._save(chosen, ask=True)

    def _save(self, drawing: Drawing, *, ask: bool, is_on_screen: bool = True) -> bool:
        path = drawing.document.path
        if ask or not path or path.suffix.lower() not in PATTERN_FORMATS:
            path = self._dialogs.pick_new_file(_WRITABLE, path or Path("life"))
        if not (
            path and self._write(SaveJob(path, credit=drawing.credit), Scene(drawing.snapshot))
        ):
            return False
        drawing.has_been_saved = True
        if is_on_screen:
            self._session.note_in_file(drawing, path)
            if (generation := drawing.snapshot.generation) != self._session.snapshot.generation:
                self._session.notice = (
                    f"Saved generation {number(generation)} in {shortened(path.name)}. "
                    "Save As writes the one on screen."
                )
        return True

    def _write(self, job: SaveJob, scene: Scene) -> bool:
        message = f"Writing {job.path.name}"
        with self._dialogs.writing(job.path) as outcome, self._dialogs.showing_warnings():
            self._dialogs.wait_on("Saving", message, partial(job.run, scene))
        return outcome.is_written

    # The guard

    def may_close(self) -> bool:
        return self._may_lose(self._session.history.unsaved_drawings(), "before closing")

    @property
    def has_drawings_to_ask_about(self) -> bool:
        return any(each not in self._postponed for each in self._session.history.out_of_reach)

    def ask_about_old_drawings(self) -> None:
        """Those that Undo has no more room for. After Cancel, closing the window asks again."""
        kept = self._session.history.out_of_reach
        drawings = [each for each in kept if each not in self._postponed]
        self._postponed += drawings
        if self._may_lose(drawings, "before it falls off the end of Undo"):
            kept[:] = self._postponed = [each for each in kept if each not in drawings]

    def _may_lose(self, drawings: Sequence[Drawing], when: str) -> bool:
        """Ask what is to become of each. Tell whether all are now saved or given up."""
        for place, drawing in enumerate(drawings):
            is_on_screen = drawing is self._session.history.now.drawing
            board, path = drawing.snapshot, drawing.document.path
            what = "your drawing" if is_on_screen else "this earlier drawing"
            if path and is_on_screen:
                what = f"your changes to {shortened(path.name)}"
            size = (
                f"{counted(board.population, 'live cell')} at generation {number(board.generation)}"
            )
            more = [f"Discard all {len(drawings) - place}"] * (place + 1 < len(drawings))
            answer = self._dialogs.choose(
                "Unsaved work",
                f"Save {what} {when}?\nIt has {size}.",
                ["Save", "Discard", *more, "Cancel"],
                board.cells,
            )
            if answer in more:
                break
            if answer == "Save":
                if not self._save(drawing, ask=not is_on_screen, is_on_screen=is_on_screen):
                    return False
            elif answer != "Discard":
                return False
        return True

    # Exporting. None of these counts as saving the drawing.

    def export_png(self) -> None:
        if job := self._export_job("PNG", ".png"):
            self._write(job, self._view.scene())

    def export_gif(self) -> None:
        if not (job := self._export_job("Animated GIF", ".gif")):
            return
        scene, dialogs = self._view.scene(), self._dialogs
        loop = dialogs.wait_on("Please wait", "Looking for a loop", partial(job.as_a_loop, scene))
        frames = 1 + ((loop.generations or 0) if loop else DEFAULT_GENERATIONS)
        prompt = (
            f"It repeats: one loop, {counted(frames, 'frame')}." if loop else "It doesn't loop."
        )
        if loop and loop.lead_in:
            prompt += f" The loop starts {counted(loop.lead_in, 'generation')} from now."
        parse = partial(parse_whole_number, "it", low=1)
        if answer := dialogs.ask("Export GIF", f"{prompt}\nHow many frames?", str(frames), parse):
            is_whole_loops = loop and answer % frames == 0
            self._write(
                replace(loop if loop and is_whole_loops else job, generations=answer - 1), scene
            )

    def export_csv(self) -> None:
        """Generations that were jumped over, or thinned out, are run again if they can be."""
        if not (job := self._export_job("CSV", ".csv")):
            return
        now = self._session.history.now
        samples, start = now.log.samples(), now.origin.snapshot
        rows = now.snapshot.generation - start.generation + 1
        can_run_again = now.follows_from_origin and start.follows_the_rule
        if len(samples) < rows <= _MOST_ROWS_RUN_AGAIN and can_run_again:
            self._write(replace(job, generations=rows - 1), Scene(start))
            return
        with self._dialogs.writing(job.path) as outcome:
            atomic.write(job.path, csv_lines(each[:2] for each in samples))
        if outcome.is_written and len(samples) < rows:
            self._dialogs.tell(
                "Take note",
                f"{shortened(job.path.name)} has {number(len(samples))} of the run's "
                f"{number(rows)} generations. The others were jumped over or thinned out.",
            )

    def _export_job(self, kind: str, ending: str) -> SaveJob | None:
        session = self._session
        opened = session.origin.document.path
        path = self._dialogs.pick_new_file({kind: ending}, Path(opened.stem if opened else "life"))
        if not path:
            return None
        job = SaveJob(
            path, interval=session.pace.interval, region=self._view.tools.selection or None
        )
        if opened:
            job.check_against(opened)
        return job

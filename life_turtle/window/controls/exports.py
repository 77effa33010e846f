"""The File menu's pictures and tables. None of them counts as saving the drawing."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ...basics.validation import parse_whole_number
from ...basics.words import counted, number, shortened
from ...files import atomic
from ...files.saving import SaveJob, csv_lines
from ...pictures.framing import DEFAULT_GENERATIONS
from ...pictures.scene import Scene
from ...play.view import View
from .dialogs import Dialogs

_MOST_ROWS_RUN_AGAIN = 100_000


class Exports:
    def __init__(self, view: View, dialogs: Dialogs) -> None:
        self._view, self._session, self._dialogs = view, view.session, dialogs

    def export_png(self) -> None:
        if job := self._export_job("PNG", ".png"):
            self._dialogs.write(job, self._view.scene())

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
            self._dialogs.write(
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
            self._dialogs.write(replace(job, generations=rows - 1), Scene(start))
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
        path = self._dialogs.pick_new_file(
            {kind: ending}, Path(session.path.stem if session.path else "life")
        )
        if not path:
            return None
        job = SaveJob(
            path, interval=session.pace.interval, region=self._view.tools.selection or None
        )
        if session.path:
            job.check_against(session.path)
        return job

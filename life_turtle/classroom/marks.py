"""Checking many submissions at once, and adding up the results."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..basics.words import counted
from ..checker.process import Job, Worker
from ..checker.verdict import Task, Verdict, unchecked
from .scores import score_of
from .submissions import Submission

_MOST_MISTAKES_LISTED = 5


class Mark(NamedTuple):
    file: str
    verdict: Verdict


class Marker:
    """Keeps one process on each core. Close it to end them all."""

    def __init__(self, task: Task, using: str = "") -> None:
        self._task, self._using = task, using
        self._pool = ThreadPoolExecutor(os.cpu_count())
        self._workers: set[Worker] = set()
        self._is_closed = False

    def marks(self, submissions: Sequence[Submission]) -> Iterator[Mark]:
        """In the order given, each as soon as it is known."""
        return self._pool.map(self._mark, submissions)

    def close(self) -> None:
        self._is_closed = True
        for worker in list(self._workers):
            worker.kill()
        self._pool.shutdown(cancel_futures=True)

    def _mark(self, submission: Submission) -> Mark:
        marks = []
        for path in submission.paths:
            verdict = self._check(path, submission.name)
            if verdict.status != "unchecked":
                return Mark(submission.label(path), verdict)
            marks.append(Mark(submission.label(path), verdict))
        return marks[0]

    def _check(self, path: Path, name: str) -> Verdict:
        if path.is_dir():
            return unchecked("There is no Python file or notebook in this folder.")
        with closing(Worker(Job(path, replace(self._task, name=name), self._using))) as worker:
            self._workers.add(worker)
            try:
                return (
                    unchecked("The check was stopped.")
                    if self._is_closed
                    else list(worker.verdicts())[-1]
                )
            finally:
                self._workers.discard(worker)


def totals(marks: Sequence[Mark]) -> list[str]:
    verdicts = [mark.verdict for mark in marks]
    kinds = Counter("right for other edges" if v.has_other_edges else v.status for v in verdicts)
    shown = ["right", *["right for other edges"] * ("right for other edges" in kinds)]
    counts = ", ".join(f"{kinds[kind]} {kind}" for kind in [*shown, "wrong", "unchecked"])
    lines = [f"{counted(len(marks), 'submission')}: {counts}."]
    if scores := [score for score in map(score_of, verdicts) if score is not None]:
        lines[0] += f" The mean score of those checked is {sum(scores) / len(scores):.0f}."
    causes = Counter(v.cause for v in verdicts if v.status == "wrong" and not v.has_other_edges)
    if causes:
        common = causes.most_common(_MOST_MISTAKES_LISTED)
        lines.append(f"Commonest mistakes: {', '.join(f'{cause} ({n})' for cause, n in common)}.")
    return lines

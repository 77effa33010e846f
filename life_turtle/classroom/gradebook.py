"""A class's marks as a file: for a spreadsheet, for Gradescope, or as a page to print."""

import json
from collections.abc import Callable, Iterator, Sequence

from ..checker.report import report, summary
from ..files.spreadsheet import csv_text
from .marks import Mark
from .report_page import report_page
from .scores import POINTS, points_of, score_of


def _as_csv(marks: Sequence[Mark]) -> str:
    rows: list[Sequence[object]] = ["file verdict edges cause lines score summary".split()]
    for file, verdict in marks:
        lines = " ".join(str(line.number) for line in verdict.lines)
        score, words = score_of(verdict), summary(verdict)
        rows.append([file, verdict.status, verdict.edges, verdict.cause, lines, score, words])
    return csv_text(rows)


def _as_json(marks: Sequence[Mark]) -> str:
    """Learners read this, so it doesn't give the edits away."""
    tests = [{**test, "output_format": "text"} for test in _tests(marks)]
    return json.dumps({"tests": tests}, indent=2) + "\n"


def _tests(marks: Sequence[Mark]) -> Iterator[dict[str, object]]:
    """Gradescope checks one learner at a time, and then shows each part."""
    for file, verdict in marks:
        score = score_of(verdict)
        if score is None:
            yield {"name": file, "max_score": 100, "output": report(verdict)}
        elif len(marks) > 1:
            yield {"name": file, "score": score, "max_score": 100, "output": report(verdict)}
        else:
            first = min(POINTS, key=lambda part: verdict.parts[part])
            for part, points in POINTS.items():
                score, output = points_of(verdict)[part], report(verdict) if part == first else ""
                yield {"name": part, "score": score, "max_score": points, "output": output}


WRITERS: dict[str, Callable[[Sequence[Mark]], str]] = {
    ".csv": _as_csv,
    ".html": report_page,
    ".json": _as_json,
}

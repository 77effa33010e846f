"""A class's marks as a file: for a spreadsheet, for Gradescope, or as a page to print."""

import json
from collections.abc import Callable, Sequence

from ..checker.report import report, summary
from ..files.spreadsheet import csv_text
from .pages import class_page
from .scores import Mark, Part

COLUMNS = "file verdict edges cause lines score summary learner id".split()
# Without it, Excel takes a file to be in the machine's old local encoding, and spoils accents.
_BYTE_ORDER_MARK = "\ufeff"


def _as_csv(marks: Sequence[Mark], _: Sequence[str]) -> str:
    rows: list[Sequence[object]] = [[*COLUMNS, *marks[0].examples]]
    for mark in marks:
        verdict = mark.verdict
        lines = " ".join(str(each.number) for each in verdict.lines)
        found = [verdict.status, verdict.edges, verdict.cause, lines, mark.score, summary(verdict)]
        points = [each.points for each in mark.example_parts]
        rows.append([mark.file, *found, mark.learner, mark.id, *points])
    return _BYTE_ORDER_MARK + csv_text(rows)


def _as_json(marks: Sequence[Mark], _: Sequence[str]) -> str:
    """Gradescope's results.json, which is for one learner at a time."""
    (mark,) = marks
    parts, words = mark.step_parts, f"{report(mark.verdict)}\n\n{mark.about_the_parts}".strip()
    if mark.score is None:
        parts = [Part("the step", 0, sum(POINTS.values()))]
        words = f"This could not be marked automatically, so a person should look at it.\n\n{words}"
    # The report goes with the first part that lost points.
    first = min(parts, key=lambda each: each.points == each.most)
    tests = [_test(each, words if each is first else "") for each in parts]
    tests += [_test(each, "\n\n".join(each.failures)) for each in mark.example_parts]
    return json.dumps({"tests": tests}, indent=2) + "\n"


def _test(part: Part, output: str) -> dict[str, object]:
    scores = {"score": part.points, "max_score": part.most}
    return {"name": part.name, **scores, "output": output, "output_format": "text"}


# Each takes the marks, and the notes on how the download was read.
WRITERS: dict[str, Callable[[Sequence[Mark], Sequence[str]], str]] = {
    ".csv": _as_csv,
    ".html": class_page,
    ".json": _as_json,
}

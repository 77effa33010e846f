"""A class's marks as a file: for a spreadsheet, for Gradescope, or as a page to print."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ..checker.report import report
from ..files.spreadsheet import csv_text
from .pages import TITLE, class_page
from .scores import POINTS_FOR_EXAMPLES, POINTS_FOR_THE_PROGRAM, Mark

COLUMNS = "file verdict edges cause lines score summary learner id".split()
# Without it, Excel takes a file to be in the machine's old local encoding, and spoils accents.
_BYTE_ORDER_MARK = "\ufeff"
_START_OF_OURS = re.compile(
    f'{",".join(COLUMNS[:7])}|<title>{TITLE}: (the class|feedback)|"output_format"'.encode()
)


def is_a_gradebook(path: Path) -> bool:
    """Whether it is a file that we wrote, and so may write again."""
    with suppress(OSError):
        if path.suffix.lower() in WRITERS and path.is_file():
            with path.open("rb") as file:
                return bool(_START_OF_OURS.search(file.read(10_000)))
    return False


def _as_csv(marks: Sequence[Mark], _: Sequence[str]) -> str:
    rows: list[Sequence[object]] = [[*COLUMNS, *marks[0].examples]]
    for mark in marks:
        verdict = mark.verdict
        lines = " ".join(str(each.number) for each in verdict.lines)
        found = [verdict.status, verdict.edges, verdict.cause, lines, mark.score, mark.summary]
        points = [None if mark.doubt else each.points for each in mark.parts]
        rows.append([mark.file, *found, mark.learner, mark.id, *points])
    return _BYTE_ORDER_MARK + csv_text(rows)


def _as_json(marks: Sequence[Mark], _: Sequence[str]) -> str:
    """Gradescope's results.json, which is for one learner at a time."""
    (mark,) = marks
    words = [mark.doubt, *(report(e.verdict, f"{Path(e.file).name}: ") for e in mark.programs)]
    if mark.points is None:
        words.insert(0, "This 0 is no mark. We couldn't give one, so a person should look at it.")
    tests = [_test("the program", mark.points or 0, POINTS_FOR_THE_PROGRAM, words)]
    tests += [_test(e.name, e.points, POINTS_FOR_EXAMPLES, e.failures) for e in mark.parts]
    return json.dumps({"tests": tests}, indent=2) + "\n"


def _test(name: str, points: int, most: int, paragraphs: Sequence[str]) -> dict[str, object]:
    scores, output = {"score": points, "max_score": most}, "\n\n".join(filter(None, paragraphs))
    return {"name": name, **scores, "output_format": "text", "output": output}


# Each takes the marks, and the notes on how the download was read.
WRITERS: dict[str, Callable[[Sequence[Mark], Sequence[str]], str]] = {
    ".csv": _as_csv,
    ".html": class_page,
    ".json": _as_json,
}

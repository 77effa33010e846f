"""A class's marks as a file: for a spreadsheet, for Gradescope, or as a page to print."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..basics.words import counted
from ..checker.report import report
from ..files import atomic
from ..files.spreadsheet import csv_text
from .pages import TITLE, class_page
from .scores import BY_HAND, POINTS_FOR_EXAMPLES, POINTS_FOR_THE_PROGRAM, Mark

COLUMNS = "file verdict edges cause lines score summary learner id checker_score".split()
ENDINGS = ".csv", ".html", ".json"
# Without it, Excel takes a file to be in the machine's old local encoding, and spoils accents.
_BYTE_ORDER_MARK = "\ufeff"
_START_OF_OURS = re.compile(
    f'{",".join(COLUMNS[:7])}|<title>{TITLE}: (the class|feedback)|"output_format"'.encode()
)


def is_a_gradebook(path: Path) -> bool:
    """Whether it is a file that we wrote, and so may write again."""
    with suppress(OSError):
        if path.suffix.lower() in ENDINGS and path.is_file():
            with path.open("rb") as file:
                return bool(_START_OF_OURS.search(file.read(10_000)))
    return False


def write_marks(path: Path, marks: Sequence[Mark], notes: Sequence[str]) -> list[str]:
    """The notes are on how the download was read. Returns what the teacher should be told."""
    if path.suffix.lower() == ".csv":
        return list(_write_csv(path, marks))
    is_json = path.suffix.lower() == ".json"
    atomic.write_text(path, _as_json(marks) if is_json else class_page(marks, notes))
    return []


def _rows(marks: Sequence[Mark]) -> Iterator[list[object]]:
    yield [*COLUMNS[:-1], *marks[0].examples, COLUMNS[-1]]
    for mark in marks:
        verdict = mark.verdict
        lines = " ".join(str(each.number) for each in verdict.lines)
        found = [verdict.status, verdict.edges, verdict.cause, lines, mark.score, mark.summary]
        points = [None if mark.doubt else each.points for each in mark.parts]
        yield [mark.file, *found, mark.learner, mark.id, *points, mark.score]


def _write_csv(path: Path, marks: Sequence[Mark]) -> Iterator[str]:
    """Scores that a person typed stay. If anything else of theirs would go, a copy is kept."""
    before = path.read_bytes() if path.is_file() else b""
    old, new = _table(before.decode("utf-8-sig", "replace")), _table(csv_text(_rows(marks)))
    typed = [key for key, row in old.items() if _has_a_typed_score(row)]
    for key in new.keys() & typed:
        new[key]["score"] = old[key]["score"]
    if any(_is_lost(row, new.get(key, {})) for key, row in old.items()):
        copies = (path.with_stem(f"{path.stem} (earlier {n})") for n in count(1))
        atomic.write(copy := next(each for each in copies if not each.exists()), [before])
        yield f"{path} had entries that the new marks lack, so it was first copied to {copy.name}."
    table = [[*next(iter(new.values()))], *(row.values() for row in new.values())]
    csv.writer(text := io.StringIO()).writerows(table)
    atomic.write_text(path, _BYTE_ORDER_MARK + text.getvalue())
    if kept := len(new.keys() & typed):
        yield f"{path} still has the {counted(kept, 'score')} that had been typed into it."


def _table(text: str) -> dict[tuple[object, ...], dict[str, str]]:
    """Each row, by whose work it is for. Rows that are alike in that are numbered."""
    table: dict[tuple[object, ...], dict[str, str]] = {}
    for row in csv.DictReader(io.StringIO(text.replace("\0", ""), newline="")):
        keys = ((row.get("file"), row.get("learner"), n) for n in count())
        table[next(key for key in keys if key not in table)] = row
    return table


def _has_a_typed_score(row: dict[str, str]) -> bool:
    if not row.get("score") or "checker_score" in row:
        return bool(row.get("score")) and row["score"] != row["checker_score"]
    return str(row.get("summary")).endswith(BY_HAND)  # That column came in release 1.5.


def _is_lost(old: dict[str, str], new: dict[str, str]) -> bool:
    """Whether the old row has something that may be a person's, and that the new one lacks."""
    ours = set(COLUMNS) - ({"score"} if old.get("score") != old.get("checker_score") else set())
    return any(value and value != new.get(name) for name, value in old.items() if name not in ours)


def _as_json(marks: Sequence[Mark]) -> str:
    """Gradescope's results.json, which is for one learner at a time."""
    (mark,) = marks
    words = [mark.doubt, *(report(e.verdict, Path(e.file).name) for e in mark.programs)]
    if mark.points is None:
        words.insert(0, "This 0 is no mark. We couldn't give one, so a person should look at it.")
    tests = [_test("the program", mark.points or 0, POINTS_FOR_THE_PROGRAM, words)]
    tests += [_test(e.name, e.points, POINTS_FOR_EXAMPLES, e.failures) for e in mark.parts]
    return json.dumps({"tests": tests}, indent=2) + "\n"


def _test(name: str, points: int, most: int, paragraphs: Sequence[str]) -> dict[str, object]:
    scores, output = {"score": points, "max_score": most}, "\n\n".join(filter(None, paragraphs))
    return {"name": name, **scores, "output_format": "text", "output": output}

"""Feedback as web pages: one for the teacher with the whole class, or one for each learner."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from ..checker import report
from ..checker.run.source import Source
from ..checker.verdict import Evidence, Line
from ..pictures.web_page import Html, board_figure, page, table, tag
from .scores import (
    POINTS_FOR_A_SLIP,
    POINTS_FOR_EXAMPLES,
    POINTS_FOR_THE_PROGRAM,
    Checked,
    Mark,
    totals,
)

TITLE = "Game of Life"
_NOT_IN_A_FILE_NAME = re.compile(
    r'[<>:"/\\|?*\x00-\x1f]|^[ .]+|^(?=(con|prn|aux|nul|com\d|lpt\d)$)', re.I
)


def class_page(marks: Sequence[Mark], notes: Sequence[str]) -> str:
    """Those who need a person come first."""
    numbered = sorted(enumerate(marks), key=lambda each: each[1].score is not None)
    tables = []
    for title, is_by_hand in (("To mark by hand", True), ("Marked", False)):
        rows = [
            [tag("a", mark.learner, href=f"#learner{n}"), _score(mark), mark.summary]
            for n, mark in numbered
            if (mark.score is None) == is_by_hand
        ]
        tables += [tag("h2", title), table(["Learner", "Score", "Verdict"], rows)] if rows else []
    sheets = (
        tag("section", tag("h2", mark.learner), *_feedback(mark), id=f"learner{n}", class_="sheet")
        for n, mark in numbered
    )
    lines = (tag("p", each) for each in totals(marks))
    how_read = (tag("p", each, class_="faint") for each in notes)
    return page(f"{TITLE}: the class's marks", *lines, *tables, *how_read, *sheets)


def page_names(learners: Sequence[str]) -> Iterator[str]:
    """A file name for each, even for two learners with the same name."""
    taken = set()
    for learner in learners:
        name = _NOT_IN_A_FILE_NAME.sub("_", learner)[:60] or "_"
        choices = (name if n == 1 else f"{name} ({n})" for n in count(1))
        taken.add((name := next(e for e in choices if e.casefold() not in taken)).casefold())
        yield f"{name}.html"


def learners_page(mark: Mark) -> str:
    return page(f"{TITLE}: feedback for {mark.learner}", *_feedback(mark))


def _score(mark: Mark) -> str:
    return "by hand" if mark.score is None else str(mark.score)


def _feedback(mark: Mark) -> Iterator[Html]:
    if mark.doubt:
        yield tag("p", tag("strong", mark.doubt))
    for program in mark.programs:
        yield from _report(program)
    for part in mark.parts if not mark.doubt else []:
        if part.failures:
            yield tag("h3", part.name)
            yield from (tag("pre", each) for each in part.failures)
    if mark.points is None:
        yield tag("p", "This has no score yet. It is to be marked by hand.")
    else:
        title = f"the program, less {POINTS_FOR_A_SLIP} for each slip"
        rows: list[list[object]] = [[title, f"{mark.points} of {POINTS_FOR_THE_PROGRAM}"]]
        rows += [[each.name, f"{each.points} of {POINTS_FOR_EXAMPLES}"] for each in mark.parts]
        yield table(["Part", "Points"], [*rows, [tag("strong", "score, out of 100"), mark.score]])
    for program in mark.programs:
        for source in program.sources:
            yield tag("h3", source.path.name)
            yield _listing(source, program.verdict.lines)


def _report(program: Checked) -> Iterator[Html]:
    verdict = program.verdict
    yield tag("p", program.file, class_="faint")
    yield tag("p", tag("strong", report.headline(verdict)))
    if verdict.lines:
        yield tag("p", report.about_lines(verdict))
        yield tag("pre", "\n".join(each.strip() for each in report.quoted_lines(verdict)))
    if verdict.evidence and not verdict.evidence.is_blank:
        yield _boards(verdict.evidence)
    yield from (tag("p", words) for words in report.explanation(verdict))
    if command := report.next_command(verdict, Path(program.file).name):
        yield tag("pre", command)


def _listing(source: Source, marked: Sequence[Line]) -> Html:
    """With numbered lines. In a notebook, each cell starts again from 1."""
    file = source.path.name if source.is_helper else ""
    numbers = {each.number for each in marked if each.helper == file}
    pieces, first = list[object](), 1
    for number, text in enumerate(source.text.rstrip().split("\n"), 1):
        if number in source.cell_starts:
            first = number
            pieces.append(tag("strong", f"code cell {source.cell_starts.index(number) + 1}\n"))
        pieces.append(tag("span", f"{number - first + 1:>4}  ", class_="faint"))
        pieces += [tag("mark", text) if number in numbers else text, "\n"]
    return tag("pre", *pieces)


def _boards(evidence: Evidence) -> Html:
    pictures, wrong = report.pictures_of(evidence)
    shown = report.part_to_show(evidence)
    figures = []
    for title, cells in pictures.items():
        crosses = dict.fromkeys(wrong.live_cells(), "×") if wrong and title == "yours" else {}
        caption = f"{title}, with × on each wrong cell" if crosses else title
        figures.append(board_figure(caption, cells.live_cells(), shown & cells.box, crosses))
    return tag("div", *figures, class_="boards")

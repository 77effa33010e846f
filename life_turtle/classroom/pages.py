"""Feedback as web pages: one for the teacher with the whole class, or one for each learner."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from ..checker import report
from ..checker.verdict import Evidence
from ..pictures.web_page import Html, board_figure, page, table, tag
from .scores import Mark, totals

_NOT_IN_A_FILE_NAME = re.compile(
    r'[<>:"/\\|?*\x00-\x1f]|^[ .]+|^(?=(con|prn|aux|nul|com\d|lpt\d)$)', re.I
)


def class_page(marks: Sequence[Mark], notes: Sequence[str]) -> str:
    rows = [
        [tag("a", mark.learner, href=f"#learner{n}"), _score(mark), report.summary(mark.verdict)]
        for n, mark in enumerate(marks)
    ]
    sheets = (
        tag("section", tag("h2", mark.learner), *_feedback(mark), id=f"learner{n}", class_="sheet")
        for n, mark in enumerate(marks)
    )
    return page(
        "Game of Life: the class's marks",
        *(tag("p", line) for line in [*notes, *totals(marks)]),
        table(["Learner", "Score", "Verdict"], rows),
        *sheets,
    )


def learners_pages(marks: Sequence[Mark]) -> Iterator[tuple[str, str]]:
    """Each with a file name of its own, even for two learners with the same name."""
    taken = set()
    for mark in marks:
        name = _NOT_IN_A_FILE_NAME.sub("_", mark.learner)[:60] or "_"
        choices = (name if n == 1 else f"{name} ({n})" for n in count(1))
        taken.add((name := next(e for e in choices if e.casefold() not in taken)).casefold())
        yield f"{name}.html", page(f"Game of Life: feedback for {mark.learner}", *_feedback(mark))


def _score(mark: Mark) -> str:
    return "none" if mark.score is None else str(mark.score)


def _feedback(mark: Mark) -> Iterator[Html]:
    verdict = mark.verdict
    yield tag("p", mark.file, class_="faint")
    yield tag("p", tag("strong", report.headline(verdict)))
    if verdict.lines:
        yield tag("p", verdict.about_lines)
        yield tag("pre", "\n".join(each.strip() for each in report.quoted_lines(verdict)))
    if verdict.evidence and not verdict.evidence.is_blank:
        yield _boards(verdict.evidence)
    yield from (tag("p", words) for words in report.explanation(verdict))
    for part in mark.example_parts:
        if part.failures:
            yield tag("h3", part.name)
            yield from (tag("pre", each) for each in part.failures)
    if parts := [*(mark.step_parts if mark.score is not None else []), *mark.example_parts]:
        rows = [[each.name, f"{each.points} of {each.most}"] for each in parts]
        yield table(["Part", "Points"], [*rows, [tag("strong", "score, out of 100"), _score(mark)]])
    yield tag("p", f"{mark.about_the_parts} {report.small_print(verdict)}".strip(), class_="faint")


def _boards(evidence: Evidence) -> Html:
    pictures, wrong = report.pictures_of(evidence)
    shown = report.part_to_show(evidence)
    figures = []
    for title, cells in pictures.items():
        crosses = dict.fromkeys(wrong.live_cells(), "×") if wrong and title == "yours" else {}
        caption = f"{title}, with × on each wrong cell" if crosses else title
        figures.append(board_figure(caption, cells.live_cells(), shown & cells.box, crosses))
    return tag("div", *figures, class_="boards")

"""The class report: a summary for the teacher, and then a sheet for each learner."""

from collections.abc import Iterator, Sequence

from ..analysis.diff import part_to_show
from ..checker import report as feedback
from ..checker.verdict import Evidence
from ..pictures.web_page import Html, board_figure, page, table, tag
from .marks import Mark, totals
from .scores import POINTS, points_of, score_of


def report_page(marks: Sequence[Mark]) -> str:
    rows = [
        [tag("a", file, href=f"#learner{n}"), _score(score_of(verdict)), feedback.summary(verdict)]
        for n, (file, verdict) in enumerate(marks)
    ]
    return page(
        "Game of Life: the class's marks",
        *(tag("p", line) for line in totals(marks)),
        table(["File", "Score", "Verdict"], rows),
        *(
            tag("section", *_sheet(mark), id=f"learner{n}", class_="sheet")
            for n, mark in enumerate(marks)
        ),
    )


def _score(score: int | None) -> str:
    return "none" if score is None else str(score)


def _sheet(mark: Mark) -> Iterator[Html]:
    verdict = mark.verdict
    yield tag("h2", mark.file)
    yield tag("p", tag("strong", feedback.headline(verdict)))
    if verdict.lines:
        yield tag("p", verdict.about_lines)
        yield tag("pre", "\n".join(each.strip() for each in feedback.quoted_lines(verdict)))
    if verdict.evidence and not verdict.evidence.is_blank:
        yield from _boards(verdict.evidence)
    yield from (tag("p", words) for words in feedback.explanation(verdict))
    if verdict.parts:
        points = [f"{points} of {POINTS[part]}" for part, points in points_of(verdict).items()]
        yield table([*POINTS, "score"], [[*points, f"{score_of(verdict)} of 100"]])
    yield tag("p", feedback.small_print(verdict), class_="faint")


def _boards(evidence: Evidence) -> Iterator[Html]:
    pictures, wrong = feedback.pictures_of(evidence)
    shown = part_to_show(feedback.part_with_life(pictures), wrong)
    figures = []
    for title, cells in pictures.items():
        crosses = dict.fromkeys(wrong.live_cells(), "×") if wrong and title == "yours" else {}
        caption = title + ", with × on each wrong cell" * bool(crosses)
        figures.append(board_figure(caption, cells.live_cells(), shown & cells.box, crosses))
    yield tag("div", *figures, class_="boards")

"""The words of the panel beside the board: legends, reasons and scores."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..analysis.explanation import Outcome, explain_cell, explain_with_position, legend
from ..basics.geometry import Cell
from ..basics.words import counted, number, shortened
from ..engine.cellset import CellSet
from ..learn.feedback import headline, why_wrong
from ..learn.verdict import Verdict
from ..pictures.scene import AGE_STEPS, color_of
from ..pictures.theme import Theme
from ..world import with_stepper
from .frame import Badge
from .quiz import Quiz
from .status_text import pointer_position
from .view import View

_MOST_REASONS = 5


class Swatch(NamedTuple):
    shape: Outcome
    color: str


class Note(NamedTuple):
    text: str
    icon: Swatch | Badge | None = None
    style: Literal["Heading", "Accent", "Code", "Plain"] = "Plain"


def panel_notes(view: View) -> list[Note]:
    if view.quiz:
        return list(_on_quiz(view, view.quiz))
    notes = list(_on_own_code(view))
    if view.explain:
        notes += _on_outcomes(view)
    elif view.ages:
        notes += _on_ages(view.theme)
    return notes + list(_on_objects(view)) if view.names else notes


def _on_outcomes(view: View) -> Iterator[Note]:
    yield Note("In the next generation", style="Heading")
    for outcome, words in legend(view.snapshot.rule).items():
        yield Note(words, Swatch(outcome, color_of(outcome, view.theme)))
    if (cell := view.pointed_cell) and not view.tools.held:
        yield Note(f"{pointer_position(view)}\n{explain_cell(view.snapshot, cell)}", style="Accent")
    else:
        hint = "Point at a cell to read why. Large cells show their count of live neighbors."
        yield Note(hint, style="Accent")


def _on_ages(theme: Theme) -> Iterator[Note]:
    yield Note("Generations survived", style="Heading")
    for color, age, older in zip(theme.ages, AGE_STEPS, [*AGE_STEPS[1:], 0], strict=True):
        span = f"{age} to {older - 1}" if older else f"{age} or more"
        yield Note(span if age else "0: just born", Swatch(Outcome.SURVIVAL, color))


def _on_objects(view: View) -> Iterator[Note]:
    named = view.analysis.named
    if not named or named.excuse:
        yield Note("Objects", style="Heading")
        yield Note(named.excuse if named else "Looking...")
        return
    yield Note(f"Objects at generation {number(named.moment.snapshot.generation)}", style="Heading")


def _on_own_code(view: View) -> Iterator[Note]:
    session, program = view.session, view.program.referee
    if view.program.is_loading:
        yield Note("Checking your program...", style="Heading")
        return
    if session.problem:
        yield Note("The run has stopped", style="Heading")
        yield Note(session.problem, Badge.CROSS)
    elif session.referee:
        title = shortened(program.job.path.name, 24) if program else "Your function"
        yield Note(title, style="Heading")
        yield from _on_wrong_cells(view) if session.referee.can_step else ()
    if view.explain or not session.referee:
        return
    if program:
        yield Note(headline(program.found), style="Accent")
        yield from _on_mistake(program.found)
        yield Note("Save the file to run it again.")
    elif session.history.now.wrong:
        yield from _on_mistake(session.referee.verdict(session.snapshot))


def _on_wrong_cells(view: View) -> Iterator[Note]:
    now, program = view.session.history.now, view.program.referee
    if program and program.found.status == "unchecked":
        return
    if not (now.wrong and now.previous):
        is_judged = now.previous and not now.previous.snapshot.follows_the_rule
        yield Note(
            "No wrong cell in this step." if is_judged else "Each step is compared with Life's."
        )
        return
    count = now.wrong.population
    yield Note(f"{counted(count, 'cell')} {'is' if count == 1 else 'are'} wrong.", Badge.CROSS)
    cell = _pointed_among(view, now.wrong) or _first_cells(now.wrong)[0]
    before = with_stepper(now.previous.snapshot, None)
    yield Note(f"A generation ago: {why_wrong(before, cell)}")


def _on_mistake(verdict: Verdict) -> Iterator[Note]:
    """The line says more than the hint, and there is no room for both."""
    if not (mistake := verdict.mistake):
        return
    yield Note(mistake.words)
    for edit in verdict.edits:
        start, end = edit.span
        marked = f"{edit.before[:start]}»{edit.before[start:end]}«{edit.before[end:]}".strip()
        yield Note(f"Look at {edit.place}:\n{shortened(marked, 120)}", style="Code")
    if mistake.hint and not verdict.edits:
        yield Note(mistake.hint if verdict.status == "unchecked" else f"Hint: {mistake.hint}")


def _on_quiz(view: View, quiz: Quiz) -> Iterator[Note]:
    yield Note(quiz.title, style="Heading")
    if quiz.marking is None:
        yield Note("Mark every cell that will be alive next, survivors too.", Badge.DOT)
        yield from map(Note, legend(quiz.board.rule).values())
    else:
        right, missed, extra = quiz.marking
        yield Note(f"{number(right.population)} right", Badge.CHECK)
        yield Note(f"{number(missed.population)} missed", Badge.RING)
        yield Note(f"{number(extra.population)} extra", Badge.CROSS)
    if quiz.boards_tried:
        score = f"Score: {quiz.boards_right} of {counted(quiz.boards_tried, 'board')} right."
        yield Note(score, style="Heading")
    if quiz.marking is not None:
        mistakes = quiz.marking.mistakes
        pointed = _pointed_among(view, mistakes)
        most = _MOST_REASONS // 2 if view.presenting else _MOST_REASONS
        for cell in [pointed] if pointed else _first_cells(mistakes)[:most]:
            yield Note(
                explain_with_position(quiz.board, cell),
                Badge.CROSS if cell in extra else Badge.RING,
            )
        if not pointed and mistakes.population > most:
            yield Note("Point at any other mistake to read why.", style="Accent")


def _pointed_among(view: View, cells: CellSet) -> Cell | None:
    cell = view.pointed_cell
    return cell if cell and cell in cells else None


def _first_cells(cells: CellSet) -> list[Cell]:
    """Some from the top, in reading order, without listing them all."""
    box = cells.bounds
    return sorted(cells.clipped(box._replace(bottom=box.top + 64)))

"""The words of the panel beside the board: legends, reasons and scores."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..analysis.explanation import Outcome, explain_cell, explain_with_position, legend
from ..basics.geometry import Box, Cell, neighbor_positions
from ..basics.words import counted, number, printable, shortened
from ..checker.report import advice, headline, why_wrong
from ..checker.verdict import Verdict
from ..engine.bitmap import stacked
from ..engine.cellset import CellSet
from ..engine.snapshot import Snapshot
from ..features.quiz import Marking, Quiz
from ..pictures.scene import AGE_STEPS, color_of
from ..pictures.theme import Theme
from ..screen.frame import Badge
from ..world import with_stepper
from .status_text import pointer_position
from .view import View

_MOST_REASONS = 4


class Swatch(NamedTuple):
    shape: Outcome
    color: str


class Neighborhood(NamedTuple):
    """A cell and those around it, in reading order: alive, dead, or None beyond the edge."""

    cells: tuple[bool | None, ...]
    neighbors: int


class Note(NamedTuple):
    text: str
    icon: Swatch | Badge | Neighborhood | None = None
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
    cell = None if view.tools.held else view.pointed_cell
    # Below a diagnosis there is room for the legend or for one cell, but not for both.
    if not (cell and view.session.stepper):
        yield Note("In the next generation", style="Heading")
        for outcome, words in legend(view.snapshot.rule).items():
            yield Note(words, Swatch(outcome, color_of(outcome, view.theme)))
    if cell:
        words = f"{pointer_position(view)}\n{explain_cell(view.snapshot, cell)}"
        yield Note(words, _neighborhood(view.snapshot, cell), "Accent")
    else:
        hint = "Point at a cell to see its neighbors here, and to read what becomes of it."
        yield Note(hint, style="Accent")


def _neighborhood(now: Snapshot, cell: Cell) -> Neighborhood:
    block = neighbor_positions(cell, now.extent if now.wraps else None)
    block.insert(4, cell)
    cells = tuple(now.is_alive(each) if now.has(each) else None for each in block)
    return Neighborhood(cells, stacked(now.forecast(Box.around([cell])).counts)[0][0])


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
    session, program = view.session, view.program.stepper
    if view.program.is_loading:
        yield Note("Checking your program...", style="Heading")
        return
    if session.problem:
        yield Note("The run has stopped", style="Heading")
        yield Note(session.problem, Badge.CROSS)
    elif session.stepper:
        title = shortened(program.job.path.name, 24) if program else "Your function"
        yield Note(title, style="Heading")
        yield from _on_wrong_cells(view) if session.stepper.can_step else ()
    if program:
        yield from _on_verdict(program.found)
        is_looking = program.is_looking_for_the_line and program.found.status == "wrong"
        yield Note("Looking for the line..." if is_looking else "Save the file to run it again.")
    elif session.stepper and session.history.now.wrong:
        yield from _on_verdict(session.stepper.verdict(session.snapshot))


def _on_wrong_cells(view: View) -> Iterator[Note]:
    now, program = view.session.history.now, view.program.stepper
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


def _on_verdict(verdict: Verdict) -> Iterator[Note]:
    """What is said of one cell is left out, since the board that it is on isn't shown here."""
    yield Note(headline(verdict), style="Accent")
    if verdict.about_lines:
        yield Note(verdict.about_lines)
    if verdict.lines:
        yield Note(
            "\n".join(f"{e.number:>3}  {printable(e.text)}" for e in verdict.lines), style="Code"
        )
    yield from map(Note, advice(verdict))


def _on_quiz(view: View, quiz: Quiz) -> Iterator[Note]:
    yield Note(quiz.title, style="Heading")
    if quiz.marking:
        yield from _on_marking(view, quiz.board, quiz.marking)
    else:
        yield Note("Mark every cell that will be alive next, survivors too.", Badge.DOT)
        yield from map(Note, legend(quiz.board.rule).values())
        if quiz.board.has_edges:
            wraps = quiz.board.wraps
            yield Note("The edges wrap around." if wraps else "Beyond the edge, all is dead.")
    right, answered = quiz.score
    if answered:
        label = "The lesson is done" if quiz.is_finished else "Score"
        yield Note(f"{label}: {right} of {counted(answered, 'board')} right.", style="Heading")


def _on_marking(view: View, board: Snapshot, marking: Marking) -> Iterator[Note]:
    answer, right, missed, extra = marking
    mistakes = marking.mistakes
    yield Note("Not quite." if mistakes else "You were right!", style="Heading")
    if not answer.population:
        yield Note("No cell is alive in the next generation, so there was nothing to mark.")
    if not mistakes:
        return
    tallies = [(right, "right", Badge.CHECK), (missed, "missed", Badge.RING)]
    for cells, word, badge in [*tallies, (extra, "extra", Badge.CROSS)]:
        yield from [Note(f"{number(cells.population)} {word}", badge)] if cells else []
    pointed = _pointed_among(view, mistakes)
    most = _MOST_REASONS // 2 if view.presenting else _MOST_REASONS
    for cell in [pointed] if pointed else _first_cells(mistakes)[:most]:
        yield Note(explain_with_position(board, cell), Badge.CROSS if cell in extra else Badge.RING)
    if not pointed and mistakes.population > most:
        yield Note("Point at any other mistake to read why.", style="Accent")


def _pointed_among(view: View, cells: CellSet) -> Cell | None:
    cell = view.pointed_cell
    return cell if cell and cell in cells else None


def _first_cells(cells: CellSet) -> list[Cell]:
    """Some from the top, in reading order, without listing them all."""
    box = cells.bounds
    return sorted(cells.clipped(box._replace(bottom=box.top + 64)))

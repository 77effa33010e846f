"""The words of the panel beside the board: legends and reasons."""

from __future__ import annotations

from collections.abc import Iterator

from ..analysis.explanation import Outcome, explain_cell, legend
from ..basics.geometry import Box, Cell, neighbor_positions
from ..basics.words import number
from ..engine.bitmap import stacked
from ..engine.snapshot import Snapshot
from ..pictures.badges import Badge
from ..pictures.scene import AGE_STEPS, color_of
from ..pictures.theme import Theme
from .feature import Neighborhood, Note, Swatch
from .status_text import pointer_position
from .view import View


def panel_notes(view: View) -> list[Note]:
    if view.activity:
        return list(view.activity.notes())
    # First, so that nothing can push it out of sight.
    notes = [_on_the_pointed_cell(view)] if view.explain else []
    if problem := view.session.problem:
        notes += [Note("The run has stopped", style="Heading"), Note(problem, Badge.CROSS)]
    for feature in view.features:
        notes += feature.notes()
    if view.explain:
        notes += _on_outcomes(view)
    elif view.ages:
        notes += _on_ages(view.theme)
    return notes + list(_on_objects(view)) if view.names else notes


def _on_the_pointed_cell(view: View) -> Note:
    cell = view.pointed_cell
    if not cell or view.tools.held:
        hint = "Point at a cell, or use the arrow keys, to read what becomes of it."
        return Note(hint, Neighborhood((False,) * 9, None), "Accent")
    words = f"{pointer_position(view)}\n{explain_cell(view.snapshot, cell)}"
    return Note(words, _neighborhood(view.snapshot, cell), "Accent")


def _on_outcomes(view: View) -> Iterator[Note]:
    yield Note("In the next generation", style="Heading")
    for outcome, words in legend(view.snapshot.rule).items():
        yield Note(words, Swatch(outcome, color_of(outcome, view.theme)))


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

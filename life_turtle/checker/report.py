"""A verdict in words. It says where to look, and never what to write there."""

import operator
import textwrap
from collections.abc import Iterator
from functools import reduce

from ..analysis.diff import side_by_side
from ..analysis.explanation import explain_with_position
from ..basics.commands import our_command, quoted
from ..basics.geometry import Box, Cell
from ..basics.words import listed, printable
from ..engine.bitmap import Bitmap
from ..engine.bounded import BoardSnapshot
from ..engine.snapshot import Snapshot
from ..rules.rule import CONWAY
from .edges import BORDERS, EDGES
from .rows import Rows, is_inner, live_cells, size_of
from .trials import only_around
from .verdict import Evidence, Kind, Verdict

_WIDTH = 78
_LARGEST_SHOWN_WHOLE, _LARGEST_SHOWN = 8, 24


def headline(verdict: Verdict) -> str:
    """What happened. Whatever the verdict, the program's own run comes first."""
    run = verdict.first(Kind.RUN_FAILS, Kind.RUN_UNSEEN)
    sentences = [run.words] if run else []
    if run and run is verdict.fault:
        sentences = [f"the program is wrong: {_lowered(run.words)}"]
    name = "The step itself" if run else verdict.name
    if (step := verdict.first(Kind.STEP_FAILS)) and step.cause == "not-written":
        sentences.append(step.words)
    elif step:
        sentences.append(f"{name} is wrong: {_lowered(step.words)}")
    elif step := verdict.first(Kind.STEP_PASSES):
        asked = f", but the check asks for {EDGES.get(verdict.task.edges)}"
        ending = asked if verdict.first(Kind.OTHER_EDGES) else f", {step.words}"
        sentences.append(f"{name} is right for {EDGES[step.edges]}{ending}.")
    elif (step := verdict.first(Kind.NO_STEP)) and not verdict.fault:
        sentences.append(step.words)
    if verdict.status == "unchecked":
        sentences.insert(0, "unchecked: we couldn't tell whether it is right.")
    return " ".join(filter(None, sentences))


def _lowered(words: str) -> str:
    return words if words.startswith("Python") else words[0].lower() + words[1:]


def summary(verdict: Verdict) -> str:
    """One line for the teacher."""
    return " ".join(filter(None, [headline(verdict), about_lines(verdict), *_notes(verdict)]))


def report(verdict: Verdict, file: str = "") -> str:
    """All that the learner is told: what happened, where, one small board and one hint."""
    where = "\n".join(filter(None, [filled(about_lines(verdict)), *quoted_lines(verdict)]))
    paragraphs = [filled(f"{file}: " * bool(file) + headline(verdict)), where]
    if (evidence := verdict.evidence) and not evidence.is_blank:
        pictures, wrong = pictures_of(evidence)
        paragraphs.append(side_by_side(pictures, wrong, "wrong", part_to_show(evidence)))
    paragraphs += [*map(filled, explanation(verdict)), next_command(verdict, file)]
    return "\n\n".join(filter(None, paragraphs))


def next_command(verdict: Verdict, file: str) -> str:
    """What to try after `unchecked`."""
    task, function = verdict.task, verdict.function
    if verdict.status != "unchecked" or not file:
        return ""
    file, rule = file.removesuffix(f":{task.name}"), f" --rule {task.rule}" * (task.rule != CONWAY)
    named, edges = quoted(f"{file}:{function}" if function else file), f" --edges {task.edges}"
    check = f"{our_command()} --check {{}}{rule}{edges * (task.edges != 'clipped')}".format
    if verdict.name and (function or not task.name):
        return f"To watch {verdict.name} at work, try:\n    {our_command()} --step {named}{rule}"
    if function and not task.name:
        return f"If {function} takes the step, try:\n    {check(named)}"
    if function.isidentifier():
        using = f'{check(quoted(file))} --using "{function}(cells)"'
        return f"If it takes a list of rows, and returns the next one, try:\n    {using}"
    runner = "jupyter notebook" if file.endswith(".ipynb") else "python"
    return f"To see for yourself what it does, try:\n    {runner} {quoted(file)}"


def about_lines(verdict: Verdict) -> str:
    return repair.words if (repair := verdict.first(Kind.REPAIR)) else ""


def quoted_lines(verdict: Verdict) -> list[str]:
    return [f"    {line.place}:  {printable(line.text)}" for line in verdict.lines if line.text]


def explanation(verdict: Verdict) -> Iterator[str]:
    if (evidence := verdict.evidence) and (cell := evidence.wrong_cell):
        start = BoardSnapshot.of(evidence.start, verdict.task.rule, evidence.edges == "wrap")
        if evidence.edges not in BORDERS or is_inner(cell, evidence.start):
            yield why_wrong(start, cell) + (" (The edges wrap around.)" if start.wrap else "")
        near = live_cells(only_around(cell, evidence.start, 1))  # Also by way of the edges.
        if far := [str(each) for each in near if not part_to_show(evidence).holds(each)]:
            yield f"Outside the picture, the start is also alive at (row, column) {listed(far)}."
        if not evidence.is_as_drawn:
            yield "Rows and columns are counted in this picture. Your own picture may differ."
    yield from advice(verdict)


def advice(verdict: Verdict) -> Iterator[str]:
    if other := verdict.first(Kind.OTHER_EDGES):
        yield other.words
    if hint := next((each.hint for each in verdict.observations if each.hint), ""):
        yield f"Hint: {hint}"
    yield from _notes(verdict)


def _notes(verdict: Verdict) -> list[str]:
    notes = (each for each in verdict.observations if each.kind in (Kind.NOTE, Kind.BORROWED))
    return [f"Note: {note.words}" for note in notes]


def pictures_of(evidence: Evidence) -> tuple[dict[str, Bitmap], Bitmap | None]:
    """The boards to show, by their titles, and the cells that are wrong."""
    boards = {"start": evidence.start, "expected": evidence.expected, "yours": evidence.given}
    pictures = {title: _bitmap(rows) for title, rows in boards.items() if rows}
    is_comparable = evidence.given and size_of(evidence.given) == size_of(evidence.start)
    return pictures, pictures["yours"] ^ pictures["expected"] if is_comparable else None


def part_to_show(evidence: Evidence) -> Box:
    """Of a large board, only the part with life on it, or around the cell that is explained."""
    pictures, cell = pictures_of(evidence)[0].values(), evidence.wrong_cell
    whole = reduce(operator.or_, (each.box for each in pictures))
    life = reduce(operator.or_, (each.bounds for each in pictures))
    if whole.longer_side <= _LARGEST_SHOWN_WHOLE:
        return whole
    if life and life.longer_side <= _LARGEST_SHOWN:
        return life.grown(2) & whole
    return Box.around([cell or (life or whole).corner]).grown(3) & whole


def _bitmap(rows: Rows) -> Bitmap:
    return Bitmap.of_rows(list(map(bytes, rows)))


def why_wrong(start: Snapshot, cell: Cell) -> str:
    """For a cell that a learner's step did not treat as the rule does."""
    theirs = "dead" if start.forecast(Box.around([cell])).alive_next else "alive"
    return f"{explain_with_position(start, cell)} Yours has it {theirs}."


def filled(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)

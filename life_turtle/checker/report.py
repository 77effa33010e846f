"""A verdict in words, for the learner and for the teacher."""

import operator
import textwrap
from collections.abc import Iterator
from functools import reduce

from ..analysis.diff import side_by_side
from ..analysis.explanation import explain_with_position
from ..basics.geometry import Box, Cell
from ..basics.rule import Rule
from ..basics.words import listed, printable
from ..engine.bitmap import Bitmap
from ..engine.bounded import BoardSnapshot
from ..engine.snapshot import Snapshot
from .edges import ANY_EDGES, BORDERS, EDGES
from .rows import Rows, size_of
from .verdict import Edit, Evidence, Verdict

_WIDTH = 78


def outcome(verdict: Verdict) -> str:
    """The verdict in a few words, such as "wrong (in-place)"."""
    if verdict.has_other_edges:
        return f"right for {EDGES[verdict.edges]}, but the check asks for {EDGES[verdict.asked]}"
    if verdict.status == "wrong":
        return f"wrong ({verdict.cause})"
    has_own_edges = verdict.status == "right" and verdict.edges != "clipped"
    return f"right for {EDGES[verdict.edges]}" if has_own_edges else verdict.status


def headline(verdict: Verdict) -> str:
    if verdict.status == "unchecked":
        return "unchecked, so this says nothing about whether it is right."
    tried = f" on all {verdict.boards_tried} boards tried" * (verdict.status == "right")
    return f"{verdict.name} is {outcome(verdict)}{tried}."


def summary(verdict: Verdict) -> str:
    """One line for the teacher. It gives away the edits."""
    if not verdict.mistake or verdict.has_other_edges:
        return outcome(verdict)
    return " ".join([f"{outcome(verdict)}. {verdict.mistake.words}", *solution(verdict)])


def solution(verdict: Verdict) -> list[str]:
    def change(edit: Edit) -> str:
        before, after = (
            " / ".join(printable(line).strip() for line in each.split("\n"))
            for each in (edit.before, edit.after)
        )
        if before == after:
            more = len(edit.after) > len(edit.before)
            return f"indent `{before}` {'more' if more else 'less'}"
        return f"`{before}` becomes `{after}`"

    return [f"{edit.place.capitalize()}: {change(edit)}." for edit in verdict.edits]


def report(verdict: Verdict) -> str:
    """All that the learner is told."""
    paragraphs = [headline(verdict), _filled(verdict.found)]
    if evidence := verdict.evidence:
        pictures, wrong = pictures_of(evidence)
        paragraphs += [
            side_by_side(pictures, wrong, "wrong", part_with_life(pictures)),
            evidence.error,
        ]
    paragraphs += map(_filled, explanation(verdict))
    return "\n\n".join(filter(None, [*paragraphs, *marked_lines(verdict)]))


def explanation(verdict: Verdict) -> Iterator[str]:
    if verdict.evidence:
        yield from _reason_for_one_cell(verdict.evidence, verdict.rule)
    if mistake := verdict.mistake:
        yield mistake.words
        if mistake.hint:
            yield mistake.hint if verdict.status == "unchecked" else f"Hint: {mistake.hint}"
    yield from verdict.notes


def where_to_look(verdict: Verdict) -> str:
    places = listed([edit.place for edit in verdict.edits])
    is_as_asked = verdict.asked in (verdict.mended_edges, ANY_EDGES)
    result = "pass the whole check" if is_as_asked else f"right for {EDGES[verdict.mended_edges]}"
    return f"Look at {places}. A small change there makes it {result}."


def marked_lines(verdict: Verdict) -> Iterator[str]:
    """Where to look, without what to write there."""
    if verdict.edits:
        yield _filled(where_to_look(verdict))
    for edit in verdict.edits:
        start, end = edit.span
        indent = min(start, len(edit.before) - len(edit.before.lstrip()))
        marks = " " * (start - indent) + "^" * max(end - start, 1)
        yield f"{edit.place}:\n    {printable(edit.before[indent:])}\n    {marks}"


def pictures_of(evidence: Evidence) -> tuple[dict[str, Bitmap], Bitmap | None]:
    """The boards to show, by their titles, and the cells that are wrong."""
    boards = {"start": evidence.start, "expected": evidence.expected, "yours": evidence.given}
    pictures = {title: _bitmap(rows) for title, rows in boards.items() if rows}
    is_comparable = evidence.given and size_of(evidence.given) == size_of(evidence.start)
    return pictures, pictures["yours"] ^ pictures["expected"] if is_comparable else None


def part_with_life(pictures: dict[str, Bitmap]) -> Box:
    """A large board is mostly empty, once it has been made as simple as it can be."""
    whole = reduce(operator.or_, (each.box for each in pictures.values()))
    life = reduce(operator.or_, (each.bounds for each in pictures.values()))
    return whole if whole.longer_side <= 12 else life.grown(2) & whole


def _bitmap(rows: Rows) -> Bitmap:
    return Bitmap.of_rows(list(map(bytes, rows)))


def _reason_for_one_cell(evidence: Evidence, rule: Rule) -> Iterator[str]:
    start = BoardSnapshot.of(evidence.start, rule, evidence.edges == "wrap")
    ruled = start.extent.grown(-(evidence.edges in BORDERS))  # A border doesn't follow the rule.
    _, wrong = pictures_of(evidence)
    if wrong and (cells := list(filter(ruled.holds, wrong.live_cells()))):
        yield why_wrong(start, min(cells)) + " (The edges wrap around.)" * start.wrap


def why_wrong(start: Snapshot, cell: Cell) -> str:
    """For a cell that a learner's step did not treat as the rule does."""
    theirs = "dead" if start.forecast(Box.around([cell])).alive_next else "alive"
    return f"{explain_with_position(start, cell)} Yours has it {theirs}."


def _filled(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)

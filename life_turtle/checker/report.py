"""Stage 5: a verdict in words. It says where to look, and never what to write there."""

import operator
import textwrap
from collections.abc import Iterator
from functools import reduce

from ..analysis.diff import side_by_side
from ..analysis.explanation import explain_with_position
from ..basics.geometry import Box, Cell
from ..basics.words import printable
from ..engine.bitmap import Bitmap
from ..engine.bounded import BoardSnapshot
from ..engine.snapshot import Snapshot
from ..rules.rule import Rule
from .edges import BORDERS, EDGES
from .rows import Rows, is_inner, size_of
from .verdict import Evidence, Verdict

_WIDTH = 78
_LARGEST_SHOWN_WHOLE, _MOST_SHOWN_FOR_AN_EDGE = 8, 24


def outcome(verdict: Verdict) -> str:
    """The verdict in a few words, such as "wrong (in-place)"."""
    if verdict.has_other_edges:
        asked = EDGES[verdict.task.edges]
        return f"right for {EDGES[verdict.edges]}, but the check asks for {asked}"
    if verdict.status == "wrong":
        return f"wrong ({verdict.cause})"
    return f"right for {EDGES[verdict.edges]}" if verdict.status == "right" else "unchecked"


def headline(verdict: Verdict) -> str:
    """What the learner reads first."""
    words = verdict.mistake.words if verdict.mistake else ""
    if verdict.status == "unchecked":
        return f"unchecked, so we can't say whether it is right. {words}"
    if verdict.status == "right" or verdict.has_other_edges:
        return f"{verdict.name} is {outcome(verdict)}."
    return f"{verdict.name} is wrong: {words[0].lower()}{words[1:]}"


def summary(verdict: Verdict) -> str:
    """One line for the teacher."""
    sentences = [f"{outcome(verdict)}."]
    if verdict.mistake and not verdict.has_other_edges:
        sentences += [verdict.mistake.words, *verdict.observations[:1], verdict.about_lines]
    return " ".join(filter(None, [*sentences, *(each.words for each in verdict.notes)]))


def report(verdict: Verdict) -> str:
    """All that the learner is told."""
    return "\n\n".join(filter(None, [filled(headline(verdict)), details(verdict)]))


def details(verdict: Verdict) -> str:
    """What follows the headline."""
    paragraphs = ["\n".join(filter(None, [filled(verdict.about_lines), *quoted_lines(verdict)]))]
    if (evidence := verdict.evidence) and not evidence.is_blank:
        pictures, wrong = pictures_of(evidence)
        paragraphs.append(side_by_side(pictures, wrong, "wrong", part_to_show(evidence)))
    paragraphs += map(filled, [*explanation(verdict), small_print(verdict)])
    return "\n\n".join(filter(None, paragraphs))


def quoted_lines(verdict: Verdict) -> list[str]:
    return [f"    {line.place}:  {printable(line.text)}" for line in verdict.lines if line.text]


def explanation(verdict: Verdict) -> Iterator[str]:
    reason = _reason_for_one_cell(verdict.evidence, verdict.task.rule) if verdict.evidence else ""
    if seen := " ".join(filter(None, [reason, *verdict.observations])):
        yield seen
    yield from advice(verdict)


def advice(verdict: Verdict) -> Iterator[str]:
    if mistake := verdict.mistake:
        if verdict.has_other_edges:
            yield mistake.words
        if mistake.hint:
            yield mistake.hint if verdict.status == "unchecked" else f"Hint: {mistake.hint}"
    yield from (f"Note: {each.words}" for each in verdict.notes)


def small_print(verdict: Verdict) -> str:
    """What was tried, and our own term for the mistake."""
    term = (
        f"This kind of mistake is listed as {verdict.cause}." if verdict.status == "wrong" else ""
    )
    return f"{verdict.scope} {'' if verdict.has_other_edges else term}".strip()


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
    # A mistake at one edge may be about cells at the opposite one.
    is_inside = cell and is_inner(cell, evidence.start)
    if life and life.longer_side <= (
        _LARGEST_SHOWN_WHOLE if is_inside else _MOST_SHOWN_FOR_AN_EDGE
    ):
        return life.grown(2) & whole
    return Box.around([cell or (life or whole).corner]).grown(3) & whole


def _bitmap(rows: Rows) -> Bitmap:
    return Bitmap.of_rows(list(map(bytes, rows)))


def _reason_for_one_cell(evidence: Evidence, rule: Rule) -> str:
    start = BoardSnapshot.of(evidence.start, rule, evidence.edges == "wrap")
    cell = evidence.wrong_cell
    is_in_a_border = cell and evidence.edges in BORDERS and not start.extent.grown(-1).holds(cell)
    if not cell or is_in_a_border:  # A border doesn't follow the rule.
        return ""
    return why_wrong(start, cell) + (" (The edges wrap around.)" if start.wrap else "")


def why_wrong(start: Snapshot, cell: Cell) -> str:
    """For a cell that a learner's step did not treat as the rule does."""
    theirs = "dead" if start.forecast(Box.around([cell])).alive_next else "alive"
    return f"{explain_with_position(start, cell)} Yours has it {theirs}."


def filled(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)

"""The ways in which right programs treat the edges of their board."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from ..analysis.explanation import outcome_of
from ..basics.geometry import Box
from ..engine.bitmap import stacked
from ..engine.bounded import BoardSnapshot
from ..rules.neighborhoods import letters_for
from ..rules.rule import Rule, living_letters
from .rows import Attempt, Rows

# Each kind as `--edges` spells it, and in words.
EDGES = {
    "clipped": "clipped edges",
    "wrap": "wrapped edges",
    "dead-border": "a dead border",
    "frozen-border": "a frozen border",
    "endless": "an endless plane",
}
ANY_EDGES = "any"
BORDERS = ("dead-border", "frozen-border")


def parse_edges(text: str) -> str:
    if text not in [*EDGES, ANY_EDGES]:
        raise ValueError(f"edges must be {', '.join(EDGES)} or {ANY_EDGES}, not {text!r}")
    return text


def right_answer(rows: Rows, rule: Rule, edges: str) -> Rows:
    """The next generation. Seen through a window, the endless plane looks like a clipped board."""
    after = _stepped(tuple(map(bytes, rows)), rule, edges == "wrap")
    return with_border([list(row) for row in after], rows, edges)


@lru_cache(200)  # The same few boards are tried over and over.
def _stepped(rows: tuple[bytes, ...], rule: Rule, wrap: bool) -> list[bytes]:
    return BoardSnapshot.of(rows, rule, wrap).after(1).alive.rows()


def with_border(rows: Rows, start: Rows, edges: str) -> Rows:
    """The rows with their outer ring dead, or as it started, if the edges ask for that."""
    if edges not in BORDERS:
        return rows
    ring = [[cell if edges == "frozen-border" else 0 for cell in row] for row in start]
    for old, new in zip(ring[1:-1], rows[1:-1], strict=True):
        old[1:-1] = new[1:-1]
    return ring


def likely_edges(asked: str) -> list[str]:
    """The kinds that can be told apart on a board, with the one asked for first."""
    return sorted(EDGES.keys() - {"endless"}, key=[asked, *EDGES].index)


def edges_followed(attempts: Sequence[Attempt], rule: Rule, asked: str = ANY_EDGES) -> str:
    """The kind of edges under which every answer is right, or "" if there is none."""
    for edges in likely_edges(asked):
        if all(each.rows == right_answer(each.start, rule, edges) for each in attempts):
            return edges
    # A dead border may also be wiped before the step, instead of after it.
    wiped = [with_border(each.start, each.start, "dead-border") for each in attempts]
    answers = (right_answer(rows, rule, "dead-border") for rows in wiped)
    is_followed = all(each.rows == rows for each, rows in zip(attempts, answers, strict=True))
    return "dead-border" if is_followed else ""


def shows_every_case(attempts: Sequence[Attempt], rule: Rule) -> bool:
    """Whether the answers hold each kind of birth, survival and death that the rule has.

    Without that, being right means little: with a dead border, killing all of 2×2 is right.
    """
    missing = {
        (alive, outcome_of(rule, alive, count, lives))
        for alive, count in product((False, True), range(5))
        for lives in possible_fates(rule, alive, count)
    }
    for start, rows, _ in attempts:
        counts = stacked(BoardSnapshot.of(start, rule, False).forecast(box_of(start)).counts)
        for cells in zip(start, counts, rows or [], strict=False):
            for alive, count, lives in set(zip(*cells, strict=False)):
                missing.discard((bool(alive), outcome_of(rule, bool(alive), count, bool(lives))))
        if not missing:
            return True
    return False


def possible_fates(rule: Rule, alive: bool, count: int) -> set[bool]:
    """One, unless the rule cares how the neighbors are arranged."""
    living = living_letters(rule, alive, count)
    return {letter in living for letter in letters_for(count)}


def box_of(rows: Rows) -> Box:
    return Box(0, 0, len(rows), len(rows[0]))

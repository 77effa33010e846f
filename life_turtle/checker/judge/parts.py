"""Partial credit: which parts of the task a wrong step still gets right."""

from collections.abc import Sequence

from ...basics.rule import Rule
from ..edges import ANY_EDGES, edges_followed
from ..likeness import inner_cells
from ..rows import Attempt
from ..verdict import Verdict
from .diagnosis import Diagnosis

POINTS = {
    "survival": 20,
    "death": 20,
    "birth": 20,
    "all cells at once": 20,
    "edges": 10,
    "oblong boards": 10,
}


def score_of(verdict: Verdict) -> int | None:
    """Out of 100. What could not be checked has no score, since a zero would be a verdict."""
    if verdict.status == "unchecked":
        return None
    return sum(POINTS[part] for part, is_done in verdict.parts.items() if is_done)


def all_but(*failed: str) -> dict[str, bool]:
    return {part: part not in failed for part in POINTS}


def parts_done(
    attempts: Sequence[Attempt], diagnosis: Diagnosis, rule: Rule, asked: str
) -> dict[str, bool]:
    """Each part is judged apart from the others, so that one mistake costs one part."""
    squares = [each for each in attempts if len(each.start) == len(each.start[0])] or attempts
    cause, edges = diagnosis.mistake.cause, diagnosis.edges or edges_followed(squares, rule, asked)
    has_edges = bool(edges) and asked in (edges, ANY_EDGES)
    if cause == "in-place":  # Its model has the rule right.
        return all_but("all cells at once") | {"edges": has_edges}
    if cause == "edges":  # That may reach two cells in, but is still just the one mistake.
        return all_but("edges")
    cells = set(inner_cells(squares, rule))
    outcomes = {(cell.was_alive, cell.given) for cell in cells}
    wrong = {(cell.was_alive, cell.expected) for cell in cells if cell.given != cell.expected}
    # Code that ignores the neighbors earns nothing by being consistent.
    heeds_neighbors = len(outcomes) > 2
    parts = {
        "survival": (1, 1) not in wrong,
        "death": (1, 0) not in wrong,
        "birth": not wrong & {(0, 0), (0, 1)},
        "all cells at once": len(cells) == len({cell.block for cell in cells}),
        "edges": has_edges,
        "oblong boards": cause != "rows-and-columns" and not any(e.fault for e in attempts),
    }
    if all(parts.values()):  # Then the fault can only lie in the boards that aren't square.
        return all_but("oblong boards")
    return {part: is_done and heeds_neighbors for part, is_done in parts.items()}

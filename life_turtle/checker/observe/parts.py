"""Partial credit: how much of each part of the task a wrong step still gets right."""

from collections.abc import Sequence

from ...rules.rule import Rule
from ..edges import ANY_EDGES, edges_followed
from ..find.fit import InnerCell, inner_cells
from ..rows import Attempt
from .symptoms import Diagnosis

_RULE = ("survival", "death", "birth")
PARTS = (*_RULE, "all cells at once", "edges", "oblong boards")
NOTHING_DONE = dict.fromkeys(PARTS, 0.0)


def spoiled_by_the_program(parts: dict[str, float]) -> dict[str, float]:
    """What is left of each part if the step is right, but the program around it is not."""
    return {part: 0.7 * done for part, done in parts.items()}


def all_but(*failed: str) -> dict[str, float]:
    return {part: float(part not in failed) for part in PARTS}


def parts_done(
    attempts: Sequence[Attempt], diagnosis: Diagnosis, rule: Rule, asked: str
) -> dict[str, float]:
    """Each part is judged apart from the others, so that one mistake costs one part."""
    squares = [each for each in attempts if len(each.start) == len(each.start[0])] or attempts
    cause, edges = diagnosis.mistake.cause, diagnosis.edges or edges_followed(squares, rule, asked)
    has_edges = float(bool(edges) and asked in (edges, ANY_EDGES))
    # The models of these mistakes have the rule right, though the cells come out wrong.
    if cause == "in-place" or diagnosis.has_the_rule:
        return all_but("all cells at once") | {"edges": has_edges}
    if cause in ("counts-itself", "missing-neighbor", "shared-rows"):
        return all_but() | dict.fromkeys(_RULE, 1 / 3) | {"edges": has_edges}
    if cause in ("rows-and-columns", "one-row"):
        return all_but("oblong boards") | {"edges": has_edges}
    if cause == "edges":  # That may reach two cells in, but is still just the one mistake.
        return all_but("edges")
    cells = set(inner_cells(squares, rule))
    parts = _rule_parts(cells)
    # The other parts are worth little without the rule, and nothing without half of it.
    share = (sum(parts.values()) / len(parts)) ** 2 if sum(parts.values()) > 1.5 else 0
    parts["all cells at once"] = share if len(cells) == len({e.block for e in cells}) else 0
    parts["edges"] = share * has_edges
    parts["oblong boards"] = 0 if any(each.fault for each in attempts) else share
    # If nothing else is wrong, the fault can only lie in the boards that aren't square.
    return all_but("oblong boards") if parts == all_but() else parts


def _rule_parts(cells: set[InnerCell]) -> dict[str, float]:
    """Doing nothing earns no survival, and killing everything no death."""

    def share_right(was_alive: int, expected: int) -> float:
        """Of the cases in which this should happen: with few neighbors, and with many."""
        some = [e for e in cells if (e.was_alive, e.expected) == (was_alive, expected)]
        cases = {each.neighbors >= 3 for each in some}
        wrong = {each.neighbors >= 3 for each in some if each.given != expected}
        return len(cases - wrong) / len(cases) if cases else 0

    survival, death = share_right(1, 1), share_right(1, 0)
    return {
        "survival": survival if death else 0,
        "death": death if survival else 0,
        "birth": share_right(0, 1) * share_right(0, 0),
    }

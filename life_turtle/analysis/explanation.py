"""What the next step does to a cell, and why, in words that hold under any rule."""

from collections.abc import Collection
from enum import Enum

from ..basics.geometry import Box, Cell
from ..basics.rule import NEIGHBOR_COUNTS, Rule
from ..basics.words import listed
from ..engine.bitmap import stacked
from ..engine.snapshot import Snapshot


class Outcome(Enum):
    UNDERPOPULATION = "dies of underpopulation"
    SURVIVAL = "survives"
    OVERPOPULATION = "dies of overpopulation"
    # Neither too few nor too many: the count lies between two that survive, or none does.
    OTHER_DEATH = "dies"
    BIRTH = "is born"
    NO_BIRTH = "stays dead"


def outcome_of(rule: Rule, alive: bool, neighbors: int, alive_next: bool) -> Outcome:
    """`alive_next` differs from what the rule says only when a user's own code does the step."""
    if not alive:
        return Outcome.BIRTH if alive_next else Outcome.NO_BIRTH
    if alive_next:
        return Outcome.SURVIVAL
    if rule.survivals and neighbors < min(rule.survivals):
        return Outcome.UNDERPOPULATION
    if rule.survivals and neighbors > max(rule.survivals):
        return Outcome.OVERPOPULATION
    return Outcome.OTHER_DEATH


def explain(rule: Rule, alive: bool, neighbors: int, alive_next: bool) -> str:
    """One sentence about one cell."""
    outcome = outcome_of(rule, alive, neighbors, alive_next)
    reason = ""
    if alive_next != rule(alive, neighbors):
        by_the_rule = outcome_of(rule, alive, neighbors, not alive_next)
        reason = f" in this board's own step, though by the rule it {by_the_rule.value}"
    elif outcome is Outcome.OTHER_DEATH:
        reason = ", since no cell survives under this rule"
        if rule.survivals:
            reason = f", since survival takes {so_many_neighbors(rule.survivals)}"
    return f"{_situation(alive, [neighbors])}: {outcome.value}{reason}."


def explain_cell(now: Snapshot, cell: Cell) -> str:
    alive, alive_next, counts = now.forecast(Box.around([cell]))
    return explain(now.rule, bool(alive), stacked(counts)[0][0], bool(alive_next))


def explain_with_position(now: Snapshot, cell: Cell) -> str:
    return f"Row {cell[0]}, column {cell[1]}. {explain_cell(now, cell)}"


def legend(rule: Rule) -> dict[Outcome, str]:
    """The rule, stated case by case: each birth, survival and death that it has."""
    cases = {}
    for outcome in Outcome:
        alive = outcome is not Outcome.BIRTH
        counts = [
            count
            for count in NEIGHBOR_COUNTS
            if outcome_of(rule, alive, count, rule(alive, count)) is outcome
        ]
        if counts:
            cases[outcome] = f"{_situation(alive, counts)}: {outcome.value}."
    return cases


def _situation(alive: bool, counts: Collection[int]) -> str:
    return f"{'Alive' if alive else 'Dead'} with {so_many_neighbors(counts)}"


def so_many_neighbors(counts: Collection[int]) -> str:
    """
    >>> so_many_neighbors([1]), so_many_neighbors([1, 2, 5]), so_many_neighbors([4, 5, 6, 7, 8])
    ('1 neighbor', '1, 2 or 5 neighbors', '4 to 8 neighbors')
    """
    *others, last = sorted(counts)
    if not others:
        return "1 neighbor" if last == 1 else f"{last} neighbors"
    if len(others) > 1 and last - others[0] == len(others):
        return f"{others[0]} to {last} neighbors"
    return f"{listed([*map(str, others), str(last)], 'or')} neighbors"

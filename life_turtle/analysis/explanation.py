"""What the next step does to a cell, and why, in words that hold under any rule."""

from collections.abc import Collection
from enum import Enum

from ..basics.rule import NEIGHBOR_COUNTS, Rule


class Outcome(Enum):
    UNDERPOPULATION = "dies of underpopulation"
    SURVIVAL = "survives"
    OVERPOPULATION = "dies of overpopulation"
    # Neither too few nor too many: the count lies between two that survive, or none does.
    OTHER_DEATH = "dies"
    BIRTH = "is born"
    NO_BIRTH = "stays dead"


def outcome_of(rule: Rule, alive: bool, neighbors: int) -> Outcome:
    if not alive:
        return Outcome.BIRTH if neighbors in rule.births else Outcome.NO_BIRTH
    if neighbors in rule.survivals:
        return Outcome.SURVIVAL
    if rule.survivals and neighbors < min(rule.survivals):
        return Outcome.UNDERPOPULATION
    if rule.survivals and neighbors > max(rule.survivals):
        return Outcome.OVERPOPULATION
    return Outcome.OTHER_DEATH


def explain(rule: Rule, alive: bool, neighbors: int) -> str:
    """One sentence about one cell."""
    outcome = outcome_of(rule, alive, neighbors)
    reason = ""
    if outcome is Outcome.OTHER_DEATH:
        reason = ", since no cell survives under this rule"
        if rule.survivals:
            reason = f", since survival takes {_neighbors(rule.survivals)}"
    return f"{_situation(alive, [neighbors])}: {outcome.value}{reason}."


def cases(rule: Rule) -> list[tuple[Outcome, bool, list[int]]]:
    """Each birth, survival and death that the rule has, as (outcome, alive, neighbor counts)."""
    found = []
    for outcome in Outcome:
        alive = outcome is not Outcome.BIRTH
        if counts := [n for n in NEIGHBOR_COUNTS if outcome_of(rule, alive, n) is outcome]:
            found.append((outcome, alive, counts))
    return found


def legend(rule: Rule) -> dict[Outcome, str]:
    """The rule, stated case by case."""
    return {
        outcome: f"{_situation(alive, counts)}: {outcome.value}."
        for outcome, alive, counts in cases(rule)
    }


def _situation(alive: bool, counts: Collection[int]) -> str:
    return f"{'Alive' if alive else 'Dead'} with {_neighbors(counts)}"


def _neighbors(counts: Collection[int]) -> str:
    """
    >>> _neighbors([1]), _neighbors([1, 2, 5]), _neighbors([4, 5, 6, 7, 8])
    ('1 neighbor', '1, 2 or 5 neighbors', '4 to 8 neighbors')
    """
    *others, last = sorted(counts)
    if not others:
        return "1 neighbor" if last == 1 else f"{last} neighbors"
    if len(others) > 1 and last - others[0] == len(others):
        return f"{others[0]} to {last} neighbors"
    return f"{', '.join(map(str, others))} or {last} neighbors"

"""What the next step does to a cell, and why, in words that hold under any rule."""

from collections.abc import Collection
from enum import Enum

from ..basics.geometry import AROUND, Box, Cell, neighbor_positions
from ..basics.words import listed
from ..engine.bitmap import stacked
from ..engine.snapshot import Snapshot
from ..rules.neighborhoods import arrangement_of, letters_for, name_of
from ..rules.notation import NEIGHBOR_COUNTS, spelled
from ..rules.rule import (
    Rule,
    depends_on_arrangement,
    lives,
    living_letters,
    only_counts,
    possible_counts,
)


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
    survivals = possible_counts(rule, alive=True)
    if survivals and neighbors < min(survivals):
        return Outcome.UNDERPOPULATION
    if survivals and neighbors > max(survivals):
        return Outcome.OVERPOPULATION
    return Outcome.OTHER_DEATH


def explain(rule: Rule, alive: bool, neighbors: int, arrangement: int, alive_next: bool) -> str:
    """One sentence about one cell."""
    outcome, letters = outcome_of(rule, alive, neighbors, alive_next), ""
    if depends_on_arrangement(rule, alive, neighbors):
        letters, should_live = name_of(arrangement), lives(rule, alive, arrangement)
    else:
        should_live = rule(alive, neighbors)
    reason = ""
    if alive_next != should_live:
        by_the_rule = outcome_of(rule, alive, neighbors, should_live)
        reason = f" in this board's own step, though by the rule it {by_the_rule.value}"
    elif letters and not alive_next:
        needed = _names(neighbors, living_letters(rule, alive, neighbors))
        reason = f", since {'survival' if alive else 'birth'} with {neighbors} takes {needed}"
    elif outcome is Outcome.OTHER_DEATH:
        reason = ", since no cell survives under this rule"
        if survivals := _cases(rule, Outcome.SURVIVAL):
            reason = f", since survival takes {survivals}"
    arranged = f", arranged as {letters}" if letters else ""
    situation = f"{'Alive' if alive else 'Dead'} with {so_many_neighbors([neighbors])}{arranged}"
    return f"{situation}: {outcome.value}{reason}."


def _names(count: int, letters: frozenset[str]) -> str:
    """
    >>> _names(2, frozenset("ai")), _names(2, frozenset("aceik"))
    ('2a or 2i', 'any arrangement but 2n')
    """
    others = letters_for(count) - letters
    are_few = len(letters) <= len(others)
    names = listed([f"{count}{each}" for each in sorted(letters if are_few else others)], "or")
    return names if are_few else f"any arrangement but {names}"


def arrangement_at(now: Snapshot, cell: Cell) -> int:
    around = zip(AROUND, neighbor_positions(cell, now.extent if now.wraps else None), strict=True)
    return arrangement_of(step for step, there in around if now.has(there) and now.is_alive(there))


def explain_cell(now: Snapshot, cell: Cell) -> str:
    alive, alive_next, counts = now.forecast(Box.around([cell]))
    arrangement = 0 if only_counts(now.rule) else arrangement_at(now, cell)
    return explain(now.rule, bool(alive), stacked(counts)[0][0], arrangement, bool(alive_next))


def explain_with_position(now: Snapshot, cell: Cell) -> str:
    return f"Row {cell[0]}, column {cell[1]}. {explain_cell(now, cell)}"


def legend(rule: Rule) -> dict[Outcome, str]:
    """The rule, stated case by case: each birth, survival and death that it has."""
    return {
        outcome: f"{'Dead' if outcome is Outcome.BIRTH else 'Alive'} with {cases}: {outcome.value}."
        for outcome in Outcome
        if outcome is not Outcome.NO_BIRTH and (cases := _cases(rule, outcome))
    }


def _cases(rule: Rule, outcome: Outcome) -> str:
    """Such as "2 or 3 neighbors", or with Hensel's letters, "2-i, 3 or 4q neighbors"."""
    alive, lives_on = outcome is not Outcome.BIRTH, outcome in (Outcome.BIRTH, Outcome.SURVIVAL)
    cases = {}
    for count in NEIGHBOR_COUNTS:
        living = living_letters(rule, alive, count)
        letters = living if lives_on else letters_for(count) - living
        if letters and outcome_of(rule, alive, count, lives_on) is outcome:
            cases[count] = spelled(count, letters)
    if all(map(str.isdigit, cases.values())):
        return so_many_neighbors(cases) if cases else ""
    return f"{listed(list(cases.values()), 'or')} neighbors"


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

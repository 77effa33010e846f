"""Rules: for each 3×3 neighborhood, whether the cell in its middle lives.

Most rules only count the neighbors. Some also care how they are arranged: see neighborhoods.py.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from ..basics.chance import ChanceDetector
from ..basics.public import public
from ..basics.words import listed, shortened
from .neighborhoods import letters_for, name_of
from .notation import NAMED_RULES, NEIGHBOR_COUNTS, Conditions, parse, spelled

# How often a function must give the same answers, to be taken for a rule.
_REPEATS = 20
RuleLike: TypeAlias = "Rule | str | Callable[[bool, int], object]"


@public
class Rule:
    """A two-state rule, from a string, a name or a function `(alive, neighbors) -> bool`.

    >>> Rule("highlife") == Rule("23/36") == Rule("B36/S23")
    True
    >>> print(Rule(lambda alive, neighbors: neighbors == 3 or (alive and neighbors == 2)))
    B3/S23
    >>> print(Rule("B2cekin/S12"))
    B2-a/S12
    """

    def __init__(self, rule: RuleLike = "B3/S23") -> None:
        # For a dead cell and for a live one: for each count, the arrangements in which it lives.
        self._table: tuple[Conditions, Conditions]
        if isinstance(rule, str):
            self._table = parse(rule)
        elif isinstance(rule, Rule) and type(rule).__call__ is Rule.__call__:
            self._table = rule._table
        elif callable(rule):
            self._table = _tabulate(rule)
        else:
            raise TypeError(f"a rule is a string like 'B3/S23', a name or a function, not {rule!r}")

    @property
    def births(self) -> frozenset[int]:
        """The neighbor counts that bring a dead cell to life."""
        return frozenset(n for n in NEIGHBOR_COUNTS if Rule.__call__(self, False, n))

    @property
    def survivals(self) -> frozenset[int]:
        """The neighbor counts that keep a live cell alive."""
        return frozenset(n for n in NEIGHBOR_COUNTS if Rule.__call__(self, True, n))

    def __call__(self, alive: bool, neighbors: int) -> bool:
        """Whether a cell is alive in the next generation."""
        if neighbors not in NEIGHBOR_COUNTS:
            return False
        letters = self._table[bool(alive)][int(neighbors)]
        if letters and letters != letters_for(int(neighbors)):
            cell = f"a {'live' if alive else 'dead'} cell with {neighbors} neighbors"
            raise ValueError(
                f"under {self}, a count doesn't tell what becomes of {cell}: "
                "it depends on how they are arranged"
            )
        return bool(letters)

    def __eq__(self, other: object) -> bool:
        return self._table == other._table if isinstance(other, Rule) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._table)

    def __str__(self) -> str:
        births, survivals = ("".join(map(spelled, NEIGHBOR_COUNTS, each)) for each in self._table)
        return f"B{births}/S{survivals}"

    def __repr__(self) -> str:
        return f"Rule('{self}')"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_table": Rule.__str__(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_births" in state:  # Releases 1.0 and 1.1 pickled two sets of counts.
            births, survivals = ("".join(map(str, state.pop(n))) for n in ("_births", "_survivals"))
            state["_table"] = f"B{births}/S{survivals}"
        vars(self).update(state, _table=parse(state["_table"]))


def lives(rule: Rule, alive: bool, arrangement: int) -> bool:
    """Whether a cell is alive in the next generation, under any rule."""
    return name_of(arrangement)[1:] in rule._table[alive][arrangement.bit_count()]


def living_letters(rule: Rule, alive: bool, count: int) -> frozenset[str]:
    """The arrangements of so many neighbors in which the cell lives."""
    return rule._table[alive][count] if count in NEIGHBOR_COUNTS else frozenset()


def possible_counts(rule: Rule, alive: bool) -> list[int]:
    """The counts at which the cell lives in at least one arrangement."""
    return [count for count, letters in enumerate(rule._table[alive]) if letters]


def depends_on_arrangement(rule: Rule, alive: bool, count: int) -> bool:
    letters = living_letters(rule, alive, count)
    return bool(letters) and letters != letters_for(count)


def only_counts(rule: Rule) -> bool:
    cases = ((alive, count) for alive in (False, True) for count in NEIGHBOR_COUNTS)
    return not any(depends_on_arrangement(rule, *case) for case in cases)


def fills_empty_space(rule: Rule) -> bool:
    """Under a rule with B0, a dead cell with no neighbors is born."""
    return bool(rule._table[False][0])


def _tabulate(function: Callable[[bool, int], object]) -> tuple[Conditions, Conditions]:
    """Falling off the function's end means dead."""
    cases = [(alive, n) for alive in (False, True) for n in NEIGHBOR_COUNTS]
    name, detector = getattr(function, "__name__", "function"), ChanceDetector(function)
    answers = {case: function(*case) for case in cases}
    is_steady = all(bool(function(*case)) == bool(answers[case]) for case in cases * _REPEATS)
    if detector.has_seen_chance or not is_steady:
        raise ValueError(
            f"the rule {name} uses chance, or doesn't always give the same answer, and a rule is "
            "asked about each case in advance; make a subclass of Board, and override its step"
        )
    if all(answer is None for answer in answers.values()):
        raise ValueError(f"the rule {name} never returns anything; it must return True or False")
    # Every word counts as true, "dead" included, so two different words can't mean what they say.
    words = {repr(each) for each in answers.values() if each and not hasattr(each, "__float__")}
    if len(words) > 1 or (words and all(answers.values())):
        given = shortened(listed(sorted(words)))
        raise ValueError(f"the rule {name} returns {given}; it must return True or False")
    births, survivals = (
        tuple(letters_for(n) if answers[alive, n] else frozenset() for n in NEIGHBOR_COUNTS)
        for alive in (False, True)
    )
    return births, survivals


def name_of_rule(rule: Rule) -> str:
    """
    >>> name_of_rule(Rule()), name_of_rule(Rule("B36/S23")), name_of_rule(Rule("B3/S2"))
    ("Conway's rule", 'Highlife (B36/S23)', 'Rule B3/S2')
    """
    if rule == CONWAY:
        return "Conway's rule"
    names = [name for name, spelling in NAMED_RULES.items() if Rule(spelling) == rule]
    return f"{names[0].replace('-', ' ').capitalize()} ({rule})" if names else f"Rule {rule}"


CONWAY = Rule()

"""Rules: which neighbor counts give birth, and which let a cell survive."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from .names import closest_name, find_name
from .words import listed, shortened

NEIGHBOR_COUNTS = range(9)

NAMED_RULES = {
    "conway": "B3/S23",
    "highlife": "B36/S23",
    "seeds": "B2/S",
    "day-and-night": "B3678/S34678",
    "life-without-death": "B3/S012345678",
    "maze": "B3/S12345",
    "2x2": "B36/S125",
    "replicator": "B1357/S1357",
}
_ALL_NAMES = NAMED_RULES | dict.fromkeys(["life", "conway's life"], NAMED_RULES["conway"])

_NOTATIONS = [
    r"b(?P<births>[0-8]*) ?/? ?s(?P<survivals>[0-8]*)",
    r"s(?P<survivals>[0-8]*) ?/? ?b(?P<births>[0-8]*)",
    r"(?P<survivals>[0-8]*) ?/ ?(?P<births>[0-8]*)",
    r"b(?P<births>[0-8]+)/?(?P<survivals>)",
    r"/?s(?P<survivals>[0-8]+)/?(?P<births>)",
]

RuleLike: TypeAlias = "Rule | str | Callable[[bool, int], object]"


class Rule:
    """A two-state rule, from a string, a name or a function `(alive, neighbors) -> bool`.

    >>> Rule("highlife") == Rule("23/36") == Rule("B36/S23")
    True
    >>> print(Rule(lambda alive, neighbors: neighbors == 3 or (alive and neighbors == 2)))
    B3/S23
    """

    def __init__(self, rule: RuleLike = "B3/S23") -> None:
        if isinstance(rule, str):
            births, survivals = _parse(rule)
        elif callable(rule):
            births, survivals = _tabulate(rule)
        else:
            raise TypeError(f"a rule is a string like 'B3/S23', a name or a function, not {rule!r}")
        self._births = frozenset(births)
        self._survivals = frozenset(survivals)

    @property
    def births(self) -> frozenset[int]:
        """The neighbor counts that bring a dead cell to life."""
        return self._births

    @property
    def survivals(self) -> frozenset[int]:
        """The neighbor counts that keep a live cell alive."""
        return self._survivals

    def __call__(self, alive: bool, neighbors: int) -> bool:
        """Whether a cell is alive in the next generation."""
        return neighbors in (self._survivals if alive else self._births)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rule):
            return NotImplemented
        return self._births == other._births and self._survivals == other._survivals

    def __hash__(self) -> int:
        return hash((self._births, self._survivals))

    def __str__(self) -> str:
        return f"B{_digits(self._births)}/S{_digits(self._survivals)}"

    def __repr__(self) -> str:
        return f"Rule('{self}')"


def _digits(counts: Iterable[int]) -> str:
    return "".join(map(str, sorted(counts)))


def _tabulate(function: Callable[[bool, int], object]) -> tuple[list[int], list[int]]:
    """The birth and survival counts. Falling off the function's end means dead."""
    answers = {(alive, n): function(alive, n) for alive in (False, True) for n in NEIGHBOR_COUNTS}
    name = getattr(function, "__name__", "function")
    if all(answer is None for answer in answers.values()):
        raise ValueError(f"the rule {name} never returns anything; it must return True or False")
    # Every word counts as true, "dead" included, so two different words can't mean what they say.
    words = {repr(each) for each in answers.values() if each and not hasattr(each, "__float__")}
    if len(words) > 1 or (words and all(answers.values())):
        given = shortened(listed(sorted(words)))
        raise ValueError(f"the rule {name} returns {given}; it must return True or False")
    births, survivals = (
        [n for n in NEIGHBOR_COUNTS if answers[alive, n]] for alive in (False, True)
    )
    return births, survivals


def _parse(text: str) -> tuple[list[int], list[int]]:
    """The birth and survival counts that `text` spells or names."""
    name = find_name(text, _ALL_NAMES)
    spelling = " ".join((_ALL_NAMES[name] if name else text).lower().split())
    for notation in _NOTATIONS:
        if match := re.fullmatch(notation, spelling):
            return list(map(int, match["births"])), list(map(int, match["survivals"]))
    text = shortened(text)
    if close := closest_name(text, NAMED_RULES):
        raise ValueError(f"unknown rule {text!r}; did you mean {close!r}?")
    raise ValueError(
        f"unsupported rule {text!r}; use birth and survival counts from 0 to 8, "
        "as in B36/S23, or a name such as highlife"
    )


def name_of_rule(rule: Rule) -> str:
    """
    >>> name_of_rule(Rule()), name_of_rule(Rule("B36/S23")), name_of_rule(Rule("B3/S2"))
    ("Conway's rule", 'Highlife (B36/S23)', 'Rule B3/S2')
    """
    if rule == CONWAY:
        return "Conway's rule"
    names = [name for name, spelling in NAMED_RULES.items() if spelling == str(rule)]
    return f"{names[0].replace('-', ' ').capitalize()} ({rule})" if names else f"Rule {rule}"


CONWAY = Rule()

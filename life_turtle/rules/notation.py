"""Rules as Golly spells them: B36/S23, 23/36, or with Hensel's letters, B3/S2-i34q."""

import re
from functools import lru_cache
from typing import TypeAlias

from ..basics.names import closest_name, find_name
from ..basics.words import listed, shortened
from .neighborhoods import letters_for

NEIGHBOR_COUNTS = range(9)
# For each count of neighbors, the letters of the arrangements that make a cell live.
Conditions: TypeAlias = tuple[frozenset[str], ...]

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

_COUNT = r"([0-8])(-?)([aceijknqrtwyz]*)"
_NOTATIONS = [
    "b{births} ?[/_]? ?s{survivals}",
    "s{survivals} ?[/_]? ?b{births}",
    "b{births} ?[/_] ?{survivals}",
    "{births} ?[/_] ?s{survivals}",
    "s?{survivals} ?[/_] ?b?{births}",
    r"b(?=\d){births}(?P<survivals>)",
    r"s(?=\d){survivals}(?P<births>)",
]
_OTHER_FAMILIES = {
    r"[bs\d\-a-z]*/[bs\d\-a-z]*/[cg]?\d+[hv]?|g\d+[bs].*": "a Generations rule, with more states",
    r"[bs/_\d\-omp]*[\d/][omp]*s?h": "a hexagonal rule",
    r"[bs/_\d]*[\d/]s?v": "a von Neumann rule, with four neighbors",
    r"[bs/_\dxyz]*[\d/]s?l[evio]?": "a triangular rule",
    r"r\d+,c\d+,.*|\d+(,\d+){4}": "a Larger than Life rule, with a larger neighborhood",
    r"map[a-z\d+/=.]{6,}": "a MAP rule, which can differ by direction",
    r"w\d+": "a one-dimensional Wolfram rule",
    r"(?:b\d.*|life)(?:history|super|investigator)": "a rule with more states, to mark cells",
    r"wireworld|jvn29|nobili32|hutton32|codd2?|devore|briansbrain|.*(loops?|-ant|turmite).*": (
        "a rule table, with more states"
    ),
}


class UnknownRuleError(ValueError):
    """Text that is no rule that we know of, and not one of a family that we know we can't run."""


@lru_cache(maxsize=64)
def parse(text: str) -> tuple[Conditions, Conditions]:
    """The conditions for birth and for survival that `text` spells or names."""
    name = find_name(text, _ALL_NAMES)
    spelling = " ".join((_ALL_NAMES[name] if name else text).lower().split())
    groups = {side: f"(?P<{side}>(?:{_COUNT})*)" for side in ("births", "survivals")}
    shown = repr(shortened(text))
    for notation in _NOTATIONS:
        if match := re.fullmatch(notation.format(**groups), spelling):
            return _conditions(match["births"], shown), _conditions(match["survivals"], shown)
    for family, words in _OTHER_FAMILIES.items():
        if re.fullmatch(family, spelling[:200]):
            supported = "only rules with two states and eight neighbors run here"
            raise ValueError(f"unsupported rule {shown}: it is {words}; {supported}")
    if close := closest_name(text, NAMED_RULES):
        raise UnknownRuleError(f"unknown rule {shown}; did you mean {close!r}?")
    is_a_name = re.fullmatch(r"[a-z]{3}[\w-]*", spelling)
    table = ": if it is one of Golly's rule tables, those don't run here" if is_a_name else ""
    raise UnknownRuleError(
        f"unsupported rule {shown}{table}; use birth and survival counts from 0 to 8, "
        "as in B36/S23, with Hensel's letters if need be, or a name such as highlife"
    )


def _conditions(text: str, rule: str) -> Conditions:
    """As in Golly, a count given twice has the letters of both, and a minus on either counts."""
    listings: dict[int, set[str]] = {}
    negated = set()
    for digit, minus, letters in re.findall(_COUNT, text):
        count = int(digit)
        if strays := set(letters) - letters_for(count):
            allowed = listed(sorted(letters_for(count)), "or") or "no letter"
            cause = f"there is no arrangement {digit}{min(strays)}; {digit} takes {allowed}"
            raise ValueError(f"unsupported rule {rule}: {cause}")
        listings.setdefault(count, set()).update(letters)
        negated |= {count} if minus else set()
    conditions = [frozenset[str]()] * len(NEIGHBOR_COUNTS)
    for count, given in listings.items():
        is_all_but = count in negated or not given
        conditions[count] = letters_for(count) - given if is_all_but else frozenset(given)
    return tuple(conditions)


def spelled(count: int, letters: frozenset[str]) -> str:
    """The shorter way, and on a tie the one without a minus.

    >>> spelled(2, letters_for(2)), spelled(2, frozenset("ia")), spelled(2, frozenset("ceikn"))
    ('2', '2ai', '2-a')
    """
    present, absent = ("".join(sorted(each)) for each in (letters, letters_for(count) - letters))
    if not letters or letters == letters_for(count):
        return str(count) if letters else ""
    return min(f"{count}{present}", f"{count}-{absent}", key=len)

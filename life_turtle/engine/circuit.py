"""Turning a rule into as few `&`, `|` and `^` as we can find, to be run on whole boards at once.

There are 512 cases: a cell is alive or not, and its neighbors are in one of 256 arrangements. A
*signal* is a formula, together with the set of cases in which it is true, as an int of 512 bits.
The rule is built from signals as a decision diagram: pick the signal that best separates the cases
that live from those that die, and solve both halves. A rule that only counts needs no more than
the adders' signals, and Conway's comes out as `two_or_three & (one | alive)`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..rules.neighborhoods import ARRANGEMENTS
from ..rules.rule import Rule, lives, only_counts

_CASES = list(product((False, True), ARRANGEMENTS))
_ALL_CASES = 2 ** len(_CASES) - 1
_ADDERS = ["one", "a", "b", "c", "d"]
_NEIGHBORS = ["nw", "n", "ne", "w", "e", "sw", "s", "se"]


@dataclass(frozen=True, eq=False)
class _Signal:
    cases: int
    # An input's name, or else the operator that joins the two operands.
    symbol: str
    operands: tuple[_Signal, ...] = ()

    def __and__(self, other: _Signal) -> _Signal:
        return _Signal(self.cases & other.cases, "&", (self, other))

    def __or__(self, other: _Signal) -> _Signal:
        return _Signal(self.cases | other.cases, "|", (self, other))

    def __xor__(self, other: _Signal) -> _Signal:
        return _Signal(self.cases ^ other.cases, "^", (self, other))


_ALWAYS, _NEVER = _Signal(_ALL_CASES, "everywhere"), _Signal(0, "0")


class Circuit(NamedTuple):
    # Takes `everywhere`, `alive`, the five sets of `Layout._tally`, and any neighbors it needs.
    decide: Callable[..., int]
    needs_neighbors: bool


@lru_cache(maxsize=32)
def circuit_for(rule: Rule) -> Circuit:
    needs_neighbors = not only_counts(rule)
    living = _cases_where(lambda alive, arrangement: lives(rule, alive, arrangement))
    result = _Builder(_inputs(needs_neighbors)).signal_for(living, _ALL_CASES ^ living)
    names = ["everywhere", "alive", *_ADDERS, *_NEIGHBORS * needs_neighbors]
    # Compiled, since a loop over the operations would take as long as the operations themselves.
    return Circuit(
        eval(f"lambda {', '.join(names)}: {_formula(result & _ALWAYS)}"), needs_neighbors
    )


def _cases_where(holds: Callable[[bool, int], object]) -> int:
    return sum(1 << number for number, case in enumerate(_CASES) if holds(*case))


@lru_cache(maxsize=2)
def _inputs(with_neighbors: bool) -> list[_Signal]:
    """What the diagram may ask about a cell. On a tie, the earlier is asked."""

    def neighbor(bit: int) -> _Signal:
        return _Signal(_cases_where(lambda _, each: each >> bit & 1), _NEIGHBORS[bit])

    def majority(x: _Signal, y: _Signal, z: _Signal) -> _Signal:
        return x & y | z & (x | y)

    alive = _Signal(_cases_where(lambda alive, _: alive), "alive")
    nw, n, ne, w, e, sw, s, se = neighbors = list(map(neighbor, range(8)))
    above, below, beside = nw ^ n ^ ne, sw ^ s ^ se, w ^ e
    twos = [majority(nw, n, ne), majority(sw, s, se), w & e, majority(above, below, beside)]
    sums = zip([above ^ below ^ beside, *twos], _ADDERS, strict=True)
    one, a, b, c, d = (_Signal(each.cases, name) for each, name in sums)
    two, upper, lower = a ^ b ^ c ^ d, a | b, c | d
    two_or_three, four_to_eight = two & (upper ^ lower), a & b | c & d | upper & lower
    counts = [two_or_three, one | alive, one, alive, two ^ two_or_three, two, four_to_eight]
    counts += [upper | lower, a & b & c & d]
    return counts + neighbors * with_neighbors


class _Builder:
    def __init__(self, inputs: list[_Signal]) -> None:
        self._inputs, self._built = inputs, [_NEVER, _ALWAYS, *inputs]

    def signal_for(self, on: int, off: int) -> _Signal:
        """One that is true in all the `on` cases and in none of the `off`. Others don't matter."""
        for each in self._built:
            if each.cases & (on | off) == on:
                return each
        test = min(self._inputs, key=lambda each: _disorder(each.cases, on, off))
        yes = self.signal_for(on & test.cases, off & test.cases)
        no = self.signal_for(on & ~test.cases, off & ~test.cases)
        # The cheaper formulas come first. The last is always right.
        formulas = [test & yes, test | no, test ^ no, test & yes | no, (test | no) & yes]
        formulas += [(test ^ _ALWAYS) | yes, no ^ test & no, no ^ test & (yes ^ no)]
        self._built.append(next(each for each in formulas if each.cases & (on | off) == on))
        return self._built[-1]


def _disorder(test: int, on: int, off: int) -> float:
    """How mixed the two halves still are after this test, by Gini's measure."""
    halves = [((on & half).bit_count(), (off & half).bit_count()) for half in (test, ~test)]
    if (0, 0) in halves:
        return float("inf")  # It tells nothing.
    return sum(ons * offs / (ons + offs) for ons, offs in halves)


def _formula(result: _Signal) -> str:
    """Python for the signal. What is used twice is worked out once, and named with `:=`."""
    uses, pending = Counter[_Signal](), [result]
    for signal in pending:
        uses[signal] += 1
        pending += signal.operands if uses[signal] == 1 else ()
    names: dict[_Signal, str] = {}

    def spelled(signal: _Signal) -> str:
        if signal in names or not signal.operands:
            return names.get(signal, signal.symbol)
        text = f" {signal.symbol} ".join(map(spelled, signal.operands))
        if uses[signal] == 1:
            return f"({text})"
        names[signal] = f"v{len(names)}"
        return f"({names[signal]} := {text})"

    return spelled(result)

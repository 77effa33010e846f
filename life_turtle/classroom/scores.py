"""From a verdict to points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..basics.words import counted
from ..checker.verdict import Kind, Verdict

POINTS_FOR_THE_PROGRAM, POINTS_FOR_A_SLIP = 100, 20
POINTS_FOR_EXAMPLES = 10
_MOST_MISTAKES_LISTED = 5


class Part(NamedTuple):
    name: str
    points: int
    most: int
    # For a part of the teacher's examples: each that failed, with what was expected and what came.
    failures: tuple[str, ...] = ()


class Mark(NamedTuple):
    file: str
    learner: str
    id: str
    verdict: Verdict
    # The names of the parts of the teacher's examples.
    examples: tuple[str, ...] = ()

    @property
    def points(self) -> int | None:
        """For the program. None if we can't tell how far it is from a right one."""
        verdict = self.verdict
        if verdict.status == "unchecked" or verdict.first(Kind.BORROWED):
            return None
        slips = next((each.slips for each in verdict.observations if each.slips), None)
        if verdict.status == "right" or (
            verdict.has_other_edges and not verdict.first(Kind.RUN_FAILS)
        ):
            slips = int(verdict.has_other_edges)
        return None if slips is None else max(POINTS_FOR_THE_PROGRAM - POINTS_FOR_A_SLIP * slips, 0)

    @property
    def example_parts(self) -> list[Part]:
        """Each is all or nothing, since a function that always says 0 passes some examples."""
        results = self.verdict.examples or [("The program couldn't be run.",)] * len(self.examples)
        return [
            Part(name, 0 if failures else POINTS_FOR_EXAMPLES, POINTS_FOR_EXAMPLES, failures)
            for name, failures in zip(self.examples, results, strict=True)
        ]

    @property
    def score(self) -> int | None:
        """Out of 100. What we can't tell has none, since a zero would be a verdict."""
        if self.points is None:
            return None
        points = self.points + sum(each.points for each in self.example_parts)
        score = round(
            100 * points / (POINTS_FOR_THE_PROGRAM + POINTS_FOR_EXAMPLES * len(self.examples))
        )
        return score if self.is_all_right else min(score, 99)

    @property
    def is_all_right(self) -> bool:
        return self.verdict.status == "right" and not any(e.failures for e in self.example_parts)


def totals(marks: Sequence[Mark]) -> list[str]:
    verdicts = [mark.verdict for mark in marks]
    kinds = Counter("right for other edges" if v.has_other_edges else v.status for v in verdicts)
    counts = ", ".join(
        f"{kinds[kind]} {kind}"
        for kind in ["right", "right for other edges", "wrong", "unchecked"]
        if kinds[kind] or kind != "right for other edges"
    )
    lines = [f"{counted(len(marks), 'submission')}: {counts}."]
    if scores := [mark.score for mark in marks if mark.score is not None]:
        lines[0] += f" The mean score of those checked is {sum(scores) / len(scores):.0f}."
    causes = Counter(v.cause for v in verdicts if v.status == "wrong" and not v.has_other_edges)
    if causes:
        common = causes.most_common(_MOST_MISTAKES_LISTED)
        lines.append(f"Commonest mistakes: {', '.join(f'{cause} ({n})' for cause, n in common)}.")
    return lines

"""From a verdict to points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..basics.words import counted
from ..checker.verdict import Verdict

POINTS = {
    "survival": 20,
    "death": 20,
    "birth": 20,
    "all cells at once": 20,
    "edges": 10,
    "oblong boards": 10,
}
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
    def step_parts(self) -> list[Part]:
        done = self.verdict.parts
        return [Part(name, round(most * done.get(name, 0)), most) for name, most in POINTS.items()]

    @property
    def about_the_parts(self) -> str:
        """Without it, points lost under "edges" would seem to say that the edges are wrong."""
        is_short = [each.points < each.most for each in self.step_parts]
        is_held_down = (
            any(is_short[:3]) and all(is_short[3:]) and self.verdict.name != "the program"
        )
        words = "The parts after birth count only as far as survival, death and birth are right."
        return words if is_held_down and self.score else ""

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
        """Out of 100. What could not be checked has none, since a zero would be a verdict."""
        if self.verdict.status == "unchecked":
            return None
        parts = self.step_parts + self.example_parts
        score = round(100 * sum(e.points for e in parts) / sum(e.most for e in parts))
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

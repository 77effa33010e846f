"""From verdicts to a mark. A program loses points for each slip that must be mended."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..basics.words import counted
from ..checker.decide import unchecked
from ..checker.report import summary
from ..checker.run.source import Source
from ..checker.verdict import Kind, Verdict

POINTS_FOR_THE_PROGRAM, POINTS_FOR_A_SLIP, POINTS_FOR_EXAMPLES = 100, 20, 10
BY_HAND = "Mark it by hand."
_MOST_MISTAKES_LISTED = 5
_MISTAKES = {
    "in-place": "changing cells while still counting",
    "counts-itself": "counting a cell as its own neighbor",
    "missing-neighbor": "leaving out a neighbor",
    "other-rule": "following another rule",
    "all-die": "letting every cell die",
    "all-live": "letting every cell live",
    "no-change": "changing no cell",
    "shared-rows": "using one list for all the rows",
    "rows-and-columns": "mixing up rows and columns",
    "negative-index": "going wrong at index -1",
    "edges": "going wrong at the edges",
    "skips-border": "leaving out the outer cells",
    "one-row": "going wrong on very thin boards",
    "crash": "crashing",
    "result": "giving no proper board back",
    "stale-buffer": "keeping cells from an earlier generation",
    "never-ends": "never finishing a step",
    "not-written": "not writing the step",
    "syntax": "writing a line that Python can't read",
    "unknown": "getting some cells wrong in another way",
}


def points_for(verdict: Verdict) -> int | None:
    """None if we can't count its slips, or can't tell whose work it is."""
    if verdict.status == "unchecked" or verdict.first(Kind.BORROWED):
        return None
    slips = next((each.slips for each in verdict.observations if each.slips), None)
    if verdict.status == "right" or (verdict.has_other_edges and not verdict.first(Kind.RUN_FAILS)):
        slips = int(verdict.has_other_edges)
    return None if slips is None else max(POINTS_FOR_THE_PROGRAM - POINTS_FOR_A_SLIP * slips, 0)


class ExampleResult(NamedTuple):
    """One part of the teacher's examples."""

    name: str
    # Each that failed, with what was expected and what came.
    failures: tuple[str, ...]

    @property
    def points(self) -> int:
        """All or nothing, since a function that always says 0 passes some examples."""
        return 0 if self.failures else POINTS_FOR_EXAMPLES


class Checked(NamedTuple):
    """One program."""

    file: str
    verdict: Verdict
    # Its own text, and that of each file that it imports.
    sources: tuple[Source, ...] = ()


class Mark(NamedTuple):
    # Where the learner's work is.
    label: str
    learner: str
    id: str
    programs: tuple[Checked, ...]
    # Why there is no program, or why they may not be all.
    trouble: str = ""
    # The names of the parts of the teacher's examples.
    examples: tuple[str, ...] = ()

    @property
    def doubt(self) -> str:
        """Why no one program can stand for the learner's work."""
        verdicts = (each.verdict for each in self.programs)
        kinds = {(e.status, points_for(e), *map(bool, e.examples)) for e in verdicts}
        several = f"Its {len(self.programs)} programs get different results."
        return self.trouble or (several if len(kinds) > 1 else "")

    @property
    def verdict(self) -> Verdict:
        return unchecked(self.doubt) if self.doubt else self.programs[0].verdict

    @property
    def file(self) -> str:
        return "; ".join(each.file for each in self.programs) or self.label

    @property
    def points(self) -> int | None:
        return points_for(self.verdict)

    @property
    def parts(self) -> list[ExampleResult]:
        results = self.verdict.examples or [("They couldn't be run.",)] * len(self.examples)
        return list(map(ExampleResult, self.examples, results))

    @property
    def score(self) -> int | None:
        """Out of 100. What we can't tell has none, since a zero would be a verdict."""
        if self.points is None:
            return None
        points = self.points + sum(each.points for each in self.parts)
        most = POINTS_FOR_THE_PROGRAM + POINTS_FOR_EXAMPLES * len(self.examples)
        return 100 if points == most else min(round(100 * points / most), 99)

    @property
    def is_all_right(self) -> bool:
        return self.verdict.status == "right" and not any(each.failures for each in self.parts)

    @property
    def summary(self) -> str:
        """One line for the teacher."""
        is_plain = len(self.programs) == 1 and not self.trouble
        said = [f"{e.file}: " * (not is_plain) + summary(e.verdict) for e in self.programs]
        if failed := [each.name for each in self.parts if each.failures and self.verdict.examples]:
            said.append(f"It fails the examples for {', '.join(failed)}.")
        return " ".join(filter(None, [self.doubt, *said, BY_HAND * (self.score is None)]))


def totals(marks: Sequence[Mark]) -> list[str]:
    verdicts = [mark.verdict for mark in marks]
    kinds = Counter("right for other edges" if v.has_other_edges else v.status for v in verdicts)
    counts = ", ".join(
        f"{kinds[kind]} {kind}"
        for kind in ["right", "right for other edges", "wrong", "unchecked"]
        if kinds[kind] or kind != "right for other edges"
    )
    lines = [f"{counted(len(marks), 'submission')}: {counts}."]
    scores = [mark.score for mark in marks if mark.score is not None]
    by_hand = f"{counted(len(marks) - len(scores), 'learner')} whose work must be marked by hand"
    if scores:
        left_out = f", leaving out {by_hand}" if len(scores) < len(marks) else ""
        lines[0] += f" The mean score is {sum(scores) / len(scores):.0f}{left_out}."
    causes = Counter(v.cause for v in verdicts if v.status == "wrong" and not v.has_other_edges)
    if common := causes.most_common(_MOST_MISTAKES_LISTED):
        said = "; ".join(f"{_MISTAKES.get(cause, cause)} ({n})" for cause, n in common)
        lines.append(f"Commonest mistakes: {said}.")
    return lines

"""From a verdict to points."""

from ..checker.verdict import Verdict

POINTS = {
    "survival": 20,
    "death": 20,
    "birth": 20,
    "all cells at once": 20,
    "edges": 10,
    "oblong boards": 10,
}


def points_of(verdict: Verdict) -> dict[str, int]:
    return {part: round(most * verdict.parts.get(part, 0)) for part, most in POINTS.items()}


def score_of(verdict: Verdict) -> int | None:
    """Out of 100. What could not be checked has no score, since a zero would be a verdict."""
    return None if verdict.status == "unchecked" else sum(points_of(verdict).values())

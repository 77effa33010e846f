"""A program with a large board is slow to edit and try again, so a copy is given a small one."""

from __future__ import annotations

import ast
from dataclasses import replace

from ..find.candidates import candidate_in
from ..find.readings import Readings
from ..find.step import Step
from ..observe.witnesses import Judgment, judge
from ..run.program import Program
from ..run.source import UnreadableError
from ..verdict import Verdict
from .text import Text

_LARGEST_SMALL_SIDE = 24
_SMALL_SIDE = 10


def with_a_small_board(step: Step, verdict: Verdict) -> Judgment | None:
    """The judgment on that copy. None unless it has the same mistake."""
    program, part, size = step.program, step.candidate.part, verdict.size
    if not (part and size and max(size) > _LARGEST_SMALL_SIDE):
        return None
    edited = {
        source.path: _shrunk(Text(source.text), program.trees[name], set(size))
        for name, source in program.sources.items()
        if not source.using
    }
    try:
        copy = Program(program.source, program.budget, replace(program.options, edited=edited))
        candidate = candidate_in(copy, copy.outline.parts[part.key])
    except (UnreadableError, KeyError):
        return None
    if not (found := candidate and Readings(copy, candidate, step.rule, None).best()):
        return None
    judgment = judge(found, replace(verdict.task, size=None, name=step.candidate.name))
    is_smaller = max(found.step.size) < max(size)
    return judgment if is_smaller and judgment.verdict.cause == verdict.cause else None


def _shrunk(text: Text, tree: ast.Module, sides: set[int]) -> str:
    """Each number that is a side, or a side in pixels, is scaled down. No line moves."""
    numbers = [n for n in ast.walk(tree) if isinstance(n, ast.Constant) and type(n.value) is int]
    values = {vars(each)["value"] for each in numbers}
    small = {side: _SMALL_SIDE + 2 * rank for rank, side in enumerate(sorted(sides))}
    new: dict[int, int] = {}
    for side in sides:
        if side in values:  # `range(99)` and `range(102)` go along with a side of 100.
            new |= {side + more: small[side] + more for more in (-2, -1, 1, 2)}
        else:
            new |= {side * pixels: small[side] * pixels for pixels in values - {0, 1}}
    new |= {side: small[side] for side in sides}
    changed = (each for each in numbers if each.value in new and each.value != 255)
    return text.with_changes(text.put(each, str(new[vars(each)["value"]])) for each in changed)

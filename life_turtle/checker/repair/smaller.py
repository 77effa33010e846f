"""A program with a large board is slow to edit and try again, so a copy is given a small one."""

import ast
from dataclasses import replace

from ..stages import Check, check_program
from ..verdict import Certainty, Kind
from .text import Text

_LARGEST_SMALL_SIDE = 24
_SMALL_SIDE = 10


def with_a_small_board(check: Check) -> Check | None:
    """The check of that copy. None unless its step fails in the same way."""
    program, failure = check.program, check.first(Kind.STEP_FAILS)
    size = failure.size if failure and failure.certainty is not Certainty.UNCERTAIN else None
    if not (program.source and failure and size and max(size) > _LARGEST_SMALL_SIDE):
        return None
    edited = {
        source.path: _shrunk(Text(source.text), program.trees[name], set(size))
        for name, source in program.sources.items()
        if not source.using
    }
    task, options = replace(check.task, size=None), replace(program.options, edited=edited)
    copy = check_program(program.source, task, program.budget, options)
    same = copy.first(Kind.STEP_FAILS)
    is_alike = same and same.cause == failure.cause and max(same.size or size) < max(size)
    has_a_new_fault = copy.first(Kind.RUN_FAILS) and not check.first(Kind.RUN_FAILS)
    return copy if is_alike and not has_a_new_fault else None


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

"""Saying what was taken to be the step, or why nothing was."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from ...basics.blame import blame
from ...basics.words import listed, shortened
from ..find.candidates import STEP_NAME
from ..find.step import ARGUMENTS, Plan, TooSlowError
from ..formats import Coordinates
from ..rows import Size, describe_size
from ..run.outline import Part
from ..run.program import MAIN, Program
from ..run.source import USING
from ..run.watchdog import TimeUp
from ..verdict import Verdict, unchecked
from .experiment import Finding

_USING_EXAMPLE = '--using "grid = cells; update(); grid"'


def name_of(part: Part) -> str:
    if part.name == USING:
        return "the line given with --using"
    if part.is_function:
        is_method = part.class_name and not part.function
        return f"{part.class_name}.{part.name}" if is_method else part.name
    return f"the {'loop' if part.is_loop else 'branch'} at {place_of(part)}"


def place_of(part: Part) -> str:
    place = part.source.place(part.node.lineno)
    return place if part.module == MAIN else f"{place} of {part.source.path.name}"


def what_was_found(part: Part, plan: Plan, size: Size | None) -> str:
    step = name_of(part)
    if part.is_function and part.name != USING:
        step += f", at {place_of(part)}"
    form, path = plan.form, plan.inputs[0].path
    board = next(key for key in reversed(path) if isinstance(key, str))
    board = f"its argument `{board}`" if path[:-1] == (ARGUMENTS,) else f"`{board}`"
    if isinstance(form, Coordinates):
        cells = "the positions of the live cells"
    else:
        cells = f"{shortened(repr(form.alive))} for alive and {shortened(repr(form.dead))} for dead"
    shape = f", in {describe_size(size)}" if size else ""
    return f"The step was taken to be {step}. The board is {board}, with {cells}{shape}."


def not_found(program: Program, findings: Sequence[Finding], name: str) -> Verdict:
    """What was tried, what stopped it, and what to type next."""
    outline = program.outline
    functions = [p for p in outline.parts.values() if p.is_function and p.module == MAIN]
    likely = [p for p in functions if STEP_NAME.search(p.name)]
    if name and not (likely := [p for p in functions if name in (p.name, name_of(p))]):
        has = shortened(listed([name_of(part) for part in functions] or ["none"]), 300)
        return unchecked(f"There is no function {shortened(name)}.", f"It has {has}.")
    has_begun = not name and any(part.rule_lines and 3 in part.constants for part in functions)
    if (empty := next(filter(is_unwritten, likely), None)) and not has_begun:
        reason = f"{name_of(empty)}, at {place_of(empty)}, is not written yet."
        return unchecked(reason, "Fill it in, and check it again.", "not-written")
    tried = [each for each in findings if name or outline.reach(each.part).has_rule] or findings
    reason = "No board was found, with a function or a loop to try on it."
    if tried:
        names = shortened(listed([name_of(each.part) for each in tried]), 200).rstrip(".")
        reason = f"Nothing that was tried was seen to make a generation of Life: {names}."
    reasons = " ".join([reason, *_obstacles(program, tried)])
    return unchecked(reasons, advice(program, [*likely, *(each.part for each in tried)]))


def _obstacles(program: Program, tried: Sequence[Finding]) -> list[str]:
    found = []
    if missing := list(dict.fromkeys(program.importer.missing)):
        found.append(
            f"It imports {shortened(listed(missing), 100)}, which this Python doesn't have."
        )
    for error in program.errors[:1]:
        if isinstance(error, TimeUp):
            found.append("It was stopped before it had finished starting.")
        elif not isinstance(error, SystemExit):
            found.append(
                f"Run with no window, arguments or typing, it stopped: {_one_line(error)}."
            )
    for each in [each for each in tried if each.error][:1]:
        step = name_of(each.part)
        if isinstance(each.error, TooSlowError):
            where = f", at {program.source.place(each.error.line)}" if each.error.line else ""
            found.append(f"Time ran out in {step}{where}. Does a loop never end?")
        elif each.error:
            found.append(f"Trying {step} gave {_one_line(each.error)}.")
    return found


def _one_line(error: BaseException) -> str:
    return blame(error).partition("\n")[0].rstrip(".")


def advice(program: Program, parts: Sequence[Part]) -> str:
    file = program.source.path.name
    if program.source.using:
        return (
            "The line of --using gets `cells`, which is rows of 0 and 1, and must end in such "
            "rows. If the program is written for one size, add --size."
        )
    named = next((name_of(part) for part in parts if part.is_function), "Class.method")
    return (
        f"Name the step, as in --check {file}:{named}. Or say how to take one step from `cells`, "
        f"which is rows of 0 and 1, as in --check {file} {_USING_EXAMPLE}."
    )


def is_unwritten(function: Part) -> bool:
    """Whether it has nothing but a docstring and a placeholder."""
    for statement in function.node.body[1:]:  # The first is our hook.
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant()):
                pass
            case ast.Raise(error) if error and "NotImplemented" in ast.unparse(error):
                pass
            case _:
                return False
    return function.is_function

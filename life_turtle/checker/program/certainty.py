"""Whether a step has really been identified. Without that, nothing may be called wrong.

Right code looks wrong if it is given the wrong kind of board, if it keeps more state than we have
set, or if it works with something that we made up.
"""

from __future__ import annotations

import ast
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from types import FrameType
from typing import Any

from ..find.candidates import STEP_NAME, SURELY_A_STEP
from ..find.step import ARGUMENTS, RETURNED, Bench, ProgramStep, TooSlowError
from ..formats import Coordinates, Grid, holds_pairs
from ..likeness import RESEMBLES
from ..rows import attempt, size_of
from ..run.outline import Part, walk
from ..run.stand_ins import DISPLAY
from ..trials import random_rows
from .experiment import Finding

# The answers fit these mistakes exactly, which no misunderstanding of ours would bring about.
_UNMISTAKABLE = (
    *("in-place", "counts-itself", "negative-index", "missing-neighbor", "shared-rows"),
    *("edges", "skips-border", "one-row", "rows-and-columns", "stale-buffer", "dropped-result"),
)
_RULE_VISITS = 6


def is_repeatable(bench: Bench, finding: Finding) -> bool:
    """Whether a board's result is the same, whatever the program has done before."""
    step, (start, rows, _) = ProgramStep(bench, finding.plan), finding.attempts[0]
    other = [row[::-1] for row in start[::-1]]
    try:
        step(other)
        step.write(start)
        step.run()
        return step.read() == rows
    except (Exception, SystemExit):
        return False


def is_plainly_a_step(bench: Bench, finding: Finding, is_named: bool) -> bool:
    """For code that looks nothing like Life: it must say so itself."""
    part, outline = finding.part, bench.program.outline
    if not finding.plan.inputs or isinstance(finding.error, TooSlowError):
        return False
    form = finding.plan.form
    if isinstance(form, Coordinates) or form.width or (form.field and not is_named):
        return False  # Its cells may lie in another order, or be counted in pixels.
    reach = outline.reach(part)
    has_rule = reach.has_rule and any(3 in each.constants for each in reach.parts)
    if not (is_named or (has_rule and _is_whole(bench, part))):
        return False
    if finding.error:
        if part.is_function and not (is_named or SURELY_A_STEP.search(part.name)):
            return False
        return _is_its_own_crash(bench, finding, finding.error)
    if not (is_named or _visits_the_rule(bench, finding)):
        return False
    start, rows, _ = finding.attempts[0]
    if not (rows and finding.plan.output):
        return _keeps_no_result(bench, part)
    if size_of(rows) != size_of(start):
        return not finding.plan.invention.size or not bench.context(part).numbers
    changed_rows = sum(before != after for before, after in zip(start, rows, strict=True))
    is_thorough = not finding.is_in_place or changed_rows > min(len(start), 30) / 2
    return is_thorough and is_repeatable(bench, finding)


def _callers_of(bench: Bench, part: Part) -> list[Part]:
    parts = bench.program.outline.parts.values()
    return [each for each in parts if each.is_function and part.name in each.names]


def _is_whole(bench: Bench, part: Part) -> bool:
    """Whether it is a generation, and not just the births, say, for a caller to finish."""
    outline = bench.program.outline
    if not part.is_function:
        return outline.is_main_loop(part)
    callers = _callers_of(bench, part)
    others = [
        caller
        for caller in callers
        if caller is not part
        and not any(
            each.function is caller and outline.is_main_loop(each)
            for each in outline.parts.values()
        )
    ]
    finishers = [each for each in others if each.rule_lines or STEP_NAME.search(each.name)]
    return bool(SURELY_A_STEP.search(part.name)) or not (
        finishers if STEP_NAME.search(part.name) else others
    )


def _holds_all_the_rule(bench: Bench, part: Part) -> bool:
    """Whether its callers only call it: they compare no counts, and write no cells."""
    outline = bench.program.outline
    callers = _callers_of(bench, part)
    others = {inner for each in callers for inner in outline.reach(each).parts}
    others -= set(outline.reach(part).parts)
    stores = (n for each in others for n in each.nodes if isinstance(n, ast.Subscript))
    writes_cells = any(isinstance(node.ctx, ast.Store) for node in stores)
    return not (writes_cells or any(each.rule_lines for each in others))


def _visits_the_rule(bench: Bench, finding: Finding) -> bool:
    """Whether its comparisons with 2 and 3 are run, and aren't skipped because it is paused."""
    reach = bench.program.outline.reach(finding.part)
    lines = {(str(part.source.path), line) for part in reach.parts for line in part.rule_lines}
    is_for_arrays = finding.plan.invention.kind == "array" or "shape" in reach.names
    visits, wanted = 0, 1 if is_for_arrays or reach.names & {"np", "numpy"} else _RULE_VISITS
    files = {file for file, _ in lines}

    def trace(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal visits
        visits += event == "line" and (frame.f_code.co_filename, frame.f_lineno) in lines
        if visits >= wanted:
            sys.settrace(None)
        return trace if frame.f_code.co_filename in files else None

    sys.settrace(trace)
    try:
        attempt(ProgramStep(bench, finding.plan), finding.attempts[0].start)
    finally:
        sys.settrace(None)
    return visits >= wanted


def _keeps_no_result(bench: Bench, part: Part) -> bool:
    """It may have printed or drawn its result, or put it somewhere that we can't read."""
    reach = bench.program.outline.reach(part)
    for node in reach.nodes:
        match node:
            case ast.Global() | ast.Nonlocal() | ast.Yield() | ast.Attribute(_, _, ast.Store()):
                return False
            case ast.Expr(ast.Call(function)) if getattr(function, "attr", "") != "append":
                if not any(each.name == getattr(function, "id", None) for each in reach.parts):
                    return False
    returns = (node.value for node in part.nodes if isinstance(node, ast.Return))
    outside = [
        path for path, _ in bench.context(part).values if path[0] not in (ARGUMENTS, RETURNED)
    ]
    is_self_contained = all(
        path[-1] in {e.name for e in reach.parts}
        or str(path[-1]).isupper()
        or path[-1] in ("copy", "deepcopy", "np")
        for path in outside
    )
    return part.is_function and not any(returns) and is_self_contained


def _is_its_own_crash(bench: Bench, finding: Finding, error: BaseException) -> bool:
    """Whether it would crash in the same way for its author."""
    program = bench.program
    where = _last_line(bench, error)
    if not where:
        return False
    if program.errors and _last_line(bench, program.errors[0]) == where:  # It did, when it was run.
        slips = IndexError | KeyError | NameError | TypeError
        is_a_slip = isinstance(error, slips if finding.part.is_function else IndexError)
        return is_a_slip and type(error) is type(program.errors[0]) and not program.importer.missing
    if isinstance(error, UnboundLocalError):
        return not finding.plan.invention.size
    if isinstance(error, NameError):
        defined = walk(program.importer.trees.values())
        spelled = [n for n in defined if getattr(n, "id", None) == error.name]
        is_ever_set = any(isinstance(getattr(n, "ctx", None), ast.Store) for n in spelled)
        return not (
            is_ever_set or program.errors or program.importer.missing or error.name == "xrange"
        )
    context = bench.context(finding.part)
    values = [value for path, value in context.values if path[0] != RETURNED]
    if program.errors or any(
        each is None or (isinstance(each, list) and not each) for each in values
    ):
        return False  # Something that it needs may not have been set up.
    if isinstance(error, IndexError):
        measures_the_board = bool(context.names & {"len", "shape"}) and not context.numbers
        return measures_the_board or not finding.plan.invention.size
    return isinstance(error, TypeError) and "NoneType" in str(error)


def _last_line(bench: Bench, error: BaseException) -> tuple[str, int | None] | None:
    source = bench.program.source
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename == str(source.path) and (frame.lineno or 0) > source.text.count("\n") + 1:
            return None  # It is in the line of --using.
        if frame.filename in {home["__file__"] for home in bench.program.modules.values()}:
            return frame.filename, frame.lineno
    return None


def doubts(bench: Bench, finding: Finding, cause: str, is_named: bool) -> Iterator[str]:
    """The reasons why a step that seems wrong might not be."""
    plan, part = finding.plan, finding.part
    for origin in sorted(finding.relied_on):
        if origin != DISPLAY or cause not in _UNMISTAKABLE:
            yield f"it depends on {origin}, for which a stand-in had to be used"
    written = plan.output.path[-1] if plan.output else None
    if len(plan.invention.boards) > 1 and written not in plan.invention.boards:
        yield f"it depends on the argument {plan.invention.boards[1]}, which had to be made up"
    if getattr(plan.output and plan.output.form, "others", None) is not None and cause != "edges":
        yield "its cells take more than two values"
    if cause in ("unknown", "edges") and _has_thick_border(bench, finding):
        yield "it seems to keep a wide border around its board"
    if cause in _UNMISTAKABLE:
        return
    is_whole = is_named or not part.is_function or _is_whole(bench, part)
    if finding.likeness >= RESEMBLES and not (is_whole or _holds_all_the_rule(bench, part)):
        yield "it may be just one part of a generation"
    filled = {slot.path for slot in plan.inputs}
    for path, value in bench.context(part).values if isinstance(plan.form, Grid) else []:
        with suppress(TypeError):
            is_live_cells = holds_pairs(value) and all(min(pair) >= 0 for pair in value)
            if (
                is_live_cells
                and path not in filled
                and isinstance(value, set | list)
                and path[0] != RETURNED
            ):
                yield f"it keeps more about its cells in `{path[-1]}`"


def _has_thick_border(bench: Bench, finding: Finding) -> bool:
    step = ProgramStep(bench, finding.plan)
    start = random_rows(step.size, 0, 0.5)
    rows = attempt(step, start).rows
    if not rows or size_of(rows) != size_of(start) or finding.likeness < 0.5:
        return False

    def border(rows: list[list[int]]) -> list[int]:
        return [*chain(*rows[:2], *rows[-2:], *(row[:2] + row[-2:] for row in rows))]

    return not any(border(rows)) or border(rows) == border(start)

"""Mending one fault after another: its syntax, then its own run or its step."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...basics.progress import report_progress
from ...basics.words import listed
from ..edges import EDGES
from ..find.search import is_used
from ..observe.crashes import observe_crash
from ..observe.own_run import OwnRun
from ..observe.questions import observe_animation
from ..run.source import Source
from ..stages import Check, check_program
from ..verdict import Kind, Line, Observation
from .edits import edited_texts
from .smaller import with_a_small_board
from .step_search import WORK_FOR_A_CHARACTER, StepSearch, rerun
from .syntax_edits import syntax_edits
from .text import changed_lines, only_adds_lines

_MOST_SLIPS = 4
_LEAST_WORK, _MOST_WORK, _WORK_FOR_THE_WHOLE_CHECK = 2_000_000, 12_000_000, 18_000_000
_MOST_WHOLE_CHECKS = 4
_ERROR = re.compile(r"raised \w+ \([^)]*")


def find_repair(check: Check) -> list[Observation]:
    first = now = with_a_small_board(check) or check
    budget, slips = check.program.budget, 0
    limit = budget.spent + max(
        _LEAST_WORK, min(_WORK_FOR_THE_WHOLE_CHECK - budget.spent, _MOST_WORK)
    )
    while slips < _MOST_SLIPS and (mended := _mend_one_fault(now, limit, _MOST_SLIPS - slips)):
        now, slips = mended[0], slips + mended[1]
    is_whole = not now.first(Kind.RUN_FAILS)
    had_a_wrong_step = first.first(Kind.STEP_FAILS) and not first.first(Kind.RUN_FAILS)
    if not (slips and (passed := now.first(Kind.STEP_PASSES)) and (is_whole or had_a_wrong_step)):
        return []
    lines: list[Line] = []
    only_adds = True
    for path, text in now.program.options.edited.items():
        before = first.program.options.edited.get(path) or _source_at(check, path).text
        lines += map(_source_at(check, path).line, changed_lines(before, text))
        only_adds &= only_adds_lines(before, text)
    result = "makes the step right" if had_a_wrong_step else "makes it pass the check"
    if other_edges := now.first(Kind.OTHER_EDGES):
        result += f" for {EDGES[passed.edges]}"
    places = listed([each.place for each in lines])
    words = f"Look at {places}. {'Small changes there' if lines[1:] else 'A small change there'} "
    words += result.replace("makes", "make") if lines[1:] else result
    if only_adds and not lines[1:]:
        words = f"Adding a line after {places} {result}"
    # Several edits to one line are a roundabout way to mend one slip.
    is_their_own = is_whole and not now.first(Kind.BORROWED)
    count = min(slips, len(lines)) + bool(other_edges) if is_their_own else None
    return [Observation(Kind.REPAIR, f"{words}.", lines=tuple(lines), slips=count)]


def _source_at(check: Check, path: Path) -> Source:
    """As its author wrote it, with none of our edits."""
    assert check.program.source
    return check.program.source_at(path) or Source(path, "", is_helper=True)


def _mend_one_fault(check: Check, limit: int, most_edits: int) -> tuple[Check, int] | None:
    """The check of a program that is rid of it, and the number of edits that that took."""
    run, step = check.first(Kind.RUN_FAILS), check.first(Kind.STEP_FAILS)
    run, step = (
        each if each and not each.rests_on and each.slips is None else None for each in (run, step)
    )
    is_in_the_step = run and step and run.lines == step.lines
    if run and not is_in_the_step and (mended := _mend_its_run(check, run, limit)):
        return mended, 1
    if step and step.evidence and check.step and check.step.candidate.part:
        return StepSearch(check, check.step, step, limit).search(most_edits)
    return None


def _mend_its_run(check: Check, fault: Observation, limit: int) -> Check | None:
    """Of the first few edits that get past the fault, the one that leaves the least to mend."""
    program, checks = check.program, list[Check]()
    assert program.source
    for path, text in _edits_to_its_run(check, fault):
        if program.budget.spent > limit or len(checks) == _MOST_WHOLE_CHECKS:
            break
        report_progress()
        program.budget.spend(WORK_FOR_A_CHARACTER * len(text))
        options = replace(program.options, edited={**program.options.edited, path: text})
        if check.step and check.step.candidate.part:  # A quick look comes first.
            step = rerun(check.step, options)
            if not (step and _goes_further(OwnRun(step), OwnRun(check.step), fault)):
                continue
        other = check_program(program.source, check.task, program.budget, options)
        if _is_past(fault, other.observations):
            if other.first(Kind.STEP_PASSES) and not other.first(Kind.RUN_FAILS):
                return other
            checks.append(other)
    return min(checks, key=lambda each: not each.first(Kind.STEP_PASSES), default=None)


def _goes_further(run: OwnRun, before: OwnRun, fault: Observation) -> bool:
    """An edit must not get rid of a fault by running less, or by emptying the board."""
    if crashes := observe_crash(run.step.program):
        return crashes[0].cause == fault.cause and _is_past(fault, crashes)
    if fault.cause == "crash":
        has_reached_all = before.step.program.record.reached <= run.step.program.record.reached
        may_wait = (
            run.step.program.surroundings.has_window and run.step.program.surroundings.listens
        )
        is_called = is_used(before.step.program, before.step.candidate.part) and not may_wait
        is_as_lively = has_reached_all and len(run.visits) >= max(len(before.visits), is_called)
    else:
        is_as_lively = run.repeats and run.generations[0].start != run.generations[1].start
        is_as_lively &= run.is_an_animation >= before.is_an_animation
    return is_as_lively and _is_past(fault, observe_animation(run, has_failed=False))


def _is_past(fault: Observation, seen: list[Observation]) -> bool:
    """Whether any fault that is left is of a later kind, or on a later line."""
    if not (left := next((each for each in seen if each.kind is Kind.RUN_FAILS), None)):
        return True
    lines = zip(left.lines[:1], fault.lines, strict=False)
    is_later = any(new.number > old.number and new.text != old.text for new, old in lines)
    # The same error on the next line shows that the edit only hid it.
    is_later &= fault.cause != "crash" or _ERROR.findall(left.words) != _ERROR.findall(fault.words)
    is_readable_now = fault.cause == "syntax" and left.cause not in ("syntax", "python-2")
    return bool(is_readable_now or (is_later and left.cause == fault.cause))


def _edits_to_its_run(check: Check, fault: Observation) -> Iterator[tuple[Path, str]]:
    # Far from where it shows, a fault may still come of a missing `int`, or of `[row] * n`.
    far = {"crash": r"input\(", "shared-rows": r"] *\*"}.get(fault.cause, "(?!)")
    if re.search("UnboundLocal|NameError|None|argument", fault.words):
        far = r"\bdef "
    around = OwnRun(check.step).parts_around if check.step and fault.cause != "crash" else []
    for source in check.program.sources.values():
        file = source.path.name if source.is_helper else ""
        own = [each.number for each in fault.lines if each.helper == file]
        others = [n for n, line in enumerate(source.text.split("\n"), 1) if re.search(far, line)]
        for node in (each.node for each in around if each.source.path == source.path):
            others += range(node.lineno, (node.end_lineno or 0) + 1)
        if fault.cause == "syntax":
            texts = syntax_edits(source.text, own[0]) if own else iter([])
        else:
            own = {"never-called": [], "loop": others}.get(fault.cause, own)
            texts = edited_texts(source.text, own, fault.cause, also_moving=others)
        yield from ((source.path, text) for text in texts)

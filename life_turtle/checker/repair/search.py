"""Mending one fault after another: first its syntax, and then its step."""

from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from ...basics.progress import report_progress
from ...basics.words import listed
from ..edges import EDGES
from ..run.notebooks import is_python
from ..run.source import Source
from ..stages import Check, check_program
from ..verdict import Certainty, Kind, Line, Observation
from .edits import restored_texts
from .step_search import StepSearch
from .syntax_edits import syntax_edits
from .text import changed_lines, only_adds_lines, with_one_edit_undone

_MOST_SLIPS = 4
_LEAST_WORK, _MOST_WORK, _WORK_FOR_THE_WHOLE_CHECK = 2_000_000, 10_000_000, 16_000_000
_MOST_WHOLE_CHECKS = 8


def find_repair(check: Check) -> list[Observation]:
    now, budget, slips = check, check.program.budget, 0
    work = max(_LEAST_WORK, min(_WORK_FOR_THE_WHOLE_CHECK - budget.spent, _MOST_WORK))
    limit = budget.spent + work
    while slips < _MOST_SLIPS and (mended := _mend_one_fault(now, limit, _MOST_SLIPS - slips)):
        now, slips = mended[0], slips + mended[1]
    is_whole = not now.first(Kind.RUN_FAILS)
    if not (slips and (passed := now.first(Kind.STEP_PASSES))):
        return []
    now, lines, only_adds = _without_needless_edits(now, check), list[Line](), True
    for path, text in now.program.options.edited.items():
        source = _source_at(check, path)
        lines += map(source.line, changed_lines(source.text, text))
        only_adds &= only_adds_lines(source.text, text)
    result = "it pass the check" if is_whole and check.first(Kind.RUN_FAILS) else "the step right"
    if other_edges := now.first(Kind.OTHER_EDGES):
        result += f" for {EDGES[passed.edges]}"
    places = listed([each.place for each in lines])
    change = "Small changes there make" if lines[1:] else "A small change there makes"
    words = f"Look at {places}. {change} {result}."
    if only_adds and not lines[1:]:
        words = f"Adding a line after {places} makes {result}."
    # Several edits to one line are a roundabout way to mend one slip.
    is_their_own = is_whole and not now.first(Kind.BORROWED)
    count = min(slips, len(lines)) + bool(other_edges) if is_their_own else None
    return [Observation(Kind.REPAIR, words, lines=tuple(lines), slips=count)]


def _source_at(check: Check, path: Path) -> Source:
    return check.program.source_at(path) or Source(path, "", is_helper=True)


def _checked_with(check: Check, path: Path, text: str) -> Check:
    program = check.program
    assert program.source
    options = replace(program.options, edited={**program.options.edited, path: text})
    return check_program(program.source, check.task, program.budget, options)


def _without_needless_edits(mended: Check, first: Check) -> Check:
    """A line is named only if the repair fails without its edit."""
    for path, text in mended.program.options.edited.items():
        for simpler in with_one_edit_undone(before := _source_at(first, path).text, text):
            other = _checked_with(mended, path, simpler) if simpler != before else first
            if _outcome_of(other) == _outcome_of(mended):
                return _without_needless_edits(other, first)
    return mended


def _outcome_of(check: Check) -> list[object]:
    return [(each.kind, each.edges, each.size) for each in check.observations]


def _mend_one_fault(check: Check, limit: int, most_edits: int) -> tuple[Check, int] | None:
    """The check of a program that is rid of it, and the number of edits that that took."""
    run, step = check.first(Kind.RUN_FAILS), check.first(Kind.STEP_FAILS)
    if run and run.cause == "syntax":
        return _mend_its_syntax(check, run.lines[0])
    is_worth_it = step and step.evidence and step.certainty is not Certainty.UNCERTAIN
    if step and is_worth_it and not step.slips and check.step and check.step.candidate.part:
        return StepSearch(check, check.step, step, limit).search(most_edits)
    return None


def _mend_its_syntax(check: Check, line: Line) -> tuple[Check, int] | None:
    """Of the first few edits that Python can read, one that leaves nothing to mend, if any does."""
    source = [*check.program.sources.values()][-1]  # Nothing is read after a file that can't be.
    texts = chain(restored_texts(source.text), syntax_edits(source.text, line.number))
    checks = []
    for text in islice(filter(is_python, texts), _MOST_WHOLE_CHECKS):
        report_progress()
        checks.append(other := _checked_with(check, source.path, text))
        if other.first(Kind.STEP_PASSES) and not other.first(Kind.RUN_FAILS):
            return other, 1
    return (checks[0], 1) if checks else None

"""Mistakes that only the program's own run can show, since the step itself is right."""

from __future__ import annotations

import ast
import re
from itertools import pairwise, permutations
from typing import NamedTuple

from ...basics.words import listed
from ..edges import edges_followed
from ..find.cell_values import is_inverted
from ..find.search import is_used
from ..formats import Grid, layout_of
from ..rows import Attempt, size_of
from ..run.outline import Part, names_in
from ..run.record import Visit
from ..run.variables import name_of
from ..verdict import Line, Mistake
from . import mistakes
from .crashes import first_crash, is_their_own_doing
from .own_run import OwnRun, generation

_VISITS_TO_BE_SURE = 3


class Failure(NamedTuple):
    mistake: Mistake
    # A board of its own run, and the one that came after it.
    generation: Attempt | None = None
    line: Line | None = None
    error: BaseException | None = None


def failure_in(run: OwnRun) -> Failure | None:
    for look in (_shared_rows, _other_values, _later_slip, _broken_chain, _never_called):
        if found := look(run):
            return found
    crash = first_crash(run.step.program)
    if crash and is_their_own_doing(run.step.program, crash):
        return Failure(mistakes.crash(crash.error), error=crash.error)
    return None


def _shared_rows(run: OwnRun) -> Failure | None:
    if not (run.visits and run.start in run.visits[0].shared_rows):
        return None
    if len(set(run.visits[0].before[run.start][0])) < 2:  # While it is empty, no harm is done.
        return None
    for source, node in run.step.program.nodes():
        match node:
            case ast.BinOp(ast.List([ast.BinOp() | ast.List() | ast.ListComp()]), ast.Mult()):
                return Failure(mistakes.SHARED_START, line=source.line(node.lineno))
    return Failure(mistakes.SHARED_START)


def _other_values(run: OwnRun) -> Failure | None:
    """Its first board has other values than the step expects, such as "1" for 1."""
    grid, first = run.step.reading.format, run.visits[0] if run.visits else Visit({})
    if not (isinstance(grid, Grid) and run.start in first.before and run.end in first.after):
        return None
    before, after = first.before[run.start], first.after[run.end]
    theirs, needed = {cell for row in before for cell in row}, [grid.dead, grid.alive]
    is_plain = grid == Grid(*needed) and all(isinstance(each, str | int) for each in theirs)
    if not is_plain or len(theirs) != 2 or theirs == set(needed):
        return None
    for values in (each for each in permutations(theirs) if not is_inverted(*each)):
        start = Grid(*values).read_copy(before)
        tried = generation(grid, after, after)
        if not tried or edges_followed([Attempt(start, tried.rows)], run.step.rule):
            return None
    mistake = mistakes.other_values(*(listed(sorted(map(repr, e))) for e in (theirs, needed)))
    return Failure(mistake, line=_where_written(run, theirs - set(needed)))


def _where_written(run: OwnRun, values: set[object]) -> Line | None:
    """The line with the odd value in it, or else the first that assigns to the step's board."""
    call = _caller(run, run.visits[0])
    boards = set(re.findall(r"\w+", call.text)) if call else {name_of(run.start.path)}
    nodes = sorted(run.step.program.nodes(), key=lambda each: getattr(each[1], "lineno", 0))
    written = [e for e in nodes if isinstance(e[1], ast.Constant) and e[1].value in values]
    assigned = [
        e for e in nodes if isinstance(e[1], ast.Assign) and names_in(e[1].targets) & boards
    ]
    return next((source.line(node.lineno) for source, node in written + assigned), None)


def _caller(run: OwnRun, visit: Visit) -> Line | None:
    file, number = visit.caller
    source = run.step.program.source_at(file)
    return source.line(number) if source else None


def _later_slip(run: OwnRun) -> Failure | None:
    """The first generation is right, and one that follows from it is not."""
    if not (run.generations and edges_followed(run.generations[:1], run.step.rule)):
        return None
    for earlier, later in pairwise(run.generations):
        if (
            later.start == earlier.rows
            and run.strays(later)
            and not (later.fault or _uses_chance(run))
        ):
            return Failure(mistakes.STALE_BUFFER, later, _caller(run, run.visits[1]))
    return None


def _broken_chain(run: OwnRun) -> Failure | None:
    """Each generation must start from the board that the last one made."""
    generations, loops = run.generations, _repeating_parts(run)
    is_one_call = len({each.caller for each in run.visits}) == 1
    if len(generations) < _VISITS_TO_BE_SURE or not (loops and is_one_call):
        return None
    first, made = generations[0], [each.rows for each in generations]
    if any(each.start in made for each in generations) or _may_wait_for_a_person(run, loops):
        return None
    went_on_with = Attempt(first.start, generations[1].start)
    if all(each.start == first.start for each in generations):
        # A loop that shows nothing, and comes to an end, may be there to time the step.
        if _shows_each_time(run.visits) or any(isinstance(e.node, ast.While) for e in loops):
            return Failure(mistakes.DROPPED_RESULT, went_on_with, _caller(run, run.visits[0]))
        return None
    # In `for board in boards`, each call has a board of its own.
    outer = (each for each in run.parts_around if each is not run.step.candidate.part)
    has_many_boards = any(each.is_loop and each not in loops for each in outer)
    is_one_grid = (
        isinstance(run.step.reading.format, Grid)
        and len({size_of(e.start) for e in generations}) == 1
    )
    if is_one_grid and not (has_many_boards or _uses_chance(run)):
        return Failure(mistakes.LOOP_SPOILS_RESULT, went_on_with)
    return None


def _repeating_parts(run: OwnRun) -> list[Part]:
    """The main loop, or the timer's function, that called the step again and again."""
    program = run.step.program
    return [
        each
        for each in run.parts_around
        if each is not run.step.candidate.part and program.repeats(each)
        if len(program.record.visits.get(each.key, [])) >= _VISITS_TO_BE_SURE
    ]


def _shows_each_time(visits: list[Visit]) -> bool:
    return all(earlier.contacts < later.contacts for earlier, later in pairwise(visits))


def _uses_chance(run: OwnRun) -> bool:
    """Some programs sprinkle new cells on the board, on purpose."""
    parts = filter(None, [*_repeating_parts(run), run.step.candidate.part])
    return any(run.step.program.outline.reach(each).uses_chance for each in parts)


def _may_wait_for_a_person(run: OwnRun, loops: list[Part]) -> bool:
    """Whether the board is assigned to in a branch, as in `if playing: grid = new`."""
    program, step = run.step.program, run.step.candidate.part
    boards = {name_of(e.path) for loop in loops for e in program.record.visits[loop.key][0].before}
    for branch in program.outline.parts.values():
        is_in_a_loop = any(program.outline.contains(each, branch) for each in loops)
        if (
            isinstance(branch.node, ast.If)
            and is_in_a_loop
            and step
            and not program.outline.contains(step, branch)
        ):
            nodes = ast.walk(branch.node)
            if boards & names_in(n for n in nodes if isinstance(getattr(n, "ctx", 0), ast.Store)):
                return True
    return False


def _never_called(run: OwnRun) -> Failure | None:
    """No code leads to the step, and a loop shows the same board again and again."""
    program, board_format = run.step.program, run.step.reading.format
    if is_used(program, run.step.candidate.part):
        return None
    for key, visits in program.record.visits.items():
        loop = program.outline.parts[key]
        is_outermost = loop.is_loop and not any(each.is_loop for each in loop.ancestors)
        if not (is_outermost and len(visits) > _VISITS_TO_BE_SURE and _shows_each_time(visits)):
            continue
        if program.outline.counts_cells(loop) or any(e.before != visits[0].before for e in visits):
            continue
        for place, board in visits[0].before.items():
            still = place.layout == layout_of(board_format) and generation(
                board_format, board, board
            )
            if (
                still
                and min(size_of(still.start)) > 3
                and not edges_followed([still], run.step.rule)
            ):
                return Failure(mistakes.NEVER_CALLED, still, _idle_mention(run) or loop.line)
    return None


def _idle_mention(run: OwnRun) -> Line | None:
    """A line such as `game.update`, with no parentheses."""
    names = {each.name for each in run.parts_around}
    for source, node in run.step.program.nodes():
        if isinstance(node, ast.Expr) and names_in([node.value]) & names:
            return source.line(node.lineno)
    return None

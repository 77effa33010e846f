"""Reasons why a failed experiment may not be the program's fault."""

from __future__ import annotations

import ast
from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ..find.boards import Context
from ..find.fit import Level, inner_cells
from ..find.outputs import Finding
from ..find.search import is_plainly_a_step
from ..find.step import RETURNED, USUAL_SIZE, OtherSizeError, Step
from ..formats import Coordinates, Grid, attributes_of, is_array, layout_of, layouts_of
from ..rows import Attempt, BadResultError, ThirdValueError, TooSlowError, attempt, size_of
from ..run.outline import is_rule_test, names_changed_in, names_in, walk
from ..run.program import Program
from ..run.record import places_in
from ..run.stand_ins import DISPLAY, MADE_UP_NUMBER, StandIn
from ..run.variables import name_of
from ..verdict import Verdict
from . import mistakes
from .crashes import OF_THIS_MACHINE, is_assigned, is_their_own_doing


class Kind(Enum):
    # We made something up, or this machine lacks something. Nothing can outweigh that.
    INTERFERENCE = auto()
    # It may be meant to do what it does. Only naming the step, as an assignment does, settles that.
    INTENT = auto()
    # Our reading took a guess. Naming the step settles that, and so does the program's own run.
    GUESS = auto()


class Doubt(NamedTuple):
    kind: Kind
    words: str
    # Whether a line of `--using` could settle it.
    can_be_told: bool = False


def doubts_about(found: Finding, verdict: Verdict, attempts: list[Attempt]) -> list[Doubt]:
    step = found.step
    return [
        *(Doubt(Kind.INTERFERENCE, each) for each in _limits_of_ours(step, attempts)),
        *_made_up_values(step, verdict, attempts),
        *(Doubt(Kind.INTENT, each) for each in _intentions(verdict, attempts)),
        *_guesses(found, verdict, attempts),
        *(
            Doubt(Kind.GUESS, f"it also depends on `{e}`, which other code sets")
            for e in _other_state(step)
        ),
    ]


def _limits_of_ours(step: Step, attempts: list[Attempt]) -> Iterator[str]:
    program, errors = step.program, [each.error for each in attempts if each.error]
    if any(isinstance(each, OtherSizeError) for each in errors):
        yield "we can't give it a board of that size"
    if any(isinstance(each, OF_THIS_MACHINE) for each in errors):
        yield "it needs a file, a package or more memory than it gets here"
    if any(isinstance(each, TooSlowError) for each in errors) and step.size > USUAL_SIZE:
        yield "it takes too long on a board of its size"
    if (
        errors
        and type(errors[0]) in (NameError, AttributeError)
        and is_assigned(program, errors[0])
    ):
        stopped_by = [str(each.error) for each in program.record.crashes[:1]]
        if stopped_by not in ([], [str(errors[0])]):
            yield "its set-up was cut short"


def _made_up_values(step: Step, verdict: Verdict, attempts: list[Attempt]) -> Iterator[Doubt]:
    world, reach = step.program.world, step.candidate.reach
    again = attempts if reach.uses_chance else attempts[:2]
    at_the_start, world.made_up = world.made_up, set()
    answers = [attempt(step, each.start).rows for each in again]
    in_the_step, world.made_up = world.made_up - {DISPLAY}, at_the_start
    if any("StandIn" in str(each.fault) or "stand-in" in str(each.fault) for each in attempts):
        in_the_step.add(DISPLAY)
    for each in sorted(in_the_step):
        words = f"it relies on {each}, which we had to make up"
        yield Doubt(Kind.INTERFERENCE, words, can_be_told="argument" in each)
    if answers != [each.rows for each in again]:
        yield Doubt(Kind.INTERFERENCE, "it gives different answers for the same board")
    if all(verdict.parts[part] == 1 for part in ("survival", "death", "birth")):
        return
    # A side may be compared with a position, but it is also the end of a range.
    ranges = (n for n in reach.nodes if isinstance(n, ast.Call) and "range" in names_in([n.func]))
    compared = _names_compared(step) - names_in(walk(ranges))
    for path, value in Context.of(step).values:
        is_made_up = isinstance(value, StandIn) or (at_the_start and _is_our_number(value))
        if is_made_up and name_of(path) in compared and path not in step.reading.inputs:
            words = f"its rule may depend on `{name_of(path)}`, whose value we had to make up"
            yield Doubt(Kind.INTERFERENCE, words)


def _names_compared(step: Step) -> set[str]:
    tests = (each for each in step.candidate.reach.nodes if isinstance(each, ast.Compare))
    # `event.type == QUIT` is about a key or a click, and nobody makes any.
    tests = (each for each in tests if not names_in([each.left]) & {"type", "key", "button"})
    exact = (e for e in tests if isinstance(e.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn))
    return names_in(side for each in exact for side in (each.left, *each.comparators))


def _is_our_number(value: object) -> bool:
    """As 12, "12" or [1, 2]."""
    items = list(value)[:3] if isinstance(value, list | tuple | set) else [value]
    return "".join(str(e) for e in items if isinstance(e, int | str)) == str(MADE_UP_NUMBER)


def _intentions(verdict: Verdict, attempts: list[Attempt]) -> Iterator[str]:
    if any(map(_has_grown, attempts)):
        yield "its board may be meant to grow"
    if any(isinstance(e.error, ThirdValueError) and e.error.value is not None for e in attempts):
        yield "its cells may be meant to have more than two states"
    if verdict.mistake == mistakes.CYLINDER:
        yield "its board is a cylinder, which may be just what was meant"


def _has_grown(tried: Attempt) -> bool:
    return all(0 < each <= 6 for each in _growth(tried))


def _growth(tried: Attempt) -> list[int]:
    """How many columns and rows the board has gained."""
    sides = zip(size_of(tried.start), size_of(tried.rows or tried.start), strict=True)
    return [new - old for old, new in sides]


def _guesses(found: Finding, verdict: Verdict, attempts: list[Attempt]) -> Iterator[Doubt]:
    step, level, reading = found.step, found.fit.level, found.step.reading
    fault = next(filter(None, (each.fault for each in attempts)), None)
    if isinstance(reading.format, Coordinates) and verdict.cause in ("edges", "unknown"):
        yield Doubt(Kind.GUESS, "we had to guess where its board ends")
    is_in_its_place = reading.is_passed_in or (level == Level.RESEMBLES and step.starts_with_life)
    if level < Level.RIGHT_INSIDE and not (found.is_thorough or is_in_its_place):
        yield Doubt(Kind.GUESS, "there was no time to try every way of reading it", True)
    if all(_growth(each) == [-2, -2] for each in attempts):
        yield Doubt(Kind.GUESS, "it may expect a ring of spare cells around its board", True)
    only_a_part = Doubt(Kind.GUESS, "it may be only one part of a generation", True)
    if level == Level.RESEMBLES and _leaves_half_to_other_code(step, attempts):
        yield only_a_part
    if level >= Level.RESEMBLES:  # Its likeness to Life confirms all the rest of our reading.
        return
    is_whole = reading.is_passed_in or _has_no_other_half(step)
    if not (is_plainly_a_step(step.program, step.candidate.part) and is_whole):
        yield only_a_part
    if reading.switch:
        yield Doubt(Kind.GUESS, "it may be paused", True)
    is_heeded = any(each.rows != attempts[0].rows for each in attempts)
    is_direct = reading.output in (RETURNED, *reading.inputs)
    is_unexplained = verdict.cause == "unknown" and not (is_heeded and is_direct)
    is_unconfirmed = not (fault or step.starts_with_life)
    is_one_of_two = is_unconfirmed and _has_another_board(step)
    if is_unexplained or is_one_of_two or isinstance(reading.format, Coordinates):
        yield Doubt(Kind.GUESS, "we may have put the board in the wrong place", True)
    if is_unconfirmed and _was_cut_short(step.program):  # So we never saw a live cell's value.
        yield Doubt(Kind.GUESS, "its set-up was cut short", True)
    if isinstance(fault, BadResultError):
        if "not a list of rows" in str(fault):
            yield Doubt(Kind.GUESS, "it may return its board in a form that we can't read", True)
    elif fault and not isinstance(fault, NameError):
        if reading.own_size and not isinstance(fault, IndexError):
            yield Doubt(Kind.GUESS, "it may need more setting up than it got", True)
        if not reading.own_size and (isinstance(fault, AttributeError) or not _takes_rows(step)):
            yield Doubt(Kind.GUESS, "it may need another kind of board than we made", True)


def _has_another_board(step: Step) -> bool:
    """Whether it mentions one just like ours, which we neither filled nor read."""
    reading, values = step.reading, Context.of(step).values
    ours = [value for path, value in values if path in (*reading.inputs, reading.output)]
    return any(
        place.layout == layout_of(reading.format)
        and reading.format.size(board) == step.size
        and not any(board is each for each in ours)
        for place, board in places_in(values, list(step.size)).items()
    )


def _was_cut_short(program: Program) -> bool:
    """Whether its run ended early, for a reason that may not arise at home."""
    crashes = program.record.crashes
    return bool(crashes) and not is_their_own_doing(program, crashes[0])


def _leaves_half_to_other_code(step: Step, attempts: list[Attempt]) -> bool:
    """Whether it lacks births, deaths or survivals, and the rule is also tested somewhere else."""
    changes = {(cell.was_alive, cell.given) for cell in inner_cells(attempts, step.rule)}
    if not changes or {(0, 1), (1, 0), (1, 1)} <= changes:
        return False
    own = set(step.candidate.reach.nodes)
    return any(is_rule_test(node) and node not in own for _, node in step.program.nodes())


def _has_no_other_half(step: Step) -> bool:
    """Whether it is all that the program does for a generation."""
    program, part, reading = step.program, step.candidate.part, step.reading
    if not part or program.repeats(part):
        return True
    board = {name_of(reading.inputs[0]), name_of((getattr(reading.format, "field", ""),))}
    return not any(
        program.outline.reach(each).has_loop and each.changed_names & step.candidate.names - board
        for each in program.outline.functions_beside(part)
    )


def _takes_rows(step: Step) -> bool:
    """Whether its only argument is the board, and it reads cells as `board[row][col]`."""
    parameters = set(step.candidate.part.parameters) - {"self"} if step.candidate.part else set()
    indexed = (each.value for each in step.candidate.reach.nodes if isinstance(each, ast.Subscript))
    return len(parameters) == 1 and any(isinstance(each, ast.Subscript) for each in indexed)


def _other_state(step: Step) -> Iterator[str]:
    """Counts that are kept beside the board, or a table that was never filled in."""
    program, part, reading = step.program, step.candidate.part, step.reading
    if not part:
        return
    # A helper of the step's counts too, if other code calls it: a click may use it to flip a cell.
    inside = set(ast.walk(part.node))
    called = names_in(each for each in walk(program.top_level) if each not in inside)
    others = program.outline.functions_beside(part)
    called = called.union(*(each.names for each in others))
    others += [
        e for e in step.candidate.reach.parts[1:] if e.name in called and not e.is_constructor
    ]
    changed = names_changed_in(node for each in others for node in each.nodes)
    values = Context.of(step).values
    boards = [value for path, value in values if path in reading.inputs]
    own = {name_of(path) for path in (*reading.inputs, reading.output)}
    for path, value in values:
        is_container = isinstance(value, list | set | dict | deque) or is_array(value)
        if is_container and name_of(path) not in own and not any(value is e for e in boards):
            is_empty = not (value.size if is_array(value) else len(value))
            is_changed = name_of(path) in changed and (is_empty or any(layouts_of(value, [])))
            if is_changed or (is_empty and program.record.crashes):
                yield name_of(path)
    if isinstance(reading.format, Grid) and reading.format.field and boards:
        cell = reading.format.cells(boards[0])[0][0]
        fields = cell if isinstance(cell, dict) else attributes_of(cell)
        yield from sorted((fields.keys() & changed & step.candidate.names) - {reading.format.field})

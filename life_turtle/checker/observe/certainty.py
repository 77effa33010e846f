"""What a failed experiment rests on: why it may not be the program's fault."""

import ast
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from operator import gt

from ..edges import edges_followed
from ..find.arguments import size_parameters
from ..find.boards import Context
from ..find.fit import Fit, Level, fates_of
from ..find.step import USUAL_SIZE, OtherSizeError, Step
from ..formats import Grid
from ..rows import (
    Attempt,
    BadResultError,
    ThirdValueError,
    TooSlowError,
    attempt,
    size_of,
    unframed,
)
from ..run.crashes import crash_of
from ..run.libraries import OUR_CLOCK
from ..run.outline import STEP_NAME, Part, is_rule_test, names_in, walk
from ..run.source import USING
from ..run.stand_ins import DISPLAY
from ..run.variables import name_of
from ..trials import random_rows
from ..verdict import Kind, Observation
from .crashes import crash_rests_on, is_unavoidable, what_it_lacked
from .own_run import OwnRun
from .symptoms import CYLINDER

# So many that they leave no points.
SLIPS_IN_NO_ATTEMPT = 5
_CANNOT_COUNT = re.compile(r"len|range|list|print|enumerate|\w+Error|.*(copy|append)")


def not_written(part: Part) -> Observation:
    words, lines = f"{part.name} is not written yet.", (part.line,)
    return Observation(
        Kind.STEP_FAILS, words, "not-written", lines=lines, slips=SLIPS_IN_NO_ATTEMPT
    )


def with_what_it_rests_on(
    failure: Observation, found: Fit, run: OwnRun, attempts: list[Attempt]
) -> Observation:
    step, part = found.step, found.step.candidate.part
    rests_on = tuple(_interference(step, found.level, attempts))
    if part and (found.is_named or STEP_NAME.search(part.name)) and part.name != USING:
        if part.is_empty:
            return not_written(part)
        if not (rests_on or _counts_anything(step)):
            return failure._replace(
                slips=SLIPS_IN_NO_ATTEMPT, hint="Where will it count neighbors?"
            )
    if failure.cause in ("edges", "unknown", "negative-index"):
        rests_on += may_be_padded(step, attempts)
    if not found.is_named:
        rests_on += tuple(_other_intentions(failure, step, run))
    guesses = [*_unusual_boards(attempts), *_made_up_settings(step, found.level, attempts)]
    if failure.cause != "in-place" and not _confirms_our_reading(found, run, attempts):
        guesses.append("we may have put the board in the wrong place, or tried only a part")
    return failure._replace(rests_on=rests_on, assumes=tuple(guesses))


def may_be_padded(step: Step, attempts: list[Attempt]) -> tuple[str, ...]:
    """As N + 2 rows are, in a program that speaks only of N, or a board with a torus inside."""
    named = {each for each in Context.of(step).constants if type(each) is int and each > 4}
    inner_sides = ({side - padding for side in step.size} for padding in (1, 2, 4))
    is_larger = any(map(named.issuperset, inner_sides)) and not named.issuperset(step.size)
    sound = [each for each in attempts if each.rows and min(size_of(each.rows)) > 4]
    insides = [Attempt(unframed(each.start), unframed(each.rows or [])) for each in sound]
    has_a_torus = insides and edges_followed(insides, step.rule) == "wrap"
    is_padded = (is_larger and step.reading.own_size) or has_a_torus
    return ("the outer cells of its board may be only padding",) if is_padded else ()


def _counts_anything(step: Step) -> bool:
    """No step can do without adding, or calling something that may add."""
    reach, own = step.candidate.reach, step.program.outline.functions
    called = (ast.unparse(each.func) for each in reach.nodes if isinstance(each, ast.Call))
    is_calling = any(not (_CANNOT_COUNT.fullmatch(e) or e.split(".")[-1] in own) for e in called)
    is_adding = any(isinstance(each, ast.Add | ast.Sub) for each in reach.nodes)
    return is_calling or is_adding or (reach.has_rule and reach.has_loop)


def _confirms_our_reading(found: Fit, run: OwnRun, attempts: list[Attempt]) -> bool:
    """Every inner cell is right, or a board went in and one came out, or its run fails alike."""
    step, reading = found.step, found.step.reading
    error = next(filter(None, (each.error for each in attempts)), None)
    is_a_grid = isinstance(reading.format, Grid)  # A list of cells doesn't say where it ends.
    if found.level >= Level.RIGHT_INSIDE and is_a_grid:
        return True
    if reading.is_passed_in and not any(each.fault for each in attempts):
        is_whole = run.generations or (not run.visits and _is_alone(step))
        return found.level == Level.RESEMBLES or (is_a_grid and bool(is_whole))
    if error and not isinstance(error, BadResultError | TooSlowError):
        ours, its = crash_of(error, step.program.sources.values()), step.program.record.crash
        is_alike = its and (type(its.error), its.line) == (type(error), ours.line)
        is_misspelled = isinstance(error, NameError) and is_unavoidable(step.program, error)
        return bool(is_alike or is_misspelled)
    # Experiments start from where the run ended, and its first generation may be a special one.
    goes_on = any(run.strays(a) and a.rows == b.start for a, b in pairwise(run.generations))
    return goes_on and run.is_replayed(run.generations[1:])


def _is_alone(step: Step) -> bool:
    """Whether it holds all of the program's tests of the rule, so that it isn't just one half."""
    own = set(step.candidate.reach.nodes)
    return not any(is_rule_test(node) and node not in own for _, node in step.program.nodes())


def _interference(step: Step, level: Level, attempts: list[Attempt]) -> Iterator[str]:
    program, errors = step.program, [each.error for each in attempts if each.error]
    again = attempts if step.candidate.reach.uses_chance else attempts[:2]
    moment, answers = (
        program.surroundings.moment,
        [attempt(step, each.start).rows for each in again],
    )
    # A step that resembles Life has run its course, whatever it read from its window or its clock.
    harmless = (f"we stood in for {DISPLAY}", OUR_CLOCK) if level >= Level.RESEMBLES else ()
    yield from (
        each for each in program.surroundings.interference_since(moment) if each not in harmless
    )
    if answers != [each.rows for each in again]:
        yield "it gives different answers for the same board"
    for error in errors[:1]:
        if isinstance(error, OtherSizeError):
            yield "we can't give it a board of that size"
        elif isinstance(error, TooSlowError):
            yield from ["it takes too long on a board of its size"] * (step.size > USUAL_SIZE)
        elif "StandIn" in str(error) or isinstance(error, SystemExit):
            yield "it ends, or needs something that it doesn't get here"
        elif not isinstance(error, BadResultError):
            crash = crash_of(error, program.sources.values())
            yield from filter(None, [what_it_lacked(crash), *crash_rests_on(program, crash)])
            if not (crash.line and crash.line.text):
                yield f"it stops in the call itself: {type(error).__name__}: {error}"
            its = program.record.crash
            if its and its.line != crash.line and not is_unavoidable(program, error):
                yield "its own run stopped early, so it may not be fully set up"


def _other_intentions(failure: Observation, step: Step, run: OwnRun) -> Iterator[str]:
    """A repair could make these Life too, so that would show nothing."""
    reach = step.candidate.reach
    if any(not run.is_replayed(generations) for generations in run.life_seen()):
        yield "its own run follows the rule, so we have misread it"
    if (
        (evidence := failure.evidence)
        and evidence.given
        and all(map(gt, size_of(evidence.given), size_of(evidence.start)))
    ):
        yield "its board may be meant to grow"
    if failure.words == CYLINDER:
        yield "its board is a cylinder, which may be just what was meant"
    if any(re.match(r"raise\b", each.text) for each in failure.lines):
        yield "it may refuse that board on purpose"
    if failure.cause == "no-change" and reach.has_rule and _may_be_paused(step):
        yield "it may be paused"
    if failure.cause in ("other-rule", "counts-itself") and (part := step.candidate.part):
        compared = names_in(walk(e for e in reach.nodes if isinstance(e, ast.Compare)))
        given = {"self", *map(name_of, step.reading.inputs), *size_parameters(step.candidate.run)}
        if not reach.has_rule or compared.intersection(part.parameters) - given:
            yield "its rule is a setting, and may be meant to be another"


def _may_be_paused(step: Step) -> bool:
    """Whether it has a window that waits for a person, or does too little to look at every cell."""
    surroundings, budget = step.program.surroundings, step.program.budget
    step.put_in(rows := random_rows(step.size, 0))
    before = budget.spent
    attempt(step.advance, rows)
    return (
        surroundings.has_window and surroundings.listens
    ) or budget.spent - before < 5 * math.prod(step.size)


def _unusual_boards(attempts: list[Attempt]) -> Iterator[str]:
    for each in attempts:
        if isinstance(each.error, ThirdValueError) and each.error.value is not None:
            yield "its cells may be meant to have more than two states"
        if each.rows and size_of(each.rows) != size_of(each.start):
            yield "its board may be meant to change size"


def _made_up_settings(step: Step, level: Level, attempts: list[Attempt]) -> Iterator[str]:
    """A step that keeps to some other rule may have got that rule from us, or never got one."""
    program = step.program
    if level >= Level.RIGHT_INSIDE or not fates_of(attempts):
        return
    yield from (
        e for e in program.surroundings.interference if e != OUR_CLOCK and "its loop" not in e
    )
    if program.record.crash:
        yield "its own run stopped early, so it may not be fully set up"
    for path, value in Context.of(step).values:
        is_empty = isinstance(value, list | set | dict) and not value
        if (
            is_empty
            and path not in step.reading.inputs
            and step.candidate.key not in program.record.reached
        ):
            yield f"`{name_of(path)}` is empty, and other code may be meant to fill it"

"""Whether a failed experiment is the program's fault, or may come of how we have read it."""

import ast
import math
import re
from itertools import pairwise
from operator import gt

from ..edges import edges_followed
from ..find.arguments import size_parameters
from ..find.boards import Context
from ..find.fit import Fit, Level, fates_of
from ..find.step import USUAL_SIZE, OtherSizeError, Step
from ..formats import Grid
from ..rows import Attempt, BadResultError, TooSlowError, attempt, size_of, unframed
from ..run.crashes import crash_of
from ..run.libraries import OUR_CLOCK
from ..run.outline import STEP_NAME, is_rule_test, names_in, walk
from ..run.source import USING
from ..run.stand_ins import DISPLAY
from ..run.variables import name_of
from ..trials import random_rows
from ..verdict import Certainty, Observation
from .crashes import condition_of, is_cut_off, is_unavoidable
from .own_run import OwnRun
from .symptoms import CYLINDER, symptom

# So many that they leave no points.
_SLIPS_IN_NO_ATTEMPT = 5
_CANNOT_COUNT = re.compile(r"len|range|list|print|enumerate|\w+Error|.*(copy|append)")


def with_its_certainty(
    failure: Observation, found: Fit, run: OwnRun, attempts: list[Attempt]
) -> Observation:
    step, part, is_stated = found.step, found.step.candidate.part, found.step.reading.is_stated
    # Code that never counts is not Life under any reading.
    is_the_step = part and (is_stated or STEP_NAME.search(part.name)) and step.reading.is_passed_in
    if part and is_the_step and part.is_empty:
        failure = symptom("not-written", f"{part.name} is not written yet.", "")
        return failure._replace(lines=(part.line,), slips=_SLIPS_IN_NO_ATTEMPT)
    if _was_disturbed(found, attempts) or _keeps_ages(step):
        return failure._replace(certainty=Certainty.UNCERTAIN)
    if is_the_step and not _counts_anything(step):
        return failure._replace(slips=_SLIPS_IN_NO_ATTEMPT, hint="Where will it count neighbors?")
    if not is_stated and _may_be_meant(failure, step, run, attempts):
        return failure._replace(certainty=Certainty.UNCERTAIN)
    is_given = is_stated or (part and part.name == USING)
    is_confirmed = is_given or _confirms_the_reading(failure, found, run, attempts)
    return failure if is_confirmed else failure._replace(certainty=Certainty.IF_REPAIRED)


def _was_disturbed(found: Fit, attempts: list[Attempt]) -> bool:
    """Whether the answers may come of chance, of something that we did, or of this machine."""
    step, program = found.step, found.step.program
    again = attempts if step.candidate.reach.uses_chance else attempts[:2]
    moment, answers = program.surroundings.moment, [attempt(step, e.start).rows for e in again]
    # A step that resembles Life has run its course, whatever it read from its window or its clock.
    harmless = {f"we stood in for {DISPLAY}", OUR_CLOCK} if found.level >= Level.RESEMBLES else ()
    interference = set(program.surroundings.interference_since(moment)).difference(harmless)
    if interference or answers != [each.rows for each in again]:
        return True
    error = next((each.error for each in attempts if each.error), None)
    if isinstance(error, OtherSizeError):
        return not step.reading.is_stated
    if isinstance(error, TooSlowError):
        return step.size > USUAL_SIZE and not step.reading.is_stated
    if not error or isinstance(error, BadResultError):
        return False
    crash, own = crash_of(error, program.sources.values()), program.record.crash
    if isinstance(error, SystemExit) or is_cut_off(crash) or condition_of(program, crash):
        return True
    is_half_set_up = own and own.line != crash.line and not is_unavoidable(program, error)
    is_in_our_call = not (crash.line and crash.line.text)
    return bool(is_half_set_up or is_in_our_call) and not step.reading.is_stated


def _keeps_ages(step: Step) -> bool:
    """Whether it is Life, twice in a row, if every number but 0 is taken for alive."""
    tried = [attempt(step, random_rows(step.size, 0))] if step.keeps_its_board else []
    for _ in range(2 * len(tried)):
        start, rows, error = tried.pop()
        rows = getattr(error, "rows", rows)
        if not (rows and edges_followed([Attempt(start, rows)], step.rule)):
            return False
        tried.append(attempt(step.advance, rows))
    return any(hasattr(each.error, "rows") for each in tried)


def _counts_anything(step: Step) -> bool:
    """No step can do without adding, or calling something that may add."""
    reach, own = step.candidate.reach, step.program.outline.functions
    called = (ast.unparse(each.func) for each in reach.nodes if isinstance(each, ast.Call))
    is_calling = any(not (_CANNOT_COUNT.fullmatch(e) or e.split(".")[-1] in own) for e in called)
    is_adding = any(isinstance(each, ast.Add | ast.Sub) for each in reach.nodes)
    return is_calling or is_adding or (reach.has_rule and reach.has_loop)


def _may_be_meant(failure: Observation, step: Step, run: OwnRun, attempts: list[Attempt]) -> bool:
    """A repair could make these Life too, so a repair would show nothing."""
    reach, part = step.candidate.reach, step.candidate.part
    if failure.cause in ("edges", "unknown", "negative-index") and may_be_padded(step, attempts):
        return True
    if failure.cause in ("other-rule", "counts-itself") and part:  # Its rule may be a setting.
        compared = names_in(walk(e for e in reach.nodes if isinstance(e, ast.Compare)))
        given = {"self", *map(name_of, step.reading.inputs), *size_parameters(step.candidate.run)}
        if not reach.has_rule or compared.intersection(part.parameters) - given:
            return True
    grows = any(e.rows and all(map(gt, size_of(e.rows), size_of(e.start))) for e in attempts)
    refuses = any(re.match(r"raise\b", each.text) for each in failure.lines)
    is_paused = failure.cause == "no-change" and reach.has_rule and _may_be_paused(step)
    is_misread = failure.cause != "stale-buffer" and not run.is_replayed(run.generations[-2:])
    return bool(grows or refuses or is_paused or is_misread or failure.words == CYLINDER)


def may_be_padded(step: Step, attempts: list[Attempt]) -> bool:
    """As N + 2 rows are, in a program that speaks only of N, or a board with a torus inside."""
    named = {each for each in Context.of(step).constants if type(each) is int and each > 4}
    inner_sides = ({side - padding for side in step.size} for padding in (1, 2, 4))
    is_larger = any(map(named.issuperset, inner_sides)) and not named.issuperset(step.size)
    sound = [each for each in attempts if each.rows and min(size_of(each.rows)) > 4]
    insides = [Attempt(unframed(each.start), unframed(each.rows or [])) for each in sound]
    has_a_torus = insides and edges_followed(insides, step.rule) == "wrap"
    return bool((is_larger and step.reading.own_size) or has_a_torus)


def _may_be_paused(step: Step) -> bool:
    """Whether it has a window that waits for a person, or does too little to look at every cell."""
    surroundings, budget = step.program.surroundings, step.program.budget
    step.put_in(rows := random_rows(step.size, 0))
    before = budget.spent
    attempt(step.advance, rows)
    is_idle = budget.spent - before < 5 * math.prod(step.size)
    return is_idle or (surroundings.has_window and surroundings.listens)


def _confirms_the_reading(
    failure: Observation, found: Fit, run: OwnRun, attempts: list[Attempt]
) -> bool:
    """It is right on some kind of board or cell, or its own run goes wrong just as ours did."""
    step, program = found.step, found.step.program
    is_a_grid = isinstance(step.reading.format, Grid)  # A list of cells doesn't say where it ends.
    if failure.cause in ("rows-and-columns", "one-row", "in-place", "stale-buffer"):
        return True
    if found.level < Level.RIGHT_INSIDE and fates_of(attempts) and _may_lack_its_rule(step):
        return False
    error = next((each.error for each in attempts if each.error), None)
    if error and not isinstance(error, BadResultError | TooSlowError):
        line, own = crash_of(error, program.sources.values()).line, program.record.crash
        is_alike = own and (type(own.error), own.line) == (type(error), line)
        is_misspelled = isinstance(error, NameError) and is_unavoidable(program, error)
        return bool(is_alike or is_misspelled or (found.level >= Level.RIGHT_INSIDE and is_a_grid))
    if any(each.fault for each in attempts):
        return False
    if found.level >= Level.RIGHT_INSIDE and is_a_grid:
        return True
    if step.reading.is_passed_in:
        own_nodes = set(step.candidate.reach.nodes)
        is_half = any(is_rule_test(node) and node not in own_nodes for _, node in program.nodes())
        is_whole = run.generations or not (run.visits or is_half)
        return found.level == Level.RESEMBLES or (is_a_grid and bool(is_whole))
    # Experiments start from where the run ended, and its first generation may be a special one.
    goes_on = any(run.strays(a) and a.rows == b.start for a, b in pairwise(run.generations))
    return goes_on and run.is_replayed(run.generations[1:])


def _may_lack_its_rule(step: Step) -> bool:
    """A step that keeps to some other rule may have got that rule from us, or never got one."""
    program = step.program
    made_up = [e for e in program.surroundings.interference if e != OUR_CLOCK and "loop" not in e]
    values = (value for path, value in Context.of(step).values if path not in step.reading.inputs)
    is_unfilled = any(isinstance(value, list | set | dict) and not value for value in values)
    is_unused = step.candidate.key not in program.record.reached
    return bool(made_up or program.record.crash or (is_unfilled and is_unused))

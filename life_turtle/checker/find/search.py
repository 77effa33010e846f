"""Choosing the step from among the candidates."""

import ast

from ...basics.words import listed
from ..formats import Coordinates
from ..run.outline import STEP_NAME, Part, names_in, walk
from ..run.program import Program
from ..verdict import Task
from .bounds import with_whole_board
from .candidates import Candidate, is_for_one_cell, list_candidates, stated_candidates
from .fit import AGREEMENT_TO_RESEMBLE, Fit, Level, fates_of
from .readings import Readings
from .step import Step

_WORK_FOR_THE_SEARCH = 8_000_000


class NoStepError(Exception):
    # The likeliest function, and a way to watch it if it takes a board.
    function = ""
    something_to_watch: Step | None = None


def find_step(program: Program, task: Task, candidates: list[Candidate] | None = None) -> Fit:
    """`check` and `show` bring their one candidate with them."""
    stated = [] if candidates else stated_candidates(program, task.name)
    found = Readings(program, stated[0], task).as_stated() if len(stated) == 1 else None
    found = found or _search(program, task, candidates or list_candidates(program, task.name))
    if isinstance(found.step.reading.format, Coordinates):
        return found._replace(step=with_whole_board(found.step))
    return found


def _search(program: Program, task: Task, candidates: list[Candidate]) -> Fit:
    if task.name and not candidates:
        raise NoStepError(f"We found no function called {task.name} in it.")
    fits, limit = list[Fit](), program.budget.spent + _WORK_FOR_THE_SEARCH
    for candidate in candidates:
        passing = [each for each in fits if each.level == Level.RIGHT]
        if program.budget.spent > limit:
            break
        if passing and not _could_be_a_rival(program, candidate, passing):
            continue
        if fits and _is_beside_the_point(program, candidate, fits):
            continue
        if found := Readings(program, candidate, task).best():
            fits.append(found)
    if not (plausible := [each for each in fits if task.name or _is_plausible(program, each)]):
        error = NoStepError("We didn't find a way to give it a board and get the next one.")
        likely = (e for e in candidates if e.part and program.outline.could_be_step(e.part))
        error.function = next((each.name for each in likely if each.is_function), "")
        if len(fits) == 1 and fits[0].step.reading.is_passed_in:
            error.something_to_watch = fits[0].step
        raise error
    return _choose(program, plausible)


def _is_beside_the_point(program: Program, candidate: Candidate, fits: list[Fit]) -> bool:
    """Once there is a plausible step, code with neither the rule nor a likely name isn't tried."""
    is_unlikely = candidate.part and not program.outline.could_be_step(candidate.part)
    return bool(is_unlikely) and any(_is_plausible(program, each) for each in fits)


def _are_related(program: Program, one: Candidate, other: Candidate) -> bool:
    """Whether one is a part of the other."""
    a, b, contains = one.part, other.part, program.outline.contains
    return bool(a and b and (contains(a, b) or contains(b, a)))


def _could_be_a_rival(program: Program, candidate: Candidate, passing: list[Fit]) -> bool:
    """Once one passes, all that matters is whether the program has another step as well."""
    part = candidate.part
    if not part or any(_are_related(program, candidate, e.step.candidate) for e in passing):
        return False
    return bool(STEP_NAME.search(part.name)) or program.outline.reach(part).has_rule


def is_plainly_a_step(program: Program, part: Part | None) -> bool:
    """By its name and its text, whatever it does when it runs."""
    if not part or is_for_one_cell(part):
        return not part
    reach = program.outline.reach(part)
    if not STEP_NAME.search(part.name):
        return reach.has_rule and reach.loop_count > 1
    if reach.has_rule:  # A method with no loop, such as `Cell.step`, is about one cell.
        return reach.has_loop or not part.class_name
    # Without the rule it may be unfinished, unless its name is like `new_board`.
    takes_a_board = len(part.parameters) == 1 and not part.class_name
    is_unfinished = takes_a_board and not reach.has_loop and "new" not in part.name.lower()
    return is_unfinished or part.name in ("next_generation", "next_gen")


def _is_plausible(program: Program, found: Fit) -> bool:
    part, (level, agreement) = found.step.candidate.part, found.rank
    if level != Level.RESEMBLES or not part:
        return level >= Level.RESEMBLES or (bool(part) and is_plainly_a_step(program, part))
    is_close = agreement >= AGREEMENT_TO_RESEMBLE and program.outline.could_be_step(part)
    return is_close or found.step.candidate.reach.has_rule or bool(STEP_NAME.search(part.name))


def is_used(program: Program, part: Part | None) -> bool:
    """Whether running the file, and then clicking on things, could ever lead to it."""
    function = part and (part if part.is_function else part.function)
    if not function:
        return bool(part)
    # `game.update`, alone on its line, mentions the method but does nothing with it.
    idle = {node.value for _, node in program.nodes() if isinstance(node, ast.Expr)}
    functions, reached = program.outline.functions, list[Part]()
    # Python itself calls methods such as `__next__`.
    more = [each for name in functions if name.startswith("__") for each in functions[name]]
    nodes = list(walk(program.top_level))
    while nodes or more:
        for node in set(nodes) - idle:
            named = (each for name in names_in([node]) for each in functions.get(name, []))
            # `screen.update()` is no call of the program's own `update`.
            is_a_name = isinstance(node, ast.Name)
            more += (e for e in named if is_a_name or e.class_name or e.source.is_helper)
        nodes = [node for each in set(more) - set(reached) for node in each.nodes]
        reached, more = reached + more, []
    return function in reached or function.key in program.first_arguments


def _choose(program: Program, fits: list[Fit]) -> Fit:
    def rank(found: Fit) -> tuple[object, ...]:
        """Among those that are nothing like Life, a name says more than the kind of failure."""
        part, level = found.step.candidate.part, found.level
        is_named = bool(part and STEP_NAME.search(part.name))
        return (True, level) if level >= Level.RESEMBLES else (False, is_named, level)

    best = max(fits, key=rank)
    others = (e for e in fits if not _are_related(program, e.step.candidate, best.step.candidate))
    rivals = [e for e in others if e is not best and _is_a_failing_step(program, e)]
    # A finished sample says nothing about the function that the program really uses.
    used = [each for each in [best, *rivals] if is_used(program, each.step.candidate.part)]
    # But one that keeps to another rule may be there as a variation.
    is_a_variation = any(e.level == Level.RESEMBLES and fates_of(e.attempts) for e in used)
    if used and best not in used and not (is_a_variation and best.level == Level.RIGHT):
        return max(used, key=rank)
    if best.level == Level.RIGHT and rivals and best not in used:
        names = listed([each.step.candidate.name for each in [best, *rivals]], "or")
        error = NoStepError(f"The step may be {names}.")
        error.function = best.step.candidate.name * best.step.candidate.is_function
        raise error
    return best


def _is_a_failing_step(program: Program, found: Fit) -> bool:
    part = found.step.candidate.part
    is_named = bool(part and STEP_NAME.search(part.name)) and is_plainly_a_step(program, part)
    return found.level < Level.RIGHT and (found.level >= Level.RESEMBLES or is_named)

"""What the program's own run does with its step, and what it shows."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from ...basics.words import counted, listed
from ..find.search import is_used
from ..formats import Grid
from ..rows import Rows, live_cells
from ..run.libraries import OUR_CLOCK
from ..run.outline import Part
from ..verdict import Kind, Observation
from .own_run import VISITS_TO_BE_SURE, OwnRun

# Of a larger board, a program may show only a part.
_MOST_CELLS_SHOWN_WHOLE = 40 * 40
_WHICH_LINE = "Which line is meant to take the step, and does that line ever run?"
_MAY_BE_MEANT = ("that may be just what was meant",)


def observe_animation(run: OwnRun, *, has_failed: bool) -> list[Observation]:
    """The first trouble found. Most can't be told apart from those of a step that has failed."""
    looks = [_wrong_signature, _loop_without_it, _never_reached, _same_board]
    if not has_failed:
        looks += [_first_board, _broken_rule, _other_board, _same_picture, _over, _never_erased]
    return next(([seen] for look in looks for seen in look(run)), [])


def _fault(words: str, cause: str, hint: str = "", **more: Any) -> Observation:
    return Observation(Kind.RUN_FAILS, words, cause, hint, **more)


def _wrong_signature(run: OwnRun) -> Iterator[Observation]:
    for part in run.parts_around:
        count = run.step.program.surroundings.wrong_signatures.get((part.name, part.line.number))
        if count is not None:
            given = counted(count, "argument") + " after self" * bool(part.class_name)
            words = f"A key or a click would give {part.name} {given}, and that raises TypeError."
            hint = "How many parameters does it have, and how many does it need?"
            yield _fault(words, "crash", hint, lines=(part.line,))


def _loop_without_it(run: OwnRun) -> Iterator[Observation]:
    program, part = run.step.program, run.step.candidate.part
    if not part or run.is_handed_over:
        return
    is_reached, is_called = part.key in program.record.reached, is_used(program, part)
    if (
        program.surroundings.listens
        and not is_reached
        and (is_called or program.mentions("getattr"))
    ):
        return  # A person may choose it, in a way that we can't read off the text.
    for key, visits in program.record.visits.items():
        if visits and run.visits and run.visits[-1].moment > visits[0].moment:
            continue  # The step was taken after this loop had begun.
        loop = program.outline.parts[key]
        is_endless = loop.key in program.record.cut_short and program.never_leaves(loop)
        is_cut_off = is_endless and not is_reached
        if (loop not in run.parts_around or not is_called) and (
            is_cut_off or _is_frozen(run, loop)
        ):
            words = f"The code at {loop.line.place} runs again and again, and never takes the step."
            doubt = _MAY_BE_MEANT if is_called and not is_cut_off else ()
            yield _fault(words, "never-called", _WHICH_LINE, lines=(loop.line,), rests_on=doubt)


def _is_frozen(run: OwnRun, loop: Part) -> bool:
    """Whether it shows one picture of one board, time after time."""
    visits = run.step.program.record.visits[loop.key][1:]
    is_repeated = run.step.program.repeats(loop) or (loop.is_loop and not run.repeats)
    if not is_repeated or len(visits) < VISITS_TO_BE_SURE or not visits[0].before:
        return False
    first, *others = run.frames(visits)
    is_the_same = all(each == first for each in others) and visits[0].before == visits[-1].before
    return is_the_same and run.is_a_picture(first)


def _never_reached(run: OwnRun) -> Iterator[Observation]:
    program, part = run.step.program, run.step.candidate.part
    if not part or part.key in program.record.reached or isinstance(part.node, ast.If):
        return
    surroundings, record, is_called = program.surroundings, program.record, is_used(program, part)
    words = "We didn't see its own run get to the step."
    is_left_alone = not (surroundings.listens or record.crash or record.interference)
    is_over = surroundings.timers_at_mainloop is not None and not record.has_timers_left
    if is_left_alone and is_over and part.key not in record.visits:
        words = "Its own run never gets to the step, and leaves no timer or key to do so."
        yield _fault(words, "never-called", _WHICH_LINE)
    elif is_left_alone and (is_called or surroundings.has_window):
        yield _fault(words, "never-called", _WHICH_LINE, rests_on=_MAY_BE_MEANT)
    elif not is_called and (
        surroundings.has_window or any(e.name == "main" for e in run.parts_around)
    ):
        yield _fault(words, "never-called", rests_on=("other code may be meant to start it",))
    elif is_called or surroundings.shown:
        if record.interference:
            words += f" On the way, {[*record.interference][-1]}."
        elif surroundings.listens:
            words += " It may wait for a key or a click."
        yield Observation(Kind.RUN_UNSEEN, words)


def _same_board(run: OwnRun) -> Iterator[Observation]:
    first, *others = run.generations if run.repeats else [None]
    if not first or first.rows == first.start or any(each != first for each in others):
        return
    doubts = tuple(each for each in run.interference if each != OUR_CLOCK)
    if not run.is_an_animation:
        if OUR_CLOCK in run.interference or not any(run.frames(run.visits)):  # It times the step.
            return
        doubts += _MAY_BE_MEANT
    elif sum(isinstance(e, str) and bool(e) for e in run.frames(run.visits)[1]) >= 2 * len(
        first.start
    ):
        doubts += _MAY_BE_MEANT  # It may show one step, before and after, again and again.
    if run.step.program.surroundings.listens and _may_be_paused(run):
        doubts += ("it may be waiting for a key or a click",)
    words = (
        f"Its board never moves on. The step made a new one each time, but started from the same "
        f"old one {len(run.generations)} times in a row."
    )
    hint = "What has to happen to the new board before the next time around?"
    yield _fault(words, "dropped-result", hint, lines=run.call, rests_on=doubts)


def _may_be_paused(run: OwnRun) -> bool:
    """Whether a branch assigns to a board, as in `if playing: grid = new`."""
    program = run.step.program
    places = (place for each in run.loops for place in program.record.visits[each.key][0].before)
    branches = (
        each.node for each in program.outline.parts.values() if isinstance(each.node, ast.If)
    )
    assignments = (e for each in branches for e in ast.walk(each) if isinstance(e, ast.Assign))
    targets = (
        ast.unparse(e).removesuffix("[:]").split(".")[-1] for a in assignments for e in a.targets
    )
    return not {place.path[-1] for place in places}.isdisjoint(targets)


def _first_board(run: OwnRun) -> Iterator[Observation]:
    grid, first = run.step.reading.format, run.visits[0] if run.visits else None
    if not (first and run.start in first.before and isinstance(grid, Grid)):
        return
    theirs, needed = set(chain(*first.before[run.start])), {grid.dead, grid.alive}
    if len(theirs) != 2:  # While it is empty, no harm is done.
        return
    # That does no harm unless single cells are then set, which sets whole columns.
    set_up = {node for _, node in run.step.program.nodes()} - set(run.step.candidate.reach.nodes)
    stores = (e for e in set_up if isinstance(e, ast.Subscript) and isinstance(e.ctx, ast.Store))
    if run.start in first.shared_rows and any(isinstance(e.value, ast.Subscript) for e in stores):
        words = "All the rows of its first board are one and the same list."
        yield _fault(words, "shared-rows", "How could each row get a list of its own?")
    # As with "1" for 1. The step must have made nothing of it, or else it may take both kinds.
    after = first.after.get(run.end, [])
    is_lost = after == first.before[run.start] or len(set(chain(*after))) == 1
    is_plain = not grid.row_end and {*map(type, theirs)} <= {str, int}
    if theirs != needed and is_plain and is_lost and not run.step.program.record.interference:
        has, needs = (listed(sorted(map(repr, each))) for each in (theirs, needed))
        words = f"The cells of its first board are {has}, but the step works with {needs}."
        yield _fault(words, "cell-values")


def _broken_rule(run: OwnRun) -> Iterator[Observation]:
    strays = list(map(run.strays, run.generations))
    uses_chance = any(run.step.program.outline.reach(each).uses_chance for each in run.loops)
    is_spoiled = run.repeats and any(strays) and not uses_chance
    if is_spoiled or (strays and all(strays) and not any(run.life_seen())):
        words = "In its own run, we didn't find the next generation after the step."
        yield _fault(words, "unknown", lines=run.call, rests_on=("we may have misread it",))


def _other_board(run: OwnRun) -> Iterator[Observation]:
    if not run.is_an_animation:
        return
    cells = run.live_cells_before_and_after()
    (old, made), (used, _) = cells[1:3]
    is_taken_up = any(after == before for _, after in cells for before, _ in cells)
    # A few cells may be sprinkled on between generations.
    is_another = 2 * len(made ^ used) > len(made | used) or made != used == old | made
    if is_another and not is_taken_up:
        words = "A generation starts from another board than the last one made."
        hint = "Follow the new board from the end of one generation to the start of the next."
        yield _fault(words, "loop", hint, lines=run.call, rests_on=_MAY_BE_MEANT)


def _same_picture(run: OwnRun) -> Iterator[Observation]:
    surroundings, generations = run.step.program.surroundings, run.generations
    if not run.repeats or any(each.start == each.rows for each in generations):
        return
    first, *others = run.frames(run.visits)[1:] or [[]]
    if not others or any(each != first for each in others):
        return
    start, text = generations[0].start, [each for each in first if isinstance(each, str)]
    population, cells = len(live_cells(start)), len(start) * len(start[0])
    # The text may be of its first board if it has one mark for each live cell, or for every cell.
    may_be_its_board = run.is_a_picture(text) and {population, cells} & {
        *Counter("".join(text)).values()
    }
    doubts = tuple(each for each in run.interference if each != OUR_CLOCK)
    if may_be_its_board and len(text) == len(first) and not _shows_row_by_row(text, start):
        doubts += _MAY_BE_MEANT  # It may be some other board, such as a goal to reach.
    hint = "Which board is drawn, and is it drawn again after each step?"
    is_sure = (
        may_be_its_board or len(first) - len(text) > population
    ) and cells <= _MOST_CELLS_SHOWN_WHOLE
    if surroundings.hidden and not first and run.is_an_animation:
        is_sure = not any(map(run.step.program.mentions, (".update", "update()", "flip(", "wait_")))
        hint = "It is drawn, but not shown. What has to be called after each drawing?"
    if is_sure:
        words = (
            "Its picture stayed the same from one generation to the next, while its board changed."
        )
        yield _fault(words, "loop", hint, rests_on=doubts)
    elif surroundings.has_window and (
        run.is_an_animation or run.visits[0].marks < run.visits[-1].marks
    ):
        words = "Its board changed, and we saw no cell change in its window."
        yield _fault(words, "loop", hint, rests_on=("we may have missed it",))


def _shows_row_by_row(text: list[str], board: Rows) -> bool:
    """Whether some mark comes as often in each line as live cells do in each row."""
    populations = [sum(row) for row in board if any(row)]
    marks = set("".join(text))
    return any([line.count(m) for line in text if m in line] == populations for m in marks)


def _over(run: OwnRun) -> Iterator[Observation]:
    """A window that stands still or closes, though no count has run out."""
    surroundings, record, count = (
        run.step.program.surroundings,
        run.step.program.record,
        len(run.visits),
    )
    if not count or record.cut_short or not surroundings.has_window:
        return
    hint = "A timer needs the function itself, to call later. What sets one for each next step?"
    if record.recursive_call and not record.timer_rounds:
        words = "Each generation is called from inside the last one, and no timer is ever set."
        yield _fault(words, "loop", hint, lines=(record.recursive_call,), rests_on=_MAY_BE_MEANT)
    elif surroundings.timers_at_mainloop is None:
        if record.has_timers_left and not run.step.program.mentions("FuncAnimation"):
            words = "It sets a timer, but ends without calling done() or mainloop()."
            yield _fault(words, "loop", rests_on=("in IDLE, its window would go on",))
    elif count < VISITS_TO_BE_SURE and not (
        record.has_timers_left
        or (surroundings.listens and run.is_handed_over and not record.timer_rounds)
    ):
        words = f"It takes only {counted(count, 'step')}, and has no timer set for another."
        yield _fault(words, "loop", hint, rests_on=_MAY_BE_MEANT)


def _never_erased(run: OwnRun) -> Iterator[Observation]:
    pairs = pairwise(run.visits)
    if run.repeats and all(a.marks < b.marks and a.erasures == b.erasures for a, b in pairs):
        yield Observation(
            Kind.NOTE, "It clears nothing between one generation's drawing and the next."
        )

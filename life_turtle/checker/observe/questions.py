"""A step that is right may still be used wrongly. We can't know what was meant, so we ask."""

from collections.abc import Iterator

from ..find.search import is_used
from ..formats import Grid
from ..run.budget import Stopped
from ..verdict import Certainty, Kind, Observation
from .own_run import OwnRun


def question_about(run: OwnRun) -> list[Observation]:
    """The first, if there is any."""
    looks = _never_takes_the_step, _breaks_the_rule, _stands_still
    return next(([seen] for look in looks for seen in look(run)), [])


def _question(words: str, cause: str) -> Observation:
    words = f"{words} Did you mean that?"
    return Observation(Kind.RUN_FAILS, words, cause, certainty=Certainty.UNCERTAIN)


def _never_takes_the_step(run: OwnRun) -> Iterator[Observation]:
    program, step = run.step.program, run.step.candidate.part
    record, surroundings = program.record, program.surroundings
    # Only functions and loops are recorded, and not branches.
    recorded = (e for e in [step, *step.ancestors] if e.is_function or e.is_loop) if step else None
    if not (part := recorded and next(recorded, None)) or part.key in record.reached:
        return
    is_called = is_used(program, part) or program.mentions("getattr")
    was_stopped = record.crash and isinstance(record.crash.error, Stopped)
    loops = (key for key, laps in record.visits.items() if len(laps) > 2)
    has_looped = any(program.repeats(program.outline.parts[key]) for key in loops)
    goes_on = has_looped or record.cut_short or record.has_timers_left or was_stopped
    may_wait_for_a_person = surroundings.listens and is_called
    if goes_on and not may_wait_for_a_person:
        yield _question("Its own run went on and on without taking the step.", "never-called")
    elif surroundings.has_window and not (may_wait_for_a_person or record.interference):
        yield _question("Its own run opened a window, and took no step.", "never-called")
    elif surroundings.has_window or (is_called and surroundings.moment):
        yield Observation(Kind.RUN_UNSEEN, "We didn't see its own run get to the step.")


def _breaks_the_rule(run: OwnRun) -> Iterator[Observation]:
    grid, first = run.step.reading.format, next(iter(run.finished_visits), None)
    if first and run.start in first.shared_rows and run.sets_single_cells:
        yield _question("All the rows of its first board are one and the same list.", "shared-rows")
    elif any(map(run.strays, run.generations)):
        yield _question("In its own run, a step didn't give the next generation.", "unknown")
    elif first and isinstance(grid, Grid) and len(run.generations) < len(run.finished_visits):
        words = f"Its own board holds other values than {grid.dead!r} and {grid.alive!r}."
        yield _question(words, "cell-values")


def _stands_still(run: OwnRun) -> Iterator[Observation]:
    if not run.repeats or any(each.start == each.rows for each in run.generations):
        return
    (first, *others), frames = run.generations, run.frames()[1:]
    if all(each == first for each in others):
        is_only_timed = not any(frames) and all(loop.is_counting for loop in run.loops)
        words = f"Its step started from the same board {len(run.generations)} times in a row."
        yield from [] if is_only_timed else [_question(words, "dropped-result")]
    elif frames[1:] and run.is_a_picture(frames[0]) and all(each == frames[0] for each in frames):
        words = f"Its picture stayed the same for {len(frames)} generations, but its board didn't."
        yield _question(words, "loop")

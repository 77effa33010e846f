"""The stages of a check, one after another."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .find.candidates import candidate_for
from .find.search import NoStepError, find_step
from .observe.mistakes import OUT_OF_TIME
from .observe.parts import NOTHING_DONE
from .observe.witnesses import Judgment, judge, without_a_step
from .repair.lines import locate
from .run.budget import Budget
from .run.program import Program
from .run.source import USING, UnreadableError
from .run.watchdog import TimeUp
from .verdict import Mistake, Task, Verdict, unchecked


def judge_program(program: Program, task: Task) -> Judgment:
    if program.source and program.source.using:
        task = replace(task, name=USING)
    try:
        return judge(find_step(program, task), task)
    except NoStepError as error:
        judgment = without_a_step(program, task, Mistake("", str(error), error.advice))
        return judgment._replace(step=error.something_to_watch)
    except TimeUp:
        return without_a_step(program, task, OUT_OF_TIME)


def judge_function(function: Callable[[Any], object], task: Task) -> Judgment:
    """A function in this very process enters at `find`, as the only candidate."""
    program, task = Program(None, Budget()), replace(task, name="the function")
    judgment = judge(find_step(program, task, [candidate_for(function)]), task)
    *_, verdict = locate(program, judgment)
    return judgment._replace(verdict=verdict)


def verdict_on_unreadable(error: UnreadableError, task: Task) -> Verdict:
    verdict = replace(unchecked(str(error), cause=error.cause, line=error.line), task=task)
    if task.name and error.cause == "syntax":  # The step that was asked for can't even start.
        return replace(verdict, status="wrong", name="the program", parts=NOTHING_DONE)
    return verdict

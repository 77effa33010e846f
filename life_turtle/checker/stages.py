"""Running, finding and observing, one after another."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from .decide import decide
from .find.candidates import candidate_for
from .find.fit import Fit
from .find.search import NoStepError, find_step
from .find.step import Step
from .observe.certainty import not_written, with_what_it_rests_on
from .observe.crashes import observe_crash, observe_syntax_error
from .observe.experiment import Experiment
from .observe.own_run import OwnRun
from .observe.questions import observe_animation
from .run.budget import Budget
from .run.outline import STEP_NAME
from .run.program import MAIN, Program, run_program
from .run.source import USING, Source
from .run.state import Options
from .verdict import Kind, Observation, Task, Verdict


@dataclass
class Check:
    """One program, and all that has been seen of it."""

    program: Program
    task: Task
    observations: list[Observation]
    step: Step | None = None

    @property
    def verdict(self) -> Verdict:
        name, parts = (
            (self.step.candidate.name, self.step.candidate.reach.parts) if self.step else ("", [])
        )
        sources = [part.source for part in parts] or self.program.sources.values()
        return replace(
            decide(self.task, name, self.observations), files=frozenset(e.path for e in sources)
        )

    def first(self, *kinds: Kind) -> Observation | None:
        return next((each for each in self.observations if each.kind in kinds), None)


def check_program(source: Source, task: Task, budget: Budget, options: Options) -> Check:
    try:
        program = run_program(source, budget, options)
    except SyntaxError as error:
        edited = source._replace(text=options.edited.get(source.path, source.text))
        program = Program(None, budget, options)
        program.source, program.sources[MAIN] = source, edited
        return Check(program, task, [observe_syntax_error(edited, error)])
    try:
        return observe(find_step(program, task), task)
    except NoStepError as error:
        seen = [*observe_crash(program), Observation(Kind.NO_STEP, str(error))]
        if not any(part.has_rule for part in program.outline.parts.values()):
            seen = [e._replace(assumes=("we found no Game of Life in it",)) for e in seen]
        parts = program.outline.parts.values()
        named = (e for e in parts if e.name == task.name.split(".")[-1] or STEP_NAME.search(e.name))
        if (part := next(named, None)) and part.is_empty and not any(e.has_rule for e in parts):
            seen = [not_written(part)]
        elif not program.trees[MAIN].body:
            seen = [Observation(Kind.RUN_FAILS, "It has no code yet.", "not-written", slips=5)]
        return Check(program, task, seen, error.something_to_watch)


def observe(found: Fit, task: Task) -> Check:
    step, experiment = found.step, Experiment(found.step, task)
    seen, run = experiment.observations(), OwnRun(step)
    if has_failed := seen[0].kind is Kind.STEP_FAILS:
        seen[0] = with_what_it_rests_on(seen[0], found, run, experiment.attempts)
    seen += (crashes := observe_crash(step.program))
    if not (crashes or task.name == USING):  # The code of --using is no part of its own run.
        seen += observe_animation(run, has_failed=has_failed)
    return Check(step.program, task, seen, step)


def check_function(function: Callable[[Any], object], task: Task) -> Check:
    """A function in this very process has no run of its own, and is the only candidate."""
    program, task = Program(None, Budget()), replace(task, name="the function")
    step = find_step(program, task, [candidate_for(function)]).step
    return Check(program, task, Experiment(step, task).observations(), step)

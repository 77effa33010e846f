"""Running, finding and observing, one after another."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from .decide import decide
from .find.candidates import candidate_for
from .find.fit import Fit
from .find.search import NoStepError, find_step
from .find.step import Step
from .observe.certainty import with_its_certainty
from .observe.crashes import observe_crash, observe_syntax_error
from .observe.experiment import Experiment
from .observe.own_run import OwnRun
from .observe.questions import question_about
from .run.budget import Budget
from .run.program import MAIN, Program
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
    # With no step, the function that comes nearest to being one.
    function: str = ""

    @property
    def verdict(self) -> Verdict:
        found = self.step.candidate if self.step else None
        verdict = decide(self.task, found.name if found else "", self.observations)
        sources = [part.source for part in found.reach.parts] if found else []
        files = frozenset(source.path for source in sources or self.program.sources.values())
        function = found.name * found.is_function if found else self.function
        return replace(verdict, files=files, function=function * (self.task.name != USING))

    def first(self, *kinds: Kind) -> Observation | None:
        return next((each for each in self.observations if each.kind in kinds), None)


def check_program(source: Source, task: Task, budget: Budget, options: Options) -> Check:
    try:
        program = Program(source, budget, options)
    except SyntaxError as error:
        edited = source._replace(text=options.edited.get(source.path, source.text))
        program = Program(None, budget, options)
        program.source, program.sources[MAIN] = source, edited
        return Check(program, task, [observe_syntax_error(edited, error)])
    try:
        return observe(find_step(program, task), task)
    except NoStepError as error:
        words = str(error) if program.trees[MAIN].body else "It has no code."
        seen = [*observe_crash(program), Observation(Kind.NO_STEP, words)]
        return Check(program, task, seen, error.something_to_watch, error.function)


def observe(found: Fit, task: Task) -> Check:
    step, experiment = found.step, Experiment(found.step, task)
    seen, run = experiment.observations(), OwnRun(step)
    if seen[0].kind is Kind.STEP_FAILS:
        seen[0] = with_its_certainty(seen[0], found, run, experiment.attempts)
    seen += (crashes := observe_crash(step.program))
    # The code of --using is no part of its own run.
    if seen[0].kind is Kind.STEP_PASSES and not crashes and task.name != USING:
        seen += question_about(run)
    return Check(step.program, task, seen, step)


def check_function(function: Callable[[Any], object], task: Task) -> Check:
    """A function in this very process has no run of its own, and is the only candidate."""
    program, task = Program(None, Budget(), Options()), replace(task, name="the function")
    step = find_step(program, task, [candidate_for(function)]).step
    return Check(program, task, Experiment(step, task).observations(), step)

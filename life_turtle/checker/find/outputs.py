"""Trying a step, and looking for the next generation everywhere that it could have been left."""

from contextlib import suppress
from functools import partial
from typing import Any

from ..rows import Attempt, BadResultError, Rows, attempt, size_of
from ..run.variables import ARGUMENTS, RESULT, Path
from .fit import AGREEMENT_TO_RESEMBLE, Fit, Level, fit_of
from .step import RETURNED, Step


def with_best_output(step: Step, boards: list[Rows]) -> Fit:
    results: dict[Path, list[Attempt]] = {}
    for start in boards:
        try:
            step.put_in(start)
            before = {} if results else _boards_in(step, [ARGUMENTS, *step.scopes_around])
            step.run(size_of(start))
        except (Exception, SystemExit) as error:
            if not results:
                return Fit(step, [Attempt(start, error=error)], Level.CRASHES)
            for attempts in results.values():
                attempts.append(Attempt(start, error=error))
            continue
        results = results or {path: [] for path in _outputs(step, before)}
        for path, attempts in results.items():
            attempts.append(attempt(partial(step.read_out, output=path), start))
    fits = [fit_of(step.with_reading(output=path), each) for path, each in results.items()]
    best = max(fits, key=lambda each: each.level)
    # A board of counts follows some rule too, but that doesn't make it the next generation.
    return best if best.agreement >= AGREEMENT_TO_RESEMBLE else fits[0]


def _boards_in(step: Step, scopes: list[str]) -> dict[Path, Any]:
    """A copy of each board that is laid out as the step's is, by its path."""
    copies = {}
    for path, value in step.program.scopes.values_in(scopes, step.candidate.names | {"cells"}):
        if not isinstance(value, int | float | str | None):
            with suppress(BadResultError, AttributeError, LookupError, TypeError):
                copies[path] = step.reading.format.copy_of(value)
    return copies


def _outputs(step: Step, before: dict[Path, Any]) -> list[Path]:
    """The boards that the step returned or changed, likeliest first."""
    inputs, after = step.reading.inputs, _boards_in(step, [RESULT, ARGUMENTS, *step.scopes_around])
    changed = [path for path in after if after[path] != before.get(path)]
    if step.reading.is_stated:
        changed = [path for path in changed if path in (RETURNED, *inputs)]
    changed.sort(key=lambda path: (path[0] != RESULT, path not in inputs))
    return changed or [RETURNED if step.reading.is_passed_in else inputs[0]]

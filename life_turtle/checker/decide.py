"""From observations to right, wrong or unchecked. Nothing else decides that."""

from collections.abc import Iterable

from .verdict import FAILURES, Kind, Observation, Task, Verdict


def decide(task: Task, name: str, observations: Iterable[Observation]) -> Verdict:
    seen = sorted(observations, key=lambda each: each.kind.value)
    is_confirmed = bool(task.name) or any(each.kind is Kind.REPAIR for each in seen)
    seen = [each if is_confirmed else _with_its_guesses(each) for each in seen]
    failures = [each for each in seen if each.kind in FAILURES]
    if any(not each.rests_on for each in failures):
        return Verdict("wrong", task, name, _told(seen))
    if any(each.kind is Kind.STEP_PASSES for each in seen) and not failures:
        return Verdict("right", task, name, _told(seen))
    return Verdict("unchecked", task, name, _told(seen))


def unchecked(reason: str) -> Verdict:
    return decide(Task(), "", [Observation(Kind.NO_STEP, reason)])


def _with_its_guesses(observation: Observation) -> Observation:
    return observation._replace(rests_on=observation.rests_on + observation.assumes)


def _told(seen: list[Observation]) -> tuple[Observation, ...]:
    """A crash is told once. What a step did with our boards would mislead if we misread it."""
    told: list[Observation] = []
    for each in seen:
        if (
            each.kind is Kind.STEP_FAILS
            and each.cause == "crash"
            and any(e.lines == each.lines and (each.rests_on or not e.rests_on) for e in told)
        ):
            each = Observation(Kind.NO_STEP, "", size=each.size)
        if each.kind in (Kind.STEP_FAILS, Kind.OTHER_EDGES) and each.rests_on:
            words = f"We gave the step a board and didn't get the next one, but {each.rests_on[0]}."
            return (*told, Observation(Kind.NO_STEP, words, size=each.size))
        told.append(each)
    return tuple(told)

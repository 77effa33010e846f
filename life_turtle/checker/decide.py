"""From observations to right, wrong or unchecked. Nothing else decides that."""

from collections.abc import Iterable

from .verdict import FAILURES, Certainty, Kind, Observation, Task, Verdict


def decide(task: Task, name: str, observations: Iterable[Observation]) -> Verdict:
    seen = sorted(observations, key=lambda each: each.kind.value)
    is_repaired = any(each.kind is Kind.REPAIR for each in seen)
    told: list[Observation] = []
    for each in seen:
        if each.certainty is Certainty.IF_REPAIRED and is_repaired:
            each = each._replace(certainty=Certainty.CERTAIN)
        if each.certainty is Certainty.CERTAIN:
            is_told = each.cause == "crash" and any(each.lines == other.lines for other in told)
            told.append(Observation(Kind.NO_STEP, "", size=each.size) if is_told else each)
        elif each.kind is Kind.RUN_FAILS:  # It is told as a fact, with no line to look at.
            told.append(each._replace(hint="", lines=(), evidence=None))
        else:  # What a step did with our boards would mislead, if we have misread it.
            words = f"We tried {name} on boards of our own, and didn't find the next generation."
            told = [other for other in told if other.kind is not Kind.STEP_PASSES]
            told.append(Observation(Kind.NO_STEP, words, size=each.size))
            break
    failures = [each for each in told if each.kind in FAILURES]
    if any(each.certainty is Certainty.CERTAIN for each in failures):
        return Verdict("wrong", task, name, tuple(told))
    is_right = any(each.kind is Kind.STEP_PASSES for each in told) and not failures
    return Verdict("right" if is_right else "unchecked", task, name, tuple(told))


def unchecked(reason: str) -> Verdict:
    return decide(Task(), "", [Observation(Kind.NO_STEP, reason)])

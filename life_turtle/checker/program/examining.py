"""From a learner's file to a verdict: the four stages in turn, and then what may be said."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from ...basics.rule import Rule
from ...basics.words import listed
from ..edges import edges_followed, right_answer
from ..find.bounds import NEAR_ORIGIN
from ..find.candidates import SURELY_A_STEP
from ..find.step import Bench, ProgramStep, TooSlowError
from ..formats import Coordinates, Grid
from ..judging import judge
from ..likeness import RESEMBLES, RIGHT
from ..process import Task
from ..rows import NoResultError, Rows, Step, attempt, describe_size, size_of
from ..run.program import Program
from ..run.source import USING, Source, UnreadableError
from ..trials import live_cells
from ..verdict import Verdict, unchecked
from .certainty import doubts
from .choosing import choose, try_candidates
from .describing import advice, is_unwritten, name_of, not_found, what_was_found
from .experiment import Experiment, Finding, padded
from .main_loop import spoiled
from .sizes import Subject, sized

_ANOTHER_NUMBER = 7


class Examination(NamedTuple):
    verdict: Verdict
    subject: Subject | None = None
    # How many generations it takes to see the mistake.
    generations: int = 1
    # The functions that the step calls.
    called: frozenset[str] = frozenset()


def examine(source: Source, task: Task) -> Examination:
    task = replace(task, name=USING) if source.using else task
    try:
        program = Program(source)
        found = _examine_run(program, task)
        wants_arguments = program.errors and ("argv" in source.text or "argparse" in source.text)
        for count in (1, 2, 3) if wants_arguments else ():
            if found.verdict.status == "unchecked":
                rerun = Program(source, arguments=[str(program.number)] * count)
                other = _examine_run(rerun, task) if not rerun.errors else found
                program, found = (
                    (rerun, other) if other.verdict.status != "unchecked" else (program, found)
                )
    except UnreadableError as error:
        return Examination(unchecked(str(error), "Mend that, and check it again."))
    has_guessed = program.pretense.has_invented_numbers or program.arguments
    if found.verdict.status == "wrong" and not found.verdict.has_other_edges and has_guessed:
        # The mistake might come of a number that we made up, so make up another.
        arguments = [str(_ANOTHER_NUMBER)] * len(program.arguments)
        other = _examine_run(Program(source, number=_ANOTHER_NUMBER, arguments=arguments), task)
        if other.verdict.mistake != found.verdict.mistake:
            reason = f"What {found.verdict.name} does depends on answers that had to be made up."
            return Examination(unchecked(reason, advice(program, [])))
    return found


def _examine_run(program: Program, task: Task) -> Examination:
    bench = Bench(program)
    experiment = Experiment(bench, task.rule, task.size)
    findings = try_candidates(bench, experiment, task.name)
    written = [each for each in findings if not is_unwritten(each.part)]
    chosen = choose(bench, written, is_named=bool(task.name))
    if not chosen:
        # Something that isn't Life at all can still be watched, with --step.
        is_meant = task.name or len(written) == 1
        runnable = (
            e for e in written if e.plan.output and (is_meant or SURELY_A_STEP.search(e.part.name))
        )
        subject = next((sized(bench, each, task.rule, task.size) for each in runnable), None)
        return Examination(not_found(program, findings, task.name), subject)
    if len(chosen) > 1:
        names = listed([name_of(each.part) for each in chosen], "or")
        reason = f"It is unclear whether the step is {names}."
        return Examination(unchecked(reason, advice(program, [each.part for each in chosen])))
    finding = _without_ghost_cells(experiment, chosen[0], task.rule)
    subject = sized(bench, finding, task.rule, task.size)
    verdict, generations = _judged(subject, finding, task), 1
    found = what_was_found(finding.part, subject.step.plan, verdict.size)
    if verdict.status == "right" or verdict.has_other_edges:
        if not task.name and (later := spoiled(bench, finding, findings, verdict)):
            verdict, plan, generations = later
            subject = Subject(loop := ProgramStep(bench, plan), [loop.size])
    elif doubt := _doubt_about(subject, finding, verdict, task):
        reason = f"{name_of(finding.part)} seems to be the step, but {doubt}."
        return Examination(unchecked(reason, advice(program, [finding.part])), subject)
    verdict = replace(
        verdict, name=name_of(finding.part), found=found, path=finding.part.source.path
    )
    return Examination(verdict, subject, generations, frozenset(finding.called))


def _judged(subject: Subject, finding: Finding, task: Task) -> Verdict:
    step: Step = subject.step
    form, sizes = subject.step.plan.form, subject.sizes
    is_endless = isinstance(form, Coordinates) and form.is_endless
    if not (finding.plan.output or finding.error):
        step = _raise_no_result
    elif finding.attempts[0].rows and finding.attempts[0].fault and _grows(finding, task.rule):
        step, is_endless = _Growing(step, task.rule), True
    verdict = judge(step, task.rule, task.edges, sizes, is_endless=is_endless)
    if is_endless:
        verdict = replace(verdict, size=None)
    elif form == NEAR_ORIGIN:  # Its edges were never found.
        verdict = replace(verdict, size=None, edges="")
    if sizes and len(sizes) > 1 and verdict.edges and not task.size and not is_endless:
        evidence = (
            verdict.status == "right" and judge(step, task.rule, verdict.edges, None).evidence
        )
        if evidence:
            shape = describe_size(size_of(evidence.start))
            note = (
                f"It was judged on the shapes of board that it makes. On {shape} it would go wrong."
            )
            return replace(verdict, notes=(note,))
    return verdict


def _raise_no_result(rows: Rows) -> Rows:
    raise NoResultError


@dataclass
class _Growing:
    """A step whose board grows or shrinks to fit the life on it, as on an endless plane."""

    step: Step
    rule: Rule

    def __call__(self, rows: Rows, /) -> Rows:
        blank = [0] * (len(rows[0]) + 2)
        wanted = right_answer([blank, *([0, *row, 0] for row in rows), blank], self.rule, "clipped")
        given = self.step(rows) if live_cells(wanted) else wanted
        is_right = _shape(given) == _shape(wanted)
        return right_answer(rows, self.rule, "clipped") if is_right else given


def _shape(rows: Rows) -> set[tuple[int, int]]:
    cells = live_cells(rows)
    return {(row - cells[0][0], col - cells[0][1]) for row, col in cells}


def _grows(finding: Finding, rule: Rule) -> bool:
    start, rows, _ = finding.attempts[0]
    return _Growing(lambda _: rows or [], rule)(start) is not rows


def _without_ghost_cells(experiment: Experiment, finding: Finding, rule: Rule) -> Finding:
    """One way to wrap is to copy each edge into a ring around the real board."""
    if not RESEMBLES <= finding.likeness < RIGHT or not isinstance(finding.plan.form, Grid):
        return finding
    inner = experiment.observe(padded(finding.plan, (1, 1)))
    is_torus = inner.likeness == RIGHT and edges_followed(inner.attempts, rule) == "wrap"
    return inner if is_torus else finding


def _doubt_about(subject: Subject, finding: Finding, verdict: Verdict, task: Task) -> str:
    evidence = verdict.evidence
    if evidence and finding.plan.output:
        again = attempt(subject.step, evidence.start)
        if isinstance(again.error, TooSlowError):
            return "it takes too long on some boards. Does a loop never end"
        if again.rows != evidence.given:
            return "it gives different answers for the same board"
        start, rows, _ = finding.attempts[0]
        if finding.likeness < RESEMBLES and rows == [
            row[1:-1] for row in right_answer(start, task.rule, "clipped")[1:-1]
        ]:
            return "it gives back only the inside of the board"
    return next(doubts(subject.step.bench, finding, verdict.cause, bool(task.name)), "")

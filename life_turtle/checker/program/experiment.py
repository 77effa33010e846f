"""Stage 4: put cells into a board, run a candidate, and read every board back."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from ...basics.geometry import Box
from ...basics.rule import Rule
from ..edges import with_border
from ..find.arguments import Invention
from ..find.candidates import inventions
from ..find.readings import Context, Slot, find_boards, paddings, readings, values_on
from ..find.step import ARGUMENTS, Bench, Plan, ProgramStep, TooSlowError
from ..formats import COORDINATE_KINDS, Coordinates, Grid
from ..likeness import RESEMBLES, RIGHT, likeness, sample_boards
from ..rows import Attempt, BadResultError, Rows, Size, attempt, size_of
from ..run.outline import Part, names_in
from ..run.variables import Path
from ..run.watchdog import WATCHDOG
from ..trials import SMALLEST_SIDE

_SECONDS_A_CANDIDATE = 3
_MOST_READINGS, _MOST_BOARDS_IN_A_SAMPLE = 12, 30


@dataclass
class Finding:
    """What came of one plan."""

    part: Part
    plan: Plan
    attempts: list[Attempt]
    likeness: float = 0
    # How many different boards it changed or returned.
    outputs: int = 0
    # The functions that ran, and what the stand-ins that were used as values stood for.
    called: set[str] = field(default_factory=set)
    relied_on: set[str] = field(default_factory=set)

    @property
    def error(self) -> BaseException | None:
        return self.attempts[0].error

    @property
    def is_telling(self) -> bool:
        """A tiny board that a function was tried on says less than one of our own would."""
        return len(self.attempts) <= _MOST_BOARDS_IN_A_SAMPLE

    @property
    def is_in_place(self) -> bool:
        """Whether the next generation ends up where the last one was, ready to go on from."""
        return bool(self.plan.output and self.plan.output.path == self.plan.inputs[0].path)


class Experiment:
    def __init__(self, bench: Bench, rule: Rule, size: Size | None) -> None:
        self._bench, self._rule, self._size = bench, rule, size
        self._deadline = 0.0
        # The candidates that there wasn't time to try in every way.
        self.unfinished: set[Part] = set()

    def _is_out_of_time(self, part: Part) -> bool:
        if WATCHDOG.seconds > self._deadline:
            self.unfinished.add(part)
        return WATCHDOG.seconds > self._deadline

    def on_own_boards(self, part: Part) -> list[Finding]:
        """Try the candidate on the boards that the program itself has made."""
        self._deadline = WATCHDOG.seconds + _SECONDS_A_CANDIDATE
        findings = self._try_boards(Plan(part.key))
        if findings and not any(each.plan.output or each.error for each in findings):
            for switch in islice(self._switches(part), 4):  # Perhaps it is paused.
                findings += self._try_boards(Plan(part.key, switch=switch))
        return findings

    def on_new_boards(self, part: Part) -> list[Finding]:
        findings: list[Finding] = []
        with suppress(Exception, SystemExit):
            ProgramStep(self._bench, Plan(part.key)).prepare()
        for made in inventions(self._bench.program, part, self._bench.context(part), self._size):
            findings += self._try_boards(Plan(part.key, made))
            if _best(findings) == RIGHT or _has_hung(findings) or self._is_out_of_time(part):
                return findings
        # A function that always gives back the same size may be written for that size.
        for odd in [each for each in findings if each.attempts[0].rows and each.attempts[0].fault][
            :1
        ]:
            made = odd.plan.invention._replace(size=size_of(odd.attempts[0].rows or []))
            findings = self._try_boards(Plan(part.key, made)) + findings
        return findings

    def _switches(self, part: Part) -> Iterator[Path]:
        tests = (node.test for node in part.nodes if isinstance(node, ast.If))
        names = names_in(each for test in tests for each in ast.walk(test))
        values = self._bench.context(part).values
        return (path for path, value in values if isinstance(value, bool) and path[-1] in names)

    def _try_boards(self, plan: Plan) -> list[Finding]:
        step = ProgramStep(self._bench, plan)
        try:
            step.prepare()
        except (Exception, SystemExit) as error:
            return [Finding(step.part, plan, [Attempt([], error=error)])]
        context, findings = self._bench.context(step.part), list[Finding]()
        boards = _distinct(find_boards(context))
        tries = [
            (slot, list(self._readings(slot, board, context, plan.invention)))
            for slot, board in boards
            if _is_wanted(slot, plan.invention)
        ]
        for slot, forms in tries:
            for form in forms:
                first = Slot(slot.path, form)
                found = self._try_with_companions(plan, first, boards, context)
                findings += found
                if _has_hung(found) or any(e.likeness == RIGHT and e.is_in_place for e in found):
                    return findings
                if _best(found) >= RESEMBLES:
                    break
                if self._is_out_of_time(step.part):
                    return findings
            if _best(findings) == RIGHT and step.part.is_function:
                break
        return findings

    def _readings(
        self, slot: Slot, board: object, context: Context, made: Invention
    ) -> Iterator[Grid | Coordinates]:
        if made.boards and isinstance(slot.form, Grid):
            return iter([replace(slot.form, dead=made.values[0], alive=made.values[1])])
        return islice(readings(slot.form, board, context), _MOST_READINGS)

    def _try_with_companions(
        self, plan: Plan, first: Slot, boards: list[tuple[Slot, object]], context: Context
    ) -> list[Finding]:
        """Alone; then with its likes filled in too, since a program may keep its cells twice."""
        found = [self.observe(replace(plan, inputs=(first,)))]
        if _has_hung(found) or not isinstance(first.form, Grid):
            return found
        size = size_of(found[0].attempts[0].start or [[]])
        others = tuple(self._companions(first, size, boards))
        if others and _best(found) < RIGHT:
            found.append(self.observe(replace(plan, inputs=(first, *others))))
        best = max(found, key=lambda each: each.likeness)
        for padding in paddings(size, context) if best.likeness >= RESEMBLES else []:
            inner = self.observe(padded(best.plan, padding))
            if inner.likeness >= best.likeness - 0.2 * (best.likeness < 1):
                return [inner]
        return found

    def _companions(
        self, first: Slot, size: Size, boards: list[tuple[Slot, object]]
    ) -> Iterator[Slot]:
        assert isinstance(first.form, Grid)
        states = {first.form.dead, first.form.alive}
        for (path, form), board in boards:
            if isinstance(form, Coordinates):
                is_beside_it = path[:-1] == first.path[:-1] and len(path) > 2
                if is_beside_it and not isinstance(board, tuple) and path != first.path:
                    yield Slot(path, Coordinates(Box(0, 0, size[1], size[0])))
            elif (path, form.field) != (first.path, first.form.field) and form.size(board) == size:
                # A field may be a mere note, such as whether the cell has been drawn.
                is_a_twin = not form.field or any(w in form.field for w in ("next", "new", "fut"))
                if is_a_twin and set(values_on(form, board)) <= states:
                    yield Slot(path, replace(form, dead=first.form.dead, alive=first.form.alive))

    def observe(self, plan: Plan) -> Finding:
        """Run the plan, and take as its output whichever board looks most like Life."""
        program, step = self._bench.program, ProgramStep(self._bench, replace(plan, output=None))
        finding = Finding(step.part, step.plan, [Attempt([])])
        try:
            if min(step.size) < SMALLEST_SIDE:  # There, nearly any code would seem right.
                return finding
            starts = sample_boards(step.size)
            try:
                outputs = self._outputs(step, starts[0], finding)
            except IndexError:  # It may yet work where life keeps away from the edges.
                starts = [_inner_part(rows) for rows in starts]
                outputs = self._outputs(step, starts[0], finding)
        except (Exception, SystemExit) as error:
            finding.attempts = [Attempt(finding.attempts[0].start, error=error)]
            return finding
        finally:
            finding.relied_on = set(program.pretense.relied_on)
        for output, rows in outputs:
            other = ProgramStep(self._bench, replace(plan, output=output))
            attempts = [Attempt(starts[0], rows), *(attempt(other, each) for each in starts[1:])]
            score = likeness(attempts, self._rule)
            if not finding.plan.output or score > finding.likeness + 0.1 * (score < 1):
                finding = replace(finding, plan=other.plan, attempts=attempts, likeness=score)
            if score == RIGHT:
                break
        return finding

    def _outputs(self, step: ProgramStep, start: Rows, finding: Finding) -> list[tuple[Slot, Rows]]:
        """The boards that one run changes or returns, with the one that was filled in first."""
        program, source = self._bench.program, step.plan.inputs[0]
        step.prepare()
        step.write(start)
        before = dict(self._boards_like(step, source))
        functions = {key for key, part in program.outline.parts.items() if part.is_function}
        program.uncalled |= functions
        program.pretense.relied_on.clear()
        finding.attempts = [Attempt(start)]
        try:
            step.run()
        finally:
            finding.called = functions - program.uncalled
        found = [(s, rows) for s, rows in self._boards_like(step, source) if before.get(s) != rows]
        finding.outputs = len({slot.path for slot, _ in found})
        return found

    def _boards_like(self, step: ProgramStep, source: Slot) -> Iterator[tuple[Slot, Rows]]:
        slots = [source]
        for (path, form), _ in find_boards(self._bench.context(step.part)):
            if isinstance(form, Coordinates) and isinstance(source.form, Coordinates):
                slots.append(Slot(path, source.form))
            elif isinstance(form, Grid) and isinstance(source.form, Grid):
                alike = replace(source.form, field=form.field, width=form.width)
                slots += [Slot(path, alike)] * (form.width in (0, source.form.width))
        for slot in dict.fromkeys(slots):
            yield from _readable(step, slot)


def _readable(step: ProgramStep, slot: Slot) -> Iterator[tuple[Slot, Rows]]:
    """A third value may be an age, which is alive, or a trail, which is dead."""
    try:
        yield slot, step.read(slot)
    except (BadResultError, AttributeError):
        for others in (1, 0) if isinstance(slot.form, Grid) else ():
            lenient = slot._replace(form=replace(slot.form, others=others))  # type: ignore[arg-type]
            with suppress(BadResultError, AttributeError):
                yield lenient, step.read(lenient)


def _distinct(boards: Iterator[tuple[Slot, object]]) -> list[tuple[Slot, object]]:
    """Two names for one board count once."""
    found: dict[object, tuple[Slot, object]] = {}
    for slot, board in boards:
        found.setdefault((id(board), slot.form), (slot, board))
    return list(found.values())


def _is_wanted(slot: Slot, made: Invention) -> bool:
    """Once a board has been made up, the program's own are of no more interest."""
    if not made.size:
        return True
    is_coordinates = made.kind in COORDINATE_KINDS
    is_of_its_kind = not made.boards or isinstance(slot.form, Coordinates) == is_coordinates
    is_made = slot.path[0] == ARGUMENTS and (len(slot.path) > 2 or slot.path[1] in made.boards)
    return is_made and is_of_its_kind


def padded(plan: Plan, padding: tuple[int, int]) -> Plan:
    inputs = (
        Slot(path, replace(form, padding=padding) if isinstance(form, Grid) else form)
        for path, form in plan.inputs
    )
    return replace(plan, inputs=tuple(inputs))


def _inner_part(rows: Rows) -> Rows:
    inside = with_border(rows, rows, "dead-border")
    deeper = [row[1:-1] for row in inside[1:-1]]
    for row, cells in zip(inside[1:-1], with_border(deeper, deeper, "dead-border"), strict=True):
        row[1:-1] = cells
    return inside


def _best(findings: list[Finding]) -> float:
    return max((each.likeness for each in findings), default=0)


def _has_hung(findings: list[Finding]) -> bool:
    return any(isinstance(each.error, TooSlowError) for each in findings)

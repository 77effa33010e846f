"""What the step does with boards of our own."""

import ast
import operator
from collections.abc import Iterator, Sequence
from itertools import chain

from ...board import Board
from ...rules.rule import Rule
from ..edges import ANY_EDGES, BORDERS, EDGES, edges_followed, likely_edges, right_answer
from ..find.boards import Context
from ..find.step import Step
from ..rows import Attempt, BadResultError, Rows, TooSlowError, attempt, size_of
from ..run.crashes import crash_of
from ..run.record import has_one_row_many_times
from ..trials import only_around, random_rows, shrunk
from ..verdict import Certainty, Evidence, Kind, Observation, Task
from .certainty import may_be_padded
from .crashes import describe_crash
from .sizes import Trials
from .symptoms import UNKNOWN, describe, symptom

_GENERATIONS_IN_A_ROW, _IMPORTS = 3, (ast.Import, ast.ImportFrom)
_WORK_FOR_SHRINKING = 1_500_000
# The cause and the words for a step that is right, but not for the edges that were asked for.
_OTHER_EDGES = {
    "clipped": ("unknown", "Its board ends at the edges, and all beyond them is dead."),
    "wrap": ("wraps", "Its opposite edges are joined, to make a torus."),
    "dead-border": ("skips-border", "The cells of its outer ring always come out dead."),
    "frozen-border": ("skips-border", "The cells of its outer ring always stay as they were."),
    "endless": ("endless", "We found no edges to its board."),
}


class Experiment:
    def __init__(self, step: Step, task: Task) -> None:
        self._step, self._task, self._trials = step, task, Trials(step, task)
        self.attempts = self._trials.deciding_attempts()
        self._sizes = {size_of(each.start) for each in self.attempts}

    def observations(self) -> list[Observation]:
        """The first is that it passes, or that it fails."""
        edges = self._trials.edges_of(self.attempts)
        first = (self._later_generation(edges) or self._pass(edges)) if edges else self._failure()
        if first.kind is Kind.STEP_PASSES and self._trials.one_size and self._task.size == "any":
            words = f"It is right {first.words}, but we couldn't try it on any other size."
            return [Observation(Kind.NO_STEP, words, size=self._trials.one_size)]
        seen = [first._replace(size=self._trials.one_size)]
        seen += (Observation(Kind.NOTE, each) for each in self._trials.notes)
        if first.kind is Kind.STEP_FAILS:
            return seen
        if self._task.edges not in (first.edges, ANY_EDGES):
            seen.append(self._other_edges(first.edges))
        return [*seen, *self._borrowed()]

    def _pass(self, edges: str) -> Observation:
        scope = f"on boards up to {max(chain(*self._sizes))} cells a side"
        if size := self._trials.one_size:
            scope = f"on a board of {size[0]}×{size[1]}"
        elif all(width == height for width, height in self._sizes):
            scope = scope.replace("boards", "square boards")
        is_endless = self._step.reading.is_endless and edges == "clipped"
        return Observation(Kind.STEP_PASSES, scope, edges="endless" if is_endless else edges)

    def _other_edges(self, edges: str) -> Observation:
        (cause, words), asked = _OTHER_EDGES[edges], self._task.edges
        flags = "wrap=True or --wrap" if edges == "wrap" else f'edges="{edges}" or --edges {edges}'
        hint = f"If you meant that, check it with {flags}. If not, give it {EDGES[asked]}."
        evidence = self._smallest_failure(self.attempts, [asked])
        may_be_padding = edges in BORDERS and may_be_padded(self._step, self.attempts)
        certainty = Certainty.UNCERTAIN if may_be_padding else Certainty.CERTAIN
        return Observation(Kind.OTHER_EDGES, words, cause, hint, (), evidence, certainty)

    def _borrowed(self) -> Iterator[Observation]:
        """A subclass of Board is meant to use it, for all but the step itself."""
        candidate, program = self._step.candidate, self._step.program
        values = (value for _, value in Context.of(self._step).values)
        homes = [str(getattr(each, "__module__", getattr(each, "__name__", ""))) for each in values]
        homes += (ast.unparse(e) for e in candidate.reach.nodes if isinstance(e, _IMPORTS))
        is_borrowed = program.mentions("life_turtle") and "life_turtle" in " ".join(homes)
        if "step" in candidate.names if issubclass(candidate.owner or int, Board) else is_borrowed:
            yield Observation(Kind.BORROWED, "Its step uses life_turtle's own code.")

    def _failure(self) -> Observation:
        step, attempts, asked = self._step, self.attempts, self._task.edges
        seen = describe(attempts, step.rule, has_slices=step.candidate.has_slices)
        if self._trials.fails_only_when_thin:
            words = "It goes wrong only on a board with just one or two rows, or columns."
            seen = symptom("one-row", words, "On that board, which neighbors does each cell have?")
            seen = seen._replace(edges="clipped")
        if not seen:  # A fault is clearest on a board where something should happen.
            faults = (each for each in attempts if each.fault)
            attempts = sorted(faults, key=lambda each: sum(chain(*each.start)) < 3)
        theirs = (seen and seen.edges) or _nearest_edges(self.attempts, step.rule, asked)
        shown = theirs if asked == ANY_EDGES else asked
        evidence = self._smallest_failure(attempts, [shown, theirs])
        if not evidence:
            return UNKNOWN
        # All that is said of a fault must be true of the board that is shown.
        fault = self._fault_on(evidence.start)
        if seen and fault:
            seen = seen._replace(words=f"{seen.words} {fault.words}", lines=fault.lines)
        return (self._shared_rows() or seen or fault or UNKNOWN)._replace(evidence=evidence)

    def _fault_on(self, rows: Rows) -> Observation | None:
        program, fault = self._step.program, attempt(self._step, rows).fault
        if isinstance(fault, TooSlowError):
            return symptom("never-ends", "It was still running when we stopped it.", "")
        if isinstance(fault, BadResultError):
            hint = "A function that ends without `return` gives None." * ("nothing" in str(fault))
            return symptom("result", f"{str(fault)[0].upper()}{str(fault)[1:]}.", hint)
        if not fault:
            return None
        return describe_crash(crash_of(fault, program.sources.values()), Kind.STEP_FAILS)

    def _shared_rows(self) -> Observation | None:
        """A look at the very list that came out."""
        step = self._step
        tried = attempt(step, random_rows(step.size, 0))
        if tried.rows and has_one_row_many_times(step.program.scopes.value_at(step.reading.output)):
            words = "All the rows of its result are one and the same list."
            return symptom("shared-rows", words, "How could each row get a list of its own?")
        return None

    def _smallest_failure(self, attempts: list[Attempt], kinds: list[str]) -> Evidence | None:
        """A board that is wrong under all these kinds of edges. It is shown under the first."""
        step, rule = self._step, self._task.rule

        def is_wrong(tried: Attempt) -> bool:
            return all(tried.rows != right_answer(tried.start, rule, each) for each in kinds)

        if not (first := next(filter(is_wrong, attempts), None)):
            return None
        failure, limit = first, step.program.budget.spent + _WORK_FOR_SHRINKING

        def fails_alike(rows: Rows) -> bool:
            nonlocal failure
            if step.program.budget.spent > limit:
                return False
            tried = attempt(step, rows)
            if alike := is_wrong(tried) and type(tried.fault) is type(first.fault):
                failure = tried
            return alike

        if not isinstance(first.error, BadResultError | TooSlowError):
            # A large board leaves time for few tries, so begin with those that clear the most.
            if cell := self._evidence(first, kinds[-1]).wrong_cell:
                any(fails_alike(only_around(cell, first.start, each)) for each in (1, 2, 3))
            keep_size = bool(self._trials.one_size) or self._trials.fails_only_when_thin
            keep_square = all(width == height for width, height in self._sizes)
            shrunk(failure.start, fails_alike, keep_size=keep_size, keep_square=keep_square)
        return self._evidence(failure, kinds[0])

    def _evidence(self, tried: Attempt, edges: str) -> Evidence:
        expected = right_answer(tried.start, self._task.rule, edges)
        return Evidence(tried.start, expected, tried.rows, edges, self._step.reading.is_stated)

    def _later_generation(self, edges: str) -> Observation | None:
        """A step that keeps its own board is left to go on, to see if old cells come back."""
        if not (step := self._step).keeps_its_board:
            return None
        start = random_rows(step.size, 0)
        tried = attempt(
            step, right_answer(start, step.rule, "dead-border") if edges in BORDERS else start
        )
        for _ in range(_GENERATIONS_IN_A_ROW - 1):
            if not tried.rows:
                return None
            tried = attempt(step.advance, tried.rows)
            if tried.rows and tried.rows != tried.start and not edges_followed([tried], step.rule):
                words = "Left to go on from a board of ours, it gets a later generation wrong."
                hint = "What is still there from one generation when the next one starts?"
                evidence = self._evidence(tried, edges)
                return symptom("stale-buffer", words, hint)._replace(evidence=evidence, edges=edges)
        return None


def _nearest_edges(attempts: Sequence[Attempt], rule: Rule, asked: str) -> str:
    """The kind that was asked for, unless the answers are clearly nearer to another."""

    def misses(edges: str) -> int:
        sound = (each for each in attempts if not each.fault)
        pairs = ((chain(*e.rows or []), chain(*right_answer(e.start, rule, edges))) for e in sound)
        return sum(sum(map(operator.ne, *each)) for each in pairs)

    first, *others = (each for each in likely_edges(asked) if each in (asked, "clipped", "wrap"))
    best = min(others, key=misses)
    return best if misses(best) < 0.75 * misses(first) else first

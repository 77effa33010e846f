"""Which boards a step has to handle: those of the program's own size and shape, or any."""

from collections.abc import Sequence
from itertools import chain

from ...rules.rule import Rule
from ..edges import edges_followed, likely_edges, right_answer, shows_every_case
from ..find.arguments import is_told_its_size
from ..find.step import USUAL_SIZE, OtherSizeError, Step
from ..formats import Coordinates
from ..rows import Attempt, NoResultError, Rows, Size, TooSlowError, attempt, describe_size, size_of
from ..trials import SQUARES, SQUARES_AND_OBLONGS, THIN, random_rows, trial_boards
from ..verdict import Task

_WORK_FOR_A_SIZE, _FEWEST_BOARDS = 1_500_000, 3


class Trials:
    def __init__(self, step: Step, task: Task) -> None:
        self._step, self._task = step, task
        self.one_size: Size | None = None
        self.fails_only_when_thin = False
        self.notes: list[str] = []
        self._tried: dict[tuple[Size, ...], list[Attempt]] = {}

    def edges_of(self, attempts: list[Attempt]) -> str:
        """The kind under which every answer is right, or "" if there is none."""
        edges = edges_followed(attempts, self._task.rule, self._task.edges)
        # An outer ring that is dead or frozen is all there is of a very small board.
        is_telling = edges in ("clipped", "wrap") or shows_every_case(attempts, self._task.rule)
        return edges if is_telling and not self.fails_only_when_thin else ""

    def deciding_attempts(self) -> list[Attempt]:
        step, asked, blank = self._step, self._task.size, self._step.reading.blank
        if isinstance(step.reading.format, Coordinates):
            is_endless = step.reading.is_endless
            return self._on(SQUARES_AND_OBLONGS) if is_endless else self._on_one(step.size)
        if isinstance(asked, tuple) or not blank:
            return self._on_one(asked if isinstance(asked, tuple) else step.size)
        is_square = is_told_its_size(step.candidate, blank) and not step.reading.is_stated
        general = self._on(SQUARES if is_square else SQUARES_AND_OBLONGS)
        is_fixed = isinstance(general[-1].error, OtherSizeError)
        if is_fixed and not (step.reading.is_stated and self._passes(SQUARES)):
            return self._on_one(step.size)
        if edges := self.edges_of(general):
            # On a thin torus a cell is its own neighbor, and people disagree on how that counts.
            is_plain = blank.parameters and not (is_square or step.reading.is_endless)
            return self._with_thin_boards(general) if edges == "clipped" and is_plain else general
        return self._of_its_own_kind(general)

    def _of_its_own_kind(self, general: list[Attempt]) -> list[Attempt]:
        """It fails on some boards, but those may be of a kind that it never has."""
        step, reading = self._step, self._step.reading
        is_right, squares = self._passes([step.size]), self._passes(SQUARES)
        # What we hand out says that it is for any width and height.
        is_for_any = reading.is_stated and (reading.is_passed_in or squares or not is_right)
        if self._task.size or is_for_any:
            if is_right and not squares and step.size != USUAL_SIZE:
                self.notes.append(
                    f"It is right for {describe_size(step.size)}, but has to work on any board. "
                    "If it is meant for that size only, check it with size= or --size."
                )
            return general
        faults = (any(e.fault for e in self._on(sizes)) for sizes in (SQUARES, [step.size]))
        only_own_is_sound = step.size != USUAL_SIZE and next(faults) and not next(faults)
        is_for_one_size = mentions_its_size(step) or only_own_is_sound
        # A class may set itself up with a pattern that needs room.
        needs_room = is_right and reading.blank and not reading.blank.parameters
        if not (is_for_one_size or needs_room or fixes_its_shape(step)):
            return general
        is_square = step.size[0] == step.size[1]
        if is_square and squares:
            self._note_a_failure(general, squares)
        elif is_right or is_for_one_size:
            return self._on_one(step.size)
        return self._on(SQUARES) if is_square else general

    def _passes(self, sizes: Sequence[Size]) -> str:
        """For which edges, if any. One board is mostly enough to see that it doesn't."""
        first = attempt(self._step, random_rows(sizes[0], 0))
        return edges_followed([first], self._task.rule) and self.edges_of(self._on(sizes))

    def _with_thin_boards(self, general: list[Attempt]) -> list[Attempt]:
        thin = self._on(THIN)
        if edges_followed(thin, self._task.rule, "clipped") == "clipped":
            return general + thin
        if not self._task.size and fixes_its_shape(self._step):
            self._note_a_failure(thin, "clipped")
            return general
        self.fails_only_when_thin = True
        return thin

    def _note_a_failure(self, attempts: list[Attempt], edges: str) -> None:
        rule = self._task.rule
        failed = next(e for e in attempts if e.rows != right_answer(e.start, rule, edges))
        self.notes.append(f"On a board of {describe_size(size_of(failed.start))} it goes wrong.")

    def _on_one(self, size: Size) -> list[Attempt]:
        self.one_size = size
        return self._on([size])

    def _on(self, sizes: Sequence[Size]) -> list[Attempt]:
        if tuple(sizes) in self._tried:
            return self._tried[tuple(sizes)]
        budget, attempts = self._step.program.budget, self._tried.setdefault(tuple(sizes), [])
        limit = budget.spent + _WORK_FOR_A_SIZE
        for rows in trial_boards(sizes):
            if budget.spent > limit and len(attempts) >= _FEWEST_BOARDS and len(sizes) == 1:
                break
            tried = attempt(self._step, rows)
            gave_none = isinstance(tried.error, NoResultError) and fixes_its_shape(self._step)
            has_ended = gave_none or isinstance(tried.error, SystemExit)
            if not (has_ended and _has_settled(rows, self._task.rule)):
                attempts.append(tried)
            if isinstance(tried.error, TooSlowError | OtherSizeError):
                break
        return attempts


def _has_settled(rows: Rows, rule: Rule) -> bool:
    """Many programs call `exit()`, or return None, once their board is still or empty."""
    answers = (right_answer(rows, rule, edges) for edges in likely_edges("clipped"))
    return any(each == rows or not any(map(any, each)) for each in answers)


def fixes_its_shape(step: Step) -> bool:
    """Whether the program plays on a board of its own making."""
    program, outline, part = step.program, step.program.outline, step.candidate.part
    around = (e for e in outline.parts.values() if part and outline.contains(e, part))
    return bool(step.reading.own_size) or any(map(program.repeats, around))


def mentions_its_size(step: Step) -> bool:
    """Whether the step has a side of its board from somewhere other than the board."""
    program, candidate = step.program, step.candidate
    values = [value for _, value in program.scopes.values_in(step.scopes_around, candidate.names)]
    values += [*program.first_arguments.get(candidate.key, {}).values(), *candidate.constants]
    flat = chain(*(each if isinstance(each, tuple) else [each] for each in values))
    # The rule itself speaks of numbers up to 3.
    numbers = {each for each in flat if type(each) is int and each > 3}
    return any(numbers & {side, side - 1} for side in step.size)

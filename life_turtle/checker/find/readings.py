"""The reading of one candidate that fits Life best.

Simple readings come first, and a later one must do clearly better to take their place.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from ..formats import COORDINATE_KINDS, Coordinates, Grid
from ..run.program import Program
from ..verdict import Task
from .arguments import Blank, blanks_for
from .boards import Context, sizes_mentioned
from .candidates import Candidate, is_for_one_cell
from .cell_values import is_inverted
from .fit import Fit, Level, sample_boards
from .outputs import with_best_output
from .step import USUAL_SIZE, Reading, Step

_WORK_FOR_A_CANDIDATE, _FEWEST_READINGS = 3_000_000, 2
# On a smaller board, a slightly better fit may be mere chance.
_SMALLEST_TO_COMPARE = 6


class Readings:
    def __init__(self, program: Program, candidate: Candidate, task: Task) -> None:
        self._bare, self._task = Step(program, candidate, Reading(), task.rule, USUAL_SIZE), task
        self._limit = program.budget.spent + _WORK_FOR_A_CANDIDATE
        self._best: Fit | None = None
        self._tried: list[Fit] = []

    def as_stated(self) -> Fit | None:
        """None unless it says what its board is like, and does have such a board."""
        candidate, task = self._bare.candidate, self._task
        settings = ("rule", task.rule), ("wrap", task.edges == "wrap")
        for step in self._plain() if candidate.stated_format else []:
            path, *others = step.reading.inputs
            is_its_board = path[2:] == ("cells",) if candidate.owner else step.reading.is_passed_in
            if is_its_board and not others and step.reading.format == candidate.stated_format:
                blank = Blank(settings=settings) if candidate.owner else step.reading.blank
                step = step.with_reading(blank=blank, is_stated=True)
                step = step.with_reading(output=path) if candidate.owner else step
                return with_best_output(step, sample_boards(step.size))
        return None

    def best(self) -> Fit | None:
        self._try(self._plain())
        if not self._best or self._level < Level.RESEMBLES:
            return self._best
        return _with_one_board_filled(self._best)

    @property
    def _level(self) -> int:
        return self._best.level if self._best else -1

    def _try(self, steps: Iterable[Step]) -> None:
        for step in steps:
            if step.program.budget.spent > self._limit and len(self._tried) >= _FEWEST_READINGS:
                return
            self._tried.append(found := with_best_output(step, sample_boards(step.size)))
            if not self._best or _beats(found, self._best):
                self._best = found
            if self._level == Level.RIGHT:
                return

    def _plain(self) -> Iterable[Step]:
        context, candidate = Context(self._bare, None), self._bare.candidate
        own = context.on_its_boards()
        if not candidate.is_function or (candidate.part and is_for_one_cell(candidate.part)):
            return own
        made_up = self._on_made_up_boards(context.constants)
        return chain(made_up, own) if context.lacks_arguments else chain(own, made_up)

    def _on_made_up_boards(self, constants: list[object]) -> Iterator[Step]:
        bare = self._bare
        asked = self._task.size
        sizes = [USUAL_SIZE, *([asked] if isinstance(asked, tuple) else sizes_mentioned(constants))]
        for blank in blanks_for(bare.candidate, constants):
            if self._best and self._level >= Level.RESEMBLES and self._best.step.reading.own_size:
                return  # What it does with its own board counts for more than what we make up.
            if not blank.parameters:
                yield from Context(bare, blank).on_its_boards()
            elif blank.kind in COORDINATE_KINDS:
                near_origin = replace(bare, size=Coordinates().size(None))
                yield from Context(near_origin, blank).on_the_blank(Coordinates())
            else:
                for size in dict.fromkeys(sizes):
                    context = Context(replace(bare, size=size), blank)
                    yield from context.on_the_blank(Grid(*blank.values))
                    error = self._tried[-1].attempts[0].error if self._tried else None
                    if isinstance(error, TypeError | AttributeError | NameError):
                        break  # No other size would mend that.


def _with_one_board_filled(found: Fit) -> Fit:
    """If we fill a spare board too, cells that the step never sets seem to stay, and not to die."""
    step, inputs = found.step, found.step.reading.inputs
    for path in sorted(inputs, key=lambda e: e != step.reading.output) if inputs[1:] else []:
        other = with_best_output(step.with_reading(inputs=(path,)), sample_boards(step.size))
        if other.rank >= found.rank:
            return other
    return found


def _beats(new: Fit, old: Fit) -> bool:
    level, board_format = new.level, new.step.reading.format
    # With dead and alive swapped, wrong code may look a little like Life.
    is_odd = isinstance(board_format, Grid) and is_inverted(board_format.dead, board_format.alive)
    if is_odd and level < Level.RIGHT_INSIDE:
        return False
    is_another_kind = new.step.reading.blank != old.step.reading.blank
    # A crash may mean that the board was of the wrong kind, but a missing name doesn't.
    was_suitable = old.level > Level.CRASHES or isinstance(old.attempts[0].fault, NameError)
    if is_another_kind and was_suitable and level < Level.RESEMBLES:
        return False
    is_too_small = new.step.size != old.step.size and min(new.step.size) < _SMALLEST_TO_COMPARE
    return level > old.level if is_too_small else new.is_clearly_above(old)

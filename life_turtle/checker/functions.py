"""Making a step of a function that takes a board, in whatever form it takes that."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from types import CodeType, FunctionType
from typing import Any, TypeAlias

from ..basics.geometry import Box
from ..basics.rule import Rule
from .find.bounds import NEAR_ORIGIN, find_window
from .find.cell_values import value_pairs
from .formats import COORDINATE_KINDS, Coordinates, Form, Grid, blank_board, kinds_for
from .likeness import RESEMBLES, RIGHT, RIGHT_INSIDE, likeness, sample_boards
from .rows import NoResultError, Rows, Size, attempt, size_of

# Takes a board. It returns the next one, or else rewrites the one that it was given.
StepFunction: TypeAlias = Callable[[Any], object]

_SAMPLE_SIZE = (12, 12)


@dataclass(frozen=True)
class FunctionStep:
    function: StepFunction
    kind: str = "lists"
    form: Form = Grid()  # noqa: RUF009
    # Set for a function that has never been seen to return a board, or to change one.
    must_change: bool = False

    @property
    def is_endless(self) -> bool:
        return isinstance(self.form, Coordinates) and self.form.is_endless

    @property
    def size(self) -> Size | None:
        """A function on coordinates has its own bounds, unless it is endless."""
        is_bounded = isinstance(self.form, Coordinates) and not self.form.is_endless
        return self.form.size(None) if is_bounded else None

    def __call__(self, rows: Rows) -> Rows:
        form = self.form
        if isinstance(form, Coordinates):
            form = Coordinates(Box(0, 0, len(rows), len(rows[0])).moved(*form.window.corner))
        values = (form.dead, form.alive) if isinstance(form, Grid) else (0, 1)
        given = form.write(blank_board(self.kind, size_of(rows), *values), rows)
        result = self.function(given)
        if result is not None:
            return form.read(list(result) if isinstance(result, Iterator) else result)
        if (after := form.read(given)) == rows and self.must_change:
            raise NoResultError
        return after


def as_step(function: StepFunction, rule: Rule, size: Size | None) -> FunctionStep:
    """With lists of 0 and 1, unless another form makes the function look much more like Life."""

    def score(step: FunctionStep) -> float:
        boards = sample_boards(step.size or size or _SAMPLE_SIZE)
        return likeness([attempt(step, rows) for rows in boards], rule)

    best = FunctionStep(function)
    best_score = score(best)
    for step in _other_forms(function):
        if best_score == RIGHT:
            break
        found = score(step)
        # Wrong code may look a little like Life in another form, above all with 0 for alive.
        is_doubtful = best_score >= RESEMBLES or step.form == Grid(dead=1, alive=0)
        if found > best_score and found >= (RIGHT_INSIDE if is_doubtful else RESEMBLES):
            best, best_score = step, found
    if all(attempt(best, rows).rows == rows for rows in sample_boards(size or _SAMPLE_SIZE)):
        return replace(best, must_change=True)
    if isinstance(best.form, Coordinates):
        return replace(best, form=find_window(lambda form: replace(best, form=form), rule))
    return best


def _other_forms(function: StepFunction) -> Iterator[FunctionStep]:
    for kind in COORDINATE_KINDS:
        yield FunctionStep(function, kind, NEAR_ORIGIN)
    for dead, alive in value_pairs([], _constants_of(function, set())):
        for kind in kinds_for(dead, alive):
            yield FunctionStep(function, kind, Grid(dead, alive))


def _constants_of(function: object, seen: set[object]) -> Iterator[object]:
    """The values that it mentions, and those of the functions that it mentions."""
    function = getattr(function, "__func__", function)
    if not isinstance(function, FunctionType) or function in seen:
        return
    seen.add(function)
    values = [
        *(function.__defaults__ or ()),
        *(c.cell_contents for c in function.__closure__ or ()),
    ]
    values.append(function.__code__)
    for value in values:  # The list grows as it is read.
        if isinstance(value, CodeType):
            values += [*value.co_consts, *map(function.__globals__.get, value.co_names)]
        yield value
        yield from _constants_of(value, seen)

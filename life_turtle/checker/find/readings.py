"""Stage 2: find whatever could be a board, and list the ways to read it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple

from ...basics.validation import MAX_SIDE
from ..formats import Form, Grid, holds_pairs, is_array, unwrapped
from ..rows import BadResultError, Size
from ..run.program import Program
from ..run.variables import Path, attributes_of, values_in
from .bounds import NEAR_ORIGIN
from .cell_values import is_cell_value, value_pairs

_SMALLEST_SIDE, _CELLS_LOOKED_AT = 3, 4000
_PADDINGS = [(1, 1), (0, 1), (2, 2)]


class Slot(NamedTuple):
    """Where a program keeps a board, and in what form."""

    path: Path
    form: Form


@dataclass
class Context:
    """What some code can get at."""

    values: list[tuple[Path, Any]]
    # The names that it mentions, and the values that it mentions, by name or not.
    names: set[str]
    constants: list[Any]

    @staticmethod
    def of(program: Program, scopes: list[str], names: set[str], constants: list[Any]) -> Context:
        values = [
            (path, value)
            for path, value in values_in(program, scopes)
            if (path[0].startswith("<") and len(path) == 2) or _is_mentioned(path, names)
        ]
        own = (value for path, value in values if not path[0].startswith("<") or len(path) > 2)
        return Context(values, names, [*constants, *own])

    @property
    def numbers(self) -> list[int]:
        """Those that could be the length of a side."""
        flat = chain(*(e if isinstance(e, tuple) and len(e) == 2 else [e] for e in self.constants))
        return list(dict.fromkeys(n for n in flat if type(n) is int and 4 <= n <= 400 and n != 255))


def _is_mentioned(path: Path, names: set[str]) -> bool:
    name = next(key for key in reversed(path) if isinstance(key, str))
    # Inside a class, Python spells `__grid` as `_Game__grid`.
    return name in names or re.sub(r"^_\w+?__", "__", name) in names or name == "result"


def find_boards(context: Context) -> Iterator[tuple[Slot, Any]]:
    """Each with its value. Which cells are alive is not settled yet."""
    for path, value in context.values:
        for form in _forms_of(value, context):
            yield Slot(path, form), value


def _forms_of(value: Any, context: Context) -> Iterator[Form]:
    if holds_pairs(value):
        yield NEAR_ORIGIN
    for grid in [Grid(), *(Grid(width=n) for n in _widths(value, context))]:
        try:
            cells = grid.cells(value)
        except BadResultError:
            continue
        if not all(_SMALLEST_SIDE <= len(each) <= MAX_SIDE for each in (cells, cells[0])):
            continue
        sample = cells[1][1]
        if is_cell_value(sample) or sample is None:
            yield grid
        else:
            for name, each in attributes_of(sample).items():
                is_possible = is_cell_value(each) and _is_mentioned((name,), context.names)
                if is_possible and 0 < len(values_on(replace(grid, field=name), value)) <= 4:
                    yield replace(grid, field=name)


def _widths(value: Any, context: Context) -> list[int]:
    """The row lengths that a flat list of cells could have."""
    value = unwrapped(value)
    if not (isinstance(value, list) or (is_array(value) and value.ndim == 1)) or len(value) < 25:
        return []
    if isinstance(unwrapped(value[0]), list | tuple):
        return []
    sides = [*context.numbers, round(len(value) ** 0.5)]
    widths = [n for n in dict.fromkeys(sides) if len(value) % n == 0]
    return [n for n in widths if len(value) // n in sides] or widths


def values_on(grid: Grid, board: Any) -> list[Any]:
    """The different values in its cells, commonest first."""
    try:
        cells = islice(chain(*grid.cells(board)), _CELLS_LOOKED_AT)
        counts = Counter(getattr(cell, grid.field) if grid.field else cell for cell in cells)
    except (AttributeError, TypeError):
        return []
    return [value for value, _ in counts.most_common() if value is not None]


def readings(form: Form, board: Any, context: Context) -> Iterator[Form]:
    """The form with each likely pair of values for dead and alive."""
    if not isinstance(form, Grid):
        yield form
        return
    for dead, alive in value_pairs(values_on(form, board), context.constants):
        yield replace(form, dead=dead, alive=alive)


def paddings(size: Size, context: Context) -> Iterator[tuple[int, int]]:
    """A board of N + 2 rows, in a program that speaks only of N, has a frame of padding."""
    named = {value for _, value in context.values if type(value) is int}
    for padding in _PADDINGS:
        inner = {side - sum(padding) for side in size}
        if inner <= named and not set(size) & {*named, *context.numbers}:
            yield padding

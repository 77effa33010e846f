"""Where a board could go in: in place of one of the program's own, or as an argument we make up."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product
from typing import Any

from ...basics.geometry import AROUND
from ..formats import BoardFormat, Coordinates, Grid, is_array, layout_of
from ..rows import Size
from ..run.outline import names_in, walk
from ..run.record import Place, places_in
from ..run.stand_ins import StandIn
from ..run.variables import ARGUMENTS, Path, name_of
from .arguments import Blank
from .cell_values import formats_for
from .step import Step, is_an_argument


class Context:
    """What a candidate can get at, once it has its arguments and has been set up."""

    def __init__(self, step: Step, blank: Blank | None) -> None:
        self._step, self._blank = step, blank
        self.values: list[tuple[Path, Any]] = []
        try:
            step.prepare(blank, step.size)
        except (Exception, SystemExit):  # Its class can't be made with these arguments.
            return
        scopes = [ARGUMENTS, *step.scopes_around]
        self.values = list(step.program.scopes.values_in(scopes, step.candidate.names))

    @staticmethod
    def of(step: Step) -> Context:
        return Context(step, None if step.reading.own_size else step.reading.blank)

    @property
    def constants(self) -> list[Any]:
        """The values that it mentions, by name or not. A loop's leftover `r` is not among them."""
        loops = (each.node for each in self._step.program.outline.parts.values())
        counters = names_in(walk(each.target for each in loops if isinstance(each, ast.For)))
        named = (value for path, value in self.values if len(path) > 2 or path[1] not in counters)
        return [*self._step.candidate.constants, *named]

    @property
    def lacks_arguments(self) -> bool:
        """Whether the program never called it, and has nothing to call it with."""
        is_called = self._step.candidate.key in self._step.program.first_arguments
        given = (value for path, value in self.values if is_an_argument(path))
        return not is_called and any(type(each) is StandIn for each in given)

    def on_its_boards(self) -> list[Step]:
        """A step for each board that it holds, under each pair of values. Likeliest first."""
        constants, ranked = self.constants, []
        boards = places_in(self.values)
        places = [e for e in boards if self._is_possible(e) and not _holds_offsets(e, boards[e])]
        places.sort(key=lambda each: each.layout == Coordinates())
        sizes = {each: each.layout.size(boards[each]) for each in places}
        for place in places:
            board = boards[place]
            alike = [e.path for e in places if (e.layout, sizes[e]) == (place.layout, sizes[place])]
            # A program with two buffers may count on their being the same.
            both = (place.path, *(path for path in alike if path != place.path))
            choices = [(place.path,), both] if alike[1:] and place.path in alike[:2] else [both[:1]]
            formats = formats_for(place.layout, place.layout.copy_of(board), constants)
            for (rank, board_format), inputs in product(enumerate(formats), choices):
                ranked.append((rank, self._on(board, board_format, inputs)))
        return [step for _, step in sorted(ranked, key=lambda each: each[0])]

    def _is_possible(self, place: Place) -> bool:
        field = place.layout.field if isinstance(place.layout, Grid) else ""
        is_mentioned = not field or name_of((field,)) in self._step.candidate.names
        return is_mentioned and (not self._blank or place.path[0] == ARGUMENTS)

    def _on(self, board: Any, board_format: BoardFormat, inputs: tuple[Path, ...]) -> Step:
        size, blank = board_format.size(board), self._blank
        step = replace(self._step, size=size).with_reading(format=board_format, inputs=inputs)
        if blank:
            return step.with_reading(blank=blank)
        return step.with_reading(own_size=size, blank=_blank_like(board, board_format, inputs))

    def on_the_blank(self, board_format: BoardFormat) -> Iterator[Step]:
        """A step for the board that we made up. If a constructor got it, the object has it now."""
        assert self._blank
        arguments = [(ARGUMENTS, name) for name in self._blank.parameters]
        given = [path for path, _ in self.values if path in arguments]
        held = (e.path for e in places_in(self.values) if e.layout == layout_of(board_format))
        for path in given or [each for each in held if each[0] == ARGUMENTS]:
            yield self._step.with_reading(format=board_format, inputs=(path,), blank=self._blank)


def _holds_offsets(place: Place, value: Any) -> bool:
    """The eight steps to a cell's neighbors are pairs too, but they are no board."""
    return place.layout == Coordinates() and set(place.layout.copy_of(value)) == set(AROUND)


def _blank_like(board: Any, board_format: BoardFormat, inputs: tuple[Path, ...]) -> Blank | None:
    """A plain board that is simply passed in can be made in other sizes too."""
    if not (isinstance(board_format, Grid) and all(map(is_an_argument, inputs))):
        return None
    values, kind = (board_format.dead, board_format.alive), ""
    if isinstance(board, list | tuple):
        kind = "strings" if isinstance(board[0], str) else "lists"
    elif is_array(board) or isinstance(board, dict):
        kind = "array" if is_array(board) else "dict"
    names = tuple(path[1] for path in inputs)
    return Blank(names, kind, values) if kind and board_format == Grid(*values) else None


def sizes_mentioned(constants: list[Any]) -> list[Size]:
    flat = chain(*(e if isinstance(e, tuple) and len(e) == 2 else [e] for e in constants))
    sides = [*dict.fromkeys(n for n in flat if type(n) is int and 4 <= n <= 400 and n != 255)]
    return sorted(product(sides[:4], sides[:4]), key=lambda size: size[0] != size[1])

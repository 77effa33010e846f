"""A candidate under one reading: put a board in, run it, and read a board out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import isgenerator
from typing import Any

from ...basics.geometry import Box
from ...rules.rule import Rule
from ..formats import BoardFormat, Coordinates, Grid
from ..rows import BadResultError, NoResultError, Rows, Size, TooSlowError, size_of
from ..run.budget import Stopped
from ..run.program import Program
from ..run.record import has_one_row_many_times
from ..run.variables import ARGUMENTS, RESULT, Path, name_of
from .arguments import Binder, Blank, call
from .candidates import Candidate

USUAL_SIZE = (12, 12)
RETURNED: Path = (RESULT, "result")
_WORK_FOR_A_CELL, _WORK_FOR_A_CALL, _MOST_WORK = 600, 200_000, 6_000_000
_WORK_FOR_AN_EDITED_CALL, _WORK_AROUND_A_CALL = 20_000, 200


class OtherSizeError(BadResultError):
    """The program's board can't be given the size that was wanted."""


@dataclass(frozen=True)
class Reading:
    """Where a program's board is, and what its values mean."""

    format: BoardFormat = Grid()  # noqa: RUF009
    # Where the board goes in, and where the next generation comes out.
    inputs: tuple[Path, ...] = ()
    output: Path = RETURNED
    # The size of the program's own board, if it is that board which is used.
    own_size: Size | None = None
    # How to make a board of any other size, if that can be done.
    blank: Blank | None = None
    # Whether it lists its live cells, and we found no edges.
    is_endless: bool = False
    # Whether the program itself says so, and we had no need to guess.
    is_stated: bool = False

    @property
    def is_passed_in(self) -> bool:
        return is_an_argument(self.inputs[0])


def is_an_argument(path: Path) -> bool:
    """Whether it leads to an argument itself, and not to something that one holds."""
    return len(path) == 2 and path[0] == ARGUMENTS


@dataclass(frozen=True)
class Step:
    """A function from rows to rows, made of a learner's code."""

    program: Program
    candidate: Candidate
    reading: Reading
    rule: Rule
    # The size that it was found with.
    size: Size

    def __call__(self, rows: Rows) -> Rows:
        self.put_in(rows)
        return self.advance(rows)

    @property
    def scopes_around(self) -> list[str]:
        return self.program.scopes_around(self.candidate.part) if self.candidate.part else []

    @property
    def keeps_its_board(self) -> bool:
        """Whether it leaves the new generation where it will look for the next."""
        reading = self.reading
        is_its_own = (reading.own_size or reading.is_stated) and not reading.is_endless
        return bool(is_its_own) and reading.output in reading.inputs

    def with_reading(self, **changes: Any) -> Step:
        return replace(self, reading=replace(self.reading, **changes))

    def advance(self, rows: Rows) -> Rows:
        """Go on from the board that the program holds, which is `rows`."""
        self.run(size_of(rows))
        return self.read_out(rows, self.reading.output)

    def format_for(self, size: Size) -> BoardFormat:
        board_format = self.reading.format
        if isinstance(board_format, Grid):
            return board_format
        return Coordinates(Box(0, 0, *size[::-1]).moved(*board_format.window.corner))

    def put_in(self, rows: Rows) -> None:
        size, reading, scopes = size_of(rows), self.reading, self.program.scopes
        board_format = self.format_for(size)
        is_own = reading.own_size and (size == reading.own_size or type(board_format) is not Grid)
        self.prepare(None if is_own and not reading.is_stated else reading.blank, size)
        try:
            held = board_format.size(scopes.value_at(reading.inputs[0]))
        except (LookupError, AttributeError, BadResultError):
            held = None
        if held != size:
            raise OtherSizeError("its board has a size of its own")
        for path in reading.inputs:
            board = scopes.value_at(path)
            if reading.is_stated and has_one_row_many_times(board) and not reading.is_passed_in:
                raise BadResultError("all the rows of a new board are one and the same list")
            if (written := board_format.write(board, rows)) is not board:
                scopes.set_value(path, written)

    def prepare(self, blank: Blank | None, size: Size) -> None:
        """Put the program back as it was, and choose the arguments."""
        self.program.undo.rewind(self.scopes_around, self.candidate.names)
        binder = Binder(self.program, blank, size)
        with self._running(size):
            self.program.scopes[ARGUMENTS] = binder.arguments(self.candidate)

    def run(self, size: Size) -> None:
        scopes, candidate = self.program.scopes, self.candidate
        scopes[RESULT] = {}
        with self._running(size):
            result = call(candidate.run, candidate.run, dict(scopes[ARGUMENTS]))
            # A generator of generations is asked for its first.
            scopes[RESULT] = {"result": next(result, None) if isgenerator(result) else result}

    @contextmanager
    def _running(self, size: Size) -> Iterator[None]:
        cells = size[0] * size[1]
        self.program.budget.spend(_WORK_AROUND_A_CALL + cells)
        # Many of the edits that are tried in search of a repair make a loop endless.
        for_a_call = _WORK_FOR_AN_EDITED_CALL if self.program.options.edited else _WORK_FOR_A_CALL
        work = min(for_a_call + _WORK_FOR_A_CELL * cells, _MOST_WORK)
        try:
            with self.program.trying(work):
                yield
        except Stopped as stopped:
            raise TooSlowError("it was still running when we stopped it") from stopped

    def read_out(self, start: Rows, output: Path) -> Rows:
        scopes, board_format = self.program.scopes, self.format_for(size_of(start))
        try:
            board = scopes.value_at(output)
        except (LookupError, AttributeError, TypeError):
            board = None
        if board is None:
            missing = "returned nothing" if output == RETURNED else f"left no `{name_of(output)}`"
            raise NoResultError(f"it {missing}")
        return board_format.read(board)

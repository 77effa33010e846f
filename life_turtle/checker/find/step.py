"""A piece of a running program, made into a function from rows to rows."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from ...basics.blame import their_last_line
from ..formats import Coordinates, Form, Grid, holds_pairs
from ..rows import BadResultError, Rows, Size, size_of
from ..run.hooks import Variables, block_as_function
from ..run.outline import Part
from ..run.program import Program
from ..run.stand_ins import StandIn
from ..run.variables import Path, save_state, set_value, value_at
from ..run.watchdog import WATCHDOG, TimeUp
from .arguments import Invention, bind, call, function_of
from .candidates import is_lone_sweep, lap_parameters
from .readings import Context, Slot

ARGUMENTS, RETURNED = "<arguments>", "<returned>"
RESULT = RETURNED, "result"
# One call may take this long, and so much longer for each cell.
_SECONDS, _SECONDS_A_CELL = 1.0, 0.000_1


class TooSlowError(Exception):
    def __init__(self, line: int | None) -> None:
        super().__init__("it runs for too long. Does a loop never end?")
        self.line = line


@dataclass(frozen=True)
class Plan:
    """How to get one generation out of a program. It holds for any run of that program."""

    part: str
    invention: Invention = Invention()  # noqa: RUF009
    # The board is written to all of these. The first is the one that the code reads.
    inputs: tuple[Slot, ...] = ()
    output: Slot | None = None
    # A variable to turn around first, such as `paused`.
    switch: Path | None = None

    @property
    def form(self) -> Form:
        return self.inputs[0].form

    def with_window(self, window: Coordinates) -> Plan:
        def moved(slot: Slot) -> Slot:
            return slot._replace(form=window) if isinstance(slot.form, Coordinates) else slot

        output = self.output and moved(self.output)
        return replace(self, inputs=tuple(map(moved, self.inputs)), output=output)


class Bench:
    """A program that can be put back as it was, so that no experiment spoils the next."""

    def __init__(self, program: Program, seconds: float = _SECONDS) -> None:
        self.program, self.restore = program, save_state(program)
        self._code: dict[str, Any] = {}
        self.seconds = seconds

    def code_of(self, part: Part) -> tuple[Callable[..., Any], type | None]:
        program = self.program
        if part.key not in self._code and part.is_function:
            self._code[part.key] = function_of(program, part)
        elif part.key not in self._code:
            variables = program.scopes[part.function.key] if part.function else None
            assert variables is None or isinstance(variables, Variables)
            whole, home = is_lone_sweep(program, part), program.modules[part.module]
            self._code[part.key] = block_as_function(part, whole, variables, home), None
        if not self._code[part.key]:
            raise LookupError(f"{part.name} was never defined")
        return self._code[part.key]  # type: ignore[no-any-return]

    def context(self, part: Part) -> Context:
        program, reach = self.program, self.program.outline.reach(part)
        around = [each.key for each in program.outline.parts.values() if part.is_inside(each)]
        scopes = [RETURNED, ARGUMENTS, *around[::-1], part.module, *program.modules]
        constants = [value for each in reach.parts for value in each.constants]
        return Context.of(program, list(dict.fromkeys(scopes)), reach.names, constants)


class ProgramStep:
    def __init__(self, bench: Bench, plan: Plan) -> None:
        self.bench, self.plan, self.program = bench, plan, bench.program
        self.part = self.program.outline.parts[plan.part]
        self._generator: Iterator[Any] | None = None
        self._rows: Rows = []

    def __call__(self, rows: Rows) -> Rows:
        self.prepare(size_of(rows) if self.is_resizable else None)
        self.write(rows)
        self.run()
        return self.read()

    def again(self) -> Rows:
        """The generation after the last, with nothing put in."""
        source, output = self.plan.inputs[0].path, self.plan.output
        if output and output.path[0] == RETURNED and not self._generator:
            result = value_at(self.program, output.path)
            for slot in self.plan.inputs:  # As in `grid = step(grid)`.
                if value_at(self.program, slot.path) is value_at(self.program, source):
                    set_value(self.program, slot.path, result)
        self.run()
        return self.read()

    @cached_property
    def is_resizable(self) -> bool:
        """Whether the board is made anew for each call, at the size that is asked for."""
        wanted = self.plan.invention.size
        return wanted is not None and isinstance(self.plan.form, Grid) and self.size == wanted

    @cached_property
    def size(self) -> Size:
        self.prepare()
        return self.plan.form.size(value_at(self.program, self.plan.inputs[0].path))

    def prepare(self, size: Size | None = None) -> None:
        """Put the program back as it was, and find or make the arguments."""
        program, made = self.program, self.plan.invention
        program.scopes[ARGUMENTS], program.scopes[RETURNED], self._generator = {}, {}, None
        self.bench.restore()
        StandIn.pretense = program.pretense
        function, owner = self.bench.code_of(self.part)
        recorded = program.first_arguments.get(self.part.key, {})
        made = made._replace(size=size) if size else made
        arguments = self._timed(lambda: bind(program, function, owner, recorded, made))
        program.scopes[ARGUMENTS] = arguments | dict.fromkeys(self._lap_parameters, 1)
        if self.plan.switch:
            set_value(program, self.plan.switch, not value_at(program, self.plan.switch))

    @cached_property
    def _lap_parameters(self) -> list[str]:
        outline = self.program.outline
        own = (each for each in outline.parts.values() if each.function is self.part)
        return [
            name for each in own for name in lap_parameters(each) if self.program.is_main_loop(each)
        ]

    def write(self, rows: Rows) -> None:
        self._rows, self._generator = rows, None
        for path, form in self.plan.inputs:
            board = value_at(self.program, path)
            if (written := form.write(board, rows)) is not board:
                set_value(self.program, path, written)

    def run(self) -> None:
        self.program.scopes[RETURNED] = {"result": self._timed(self._call)}

    def read(self, slot: Slot | None = None) -> Rows:
        path, form = slot or self.plan.output or self.plan.inputs[0]
        try:
            board = value_at(self.program, path)
        except (LookupError, AttributeError):
            raise BadResultError("it gave no board") from None
        return form.read(board)

    def _call(self) -> Any:
        if self._generator:
            return next(self._generator)
        function, _ = self.bench.code_of(self.part)
        result = call(function, dict(self.program.scopes[ARGUMENTS]))
        return self._first_from(result) if isinstance(result, Iterator) else result

    def _first_from(self, results: Iterator[Any]) -> Any:
        """A generator gives the cells of one board, or else boards, perhaps the old one first."""
        first = next(results, None)
        if first is None and not self.program.outline.reach(self.part).has_rule:
            return None
        if holds_pairs([first]) or (isinstance(first, list) and all(type(e) is int for e in first)):
            return [first, *islice(results, 10**6)]
        self._generator = results
        try:
            is_old = self.plan.form.read(first) == self._rows
        except BadResultError:
            is_old = False
        return next(results, first) if is_old else first

    def _timed(self, work: Callable[[], Any]) -> Any:
        cells = len(self._rows) * len(self._rows[0]) if self._rows else 0
        try:
            with WATCHDOG.allowing(self.bench.seconds * (1 + cells * _SECONDS_A_CELL)):
                return work()
        except (TimeUp, KeyboardInterrupt) as error:
            line = their_last_line(traceback.extract_tb(error.__traceback__))
            raise TooSlowError(line and line.lineno) from None

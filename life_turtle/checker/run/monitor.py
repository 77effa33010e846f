"""What the hooks call: it records a program's own run, and leaves loops that would never end."""

import sys
from collections import Counter
from collections.abc import Callable
from types import FunctionType
from typing import Any

from .budget import stop
from .hooks import Variables
from .outline import Part
from .record import Place, Visit, copies_of, has_one_row_many_times, places_in
from .state import GENERATIONS, State
from .variables import ARGUMENTS, RESULT, Scopes

_LAPS_OF_WAITING = 8
# A main loop that will end by itself is left to do so, while the run has taken no more than this.
_WORK_FOR_A_WHOLE_RUN = 150_000


class Monitor:
    def __init__(self, program: State) -> None:
        self._program = program
        # The keys of the parts whose hooks should still call us. The rest run at full speed.
        self.watched: set[str] = set()
        # How often each loop has gone around, or each function has been called.
        self._visits: Counter[str] = Counter()
        self._unfinished_calls: Counter[str] = Counter()
        self._first_laps: dict[str, int] = {}
        self._is_in_an_experiment = False

    def begin_experiment(self) -> None:
        """From now on nothing is recorded, and each main loop goes around just once."""
        self._is_in_an_experiment = True
        self._visits.clear()

    def enter(self, key: str, inner: FunctionType) -> Callable[[object], None] | None:
        """Called as a function begins. What it returns is called as the function ends."""
        if self._is_in_an_experiment:
            self.watched.discard(key)
            return None
        program, options = self._program, self._program.options
        part, variables = program.outline.parts[key], Variables(inner)
        arguments = {name: variables[name] for name in part.parameters if name in variables}
        self._reach(key)
        program.scopes[key] = variables
        program.first_arguments.setdefault(key, arguments)
        self._visits[key] += 1
        has_had_enough = self._visits[key] > options.generations
        # One that calls itself for each generation would never return.
        is_too_deep = self._unfinished_calls[key] >= GENERATIONS
        if has_had_enough and (key == options.stop_at or is_too_deep):
            stop()
        if key == options.stop_at:
            return None
        if has_had_enough or options.stop_at or not program.outline.could_be_step(part):
            self.watched.discard(key)
            return None
        return self._record_call(part, arguments)

    def _reach(self, key: str) -> None:
        if not self._program.record.is_past_the_end:
            self._program.record.reached.add(key)

    def _record_call(self, part: Part, arguments: dict[str, Any]) -> Callable[[object], None]:
        visit, caller = self._begin_visit(part, {ARGUMENTS: arguments}), sys._getframe(3)
        visit.caller = caller.f_code.co_filename, caller.f_lineno
        self._unfinished_calls[part.key] += 1
        handled = sys.exc_info()[1]

        def leave(result: object) -> None:
            self._unfinished_calls[part.key] -= 1
            if sys.exc_info()[1] is handled:  # It is returning, and not raising an error.
                call = {RESULT: {"result": result}, ARGUMENTS: arguments}
                visit.after = copies_of(self._boards_in_sight(part, call))

        return leave

    def should_leave(self, key: str) -> bool:
        """Asked at the top of a loop, where no generation is half done."""
        program, loop = self._program, self._program.outline.parts[key]
        if not self._is_in_an_experiment:
            self._reach(key)
        if program.outline.counts_cells(loop):
            self.watched.discard(key)
            return False
        self._visits[key] += 1
        laps = self._visits[key]
        if not program.outline.is_main_loop(loop):
            is_done = self._is_only_waiting(loop, laps)
        elif self._is_in_an_experiment:
            is_done = laps > 1
        elif program.options.stop_at:
            is_done = laps > max(program.options.generations, key != program.options.stop_at)
        else:
            has_time = loop.is_counting and program.work_done < _WORK_FOR_A_WHOLE_RUN
            is_done = laps > program.generations_allowed and not has_time
        if not self._is_in_an_experiment:
            if laps <= GENERATIONS + 1 and not program.options.stop_at:
                self._record_lap(loop, laps)
            if is_done and not program.record.is_past_the_end:
                program.record.cut_short.append(key)
                program.record.is_past_the_end = program.never_leaves(loop)
                program.surroundings.interfere(f"we left its loop at {loop.line.place} early")
        return is_done

    def _record_lap(self, loop: Part, laps: int) -> None:
        visit = self._begin_visit(loop, {})
        if laps > 1:
            self._program.record.visits[loop.key][-2].after = visit.before

    def _is_only_waiting(self, loop: Part, laps: int) -> bool:
        """Whether a loop with no rule in it goes on until a person acts, as a menu does."""
        if loop.is_counting:
            if laps > GENERATIONS:
                self.watched.discard(loop.key)
            return False
        moment = self._program.surroundings.moment
        return moment > self._first_laps.setdefault(loop.key, moment) and laps > _LAPS_OF_WAITING

    def _begin_visit(self, part: Part, call: dict[str, Any]) -> Visit:
        program, boards = self._program, self._boards_in_sight(part, call)
        visit = Visit(copies_of(boards), shown=len(program.surroundings.shown or ()))
        visit.is_past_the_end = program.record.is_past_the_end
        visit.shared_rows = [place for place in boards if has_one_row_many_times(boards[place])]
        program.record.visits[part.key].append(visit)
        return visit

    def _boards_in_sight(self, part: Part, call: dict[str, Any]) -> dict[Place, Any]:
        program, reach = self._program, self._program.outline.reach(part)
        scopes = Scopes(program.scopes | call)
        return places_in(scopes.values_in([*call, *program.scopes_around(part)], reach.names))

"""Running a program for a few generations, and keeping its variables and a record of its run."""

from __future__ import annotations

import ast
import builtins
import inspect
import linecache
import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ..formats import sides_among
from .budget import Budget, Stopped, stop
from .displays import imitations
from .hooks import Hooks, Variables, block_as_function, or_dead
from .imports import Importer
from .keyboard import Keyboard
from .outline import Outline, Part
from .record import Crash, Place, Record, Visit, copies_of, has_one_row_many_times, places_in
from .source import Source, UnreadableError, read_source
from .stand_ins import MADE_UP_NUMBER, StandIn, Surroundings, unpacked
from .turtle_screen import Drawing, headless_turtle
from .variables import ARGUMENTS, LOCALS, RESULT, Scopes, Snapshot

MAIN = "__main__"
GENERATIONS = 4
# The work allowed for the whole start, and then for each statement once that is used up.
_WORK_FOR_THE_START, _WORK_FOR_THE_REST = 3_000_000, 20_000
# A program with a large board is watched for fewer generations.
_WORK_FOR_GENERATIONS = 1_000_000
_LAPS_OF_WAITING = 8
_WORK_TO_RESTORE_A_VALUE = 3
_COMMAND_LINE = "its command line"


class NextGeneration(BaseException):
    """The step has called itself, which is how some programs go on to the next generation."""


@dataclass
class Options:
    """How to run a program other than just as it is."""

    generations: int = GENERATIONS
    # Stop as soon as this part is reached, by its key.
    stop_at: str = ""
    # Text to use in place of a file's own.
    edited: Mapping[Path, str] = field(default_factory=dict)
    is_forgiving: bool = False
    arguments: tuple[str, ...] = ()


class Program:
    """A program that has been run, and is now at rest between two generations."""

    def __init__(
        self,
        source: Source | None,
        budget: Budget,
        options: Options | None = None,
        like: Program | None = None,
    ) -> None:
        """With no source, it is the empty program around a function that was handed to `check`.

        `like` is an earlier run of nearly the same text, whose work needn't all be done again.
        """
        self.source, self.budget, self.options = source, budget, options or Options()
        self.outline, self.scopes, self.record = Outline(), Scopes(), Record()
        self.world, self.drawing = Surroundings(), Drawing()
        self.world.imitations = imitations(self.world)
        # Each of its own files, by the name of its module.
        self.sources: dict[str, Source] = {}
        # The arguments of each function's first call, by its key.
        self.first_arguments: dict[str, dict[str, Any]] = {}
        self._main_loops: dict[str, bool] = like._main_loops if like else {}
        self._cell_loops: dict[str, bool] = like._cell_loops if like else {}
        self._compiled: dict[object, Any] = like._compiled if like else {}
        self._watched: set[str] = set()
        self._laps: Counter[str] = Counter()
        self._contacts_at_first_lap: dict[str, int] = {}
        self._unfinished_calls: Counter[str] = Counter()
        # During an experiment, the key of the part that is being tried.
        self._tried: str | None = None
        self._snapshots: dict[object, Snapshot] = {}
        self._to_restore: list[Snapshot] = []
        self._keyboard = Keyboard(self.world)
        folder = source.path.parent if source else Path()
        self.importer = Importer(folder, self.world, self._run_helper, self._make_turtle)
        self._builtins: dict[str, Any] = vars(builtins) | self._additions()
        if source:
            self._start(source)

    def _additions(self) -> dict[str, Any]:
        """What the hooks call, and what the program gets in place of Python's own."""

        def show(*values: Any, **options: Any) -> None:
            self.world.contacts += 1
            print(*values, **options)

        return {
            "__import__": self.importer,
            "__watched__": self._watched,
            "__enter__": self._enter,
            "__lap__": self._should_leave,
            "__stop__": stop,
            "__unpacked__": unpacked,
            "__or_dead__": or_dead,
            "print": show,
            "input": self._keyboard,
            **dict.fromkeys(["exit", "quit"], sys.exit),
            **dict.fromkeys(["display", "get_ipython", "breakpoint"], StandIn.of(self.world)),
        }

    def _make_turtle(self) -> Any:
        try:
            return headless_turtle(self.world, self.drawing, self._work_at_drawing)
        except ImportError:  # Some systems package turtle apart from Python.
            return StandIn.of(self.world)

    def _work_at_drawing(self) -> None:
        for _ in range(10):
            if not self._builtins["__fuel__"]():
                stop()

    # The program's own run

    def _start(self, source: Source) -> None:
        sys.argv[:] = [str(source.path), *self.options.arguments]
        random.seed(0)
        if re.search(r"\b(argv|argparse|optparse|click|stdin|environ)\b", source.text):
            self.world.made_up.add(_COMMAND_LINE)
        self._spent_before = self.budget.spent
        for piece in self._load(source, ModuleType(MAIN)):
            self._attempt(piece)  # One at a time, so that what follows a crash is still defined.
        if self.importer.missing and isinstance(
            setup := self.scopes[MAIN].get("setup"), FunctionType
        ):
            self._attempt(setup)  # Processing and its kin call this themselves.
        while self.world.timers and self.record.timer_rounds < self._generations_allowed():
            due, self.world.timers = self.world.timers, []
            self.record.timer_rounds += 1
            for timer in due[:_LAPS_OF_WAITING]:
                self._attempt(timer)
        self.record.was_cut_short |= bool(self.world.timers)

    def _generations_allowed(self) -> int:
        is_slow = self.budget.spent - self._spent_before > _WORK_FOR_GENERATIONS
        return min(self.options.generations, 2) if is_slow else self.options.generations

    def _attempt(self, action: Callable[[], object]) -> None:
        record = self.record
        left = _WORK_FOR_THE_START - (self.budget.spent - self._spent_before)
        try:
            with self.budget.allowing(max(left, _WORK_FOR_THE_REST), self._builtins):
                action()
        except (Exception, SystemExit, KeyboardInterrupt, Stopped) as error:
            is_first = not (record.crashes or record.was_cut_short)
            is_undisturbed = is_first and not (self.world.made_up or self.importer.missing)
            record.crashes.append(Crash(error, is_undisturbed, is_first))
            record.was_stopped |= isinstance(error, Stopped)

    def _run_helper(self, path: Path, module: ModuleType) -> None:
        try:
            pieces = self._load(read_source(path)._replace(is_helper=True), module)
        except UnreadableError as error:
            raise ImportError(f"{path.name}: {error}") from None
        for piece in pieces:
            piece()

    def _load(self, source: Source, module: ModuleType) -> list[Callable[[], object]]:
        """Each of the file's statements, ready to be run."""
        source = source._replace(text=self.options.edited.get(source.path, source.text))
        name, file, tree = module.__name__, str(source.path), source.parse()
        parts = self.outline.add(tree, source, name)
        self._watched.update(part.key for part in parts)
        self.importer.trees[name] = tree
        self.sources[name] = source
        home = self.scopes[name] = vars(module)
        home.update(__file__=file, __builtins__=self._builtins)
        if name.partition(".")[0] not in sys.stdlib_module_names:
            sys.modules[name] = module  # Data classes look for their module there.
        lines = source.full_text.split("\n")
        if source.path not in self.options.edited:  # A traceback must never show our edits.
            linecache.cache[file] = len(source.text), None, [f"{e}\n" for e in lines], file
        hooks, pieces = self._hooks(), list[Callable[[], object]]()
        for each in _statements(tree.body, name):
            first = min(node.lineno for node in [each, *getattr(each, "decorator_list", [])])
            text = tuple(lines[first - 1 : each.end_lineno])
            key = file, first, each.col_offset, text, self.options.is_forgiving
            if key not in self._compiled:
                self._compiled[key] = source.compile(hooks.visit(each))
            pieces.append(partial(_execute, self._compiled[key], home))
        return pieces

    def _hooks(self) -> Hooks:
        parts = {part.node: part for part in self.outline.parts.values()}
        return Hooks(parts, is_forgiving=self.options.is_forgiving)

    @property
    def is_notebook(self) -> bool:
        return bool(self.source and self.source.cell_starts)

    @property
    def top_level(self) -> list[ast.stmt]:
        """The statements that run when the files do, as opposed to those that define things."""
        statements = (each for tree in self.importer.trees.values() for each in tree.body)
        return [e for e in statements if not isinstance(e, ast.FunctionDef | ast.ClassDef)]

    def nodes(self) -> Iterator[tuple[Source, Any]]:
        """Everything in the syntax trees of its files."""
        for name, source in self.sources.items():
            yield from ((source, node) for node in ast.walk(self.importer.trees[name]))

    def mentions(self, word: str) -> bool:
        return any(word in each.text for each in self.sources.values())

    def source_at(self, file: str | Path) -> Source | None:
        return next((each for each in self.sources.values() if each.path == Path(file)), None)

    def repeats(self, part: Part) -> bool:
        """Whether it is a main loop, or a function that a timer or a click calls."""
        called_back = {getattr(each, "co_name", None) for each in self.world.callbacks}
        return self.is_main_loop(part) or part.name in called_back

    def is_main_loop(self, part: Part) -> bool:
        if part.key not in self._main_loops:
            self._main_loops[part.key] = self.outline.is_main_loop(part)
        return self._main_loops[part.key]

    def scopes_around(self, part: Part) -> list[str]:
        """Those whose variables it can reach, nearest first."""
        functions = [each.key for each in part.ancestors if each.is_function]
        return [*functions, part.module, *(each for each in self.sources if each != part.module)]

    def _boards_in_sight(self, part: Part, call: dict[str, Any]) -> dict[Place, Any]:
        scopes, reach = Scopes(self.scopes | call), self.outline.reach(part)
        values = list(scopes.values_in([*call, *self.scopes_around(part)], reach.names))
        return places_in(values, sides_among([*reach.constants, *(each for _, each in values)]))

    def _begin_visit(self, part: Part, call: dict[str, Any]) -> Visit:
        boards = self._boards_in_sight(part, call)
        visit = Visit(copies_of(boards), contacts=self.world.contacts)
        visit.shared_rows = [place for place in boards if has_one_row_many_times(boards[place])]
        visit.drawing = replace(self.drawing)
        self.record.visits[part.key].append(visit)
        return visit

    def _enter(self, key: str, inner: FunctionType) -> Callable[[object], None] | None:
        """Called as a function begins. What it returns is called as the function ends."""
        part, variables = self.outline.parts[key], Variables(inner)
        arguments = {name: variables[name] for name in part.parameters if name in variables}
        if self._tried is not None:
            return self._enter_during_experiment(key, variables, arguments)
        self.scopes[key] = variables
        self.first_arguments.setdefault(key, arguments)
        if self.options.stop_at:
            self._laps[key] += 1
            if key != self.options.stop_at:
                self._watched.discard(key)
            elif self._laps[key] > self.options.generations:
                stop()
            return None
        if not self.outline.could_be_step(part):
            self._watched.discard(key)
            return None
        if len(self.record.visits[key]) >= self.options.generations:
            if self._unfinished_calls[key] >= self.options.generations:
                stop()  # It calls itself for each generation, and so would never return.
            self._watched.discard(key)
            return None
        visit, caller = self._begin_visit(part, {ARGUMENTS: arguments}), sys._getframe(2)
        visit.caller = caller.f_code.co_filename, caller.f_lineno
        self._unfinished_calls[key] += 1

        def leave(result: object) -> None:
            self._unfinished_calls[key] -= 1
            if sys.exc_info()[1] is handled:
                call = {RESULT: {"result": result}, ARGUMENTS: arguments}
                visit.after = copies_of(self._boards_in_sight(part, call))

        handled = sys.exc_info()[1]
        return leave

    def _should_leave(self, key: str) -> bool:
        """Asked at the top of a loop, where no generation is half done."""
        part = self.outline.parts[key]
        self._laps[key] += 1
        laps = self._laps[key]
        if not self.is_main_loop(part):
            is_endless = self._is_waiting(part, laps)
        elif self._tried is not None:
            is_endless = laps > 1
        elif key == self.options.stop_at:
            is_endless = laps > self.options.generations
        else:
            is_endless = laps > max(self._generations_allowed(), 1)
        if self._tried is None:
            self.record.was_cut_short |= is_endless
            if key in self._watched and laps <= GENERATIONS + 1 and not self.options.stop_at:
                visits = self.record.visits[key]
                visit = self._begin_visit(part, {})
                if laps > 1:
                    visits[-2].after = visit.before
        return is_endless

    def _is_waiting(self, loop: Part, laps: int) -> bool:
        """Whether a loop with no rule in it only waits for a person, as a menu does."""
        if loop.key not in self._cell_loops:
            self._cell_loops[loop.key] = self.outline.counts_cells(loop)
        if self._cell_loops[loop.key]:
            self._watched.discard(loop.key)
            return False
        has_had_contact = (
            self._contacts_at_first_lap.setdefault(loop.key, self.world.contacts)
            < self.world.contacts
        )
        test = getattr(loop.node, "test", None)
        is_counting = test is None or (
            isinstance(test, ast.Compare)
            and not isinstance(test.ops[0], ast.Eq | ast.NotEq | ast.NotIn)
        )
        if is_counting and laps > GENERATIONS:
            self._watched.discard(loop.key)
        return not is_counting and has_had_contact and laps > _LAPS_OF_WAITING

    # Experiments

    def rewind(self, scopes: list[str], names: set[str]) -> None:
        """Undo the last experiment, and get ready to undo one that uses these variables."""
        for snapshot in self._to_restore:
            snapshot.restore()
            self.budget.spend(len(snapshot) * _WORK_TO_RESTORE_A_VALUE)
        self.scopes.update({ARGUMENTS: {}, RESULT: {}, LOCALS: {}})
        scopes = [each for each in scopes if each in self.scopes]
        if (key := (*scopes, frozenset(names))) not in self._snapshots:
            variables = (self.scopes[each] for each in scopes)
            values = [each[name] for each in variables for name in names & each.keys()]
            self._snapshots[key] = self.scopes.saved(scopes, values)
        self._to_restore = [self._snapshots[key]]

    def lend(self, value: Any) -> Any:
        """One of its own values, for an experiment to use as an argument."""
        if id(value) not in self._snapshots:
            self._snapshots[id(value)] = self.scopes.saved([], [value])
        self._to_restore.append(self._snapshots[id(value)])
        return value

    @contextmanager
    def trying(
        self, part: Part | None, work: int, *, is_one_generation: bool = True
    ) -> Iterator[None]:
        """While it lasts, each main loop goes around once."""
        self._tried = part.key if part else ""
        self._laps.clear()
        self._keyboard.asked.clear()
        self._unfinished_calls.clear()
        self.world.timers.clear()
        self._watched.add(self._tried)
        self._builtins["__watched__"] = self._watched if is_one_generation else set()
        with self.budget.allowing(work, self._builtins), suppress(NextGeneration):
            yield

    def _enter_during_experiment(
        self, key: str, variables: Variables, arguments: dict[str, Any]
    ) -> None:
        if key != self._tried:
            self._watched.discard(key)
        elif self._unfinished_calls[key]:
            self.scopes[RESULT] = arguments
            raise NextGeneration
        else:
            self._unfinished_calls[key] += 1
            self.scopes[LOCALS] = variables

    def block(self, part: Part) -> FunctionType:
        """One time around a main loop, the body of a branch, or the whole of any other loop."""
        is_whole = part.is_loop and not self.is_main_loop(part)
        body = list(map(self._hooks().visit, [part.node] if is_whole else part.node.body))
        variables: Any = self.scopes[part.function.key] if part.function else None
        return block_as_function(body, part, variables, dict.__getitem__(self.scopes, part.module))


def run_program(source: Source, budget: Budget) -> Program:
    """One that needs a command line is run again with some numbers, such as `life.py 12 12`."""
    first = Program(source, budget)
    if _COMMAND_LINE in first.world.made_up and first.record.crashes and not first.record.visits:
        for count in range(1, 4):
            program = Program(source, budget, Options(arguments=(str(MADE_UP_NUMBER),) * count))
            if not program.record.crashes:
                return program
    return first


def _execute(code: Any, home: dict[str, Any]) -> None:
    outcome = eval(code, home)
    if inspect.iscoroutine(outcome):  # A notebook may `await` outside any function.
        with suppress(StopIteration):
            while True:
                outcome.send(None)


def _statements(body: list[ast.stmt], module: str) -> Iterator[ast.stmt]:
    for statement in body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), inside) if module == MAIN:
                yield from inside
            case _:
                yield statement

"""Running a program for a few generations, and keeping its variables and a record of its run."""

from __future__ import annotations

import ast
import builtins
import inspect
import linecache
import random
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from .budget import Budget, Stopped, stop
from .displays import imitations
from .hooks import Hooks, block_as_function, or_dead
from .imports import Importer
from .keyboard import Keyboard
from .monitor import Monitor, NextGeneration
from .outline import Part
from .record import Crash
from .source import Source, UnreadableError, read_source
from .stand_ins import MADE_UP_NUMBER, StandIn, unpacked
from .state import Options, State
from .turtle_screen import headless_turtle
from .undo import Undo

MAIN = "__main__"
# The work allowed for the whole start, and then for each statement once that is used up.
_WORK_FOR_THE_START, _WORK_FOR_THE_REST = 3_000_000, 20_000
_TIMERS_AT_A_TIME = 8
_COMMAND_LINE = "its command line"


class Program(State):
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
        super().__init__(source, budget, options or Options())
        self.world.imitations = imitations(self.world)
        if like:
            self.outline.loop_kinds = like.outline.loop_kinds
        self.undo, self._monitor = Undo(self.scopes, budget), Monitor(self)
        self._compiled: dict[object, Any] = like._compiled if like else {}
        self._keyboard = Keyboard(self.world)
        folder = source.path.parent if source else Path()
        self.importer = Importer(
            folder, self.world, self.trees, self._run_helper, self._make_turtle
        )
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
            "__watched__": self._monitor.watched,
            "__enter__": self._monitor.enter,
            "__lap__": self._monitor.should_leave,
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
        for piece in self._load(source, ModuleType(MAIN)):
            self._attempt(piece)  # One at a time, so that what follows a crash is still defined.
        setup = self.scopes[MAIN].get("setup")
        if self.importer.missing and isinstance(setup, FunctionType):
            self._attempt(setup)  # Processing and its kin call this themselves.
        while self.world.timers and self.record.timer_rounds < self.generations_allowed:
            due, self.world.timers = self.world.timers, []
            self.record.timer_rounds += 1
            for timer in due[:_TIMERS_AT_A_TIME]:
                self._attempt(timer)
        self.record.was_cut_short |= bool(self.world.timers)

    def _attempt(self, action: Callable[[], object]) -> None:
        record = self.record
        left = _WORK_FOR_THE_START - self.work_done
        try:
            with self.budget.allowing(max(left, _WORK_FOR_THE_REST), self._builtins):
                action()
        except (Exception, SystemExit, KeyboardInterrupt, Stopped) as error:
            is_first = not (record.crashes or record.was_cut_short)
            is_undisturbed = is_first and not (self.world.made_up or self.importer.missing)
            record.crashes.append(Crash(error, is_undisturbed, is_first))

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
        self._monitor.watched.update(part.key for part in parts)
        self.trees[name] = tree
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
        parts: dict[ast.AST, Part] = {part.node: part for part in self.outline.parts.values()}
        return Hooks(parts, is_forgiving=self.options.is_forgiving)

    # Experiments

    @contextmanager
    def trying(
        self, part: Part | None, work: int, *, is_one_generation: bool = True
    ) -> Iterator[None]:
        """While it lasts, each main loop goes around once."""
        self._monitor.begin_experiment(part.key if part else "")
        self._keyboard.asked.clear()
        self.world.timers.clear()
        self._builtins["__watched__"] = self._monitor.watched if is_one_generation else set()
        with self.budget.allowing(work, self._builtins), suppress(NextGeneration):
            yield

    def block(self, part: Part) -> FunctionType:
        """One time around a main loop, the body of a branch, or the whole of any other loop."""
        is_whole = part.is_loop and not self.outline.is_main_loop(part)
        body = list(map(self._hooks().visit, [part.node] if is_whole else part.node.body))
        variables: Any = self.scopes[part.function.key] if part.function else None
        home: Any = self.scopes[part.module]
        return block_as_function(body, part, variables, home)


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

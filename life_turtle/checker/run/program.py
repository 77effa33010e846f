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
from .crashes import crash_of
from .displays import imitations
from .hooks import Hooks, block_as_function
from .imports import Importer
from .keyboard import Keyboard
from .monitor import Monitor
from .outline import Part
from .source import Source
from .stand_ins import StandIn, unpacked
from .state import Options, State
from .surroundings import Surroundings
from .turtle_screen import headless_turtle
from .undo import Undo

MAIN = "__main__"
# The work allowed for the whole start, and then for each statement once that is used up.
_WORK_FOR_THE_START, _WORK_FOR_THE_REST = 3_000_000, 20_000
_TIMERS_AT_A_TIME = 8
COMMAND_LINE = "we made up its command line"


class Program(State):
    """A program that has been run, and is now at rest between two generations."""

    def __init__(
        self, source: Source | None, budget: Budget, options: Options, like: Program | None = None
    ) -> None:
        """With no source, it is the empty program around a function that was handed to `check`.

        `like` is an earlier run of nearly the same text, whose work needn't all be done again.
        """
        super().__init__(source, budget, options)
        self.surroundings.imitations = imitations(self.surroundings)
        self._most_work = _WORK_FOR_THE_START
        if like:  # Many of the edits that are tried in search of a repair make a loop endless.
            self._most_work = min(self._most_work, 2 * like._work_of_its_run + 400_000)
            self.outline.loop_kinds = like.outline.loop_kinds
        self.undo, self._monitor = Undo(self.scopes, budget), Monitor(self)
        self._compiled: dict[object, Any] = like._compiled if like else {}
        self._keyboard, main = Keyboard(), source or Source(Path(), "")
        self.importer = Importer(main, self.trees, self._run_helper, self._make_turtle)
        self._builtins: dict[str, Any] = vars(builtins) | self._additions()
        if source:
            self._start(source)
        self._work_of_its_run: int = self.work_done

    def _additions(self) -> dict[str, Any]:
        """What the hooks call, and what the program gets in place of Python's own."""
        return {
            "__import__": self.importer,
            "__watched__": self._monitor.watched,
            "__enter__": self._monitor.enter,
            "__lap__": self._monitor.should_leave,
            "__stop__": stop,
            "__unpacked__": unpacked,
            "input": self._keyboard,
            **dict.fromkeys(["exit", "quit"], sys.exit),
            **dict.fromkeys(["display", "get_ipython", "breakpoint"], StandIn.of()),
        }

    def _make_turtle(self) -> Any:
        try:
            return headless_turtle(self._work_at_drawing)
        except ImportError:  # Some systems package turtle apart from Python.
            return StandIn.of("the module turtle, which isn't here")

    def _work_at_drawing(self) -> None:
        for _ in range(10):
            if not self._builtins["__fuel__"]():
                stop()

    # The program's own run

    def _start(self, source: Source) -> None:
        sys.argv[:] = [str(source.path)]
        random.seed(0)
        self.surroundings.run_timers = self._run_timers
        self.surroundings.shown = None if self.options.stop_at else []
        if re.search(r"\b(argv|argparse|import click|stdin|environ\[[^]]*](?! *=))", source.text):
            self.surroundings.interfere(COMMAND_LINE)
        if re.search(r"\b(r?glob|listdir|iterdir|scandir|getenv|environ\.get)\(", source.text):
            self.surroundings.interfere("this computer has other files and settings")
        if source.cell_starts:
            self.surroundings.interfere("we ran its cells in order, with no % or ! commands")
        for piece in self._load(source, ModuleType(MAIN)):
            self._attempt(piece)  # One at a time, so that what follows a crash is still defined.
        self._attempt(self._run_timers)  # As in IDLE, where they need no main loop.
        interference = self.surroundings.interference
        self.record.interference = [words for words in interference if "left its loop" not in words]

    def _run_timers(self) -> None:
        """What follows `mainloop()` or `done()` has to wait until the window is closed."""
        surroundings, record = self.surroundings, self.record
        surroundings.run_timers, rounds = lambda: None, 0
        while surroundings.timers and rounds < self.generations_allowed and not record.crash:
            due, surroundings.timers, rounds = surroundings.timers, [], rounds + 1
            for timer in due[:_TIMERS_AT_A_TIME]:
                self._recording_a_crash(timer)
        record.has_timers_left |= bool(surroundings.timers)
        record.is_past_the_end = True
        surroundings.timers.clear()

    def _attempt(self, action: Callable[[], object]) -> None:
        left = self._most_work - self.work_done
        with self.budget.allowing(max(left, _WORK_FOR_THE_REST), self._builtins):
            self._recording_a_crash(action)

    def _recording_a_crash(self, action: Callable[[], object]) -> None:
        try:
            action()
        except (Exception, SystemExit, KeyboardInterrupt, Stopped) as error:
            if not self.record.is_past_the_end:
                since = self.surroundings.interference_since(0)
                self.record.crash = crash_of(error, self.sources.values(), since)
                self.record.is_past_the_end = True

    def _run_helper(self, source: Source, module: ModuleType) -> None:
        for piece in self._load(source, module):
            piece()

    def _load(self, source: Source, module: ModuleType) -> list[Callable[[], object]]:
        """Each of the file's statements, ready to be run."""
        source = source._replace(text=self.options.edited.get(source.path, source.text))
        name, file = module.__name__, str(source.path)
        self.sources[name], self.trees[name] = source, ast.Module([], [])
        self.scopes[name], tree = vars(module), source.parse()
        parts = self.outline.add(tree, source, name)
        self._monitor.watched.update(part.key for part in parts)
        self.trees[name] = tree
        home = vars(module)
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
            key = file, first, each.col_offset, text
            if key not in self._compiled:
                self._compiled[key] = source.compile(hooks.visit(each))
            pieces.append(partial(_execute, self._compiled[key], home))
        return pieces

    def _hooks(self, *, for_a_block: bool = False) -> Hooks:
        parts: dict[ast.AST, Part] = {part.node: part for part in self.outline.parts.values()}
        return Hooks(parts, drops_annotations=for_a_block)

    # Experiments

    @contextmanager
    def trying(self, work: int, *, is_one_generation: bool = True) -> Iterator[None]:
        """While it lasts, each main loop goes around once."""
        self._monitor.begin_experiment()
        self._keyboard.asked.clear()
        self.surroundings.timers.clear()
        self._builtins["__watched__"] = self._monitor.watched if is_one_generation else set()
        as_its_run_left_it = vars(self.surroundings).copy()
        Surroundings.current = self.surroundings
        vars(self.surroundings).update(shown=None, callbacks=set(), is_closed=False)
        try:
            with self.budget.allowing(work, self._builtins):
                yield
        finally:  # Only its interference and its clock go on from one experiment to the next.
            moment, clock = self.surroundings.moment, self.surroundings.clock
            vars(self.surroundings).update(as_its_run_left_it, moment=moment, clock=clock)

    def block(self, part: Part) -> FunctionType:
        """One time around a main loop, the body of a branch, or the whole of any other loop."""
        is_whole = part.is_loop and not self.outline.is_main_loop(part)
        hooks = self._hooks(for_a_block=True)
        body = list(map(hooks.visit, [part.node] if is_whole else part.node.body))
        variables: Any = self.scopes[part.function.key] if part.function else None
        home: Any = self.scopes[part.module]
        return block_as_function(body, part, variables, home)


def _execute(code: Any, home: dict[str, Any]) -> None:
    outcome = eval(code, home)
    if inspect.iscoroutine(outcome):  # A notebook may `await` outside any function.
        with suppress(StopIteration):
            while True:
                outcome.send(None)


def _statements(body: list[ast.stmt], name: str) -> Iterator[ast.stmt]:
    for statement in body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) == f"__name__ == {name!r}":
            yield from statement.body
        else:
            yield statement

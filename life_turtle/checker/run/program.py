"""Stage 1: run the program for a moment, and keep its variables."""

from __future__ import annotations
import __future__

import ast
import builtins
import linecache
import sys
from collections import Counter
from collections.abc import Iterator, MutableMapping, Sequence
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from .hooks import Variables, add_hooks
from .imports import Importer
from .outline import Outline, Part
from .source import Source, UnreadableError, read_source
from .stand_ins import Pretense, StandIn, unpacked
from .typing_in import Typist
from .watchdog import WATCHDOG, TimeUp

MAIN = "__main__"
_LAPS_OF_A_MAIN_LOOP, _LAPS_OF_AN_IDLE_LOOP = 2, 50_000


class Program:
    """A program that has been run. Its main loop was left after two times around."""

    def __init__(
        self,
        source: Source,
        *,
        number: int = 12,
        arguments: Sequence[str] = (),
        like: Program | None = None,
        seconds: float = 3,
    ) -> None:
        """`like` is an earlier run of nearly the same text, whose loops needn't be sorted again."""
        self.source, self.outline = source, Outline()
        self.number, self.arguments = number, arguments
        self.pretense = StandIn.pretense = Pretense(number)
        # The globals of each of its modules, and the locals of each function's first call.
        self.scopes: dict[str, MutableMapping[str, Any]] = {}
        self.modules: dict[str, dict[str, Any]] = {}
        self.first_arguments: dict[str, dict[str, Any]] = {}
        self.errors: list[BaseException] = []
        self.laps: Counter[str] = Counter()
        self.main_loops: dict[str, bool] = like.main_loops if like else {}
        self._laps_allowed = 1 if like else _LAPS_OF_A_MAIN_LOOP
        self.uncalled: set[str] = set()
        self.importer = Importer(source.path.parent, self._run_helper)
        self._is_starting, self._seconds = True, seconds
        typist = Typist(self.pretense)
        self._builtins = vars(builtins) | {
            "__import__": self.importer,
            "__uncalled__": self.uncalled,
            "__called__": self._note_call,
            "__watching__": WATCHDOG.watching,
            "__leaves__": self._leaves,
            "__unpacked__": unpacked,
            **dict.fromkeys(["input", "raw_input"], typist),
            **dict.fromkeys(["exit", "quit"], sys.exit),
            **dict.fromkeys(["display", "get_ipython", "breakpoint"], StandIn()),
        }
        sys.argv[:] = [str(source.path), *arguments]
        WATCHDOG.watching.add("start")
        try:
            self._run(source, ModuleType(MAIN))
        finally:
            self._is_starting = False
            WATCHDOG.watching.discard("start")

    def _run_helper(self, path: Path, module: ModuleType) -> None:
        try:
            self._run(read_source(path), module)
        except UnreadableError as error:
            raise ImportError(f"{path.name}: {error}") from None

    def _run(self, source: Source, module: ModuleType) -> None:
        name, file, tree, text = module.__name__, str(source.path), source.parse(), source.full_text
        parts = self.outline.add(tree, source, name)
        add_hooks(tree, parts, text)
        self.uncalled.update(part.key for part in parts if part.is_function)
        self.importer.trees[name] = tree
        home = self.scopes[name] = self.modules[name] = vars(module)
        home.update(__file__=file, __builtins__=self._builtins)
        if name.partition(".")[0] not in sys.stdlib_module_names:
            sys.modules[name] = module  # Data classes look for their module there.
        linecache.cache[file] = len(text), None, [f"{line}\n" for line in text.split("\n")], file
        try:
            flags = __future__.annotations.compiler_flag
            pieces = [
                compile(ast.Module([each], []), file, "exec", flags, dont_inherit=True)
                for each in _statements(tree.body, name)
            ]
        except SyntaxError as error:
            raise source.unreadable(error) from None
        # One at a time, so that what follows a failure is still defined.
        for piece in pieces:
            if name == MAIN:
                self._attempt(piece, home)
            else:
                exec(piece, home)
        if name == MAIN and self.importer.missing and isinstance(home.get("setup"), FunctionType):
            self._attempt("setup()", home)  # Processing and its kin call this themselves.

    def _attempt(self, code: Any, home: dict[str, Any]) -> None:
        try:
            with WATCHDOG.allowing(self._seconds):
                exec(code, home)
        except (Exception, SystemExit, TimeUp, KeyboardInterrupt) as error:
            self.errors.append(error)
            if isinstance(error, TimeUp):
                self._seconds /= 2

    def _note_call(self, key: str, inner: FunctionType) -> None:
        self.uncalled.discard(key)
        if self._is_starting:
            variables = self.scopes[key] = Variables(inner)
            self.first_arguments[key] = dict(variables)

    def _leaves(self, key: str) -> bool:
        """Asked at the top of a loop, where no generation is half done."""
        WATCHDOG.check()
        if not self._is_starting:
            return False
        laps = self.laps[key] = self.laps[key] + 1
        if laps <= self._laps_allowed:
            return False
        loop = self.outline.parts[key]
        return self.is_main_loop(loop) or (
            laps > _LAPS_OF_AN_IDLE_LOOP and _waits_for_something(loop)
        )

    def is_main_loop(self, part: Part) -> bool:
        if part.key not in self.main_loops:
            self.main_loops[part.key] = self.outline.is_main_loop(part)
        return self.main_loops[part.key]

    def was_called(self, part: Part) -> bool:
        return part.key in self.first_arguments


def _waits_for_something(loop: Part) -> bool:
    return isinstance(loop.node, ast.While) and not isinstance(loop.node.test, ast.Compare)


def _statements(body: list[ast.stmt], module: str) -> Iterator[ast.stmt]:
    for statement in body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), inside) if module == MAIN:
                yield from inside
            case _:
                yield statement

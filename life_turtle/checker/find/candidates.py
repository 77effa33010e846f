"""The code that could be one generation: functions, main loops, and branches."""

import ast
import dis
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

from ...board import Board
from ..formats import BoardFormat, Coordinates, Grid
from ..run.outline import STEP_NAME, Part, Reach
from ..run.program import MAIN, Program
from ..run.source import USING

# As the starter, the copy and our own Board say it.
_STATEMENTS: dict[str, BoardFormat] = {
    "cells[row][col] is 1 if that cell is alive": Grid(),
    "cells is the set of the live cells": Coordinates(),
}
_POSITIONS = ["x y", "i j", "r c", "row col", "row column", "cell", "pos", "position"]


@dataclass(eq=False)
class Candidate:
    name: str
    run: Callable[..., Any]
    # The names and the values that it mentions, along with the functions that it calls.
    names: set[str]
    constants: list[Any]
    # There is no part for a lambda, nor for a function that was handed to `check`.
    part: Part | None = None
    # Its class, if it is a method.
    owner: type | None = None
    reach: Reach = field(default_factory=lambda: Reach([]))

    @property
    def key(self) -> str:
        return self.part.key if self.part else self.name

    @property
    def is_function(self) -> bool:
        return not self.part or self.part.is_function

    @property
    def stated_format(self) -> BoardFormat | None:
        """What its docstring, or that of its class or a base class, says that `cells` is."""
        is_a_step = self.owner and self.run is getattr(self.owner, "step", None)
        holders = self.owner.__mro__ if self.owner and is_a_step else [self.run]
        docs = " ".join(str(holder.__doc__) for holder in holders)
        return next((each for words, each in _STATEMENTS.items() if words in docs), None)

    @property
    def has_slices(self) -> bool:
        is_in_its_text = any(isinstance(each, ast.Slice) for each in self.reach.nodes)
        return is_in_its_text or any(each is slice for each in self.constants)


def candidate_for(function: Callable[..., Any], name: str = "") -> Candidate:
    name = name or getattr(function, "__name__", "the function")
    return Candidate(name, function, set(), list(_constants_of(function, set())))


def list_candidates(program: Program, name: str = "") -> list[Candidate]:
    """The likeliest come first."""
    outline = program.outline
    parts = [part for part in outline.parts.values() if not part.is_constructor]

    def rank(part: Part) -> tuple[object, ...]:
        reach, is_named = outline.reach(part), bool(STEP_NAME.search(part.name))
        is_unlikely = is_for_one_cell(part) or not (reach.has_rule or is_named)
        is_far_from_rule = not any(each.has_rule for each in reach.parts[:3])
        return is_unlikely, is_far_from_rule, not part.is_function, len(reach.parts), not is_named

    if name:
        parts = [each for each in parts if name in (each.name, f"{each.class_name}.{each.name}")]
    else:
        parts = sorted((each for each in parts if _could_be_a_generation(program, each)), key=rank)
    found = list(filter(None, (candidate_in(program, part) for part in parts)))
    if name and not found and callable(function := program.scopes[MAIN].get(name)):
        return [candidate_for(function, name)]  # As after `step = lambda cells: ...`.
    return found[:1] if name else found


def stated_candidates(program: Program, name: str) -> list[Candidate]:
    """Those that say what their board is. Of a class and its subclass, only the subclass."""
    parts = sorted(program.outline.parts.values(), key=lambda part: part.name == "step")
    functions = (candidate_in(program, part) for part in parts if part.is_function)
    stated = {each.owner or each: each for each in functions if each and each.stated_format}
    if name:
        return [each for each in stated.values() if name in (each.name, *each.name.split("."))]
    bases = {base for each in stated.values() if each.owner for base in each.owner.__mro__[1:]}
    return [each for each in stated.values() if each.owner not in bases]


def is_for_one_cell(part: Part) -> bool:
    return any(set(pair.split()) <= set(part.parameters) for pair in _POSITIONS)


def _could_be_a_generation(program: Program, part: Part) -> bool:
    reach = program.outline.reach(part)
    if part.is_function:
        # Any function of one argument can be watched with --step, even if it is nothing like Life.
        takes_something = bool(part.parameters) and not is_for_one_cell(part)
        does_much = reach.has_loop or (len(part.parameters) == 1 and not part.class_name)
        return program.outline.could_be_step(part) or (takes_something and does_much)
    has_variables = not part.function or part.function.key in program.scopes
    is_main_loop = program.outline.is_main_loop(part)
    if not (has_variables and reach.has_rule and (reach.has_loop or is_main_loop)):
        return False
    if is_main_loop:
        return True
    loops = [each for each in part.ancestors if each.is_loop]
    if part.is_loop:  # A script may go over the cells just once, with no main loop around it.
        return not loops and (not part.function or part.function.name == "main")
    # A branch may hold the step of a game that starts paused, or that waits for a key.
    is_in_a_main_loop = not loops or any(map(program.outline.is_main_loop, loops))
    return is_in_a_main_loop or "event" in ast.unparse(loops[0].node)[:40]


def candidate_in(program: Program, part: Part) -> Candidate | None:
    reach = program.outline.reach(part)
    if any(isinstance(each, ast.Await) for each in part.nodes):  # It needs an event loop.
        return None
    if not part.is_function:
        kind = "loop" if part.is_loop else "branch"
        name = f"the {kind} at {part.line.place}"
        return Candidate(name, program.block(part), reach.names, reach.constants, part, None, reach)
    if not (found := function_of(program, part)):
        return None
    function, owner = found
    name = f"{part.class_name}.{part.name}" if part.is_method else part.name
    names = reach.names
    if owner and issubclass(owner, Board) and part.name in ("step", "neighbors"):
        # Our Board's own step calls theirs, and uses `cells` whether they mention it or not.
        reach = Reach([*dict.fromkeys([part, *program.outline.called_by({"step", "neighbors"})])])
        function, names = owner.step, reach.names | {"cells"}
    name = "the code of --using" if name == USING else name
    return Candidate(name, function, names, reach.constants, part, owner, reach)


def function_of(program: Program, part: Part) -> tuple[Any, type | None] | None:
    """With its class, if it needs one. None if it was never defined, or has lost its name."""
    scope: Any = program.scopes.get(part.function.key if part.function else part.module, {})
    name, owner = part.name, None
    if part.is_method:
        owner = scope.get(part.class_name)
        scope = vars(owner) if isinstance(owner, type) else {}
        is_private = name.startswith("__") and not name.endswith("__")
        name = f"_{part.class_name}{name}" if is_private else name
    found = scope.get(name)
    function = found.fget if isinstance(found, property) else getattr(found, "__func__", found)
    function = inspect.unwrap(function) if isinstance(function, FunctionType) else function
    first_line = min(node.lineno for node in [part.node, *vars(part.node)["decorator_list"]])
    if not (isinstance(function, FunctionType) and function.__code__.co_firstlineno == first_line):
        return None
    return function, None if isinstance(found, staticmethod) else owner


def _constants_of(function: object, seen: set[object]) -> Iterator[object]:
    """The values that it mentions, and those of the functions that it mentions."""
    function = getattr(function, "__func__", function)
    if not isinstance(function, FunctionType) or function in seen:
        return
    seen.add(function)
    values = [cell.cell_contents for cell in function.__closure__ or ()]
    values += [*(function.__defaults__ or ()), function.__code__]
    for value in values:  # The list grows as it is read.
        if isinstance(value, CodeType):
            values += [*value.co_consts, *map(function.__globals__.get, value.co_names)]
            for each in dis.get_instructions(value):  # From Python 3.14, small numbers are here.
                values += [each.argval] if each.opname == "LOAD_SMALL_INT" else []
                values += [slice] if each.opname.endswith("_SLICE") else []
        yield value
        yield from _constants_of(value, seen)

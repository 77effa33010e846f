"""Values to call a function with: the program's own wherever it has them, or else made up."""

import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import product
from types import FunctionType
from typing import Any, NamedTuple

from ...basics.public import is_replaced
from ..formats import COORDINATE_KINDS, blank_board, kinds_for
from ..rows import Size
from ..run.program import Program
from ..run.stand_ins import StandIn
from .candidates import Candidate
from .cell_values import value_pairs

_BOARD = re.compile(r"grid|board|cells|world|state|field|matri|univers|arr|gen$|live|^[a-z]$", re.I)
_WIDTH = re.compile(r"(w|m|nx|\w*(wid|cols|columns)\w*|(size|max)_?x|x_?(size|max))$", re.I)
_HEIGHT = re.compile(r"(h|ny|\w*(hei|rows|lines|length)\w*|(size|max)_?y|y_?(size|max))$", re.I)
_SIDE = re.compile(r"(n|side|(grid|board|world|field|matrix)?_?(size|dim|shape)\w*)$", re.I)
_COUNT = re.compile(r"^(i|t|k|_|num|data|times)$|frame|step|iter|gen|turn|round|tick", re.I)


class Blank(NamedTuple):
    """How to make up an empty board, or an object that holds one."""

    # The parameters that get a new board, and what that is like.
    parameters: tuple[str, ...] = ()
    kind: str = "lists"
    values: tuple[Any, Any] = (0, 1)
    is_size_a_pair: bool = False
    # The values for any parameters with these names.
    settings: tuple[tuple[str, Any], ...] = ()


def parameters_of(function: Any) -> list[inspect.Parameter]:
    found = inspect.signature(function).parameters.values()
    return [each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def size_parameters(function: Any) -> list[str]:
    names = (each.name for each in parameters_of(function))
    sizes = [name for name in names if any(p.match(name) for p in (_WIDTH, _HEIGHT, _SIDE))]
    # With no `cols` beside it, `rows` is more likely to be the rows themselves.
    return [] if sizes in (["rows"], ["lines"]) else sizes


def constructor_of(candidate: Candidate) -> Any:
    constructor = getattr(candidate.owner, "__init__", None)
    is_theirs = isinstance(constructor, FunctionType) and constructor is not StandIn.__init__
    return constructor if candidate.owner and is_theirs else None


def is_told_its_size(candidate: Candidate, blank: Blank) -> bool:
    """If so it gets only squares, since we can't know whether its "width" counts the rows."""
    takers = filter(None, [candidate.run, constructor_of(candidate)]) if candidate.part else []
    return any(name not in blank.parameters for each in takers for name in size_parameters(each))


def blanks_for(candidate: Candidate, constants: list[Any]) -> Iterator[Blank]:
    """The ways to call a function with a board of our own making, plainest first."""
    takers = list(filter(None, [candidate.run, constructor_of(candidate)]))
    if any(map(size_parameters, takers[1:])):
        yield from [Blank(), Blank(is_size_a_pair=True)]
    choices: list[tuple[str, ...]] = list(_board_choices(takers)) if candidate.part else [("",)]
    code = getattr(constructor_of(candidate), "__code__", None)
    # It may take arrays, though it doesn't import NumPy.
    if "shape" in candidate.names.union(code.co_names if code else ()):
        with suppress(ImportError):
            import_module("numpy")
    for number, values in enumerate(value_pairs([], constants)):
        kinds = [*kinds_for(*values), *(COORDINATE_KINDS if number == 0 else ())]
        yield from (Blank(names, kind, values) for names, kind in product(choices, kinds))


def _board_choices(takers: list[Any]) -> Iterator[tuple[str, ...]]:
    for function in takers:
        parameters = {each.name: each for each in parameters_of(function)}
        names = [n for n in parameters if n not in ("self", "cls", *size_parameters(function))]
        names = names or [name for name in {*parameters} - {"self", "cls"} if len(parameters) == 1]
        names.sort(key=lambda name: (not _BOARD.search(name), bool(_COUNT.search(name))))
        needed = [name for name in names if parameters[name].default is inspect.Parameter.empty]
        yield from ((name,) for name in names[:2])
        if len(needed) > 1:  # One board to read, and another to write to.
            yield tuple(needed[:2])


class Binder:
    """Chooses a value for each parameter. With no blank, all are the program's own."""

    def __init__(self, program: Program, blank: Blank | None, size: Size) -> None:
        self._program, self._blank, self._size = program, blank, size

    def arguments(self, candidate: Candidate) -> dict[str, Any]:
        if not candidate.is_function:
            return {}
        if not candidate.part:  # It takes a board, and nothing else.
            return {"": self._board()} if self._blank else {}
        recorded = self._program.first_arguments.get(candidate.key, {})
        if not candidate.owner:
            return self._bound(parameters_of(candidate.run), candidate.run, recorded)
        first, *rest = parameters_of(candidate.run)
        own = recorded.get(first.name)
        instance = candidate.owner if first.name == "cls" else self._instance(candidate, own)
        return {first.name: instance, **self._bound(rest, candidate.run, recorded)}

    def _board(self) -> Any:
        assert self._blank
        return blank_board(self._blank.kind, self._size, *self._blank.values)

    def _bound(
        self, parameters: list[inspect.Parameter], function: Any, recorded: dict[str, Any]
    ) -> dict[str, Any]:
        blank, arguments = self._blank or Blank(), {}
        has_sizes = self._blank and len(parameters) > len(blank.parameters)
        sizes = size_parameters(function) if has_sizes else []
        settings = {} if is_replaced(function) else dict(blank.settings)
        for parameter in parameters:
            name, is_needed = parameter.name, parameter.default is parameter.empty
            if name in blank.parameters:
                arguments[name] = self._board()
            elif name in sizes and (is_needed or not blank.parameters or name in recorded):
                is_a_pair = blank.is_size_a_pair or isinstance(parameter.default, tuple)
                arguments[name] = self._size if is_a_pair else self._size[bool(_HEIGHT.match(name))]
            elif name in recorded and (is_needed or not _COUNT.search(name)):
                arguments[name] = self._program.undo.lend(recorded[name])
            else:
                default = settings.get(name, parameter.default)
                arguments[name] = self._something_for(name) if is_needed else default
        return arguments

    def _instance(self, candidate: Candidate, recorded: Any) -> Any:
        owner, constructor, program = candidate.owner, constructor_of(candidate), self._program
        assert owner
        if not self._blank:
            values = (each for _, each in program.scopes.values_in(list(program.scopes)))
            known = (each for each in [recorded, *values] if isinstance(each, owner))
            for each in known:
                return program.undo.lend(each)
        if not constructor:
            return owner()
        parts = program.outline.functions.get(owner.__name__, [])
        theirs = program.first_arguments.get(parts[0].key, {}) if parts else {}
        arguments = self._bound(parameters_of(constructor)[1:], constructor, theirs)
        return call(owner, constructor, arguments)

    def _something_for(self, name: str) -> Any:
        """A variable of the same name, or else something harmless."""
        scopes = [each for key, each in self._program.scopes.items() if not key.startswith("<")]
        for scope, spelling in product(scopes, (name, name.upper())):
            if spelling in scope and not _COUNT.fullmatch(name):
                return self._program.undo.lend(scope[spelling])
        return 1 if _COUNT.search(name) else StandIn.of(f"its argument `{name}`")


def call(target: Any, function: Any, arguments: dict[str, Any]) -> Any:
    """Pass them by position, except those that the function takes only by keyword."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    count = len(arguments) - (code.co_kwonlyargcount if code and "" not in arguments else 0)
    values = list(arguments.items())
    return target(*(value for _, value in values[:count]), **dict(values[count:]))

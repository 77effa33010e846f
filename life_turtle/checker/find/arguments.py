"""Finding a function, and values to call it with."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple

from ..formats import blank_board
from ..rows import Size
from ..run.outline import Part
from ..run.program import Program
from ..run.stand_ins import StandIn
from ..run.variables import values_in

_BOARD = re.compile(
    r"grid|board|cells|world|state|field|matri|univers|tab|arr|map|gen$|live|^[a-z]$", re.I
)
_WIDTH = re.compile(
    r"^(w|nx|\w*(width|wid|cols|columns|largeur|ancho|kolom)\w*|(size|max|dim)_?x|x_?(size|max|dim))$",
    re.I,
)
_HEIGHT = re.compile(
    r"^(h|ny|\w*(height|hei|rows|lines|length|hauteur|alto|baris)\w*|(size|max|dim)_?y|y_?(size|max|dim))$",
    re.I,
)
_SIDE = re.compile(
    r"^(n|side|(grid|board|world|field|matrix)?_?(size|dim|dims|dimensions?|shape)\w*)$", re.I
)
_COUNT = re.compile(r"^(i|t|k|_|num|data|times)$|frame|step|iter|gen|turn|round|tick", re.I)
_SHARE = re.compile(r"^p$|prob|densit|chance", re.I)


class Invention(NamedTuple):
    """How to make up a board, and a size to go with it. With no size, nothing is made up."""

    size: Size | None = None
    # The parameters that get a new board, and what that is like.
    boards: tuple[str, ...] = ()
    kind: str = "lists"
    values: tuple[Any, Any] = (0, 1)
    # Whether the program's "width" counts its lists, as in `grid[x][y]`.
    is_transposed: bool = False


@lru_cache(maxsize=32)
def parameters_of(function: Any) -> list[inspect.Parameter]:
    found = inspect.signature(function).parameters.values()
    return [each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def size_parameters(function: Any) -> list[str]:
    names = (each.name for each in parameters_of(function))
    return [name for name in names if any(p.match(name) for p in (_WIDTH, _HEIGHT, _SIDE))]


def board_parameters(function: Any) -> list[str]:
    """Those that could take a board, likeliest first."""
    names = [each.name for each in parameters_of(function)]
    sizes = size_parameters(function)
    if sizes in (["rows"], ["lines"]):  # With no `cols` beside it, it may be the rows themselves.
        sizes = []
    names = [n for n in names if n not in ("self", "cls", *sizes)]
    return sorted(names, key=lambda name: (not _BOARD.search(name), bool(_COUNT.search(name))))


def function_of(program: Program, part: Part) -> tuple[FunctionType, type | None] | None:
    """The function that this code defined, and its class if it is a method."""
    scope: Any = program.scopes.get(part.function.key if part.function else part.module, {})
    name, owner = part.name, None
    if part.class_name and not (part.function and part.function.class_name == part.class_name):
        owner = scope.get(part.class_name)
        scope = vars(owner) if isinstance(owner, type) else {}
        is_private = name.startswith("__") and not name.endswith("__")
        name = f"_{part.class_name}{name}" if is_private else name
    found = scope.get(name)
    function = getattr(found, "fget", None) or getattr(found, "__func__", found)
    function = inspect.unwrap(function) if isinstance(function, FunctionType) else function
    decorators = getattr(part.node, "decorator_list")  # noqa: B009
    first_line = min(node.lineno for node in [part.node, *decorators])
    if not (isinstance(function, FunctionType) and function.__code__.co_firstlineno == first_line):
        return None  # It was never defined, or a later one took its name.
    return function, None if isinstance(found, staticmethod) else owner


def instances_of(program: Program, owner: type) -> Iterator[Any]:
    return (each for _, each in values_in(program, list(program.scopes)) if isinstance(each, owner))


def bind(
    program: Program, function: Any, owner: type | None, recorded: dict[str, Any], made: Invention
) -> dict[str, Any]:
    """A value for each parameter: the program's own wherever it has one."""
    arguments = {}
    for number, parameter in enumerate(parameters_of(function)):
        name = parameter.name
        if owner and number == 0:
            arguments[name] = (
                owner if name == "cls" else _instance(program, owner, recorded.get(name), made)
            )
        elif made.size and name in made.boards:
            arguments[name] = blank_board(made.kind, made.size, *made.values)
        elif (
            made.size
            and name in size_parameters(function)
            and (parameter.default is parameter.empty or not made.boards or name in recorded)
        ):
            arguments[name] = _side_for(parameter, made)
        elif name in recorded:
            arguments[name] = recorded[name]
        elif parameter.default is parameter.empty:
            arguments[name] = _value_for(program, name)
        else:
            arguments[name] = parameter.default
    return arguments


def call(function: Any, arguments: dict[str, Any]) -> Any:
    code = getattr(function, "__code__", None)
    values, count = list(arguments.items()), code.co_argcount if code else 0
    return function(*(value for _, value in values[:count]), **dict(values[count:]))


def _instance(program: Program, owner: type, recorded: Any, made: Invention) -> Any:
    if not made.size:
        known = next(instances_of(program, owner), None) if recorded is None else recorded
        if known is not None:
            return known
    if not isinstance(vars(owner).get("__init__", owner.__init__), FunctionType):  # type: ignore[misc]
        return owner()
    arguments = bind(program, owner.__init__, None, {}, made)  # type: ignore[misc]
    return owner(**dict(list(arguments.items())[1:]))


def _side_for(parameter: inspect.Parameter, made: Invention) -> Any:
    assert made.size
    width, height = made.size[:: -1 if made.is_transposed else 1]
    if _WIDTH.match(parameter.name) or _HEIGHT.match(parameter.name):
        return width if _WIDTH.match(parameter.name) else height
    is_pair = "tuple" in str(parameter.annotation).lower() or isinstance(parameter.default, tuple)
    return (height, width) if is_pair or made.kind == "size pair" else width


def _value_for(program: Program, name: str) -> Any:
    """A variable of the same name, or else something harmless."""
    scopes = [*program.modules, *program.scopes]
    for scope in (program.scopes[each] for each in scopes if not each.startswith("<")):
        for spelling in (name, name.upper()):
            if spelling in scope and not _COUNT.fullmatch(name):
                return scope[spelling]
    if _SHARE.search(name):
        return 0.3
    return 1 if _COUNT.search(name) else StandIn.of(f"the argument {name}")

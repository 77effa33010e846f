"""Getting one function out of a learner's file, without running the rest of their program.

Only the top-level statements that the function depends on are run. So a file that opens a window
or animates forever can still be checked. This is no sandbox.
"""

from __future__ import annotations

import ast
import re
import sys
import warnings
from pathlib import Path
from types import ModuleType

from ..basics.blame import blame
from ..basics.words import listed, shortened
from .attempts import StepFunction

_LIKELY_NAME = re.compile(r"next|step|evolve|update|generation|tick|advance|iterate|life", re.I)
_UNLIKELY_NAME = re.compile(r"^_|print|draw|show|display|count|make|create|random|init|main|read")
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


class LoadError(Exception):
    """The file has no function that can be run, for the reason given."""


def load_function(spec: str) -> StepFunction:
    """The function that `FILE` or `FILE:FUNCTION` names."""
    file, _, name = spec.rpartition(":")
    path, name = (Path(file), name) if file and name.isidentifier() else (Path(spec), "")
    body = _parse(path).body
    name = name or _only_candidate(body)
    if not any(name in _names_changed_by(statement) for statement in body):
        raise LoadError(f"there is no function {shortened(name)}; {_choices(body)}")
    module = ModuleType(f"learner_{path.stem}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    sys.path.insert(0, str(path.resolve().parent))  # For their own imports, as when it is run.
    try:
        needed = ast.Module(_needed_for(name, body), type_ignores=[])
        exec(compile(needed, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise LoadError(f"it stops before {name} can be tried. {blame(error)}") from None
    function: StepFunction | None = vars(module).get(name)
    if not callable(function):
        raise LoadError(f"{name} is not a function")
    return function


def _parse(path: Path) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(path.read_bytes(), str(path))
    except OSError as error:
        raise LoadError(f"it can't be read: {error.strerror}") from None
    except SyntaxError as error:
        raise LoadError(f"line {error.lineno or 1} has a syntax error: {error.msg}") from None
    except (ValueError, RecursionError):
        raise LoadError("this is not a Python program") from None


def _candidates(body: list[ast.stmt]) -> list[str]:
    """The functions that can be called with just the cells."""
    return list(
        dict.fromkeys(
            each.name
            for each in body
            if isinstance(each, ast.FunctionDef)
            and (count := len(each.args.posonlyargs + each.args.args))
            and count - len(each.args.defaults) <= 1
        )
    )


def _only_candidate(body: list[ast.stmt]) -> str:
    candidates = _candidates(body)
    plausible = [name for name in candidates if not _UNLIKELY_NAME.search(name)]
    likely = [name for name in plausible if _LIKELY_NAME.search(name)]
    for choice in ({"next_generation"} & {*candidates}, likely, plausible, candidates):
        if len(choice) == 1:
            return next(iter(choice))
    raise LoadError(f"it is unclear which function is the step; {_choices(body)}")


def _choices(body: list[ast.stmt]) -> str:
    if not (candidates := _candidates(body)):
        return "none takes the cells as its one argument, as in def next_generation(cells)"
    names = shortened(listed(candidates, "or"), 200)
    return f"choose {names}, by adding :{shortened(candidates[-1])} to the file's name"


def _needed_for(name: str, body: list[ast.stmt]) -> list[ast.stmt]:
    functions = {each.name for each in body if isinstance(each, _DEFINITIONS)}
    setup = [each for each in body if not _is_the_program(each, name, functions)]
    names, needed = {name, "*"}, set[ast.stmt]()
    while more := [s for s in setup if s not in needed and names & _names_changed_by(s)]:
        needed.update(more)
        names.update(*map(_free_names, more))
    return [each for each in body if each in needed]


def _is_the_program(statement: ast.stmt, name: str, functions: set[str]) -> bool:
    """Whether it plays the game, rather than setting something up."""
    if isinstance(statement, _DEFINITIONS):
        return False
    used = _free_names(statement)
    is_loop = isinstance(statement, ast.While) or (
        isinstance(statement, ast.For) and used & functions
    )
    return bool(is_loop or used & {name, "__name__"})


def _names_changed_by(statement: ast.AST) -> set[str]:
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.ImportFrom("__future__"):
            return {"*"}
        case ast.alias(name, alias):
            return {alias or name.partition(".")[0]}
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.Subscript(inner, _, ast.Store()) | ast.Attribute(inner, _, ast.Store()):
            return _free_names(inner)
        case ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "add" | "update")):
            return {name}
    return set().union(*map(_names_changed_by, ast.iter_child_nodes(statement)))


def _free_names(node: ast.AST) -> set[str]:
    """The names that it takes from around it."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = set[str]().union(*map(_free_names, ast.iter_child_nodes(node)))
    if isinstance(node, ast.FunctionDef):
        inside = list(ast.walk(node))
        local = {each.arg for each in inside if isinstance(each, ast.arg)}
        local |= {e.id for e in inside if isinstance(e, ast.Name) and isinstance(e.ctx, ast.Store)}
        shared = {name for each in inside if isinstance(each, ast.Global) for name in each.names}
        return names - local | shared | _free_names(node.args)
    if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        return names - set[str]().union(
            *(_names_changed_by(each.target) for each in node.generators)
        )
    return names

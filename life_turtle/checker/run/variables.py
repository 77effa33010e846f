"""Getting at the values inside a running program, and putting them all back as they were."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import suppress
from itertools import islice
from types import FunctionType, SimpleNamespace
from typing import Any, TypeAlias

from ...board import Board
from ..formats import is_array
from .program import Program
from .stand_ins import StandIn

# The way to a value: a scope's name, and then keys, indexes or attributes.
Path: TypeAlias = tuple[Any, ...]

_SIMPLE = {int, float, bool, str, type(None)}
_DEEPEST, _MOST_KEYS = 5, 40


def value_at(program: Program, path: Path) -> Any:
    value: Any = program.scopes
    for key in path:
        value = value[key] if isinstance(value, Mapping | list | tuple) else getattr(value, key)
    return value


def set_value(program: Program, path: Path, value: Any) -> None:
    owner = value_at(program, path[:-1])
    if isinstance(owner, MutableMapping | list):
        owner[path[-1]] = value
    else:
        setattr(owner, path[-1], value)


def attributes_of(value: Any) -> dict[str, Any]:
    slots = [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ())]
    found = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    found |= getattr(value, "__dict__", {})
    return {name: each for name, each in found.items() if not name.startswith(("__", "_StandIn"))}


def is_own_object(program: Program, value: Any) -> bool:
    kind = value if isinstance(value, type) else type(value)
    return kind.__module__ in program.modules or isinstance(value, SimpleNamespace | Board)


def values_in(program: Program, scopes: list[str]) -> Iterator[tuple[Path, Any]]:
    """The variables of these scopes, and what their objects hold, nearest first."""
    pending: deque[tuple[Path, Any]] = deque(
        ((scope, name), value)
        for scope in scopes
        for name, value in program.scopes.get(scope, {}).items()
        if not name.startswith("__")
    )
    opened = set()
    while pending:
        path, value = pending.popleft()
        yield path, value
        if type(value) not in _SIMPLE and id(value) not in opened and len(path) <= _DEEPEST:
            opened.add(id(value))
            pending += (((*path, key), each) for key, each in _contents(program, value))


def _contents(program: Program, value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, dict):
        return [item for item in islice(value.items(), _MOST_KEYS) if isinstance(item[0], str)]
    if isinstance(value, tuple) and len(value) <= 4:
        return list(enumerate(value))
    if isinstance(value, list):  # Two buffers, or else a history whose last board is the latest.
        is_of_boards = value and (is_array(value[0]) or _is_nested(value[0]))
        return [(n, value[n]) for n in (-1, 0) if is_of_boards]
    return list(attributes_of(value).items()) if is_own_object(program, value) else []


def _is_nested(value: Any) -> bool:
    return isinstance(value, set) or bool(
        isinstance(value, list) and value and isinstance(value[0], list | str)
    )


def save_state(program: Program) -> Callable[[], None]:
    """Returns a function that undoes whatever has been done to the program's values since."""
    saved: list[tuple[Any, Any]] = []
    # The attributes of ordinary objects. There may be one for every cell, so these get a short cut.
    plain: list[tuple[Any, Any]] = []
    pending: list[Any] = list(program.scopes.values())
    seen: dict[int, Any] = {}
    while pending:
        value = pending.pop()
        if id(value) in seen:
            continue
        seen[id(value)] = value
        inside: Any = ()
        if is_array(value):
            saved.append((value, value.copy()))
            inside = list(value.flat) if value.dtype == object else ()
        elif isinstance(value, MutableMapping):
            saved.append((value, copy := dict(value)))
            inside = [each for key, each in copy.items() if key != "__builtins__"]
        elif isinstance(value, list | deque | set | bytearray):
            saved.append((value, inside := list(value)))
        elif isinstance(value, tuple | FunctionType):
            inside = value if isinstance(value, tuple) else value.__defaults__ or ()
        elif isinstance(value, StandIn) and type(value) is StandIn:
            continue
        elif is_own_object(program, value):
            inside = (attributes := attributes_of(value)).values()
            is_plain = type(getattr(value, "__dict__", None)) is dict and not hasattr(
                type(value), "__slots__"
            )
            (plain if is_plain else saved).append((vars(value) if is_plain else value, attributes))
        if not set(map(type, inside)) <= _SIMPLE:
            pending += (each for each in inside if type(each) not in _SIMPLE)

    def restore() -> None:
        for value, contents in saved:
            _put_back(value, contents)
        for attributes, contents in plain:
            attributes.update(contents)

    return restore


def _put_back(value: Any, contents: Any) -> None:
    if isinstance(value, list | bytearray):
        value[:] = contents
    elif isinstance(value, set | deque):
        value.clear()
        (value.update if isinstance(value, set) else value.extend)(contents)
    elif isinstance(value, MutableMapping):
        for key in value.keys() - contents.keys():
            del value[key]
        (dict.update if isinstance(value, dict) else MutableMapping.update)(value, contents)
    elif is_array(value):
        with suppress(ValueError):  # It is read-only.
            value[...] = contents
    else:
        for name, each in contents.items():
            with suppress(AttributeError, TypeError):
                setattr(value, name, each)

"""Putting a program's values back as they were, so that every experiment starts alike."""

from collections import deque
from collections.abc import Iterable, MutableMapping
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any, TypeAlias

from ..formats import attributes_of, is_array
from .budget import Budget
from .variables import ARGUMENTS, RESULT, SIMPLE, Scopes

# Some mutable values, each with a copy of what it held.
_Saved: TypeAlias = list[tuple[Any, Any]]
_WORK_TO_RESTORE_A_VALUE = 3


class Undo:
    def __init__(self, scopes: Scopes, budget: Budget) -> None:
        self._scopes, self._budget = scopes, budget
        # Since all is always put back, each thing needs saving only the first time that it is used.
        self._saved: dict[object, _Saved] = {}
        self._in_use: list[_Saved] = []

    def rewind(self, scopes: list[str], names: set[str]) -> None:
        """Undo the last experiment, and get ready to undo one that uses these variables."""
        for saved in self._in_use:
            self._budget.spend(len(saved) * _WORK_TO_RESTORE_A_VALUE)
            for value, contents in saved:
                _put_back(value, contents)
        self._scopes.update({ARGUMENTS: {}, RESULT: {}})
        if (key := (*scopes, frozenset(names))) not in self._saved:
            variables = [self._scopes[each] for each in scopes if each in self._scopes]
            values = (each[name] for each in variables for name in names & each.keys())
            self._saved[key] = [*((each, dict(each)) for each in variables), *self._save(values)]
        self._in_use = [self._saved[key]]

    def lend(self, value: Any) -> Any:
        """One of the program's own values, for an experiment to use as an argument."""
        if id(value) not in self._saved:
            self._saved[id(value)] = self._save([value])
        self._in_use.append(self._saved[id(value)])
        return value

    def _save(self, values: Iterable[Any]) -> _Saved:
        saved: _Saved = []
        pending, seen = list(values), dict[int, Any]()
        while pending:
            if id(value := pending.pop()) not in seen:
                seen[id(value)] = value
                inside = self._save_one(value, saved)
                if not set(map(type, inside)) <= SIMPLE:
                    pending += (each for each in inside if type(each) not in SIMPLE)
        return saved

    def _save_one(self, value: Any, saved: _Saved) -> Any:
        """Add a copy of the value to `saved`, and return the values that it holds."""
        if isinstance(value, list | deque | set | bytearray):
            saved.append((value, items := list(value)))
            return () if isinstance(value, set) else items
        if isinstance(value, dict):
            saved.append((value, entries := dict(value)))
            return entries.values()
        if is_array(value):
            saved.append((value, value.copy()))
            return list(value.flat) if value.dtype == object else ()
        if isinstance(value, tuple | FunctionType):
            return value if isinstance(value, tuple) else value.__defaults__ or ()
        if isinstance(value, ModuleType) or not self._scopes.is_theirs(value):
            return ()
        if isinstance(value, type) or hasattr(type(value), "__slots__"):
            saved.append((value, attributes := attributes_of(value)))
            return attributes.values()
        return self._save_one(vars(value), saved)


def _put_back(value: Any, contents: Any) -> None:
    if isinstance(value, list | bytearray):
        value[:] = contents
    elif isinstance(value, set | deque):
        value.clear()
        (value.update if isinstance(value, set) else value.extend)(contents)
    elif isinstance(value, dict):
        dict.clear(value)
        dict.update(value, contents)
    elif isinstance(value, MutableMapping):
        for key in value.keys() - contents.keys():
            del value[key]
        value.update(contents)
    elif is_array(value):
        with suppress(ValueError):  # It is read-only.
            value[...] = contents
    else:
        for name, each in contents.items():
            with suppress(AttributeError, TypeError):
                setattr(value, name, each)

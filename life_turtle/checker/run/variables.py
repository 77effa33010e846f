"""Getting at the values inside a running program."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from itertools import islice
from types import SimpleNamespace
from typing import Any, TypeAlias

from ...board import Board
from ..formats import attributes_of, is_array

# The way to a value: a scope's name, and then keys, indexes or attributes.
Path: TypeAlias = tuple[Any, ...]
# The scopes of the call that is being looked at: what it was given, and what it returned.
ARGUMENTS, RESULT = "<arguments>", "<result>"

SIMPLE = {int, float, bool, str, type(None)}
_DEEPEST, _MOST_KEYS = 5, 40


def name_of(path: Path) -> str:
    """The last name on a path. Inside a class, Python spells `__grid` as `_Game__grid`.

    >>> name_of(("__main__", "game", "_Game__grid", 0))
    '__grid'
    """
    name = next(key for key in reversed(path) if isinstance(key, str))
    return re.sub(r"^_[A-Z]\w*?__", "__", name)


class Scopes(dict[str, MutableMapping[str, Any]]):
    """A program's variables: the globals of each of its modules, and the locals of functions."""

    def value_at(self, path: Path) -> Any:
        value: Any = self
        for key in path:
            is_container = isinstance(value, Mapping | list | tuple)
            value = value[key] if is_container else getattr(value, key)
        return value

    def set_value(self, path: Path, value: Any) -> None:
        owner = self.value_at(path[:-1])
        if isinstance(owner, MutableMapping | list):
            owner[path[-1]] = value
        else:
            setattr(owner, path[-1], value)

    def values_in(
        self, scopes: Iterable[str], names: set[str] | None = None
    ) -> Iterator[tuple[Path, Any]]:
        """The variables of these scopes, and what their objects hold, nearest first.

        With `names`, it goes only where code that mentions just those names could go.
        """
        pairs = (((scope, k), v) for scope in scopes for k, v in self.get(scope, {}).items())
        pending = deque[tuple[Path, Any]](each for each in pairs if not each[0][1].startswith("__"))
        opened = set()
        while pending:
            path, value = pending.popleft()
            is_given = path[0] == RESULT or (path[0] == ARGUMENTS and len(path) == 2)
            is_mentioned = names is None or is_given or name_of(path) in names
            if is_mentioned:
                yield path, value
            if type(value) in SIMPLE or id(value) in opened or len(path) > _DEEPEST:
                continue
            if is_mentioned or len(path) > 2:
                opened.add(id(value))
                pending += (((*path, key), each) for key, each in self._contents(value))

    def _contents(self, value: Any) -> list[tuple[Any, Any]]:
        if isinstance(value, dict):
            return [item for item in islice(value.items(), _MOST_KEYS) if isinstance(item[0], str)]
        if isinstance(value, tuple) and len(value) <= 4:
            return list(enumerate(value))
        if isinstance(value, list):  # Two buffers, or a history whose last board is the latest.
            return [(n, value[n]) for n in (-1, 0)] if value and _is_nested(value[0]) else []
        return list(attributes_of(value).items()) if self.is_theirs(value) else []

    def is_theirs(self, value: Any) -> bool:
        """Whether it is one of the program's own objects or classes."""
        if isinstance(value, SimpleNamespace):  # We hand some libraries over as these.
            return not hasattr(value, "__name__")
        kind = value if isinstance(value, type) else type(value)
        return kind.__module__ in self or isinstance(value, Board)


def _is_nested(value: Any) -> bool:
    is_of_rows = isinstance(value, list) and bool(value) and isinstance(value[0], list | str)
    return is_of_rows or isinstance(value, set) or (is_array(value) and value.ndim == 2)

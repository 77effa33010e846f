"""Marking the classes that users import."""

import sys
from typing import TypeVar

_Class = TypeVar("_Class", bound=type)


def public(cls: _Class) -> _Class:
    """Have pickles name it `life_turtle.Name`, which outlasts any move of its file."""
    # doctest skips a class that seems to come from elsewhere, unless it is listed like this.
    vars(sys.modules[cls.__module__]).setdefault("__test__", {})[cls.__name__] = cls
    cls.__module__ = "life_turtle"
    return cls

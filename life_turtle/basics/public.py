"""Helpers for the classes that users import, call and subclass."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

_Class = TypeVar("_Class", bound=type)
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def public(cls: _Class) -> _Class:
    """Have pickles name it `life_turtle.Name`, which outlasts any move of its file."""
    # doctest skips a class that seems to come from elsewhere, unless it is listed like this.
    vars(sys.modules[cls.__module__]).setdefault("__test__", {})[cls.__name__] = cls
    cls.__module__ = "life_turtle"
    return cls


def called_like(
    example: str,
) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """Add an example to Python's own error for wrong arguments, such as `Board(size=5)`."""

    def decorate(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        @wraps(function)
        def call(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
            try:
                return function(*arguments, **options)
            except TypeError as error:
                if error.__traceback__ and error.__traceback__.tb_next:  # It came from inside.
                    raise
                raise TypeError(f"{error}; call it like {example}") from None

        return call

    return decorate


def is_replaced(method: object) -> bool:
    """Whether a method is a user's own: from a subclass, or as in `board.step = mine`."""
    package = getattr(method, "__globals__", {}).get("__package__") or ""
    return package.partition(".")[0] != "life_turtle"

"""Trying an edit to one function in a program that has been run, which spares running it again."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType
from typing import Any

from ..find.candidates import function_of
from ..find.step import Step
from ..run.hooks import code_with_fuel


@contextmanager
def swapped_in(step: Step | None, path: Path, text: str) -> Iterator[bool]:
    """Tells whether it could be done. If so, the step has the edit while this lasts."""
    function, code = _new_code(step, path, text) if step else (None, None)
    if not (function and code) or code.co_freevars != function.__code__.co_freevars:
        yield False
        return
    own, function.__code__ = function.__code__, code
    try:
        yield True
    finally:
        function.__code__ = own


def _new_code(step: Step, path: Path, text: str) -> tuple[Any, CodeType | None]:
    program, new = step.program, text.split("\n")
    for part in step.candidate.reach.parts:
        old, top, end = part.source.text.split("\n"), part.node.lineno, part.node.end_lineno or 0
        added = len(new) - len(old)
        is_inside = old[:top] == new[:top] and old[end:] == new[end + added :]
        if is_inside and part.source.path == path and part.is_function and not part.function:
            # Other hooks are needed to stop a main loop.
            loops = (each for each in program.outline.parts.values() if each.function is part)
            goes_on = any(map(program.outline.is_main_loop, loops))
            if (found := function_of(program, part)) and not (goes_on or part.is_constructor):
                edited = "\n".join(new[top - 1 : end + added])
                return found[0], code_with_fuel(edited, part.class_name)
    return None, None

"""Where a program crashed, and what its variables held."""

from __future__ import annotations

import ast
import linecache
import re
import traceback
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from ...basics.blame import is_theirs
from ...basics.words import counted, listed, shortened
from ..formats import is_array
from ..rows import TooSlowError
from ..run.outline import Part, names_in
from ..run.program import Program
from ..run.source import Source
from ..verdict import Line

_MOST_VALUES = 5


class CrashSite(NamedTuple):
    line: Line
    path: Path
    sentence: str


def crash_site(program: Program, error: BaseException) -> CrashSite | None:
    is_stuck = isinstance(error, TooSlowError)
    trace = (error.__cause__ or error if is_stuck else error).__traceback__
    frames = [each for each in traceback.walk_tb(trace) if is_theirs(each[0].f_code.co_filename)]
    if not frames:
        return None
    if is_stuck:
        return _endless_loop(program, frames)
    frame, number = frames[-1]
    line = line_in(program, frame.f_code.co_filename, number)
    path = Path(frame.f_code.co_filename)
    message = re.sub(r" at 0x\w+", "", shortened(str(error), 150))
    sentence = f"{line.place.capitalize()} raised {type(error).__name__}"
    sentence += f" ({message})" if message else ""
    values = _values_on(line.text, frame) if not isinstance(error, NameError) else []
    return CrashSite(
        line, path, f"{sentence}, with {listed(values)}." if values else f"{sentence}."
    )


def _endless_loop(program: Program, frames: list[tuple[FrameType, int]]) -> CrashSite | None:
    """The line that we happened to stop at means nothing. A `while` around it does."""
    loops = [
        part
        for frame, number in frames
        for part in program.outline.parts.values()
        if isinstance(part.node, ast.While)
        and str(part.source.path) == frame.f_code.co_filename
        and part.node.lineno <= number <= (part.node.end_lineno or 0)
    ]

    def changes_what_it_tests(loop: Part) -> bool:
        stored = (n for n in loop.nodes if isinstance(getattr(n, "ctx", None), ast.Store))
        return bool(names_in(stored) & names_in(ast.walk(vars(loop.node)["test"])))

    loop = min(loops, key=changes_what_it_tests, default=None)
    return CrashSite(loop.line, loop.source.path, "") if loop else None


def line_in(program: Program, file: str, number: int) -> Line:
    if source := program.source_at(file):
        return source.line(number)
    text = "".join(linecache.getlines(file))  # The function was handed to `check`.
    return Source(Path(file), text, is_helper=True).line(number)


def _values_on(text: str, frame: FrameType) -> list[str]:
    values, variables = [], frame.f_globals | frame.f_locals
    used = text.partition(" = ")[2] if re.match(r"\w+ = ", text) else text
    for name in dict.fromkeys(re.findall(r"(?<![\w.])[^\W\d]\w*", used)):
        value = variables.get(name, frame)
        if value is None or isinstance(value, int | float | str | tuple):
            values.append(f"{name} = {shortened(repr(value), 20)}")
        elif isinstance(value, list) or (is_array(value) and value.ndim):
            is_of_rows = len(value) and (isinstance(value[0], list) or is_array(value[0]))
            size = (
                f"{counted(len(value), 'row')} of {len(value[0])}"
                if is_of_rows
                else counted(len(value), "item")
            )
            values.append(f"{name} holding {size}")
    return values[:_MOST_VALUES]

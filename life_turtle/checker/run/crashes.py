"""Where a program crashed, and what its variables held at that moment."""

import ast
import linecache
import re
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...basics.blame import is_theirs
from ...basics.words import counted, shortened
from ..formats import is_array
from ..verdict import Line
from .source import Source

_MOST_VALUES = 5


class Crash(NamedTuple):
    error: BaseException
    # The last of the program's own lines that it passed through.
    line: Line | None
    # Those that the line uses, in words, such as "row = 3".
    values: tuple[str, ...]
    # All that we had done to the program by then.
    interference: tuple[str, ...] = ()


def crash_of(error: BaseException, sources: Iterable[Source], since: tuple[str, ...] = ()) -> Crash:
    """Call it at once, before any variable changes."""
    frames = traceback.walk_tb(error.__traceback__)
    files = ((each, each[0].f_code.co_filename) for each in frames)
    theirs = [each for each, file in files if is_theirs(file) and not file.endswith(".pyx")]
    if not theirs:
        return Crash(error, None, (), since)
    frame, number = theirs[-1]
    path = Path(frame.f_code.co_filename)
    # A function that was handed to `check` has a file that we haven't read.
    unread = Source(path, "".join(linecache.getlines(str(path))), is_helper=True)
    source = next((each for each in sources if each.path == path), unread)
    variables = {} if isinstance(error, NameError) else frame.f_globals | dict(frame.f_locals)
    named = (_in_words(e, variables[e]) for e in _names_at(source, number) if e in variables)
    return Crash(error, source.line(number), tuple(filter(None, named))[:_MOST_VALUES], since)


def _names_at(source: Source, number: int) -> list[str]:
    """A comprehension's own are left out: from Python 3.12, they are gone when we look."""
    nodes: list[Any] = []
    with suppress(SyntaxError):
        nodes = list(ast.walk(ast.parse(source.text)))
    here = [
        e for e in nodes if isinstance(e, ast.expr) and e.lineno <= number <= (e.end_lineno or 0)
    ]
    loops = (e.generators for e in here if isinstance(e, ast.ListComp | ast.SetComp | ast.DictComp))
    gone = {getattr(e, "id", "") for some in loops for each in some for e in ast.walk(each.target)}
    names = (e for e in here if isinstance(e, ast.Name) and isinstance(e.ctx, ast.Load))
    in_order = (each.id for each in sorted(names, key=lambda each: each.col_offset))
    return [name for name in dict.fromkeys(in_order) if name not in gone]


def _in_words(name: str, value: Any) -> str:
    if isinstance(value, int | float | str | tuple | None):
        shown = shortened(repr(value), 20)
        return "" if re.search(r"<\w", shown) else f"{name} = {shown}"
    if not (isinstance(value, list) or (is_array(value) and value.ndim)):
        return ""
    widths = {len(row) if isinstance(row, list) or is_array(row) else None for row in value}
    if len(widths) == 1 and (width := widths.pop()) is not None:
        return f"{name} holding {counted(len(value), 'row')} of {width}"
    return f"{name} holding {counted(len(value), 'item')}"

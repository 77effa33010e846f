"""Where patterns come from: the library, a file, standard input or a string."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from ..basics.names import closest_name
from ..basics.words import printable, shortened
from ..engine.pattern import Pattern
from ..rules.rule import Rule
from .formats import parse
from .library import known_names, look_up
from .source import MAX_TEXT_BYTES, PatternError, Source

_LONGEST_CODE = 100_000


def loads(text: str | bytes) -> Pattern:
    """The pattern that `text` holds in any format that we read, or names.

    >>> sorted(loads("bo$2bo$3o!").live_cells())
    [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"loads takes a pattern's text, not {text!r}; for a file, use load")
    source = Source.of("the text", text)
    is_one_line = len(source.text) < _LONGEST_CODE and "\n" not in source.text.strip()
    return (is_one_line and look_up(source.text.strip())) or parse(source)


def load(source: str | os.PathLike[str]) -> Pattern:
    """The pattern in a file, or else the one with that name or apgcode. "-" is standard input."""
    return load_under(None, source)


def load_under(rule: Rule | None, source: str | os.PathLike[str]) -> Pattern:
    """Like `load`. Given a rule, it doesn't matter if the file names one that we don't know."""
    label = os.fspath(source)
    if source == "-":
        stream = getattr(sys.stdin, "buffer", sys.stdin)  # In IDLE, it is text alone.
        text = Source.of("standard input", stream.read(MAX_TEXT_BYTES + 1) if stream else "")
        return parse(replace(text, chosen_rule=rule))
    try:
        with Path(label).open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    except (OSError, ValueError) as error:
        if isinstance(source, str) and (pattern := look_up(source[:_LONGEST_CODE])):
            return pattern
        raise PatternError(printable(_why_unreadable(label, error))) from None
    return parse(replace(Source.of(label, data), chosen_rule=rule))


def _why_unreadable(label: str, error: Exception) -> str:
    if "\n" in label:
        return f"{shortened(label)!r} is not a file name; for a pattern's text, use loads"
    if label and os.path.isdir(label):  # noqa: PTH112 (Path.is_dir raises on a bad name)
        return f"{label}: this is a folder; name a pattern file in it"
    if not label or isinstance(error, FileNotFoundError):
        close = closest_name(Path(label).stem, known_names())
        way_out = f"did you mean {close!r}?" if close else "--list-patterns shows the classics"
        return f"{label}: there is no such file or built-in pattern; {way_out}"
    return f"{label}: can't be read: {getattr(error, 'strerror', error)}"

"""A teacher's file of doctests, for marking the helper functions that an assignment asks for."""

import ast
import doctest
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..basics.blame import ProgramError
from ..basics.words import shortened

_HEADING = re.compile(r"^# +(.*\S)", re.MULTILINE)
_ENDS_IN_WORDS = re.compile(r"(.*\n|)(# +[^#\n]*[^\W\d]{2}[^#\n]*\n)", re.DOTALL)


class ExamplesError(ProgramError):
    """The file can't be used. The message says why."""


class Examples(NamedTuple):
    """One part of the file, with the set-up that comes above the first heading."""

    name: str
    set_up: list[doctest.Example]
    own: list[doctest.Example]


def read_examples(path: Path, taken: list[str]) -> list[Examples]:
    """A line `# name` between examples begins a part. The `taken` names won't do."""
    above = Examples("examples", [], [])
    parts = [above]
    try:
        for piece in _pieces(path.read_text("utf-8-sig"), path.name):
            if isinstance(piece, str):
                parts += (Examples(name, above.own, []) for name in _HEADING.findall(piece))
            else:
                parts[-1].own.append(piece)
    except OSError as error:
        raise ExamplesError(f"can't read {path}: {error.strerror}") from None
    except ValueError as error:
        raise ExamplesError(f"can't use {path}: {shortened(str(error), 200)}") from None
    is_only_set_up = any(e.own for e in parts[1:]) and not any(each.want for each in above.own)
    if not (parts := [each for each in parts[is_only_set_up:] if each.own]):
        raise ExamplesError(f"{path} has no examples; each starts with >>>")
    names = [*taken, *(each.name for each in parts)]
    if again := next((each for each in names if names.count(each) > 1), None):
        raise ExamplesError(f"{path}: the marks already have a column called {again!r}")
    return parts


def _pieces(text: str, name: str) -> Iterator[str | doctest.Example]:
    """The examples, and the text between them."""
    lines = [*text.split("\n"), ""]
    for piece in doctest.DocTestParser().parse(text, name):
        if isinstance(piece, str):
            yield piece
            continue
        try:
            compile(piece.source, name, "single", dont_inherit=True)
        except SyntaxError as error:
            raise ValueError(f"line {piece.lineno + 1} is not Python: {error.msg}") from None
        yield piece
        # doctest takes a heading for output too, if there is no blank line above it.
        end = piece.lineno + (piece.source + piece.want).count("\n")
        match = _ENDS_IN_WORDS.fullmatch(piece.want)
        if not match or not lines[end].lstrip().startswith(">>>") or "#" in match[1]:
            continue
        if _is_all_of_its_output(match[1], piece.source):
            piece.want = match[1]
            yield match[2]
        elif match[1]:
            raise ValueError(
                f"line {end} may be a heading, or output. "
                "Put a blank line above a heading, and below output"
            )


def _is_all_of_its_output(output: str, source: str) -> bool:
    """Nothing can come after a value, nor from a statement such as `board = ...`."""
    if not output:
        return isinstance(ast.parse(source).body[0], ast.Assign | ast.Import | ast.ImportFrom)
    try:
        ast.literal_eval(output.strip())
    except (SyntaxError, ValueError):
        return False
    return True

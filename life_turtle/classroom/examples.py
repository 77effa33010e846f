"""A teacher's file of doctests, for marking the helper functions that an assignment asks for."""

import doctest
import re
from pathlib import Path
from typing import NamedTuple

from ..basics.blame import ProgramError
from ..basics.words import shortened


class ExamplesError(ProgramError):
    """The file can't be used. The message says why."""


class Examples(NamedTuple):
    """One part of the file."""

    name: str
    text: str


def read_examples(path: Path, taken: list[str]) -> list[Examples]:
    """A line that starts with `# ` begins a part, and names it. The `taken` names won't do."""
    try:
        text = path.read_text("utf-8-sig")
        doctest.DocTestParser().get_examples(text, path.name)
    except OSError as error:
        raise ExamplesError(f"can't read {path}: {error.strerror}") from None
    except ValueError as error:
        raise ExamplesError(f"can't use {path}: {shortened(str(error), 200)}") from None
    before, *rest = re.split(r"^# +(.*)$", text, flags=re.MULTILINE)
    named = [("examples", before), *zip(map(str.strip, rest[::2]), rest[1::2], strict=True)]
    parts = [Examples(*each) for each in named if doctest.DocTestParser().get_examples(each[1])]
    if not parts:
        raise ExamplesError(f"{path} has no examples; each starts with >>>")
    names = [*taken, *(each.name for each in parts)]
    if again := next((each for each in names if names.count(each) > 1), None):
        raise ExamplesError(f"{path}: the marks already have a column called {again!r}")
    return parts

"""Whether a pattern file holds anything that reading it passes over, and saving would destroy."""

import re
import warnings
from pathlib import Path

from ..engine.pattern import contents_of
from .comments import read_credit
from .formats import parse
from .source import PatternError, Source

# All that a file of one pattern with two states has, besides its comments.
_HEADERS = {".rle": r"\nx *= *\d+ *, *y *= *\d+ *(, *rule *=.*)?(?=\n)", ".mc": r"\n\[M2\].*"}
_CELLS = {
    ".rle": r"[\s#!]*(?![\s#!])[\d\sbo$#]*(![\s#]*)?",
    ".cells": r"[\s.Oo*#!]*",
    ".mc": r"[\s\d.*$#]*",
}
_NODE_WITH_STATES = re.compile(r"\n[1-3]( \d+){4}")


def has_skipped_text(path: Path) -> bool:
    """Such as notes after the `!`, a second pattern, LifeHistory's marks, or another format."""
    suffix = path.suffix.lower()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            pattern = parse(source := Source.of(path.name, path.read_bytes()))
    except (OSError, PatternError):
        return True
    cells = re.sub(_HEADERS.get(suffix, ""), "", source.without_comments().text, count=1)
    has_states = suffix == ".mc" and _NODE_WITH_STATES.search(cells)
    is_plain = re.fullmatch(_CELLS[suffix], cells) and not (
        has_states or "\n#life" in source.folded
    )
    return not is_plain or read_credit(source) != contents_of(pattern).credit

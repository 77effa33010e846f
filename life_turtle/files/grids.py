"""Grids as courses and programs write them: any two marks, as text, CSV or a printed list."""

import re
from dataclasses import replace

from ..basics.grids import TABLE_ROW, NotTwoMarksError, is_words, read_marks
from ..basics.validation import MAX_SIDE
from ..engine.bitmap import Bitmap
from ..engine.cellset import CellSet
from ..engine.pattern import Home, Pattern, pattern_of
from ..rules.rule import CONWAY
from .comments import read_credit
from .rle_header import Header, home_of, with_rule_line
from .source import PatternError, Source

_MOST_LINES = 2 * MAX_SIDE
_QUOTE_MARKS = re.compile(r"\n(?:> ?)+")
_MOST_DIFFERENT_CHARACTERS = 40


def read(source: Source) -> Pattern | None:
    """The pattern, or None if the text is no such grid. Plain `.` and `O` is not ours."""
    if max(map(source.text.count, "\n[({")) > _MOST_LINES:
        return None
    lines = _QUOTE_MARKS.sub("\n", source.indented).split("\n")
    rows = [n for n, each in enumerate(lines) if each.strip() and not is_words(each)]
    text = "\n".join(lines[rows[0] : rows[-1] + 1]) if rows else ""
    marks = set(text.lower()) - set(" \t\n")
    if len(marks) > _MOST_DIFFERENT_CHARACTERS or (marks <= set(".o*") and "." in marks):
        return None
    try:
        cells, is_sized = read_marks(text)
    except NotTwoMarksError as error:
        if len(rows) > 1 and all(TABLE_ROW.search(lines[n]) for n in rows):
            raise PatternError(f"{source.label}, line {rows[0]}: {error}") from None
        return None
    except ValueError as error:
        if len(rows) == 1 and "pairs" not in str(error):
            return None
        raise PatternError(f"{source.label}, line {rows[0]}: {error}") from None
    if not is_sized and _may_be_prose(cells, marks):
        return None
    # As in plaintext, dead cells may be left off the end. But a lone # is an empty comment.
    may_be_ragged = marks in map(set, (".#", ".x", "-x")) and "#" not in map(str.strip, lines)
    if len(set(map(len, filter(None, cells)))) > 1 and not may_be_ragged:
        short = min(range(len(cells)), key=lambda n: len(cells[n]))
        cause = f"row {short} of this grid is shorter than the others"
        raise PatternError(f"{source.label}, line {rows[0]}: {cause}")
    if max(len(cells), *map(len, cells)) > MAX_SIDE:
        raise source.error(0, f"the grid is larger than the limit of {MAX_SIDE} cells a side")
    bitmap = Bitmap.of_rows(cells)
    size, at = (bitmap.width, bitmap.height), bitmap.bounds.corner
    notes = replace(source, text="\n".join([*lines[: rows[0]], *lines[rows[-1] + 1 :]]))
    header, alive = with_rule_line(notes, Header(0, 0)), CellSet.of_bitmap(bitmap)
    home = Home(size, at) if is_sized else home_of(notes, header, alive, None)
    return pattern_of(alive, header.rule or CONWAY, read_credit(notes), home)


def _may_be_prose(cells: list[bytes], marks: set[str]) -> bool:
    """Such as a number, a footnote or a rule of dashes."""
    if len(cells) == 1:
        return len(cells[0]) < 3 or not marks & set(",;[(")
    is_lifeless = "0" not in marks and not any(map(any, cells))
    return is_lifeless or (max(map(len, cells)) < 2 and not marks & set("01"))

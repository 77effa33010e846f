"""Plaintext (.cells): a picture of the pattern in `.` and `O`."""

import re

from ..basics.geometry import Box
from ..basics.grids import text_of
from ..basics.validation import TooLargeError
from ..basics.words import number
from ..engine.cellset import MOST_LISTED, CellSet
from ..engine.pattern import Credit
from ..engine.snapshot import Snapshot
from . import runs
from .comments import credit_lines
from .source import MOST_STRIPS, PatternError, Source, unsqueezed

# A damaged row must be refused, not skipped as prose, so the test for a row is generous.
_ONLY_CELLS = r"(?=[ .o*x]+\n)"
_ONE_WORD_THAT_STARTS_LIKE_CELLS = r"(?=(?:\.[.o*]|[o*]+\.)[^ \n]* *\n)"
_CELLS_AND_AT_MOST_ONE_LETTER = r"(?!(?:[^a-np-z\n]*[a-np-z]){2})(?=[^\n.o*x]*[.o*x])"
_SIGNS = "|".join([_ONLY_CELLS, _ONE_WORD_THAT_STARTS_LIKE_CELLS, _CELLS_AND_AT_MOST_ONE_LETTER])
_LIKE_A_ROW = rf"\n(?![\n!#`])(?:{_SIGNS}).+"
_FIRST_ROW = re.compile(_LIKE_A_ROW)
_LAST_ROW = re.compile(rf"(?s:.*){_LIKE_A_ROW}")
_PROSE = re.compile(r"\n[^\n!#`]")
_TO_RUNS = str.maketrans(".*\n", "bo$", " ")


def read_cells(source: Source, start: int) -> CellSet | None:
    """The picture after index `start` of a source without comments, or None if it has none."""
    text = source.folded
    first = _FIRST_ROW.search(text, start)
    last = first and _LAST_ROW.match(text, first.start())
    if not first or not last:
        return None
    start, end = first.start(), last.end()
    # Comments turn into spaces: their lines are not rows, but every index stays as it was.
    picture = text[start:end].replace("\n#", "  ").replace("\n!", "  ").rstrip(" !")
    strays = picture.translate(str.maketrans("", "", ".o*0123456789 \n"))
    unmistakable = "O" in source.text[start:end] or ("." in picture and picture.strip(". \n"))
    if not unmistakable and (strays or _PROSE.search(text, 0, start) or _PROSE.search(text, end)):
        return None  # An ellipsis, a row of stars or a short word.
    if strays:
        at = start + picture.index(strays[0])
        raise source.error(at, f"{source.text[at]!r} is not a cell; use . for dead and O for alive")
    if digit := re.search(r"\n *\d", picture[::-1]):
        raise source.error(start + len(picture) - digit.end(), "this row ends in a number")
    try:
        cells = runs.decode(picture.translate(_TO_RUNS))
    except runs.RunsError as error:
        raise source.error(start + unsqueezed(picture, error.position), error.cause) from None
    if "." not in picture and len(marks := set(source.text[start:end]) & set("Oo*")) > 1:
        first_mark, second_mark, *_ = sorted(marks)
        cause = f"it is unclear whether {first_mark!r} or {second_mark!r} is alive"
        raise source.error(start, f"{cause}; write the dead cells as dots")
    if "." not in picture:
        _check_no_spaces_for_dots(source, start, end)
    _check_no_row_passed_for_a_comment(source, start, end)
    return cells


def _check_no_row_passed_for_a_comment(source: Source, start: int, end: int) -> None:
    first, last = source.line_at(start), source.line_at(end - 1)
    lines = [each.strip(" \t>") for each in source.indented.split("\n", last + 2)[: last + 2]]
    for at, row in enumerate(lines[first - 1 :], first - 1):
        if row.startswith("#") and not row.strip("#.Oo*") and len(row) == len(lines[first]) > 1:
            cause = "this row has # among cells of . and O; use just one mark for the live ones"
            raise PatternError(f"{source.label}, line {at}: {cause}")


def _check_no_spaces_for_dots(source: Source, start: int, end: int) -> None:
    first, last = source.line_at(start), source.line_at(end - 1)
    indent = None
    for at, line in enumerate(
        source.indented.replace("\t", " ").split("\n", last + 1)[first : last + 1], first
    ):
        row = line.lstrip(" >")
        if row[:1] not in ("", "!", "#"):
            indent = line[: -len(row)] if indent is None else indent
            if line != indent + row or " " in row.rstrip():
                cause = "spaces seem to stand for dead cells; write each of those as a dot"
                raise PatternError(f"{source.label}, line {at}: {cause}")


def write(snapshot: Snapshot, credit: Credit) -> str:
    """The live cells alone: the format has no place for a size, a rule or edges."""
    notes = credit_lines(credit, "!Name: ", "!Author: ", "!")
    return "\n".join([*notes, picture_of(snapshot, snapshot.bounds), ""])


def picture_of(snapshot: Snapshot, box: Box) -> str:
    if box.width * box.height > MOST_LISTED or box.height > MOST_STRIPS:
        size = f"{number(box.width, '')}x{number(box.height, '')}"
        raise TooLargeError(f"the cells cover {size}, too much to spell out as text")
    return text_of(snapshot.bitmap(box).rows()) if box else "."

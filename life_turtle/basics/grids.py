"""Cells written as two marks, one for the living and one for the dead, in all the usual ways."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, dropwhile
from typing import NamedTuple

from .words import counted, shortened

_TO_TEXT = bytes.maketrans(b"\0\1", b".O")
_DEAD = {*"._-·□▢○◯░⬜◻☐", "", "false", "dead"}
_ALIVE = {*"1ox#*+@■█●▓⬛◼", "true", "alive"}

_SIZE = re.compile(r"\s*(\d{1,4})(?:[ \t]*\n[ \t]*|[ \t,;x×]+)(\d{1,4})[ \t,;]*\n")
# As a size, this would be an odd way to write a number.
_ROW = re.compile("0[01]*")
_PRINTED = re.compile(r"\s*(?:\w+ *= *)?(?:[\w.]+\()?\s*[\[({]")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_ITEM = re.compile(r"""'[^']*'|"[^"]*"|[^\s,]+""")
_NUMBER = re.compile(r"[-+]?\d+")
# A title, a comment or a fence, rather than a row.
_WORD_OF_PROSE = r"\b(?!true\b|false\b|alive\b|dead\b)(?=[a-z]*([a-z])(?!\1)[a-z])[a-z]{3}"
_WORDS = re.compile(rf"\s*(?:!|```)|(?![\w. =]*\(?[\[{{])[^\[({{]*?{_WORD_OF_PROSE}", re.I)
TABLE_ROW = re.compile(r"(?:^|[,;\t])[01][,;\t][01](?:[,;\t]|$)")


class NotTwoMarksError(ValueError):
    """The text doesn't look like a grid of two marks."""


class MarkedRows(NamedTuple):
    rows: list[bytes]
    # Whether the text gave its size first.
    is_sized: bool


def text_of(rows: Iterable[bytes]) -> str:
    """Rows of cells as lines of `.` and `O`."""
    return b"\n".join(rows).translate(_TO_TEXT).decode()


def rows_of_text(picture: str | Iterable[str]) -> list[bytes]:
    """From one string, or one for each row. A title above the rows is passed over."""
    text = picture if isinstance(picture, str) else _joined(picture)
    while (first := text.lstrip("\r\n").partition("\n"))[2].strip() and is_words(first[0]):
        text = first[2]
    if rows := _rows_with_blanks_for_dead(text.splitlines()):
        return rows
    lines = [each.strip() for each in text.strip().splitlines()]
    if set("".join(lines)) <= set(".Oo*") and ("." in text or _is_one_solid_block(lines)):
        return [bytes([mark != "." for mark in each]) for each in lines]
    return read_marks("\n".join(text.splitlines())).rows


def _joined(given: Iterable[str]) -> str:
    lines = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(line, str) for line in lines):
        raise TypeError(f"from_text takes text, not {shortened(repr(given))}; see from_rows")
    return "\n".join(line.rstrip("\r\n") for line in lines)


def is_words(text: str) -> bool:
    """A row with a word in one of its fields is a damaged row, and must not pass for a title."""
    is_row = text.rstrip().endswith(("[", "(")) or (TABLE_ROW.search(text) and text[0] != "!")
    return bool(_WORDS.match(text[:200])) and not is_row


def _rows_with_blanks_for_dead(lines: list[str]) -> list[bytes] | None:
    """With one mark and spaces, every space is a dead cell, unless it may be indentation.

    Text that opens with a line break is taken for an indented block in triple quotes.
    """
    marks = set("".join(lines).lower())
    if len(marks) != 2 or " " not in marks or not marks & _ALIVE - {"1"}:
        return None
    if not lines[0]:
        rows = lines[1:] if lines[-1].strip() else lines[1:-1]
        if not any(row.endswith(" ") for row in rows):
            return None
        if all(row.startswith(" ") for row in rows):
            raise ValueError(
                "it is unclear which spaces are indentation and which are dead cells; "
                "write the dead cells as dots"
            )
        lines = rows
    width = max(map(len, lines))
    return [bytes(mark != " " for mark in line.ljust(width)) for line in lines]


def _is_one_solid_block(lines: list[str]) -> bool:
    return len(set(map(len, lines))) <= 1 and len(set("".join(lines))) <= 1


def read_marks(text: str) -> MarkedRows:
    """
    >>> for spelling in ["-X-\\nXXX", " x\\nxxx", ",1,\\n1,1,1", "[[0 1 0]\\n [1 1 1]]"]:
    ...     print(text_of(read_marks(spelling).rows).split())
    ['.O.', 'OOO']
    ['.O.', 'OOO']
    ['.O.', 'OOO']
    ['.O.', 'OOO']
    """
    header = _SIZE.match(text)
    if header and {header[1], header[2]} - {"1"} and not any(map(_ROW.fullmatch, header.groups())):
        first, second = int(header[1]), int(header[2])
        with suppress(NotTwoMarksError):
            rows = _cells(_split(text[header.end() :]))
            # Courses put the rows first, but a size such as 7x5 has the width first.
            for height, width in [(first, second), (second, first)]:
                if len(rows) == height and max(map(len, rows)) <= width:
                    return MarkedRows([row.ljust(width, b"\0") for row in rows], is_sized=True)
            if set(header[1] + header[2]) - {"0", "1"} and not _lists_pairs(_split(text)):
                found = f"{counted(len(rows), 'row')} of {max(map(len, rows))}"
                raise ValueError(f"the size says {first} by {second}, but {found} follow")
    return MarkedRows(_cells(_split(text)), is_sized=False)


def _split(text: str) -> list[Sequence[str]]:
    """Each row's marks, with "" for a blank."""
    if _PRINTED.match(text):
        rows = [_ITEM.findall(row) for row in _INNERMOST.findall(text)]
        items = [[item.strip("'\"") for item in row] for row in rows]
        is_list_of_lines = len(rows) == 1 and all(item[0] in "'\"" for item in rows[0])
        return [*items[0]] if is_list_of_lines else [*items]
    lines = textwrap.dedent(text).split("\n")
    while lines and not lines[-1].strip():
        lines.pop()
    lines = list(dropwhile(lambda each: not each.strip(), lines))
    for separator in ",;\t":
        if any(separator in each.rstrip() for each in lines):
            rows = [[item.strip(" \t\"'") for item in each.split(separator)] for each in lines]
            is_trailing = {"0", "1", ""} == set(chain(*rows)) and not any(row[-1] for row in rows)
            return [row[:-1] if is_trailing else row for row in rows]
    words = [each.split() for each in lines]
    kinds = {_plain(word) for word in set(chain(*words))}
    # With only one mark, and that no digit, the spaces are the dead cells.
    is_spaced = len(kinds) > 1 or kinds <= {"0", "1"}
    are_marks = all(len(kind) == 1 or kind in _DEAD | _ALIVE for kind in kinds)
    if _lists_pairs(words) or (is_spaced and are_marks and max(map(len, words), default=0) > 1):
        return [*words]
    has_blanks = len(set("".join(lines).lower()) - {" "}) == 1
    return [each.rstrip() if has_blanks else each.strip() for each in lines]


def _plain(mark: str) -> str:
    return re.sub(r"(?<=\d)(\.0*)?(e\+?0+)?$", "", mark.strip().lower())


def _lists_pairs(rows: Sequence[Sequence[str]]) -> bool:
    """Whether each row is two numbers, perhaps below a size or a count."""
    if not all(not isinstance(row, str) and all(map(_NUMBER.fullmatch, row)) for row in rows):
        return False
    lengths = "".join(str(min(len(row), 9)) for row in rows)
    return bool(re.fullmatch("2?1{0,3}2+", lengths))


def _cells(rows: list[Sequence[str]]) -> list[bytes]:
    spellings = {mark: _plain(mark) for mark in set().union(*rows)}
    marks = set(spellings.values())
    if _lists_pairs(rows) and not marks <= {"0", "1"}:
        raise ValueError(
            "this is a list of number pairs, which doesn't say whether rows or columns come first, "
            "or whether they count from 0; draw it as a grid, or put #Life 1.06 above x y pairs"
        )
    if "0" in marks and all(not isinstance(row, str) for row in rows):
        # In a table that spells out its zeros, a blank field is one, but a blank line is no row.
        rows, marks = [row for row in rows if len(row) > 1 or any(row)], marks - {""}
    if not 0 < len(marks) <= 2 or any(
        len(mark) > 1 and mark not in _DEAD | _ALIVE for mark in marks
    ):
        raise NotTwoMarksError(_first_stray(rows, spellings))
    alive = _live_mark(marks)
    value = {mark: plain == alive for mark, plain in spellings.items()}.__getitem__
    # Editors drop the blanks at the end of a line.
    width = max(map(len, rows)) if "" in spellings.values() or len(marks) == 1 else 0
    return [bytes(map(value, row)).ljust(width, b"\0") for row in rows]


def _live_mark(marks: set[str]) -> str | None:
    dead = marks & _DEAD or marks & {"0"}
    others = marks - dead
    if len(dead) == 1 and others <= _ALIVE | {"0"}:
        return next(iter(others), None)
    if len(dead) == 1 and dead != {""} and dead != {"0"}:
        return others.pop()
    if len(marks) == 1 and marks <= _ALIVE:
        return others.pop()
    if len(marks) == 1 or "" in marks:
        raise NotTwoMarksError(f"{max(marks)!r} is not a cell; use . for dead and O for alive")
    first, second = sorted(marks)
    raise ValueError(
        f"it is unclear whether {first!r} or {second!r} is alive; write the dead cells as dots"
    )


def _first_stray(rows: list[Sequence[str]], spellings: dict[str, str]) -> str:
    seen = set()
    for row, marks in enumerate(rows):
        for col, mark in enumerate(marks):
            seen.add(plain := spellings[mark])
            if len(seen) > 2 or (len(plain) > 1 and plain not in _DEAD | _ALIVE):
                where = f"the cell at row {row}, column {col}"
                return (
                    f"{where} is {shortened(mark)!r}, and a grid has just two marks, like . and O"
                )
    return "a board needs at least one row"

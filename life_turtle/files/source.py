"""The text of a pattern file, tidied, and errors that point into it.

A file can hold millions of lines, so the readers search the whole text with patterns that run in
linear time rather than loop over its lines, and only work out a line number when refusing it.
"""

from __future__ import annotations

import gzip
import io
import json
import re
import warnings
import zlib
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property

from ..basics.public import public
from ..basics.words import printable, shortened
from ..rules.notation import UnknownRuleError
from ..rules.rule import Rule

MAX_TEXT_BYTES = 16 * 2**20
# Each strip of cells, and each block of a file, costs a few microseconds of Python.
MOST_STRIPS = 500_000
TOO_MANY = "the pattern has too many cells, too widely scattered; Macrocell suits such patterns"

_TOO_LONG = "the text is longer than the limit of 16 MiB"
_MOST_GZIP_MEMBERS = 5000
_LONGEST_RULE = 200
_INDENT_OR_QUOTE_MARKS = re.compile(r"\n[ >]+")
_HASH_COMMENT, _BANG_COMMENT = re.compile(r"\n#.+"), re.compile(r"\n!.+")
_TRAILING_COMMENTS = re.compile(r"(?:\n{0,9}#[CcDdNnOo]?(?: .*)?\n){1,9999}")
# Line ends, and what editors and web pages put in place of plain text.
_STAND_INS = [
    *[(end, "\n") for end in ("\r\n", "\r")],
    *[(space, " ") for space in "\v\f\xa0\u2009\u202f\u3000"],
    *[(invisible, "") for invisible in "\ufeff\u200b"],
]


@public
class PatternError(ValueError):
    """A pattern that can't be read. The message names the file, the line and the cause."""


@dataclass(frozen=True)
class Source:
    """Text with an LF before and after every line, no indentation, and no whitespace but spaces.

    So a search for the start of a line is a search for a literal LF, which is the fastest kind.
    """

    label: str
    text: str
    # The same lines with their indentation and their tabs.
    indented: str
    # The user's choice, which stands in for a rule that the text names and we don't know.
    chosen_rule: Rule | None = None

    @classmethod
    def of(cls, label: str, content: str | bytes) -> Source:
        text = content if isinstance(content, str) else _decode(_gunzip(label, content))
        if len(text) > MAX_TEXT_BYTES:
            raise PatternError(f"{label}: {_TOO_LONG}")
        for stand_in, plain in _STAND_INS:
            text = text.replace(stand_in, plain)
        text = "\n" + text.rstrip("\x1a") + "\n"  # DOS ended files with Ctrl-Z.
        return cls(
            printable(label), _INDENT_OR_QUOTE_MARKS.sub("\n", text.replace("\t", " ")), text
        )

    @cached_property
    def folded(self) -> str:
        """The text in lower-case ASCII, with every character at its old index."""
        return self.text.encode("ascii", "replace").lower().decode()

    def without_comments(self) -> Source:
        """The same lines, with only the first character of each comment left."""
        text = _BANG_COMMENT.sub("\n!", _HASH_COMMENT.sub("\n#", self.text))
        return replace(self, text=text)

    def notes_for(self, line_count: int) -> Source:
        """So many lines, and the comments right after them. Later ones are another pattern's."""
        rest = self.text.split("\n", line_count + 1)[-1]
        comments = _TRAILING_COMMENTS.match(rest)
        end = len(self.text) - len(rest) + (comments.end() if comments else 0)
        return replace(self, text=self.text[:end])

    def end_of_block(self, start: int) -> int:
        """The end of the pattern at `start`: a code fence, another pattern, or the text's end."""
        ends = (self.folded.find(f"\n{each}", start + 1) for each in ("```", "#life", "[m2]"))
        return min((end + 1 for end in ends if end >= 0), default=len(self.text))

    def warn_of_more(self, end: int, *others: int | None) -> None:
        """Only the first pattern is read, so say where the next one starts, if there is one."""
        signatures = (self.folded.find(each, end - 1) for each in ("\n#life 1", "\n[m2]"))
        if starts := [at for at in (*signatures, *others) if at is not None and at >= 0]:
            cause = "another pattern starts here, and only the first was read"
            warnings.warn(f"{self.where(min(starts))}: {cause}", stacklevel=2)

    def line_at(self, position: int) -> int:
        """The number of the line at index `position`. An LF counts with the line after it."""
        return self.text.count("\n", 0, position + 1)

    def where(self, position: int) -> str:
        return f"{self.label}, line {self.line_at(position)}"

    def error(self, position: int, cause: str) -> PatternError:
        """A refusal of the line at index `position`."""
        return PatternError(f"{self.where(position)}: {cause}")

    def truncated(self, detail: str) -> PatternError:
        return self.error(len(self.text.rstrip()) - 1, f"the pattern is truncated: {detail}")

    def rule(self, position: int, spelling: str) -> Rule:
        """The rule that the text spells at index `position`."""
        try:
            return Rule(shortened(spelling, _LONGEST_RULE))
        except UnknownRuleError as error:
            if self.chosen_rule:
                return self.chosen_rule
            raise self.error(position, f"{error}; --rule can say which to run") from None
        except ValueError as error:
            raise self.error(position, str(error)) from None


def unsqueezed(spaced: str, index: int) -> int:
    """Where in `spaced` the character is that has this index once the spaces are removed.

    >>> unsqueezed("a  b c", 2)
    5
    """
    return bisect_right(
        range(len(spaced)), index, key=lambda n: n + 1 - spaced.count(" ", 0, n + 1)
    )


def _gunzip(label: str, data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b") and len(data) <= MAX_TEXT_BYTES:
        if data.count(b"\x1f\x8b\x08") > _MOST_GZIP_MEMBERS:
            raise PatternError(f"{label}: the gzip data is in over {_MOST_GZIP_MEMBERS} pieces")
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_TEXT_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise PatternError(f"{label}: the gzip data is truncated or damaged") from None
    if len(data) > MAX_TEXT_BYTES:
        raise PatternError(f"{label}: {_TOO_LONG}")
    return data


def _decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")

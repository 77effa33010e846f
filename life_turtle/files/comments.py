"""Comment lines, which every format has: the credit in them, and the rule of older files."""

import re
from collections.abc import Iterator

from ..engine.pattern import Credit
from .source import Source

_NOTE = re.compile(r"\n(?:!|#(?!cxrle|life|[pr]\b|r[bs]?[\d/])(?:([nocd])\b)?)(.*)", re.I)
_LABEL = re.compile(r"(name|author) *: *(.*)", re.I)
# "#R 3 -7" is a position, not a rule.
# With no space, "#r23/36" is a rule and "#Random soup" is a comment.
RULE_LINE = re.compile(r"\n#[rR](?: +(?![-+]?\d+ +[-+]?\d+ *\n)|(?=[bBsS]?[\d/]\S* *\n))(\S.*)")
_UNPRINTABLE = re.compile(r"[\x00-\x1f]")


def read_credit(source: Source) -> Credit:
    """The name, author and comments."""
    name, author, comments = "", "", []
    for note in _NOTE.finditer(source.text):
        tag, words = (note[1] or "").upper(), note[2].strip()
        if tag in ("", "D") and (labeled := _LABEL.fullmatch(words)):
            tag, words = "N" if labeled[1].lower() == "name" else "O", labeled[2]
        if tag == "N" and not name:
            name = words
        elif tag == "O" and not author:
            author = words
        elif words:
            comments.append(words)
    return Credit(name, author, tuple(comments))


def credit_lines(credit: Credit, name: str, author: str, comment: str) -> Iterator[str]:
    """The credit behind a format's three prefixes, so that no part of it can pass for cells."""
    for prefix, words in ((name, credit.name), (author, credit.author)):
        if line := " ".join(_printable_lines(words)):
            yield prefix + line
    for words in credit.comments:
        yield from (comment + line for line in _printable_lines(words))


def _printable_lines(words: str) -> list[str]:
    lines = (_UNPRINTABLE.sub(" ", line).strip() for line in words.splitlines())
    return [line for line in lines if line]

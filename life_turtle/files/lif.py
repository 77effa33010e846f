"""Life 1.05, blocks of rows at given positions, and Life 1.06, a list of coordinates."""

import re
from collections.abc import Iterator

from ..basics.words import shortened
from ..engine.cellset import CellSet
from .rle import next_rle
from .source import MOST_STRIPS, Source

_PAIR = r"([-+]?\d{1,18})[ ,]+([-+]?\d{1,18})"
_BAD_105_LINE = re.compile(rf"\n(?![.o*]* *\n|#p *(?:{_PAIR} *)?\n|#(?!p\b)).+")
_105_LINE = re.compile(rf"\n(?:#p\b *(?:{_PAIR})?|([.o*]+))")
_BAD_106_LINE = re.compile(rf"\n(?!{_PAIR} *\n|#).+")
_TO_DIGITS = str.maketrans(".o*", "011")


def read_105(source: Source, start: int) -> CellSet:
    if source.text.count("\n") > MOST_STRIPS:
        raise source.error(start, f"a Life 1.05 file can have at most {MOST_STRIPS:,} lines")
    end = _check_lines(source, start, _BAD_105_LINE, "a row of . and *, or #P with two numbers")
    if not _105_LINE.search(source.folded, start, end):
        raise source.truncated("it has no cells")
    return CellSet.of_strips(_strips(source, start, end))


def _strips(source: Source, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    x = y = 0
    for found in _105_LINE.finditer(source.folded, start, end):
        if found[3]:
            yield y, x, int(found[3].translate(_TO_DIGITS)[::-1], 2)
            y += 1
        else:
            x, y = int(found[1] or 0), int(found[2] or 0)


def read_106(source: Source, start: int) -> CellSet:
    end = _check_lines(source, start, _BAD_106_LINE, "a pair of whole numbers, x and y")
    words = re.sub(r"\n#.*", "", source.folded[start:end]).replace(",", " ").split()
    if not words:
        raise source.truncated("it has no cells")
    return CellSet.of(zip(map(int, words[1::2]), map(int, words[0::2]), strict=True))


def _check_lines(source: Source, start: int, bad_line: re.Pattern[str], expected: str) -> int:
    """Refuse any line that doesn't belong, and tell where the pattern ends."""
    end = source.end_of_block(start)
    if bad := bad_line.search(source.folded, start, end):
        line = shortened(source.text[bad.start() : bad.end()].strip())
        raise source.error(bad.start(), f"expected {expected}, not {line!r}")
    source.warn_of_more(end, next_rle(source, end))
    return end

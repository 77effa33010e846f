"""Life 1.05, blocks of rows at given positions, and Life 1.06, a list of coordinates."""

import re
from collections.abc import Iterator

from ..basics.checks import MAX_SIDE
from ..engine.pattern import crop
from .source import TOO_LARGE, Source, shortened

_PAIR = r"([-+]?\d{1,18})[ ,]+([-+]?\d{1,18})"
_BAD_105_LINE = re.compile(rf"\n(?![.o*]* *\n|#p *(?:{_PAIR} *)?\n|#(?!p\b)).+")
_105_LINE = re.compile(rf"\n(?:#p\b *(?:{_PAIR})?|([.o*]+))")
_BAD_106_LINE = re.compile(rf"\n(?!{_PAIR} *\n|#).+")
_TO_DIGITS = str.maketrans(".o*", "011")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")
_TOO_FAR = f"these cells lie too far from the others: {TOO_LARGE}"


def read_105(source: Source, start: int) -> tuple[bytes, ...]:
    end = _check_lines(source, start, _BAD_105_LINE, "a row of . and *, or #P with two numbers")
    if not _105_LINE.search(source.folded, start, end):
        raise source.truncated("it has no cells")
    # Blocks may overlap, so each row is an int that they are ORed into.
    rows: dict[int, int] = {}
    for position, x, y, digits in _live_strips(source, start, end):
        if not rows:
            left, right, top, bottom, origin = x, x, y, y, x - MAX_SIDE
        left, right = min(left, x), max(right, x + len(digits))
        top, bottom = min(top, y), max(bottom, y + 1)
        if max(right - left, bottom - top) > MAX_SIDE:
            raise source.error(position, _TOO_FAR)
        rows[y] = rows.get(y, 0) | int(digits[::-1], 2) << x - origin
    ys = range(min(rows, default=0), max(rows, default=0) + 1)
    return crop([f"{rows.get(y, 0):b}"[::-1].encode().translate(_FROM_DIGITS) for y in ys])[0]


def _live_strips(source: Source, start: int, end: int) -> Iterator[tuple[int, int, int, str]]:
    """Each row's live part: its index in the text, its x and y, and its cells, as in "101"."""
    x = y = 0
    for line in _105_LINE.finditer(source.folded, start, end):
        if line[3]:
            digits = line[3].translate(_TO_DIGITS)
            if "1" in digits:
                yield line.start(), x + digits.index("1"), y, digits.strip("0")
            y += 1
        else:
            x, y = int(line[1] or 0), int(line[2] or 0)


def read_106(source: Source, start: int) -> tuple[bytes, ...]:
    end = _check_lines(source, start, _BAD_106_LINE, "a pair of whole numbers, x and y")
    words = re.sub(r"\n#.*", "", source.folded[start:end]).replace(",", " ").split()
    if not words:
        raise source.truncated("it has no cells")
    values = {word: int(word) for word in dict.fromkeys(words)}
    across = _extent(source, start, words[0::2], values, r"\n{}[ ,]")
    down = _extent(source, start, words[1::2], values, r"\n[-+\d]+[ ,]+{} *\n")
    rows = [bytearray(len(across)) for _ in down]
    for x, y in zip(words[0::2], words[1::2], strict=True):
        rows[values[y] - down.start][values[x] - across.start] = 1
    return tuple(map(bytes, rows))


def _extent(
    source: Source, start: int, words: list[str], values: dict[str, int], line: str
) -> range:
    """The range of one coordinate. `line` is the pattern that finds an outlier in the text."""
    numbers = [values[word] for word in set(words)]
    extent = range(min(numbers), max(numbers) + 1)
    if extent.stop - extent.start > MAX_SIDE:
        outlier = max(dict.fromkeys(words), key=lambda word: abs(values[word] - values[words[0]]))
        found = re.compile(line.format(re.escape(outlier))).search(source.folded, start)
        raise source.error(found.start() if found else start, _TOO_FAR)
    return extent


def _check_lines(source: Source, start: int, bad_line: re.Pattern[str], expected: str) -> int:
    """Refuse any line that doesn't belong, and tell where the pattern ends."""
    end = source.text.find("\n```", start) + 1 or len(source.text)
    if bad := bad_line.search(source.folded, start, end):
        line = shortened(source.text[bad.start() : bad.end()].strip())
        raise source.error(bad.start(), f"expected {expected}, not {line!r}")
    return end

"""Run-length text, such as `bo$2bo$3o`, to rows of cells and back."""

import re
import sys
from collections import Counter
from collections.abc import Iterable

from ..basics.checks import MAX_SIDE
from .source import TOO_LARGE

_COUNTED_RUN = re.compile(r"(\d\d*[bo])")
_LIVE_OR_DEAD_RUN = re.compile(rb"\x00+|\x01+")
_LINE_OF_WHOLE_RUNS = re.compile(r".{0,69}\D")
_DIGITS = "0123456789"
_TO_KINDS = str.maketrans("123456789bo$", "999999999___")
_TO_CELLS = bytes.maketrans(b"bo", b"\0\1")


class RunsError(Exception):
    """The runs can't be read, for a `cause` at their index `position`."""

    def __init__(self, position: int, cause: str = TOO_LARGE) -> None:
        self.position, self.cause = position, cause


def decode(runs: str) -> tuple[list[bytes], tuple[int, int]]:
    """The rows that text of digits, `b`, `o` and `$` describes, and their (top, left) margin."""
    _check_counts(runs)
    if "o" not in runs:
        return [], (0, 0)
    position = runs.rfind("$", 0, runs.index("o")) + 1
    top = count_of("$", runs[:position])
    lines = runs[position : runs.rindex("o") + 1].split("$", MAX_SIDE)
    spelled_out = _SpelledOut()
    placed: dict[int, tuple[int, bytes]] = {}
    row, left, right = 0, sys.maxsize, 0
    for line in lines:
        if row >= MAX_SIDE:
            raise RunsError(position)
        if "o" in line:
            margin = line[: line.index("o")].rstrip(_DIGITS)
            live_part = line[len(margin) : line.rindex("o") + 1]
            indent, cells = count_of("b", margin), _cells(live_part, spelled_out, position)
            left, right = min(left, indent), max(right, indent + len(cells))
            if right - left > MAX_SIDE:
                raise RunsError(position)
            placed[row] = indent, cells
        row += int(line[len(line.rstrip(_DIGITS)) :] or 1)
        position += len(line) + 1
    rows = [b""] * row
    for number, (indent, cells) in placed.items():
        rows[number] = bytes(indent - left) + cells
    return rows, (top, left)


def _check_counts(runs: str) -> None:
    kinds = f"_{runs}".translate(_TO_KINDS)
    if "_0" in kinds:
        raise RunsError(kinds.index("_0"), "a run count starts with 0")
    if (absurd := kinds.replace("0", "9").find("9" * 8)) >= 0:
        raise RunsError(absurd, f"a run is too long: {TOO_LARGE}")
    if runs[-1:].isdigit():
        raise RunsError(len(runs) - 1, "the last run count has no cell after it")


def count_of(mark: str, runs: str) -> int:
    """How many of `mark` there are, once the counts are spelled out."""
    # Backward, each count follows its mark, and a search that starts with a literal is quick.
    counts = Counter(re.findall(rf"{re.escape(mark)}(\d{{1,8}})", runs[::-1]))
    return runs.count(mark) + sum((int(count[::-1]) - 1) * n for count, n in counts.items())


def _cells(runs: str, spelled_out: "_SpelledOut", position: int) -> bytes:
    """One row's cells. Their number is checked before any memory is spent on them."""
    if runs.count("b") + runs.count("o") <= MAX_SIDE:
        pieces = _COUNTED_RUN.split(runs)
        pieces[1::2] = map(spelled_out.__getitem__, pieces[1::2])
        if sum(map(len, pieces)) <= MAX_SIDE:
            return "".join(pieces).encode().translate(_TO_CELLS)
    raise RunsError(position)


class _SpelledOut(dict[str, str]):
    """Maps "3o" to "ooo", and remembers it. A run too long for any board is cut just past that."""

    def __missing__(self, run: str) -> str:
        self[run] = run[-1] * min(int(run[:-1]), MAX_SIDE + 1)
        return self[run]


def encode(rows: Iterable[bytes]) -> list[str]:
    """Lines of run-length text for cropped rows, ending in `!`."""
    spell = _Spellings().__getitem__
    lines = ("".join(map(spell, _LIVE_OR_DEAD_RUN.findall(row.rstrip(b"\0")))) for row in rows)
    runs = re.sub(r"\$\$+", lambda ends: f"{len(ends[0])}$", "$".join(lines)) + "!"
    return _LINE_OF_WHOLE_RUNS.findall(runs)


class _Spellings(dict[bytes, str]):
    """Maps three live cells to "3o", and remembers it."""

    def __missing__(self, run: bytes) -> str:
        self[run] = (str(len(run)) if len(run) > 1 else "") + "bo"[run[0]]
        return self[run]

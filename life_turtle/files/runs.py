"""Run-length text, such as `bo$2bo$3o`, to cells and back."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache

from ..basics.validation import TooLargeError
from ..engine.cellset import MOST_LISTED, CellSet
from .source import MOST_STRIPS, TOO_MANY

# Where one strip of cells ends: at the end of a row, or at a long gap within it.
_BREAK = re.compile(r"\d*\$|\d\d\d+b|\Z")
_COUNTED_RUN = re.compile(r"(\d\d*[bo])")
_LIVE_OR_DEAD_RUN = re.compile(rb"\x00+|\x01+")
_LINE_OF_WHOLE_RUNS = re.compile(r".{0,69}\D|\d+\D")
_TO_KINDS = str.maketrans("123456789bo$", "999999999___")
_TO_BINARY = str.maketrans("bo", "01")
MOST_DIGITS = 80
_LONGEST_STRIP = 2**20


class RunsError(Exception):
    """The runs can't be read, for a `cause` at their index `position`."""

    def __init__(self, position: int, cause: str = TOO_MANY) -> None:
        self.position, self.cause = position, cause


def decode(runs: str) -> CellSet:
    """The cells that text of digits, `b`, `o` and `$` describes. It starts at (0, 0)."""
    _check_counts(runs)
    try:
        return CellSet.of_strips(_strips(runs))
    except TooLargeError as error:
        raise RunsError(0, str(error)) from None


def _strips(runs: str) -> Iterator[tuple[int, int, int]]:
    spelled_out = cache(lambda run: run[-1] * int(run[:-1]))  # "3o" is "ooo".
    row = col = position = population = 0
    for count, gap in enumerate(_BREAK.finditer(runs)):
        if count > MOST_STRIPS or population > MOST_LISTED:
            raise RunsError(position)
        if digits := _as_digits(runs[position : gap.start()], position, spelled_out):
            cells = int(digits[::-1], 2)
            population += cells.bit_count()
            yield row, col, cells
        length, position = int(gap[0][:-1] or 1), gap.end()
        row, col = (row + length, 0) if gap[0][-1:] == "$" else (row, col + len(digits) + length)


def _check_counts(runs: str) -> None:
    kinds = f"_{runs}".translate(_TO_KINDS)
    if "_0" in kinds:
        raise RunsError(kinds.index("_0"), "a run count starts with 0")
    if (absurd := kinds.replace("0", "9").find("9" * MOST_DIGITS)) >= 0:
        raise RunsError(absurd, "a run is too long, even for the endless plane")
    if runs[-1:].isdigit():
        raise RunsError(len(runs) - 1, "the last run count has no cell after it")


def count_of(mark: str, runs: str) -> int:
    """How many of `mark` there are, once the counts are spelled out."""
    # Backward, each count follows its mark, and a search that starts with a literal is quick.
    counts = Counter(re.findall(rf"{re.escape(mark)}(\d{{1,{MOST_DIGITS}}})", runs[::-1]))
    return runs.count(mark) + sum((int(count[::-1]) - 1) * n for count, n in counts.items())


def _as_digits(runs: str, position: int, spelled_out: Callable[[str], str]) -> str:
    """The cells as 0 and 1. Their number is checked before any memory is spent on them."""
    could_be_long = len(runs) > _LONGEST_STRIP // 1000 or re.search(r"\d{4}", runs)
    if could_be_long and count_of("b", runs) + count_of("o", runs) > _LONGEST_STRIP:
        raise RunsError(position, "a run is too long: over a million cells lie in one stretch")
    pieces = _COUNTED_RUN.split(runs)
    pieces[1::2] = map(spelled_out, pieces[1::2])
    return "".join(pieces).translate(_TO_BINARY)


def encode(cells: CellSet) -> list[str]:
    """Lines of run-length text from the cells' top-left corner on, ending in `!`."""
    spell, pieces = cache(lambda run: _run(len(run), "bo"[run[0]])), []
    last_row, last_col = cells.bounds.corner
    for row, col, strip in cells.strips():
        if row > last_row:
            pieces.append(_run(row - last_row, "$"))
            last_col = cells.bounds.left
        pieces += _run(col - last_col, "b"), "".join(map(spell, _LIVE_OR_DEAD_RUN.findall(strip)))
        last_row, last_col = row, col + len(strip)
    if len(pieces) > 2 * MOST_STRIPS:
        raise TooLargeError("the cells are too many and too scattered for RLE")
    return _LINE_OF_WHOLE_RUNS.findall("".join(pieces) + "!")


def _run(length: int, mark: str) -> str:
    return f"{length}{mark}" if length > 1 else mark * length

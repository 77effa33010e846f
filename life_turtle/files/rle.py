"""RLE, the run-length format of Golly, LifeWiki and the forums."""

import re
import string
import warnings
from dataclasses import replace

from ..basics.geometry import Cell
from ..engine.cellset import CellSet
from ..engine.pattern import Credit, Pattern, pattern_of
from ..engine.snapshot import Snapshot
from ..rules.rule import CONWAY, Rule
from . import runs
from .comments import credit_lines, read_credit
from .rle_header import Header, as_golly_sees, find_header, home_of, read_golly_line, with_rule_line
from .source import PatternError, Source, unsqueezed

_LIVE_STATES, _DEAD_STATES = "oxya*", "b."
_LIVE_HISTORY_STATES, _DEAD_HISTORY_STATES = "oace", "bdf."

_FURTHEST_FOR_GOLLY = 10**9
_ENDINGS = ("!", "`", "[/code]")
# Without a header, prose must not pass for cells: "boo!" is a word, and "2bo$o!" is not.
_MARK = r"[\dboxya.*$]"
_TELLTALE = r"[boxya.*]\d{0,80}\$|\d[bo]|[bo]{8}|[bo] *\n\$"
_LINE_OF_RUNS = re.compile(rf"\n(?={_MARK}{{0,70}}?(?:{_TELLTALE})){_MARK}+ *[!\n]|\n(?:o+|b)!")
_IN_BACKTICKS = re.compile(rf"`(?={_MARK}{{0,70}}?(?:{_TELLTALE})){_MARK}+!`|`o+!`")
_END_OF_ROW = re.compile(r"[bo]\d{0,80}\$")


def find_headerless(source: Source) -> Header | None:
    """A stand-in header just before the first thing that can only be run-length text."""
    text = source.folded
    has_rows = "$" in text
    line = _LINE_OF_RUNS.search(text) if has_rows or text.count("!") > text.count("\n!") else None
    row = _END_OF_ROW.search(text, 0, line.start() if line else len(text)) if has_rows else None
    if row:  # In the middle of a sentence, or on a line with a slip in it.
        start = max(text.rfind(gap, 0, row.start()) for gap in " \n`]") + 1
        return Header(start, start)
    if not line and (quoted := _IN_BACKTICKS.search(text)):
        return Header(quoted.start(), quoted.start() + 1)
    return Header(line.start(), line.start()) if line else None


def read(commented: Source, source: Source, header: Header) -> Pattern:
    """The pattern behind a header found in `source`, which is `commented` less its comments."""
    body = _Body(source, header.end)
    notes = commented.notes_for(source.line_at(body.end))
    header = with_rule_line(notes, header)
    text = body.as_plain_runs(header)
    if body.is_terminated:
        text = text.rstrip(string.digits)  # Golly ignores a count before the `!`.
    else:
        _check_is_whole(body, text, header)
    try:
        cells = runs.decode(text)
    except runs.RunsError as error:
        raise body.error(error.position, error.cause) from None
    position, generation = read_golly_line(notes)
    home = home_of(source, header, cells, position)._replace(generation=generation)
    source.warn_of_more(body.end, next_rle(source, body.end + 1))
    return pattern_of(cells, header.rule or CONWAY, read_credit(notes), home)


def next_rle(source: Source, start: int) -> int | None:
    """Where the first run-length pattern after index `start` is, if there is one."""
    rest = replace(source, text="\n" + source.text[start:])
    try:
        header = find_header(rest) or (find_headerless(rest) if "!" in rest.text else None)
    except PatternError:  # It is a pattern all the same, though we can't run its rule.
        return start - 1 + rest.folded.find("rule")
    return start - 1 + header.start if header else None


class _Body:
    """The runs of a file with the whitespace squeezed out, and the way back to their lines."""

    def __init__(self, source: Source, start: int) -> None:
        endings = [source.folded.find(ending, start) for ending in _ENDINGS]
        self.end = min((at for at in endings if at >= 0), default=len(source.text) - 1)
        self.is_terminated = source.text[self.end] == "!"
        self._source, self._start = source, start
        self._spaced = source.folded[start : self.end].replace("\n#", "  ").replace("\n", " ")

    def as_plain_runs(self, header: Header) -> str:
        """The text in nothing but digits, `b`, `o` and `$`."""
        text = self._spaced.replace(" ", "")
        live, dead = _LIVE_STATES, _DEAD_STATES
        if header.life_history:
            live, dead = _LIVE_HISTORY_STATES, _DEAD_HISTORY_STATES
        if strays := text.translate(str.maketrans("", "", f"0123456789${live}{dead}")):
            position = self._position(text.index(strays[0]))
            cause = f"{self._source.text[position]!r} is not a cell of a two-state pattern"
            raise self._source.error(position, cause)
        if header.life_history and "f" in text:
            self.warn(text.index("f"), "LifeHistory's F cells block births; here they are dead")
        if not header.life_history and set(".ab") == {mark for mark in ".abo" if mark in text}:
            raise self.error(text.index("b"), "'B' is a third state, and the rule has only two")
        return text.translate(str.maketrans(live + dead, "o" * len(live) + "b" * len(dead)))

    def error(self, index: int, cause: str) -> PatternError:
        return self._source.error(self._position(index), cause)

    def warn(self, index: int, cause: str) -> None:
        warnings.warn(f"{self._source.where(self._position(index))}: {cause}", stacklevel=2)

    def _position(self, index: int) -> int:
        """The index in the source of the squeezed text's character `index`."""
        if index < 0:
            return self._start - 1
        return self._start + unsqueezed(self._spaced, index)


def _check_is_whole(body: _Body, text: str, header: Header) -> None:
    """With no final `!`, only the header can tell whether the file was cut short."""
    last = len(text) - 1
    rows = runs.count_of("$", text) + (not text.endswith("$"))
    if not text or text[-1].isdigit() or rows < header.height:
        raise body.error(last, "the pattern is truncated: it ends early, with no '!'")
    last_row = text[text.rfind("$") + 1 :]
    columns = runs.count_of("b", last_row) + runs.count_of("o", last_row)
    if not header.width or 0 < columns < header.width:
        body.warn(last, "there is no final '!', so the pattern may be incomplete")


def write(snapshot: Snapshot, credit: Credit) -> str:
    """The whole board or plane, so that it continues identically here and in Golly."""
    cells, rule = as_golly_sees(snapshot)
    top, left = cells.bounds.corner if cells else _golly_corner(snapshot)
    lines = [f"#CXRLE Pos={left},{top} Gen={snapshot.generation}"]
    lines += credit_lines(credit, "#N ", "#O ", "#C ")
    lines.append(write_cells_only(cells, rule))
    if max(map(abs, cells.bounds)) > _FURTHEST_FOR_GOLLY:
        cause = "Golly misreads an .rle file with cells over a billion from the origin"
        warnings.warn(f"{cause}; for Golly, save it as .mc", stacklevel=2)
    return "\n".join(lines)


def _golly_corner(snapshot: Snapshot) -> Cell:
    row, col = snapshot.extent.center if snapshot.extent else (0, 0)
    return -row, -col


def write_cells_only(cells: CellSet, rule: Rule | str) -> str:
    """The live cells and the rule, as a forum post would give them."""
    header = f"x = {cells.bounds.width}, y = {cells.bounds.height}, rule = {rule}"
    return "\n".join([header, *runs.encode(cells), ""])

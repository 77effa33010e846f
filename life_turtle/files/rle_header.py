"""The header of an RLE file, `x = 3, y = 3, rule = B3/S23:T10,8`, and Golly's `#CXRLE` line."""

import re
from typing import NamedTuple

from ..basics.geometry import Box, Cell
from ..basics.names import find_name
from ..basics.validation import MAX_SIDE
from ..basics.words import shortened
from ..engine.cellset import CellSet
from ..engine.pattern import Home
from ..engine.snapshot import Snapshot
from ..rules.rule import CONWAY, Rule
from .comments import RULE_LINE
from .source import Source

_SIZE = r"x *= *(-?\d{1,80})(?!\d) *(?:[,;] *)?y *= *(-?\d{1,80})(?!\d)"
# All but the rule are settings of old programs, with no bearing on the cells.
_FIELD_NAMES = ["rules?", "h", "v", "skip", "fps", "color"]
_FIELD = re.compile(rf"[ ,;\n]{{0,80}}({'|'.join(_FIELD_NAMES)}) *=")
# Where a field's value stops: at the next field, or at cells on the same line.
_VALUE_END = re.compile(r"[ ,;][a-z]+ *=| (?:[\db]*o[\dbo]*(?= |$)|[^ $!]*[$!])")
_LONGEST_VALUE = 200
_TOPOLOGY = re.compile(r"([PT])([1-9]\d*)(?:,([1-9]\d*))?", re.I)
_NO_BOUNDS = re.compile(r"[PT]0?(?:,0?)?", re.I)
_OTHER_TOPOLOGIES = {"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}
_GOLLY_LINE = re.compile(r"\n#cxrle\b.*")
_POSITION = re.compile(r"\bpos *= *(-?\d{1,100}) *, *(-?\d{1,100})\b")
_GENERATION = re.compile(r"\bgen *= *(\d{1,4000})\b")


class Header(NamedTuple):
    start: int
    end: int
    width: int = 0
    height: int = 0
    rule: Rule | None = None
    life_history: bool = False
    board_size: tuple[int, int] | None = None
    wrap: bool = False
    # Whether it says x = 0 or y = 0.
    is_empty: bool = False


def find_header(source: Source) -> Header | None:
    """The header in a source without comments. One that starts a line beats one within prose."""
    text = source.folded
    size = re.search(rf"\n{_SIZE}", text) or re.search(_SIZE, text)
    if not size:
        return None
    end, spelling = size.end(), ""
    for _ in _FIELD_NAMES:
        if not (field := _FIELD.match(text, end)):
            break
        end = min(text.index("\n", field.end()), field.end() + _LONGEST_VALUE)
        if stop := _VALUE_END.search(text, field.end(), end):
            end = stop.start()
        if field[1].startswith("rule"):
            spelling = source.text[field.end() : end].strip(" ,;`")
    if text[end] in ",;":
        end += 1
    width, height = int(size[1]), int(size[2])
    header = Header(size.start(), end, width, height, is_empty=min(width, height) <= 0)
    return with_rule(source, header, spelling)


def with_rule(source: Source, header: Header, spelling: str) -> Header:
    """The header with a rule as Golly writes it, which may end in a grid: `B3/S23:T10,8`."""
    rule, _, topology = spelling.partition(":")
    if find_name(rule, ["LifeHistory"]):
        header = header._replace(rule=CONWAY, life_history=True)
    elif rule:
        header = header._replace(rule=source.rule(header.start, rule.strip()))
    return _with_topology(source, header, topology.replace(" ", "")) if topology else header


def with_rule_line(source: Source, header: Header) -> Header:
    """Older files give the rule on a `#r` line. One in the header itself beats that."""
    line = None if header.rule else RULE_LINE.search(source.text)
    if not line:
        return header
    ruled = with_rule(source, header._replace(start=line.start()), line[1].strip())
    return ruled._replace(start=header.start)


def _with_topology(source: Source, header: Header, spelling: str) -> Header:
    if _NO_BOUNDS.fullmatch(spelling):
        return header
    topology = _TOPOLOGY.fullmatch(spelling[:_LONGEST_VALUE])
    if not topology:
        kind = _OTHER_TOPOLOGIES.get(spelling[0].upper(), "shifted, endless or unknown")
        raise source.error(
            header.start,
            f"the grid :{shortened(spelling)} is {kind}; "
            "only a plane (:P50,50) or a plain torus (:T50,50) is supported",
        )
    size = int(topology[2]), int(topology[3] or topology[2])
    if max(size) > MAX_SIDE:
        cause = (
            f"the grid :{shortened(spelling)} is larger than the limit of {MAX_SIDE} cells a side"
        )
        raise source.error(header.start, cause)
    return header._replace(board_size=size, wrap=topology[1].upper() == "T")


def read_golly_line(source: Source) -> tuple[Cell | None, int]:
    """Where the header's box lies, as (row, col) from the board's center, and the generation."""
    line = " ".join(_GOLLY_LINE.findall(source.folded))
    position, generation = _POSITION.search(line), _GENERATION.search(line)
    return (
        (int(position[2]), int(position[1])) if position else None,
        int(generation[1]) if generation else 0,
    )


def home_of(source: Source, header: Header, cells: CellSet, position: Cell | None) -> Home:
    """Where the cells belong by Golly's reckoning, in which (0, 0) is the middle of a board.

    The cells count from `position`. Without one, the header's box is centered, but if that is
    empty or too large, they count from the board's top-left corner.
    """
    down, right = position or (-(header.height // 2), -(header.width // 2))
    if (size := header.board_size) and not position:
        is_too_large = header.width > size[0] or header.height > size[1]
        if header.is_empty or is_too_large:
            down, right = -(size[1] // 2), -(size[0] // 2)
    box = cells.bounds.moved(down, right)
    if not header.board_size:
        return Home(at=box.corner if position else None)
    width, height = header.board_size
    box, board = box.moved(height // 2, width // 2), Box(0, 0, height, width)
    if board.covers(box):
        return Home(header.board_size, box.corner if cells else None, header.wrap)
    if position is None and box.width <= width and box.height <= height:
        return Home(header.board_size, None, header.wrap)  # The header's size was wrong.
    raise source.error(header.start, f"some cells lie outside the {width}x{height} grid")


def as_golly_sees(snapshot: Snapshot) -> tuple[CellSet, str]:
    """The cells in Golly's coordinates, and the rule with its grid."""
    if not (board := snapshot.extent):
        return snapshot.cells, str(snapshot.rule)
    topology = f"{'T' if snapshot.wraps else 'P'}{board.width},{board.height}"
    return snapshot.cells.moved(-board.center[0], -board.center[1]), f"{snapshot.rule}:{topology}"

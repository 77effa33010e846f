"""The record of a program's own run: the boards that it held, and how it ended."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..formats import BoardFormat, layouts_of
from ..rows import BadResultError
from .crashes import Crash
from .variables import Path


class Place(NamedTuple):
    """Where a program keeps a board, and how it is laid out. What is alive is not known yet."""

    path: Path
    layout: BoardFormat


@dataclass
class Visit:
    """One call of a function, or one time around a loop, with a copy of each board in sight."""

    before: dict[Place, Any]
    # It stays empty if the visit never ended.
    after: dict[Place, Any] = field(default_factory=dict)
    # The file and line that the call came from.
    caller: tuple[str, int] = ("", 0)
    is_past_the_end: bool = False
    # How much had been shown as it began.
    shown: int = 0
    # The boards whose rows are all one and the same list.
    shared_rows: list[Place] = field(default_factory=list)


@dataclass
class Record:
    # The first few visits to each part of the program that could be a generation, by its key.
    visits: dict[str, list[Visit]] = field(default_factory=lambda: defaultdict(list))
    # The keys of the functions and loops that it got to.
    reached: set[str] = field(default_factory=set)
    # The keys of the loops that we left, since they would have gone on and on.
    cut_short: list[str] = field(default_factory=list)
    crash: Crash | None = None
    # That of the surroundings, less our leaving its loops, before any experiment had added to it.
    interference: list[str] = field(default_factory=list)
    # Whether it would never have got this far at home. We go on, to have its functions defined.
    is_past_the_end: bool = False
    # Whether more timers were waiting when we stopped setting them off.
    has_timers_left: bool = False


def places_in(values: Iterable[tuple[Path, Any]]) -> dict[Place, Any]:
    """Whatever could be a board among these values."""
    return {Place(path, each): value for path, value in values for each in layouts_of(value)}


def copies_of(boards: dict[Place, Any]) -> dict[Place, Any]:
    copies = {}
    for place, board in boards.items():
        try:
            copies[place] = place.layout.copy_of(board)
        except (BadResultError, AttributeError):  # Not every cell has the attribute.
            continue
    return copies


def has_one_row_many_times(board: Any) -> bool:
    """As `[[0] * 5] * 5` has."""
    is_of_lists = isinstance(board, list) and len(board) > 2 and isinstance(board[0], list)
    return is_of_lists and all(row is board[0] for row in board)

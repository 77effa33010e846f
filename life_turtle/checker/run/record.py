"""The record of a program's own run: the boards that it held, and how it ended."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..formats import BoardFormat, layouts_of
from ..rows import BadResultError
from .turtle_screen import Drawing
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
    # How often the program had drawn or printed by then.
    contacts: int = 0
    drawing: Drawing = field(default_factory=Drawing)
    # The boards whose rows are all one and the same list.
    shared_rows: list[Place] = field(default_factory=list)


class Crash(NamedTuple):
    error: BaseException
    # Whether all that came before was the program's own doing, with nothing made up or cut short.
    is_undisturbed: bool
    is_first: bool


@dataclass
class Record:
    # The first few visits to each part of the program that could be a generation, by its key.
    visits: dict[str, list[Visit]] = field(default_factory=lambda: defaultdict(list))
    crashes: list[Crash] = field(default_factory=list)
    # Whether we left one of its loops, or left a timer waiting.
    was_cut_short: bool = False
    # How many times in a row its timers went off.
    timer_rounds: int = 0


def places_in(values: Iterable[tuple[Path, Any]], numbers: list[int]) -> dict[Place, Any]:
    """Whatever could be a board among these values."""
    return {
        Place(path, each): value for path, value in values for each in layouts_of(value, numbers)
    }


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

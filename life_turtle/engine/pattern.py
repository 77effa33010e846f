"""A pattern: live cells in the smallest box that holds them, and what their file said of them."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..basics.geometry import Box, Cell
from ..basics.public import public
from ..basics.validation import MAX_SIDE, TooLargeError, off_the_board
from ..basics.words import number, shortened
from ..defaults import SIZE
from ..rules.rule import CONWAY, Rule
from .cellset import CellSet
from .nodes import from_plain_data, to_plain_data

_LEAST_MARGIN = 20


class Credit(NamedTuple):
    """The words that travel with a pattern."""

    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()


class Home(NamedTuple):
    """Where a pattern was saved from, as far as its file tells."""

    size: tuple[int, int] | None = None
    # Its top-left corner: on the board of that size, or else on the plane.
    at: Cell | None = None
    wrap: bool = False
    generation: int = 0
    # A classic's board only suits it. Nobody chose those edges.
    suggested: bool = False

    @property
    def has_chosen_edges(self) -> bool:
        return self.size is not None and not self.suggested


NO_CREDIT, NO_HOME = Credit(), Home()


class Contents(NamedTuple):
    """What the package needs of a pattern, beyond what its users see."""

    cells: CellSet
    credit: Credit
    home: Home


@public
@dataclass(frozen=True, repr=False)
class Pattern:
    """Live cells to place on a board or a plane. Get one from `load` or `loads`."""

    _contents: Contents
    rule: Rule = CONWAY

    @property
    def name(self) -> str:
        return self._contents.credit.name

    @property
    def author(self) -> str:
        return self._contents.credit.author

    @property
    def comments(self) -> tuple[str, ...]:
        return self._contents.credit.comments

    @property
    def width(self) -> int:
        return self._contents.cells.bounds.width

    @property
    def height(self) -> int:
        return self._contents.cells.bounds.height

    @property
    def population(self) -> int:
        return self._contents.cells.population

    def live_cells(self) -> set[Cell]:
        """The (row, col) of each live cell, counted from the pattern's top-left corner."""
        return set(self._contents.cells)

    def rotated(self, turns: int = 1) -> Pattern:
        """After so many quarter turns clockwise, or counterclockwise if that is negative."""
        cells = self._contents.cells
        for _ in range(operator.index(turns) % 4):
            cells = cells.turned()
        return pattern_of(cells, self.rule, self._contents.credit)

    def mirrored(self) -> Pattern:
        """With left and right swapped."""
        return pattern_of(self._contents.cells.mirrored(), self.rule, self._contents.credit)

    def __getstate__(self) -> dict[str, Any]:
        """Plain data, so that a pickle doesn't depend on the engine's classes."""
        cells, credit, home = self._contents
        return {"rule": self.rule, "plain": (to_plain_data(cells), tuple(credit), tuple(home))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "plain" in state:  # Release 1.1 pickled the contents themselves.
            cells, credit, home = state.pop("plain")
            state["_contents"] = Contents(from_plain_data(cells), Credit(*credit), Home(*home))
        if "_rows" in state:  # As release 1.0 pickled it.
            rows = enumerate(state.pop("_rows"))
            cells = CellSet.of((r, c) for r, row in rows for c, alive in enumerate(row) if alive)
            state["_contents"] = Contents(cells, state.pop("_credit"), state.pop("_home"))
        vars(self).update(state)

    def __repr__(self) -> str:
        size = f"{self.width}x{self.height}"
        return f"<Pattern {self.name!r}, {size}, {self.rule}, population {self.population}>"


def pattern_of(
    cells: CellSet, rule: Rule = CONWAY, credit: Credit = NO_CREDIT, home: Home = NO_HOME
) -> Pattern:
    return Pattern(Contents(cells.moved_to((0, 0)), credit, home), rule)


def contents_of(pattern: Pattern, taker: str = "this", advice: str = "") -> Contents:
    """`taker` names the function that was handed the pattern, in case it is something else."""
    if not isinstance(pattern, Pattern):
        given = shortened(repr(pattern))
        message = f"{taker} takes a Pattern, such as load('glider'), not {given}"
        raise TypeError(f"{message}; {advice}" if advice else message)
    return pattern._contents


def roomy_size(pattern: Pattern, at: Cell | None = None) -> tuple[int, int]:
    """The pattern's own board if it has one and fits there, or else one with space around it."""
    top, left = at or (0, 0)
    if own := contents_of(pattern).home.size:
        width, height = own
        if left + pattern.width <= width and top + pattern.height <= height:
            return own
    margin = max(_LEAST_MARGIN, pattern.width // 2, pattern.height // 2)
    width = max(SIZE, max(left, margin) + pattern.width + margin)
    height = max(SIZE, max(top, margin) + pattern.height + margin)
    return min(width, MAX_SIDE), min(height, MAX_SIDE)


def corner_for(pattern: Pattern, board: Box, at: Cell | None) -> Cell:
    """Where the pattern's top-left corner goes, provided that all of it lands on the board."""
    top, left = at or (0, 0)
    if top < 0 or left < 0:
        raise off_the_board((top, left), board)
    width, height = left + pattern.width, top + pattern.height
    if max(pattern.width, pattern.height) > MAX_SIDE:
        size = f"{number(pattern.width, '')}x{number(pattern.height, '')}"
        raise TooLargeError(
            f"the pattern is {size}, larger than the limit of {MAX_SIDE} cells a side for a board; "
            "a Plane, or --endless, has room for it"
        )
    if width > board.width or height > board.height:
        where = f" at row {top}, column {left}" if at else ""
        raise ValueError(
            f"the pattern{where} needs a board of at least "
            f"{width}x{height}, not {board.width}x{board.height}"
        )
    return at or ((board.height - height) // 2, (board.width - width) // 2)

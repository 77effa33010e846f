"""All that a Board can do besides playing Life: load, copy, compare, explain and look ahead.

The game itself is in board.py. Read that first.
"""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from ..analysis.limits import DEFAULT_LIMIT
from ..basics import validation
from ..basics.geometry import Box, Cell
from ..basics.grids import rows_of_text, text_of
from ..basics.public import is_replaced
from ..basics.words import shortened
from ..defaults import DENSITY, SIZE
from ..engine import own_step
from ..engine.bounded import BoardSnapshot
from ..engine.pattern import Pattern, contents_of, corner_for, roomy_size
from ..rules.rule import CONWAY, Rule, RuleLike, only_counts

# Most of the analysis is imported only where it is used, so that importing a Board is quick.
if TYPE_CHECKING:
    from ..analysis.fate import Fate
    from ..analysis.objects.census import Found

_Board = TypeVar("_Board", bound="BoardBase")
_LARGEST_SIDE_IN_REPR = 20


class BoardBase:
    """The half of `Board` that isn't the game."""

    cells: list[list[int]]
    wrap: bool
    generation: int
    # What a random board was made from, for the window to show.
    _seed: int | None = None
    _density = DENSITY

    if TYPE_CHECKING:  # These are in board.py.

        def __init__(
            self, width: int, height: int | None = None, *, rule: RuleLike, wrap: bool
        ) -> None: ...

        def neighbors(self, row: int, col: int) -> int: ...

        def step(self, generations: int = 1) -> None: ...

    # Stepping quickly

    def _suits_the_engine(self, generations: int) -> bool:
        """Whether there is more work than one generation of the default board.

        The engine also takes the rules that need more than a count of the neighbors. But it
        can't call a `neighbors` of your own, so with one of those the loop does it all.
        """
        generations = validation.whole_number("generations", generations)
        if is_replaced(self.neighbors):
            return False
        work = sum(map(len, self.cells)) * generations
        return work > SIZE * SIZE or not only_counts(self.rule)

    def _step_with_the_engine(self, generations: int) -> None:
        own_step.write(self, own_step.read(self).after(generations))

    # Other ways to make a board

    @classmethod
    def from_rows(
        cls: type[_Board],
        rows: Iterable[Iterable[int]],
        *,
        rule: RuleLike = "B3/S23",
        wrap: bool = False,
    ) -> _Board:
        """A board with a copy of these rows of 0 and 1."""
        board = cls(1, rule=rule, wrap=wrap)
        board.cells = validation.rectangle_of_cells(rows)
        return board

    @classmethod
    def from_text(
        cls: type[_Board], text: str, *, rule: RuleLike = "B3/S23", wrap: bool = False
    ) -> _Board:
        """A board from a picture in two marks, such as the `.` and `O` of `str(board)`."""
        return cls.from_rows(rows_of_text(text), rule=rule, wrap=wrap)

    @classmethod
    def from_pattern(
        cls: type[_Board],
        pattern: Pattern,
        width: int | None = None,
        height: int | None = None,
        *,
        at: Cell | None = None,
        rule: RuleLike | None = None,
        wrap: bool | None = None,
    ) -> _Board:
        """A board for a pattern. What is not given is as it was saved, or else leaves it room."""
        home, at = contents_of(pattern, "from_pattern").home, validation.corner(at)
        if width is None:
            width, roomy_height = roomy_size(pattern, at)
            height = roomy_height if height is None else height
        rule = pattern.rule if rule is None else rule
        board = cls(width, height, rule=rule, wrap=home.wrap if wrap is None else wrap)
        if at is None and (board.width, board.height) == home.size:
            at = home.at
        board.place(pattern, at)
        board.generation = home.generation
        return board

    def copy(self: _Board) -> _Board:
        """An equal board that shares no row with this one."""
        twin = own_step.shallow_copy(self)
        twin.cells = [list(row) for row in self.cells]
        return twin

    def place(self, pattern: Pattern, at: Cell | None = None, *_col: None) -> None:
        """Add a pattern's live cells: centered, or with its top-left corner at (row, col)."""
        cells = contents_of(pattern, "place", "for single cells, write board[row, col] = 1").cells
        top, left = corner_for(pattern, self._box, validation.corner(at, *_col))
        if len(set(map(id, self.cells))) < self.height:  # As in [[0] * 5] * 5: one row, 5 times.
            self.cells = [list(row) for row in self.cells]
        span = slice(left, left + pattern.width)
        for row, added in enumerate(cells.bitmap(cells.bounds).rows(), top):
            self.cells[row][span] = map(operator.or_, self.cells[row][span], added)

    # What is on it

    @property
    def width(self) -> int:
        return len(self.cells[0])

    @property
    def height(self) -> int:
        return len(self.cells)

    @property
    def rule(self) -> Rule:
        return self._rule

    @rule.setter
    def rule(self, rule: RuleLike) -> None:
        self._rule = Rule(rule)

    @property
    def population(self) -> int:
        """The number of live cells."""
        return freeze_board(self).population

    def live_cells(self) -> set[Cell]:
        """The (row, col) of each live cell."""
        return freeze_board(self).alive.live_cells()

    def explain(self, row: int, col: int) -> str:
        """One sentence on what the next step does to this cell, and why."""
        from ..analysis.explanation import explain, explain_cell

        neighbors = self.neighbors(row, col)
        if not only_counts(self.rule):
            return explain_cell(freeze_board(self), (row, col))
        alive = validation.zero_or_one(self.cells[row][col], row, col) == 1
        alive_next = self.rule(alive, neighbors)
        if is_replaced(self.step) and not own_step.is_in_own_step.get():
            alive_next = freeze_board(self).after(1).is_alive((row, col))
        return explain(self.rule, alive, neighbors, 0, alive_next)

    def fate(self, limit: int = DEFAULT_LIMIT) -> Fate:
        """How the board ends, looking at most `limit` generations ahead. It stays as it is."""
        from ..analysis.verdicts.find import find_fate

        return find_fate(freeze_board(self), validation.whole_number("limit", limit))

    def objects(self) -> list[Found]:
        """Each object, and each group of cells that is none, from the top down."""
        from ..analysis.objects.census import find_objects

        return find_objects(freeze_board(self))

    def census(self) -> Counter[str]:
        """How many objects there are of each kind."""
        from ..analysis.objects.census import census_of

        return census_of(self.objects())

    def diff(self, other: BoardBase) -> str:
        """Both boards side by side, with their differences marked. "" if they are equal."""

        from ..analysis.diff import differences

        if not isinstance(other, BoardBase):
            raise TypeError(f"diff takes a Board, not {shortened(repr(other))}")
        return differences(freeze_board(self), freeze_board(other))

    def __eq__(self, other: object) -> bool:
        """Boards with the same cells, rule and edges are equal, whatever their generation."""
        if not isinstance(other, BoardBase):
            return NotImplemented
        return (self.cells, self.rule, self.wrap) == (other.cells, other.rule, other.wrap)

    def __str__(self) -> str:
        return text_of(freeze_board(self).alive.rows())

    def __repr__(self) -> str:
        """Only what `==` compares, and short, since unittest cuts it down at 80 characters."""
        if max(self.width, self.height) <= _LARGEST_SIDE_IN_REPR:
            parts = [str(self).replace("\n", "/")]
        else:
            parts = [f"{self.width}x{self.height}", f"population {self.population}"]
        if self.rule != CONWAY:
            parts.append(str(self.rule))
        if self.wrap:
            parts.append("wrapped")
        return f"<Board {', '.join(parts)}>"

    def __setstate__(self, state: Any) -> None:
        attributes, slots = state if isinstance(state, tuple) else (state, {})
        vars(self).update(attributes)
        vars(self).pop("_stepped_to", None)  # Release 1.0 pickled its cache too.
        for name, value in slots.items():
            setattr(self, name, value)

    def __deepcopy__(self: _Board, memo: dict[int, object]) -> _Board:
        return own_step.deep_copy(self, memo)

    def _repr_svg_(self) -> str:
        """What a notebook shows."""

        from ..analysis.diff import svg_of

        return svg_of(freeze_board(self).alive)

    @property
    def _box(self) -> Box:
        return Box(0, 0, self.height, self.width)

    def _on_the_board(self, cell: Cell) -> Cell:
        if not (isinstance(cell, tuple) and len(cell) == 2):
            given = shortened(repr(cell))
            raise TypeError(f"write board[row, col], not board[{given}]; board.cells has the rows")
        if not self._box.holds(validation.position(cell)):
            raise self._off_the_board(*cell)
        return cell

    def _off_the_board(self, row: int, col: int) -> IndexError:
        return validation.off_the_board((row, col), self._box)


def freeze_board(board: BoardBase) -> BoardSnapshot:
    """The board as it is now, as a snapshot that goes on stepping just as the board would."""
    snapshot, counts_neighbors = own_step.read(board), is_replaced(board.neighbors)
    if (counts_neighbors or is_replaced(board.step)) and not own_step.is_in_own_step.get():
        return replace(snapshot, stepper=own_step.OwnStep(board, counts_neighbors))
    return snapshot


def seed_and_density_of(board: BoardBase) -> tuple[int | None, float]:
    """The seed is None unless `Board.random` made the board."""
    return board._seed, board._density

"""The Board that users import: the core's, with checks, rules, wrapped edges and a fast engine.

The game itself is in ../board.py. Read that first.
"""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from .. import board as core
from ..analysis.limits import DEFAULT_LIMIT
from ..basics import validation
from ..basics.geometry import Box, Cell, neighbor_positions
from ..basics.grids import rows_of_text, text_of
from ..basics.public import called_like, is_replaced, public
from ..basics.soup import Soup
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

_Board = TypeVar("_Board", bound="Board")
LARGEST_SIDE_IN_REPR = 20


@public
class Board(core.Board):
    """A rectangle of cells. `cells[row][col]` is 1 if alive and 0 if dead; row 0 is the top.

    >>> board = Board(3)
    >>> board[1, 0] = board[1, 1] = board[1, 2] = 1
    >>> board.step()
    >>> print(board)
    .O.
    .O.
    .O.
    """

    # What a random board was made from, for the window to show.
    _seed: int | None = None
    _density = DENSITY

    @called_like("Board(5), Board(80, 60) or Board.from_rows(rows)")
    def __init__(
        self,
        width: int = SIZE,
        height: int | None = None,
        *,
        rule: RuleLike | None = None,
        wrap: bool = False,
    ) -> None:
        """An empty board, square unless `height` is given. With `wrap`, opposite edges meet.

        The rule is Conway's, unless another is given.
        """
        # Not `super().__init__`: here the width and height follow `cells`, and can't be set.
        self.cells = core.Board(*validation.board_size(width, height)).cells
        self.rule = core_rule() if rule is None else rule
        self.wrap = bool(wrap)
        self.generation = 0

    # Playing Life

    def neighbors(self, row: int, col: int) -> int:
        """How many of the eight cells around this one are alive."""
        box = self._box
        if not box.holds((row, col)):
            raise validation.off_the_board((row, col), box)
        around = filter(box.holds, neighbor_positions((row, col), box if self.wrap else None))
        return sum(validation.zero_or_one(self.cells[r][c], r, c) for r, c in around)

    def step(self, generations: int = 1) -> None:
        """Advance the board. A `cells` kept from before the step never changes."""
        generations = validation.whole_number("generations", generations)
        work = sum(map(len, self.cells)) * generations
        if is_replaced(self.neighbors):  # The engine can't call it.
            self._step_cell_by_cell(generations)
        elif suits_the_core(work, self.rule, self.wrap):
            self._step_with_the_core(generations)
        else:
            self._step_with_the_engine(generations)

    def _step_with_the_core(self, generations: int) -> None:
        """The cells are checked once, and then a plain board steps them with no more checks."""
        cells = validation.rectangle_of_cells(self.cells)
        plain = core.Board(self.width, self.height)
        plain.cells, plain.generation = cells, self.generation
        for _ in range(generations):
            plain.step()
        self.cells, self.generation = plain.cells, plain.generation

    def _step_with_the_engine(self, generations: int) -> None:
        own_step.write(self, own_step.read(self).after(generations))

    def _step_cell_by_cell(self, generations: int) -> None:
        self.cells = validation.rectangle_of_cells(self.cells)
        for _ in range(generations):
            self.cells = [
                [int(self.rule(cell == 1, self.neighbors(r, c))) for c, cell in enumerate(row)]
                for r, row in enumerate(self.cells)
            ]
            self.generation += 1

    # Other ways to make a board

    @classmethod
    @called_like("Board.random(50) or Board.random(80, 60, density=0.2)")
    def random(
        cls,
        width: int = SIZE,
        height: int | None = None,
        *,
        density: float = DENSITY,
        seed: int | None = None,
        rule: RuleLike | None = None,
        wrap: bool = False,
    ) -> Board:
        """A board whose cells are each alive with probability `density`."""
        board = cls(width, height, rule=core_rule() if rule is None else rule, wrap=wrap)
        board._seed, board._density = Soup.of(seed, density)
        core.Board.randomize(board, density, board._seed)  # A subclass may have its own.
        return board

    @classmethod
    def from_rows(
        cls: type[_Board],
        rows: Iterable[Iterable[int]],
        *,
        rule: RuleLike | None = None,
        wrap: bool = False,
    ) -> _Board:
        """A board with a copy of these rows of 0 and 1."""
        board = cls(1, rule=core_rule() if rule is None else rule, wrap=wrap)
        board.cells = validation.rectangle_of_cells(rows)
        return board

    @classmethod
    def from_text(
        cls: type[_Board],
        text: str | Iterable[str],
        *,
        rule: RuleLike | None = None,
        wrap: bool = False,
    ) -> _Board:
        """A board from a picture in two marks, such as `.` and `O`: one string, or one a row."""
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

    def __getitem__(self, cell: Cell) -> int:
        """`board[row, col]` is 1 or 0."""
        row, col = self._on_the_board(cell)
        return self.cells[row][col]

    def __setitem__(self, cell: Cell, value: int) -> None:
        """`board[row, col] = 1` brings a cell to life, and 0 kills it."""
        row, col = self._on_the_board(cell)
        self.cells[row][col] = validation.zero_or_one(value, row, col)

    def __contains__(self, cell: Cell) -> bool:
        """`(row, col) in board` says whether that cell is alive. Off the board, none is."""
        row, col = validation.position(cell)
        return self._box.holds((row, col)) and self.cells[row][col] == 1

    def __iter__(self) -> Iterator[list[int]]:
        """`for row in board` gives the rows of `cells`, from the top."""
        return iter(self.cells)

    @property
    def width(self) -> int:  # type: ignore[override]
        return len(self.cells[0])

    @property
    def height(self) -> int:  # type: ignore[override]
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

    def diff(self, other: Board) -> str:
        """Both boards side by side, with their differences marked. "" if they are equal."""

        from ..analysis.diff import differences

        if not isinstance(other, Board):
            raise TypeError(f"diff takes a Board, not {shortened(repr(other))}")
        return differences(freeze_board(self), freeze_board(other))

    def __eq__(self, other: object) -> bool:
        """Boards with the same cells, rule and edges are equal, whatever their generation."""
        if not isinstance(other, Board):
            return NotImplemented
        return (self.cells, self.rule, self.wrap) == (other.cells, other.rule, other.wrap)

    def __str__(self) -> str:
        return text_of(freeze_board(self).alive.rows())

    def __repr__(self) -> str:
        """Only what `==` compares, and short, since unittest cuts it down at 80 characters."""
        if max(self.width, self.height) <= LARGEST_SIDE_IN_REPR:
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
            raise validation.off_the_board(cell, self._box)
        return cell


@cache
def core_rule() -> Rule:
    """The rule that the core's `lives` spells out."""
    return Rule(core.lives)


def suits_the_core(work: int, rule: Rule, wrap: bool) -> bool:
    """Whether it is the core's own game, and no more cells × generations than its one step.

    Past that, the engine gets the same result far more quickly.
    """
    return work <= SIZE * SIZE and not wrap and rule == core_rule()


def freeze_board(board: Board) -> BoardSnapshot:
    """The board as it is now, as a snapshot that goes on stepping just as the board would."""
    snapshot, counts_neighbors = own_step.read(board), is_replaced(board.neighbors)
    if (counts_neighbors or is_replaced(board.step)) and not own_step.is_in_own_step.get():
        return replace(snapshot, stepper=own_step.OwnStep(board, counts_neighbors))
    return snapshot


def seed_and_density_of(board: Board) -> tuple[int | None, float]:
    """The seed is None unless `Board.random` made the board."""
    return board._seed, board._density

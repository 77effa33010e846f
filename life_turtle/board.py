"""The board: a list of lists of cells, and the step from one generation to the next."""

from __future__ import annotations

import copy
import operator
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .analysis.limits import DEFAULT_LIMIT
from .basics import validation
from .basics.geometry import AROUND, Box, Cell
from .basics.grids import rows_of_text, text_of
from .basics.public import public
from .basics.soup import DEFAULT_DENSITY, Soup
from .basics.words import number, shortened
from .engine import own_step
from .engine.bounded import BoardSnapshot
from .engine.pattern import DEFAULT_SIDE, Pattern, contents_of, corner_for, roomy_size
from .rules.rule import Rule, RuleLike, only_counts

# Most of the analysis is imported only where it is used, so that importing a Board is quick.
if TYPE_CHECKING:
    from .analysis.fate import Fate
    from .analysis.objects.census import Found


@public
class Board:
    """A rectangle of cells. `cells[row][col]` is 1 if alive and 0 if dead; row 0 is the top.

    >>> board = Board.from_text('''
    ...     ...
    ...     OOO
    ...     ...
    ... ''')
    >>> board.step()
    >>> print(board)
    .O.
    .O.
    .O.
    """

    # What a random board was made from, for the window to show.
    _seed: int | None = None
    _density = DEFAULT_DENSITY

    def __init__(
        self,
        width: int = DEFAULT_SIDE,
        height: int | None = None,
        *,
        rule: RuleLike = "B3/S23",
        wrap: bool = False,
    ) -> None:
        """An empty board, square unless `height` is given. With `wrap`, opposite edges meet."""
        width, height = validation.board_size(width, height)
        self.cells = [[0] * width for _ in range(height)]
        self.rule = rule
        self.wrap = bool(wrap)
        self.generation = 0

    # The Game of Life

    def neighbors(self, row: int, col: int) -> int:
        """How many of the eight cells around this one are alive."""
        self._check_on_board(row, col)
        count = 0
        for down, right in AROUND:
            r, c = row + down, col + right
            if self.wrap:
                r, c = r % self.height, c % self.width
            if 0 <= r < self.height and 0 <= c < self.width:  # Beyond the edge, all is dead.
                count += validation.zero_or_one(self.cells[r][c], r, c)
        return count

    def _step_cell_by_cell(self) -> None:
        """One generation, as the window shows it. Under Conway's rule, a live cell survives with
        2 or 3 live neighbors, and a dead cell is born with exactly 3.

        Every cell must see its neighbors as they were, so the changes go into a copy.
        """
        back_buffer = copy.deepcopy(self.cells)
        for row in range(self.height):
            for col in range(self.width):
                alive = self.cells[row][col] == 1
                neighbors = self.neighbors(row, col)
                back_buffer[row][col] = 1 if self.rule(alive, neighbors) else 0
        self.cells = back_buffer
        self.generation += 1

    def step(self, generations: int = 1) -> None:
        """Advance the board. A `cells` kept from before the step never changes."""
        generations = validation.whole_number("generations", generations)
        if _is_replaced(self.neighbors):
            self.cells = validation.rectangle_of_cells(self.cells)
            for _ in range(generations):
                self._step_cell_by_cell()
        else:  # The engine gets the same result for all the cells at once, far more quickly.
            own_step.write(self, own_step.read(self).after(generations))

    # Other ways to make a board

    @classmethod
    def random(
        cls,
        width: int = DEFAULT_SIDE,
        height: int | None = None,
        *,
        density: float = DEFAULT_DENSITY,
        seed: int | None = None,
        rule: RuleLike = "B3/S23",
        wrap: bool = False,
    ) -> Board:
        """A board whose cells are each alive with probability `density`."""
        soup = Soup.of(seed, density)
        board = cls(width, height, rule=rule, wrap=wrap)
        board.cells = soup.rows(board.width, board.height)
        board._seed, board._density = soup
        return board

    @classmethod
    def from_rows(
        cls, rows: Iterable[Iterable[int]], *, rule: RuleLike = "B3/S23", wrap: bool = False
    ) -> Board:
        """A board with a copy of these rows of 0 and 1."""
        board = cls(1, rule=rule, wrap=wrap)
        board.cells = validation.rectangle_of_cells(rows)
        return board

    @classmethod
    def from_text(cls, text: str, *, rule: RuleLike = "B3/S23", wrap: bool = False) -> Board:
        """A board from a picture in two marks, such as the `.` and `O` of `str(board)`."""
        return cls.from_rows(rows_of_text(text), rule=rule, wrap=wrap)

    @classmethod
    def from_pattern(
        cls,
        pattern: Pattern,
        width: int | None = None,
        height: int | None = None,
        *,
        at: Cell | None = None,
        rule: RuleLike | None = None,
        wrap: bool | None = None,
    ) -> Board:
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

    def copy(self) -> Board:
        """An equal board that shares no row with this one."""
        twin = own_step.shallow_copy(self)
        twin.cells = [list(row) for row in self.cells]
        return twin

    def place(self, pattern: Pattern, at: Cell | None = None, *_col: None) -> None:
        """Add a pattern's live cells: centered, or with its top-left corner at (row, col)."""
        cells = contents_of(pattern, "place").cells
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
        from .analysis.explanation import explain, explain_cell

        neighbors = self.neighbors(row, col)
        if not only_counts(self.rule):
            return explain_cell(freeze_board(self), (row, col))
        alive = validation.zero_or_one(self.cells[row][col], row, col) == 1
        alive_next = self.rule(alive, neighbors)
        if _is_replaced(self.step) and not own_step.is_in_own_step.get():
            alive_next = freeze_board(self).after(1).is_alive((row, col))
        return explain(self.rule, alive, neighbors, 0, alive_next)

    def fate(self, limit: int = DEFAULT_LIMIT) -> Fate:
        """How the board ends, looking at most `limit` generations ahead. It stays as it is."""
        from .analysis.verdicts.find import find_fate

        return find_fate(freeze_board(self), validation.whole_number("limit", limit))

    def objects(self) -> list[Found]:
        """Each object, and each group of cells that is none, from the top down."""
        from .analysis.objects.census import find_objects

        return find_objects(freeze_board(self))

    def census(self) -> Counter[str]:
        """How many objects there are of each kind."""
        from .analysis.objects.census import census_of

        return census_of(self.objects())

    def diff(self, other: Board) -> str:
        """Both boards side by side, with their differences marked. "" if they are equal."""

        from .analysis.diff import differences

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
        return (
            f"<Board {self.width}x{self.height}, {self.rule}, "
            f"{'wrapped' if self.wrap else 'clipped'}, "
            f"generation {number(self.generation, '')}, population {self.population}>"
        )

    def __setstate__(self, state: Any) -> None:
        attributes, slots = state if isinstance(state, tuple) else (state, {})
        vars(self).update(attributes)
        vars(self).pop("_stepped_to", None)  # Release 1.0 pickled its cache too.
        for name, value in slots.items():
            setattr(self, name, value)

    def __deepcopy__(self, memo: dict[int, object]) -> Board:
        return own_step.deep_copy(self, memo)

    def _repr_svg_(self) -> str:
        """What a notebook shows."""

        from .analysis.diff import svg_of

        return svg_of(freeze_board(self).alive)

    @property
    def _box(self) -> Box:
        return Box(0, 0, self.height, self.width)

    def _check_on_board(self, row: int, col: int) -> None:
        if not (0 <= row < self.height and 0 <= col < self.width):
            raise validation.off_the_board((row, col), self._box)


_BUILT_IN = Board.step, Board.neighbors


def _is_replaced(method: object) -> bool:
    """Whether a subclass, or an assignment such as `board.step = mine`, has had its say."""
    return getattr(method, "__func__", None) not in _BUILT_IN


def freeze_board(board: Board) -> BoardSnapshot:
    """The board as it is now, as a snapshot that goes on stepping just as the board would."""
    snapshot, counts_neighbors = own_step.read(board), _is_replaced(board.neighbors)
    if (counts_neighbors or _is_replaced(board.step)) and not own_step.is_in_own_step.get():
        return replace(snapshot, stepper=own_step.OwnStep(board, counts_neighbors))
    return snapshot


def step_plainly(board: Board) -> None:
    """The window's way in to the step at the top of this file."""
    board._step_cell_by_cell()


def soup_of(board: Board) -> Soup | None:
    """How a random board was made. The seed is left out if it no longer gives these cells."""
    if board._seed is None:
        return None
    soup = Soup(board._seed, board._density)
    is_unchanged = board.cells == soup.rows(board.width, board.height)
    return soup if is_unchanged else soup._replace(seed=None)

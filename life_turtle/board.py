"""The board: a list of lists of cells, and the step from one generation to the next."""

from __future__ import annotations

import copy
import operator
import random
from collections.abc import Iterable

from .analysis.explanation import explain
from .analysis.fate import DEFAULT_LIMIT, Fate
from .analysis.watcher import find_fate
from .basics import checks
from .basics.collector import collector_paused
from .basics.rule import Rule, RuleLike
from .engine.layout import Cell
from .engine.pattern import DEFAULT_SIDE, Pattern, live_cells_of, roomy_size, text_of
from .engine.snapshot import Snapshot

DEFAULT_DENSITY = 1 / 7

_AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
_FROM_TEXT = {".": 0, "O": 1, "o": 1, "*": 1}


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

    def __init__(
        self,
        width: int = DEFAULT_SIDE,
        height: int | None = None,
        *,
        rule: RuleLike = "B3/S23",
        wrap: bool = False,
    ) -> None:
        """An empty board, square unless `height` is given. With `wrap`, opposite edges meet."""
        width, height = checks.board_size(width, height)
        self.cells = [[0] * width for _ in range(height)]
        self.rule = rule
        self.wrap = bool(wrap)
        self.generation = 0
        # How a random board was made, for the window to show.
        self._seed: int | None = None
        self._density = DEFAULT_DENSITY
        self._stepped_to: Snapshot | None = None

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
        if not 0 <= density <= 1:
            raise ValueError(f"density must be from 0 to 1, not {density}")
        board = cls(width, height, rule=rule, wrap=wrap)
        board._seed = random.randrange(10**9) if seed is None else seed
        board._density = density = float(density)
        # Of all the methods of Random, only this one gives the same numbers in every Python.
        chance = random.Random(board._seed).random
        board.cells = [[1 if chance() < density else 0 for _ in row] for row in board.cells]
        return board

    @classmethod
    def from_rows(
        cls, rows: Iterable[Iterable[int]], *, rule: RuleLike = "B3/S23", wrap: bool = False
    ) -> Board:
        """A board with a copy of these rows of 0 and 1."""
        board = cls(1, rule=rule, wrap=wrap)
        board.cells = checks.rectangle_of_cells(rows)
        return board

    @classmethod
    def from_text(cls, text: str, *, rule: RuleLike = "B3/S23", wrap: bool = False) -> Board:
        """A board from a picture in `.` and `O`, as `str(board)` gives. Indentation is ignored."""
        lines = [line.strip() for line in text.strip().splitlines()]
        for row, line in enumerate(lines):
            for col, mark in enumerate(line):
                if mark not in _FROM_TEXT:
                    raise ValueError(f"the cell at row {row}, column {col} is {mark!r}, not . or O")
        rows = [[_FROM_TEXT[mark] for mark in line] for line in lines]
        return cls.from_rows(rows, rule=rule, wrap=wrap)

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
        home = pattern._home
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
        twin = copy.copy(self)
        twin.cells = [list(row) for row in self.cells]
        return twin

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
        return self._snapshot().population

    def live_cells(self) -> set[Cell]:
        """The (row, col) of each live cell."""
        return live_cells_of(self._snapshot().rows())

    def neighbors(self, row: int, col: int) -> int:
        """How many of the cells around this one are alive."""
        return sum(self._is_alive(*neighbor) for neighbor in self._cells_around(row, col))

    def explain(self, row: int, col: int) -> str:
        """One sentence on what the next step does to this cell, and why."""
        neighbors = self.neighbors(row, col)
        return explain(self.rule, self._is_alive(row, col), neighbors)

    def fate(self, limit: int = DEFAULT_LIMIT) -> Fate:
        """How the board ends, looking at most `limit` generations ahead. It stays as it is."""
        return find_fate(self._snapshot(), checks.whole_number("limit", limit))

    # Changing it

    def step(self, generations: int = 1) -> None:
        """Advance the board. A `cells` kept from before the step never changes.

        Every cell must see its neighbors as they were, so the next generation is built in a back
        buffer that shares no row with `cells`, and then takes its place.
        """
        future = self._snapshot().after(checks.whole_number("generations", generations))
        with collector_paused():
            back_buffer = [list(row) for row in future.rows()]
            self.cells = back_buffer
        self.generation = future.generation
        self._stepped_to = future

    def place(self, pattern: Pattern, at: Cell | None = None) -> None:
        """Add a pattern's live cells: centered, or with its top-left corner at (row, col)."""
        if not isinstance(pattern, Pattern):
            raise TypeError(f"place takes a Pattern, such as load('glider'), not {pattern!r}")
        top, left = at or (0, 0)
        if top < 0 or left < 0:
            raise self._off_the_board(top, left)
        if top + pattern.height > self.height or left + pattern.width > self.width:
            where = f" at row {top}, column {left}" if at else ""
            raise ValueError(
                f"the pattern{where} needs a board of at least "
                f"{left + pattern.width}x{top + pattern.height}, not {self.width}x{self.height}"
            )
        if at is None:
            top, left = (self.height - pattern.height) // 2, (self.width - pattern.width) // 2
        span = slice(left, left + pattern.width)
        for row, added in enumerate(pattern._rows, top):
            self.cells[row][span] = map(operator.or_, self.cells[row][span], added)

    def __eq__(self, other: object) -> bool:
        """Boards with the same cells, rule and edges are equal, whatever their generation."""
        if not isinstance(other, Board):
            return NotImplemented
        return (self.cells, self.rule, self.wrap) == (other.cells, other.rule, other.wrap)

    def __str__(self) -> str:
        return text_of(self._snapshot().rows())

    def __repr__(self) -> str:
        return (
            f"<Board {self.width}x{self.height}, {self.rule}, "
            f"{'wrapped' if self.wrap else 'clipped'}, "
            f"generation {self.generation}, population {self.population}>"
        )

    # For the rest of the package

    def _snapshot(self) -> Snapshot:
        return Snapshot.of(self.cells, self.rule, self.wrap, self.generation)

    def _step_and_snapshot(self) -> Snapshot:
        """Step once. Reading all the cells back is needless, unless a subclass has had its say."""
        self.step()
        unchanged = self._stepped_to if type(self).step is Board.step else None
        return unchanged or self._snapshot()

    def _restore(self, snapshot: Snapshot) -> None:
        self.cells = [list(row) for row in snapshot.rows()]
        self.rule, self.wrap = snapshot.rule, snapshot.grid.wrap
        self.generation = snapshot.generation

    def _contains(self, row: int, col: int) -> bool:
        return 0 <= row < self.height and 0 <= col < self.width

    def _cells_around(self, row: int, col: int) -> list[Cell]:
        """Eight cells; but five on a clipped edge, and three in its corners."""
        if not self._contains(row, col):
            raise self._off_the_board(row, col)
        around = [(row + down, col + right) for down, right in _AROUND]
        if self.wrap:
            return [(r % self.height, c % self.width) for r, c in around]
        return [cell for cell in around if self._contains(*cell)]

    def _is_alive(self, row: int, col: int) -> bool:
        return checks.cell(self.cells[row][col], row, col) == 1

    def _off_the_board(self, row: int, col: int) -> IndexError:
        return IndexError(
            f"row {row}, column {col} is off the board, "
            f"which has rows 0 to {self.height - 1} and columns 0 to {self.width - 1}"
        )

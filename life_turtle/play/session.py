"""One sitting at the board: everything that changes the cells or runs them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from ..analysis.fate import Fate
from ..basics.rule import Rule
from ..board import Board
from ..engine.layout import Cell, Layout
from ..engine.pattern import Credit, Pattern
from ..engine.snapshot import Snapshot
from ..files.source import shortened
from . import editing
from .editing import HeldPattern
from .history import History, Origin
from .pace import DEFAULT_INTERVAL, Pace


class _Stroke(NamedTuple):
    tip: Cell
    paints: bool


class Session:
    """Keeps `board` and `history.now` in step, whichever of them an action starts from."""

    def __init__(
        self,
        board: Board,
        interval: int = DEFAULT_INTERVAL,
        *,
        paused: bool = False,
        generations: int | None = None,
        credit: Credit = Credit(),  # noqa: B008 (tuples are immutable)
    ) -> None:
        self.board = board
        self.history = History(Origin(board._snapshot(), board._seed, credit))
        self.pace = Pace(interval)
        self.running = not paused and generations != 0
        # What the last action has to tell the user.
        self.notice = ""
        self.held: HeldPattern | None = None
        self._pause_at = None if generations is None else board.generation + generations
        self._stroke: _Stroke | None = None
        self._interruptions = 0

    @property
    def snapshot(self) -> Snapshot:
        return self.history.now.snapshot

    @property
    def origin(self) -> Origin:
        return self.history.now.origin

    @property
    def fate(self) -> Fate:
        return self.history.now.watcher.fate_at(self.snapshot.generation)

    # Running

    @property
    def advancing(self) -> bool:
        """Whether generations are coming: a run waits for a stroke or a dialog to end."""
        return self.running and not self.drawing and not self.in_dialog

    @property
    def in_dialog(self) -> bool:
        return self._interruptions > 0

    @contextmanager
    def interrupted(self) -> Iterator[None]:
        self.end_stroke()
        self._interruptions += 1
        try:
            yield
        finally:
            self._interruptions -= 1

    def step_if_due(self) -> bool:
        if not (self.advancing and self.pace.beat()):
            return False
        self._step()
        if self.board.generation == self._pause_at:
            self.running = False
        return True

    def run_or_pause(self) -> None:
        self.running = not self.running

    def pause_or_step(self) -> None:
        if not self.running:
            self._step()
        self.running = False

    def _step(self) -> None:
        snapshot = self.board._step_and_snapshot()
        # The program that called show() still has the board, and may have changed it.
        self.history.advance(snapshot, by_the_rule=snapshot == self.snapshot.after(1))

    # Going back

    def back(self) -> None:
        self.history.back()
        self._pause_on_history()
        if self.history.now.previous:
            return
        if self.snapshot.generation <= self.origin.snapshot.generation:
            self.notice = "This is the start of the history."
        else:
            self.notice = "This is the start of the history that is kept. Reset goes further back."

    def undo(self) -> None:
        self._revisit(
            self.history.undo(), "Undid the", "This is the start of the history of edits."
        )

    def redo(self) -> None:
        self._revisit(self.history.redo(), "Redid the", "There is nothing to redo.")

    def _revisit(self, label: str | None, verb: str, otherwise: str) -> None:
        self.notice = f"{verb} {label}." if label else otherwise
        if label:
            self._pause_on_history()

    def _pause_on_history(self) -> None:
        self.running = False
        self.board._restore(self.snapshot)

    # Starting afresh

    def reset(self) -> None:
        self.running = False
        if self.snapshot is not self.origin.snapshot:
            self._start("reset", self.origin)

    def clear(self) -> None:
        self.running = False
        self._start_new("clear", Origin(Snapshot(self.snapshot.grid, self.snapshot.rule)))

    def randomize(self) -> None:
        old = self.board
        new = Board.random(
            old.width, old.height, density=old._density, rule=old.rule, wrap=old.wrap
        )
        self._start_new("random board", Origin(new._snapshot(), new._seed))

    def open(self, pattern: Pattern) -> None:
        """Give the pattern a board of its own."""
        self.held = None
        snapshot = Board.from_pattern(pattern)._snapshot()
        self._start_new("opening", Origin(snapshot, credit=pattern._credit))

    def _start_new(self, label: str, origin: Origin) -> None:
        self._pause_at = None
        self._start(label, origin)

    def _start(self, label: str, origin: Origin) -> None:
        self.history.edit(label, origin.snapshot, origin)
        self.board._restore(origin.snapshot)
        self.pace.restart()

    # Settings, which outlast a Reset

    def set_rule(self, rule: Rule) -> None:
        self._configure("change of rule", lambda snapshot: replace(snapshot, rule=rule))

    def set_wrap(self, wrap: bool) -> None:
        grid = Layout.of(self.board.width, self.board.height, wrap)
        self._configure("change of edges", lambda snapshot: replace(snapshot, grid=grid))

    def resize(self, width: int, height: int) -> None:
        population = self.snapshot.population
        self._configure("resize", lambda snapshot: editing.resized(snapshot, width, height))
        if lost := population - self.snapshot.population:
            self.notice = f"Live cells left outside: {lost:,}. Undo brings them back."

    def _configure(self, label: str, change: Callable[[Snapshot], Snapshot]) -> None:
        old, snapshot = self.origin, change(self.snapshot)
        if snapshot == self.snapshot:
            return
        start = snapshot if self.snapshot is old.snapshot else change(old.snapshot)
        same_size = (start.grid.width, start.grid.height) == (self.board.width, self.board.height)
        seed = old.seed if same_size else None
        self.history.edit(label, snapshot, Origin(start, seed, old.credit))
        self.board._restore(snapshot)

    # Drawing and placing

    @property
    def drawing(self) -> bool:
        return self._stroke is not None

    def begin_stroke(self, cell: Cell) -> None:
        """The first cell decides: a stroke from a dead cell paints, and from a live one erases."""
        if self.board._contains(*cell):
            self._stroke = _Stroke(cell, paints=not self.board._is_alive(*cell))
            self._draw([cell], self._stroke.paints, amend=False)

    def continue_stroke(self, cell: Cell) -> None:
        if self._stroke and cell != self._stroke.tip:
            self._draw(editing.line(self._stroke.tip, cell), self._stroke.paints, amend=True)
            self._stroke = self._stroke._replace(tip=cell)

    def end_stroke(self) -> None:
        if self._stroke:
            self._stroke = None
            self.pace.restart()

    def _draw(self, path: Iterable[Cell], paints: bool, *, amend: bool) -> None:
        cells = [cell for cell in path if self.board._contains(*cell)]
        for row, col in cells:  # On a large board, far quicker than restoring the snapshot.
            self.board.cells[row][col] = int(paints)
        bits, stroke = self.snapshot.bits, self.snapshot.grid.select(cells)
        self._edit_cells("stroke", bits | stroke if paints else bits & ~stroke, amend=amend)

    def hold(self, pattern: Pattern) -> None:
        self.held = HeldPattern(pattern)

    def drop(self) -> None:
        self.held = None

    def place_held(self, pointer: Cell) -> None:
        """Add the held pattern's cells to the board, if it fits."""
        if self.held and (bits := self.held.bits(self.snapshot.grid, pointer)):
            self._edit_cells("paste", self.snapshot.bits | bits)
            self.board._restore(self.snapshot)
            self.notice, self.held = caption(self.held.pattern._credit), None
            self.pace.restart()

    def _edit_cells(self, label: str, bits: int, *, amend: bool = False) -> None:
        """An edit before the first step changes what Reset returns to; a later one doesn't."""
        snapshot, origin = self.snapshot.with_bits(bits), self.origin
        if self.snapshot is origin.snapshot:
            origin = Origin(snapshot, credit=origin.credit)
        self.history.edit(label, snapshot, origin, amend=amend)


def caption(credit: Credit) -> str:
    """A pattern's name and its first comment, short enough to leave the board its room."""
    return shortened(": ".join(filter(None, [credit.name, *credit.comments[:1]])), 160)

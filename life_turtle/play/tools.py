"""Editing by hand: drawing, placing a pattern, and selecting."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from ..basics.geometry import NOWHERE, Box, Cell, line
from ..basics.names import title_of
from ..basics.validation import MAX_SIDE
from ..basics.words import number, shortened
from ..engine.cellset import NO_CELLS, CellSet
from ..engine.endless import PlaneSnapshot
from ..engine.pattern import NO_HOME, Credit, Pattern, contents_of, pattern_of
from ..engine.snapshot import Snapshot
from ..files.library import known_names
from .piece import Piece
from .session import Session
from .setup import open_pattern

# What a drag does with each cell that the pointer reaches.
Drag: TypeAlias = Callable[[Cell], None]


class Mode(Enum):
    """What a plain drag does."""

    DRAW = "Draw"
    SELECT = "Select"
    PAN = "Pan"


@dataclass
class Held:
    """A pattern that has been picked up, but not yet placed."""

    pattern: Pattern
    # With (0, 0) under the pointer.
    piece: Piece


class Tools:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.held: Held | None = None
        self.mode = Mode.DRAW
        self._selection: Box = NOWHERE
        # The selection's own cells, what lies under them, and the snapshot that they make.
        self._floating: tuple[Piece, Snapshot, Snapshot] | None = None
        self._drag: Drag | None = None

    # The mouse

    def press(self, cell: Cell, *, select: bool = False) -> None:
        if self.held:
            self._place(cell)
        elif self.selection.holds(cell) and not select:
            self.begin(self._moving_from(cell))
        elif select or self.mode is Mode.SELECT:
            self._select(NOWHERE)
            self.begin(lambda end: self.select(Box.around([cell, end])))
        elif self.selection:
            self._select(NOWHERE)
        elif self._session.snapshot.has(cell):
            self.begin(self._stroke_from(cell))

    def begin(self, drag: Drag) -> None:
        self._drag, self._session.dragging = drag, True

    def drag(self, cell: Cell) -> None:
        if self._drag:
            self._drag(cell)

    def release(self) -> None:
        self._drag, self._session.dragging = None, False

    def drop(self) -> None:
        """Let go of the held pattern, or else of the selection, or else go back to drawing."""
        if not (self.held or self.selection):
            self.mode = Mode.DRAW
        self.held = None
        self._select(NOWHERE)

    def switch_to(self, mode: Mode) -> None:
        """Choosing the same one again goes back to drawing."""
        self.mode = Mode.DRAW if mode is self.mode else mode

    def undo(self) -> None:
        self._select(NOWHERE)
        self._session.undo()

    def redo(self) -> None:
        self._select(NOWHERE)
        self._session.redo()

    # Drawing

    def _stroke_from(self, first: Cell) -> Drag:
        """The first cell decides: a stroke from a dead cell paints, and from a live one erases."""
        session = self._session
        session.pause_to("draw")
        with session.acting():
            erases = session.snapshot.is_alive(first)

        def draw(cells: CellSet, amend: bool) -> None:
            remove, add = (cells, NO_CELLS) if erases else (NO_CELLS, cells)
            session.edit("stroke", lambda now: now.edited(remove=remove, add=add), amend=amend)

        draw(CellSet.of([first]), amend=False)
        return stroke(first, lambda cells: draw(cells, amend=True))

    # Placing

    def hold(self, pattern: Pattern) -> None:
        cells = contents_of(pattern).cells
        self._select(NOWHERE)
        self.held = Held(pattern, Piece(cells, cells.bounds).centered_on((0, 0)))

    def held_at(self, pointer: Cell) -> Piece | None:
        board = self._session.snapshot.extent
        return self.held.piece.moved(*pointer).kept_on(board) if self.held else None

    def open(self, pattern: Pattern) -> None:
        self.held = None
        self._select(NOWHERE)
        open_pattern(self._session, pattern)

    def choose(self, pattern: Pattern) -> bool:
        """On a board that the user hasn't touched, show the pattern by itself. Tell if it was."""
        session = self._session
        is_untouched = session.origin.snapshot.population > 0 and not session.history.now.drawing
        if is_untouched:
            self.open(pattern)
        return is_untouched

    def open_held(self) -> None:
        """As it has been turned and flipped."""
        if held := self.held:
            cells, credit, home = contents_of(held.pattern)
            if held.piece.cells.moved_to((0, 0)) != cells:  # Its own board may no longer fit it.
                home = NO_HOME
            self.open(pattern_of(held.piece.cells, held.pattern.rule, credit, home))

    def advance(self) -> None:
        """Take the held pattern, or else the selection, to its next phase. Nothing else moves."""
        now = self._session.snapshot

        def next_phase(piece: Piece) -> Piece:
            cells = PlaneSnapshot(now.rule, 0, piece.cells).after(1).cells
            if now.extent and not self.held:
                cells = cells.clipped(now.extent)
            if not cells:
                self._session.notice = "In its next generation, nothing is left of it."
                return piece
            return Piece(cells, cells.bounds if self.held else piece.box | cells.bounds)

        self.change("next phase", next_phase)

    def _place(self, pointer: Cell) -> None:
        session, piece = self._session, self.held_at(pointer)
        if self.held and piece and piece.fits(session.snapshot.extent):
            session.edit("paste", lambda now: now.edited(add=piece.cells))
            session.notice, self.held = caption(contents_of(self.held.pattern).credit), None

    # Selecting

    @property
    def selection(self) -> Box:
        board = self._session.snapshot.extent
        return self._selection & board if board else self._selection

    def select(self, box: Box) -> None:
        self._session.pause_to("select")
        self.held = None
        self._select(box)

    def _select(self, box: Box) -> None:
        self._selection, self._floating = box, None

    def select_all(self) -> None:
        self.select(self._session.snapshot.extent or self._session.snapshot.bounds)

    def chosen_cells(self) -> CellSet:
        """Those in the selection, or else all."""
        cells = self._session.snapshot.cells
        return cells.clipped(self.selection) if self.selection else cells

    def delete(self, label: str = "deletion") -> None:
        box = self.selection
        self._session.edit(label, lambda now: now.edited(remove=now.cells.clipped(box)))

    def change(self, label: str, how: Callable[[Piece], Piece], *, amend: bool = False) -> bool:
        """Move, turn or flip the held pattern, or else the selection. Tell if it was done."""
        if self.held:
            self.held.piece = how(self.held.piece)
            return True
        session = self._session
        session.pause_to("edit")
        with session.acting():
            old, ground = self._lifted()
        piece = how(old).kept_on(ground.extent)
        if not piece.fits(ground.extent):
            session.notice = "That way around, the selection doesn't fit on the board."
        if piece == old or not piece.fits(ground.extent):
            return False
        session.edit(label, lambda _: ground.edited(add=piece.cells), amend=amend)
        self._selection, self._floating = piece.box, (piece, ground, session.snapshot)
        return True

    def _lifted(self) -> tuple[Piece, Snapshot]:
        """The selection, and the board without it. It picks up no cells that it is moved across."""
        now = self._session.snapshot
        if self._floating and self._floating[2] is now:
            return self._floating[:2]
        cells = now.cells.clipped(self.selection)
        return Piece(cells, self.selection), now.edited(remove=cells)

    def _moving_from(self, grip: Cell) -> Drag:
        (row, col), has_moved = self.selection.center, False

        def move(to: Cell) -> None:
            nonlocal has_moved
            center = row + to[0] - grip[0], col + to[1] - grip[1]
            has_moved |= self.change("move", lambda p: p.centered_on(center), amend=has_moved)

        return move


def stroke(tip: Cell, draw: Callable[[CellSet], None]) -> Drag:
    """A drag that draws unbroken lines, however fast the pointer moves."""

    def reach(cell: Cell) -> None:
        nonlocal tip
        if cell != tip:
            is_near = Box.around([tip, cell]).longer_side <= 4 * MAX_SIDE
            draw(CellSet.of(line(tip, cell) if is_near else [cell]))
            tip = cell

    return reach


def trouble_with(pattern: Pattern, snapshot: Snapshot) -> str:
    """Why the pattern doesn't suit this board, or "" if it does."""
    board = snapshot.extent
    if board and (pattern.width > board.width or pattern.height > board.height):
        size = f"{number(pattern.width, '')}×{number(pattern.height, '')}"
        return f"The pattern is {size}, and doesn't fit this {board.width}×{board.height} board."
    if pattern.rule != snapshot.rule:
        return f"The pattern is made for {pattern.rule}, and this board runs {snapshot.rule}."
    return ""


def caption(credit: Credit) -> str:
    """A pattern's name and its first comment, short enough to leave the board its room."""
    name = title_of(credit.name) if credit.name in known_names() else credit.name
    return shortened(": ".join(filter(None, [name, *credit.comments[:1]])), 160)

"""A piece: cells in a box that is moved, turned and flipped as one."""

from __future__ import annotations

from typing import NamedTuple

from ..basics.geometry import Box, Cell
from ..engine.cellset import CellSet


class Piece(NamedTuple):
    cells: CellSet
    box: Box

    def moved(self, down: int, right: int) -> Piece:
        return Piece(self.cells.moved(down, right), self.box.moved(down, right))

    def centered_on(self, cell: Cell) -> Piece:
        return self.moved(cell[0] - self.box.center[0], cell[1] - self.box.center[1])

    def fits(self, board: Box | None) -> bool:
        return not board or (self.box.width <= board.width and self.box.height <= board.height)

    def kept_on(self, board: Box | None) -> Piece:
        """Pushed back onto the board, as far as it fits."""
        if not board:
            return self
        top = max(0, min(self.box.top, board.height - self.box.height))
        left = max(0, min(self.box.left, board.width - self.box.width))
        return self.moved(top - self.box.top, left - self.box.left)

    def mirrored(self) -> Piece:
        inner, box = self.cells.bounds, self.box
        return Piece(
            self.cells.mirrored().moved_to((inner.top, box.left + box.right - inner.right)), box
        )

    def flipped(self) -> Piece:
        return self.turned_right().mirrored().turned_left()

    def turned_right(self) -> Piece:
        inner, box = self.cells.bounds, self.box
        cells = self.cells.turned().moved_to((inner.left - box.left, box.bottom - inner.bottom))
        return Piece(cells, Box(0, 0, box.width, box.height)).centered_on(box.center)

    def turned_left(self) -> Piece:
        return self.turned_right().turned_right().turned_right()

"""How the session is being looked at: zoom, colors and pointer. Nothing here changes a cell."""

from dataclasses import dataclass
from itertools import islice

from ..engine.layout import Cell
from ..pictures.scene import AGE_STEPS, Scene
from ..pictures.theme import DARK, LIGHT, Theme
from .session import Session
from .viewport import Viewport

_PAN_FRACTION = 8


@dataclass
class View:
    session: Session
    explain: bool = False
    grid: bool = True
    ages: bool = False
    dark: bool = False
    # The pixel under the pointer, while that is in the window.
    pointer: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        self.viewport = Viewport.fitting((1, 1), (1, 1))
        self.adapt((1, 1))

    @property
    def theme(self) -> Theme:
        return DARK if self.dark else LIGHT

    def adapt(self, window: tuple[int, int]) -> None:
        """Follow any change in the size of the board or the window."""
        grid = self.session.snapshot.grid
        self.viewport = self.viewport.adapted((grid.width, grid.height), window)

    def fit(self) -> None:
        self.viewport = Viewport.fitting(self.viewport.board, self.viewport.window)

    def zoom(self, closer: bool, about: tuple[int, int] | None = None) -> None:
        self.viewport = self.viewport.zoomed(closer, about)

    def drag(self, right: int, down: int) -> None:
        self.viewport = self.viewport.panned(right, down)

    def look(self, right: int, down: int) -> None:
        """Move the view a little way in a direction, given in steps of -1, 0 or 1."""
        step = min(self.viewport.window) // _PAN_FRACTION
        self.drag(-right * step, -down * step)

    @property
    def aim(self) -> Cell:
        """The cell, perhaps off the board, at the pointer or else in the middle of the window."""
        width, height = self.viewport.window
        return self.viewport.cell_at(*self.pointer or (width // 2, height // 2))

    @property
    def follows_pointer(self) -> bool:
        return self.explain or self.session.held is not None or self.session.drawing

    @property
    def explained_cell(self) -> Cell | None:
        pointing = self.explain and self.pointer and not self.session.held
        return self.aim if pointing and self.session.board._contains(*self.aim) else None

    def scene(self) -> Scene:
        snapshot, held = self.session.snapshot, self.session.held
        preview = held.bits(snapshot.grid, self.aim) if held else 0
        ancestors = self._ancestors() if self.ages else None
        return Scene(snapshot, self.theme, self.grid, self.explain, ancestors, preview)

    def outlines(self) -> list[tuple[range, range]]:
        """Boxes, as rows and columns: around the held pattern, or the neighbors pointed at."""
        if held := self.session.held:
            return [held.box(self.session.snapshot.grid, self.aim)]
        neighbors = self.session.board._cells_around(*cell) if (cell := self.explained_cell) else []
        return [(range(row, row + 1), range(col, col + 1)) for row, col in neighbors]

    def _ancestors(self) -> tuple[int, ...]:
        now = self.session.history.now
        earlier = (moment.snapshot for moment in islice(now.lineage(), 1, max(AGE_STEPS) + 1))
        return tuple(each.bits for each in earlier if each.grid == now.snapshot.grid)

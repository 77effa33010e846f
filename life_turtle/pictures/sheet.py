"""The layout of a saved picture: the whole board, inside a border."""

from dataclasses import dataclass

from ..basics.checks import whole_number
from .painter import GRID, Painter
from .picture import Picture
from .scene import Scene

# Rounded to whole cells, this gives 550 to 600 pixels for the usual boards.
_DEFAULT_SIDE = 570
_LONGEST_SIDE = 65_535
_MOST_PIXELS = 100_000_000


@dataclass(frozen=True)
class Sheet:
    cell_size: int
    # Grid lines make the top and left border. Without them, it takes a pixel of its own.
    inset: int
    width: int
    height: int

    @classmethod
    def of(cls, scene: Scene, cell_size: int | None) -> "Sheet":
        grid = scene.snapshot.grid
        if cell_size is None:
            cell_size = max(1, round(_DEFAULT_SIDE / max(grid.width, grid.height)))
        cell_size = whole_number("the cell size", cell_size, 1)
        inset = 0 if scene.has_grid_at(cell_size) else 1
        width, height = (side * cell_size + inset + 1 for side in (grid.width, grid.height))
        if max(width, height) > _LONGEST_SIDE or width * height > _MOST_PIXELS:
            raise ValueError(
                f"a picture of {width}x{height} pixels is too large (the limits are "
                f"{_LONGEST_SIDE:,} a side and {_MOST_PIXELS:,} in all); use a smaller cell size"
            )
        return cls(cell_size, inset, width, height)

    def paint(self, painter: Painter, scene: Scene) -> Picture:
        grid = scene.snapshot.grid
        cells = painter.paint(painter.sets(scene), range(grid.height), range(grid.width))
        line = bytes([GRID])
        rows = [line * self.inset + row + line for row in cells.rows]
        return Picture([line * self.width] * self.inset + rows + [line * self.width], cells.palette)

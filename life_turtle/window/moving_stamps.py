"""The way to draw at a quick pace: most cells stay, so only a few stamps need to change."""

from ..basics.geometry import Cell
from ..renderer import TurtleRenderer
from ..screen.viewport import Viewport


class MovingStamps:
    """Moves the stamps of the cells that have died to the cells that were born."""

    def __init__(self, renderer: TurtleRenderer, viewport: Viewport) -> None:
        self._renderer, self.viewport = renderer, viewport
        self._stamps: dict[Cell, int] = {}
        renderer.lifeturtle.clear()

    def show(self, cells: set[Cell]) -> None:
        life, stamps = self._renderer.lifeturtle, self._stamps
        axes = self.viewport.down, self.viewport.across
        y_of, x_of = (dict(zip(axis.visible, axis.lines, strict=False)) for axis in axes)
        move = life.getscreen().getcanvas().move
        died, born = stamps.keys() - cells, cells - stamps.keys()
        while died and born:
            old, new = died.pop(), born.pop()
            stamps[new] = stamps.pop(old)
            move(stamps[new], x_of[new[1]] - x_of[old[1]], y_of[new[0]] - y_of[old[0]])
        for cell in died:
            life.clearstamp(stamps.pop(cell))
        for cell in born:
            self._renderer.draw_cell(*cell)
            stamps[cell] = life.stampItems[-1]  # type: ignore[attr-defined]

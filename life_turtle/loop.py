"""The animation. To run just these four files: python -m life_turtle.loop"""

import turtle

from .board import Board
from .defaults import BOARD_PIXELS, INTERVAL, SIZE
from .renderer import TurtleRenderer


def main() -> None:
    screen = turtle.Screen()
    screen.setup(BOARD_PIXELS + 60, BOARD_PIXELS + 60, starty=20)
    screen.listen()  # So that any keys that you add will work.
    board = Board(SIZE, SIZE)
    board.randomize()
    renderer = TurtleRenderer(board)
    renderer.draw_grid()
    renderer.draw()
    running = True  # While this is False, the game is paused.

    def tick() -> None:
        if running:
            board.step()
            renderer.draw()
            screen.update()  # With the tracer off, this is what shows the new picture.
        screen.ontimer(tick, INTERVAL)

    screen.ontimer(tick, INTERVAL)
    screen.mainloop()  # This goes on until the window is closed.
    # In an editor, Python runs on after that. So tell Tk, which turtle uses, to drop the next tick.
    screen.getcanvas().tk.eval("foreach timer [after info] {after cancel $timer}")


if __name__ == "__main__":
    main()

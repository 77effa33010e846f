"""The picture: a board, drawn in turtle's window."""

from .board import Board
from .defaults import BOARD_PIXELS, CELL_COLOR, GRID_COLOR


class TurtleRenderer:
    """The base turtle draws the grid once. The lifeturtle stamps the live cells, every time."""

    def __init__(self, board: Board) -> None:
        import turtle  # Only here, so that this file can be imported where there is no tkinter.

        self.board = board
        self.cell_size = BOARD_PIXELS / max(board.width, board.height)
        self.left = -board.width * self.cell_size / 2  # For a turtle, (0, 0) is the middle.
        self.top = board.height * self.cell_size / 2
        turtle.tracer(0)  # Show each picture whole, and not stroke by stroke.
        self.base_turtle = turtle.Turtle(visible=False)
        self.base_turtle.color(GRID_COLOR)
        self.base_turtle.penup()
        # A turtle with little to undo clears its stamps much more quickly.
        self.lifeturtle = turtle.Turtle(shape="square", undobuffersize=1, visible=False)
        self.lifeturtle.shapesize(self.cell_size / 20)  # Its shape starts 20 pixels wide.
        self.lifeturtle.color(CELL_COLOR)
        self.lifeturtle.penup()

    def position_of(self, row: int, col: int) -> tuple[float, float]:
        """The (x, y) of the middle of a cell."""
        return self.left + (col + 0.5) * self.cell_size, self.top - (row + 0.5) * self.cell_size

    def draw_grid(self) -> None:
        right = self.left + self.board.width * self.cell_size
        bottom = self.top - self.board.height * self.cell_size
        for row in range(self.board.height + 1):
            y = self.top - row * self.cell_size
            self.draw_line(self.left, y, right, y)
        for col in range(self.board.width + 1):
            x = self.left + col * self.cell_size
            self.draw_line(x, self.top, x, bottom)

    def draw_line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.base_turtle.goto(x1, y1)
        self.base_turtle.pendown()
        self.base_turtle.goto(x2, y2)
        self.base_turtle.penup()

    def draw(self) -> None:
        self.lifeturtle.clear()
        for row in range(self.board.height):
            for col in range(self.board.width):
                if self.board.cells[row][col] != 0:
                    self.draw_cell(row, col)

    def draw_cell(self, row: int, col: int) -> None:
        self.lifeturtle.goto(self.position_of(row, col))
        self.lifeturtle.stamp()

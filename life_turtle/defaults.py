"""The settings: what the board looks like, and how fast it runs."""

SIZE = 50  # Cells along each side of the board.
DENSITY = 1 / 7  # Each cell's chance of starting alive.
INTERVAL = 200  # Milliseconds from one generation to the next.
CELL_COLOR = "black"
GRID_COLOR = "#bebebe"  # A light gray.
BOARD_PIXELS = 600  # How large the board is on the screen.

"""What `python -m life_turtle` shows when it is given no flags."""

DEFAULT_SIDE = 50  # Cells along each side of the board.
DEFAULT_DENSITY = 1 / 7  # Each cell's chance of starting alive.
DEFAULT_INTERVAL = 200  # Milliseconds from one generation to the next.

"""What `python -m life_turtle` shows when it is given no flags."""

SIZE = 50  # Cells along each side of the board.
DENSITY = 1 / 7  # Each cell's chance of starting alive.
INTERVAL = 200  # Milliseconds from one generation to the next.

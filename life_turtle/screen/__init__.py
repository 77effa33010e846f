"""What the renderer stands on: turtle's window, and which cells are where in it."""

"""Cells to pixels, for the window and for GIF and PNG files. Nothing here needs a display."""

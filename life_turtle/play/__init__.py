"""What the app does: run, pause, edit, rewind, zoom. Plain Python that needs no display."""

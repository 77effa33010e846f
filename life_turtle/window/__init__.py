"""The window. Only this package imports turtle and tkinter, and only once a window is wanted."""

"""The command line: flags, to a board, to the window, a file or a verdict."""

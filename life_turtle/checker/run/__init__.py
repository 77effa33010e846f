"""Finding the step in a whole program, as it was written. There are four stages:

1. running.py runs the program for a moment, with no window and no effect on the machine.
2. boards.py looks through its variables for anything that could be a board.
3. candidates.py lists the code that could be one generation.
4. experiment.py puts cells into the boards, runs the candidates, and sees which acts like Life.

examining.py then decides what can truthfully be said. All of it runs in a process of its own.
"""

"""The whole app at interval 0, measured from inside: flat_out SIZE FRAMES [explain].

Prints the seconds a frame, and (frame, peak MB, canvas items) at every fifth of the run.
"""

import re
import sys
import time
import turtle
from pathlib import Path

from life_turtle import Board
from life_turtle.play.session import Session
from life_turtle.play.view import View
from life_turtle.window import open_window

SIZE, FRAMES = map(int, sys.argv[1:3])
times, samples = [], []
step = Board.step


def peak_megabytes():
    """On Linux only. getrusage would not do: it counts the parent's memory from before exec."""
    if sys.platform != "linux":
        return None
    return (
        int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 // 10**6
    )


def measured_step(board):
    if board.generation % (FRAMES // 5) == 0:
        times.append(time.perf_counter())
        canvas = turtle.Screen().getcanvas()
        samples.append((board.generation, peak_megabytes(), len(canvas.find_all())))
        if board.generation == FRAMES:
            canvas.quit()
    step(board)


Board.step = measured_step
open_window(View(Session(Board.random(SIZE, seed=1), 0), explain="explain" in sys.argv))
print(((times[5] - times[0]) / FRAMES, samples))

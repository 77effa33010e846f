"""The whole app at interval 0, measured from inside: flat_out SIZE FRAMES [explain].

Prints the seconds a frame, and (frame, peak MB, canvas items) at every fifth of the run.
"""

import resource
import sys
import time
import turtle

from life_turtle import Board
from life_turtle.play.session import Session
from life_turtle.play.view import View
from life_turtle.window import open_window

SIZE, FRAMES = map(int, sys.argv[1:3])
times, samples = [], []
step = Board.step


def measured_step(board):
    if board.generation % (FRAMES // 5) == 0:
        times.append(time.perf_counter())
        canvas = turtle.Screen().getcanvas()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak /= 10**6 if sys.platform == "darwin" else 10**6 / 1024
        samples.append((board.generation, round(peak), len(canvas.find_all())))
        if board.generation == FRAMES:
            canvas.quit()
    step(board)


Board.step = measured_step
open_window(View(Session(Board.random(SIZE, seed=1), 0), explain="explain" in sys.argv))
print(((times[5] - times[0]) / FRAMES, samples))

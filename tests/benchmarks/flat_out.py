"""The whole app, measured from inside: flat_out FRAMES FLAG...

It runs at interval 0. If the flags give another, it steps and draws as for that pace, but
doesn't wait between the frames. Prints the seconds a frame, and
(frame, peak MB, canvas items) at every fifth of the run.
"""

import re
import sys
import time
import turtle
from pathlib import Path

from life_turtle.cli.run import run
from life_turtle.window.app_renderer import AppRenderer
from life_turtle.window.timer import Timer

FRAMES = int(sys.argv[1])
times, samples, generations = [], [], set()
draw = AppRenderer.draw


def peak_megabytes():
    """On Linux only. getrusage would not do: it counts the parent's memory from before exec."""
    if sys.platform != "linux":
        return None
    return (
        int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 // 10**6
    )


def measured_draw(renderer):
    frame, generation = len(generations), renderer._app_view.snapshot.generation
    if generation not in generations and frame % (FRAMES // 5) == 0:
        times.append(time.perf_counter())
        canvas = turtle.Screen().getcanvas()
        samples.append((frame, peak_megabytes(), len(canvas.find_all())))
        if frame == FRAMES:
            canvas.quit()
    generations.add(generation)
    draw(renderer)


AppRenderer.draw, run_loop = measured_draw, Timer.run
Timer.run = lambda loop, _: run_loop(loop, 0)
run(["--interval", "0", *sys.argv[2:]])
print(((times[5] - times[0]) / FRAMES, samples))

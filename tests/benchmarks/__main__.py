"""Speed, as ratios within one run: python -m tests.benchmarks [frames] [steps] [gif] [memory].

Each figure is the median of five rounds, in which we and the rival take turns.
"""

import ast
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib import animation, figure

from life_turtle import Board, save

from ..commands import PROJECT, python
from ..desktop import open_display

ROUNDS = 5


def compare(work, ours, rival_name, rival, target=""):
    """`ours` and `rival` return the seconds that they took."""
    rounds = [(ours(), rival()) for _ in range(ROUNDS)]
    we, they = (statistics.median(side) * 1000 for side in zip(*rounds, strict=True))
    ratio = statistics.median(theirs / mine for mine, theirs in rounds)
    print(
        f"{work:<32}{we:8.1f} ms  {rival_name:<20}{they:8.1f} ms {ratio:7.2f}x  {target}",
        flush=True,
    )


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def in_window(env, program, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.{program}", *map(str, arguments)]
    return ast.literal_eval(subprocess.check_output(command, env=env, cwd=PROJECT, text=True))


def frames(_):
    with open_display("1920x1080") as env:

        def app(*arguments):
            return lambda: in_window(env, "flat_out", *arguments)[0]

        def textbook(*arguments):
            return lambda: in_window(env, "textbook", *arguments)

        compare("frame, 50x50", app(50, 100), "textbook", textbook(50, 100), "target 5x")
        compare("frame, 200x200", app(200, 20), "textbook", textbook(200, 20), "target 50x")
        small = "textbook at 50x50", textbook(50, 100)
        compare("frame, 1000x1000", app(1000, 100), *small, "target 0.8x")
        compare("frame, 50x50, explain view", app(50, 100, "explain"), *small)


def memory(_):
    with open_display("1920x1080") as env:
        for size in (50, 1000):
            _, samples = in_window(env, "flat_out", size, 10_000)
            print(f"(frame, peak MB, canvas items) at {size}x{size}:", *samples, flush=True)


def numpy_step(padded, generations):
    cells = padded[1:-1, 1:-1]
    for _ in range(generations):
        count = (
            padded[:-2, :-2] + padded[:-2, 1:-1] + padded[:-2, 2:]
            + padded[1:-1, :-2] + padded[1:-1, 2:]
            + padded[2:, :-2] + padded[2:, 1:-1] + padded[2:, 2:]
        )  # fmt: skip
        cells[...] = (count == 3) | ((count == 2) & (cells == 1))
    return cells


def as_array(board):
    return np.pad(np.array(board.cells, np.uint8), 1)


def bgolly(path, generations, *flags):
    """The seconds that Golly spends on stepping: a whole run, less one that only loads."""

    def run(until):
        command = ["bgolly", "-q", "-q", "-m", str(until), *flags, path]
        return seconds(subprocess.run, command, check=True, capture_output=True)

    return run(generations) - run(0)


def steps(folder):
    def ours(board, generations):
        return lambda: seconds(board.copy().step, generations)

    def numpy(board, generations):
        return lambda: seconds(numpy_step, as_array(board), generations)

    small, large = Board.random(200, seed=1), Board.random(1000, seed=1)
    assert small.fate(1000).kind == large.fate(1000).kind == "unknown", "laps would be skipped"
    check = small.copy()
    check.step(1000)
    assert numpy_step(as_array(small), 1000).tolist() == check.cells

    compare("step(1000), 200x200", ours(small, 1000), "NumPy", numpy(small, 1000), "target 3x")
    compare("step(1000), 1000x1000", ours(large, 1000), "NumPy", numpy(large, 1000), "target 1.2x")
    compare("step(1), 1000x1000", ours(large, 1), "NumPy", numpy(large, 1))
    if not shutil.which("bgolly"):
        print("bgolly is not installed, so Golly is left out")
        return
    clipped, open_plane = folder / "clipped.rle", folder / "open.rle"
    save(large, clipped)
    open_plane.write_text(clipped.read_text().replace(":P1000,1000", ""))
    for name, path, target in [("clipped", clipped, "target 3x"), ("unbounded", open_plane, "")]:
        golly = partial(bgolly, path, 1000, *([] if path == clipped else ["-i", "1000"]))
        compare("step(1000), 1000x1000", ours(large, 1000), f"bgolly, {name}", golly, target)


def matplotlib_gif(board, path):
    padded, canvas = as_array(board), figure.Figure()
    image = canvas.subplots().imshow(padded[1:-1, 1:-1], cmap="binary")

    def draw(frame):
        image.set_data(numpy_step(padded, min(frame, 1)))

    movie = animation.FuncAnimation(canvas, draw, frames=101)
    movie.save(path, writer=animation.PillowWriter(fps=5))


def gif(folder):
    mine, theirs = folder / "ours.gif", folder / "theirs.gif"
    for seed in (1, 2):
        board = Board.random(seed=seed)
        ours = partial(seconds, save, board, mine, generations=100)
        rival = partial(seconds, matplotlib_gif, board, theirs)
        compare(f"GIF of 50x50, seed {seed}", ours, "Matplotlib", rival, "target 2x")
        print(f"  {mine.stat().st_size // 1000} kB against {theirs.stat().st_size // 1000} kB")
    flags = "--pattern glider --size 50 --at 1,1 --generations 100 --interval 50 --output"
    took = seconds(python, "-m", "life_turtle", *flags.split(), mine)
    print(f"glider GIF, whole command: {took * 1000:.0f} ms, {mine.stat().st_size // 1000} kB")


SECTIONS = {section.__name__: section for section in (frames, steps, gif, memory)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(SECTIONS):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or SECTIONS:
            SECTIONS[name](Path(scratch))

"""Work that is timed in a new process, so that its caches are empty: cold WORK ARGUMENT..."""

import csv
import sys
import time
import turtle
from functools import partial
from pathlib import Path

from life_turtle import Board, Plane, load
from life_turtle.play.session import Session
from life_turtle.play.view import View
from life_turtle.window.app_renderer import AppRenderer


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def jump(path, generations):
    return timed(partial(Plane.from_pattern(load(path)).step, int(generations)))


def soup(seed):
    return Plane(Board.random(16, density=0.5, seed=seed).live_cells())


def lifetimes(*lifespans):
    return sum(timed(partial(soup(seed).step, int(span))) for seed, span in enumerate(lifespans))


def verdicts(count):
    def search(plane):
        plane.step(plane.fate().generation)
        plane.census()

    return sum(timed(partial(search, soup(seed))) for seed in range(int(count)))


def fates(path):
    """The same boards as in the CSV of an experiment."""
    for row in csv.DictReader(Path(path).read_text("utf-8").splitlines()):
        Board.random(density=float(row["density"]), seed=int(row["seed"])).fate()


def ash(side):
    board = Board.random(int(side), seed=1)
    board.step(15_000)
    return timed(board.census)


def tour(path):
    """Opening a pattern in a real window, and the slowest frames while zooming and panning."""
    start = time.perf_counter()
    view = View(Session(Plane.from_pattern(load(path)), paused=True))
    renderer, screen = AppRenderer(view), turtle.Screen()

    def frame(move, *arguments):
        return timed(lambda: (move(*arguments), renderer.draw(), screen.update()))

    frame(screen.update)
    times = {"open and draw": time.perf_counter() - start}
    zooms, pans = [], []
    for _ in range(12):
        pans += [frame(view.camera.look, 1, 1), frame(view.camera.look, -1, -1)]
        zooms.append(frame(view.camera.zoom, True))
    return times | {"slowest zoom": max(zooms), "slowest pan": max(pans)}


if __name__ == "__main__":
    works = {work.__name__: work for work in (jump, lifetimes, verdicts, fates, ash, tour)}
    print(works[sys.argv[1]](*sys.argv[2:]))

"""Speed, as ratios within one run: python -m tests.benchmarks [SECTION...].

The sections are frames, steps, rules, gif, jumps, galaxy, objects, runs, checks, start and memory.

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

from life_turtle import Board, Plane, load, loads, save
from life_turtle.api.world import freeze
from life_turtle.classroom.own_copy import copy_text

from .. import programs
from ..commands import PROJECT, environment, python
from ..desktop import open_display
from . import textbook

ROUNDS = 5
# Where Debian's package puts Golly's own patterns.
GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")


def compare(work, ours, rival_name, rival, target=""):
    """`ours` and `rival` return the seconds that they took."""
    rounds = [(ours(), rival()) for _ in range(ROUNDS)]
    we, they = (statistics.median(side) * 1000 for side in zip(*rounds, strict=True))
    ratio = statistics.median(theirs / mine for mine, theirs in rounds)
    print(
        f"{work:<32}{we:8.1f} ms  {rival_name:<20}{they:8.1f} ms {ratio:7.2f}x  {target}",
        flush=True,
    )
    return ratio


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def in_new_process(env, program, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.{program}", *map(str, arguments)]
    return ast.literal_eval(subprocess.check_output(command, env=env, cwd=PROJECT, text=True))


def golly_pattern(name):
    found = next(GOLLY_PATTERNS.rglob(name), None)
    if not found:
        print(f"Golly's {name} is not installed, so it is left out")
    return found


def frames(folder):
    with open_display("1920x1080") as env:

        def app(count, *flags):
            return lambda: in_new_process(env, "flat_out", count, *flags)[0]

        def soup(size, count, *flags):
            return app(count, "--size", size, "--seed", 1, *flags)

        def by_the_book(*arguments):
            return lambda: in_new_process(env, "textbook", *arguments)

        small = "textbook at 50x50", by_the_book(50, 100)
        compare("frame, 50x50, default pace", soup(50, 100, "--interval", 200), *small, "target 1x")
        compare("frame of the copy", partial(frame_of_the_copy, env, folder), *small, "target 1x")
        compare("frame, 50x50", soup(50, 100), *small, "target 5x")
        compare("frame, 200x200", soup(200, 20), "textbook", by_the_book(200, 20), "target 50x")
        compare("frame, 1000x1000", soup(1000, 100), *small, "target 2x")
        compare("frame, 50x50, explain view", soup(50, 100, "--explain"), *small)
        acorn = folder / "acorn.rle"
        save(Plane.from_pattern(load("acorn")), acorn, generations=4950)
        compare("frame, acorn at 5,000", app(100, "--pattern", acorn), *small, "target 1x")
        if ticker := golly_pattern("golly-ticker.rle"):
            compare("frame, golly-ticker", app(100, "--pattern", ticker), *small, "target 1x")


def frame_of_the_copy(env, folder):
    (folder / "my_life.py").write_text(copy_text(), "utf-8")
    code = "board.randomize(seed=1); import timeit; print(timeit.timeit(ticks, number=100) / 100)"
    return float(python("-m", "tests.driven_copy", folder / "my_life.py", code, env=env).stdout)


def memory(_):
    with open_display("1920x1080") as env:
        for flags in ("--size 50", "--size 1000", "--size 200 --endless"):
            _, samples = in_new_process(env, "flat_out", 10_000, "--seed", 1, *flags.split())
            print(f"(frame, peak MB, canvas items) with {flags}:", *samples, flush=True)


def jumps(folder):
    """From empty caches. Golly's times include starting it, which takes a few milliseconds."""
    paths = {name: folder / f"{name}.rle" for name in ("gosper-gun", "acorn", "rabbits")}
    for name, path in paths.items():
        save(Plane.from_pattern(loads("o3b3o$3o2bo$bo!" if name == "rabbits" else name)), path)
    if not (breeder := golly_pattern("breeder.lif")):
        return

    def race(path, power, algorithm, target=""):
        ours = partial(in_new_process, None, "cold", "jump", path, 2**power)
        command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", str(2**power), "-i", str(2**power)]
        golly = partial(seconds, subprocess.run, [*command, path], check=True, capture_output=True)
        return compare(f"{path.stem} to 2^{power}", ours, f"bgolly, {algorithm}", golly, target)

    powers = zip([*paths.values(), breeder], (40, 20, 20, 20), strict=True)
    ratios = [race(path, power, "HashLife") for path, power in powers]
    print(f"  {1 / statistics.geometric_mean(ratios):.1f} times Golly's time; at most 15, toward 4")
    race(paths["acorn"], 20, "QuickLife", "target 4x")


def galaxy(_):
    if path := golly_pattern("metapixel-galaxy.mc.gz"):
        with open_display("1920x1080") as env:
            for work, took in in_new_process(env, "cold", "tour", path).items():
                print(f"metapixel-galaxy, {work}: {took * 1000:.0f} ms", flush=True)


def objects(_):
    """Each side of each comparison starts from empty caches."""
    cold = partial(in_new_process, None, "cold")
    seeds = range(20)
    lifespans = [
        Plane(Board.random(16, density=0.5, seed=s).live_cells()).fate().generation for s in seeds
    ]
    ours, stepping = partial(cold, "verdicts", len(seeds)), partial(cold, "lifetimes", *lifespans)
    compare("verdict and census, 20 soups", ours, "only stepping them", stepping, "target 0.5x")
    large, small = partial(cold, "ash", 1000), partial(cold, "ash", 300)
    compare("census of ash, 1000x1000", large, "300x300", small, "linear is 0.09x")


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

    default = Board.random(seed=1)
    by_the_book = partial(seconds, textbook.step, default.cells)
    compare("step(), 50x50", ours(default, 1), "textbook", by_the_book, "target 1x")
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


def rules(_):
    def stepping(rule):
        """In short runs from the same soup, so that no rule gains by dying out or repeating."""
        start = freeze(Board.random(200, density=0.4, seed=1, rule=rule))
        return lambda: seconds(lambda: [start.after(50) for _ in range(100)])

    for rule, most in [("highlife", 1.6), ("B3/S2-i34q", 5), ("B2-a/S12", 5)]:
        target = f"target {1 / most:.2f}x"
        compare(f"{rule}, 200x200", stepping(rule), "Conway's", stepping("conway"), target)


def command(*flags):
    """The seconds that the whole command takes, from starting Python."""
    whole = [sys.executable, "-m", "life_turtle", *map(str, flags)]
    return seconds(subprocess.run, whole, cwd=PROJECT, capture_output=True)


def runs(folder):
    flags = "--runs", 200, "--density", "0.1,0.2,0.3", "--seed", 1, "--output", folder / "runs.csv"
    command(*flags)
    loop = partial(seconds, in_new_process, None, "cold", "fates", folder / "runs.csv")
    compare(
        "--runs, 600 boards", partial(command, *flags), "a loop over fate()", loop, "target 1.7x"
    )


def checks(folder):
    """The tests' own programs: the right ones in every shape, and those with a known mistake."""
    right, wrong = (
        [each[0] for each in kind.values()] for kind in (programs.RIGHT, programs.WRONG)
    )
    (folder / "class").mkdir()
    for number in range(200):
        kind = wrong if number % 3 == 0 else right
        (folder / "class" / f"{number}.py").write_text(kind[number // 3 % len(kind)], "utf-8")
    times = []
    for text in right + wrong:
        (folder / "one.py").write_text(text, "utf-8")
        times.append(command("--check", folder / "one.py"))
    print(f"--check, median of {len(times)} programs: {statistics.median(times):.2f} s; target 1.5")
    took = command("--check", folder / "class", "--edges", "any")
    print(f"--check, 200 submissions, a third of them wrong: {took:.0f} s; target 60")


def start(_):
    def importing(statement):
        script = (
            f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
        )
        env = environment(PYTHONDONTWRITEBYTECODE=None)
        return lambda: min(float(python("-c", script, env=env).stdout) for _ in range(5))

    ours, turtle = importing("from life_turtle import Board"), importing("import turtle")
    compare("import Board", ours, "import turtle", turtle, "target 1x")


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
        compare(f"GIF of 50x50, seed {seed}", ours, "Matplotlib", rival, "target 5x")
        print(f"  {mine.stat().st_size // 1000} kB against {theirs.stat().st_size // 1000} kB")
    flags = "--pattern glider --size 50 --at 1,1 --generations 100 --interval 50 --output"
    took = seconds(python, "-m", "life_turtle", *flags.split(), mine)
    print(f"glider GIF, whole command: {took * 1000:.0f} ms, {mine.stat().st_size // 1000} kB")


SECTIONS = {
    section.__name__: section
    for section in (frames, steps, rules, gif, jumps, galaxy, objects, runs, checks, start, memory)
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(SECTIONS):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or SECTIONS:
            SECTIONS[name](Path(scratch))

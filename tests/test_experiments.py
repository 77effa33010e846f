"""--runs: many random boards in one command."""

import csv
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest

from life_turtle import Board, Plane
from life_turtle.basics import cores
from life_turtle.basics.soup import Soup
from life_turtle.experiments.report_page import as_page
from life_turtle.experiments.runs import Experiment, Run
from life_turtle.experiments.summary import tables

from .commands import environment, python


def runs(folder, flags, **options):
    result = python("-m", "life_turtle", *flags.split(), cwd=folder, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.mark.parametrize("where", ["", "--wrap", "--endless"])
def test_each_row_is_the_fate_of_the_board_that_its_seed_gives(tmp_path, where):
    flags = f"--runs 4 --density 1/7,0.4 --size 14x9 --rule highlife --seed 3 {where}"
    runs(tmp_path, f"{flags} --census --output a.csv")
    rows = rows_of(tmp_path / "a.csv")
    assert (
        ",".join(rows[0])
        == "density,seed,kind,generation,period,population,objects,size,rule,edges"
    )
    assert [float(row["density"]) for row in rows] == [1 / 7] * 4 + [0.4] * 4
    for row in rows:
        settings = {"density": float(row["density"]), "seed": int(row["seed"])}
        world = Board.random(14, 9, **settings, rule="highlife", wrap=where == "--wrap")
        world = Plane(world.live_cells(), rule="highlife") if where == "--endless" else world
        fate = world.fate()
        world.step(fate.generation)
        census = "; ".join(f"{count} {kind}" for kind, count in world.census().items())
        expected = fate.kind, fate.generation, fate.period or "", world.population, census
        assert list(row.values())[2:] == [
            *map(str, expected),
            "14x9",
            "B36/S23",
            where[2:] or "clipped",
        ]


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs to take cores away")
def test_a_seed_gives_the_same_result_on_any_number_of_cores(tmp_path):
    flags = "--runs 9 --density 0.2,0.3 --size 20 --seed 1 --census"
    one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})}
    assert runs(tmp_path, flags) == runs(tmp_path, flags, **one_core)


def test_the_table_and_the_page(tmp_path):
    text = runs(tmp_path, "--runs 5 --density 0,0.4 --seed 1 --generations 9 --output a.html")
    assert [line.split() for line in text.splitlines()[4:6]] == [
        ["0", "5", "0", *"0 (0 to 0) 0 0 (0 to 0)".split()],
        ["0.4", "5", "5", "-", "-", "-"],
    ]
    page = (tmp_path / "a.html").read_text("utf-8")
    assert (page.count("<svg"), page.count("<circle"), page.count("Starting density")) == (2, 10, 2)


@contextmanager
def long_experiment(folder, *flags):
    """Its process, once some runs have finished. It writes to a pipe to tell us of that."""
    ours, theirs = os.pipe()
    script = f"""
import os, sys
from life_turtle.__main__ import main
from life_turtle.cli import experiments
experiments.report_progress = lambda done, total: done == 1 and os.write({theirs}, b".")
sys.exit(main())
"""
    command = [sys.executable, "-c", script, "--runs", "100000", "--size", "9", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "pass_fds": [theirs]}
    options = {"cwd": folder, "env": environment(), "text": True, "start_new_session": True}
    with subprocess.Popen(command, **pipes, **options) as process, os.fdopen(ours, "rb") as pipe:
        os.close(theirs)
        pipe.read(1)
        yield process


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send SIGINT")
def test_ctrl_c_keeps_the_finished_runs(tmp_path):
    with long_experiment(tmp_path, "--output", "a.csv") as process:
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, err) == (130, "")
    assert out.startswith(f"Stopped early, after {len(rows_of(tmp_path / 'a.csv'))} of 100000")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--density 0.1,0.2", "only with --runs"),
        ("--runs 0", "from 1 to"),
        ("--runs 2 --density 0.1,x", "not 'x'"),
        ("--runs 2 --pattern glider", "don't go together"),
        ("--runs 2 --output a.gif", "must end in .csv or .html"),
        ("--runs 2 --endless --rule B0/S", "empty space"),
        ("--lesson --output a.pdf", "must end in .html"),
        ("--lesson glider --size 99 --output a.html", "too large for a worksheet"),
    ],
)
@pytest.mark.sweep
def test_flags_that_make_no_sense(tmp_path, flags, cause):
    result = python("-m", "life_turtle", *flags.split(), cwd=tmp_path)
    assert (result.returncode, cause in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


def made_up_runs(density, lifetimes):
    return [
        Run(Soup(n, density), "settles", each, 1, each // 10, Counter())
        for n, each in enumerate(lifetimes)
    ]


def test_the_tables_have_the_right_values():
    unfinished = Run(Soup(9, 0.3), "unknown", 45, None, 7, Counter())
    found = [*made_up_runs(0.3, [40, 10, 900, 20, 70]), unfinished]
    spread, longest = tables(Experiment([0.3], 6, 1, (8, 6), wrap=True), found)
    assert spread.rows == [["0.3", 6, 1, "40 (20 to 70)", 900, "4 (2 to 7)"]]
    assert [row[:2] for row in longest.rows] == [
        [900, "settles"],
        [70, "settles"],
        [45, "no verdict"],
        [40, "settles"],
        [20, "settles"],
    ]
    assert longest.rows[0][2] == "--size 8x6 --wrap --density 0.3 --seed 2"


def test_the_census_sums_every_run_and_points_to_the_first_of_each_kind():
    left = [Counter(block=2), Counter(block=1, loaf=4), Counter(loaf=1)]
    found = [Run(Soup(n, 0.3), "settles", 5, 1, 9, each) for n, each in enumerate(left)]
    *_, census = tables(Experiment([0.3], 3, 1, with_census=True), found)
    assert census.rows == [
        [5, "loaf", "--density 0.3 --seed 1"],
        [3, "block", "--density 0.3 --seed 0"],
    ]


def test_a_box_spans_the_middle_half_with_a_bar_at_the_median():
    page = as_page(Experiment([0.3], 5, 1), made_up_runs(0.3, [0, 38, 88, 138, 238]))
    # The plot is 238 high, so each generation is one unit up from 250.
    assert 'd="M310.0 212.0V112.0H390.0V212.0z' in page
    assert 'd="M310.0 162.0H390.0"' in page


def test_the_chart_places_densities_in_proportion():
    densities = [0.5, 0.05, 0.1]
    found = [run for each in densities for run in made_up_runs(each, [5])]
    page = as_page(Experiment(densities, 1, 1), found)
    low, middle, high = (
        float(re.search(rf'x="([\d.]+)"[^>]*>{each}</text>', page)[1]) for each in sorted(densities)
    )
    assert (middle - low) / (high - low) == pytest.approx(0.05 / 0.45, abs=0.001)


def test_a_spaceship_on_a_random_clipped_board_is_followed_to_the_wall(tmp_path):
    flags = "--size 30 --density 0.1 --seed 25445860 --census"
    assert runs(tmp_path, flags).split("\n")[1] == "1 block"
    assert runs(tmp_path, f"{flags} --generations 90").startswith("No verdict")
    run = Experiment([0.1], 1, 0, (30, 30), with_census=True).run(Soup(25445860, 0.1))
    assert run[1:] == ("settles", 104, 1, 4, {"block": 1})
    assert Board.random(30, density=0.1, seed=25445860).fate().kind == "travels"
    assert runs(tmp_path, "--pattern glider --size 20 --analyze").startswith("Spaceship")


def test_only_the_cores_that_are_allowed_are_used(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {3, 4, 5}, raising=False)
    assert cores.usable_cores() == 3
    monkeypatch.delattr(os, "sched_getaffinity")
    assert cores.usable_cores() == 61


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_killed_process_ends_the_experiment_and_keeps_the_finished_runs(tmp_path):
    with long_experiment(tmp_path) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        # From Python 3.14, the workers are the children of a server that is started last.
        last = children.read_text().split()[-1]
        below = Path(f"/proc/{last}/task/{last}/children").read_text().split()
        os.kill(int([last, *below][-1]), signal.SIGKILL)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, "one of the processes was killed" in err) == (1, True)
    assert out.startswith("Stopped early, after ")


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        ("--runs 2 --size 9", ["a.csv", "a.html"]),
        ("--lesson --seed 2", ["a.html", "b.html"]),
        ("--size 9 --generations 2", ["a.rle", "b.rle", "a.png"]),
    ],
)
def test_every_output_is_written_from_the_same_run(tmp_path, flags, names):
    runs(tmp_path, flags + "".join(f" --output {each}" for each in names))
    assert sorted(each.name for each in tmp_path.iterdir()) == sorted(names)
    if names[1].startswith("b"):
        assert (tmp_path / names[0]).read_bytes() == (tmp_path / names[1]).read_bytes()

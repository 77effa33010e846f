"""--runs: many random boards in one command."""

import csv
import os
import signal
import subprocess
import sys
import time

import pytest

from life_turtle import Board, Plane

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
    assert ",".join(rows[0]) == "density,seed,kind,generation,period,population,objects"
    assert [float(row["density"]) for row in rows] == [1 / 7] * 4 + [0.4] * 4
    for row in rows:
        settings = {"density": float(row["density"]), "seed": int(row["seed"])}
        world = Board.random(14, 9, **settings, rule="highlife", wrap=where == "--wrap")
        world = Plane(world.live_cells(), rule="highlife") if where == "--endless" else world
        fate = world.fate()
        world.step(fate.generation)
        census = "; ".join(f"{count} {kind}" for kind, count in world.census().items())
        expected = fate.kind, fate.generation, fate.period or "", world.population, census
        assert list(row.values())[2:] == list(map(str, expected))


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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send SIGINT")
def test_ctrl_c_keeps_the_finished_runs(tmp_path):
    command = [sys.executable, "-m", "life_turtle", "--runs", "100000", "--output", "a.csv"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment(), text=True, **options
    ) as process:
        time.sleep(6)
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
def test_flags_that_make_no_sense(tmp_path, flags, cause):
    result = python("-m", "life_turtle", *flags.split(), cwd=tmp_path)
    assert (result.returncode, cause in result.stderr, list(tmp_path.iterdir())) == (2, True, [])

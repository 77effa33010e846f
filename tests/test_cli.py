import io
import re
import signal
import subprocess
import sys
import time
from dataclasses import replace
from unittest.mock import Mock

import pytest
from PIL import Image

from life_turtle import Board, Plane, __version__, load
from life_turtle.api.world import freeze
from life_turtle.basics.progress import report_progress
from life_turtle.cli import progress
from life_turtle.cli.run import run
from life_turtle.files.saving import SaveJob
from life_turtle.pictures.scene import Scene

from .commands import environment, python
from .desktop import eventually
from .pixels import GRAY, colors_of_cells, frames_of


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(arguments):
        return run(arguments.split()), *capsys.readouterr()

    return call


@pytest.mark.parametrize("density", ["0.2", "1/5", "20%"])
def test_a_random_board(cli, density):
    board = Board.random(9, 4, density=0.2, seed=7, rule="highlife", wrap=True)
    board.step(2)
    flags = f"--size 9x4 --seed 7 --density {density} --rule 23/36 --wrap --generations 2"
    code, out, err = cli(f"{flags} --output -")
    assert (code, out) == (0, f"{board}\n")
    assert "the printed board loses the rule B36/S23 and the wrapped edges" in err


def test_the_glider_travels_down_and_right(cli):
    _, out, _ = cli("--pattern glider --size 50 --at 1,1 --generations 100 --output -")
    assert Board.from_text(out).live_cells() == {(26, 27), (27, 28), (28, 26), (28, 27), (28, 28)}


def test_a_saved_board_continues_where_it_stopped(cli):
    start = "--size 20x11 --seed 1 --density 0.4 --rule highlife --wrap"
    assert cli(f"{start} --generations 5 --output a.rle") == (0, "", "")
    assert cli("--pattern a.rle --generations 6 --output -") == cli(
        f"{start} --generations 11 --output -"
    )


def test_converting_keeps_the_credit_and_warns_of_losses(cli, tmp_path):
    (tmp_path / "a.rle").write_text("#N Row\n#O Me\n#C Hi\nx = 3, y = 1, rule = B2/S\n3o!")
    code, _, err = cli("--pattern a.rle --output a.cells")
    assert (code, err.count("\n")) == (0, 1)
    assert "warning: a .cells file loses the rule B2/S" in err
    assert (tmp_path / "a.cells").read_text() == "!Name: Row\n!Author: Me\n!Hi\nOOO\n"


def test_picture_flags(cli):
    cli("--pattern blinker --size 5 --cell-size 20 --interval 70 --explain --output a.GIF")
    with Image.open("a.GIF") as image:
        assert (image.n_frames, image.info["duration"]) == (2, 70)
        assert image.convert("RGB").getpixel((100, 100)) == GRAY
        assert len(image.getcolors()) > 3


def test_a_far_corner_gets_a_board_that_reaches_it(cli):
    _, out, _ = cli("--pattern block --at 70,80 --output -")
    assert min(Board.from_text(out).live_cells()) == (70, 80)


def test_analyze(cli):
    assert cli("--pattern diehard --analyze") == (0, "Died out at generation 130.\n", "")
    _, out, _ = cli("--pattern diehard --analyze --generations 9")
    assert "No verdict by generation 9" in out


def test_a_pattern_with_no_size_of_its_own_runs_on_the_plane(cli, tmp_path):
    assert cli("--pattern gosper-gun --analyze")[1] == "A gun with period 30, firing gliders.\n"
    assert "\n8 block\n6 glider\n" in cli("--pattern r-pentomino --census")[1]
    (tmp_path / "a.cells").write_text(".O\n..O\nOOO")
    for flags, rule in [("", "B3/S23"), ("--size 9", "B3/S23:P9,9"), ("--wrap", "B3/S23:T50,50")]:
        assert cli(f"--pattern a.cells {flags} --output a.rle") == (0, "", "")
        assert f"rule = {rule}\n" in (tmp_path / "a.rle").read_text()


def test_a_spaceship_between_edges_is_followed_to_its_end(cli):
    assert cli("--pattern glider --size 50 --census")[1] == (
        "Spaceship with period 4 since generation 0, moving down and right at c/4 diagonal, "
        "until it hits the edge. Still since generation 175. "
        "Life first touched the edge at generation 169.\n1 block\n"
    )
    assert cli("--pattern glider --size 50 --wrap --census")[1].endswith("diagonal.\n1 glider\n")


@pytest.mark.parametrize("name", ["g.csv", "g.png"])
def test_a_pattern_is_not_replaced_by_what_is_made_from_it(cli, tmp_path, name):
    (tmp_path / name).write_text("0,1,0\n0,0,1\n1,1,1\n")
    code, _, err = cli(f"--pattern {name} --output a.rle --output ./{name}")
    assert (code, "holds the pattern" in err) == (2, True)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["0,1,0\n0,0,1\n1,1,1\n"]


def test_a_chosen_rule_gets_past_an_unknown_name_but_not_past_more_states(cli, tmp_path):
    (tmp_path / "a.rle").write_text("x = 3, y = 1, rule = LeapLife:P3,3\n3o!")
    assert "--rule can say which to run" in cli("--pattern a.rle --output -")[2]
    assert cli("--pattern a.rle --rule life --generations 1 --output -")[1] == ".O.\n.O.\n.O.\n"
    (tmp_path / "a.rle").write_text("x = 3, y = 1, rule = B2/S/3\nABA!")
    assert "with more states" in cli("--pattern a.rle --rule life --output -")[2]


def test_dark_and_ages_reach_saved_pictures(cli):
    flags = "--pattern blinker --size 3 --cell-size 10 --dark --ages"
    cli(f"{flags} --generations 101 --output a.png")
    cli(f"{flags} --output a.gif")
    paper, newborn, oldest = (0x16, 0x16, 0x16), (0xFF, 0xF3, 0xB0), (0x55, 0x60, 0xC9)
    for picture in (frames_of("a.png")[0], frames_of("a.gif")[1]):
        assert colors_of_cells(picture, 3, 3, 10)[:2] == [
            [paper, newborn, paper],
            [paper, oldest, paper],
        ]


@pytest.mark.parametrize(("name", "frames"), [("gosper-gun", 30), ("simkin-gun", 120)])
def test_a_guns_gif_is_one_seamless_loop(tmp_path, name, frames):
    scene = Scene(freeze(Plane.from_pattern(load(name))))
    job = SaveJob(tmp_path / "a.gif", cell_size=2).as_a_loop(scene)
    assert job.generations == frames - 1
    replace(job, generations=frames).run(scene)
    first, *between, last = (each.tobytes() for each in frames_of(job.path))
    assert (first == last, first in between) == (True, False)


def test_census(cli):
    verdict = "Stabilizes at generation 148 with 28 cells; 2 gliders escape."
    left = "3 block\n2 glider\n1 ship\n"
    assert cli("--pattern b-heptomino --endless --census") == (0, f"{verdict}\n{left}", "")
    assert cli("--pattern xs6_696 --census")[1] == "Still since generation 0.\n1 beehive\n"


def test_a_soup_on_the_plane_is_the_board_with_that_seed(cli):
    cli("--size 16 --density 0.5 --seed 7 --endless --output a.mc")
    cells = Plane.from_pattern(load("a.mc")).live_cells()
    assert cells == Board.random(16, density=0.5, seed=7).live_cells()


def test_at_moves_a_saved_board_onto_the_plane(cli):
    cli("--pattern block --size 9 --generations 3 --output a.rle")
    cli("--pattern a.rle --endless --at 70,0 --output b.rle")
    plane = Plane.from_pattern(load("b.rle"))
    assert (min(plane.live_cells()), plane.generation) == ((70, 0), 3)


def test_step_serves_without_a_window_too(cli, tmp_path):
    (tmp_path / "mine.py").write_text("def flip(rows):\n    return [r[::-1] for r in rows[::1]]")
    flags = "--pattern block --size 3x2 --at 0,0 --step mine.py --generations 1 --output -"
    assert cli(flags) == (0, ".OO\n.OO\n", "")
    (tmp_path / "mine.py").write_text("def flip(rows):\n    return rows[len(rows)]")
    code, _, err = cli(flags)
    assert (code, "mine.py, line 2: IndexError" in err) == (1, True)


def test_running_out_of_memory_is_no_traceback(cli, monkeypatch):
    monkeypatch.setattr(Board, "random", Mock(side_effect=MemoryError))
    code, _, err = cli("--analyze")
    assert (code, "ran out of memory" in err) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize(
    ("line", "out", "err"),
    [
        ("--pattern block --analyze 2>&-", "Still since generation 0.\n", ""),
        ("--size 3 --density 0 --analyze 2>&-", "Died out at generation 0.\n", ""),
        ("--bogus 2>&-", "", ""),
        ("--bogus 2>/dev/full", "", ""),
        ("--list-patterns >&-", "", ""),
        ("--help | true", "", ""),
        ("--help >/dev/full", "", "life-turtle: input or output failed: .*No space.*\n"),
        ("--output - >/dev/full", "", "life-turtle: input or output failed: .*No space.*\n"),
    ],
)
@pytest.mark.sweep
def test_streams_that_are_closed_or_full(line, out, err):
    env, command = environment(PYTHONUNBUFFERED=None), f"'{sys.executable}' -m life_turtle {line}"
    result = subprocess.run(command, shell=True, env=env, capture_output=True, text=True)
    assert (result.stdout, result.returncode <= 2) == (out, True)
    assert re.fullmatch(err, result.stderr)


def test_list_patterns(cli):
    _, out, _ = cli("--list-patterns")
    assert len(out.splitlines()) == 25 + 5
    assert f"Guns\n  gosper-gun         {load('gosper-gun').comments[0]}" in out


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("--size 0", 2, "--size: width must be from 1 to 4096"),
        ("--size big", 2, "like 50 or 80x60"),
        ("--interval -1", 2, "--interval: it must be from 0"),
        *[(f"--density {bad}", 2, "from 0 to 1") for bad in ["2", "1/0", "nan", "5%x", "1e999"]],
        ("--seed x", 2, "whole number"),
        ("--rule B9/S", 2, "unsupported rule 'B9/S'"),
        ("--bogus", 2, "--bogus"),
        ("--at 1,1", 2, "add --pattern"),
        ("--pattern glider --at 1", 2, "like 1,1"),
        ("--pattern glider --seed 1", 2, "for a random board"),
        ("--pattern gosper-gun --size 20", 2, "at least 36x9"),
        ("--analyze --output -", 2, "don't go together"),
        ("--cell-size 3 --output a.rle", 2, "for pictures"),
        ("--output a.bmp", 2, ".rle, .cells, .mc, .gif, .png or .csv"),
        ("--dark --analyze", 2, "--dark is for the window, a .gif or a .png"),
        ("--forever --output a.gif", 2, "--forever is for the window"),
        ("--endless --wrap", 2, "don't go together"),
        ("--endless --pattern glider --size 9", 2, "has no size"),
        ("--endless --rule B0/S --analyze", 2, "empty space would come alive"),
        ("--check a.py --pattern glider", 2, "don't go together"),
        ("--step absent.py", 1, "absent.py: It can't be read"),
        ("--pattern gosper-gun --endless --generations 1099511627776 --output -", 1, "too much"),
        ("--size 4096 --cell-size 99 --output a.gif", 2, "too large"),
        ("--pattern glidr", 1, "did you mean 'glider'?"),
        ("--pattern .", 1, "is a folder"),
        ("--output nowhere/a.gif", 1, "there is no folder"),
    ],
)
def test_errors_are_short_and_name_the_cause(cli, arguments, code, cause):
    actual, out, err = cli(arguments)
    assert (actual, out) == (code, "")
    assert cause in err
    assert err.count("\n") <= 2


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_on_a_terminal_only(monkeypatch, terminal):
    stderr = io.StringIO()
    stderr.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    with progress.terminal_progress("Working"):
        report_progress(1, 4)
        eventually(lambda: "25%" in stderr.getvalue(), terminal)
    assert re.fullmatch(r"(Working: .*\r)+ +\r" if terminal else "", stderr.getvalue())


def test_version_and_help():
    assert python("-m", "life_turtle", "--version").stdout == f"life-turtle {__version__}\n"
    assert "examples:" in python("-m", "life_turtle", "--help").stdout


def test_the_public_names_and_saving_need_no_tkinter(tmp_path):
    script = (
        "from life_turtle import *; import sys; board = Board.random(); board.step();"
        "save(board, 'a.png'); print({'tkinter', 'turtle'} & set(sys.modules))"
    )
    assert python("-c", script, cwd=tmp_path).stdout == "set()\n"


def test_no_tkinter():
    script = "import runpy, sys; sys.modules['_tkinter'] = None; runpy.run_module"
    result = python("-c", f"{script}('life_turtle', run_name='__main__')")
    assert (result.returncode, result.stderr.count("\n")) == (1, 2)
    assert "python3-tk" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display():
    result = python("-m", "life_turtle", env=environment(DISPLAY=None))
    assert (result.returncode, result.stderr.count("\n")) == (1, 2)
    assert "--output" in result.stderr


def start(*flags, **options):
    command = [sys.executable, "-m", "life_turtle", *flags]
    return subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE, **options)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send SIGINT")
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", -15)])
def test_a_signal_during_an_export_leaves_only_the_old_file(tmp_path, name, code):
    (tmp_path / "a.gif").write_text("old")
    with start("--generations", "999999999", "--output", "a.gif", cwd=tmp_path) as process:
        while len(list(tmp_path.iterdir())) < 2 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(getattr(signal, name))
        assert (process.wait(30), process.stderr.read()) == (code, b"")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.gif", "old")]


def test_a_closed_pipe_is_no_error_message():
    with start("--size", "900", "--output", "-", stdout=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_number_of_generations_may_be_a_power(cli):
    flags = "--pattern blinker --size 3 --output - --generations"
    assert cli(f"{flags} 1e12") == cli(f"{flags} 2^40") == (0, "...\nOOO\n...\n", "")


def test_a_guns_census_names_it(cli):
    assert cli("--pattern gosper-gun --endless --census")[1].endswith("gliders.\n1 gosper-gun\n")


def test_importing_a_board_leaves_the_rest_unloaded():
    script = "import sys; from life_turtle import Board; Board().step(); print(*sys.modules)"
    loaded = python("-c", script).stdout
    assert not re.findall(
        r"life_turtle\.(?:analysis\.[^l]|files|checker|classroom|pictures|play|window)", loaded
    )

"""Checking whole programs, one at a time and a class at once."""

import json
import os
import sys

import pytest

from .commands import python
from .marking import life, marks_by_name, marks_for, report_on
from .programs import BEYOND_REACH, COUNT, HOMEWORK, INLINE, PADDED, RIGHT, TORUS, TUTORIAL, WRONG


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    sources = {name: each[0] for name, each in (RIGHT | WRONG).items()} | BEYOND_REACH
    return marks_by_name(tmp_path_factory.mktemp("marks"), sources, "--edges", "any")


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_is_right_for_its_own_edges(marks, name):
    row = marks[name]
    assert (row["verdict"], row["edges"], row["score"]) == ("right", RIGHT[name][1], "100"), row


@pytest.mark.slow
@pytest.mark.parametrize("name", BEYOND_REACH)
def test_what_cannot_be_followed_is_never_accused(marks, name):
    assert (marks[name]["verdict"], marks[name]["score"]) == ("unchecked", ""), marks[name]


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG)
def test_a_slip_is_named_and_its_line_found(marks, name):
    row, (_, cause, line) = marks[name], WRONG[name]
    if name == "dropped":
        assert (row["verdict"], row["cause"], row["lines"]) == ("unchecked", cause, "")
        return
    assert (row["verdict"], row["cause"]) == ("wrong", cause), row
    assert row["score"] == "80"
    # A stale buffer can be mended where it is read, or on the next line, where it is swapped.
    assert int(row["lines"].split()[0]) in ((line, line + 1) if name == "stale" else (line,)), row


def test_padding_is_not_taken_for_other_edges(tmp_path):
    assert report_on(tmp_path, PADDED)[1].startswith("mine.py: unchecked")


def test_the_learner_is_shown_the_spot_but_not_the_answer(tmp_path):
    source = WRONG["assigned"][0]
    code, words = report_on(tmp_path, source)
    assert code == 1
    assert words.startswith("mine.py: next_generation is wrong: every cell comes out dead")
    assert "line 9: n = grid[r + dr][c + dc] start" in words
    assert "+=" not in words
    assert (tmp_path / "mine.py").read_text() == source


def test_a_torus_is_not_called_wrong(tmp_path):
    code, words = report_on(tmp_path, TORUS)
    assert (code, "is right for wrapped edges" in words, "is wrong" in words) == (1, True, False)
    assert [report_on(tmp_path, TORUS, *f)[0] for f in (["--wrap"], ["--edges", "wrap"])] == [0, 0]


def test_homework_must_work_on_one_row_but_a_program_only_on_its_own_boards(tmp_path):
    source = HOMEWORK.replace("len(grid), len(grid[0])", "len(grid), len(grid[1])")
    assert "just one or two rows" in report_on(tmp_path, source)[1]
    loop = "grid = [[0] * 9 for _ in range(7)]\nwhile True:\n    grid = next_generation(grid)\n"
    code, words = report_on(tmp_path, source + loop)
    assert (code, "On a board of 1 row of 5 it goes wrong." in words) == (0, True)


@pytest.mark.slow
def test_naming_the_step_settles_a_doubt(tmp_path):
    other = HOMEWORK.replace("next_generation", "next_try").replace("n == 3", "n == 4")
    source = HOMEWORK + other[other.index("def next_try") :]
    assert "The step may be next_generation or next_try" in report_on(tmp_path, source)[1]
    assert report_on(tmp_path, source, spec="mine.py:next_generation")[0] == 0
    assert "next_try is wrong" in report_on(tmp_path, source, spec="m*.py:next_try")[1]
    assert "no function called absent" in report_on(tmp_path, source, spec="mine.py:absent")[1]
    assert report_on(tmp_path, RIGHT["cell_objects"][0], spec="mine.py:World.advance")[0] == 0


def test_using_settles_the_rest(tmp_path):
    source = BEYOND_REACH["rule_as_argument"]
    assert "unchecked" in report_on(tmp_path, source)[1]
    assert report_on(tmp_path, source, "--using", "next_generation(cells, [3])")[0] == 0
    assert (
        "4 neighbors is born"
        in report_on(tmp_path, source, "--using", "next_generation(cells, [4])")[1]
    )
    assert "unchecked" in report_on(tmp_path, source, "--using", "misspelled(cells)")[1]
    assert report_on(tmp_path, TUTORIAL, "--using", "life = cells; update_life(); life")[0] == 0
    assert life(tmp_path, "--check", "mine.py", "--using", "x = 1").returncode == 2


def test_a_notebook_is_told_by_its_cells(tmp_path):
    texts = ["%matplotlib inline\n!pip install x", "x = 1", WRONG["rule"][0]]
    cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in texts]
    (tmp_path / "life.ipynb").write_text(json.dumps({"cells": cells}))
    assert "line 18 of code cell 3" in " ".join(
        life(tmp_path, "--check", "life.ipynb").stdout.split()
    )


def test_a_program_changes_nothing_on_the_machine(tmp_path):
    (tmp_path / "precious.txt").write_text("keep")
    (tmp_path / "random.py").write_text("raise SystemExit('the wrong random')")
    harm = f"""
import os, shutil, pathlib, random, socket, sqlite3, subprocess, multiprocessing
open("precious.txt", "w").write("lost")
pathlib.Path("precious.txt").write_text("lost")
os.open("precious.txt", os.O_WRONLY | os.O_TRUNC)
os.remove("precious.txt")
pathlib.Path("precious.txt").unlink()
os.rename("precious.txt", "moved.txt")
shutil.copy("precious.txt", "copy.txt")
os.makedirs("new/folder")
sqlite3.connect("new.db").execute("create table t (x)")
os.system("echo > made.txt")
os.popen("echo > made.txt").read()
subprocess.run([{sys.executable!r}, "-c", "open('made.txt', 'w')"])
multiprocessing.Process(target=print).start()
try:
    socket.socket()
except PermissionError:
    THREE = 3
print("█" * 10**7)
hog = [0] * 10**10
"""
    assert report_on(tmp_path, harm + HOMEWORK.replace("n == 3", "n == THREE"))[0] == 0
    assert sorted(os.listdir(tmp_path)) == ["mine.py", "precious.txt", "random.py"]  # noqa: PTH208
    assert (tmp_path / "precious.txt").read_text() == "keep"


@pytest.mark.slow
def test_a_class_as_a_course_system_exports_it(tmp_path):
    main = "from rules import *\ngrid = [[0] * 9 for _ in range(9)]\ngrid = next_generation(grid)\n"
    files = {
        "a[1].py": HOMEWORK,
        "ann/main.py": main,
        "ann/rules.py": WRONG["rule"][0],
        "ann/test_rules.py": "import rules",
        "bob.py": "from bobs_helper import next_generation",
        "bobs_helper.py": HOMEWORK,
        "cy/essay.txt": "Life is hard.",
        "__MACOSX/._bob.py": "",
        "dies.py": "import os\ndef step(grid): os._exit(3)",
        "loops.py": "def step(grid):\n    while grid: pass",
        "syntax.py": "\ndef step(g)",
    }
    rows, result = marks_for(tmp_path, files)
    assert {name: (row["verdict"], row["lines"]) for name, row in rows.items()} == {
        "a[1].py": ("right", ""),
        "ann/main.py": ("wrong", "18"),
        "bobs_helper.py": ("right", ""),
        "syntax.py": ("wrong", "2"),
        **dict.fromkeys(["bob.py", "cy", "dies.py", "loops.py"], ("unchecked", "")),
    }
    assert "Look at line 18 of rules.py." in rows["ann/main.py"]["summary"]
    assert "can't read line 2" in rows["syntax.py"]["summary"]
    assert "8 submissions: 2 right, 2 wrong, 4 unchecked." in result.stdout
    assert "Commonest mistakes: following another rule (1); writing" in result.stdout
    assert (result.returncode, life(tmp_path, "--check", "class/a[1].py").returncode) == (1, 0)


@pytest.mark.parametrize(
    ("source", "size"), [(HOMEWORK, "50"), (TUTORIAL, "20"), (INLINE, "14x10")]
)
@pytest.mark.sweep
def test_step_runs_a_whole_program_at_its_own_size(tmp_path, source, size):
    (tmp_path / "mine.py").write_text(source)
    flags = ["--seed", 1, "--generations", 5, "--output", "-"]
    theirs = life(tmp_path, "--step", "mine.py", *flags)
    assert (theirs.stdout, theirs.stderr) == (life(tmp_path, "--size", size, *flags).stdout, "")


@pytest.mark.slow
def test_a_board_too_small_to_show_the_rule_proves_nothing(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def play(cells, generations):\n"
        "    for _ in range(generations):\n"
        "        cells = [[int((n := around(cells, r, c)) == 4 or (n == 2 and alive))\n"
        "                  for c, alive in enumerate(row)] for r, row in enumerate(cells)]\n"
        f"    return cells\n{COUNT}print(play([[0, 1, 0]] * 3, 7))\n"
    )
    words = python("-m", "life_turtle", "--check", tmp_path / "mine.py").stdout.split()
    assert "is wrong: a dead cell with 4 neighbors is born" in " ".join(words)

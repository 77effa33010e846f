"""What is seen of a step, how certain that is, and what is said to a beginner."""

import json
import signal
import subprocess
import sys
from contextlib import suppress
from textwrap import indent

import pytest

from life_turtle import check
from life_turtle.checker.run import guard
from life_turtle.checker.run.source import THIS_PYTHON

from .beginners import MISTAKES, WITH_HELPER
from .commands import environment
from .desktop import eventually
from .learners import stepping
from .marking import life, marks_by_name, report_on, write_files
from .programs import BEYOND_REACH, COUNT, HOMEWORK, SOUP, TORUS, TUTORIAL, WRONG

PLAYED = HOMEWORK + SOUP
LOOP = "for _ in range(9):\n    print(grid)\n    grid = next_generation(grid)\n"
TWO_PASSES = """
import random
class Cell:
    def __init__(self):
        self.on, self.near = random.random() < 0.4, 0
cells = [[Cell() for _ in range(9)] for _ in range(9)]
def tally():
    for y in range(9):
        for x in range(9):
            block = [c for row in cells[max(y - 1, 0):y + 2] for c in row[max(x - 1, 0):x + 2]]
            cells[y][x].near = sum(c.on for c in block) - cells[y][x].on
def apply():
    for row in cells:
        for c in row:
            c.on = c.near == 3 or (c.on and c.near == 2)
"""
KEEPS_COUNTS = (
    BEYOND_REACH["keeps_counts"].replace("N = 12", "N = 16")
    + """
import random
for _ in range(140):
    flip(random.randrange(N), random.randrange(N))
while True:
    step()
"""
)
# A dead cell goes by the count of the live one before it, so most boards make it crash.
FILLS_A_SPARE_BOARD = """
class Game:
    def __init__(self):
        self.cells = [[int((r + 1) * (c + 1) % 3 == 1) for c in range(8)] for r in range(8)]
        self.spare = [[0] * 8 for _ in range(8)]
    def survives(self, r, c):
        self.n = sum(sum(row[max(c - 1, 0):c + 2]) for row in self.cells[max(r - 1, 0):r + 2]) - 1
        return self.n >= 2
    def next_board(self):
        for r in range(8):
            for c in range(8):
                if self.cells[r][c] == 1:
                    self.spare[r][c] = int(self.survives(r, c))
                elif self.n == 3:
                    self.spare[r][c] = 1
game = Game()
"""
# NumPy 2 has no `itemset`, so no cell ever gets the value that means alive.
NEEDS_AN_OLDER_LIBRARY = """
import numpy
grid = numpy.zeros((9, 9), int)
def step():
    global grid
    new = grid.copy()
    for r in range(1, 8):
        for c in range(1, 8):
            n = list(grid[r - 1:r + 2, c - 1:c + 2].flat).count(200) - (grid[r, c] == 200)
            if n == 3 or (n == 2 and grid[r, c] == 200):
                new.itemset((r, c), 200)
    grid = new
grid.itemset((1, 1), 200)
step()
"""
# It counts around the corner of the board for every cell, so on most boards nothing changes.
COUNTS_ONE_PLACE = """
board, spare = ([[0] * 20 for _ in range(20)] for _ in range(2))
def update():
    for r in range(20):
        for c in range(20):
            n = sum(board[a][b] for a in (-1, 1) for b in (-1, 1))
            spare[r][c] = int(n == 3 or (n == 2 and board[r][c] == 1))
    board[:] = [row[:] for row in spare]
board[5][4:7] = [1, 1, 1]
while True:
    update()
"""
RULE_IN_VARIABLES = """
import random
def around(g, r, c):
    return sum(sum(row[max(c - 1, 0):c + 2]) for row in g[max(r - 1, 0):r + 2]) - g[r][c]
def fate(g, r, c):
    stays, born = range(2, 4), 3
    return int(around(g, r, c) in stays) if g[r][c] else int(around(g, r, c) == born)
def calc_next_gen(g):
    new = g.copy()
    for r in range(len(g)):
        for c in range(len(g)):
            new[r][c] = fate(g, r, c)
    return new
grid = [[random.randint(0, 1) for c in range(60)] for r in range(60)]
while True:
    grid = calc_next_gen(grid)
"""
RETURNS_THE_INSIDE = HOMEWORK.replace("return new", "return [row[1:-1] for row in new[1:-1]]")
# The deaths are worked out from the list of live cells, and are only half of a generation.
LISTS_THE_DEATHS = """
live = {(2, 2), (3, 3), (4, 1), (4, 3), (4, 2)}
def near(cell):
    return {(cell[0] + a, cell[1] + b) for a in (-1, 0, 1) for b in (-1, 0, 1)} - {cell}
def doomed():
    return {cell for cell in live if len(near(cell) & live) not in (2, 3)}
while True:
    born = {c for cell in live for c in near(cell) if len(near(c) & live) >= 3}
    live = live - doomed() | born
"""


CASES = {
    "sample_beside_a_stub": (
        PLAYED.replace("next_generation", "sample")
        + "def next_generation(grid):\n    return grid\n"
        + LOOP,
        "wrong",
    ),
    "exits_when_still": (
        PLAYED.replace("    return new", "    if new == grid:\n        exit()\n    return new")
        + LOOP,
        "right",
    ),
    "gives_none_once_empty": (
        PLAYED.replace(
            "    height, width",
            "    if not any(map(any, grid)):\n        return None\n    height, width",
        )
        + LOOP,
        "right",
    ),
    "refuses_thin_boards": (
        HOMEWORK.replace(
            "    new = ", "    if min(height, width) < 3:\n        raise ValueError\n    new = "
        ),
        "unchecked",
    ),
    "waits_to_be_started": (
        PLAYED + "on = False\ndef update():\n    global grid\n    if not on:\n        return\n"
        "    grid = [[int(count(grid, r, c) in (3, 3 - grid[r][c])) for c in range(14)] for r in range(10)]\n"
        "del next_generation\nwhile True:\n    if input('> ') == 'go':\n        on = True\n    update()\n",
        "unchecked",
    ),
    "strays_only_in_its_own_run": (
        PLAYED.replace("    return new", "    new[2][2] ^= noise\n    return new")
        + "for _ in range(9):\n    noise = 1\n    grid = next_generation(grid)\n    noise = 0\n",
        "unchecked",
    ),
    "minus_one_on_a_small_board": (
        HOMEWORK.replace("0 <= r + dr", "r + dr")
        + "grid = [[0, 1, 1, 1, 0]] + [[0] * 5 for _ in range(4)]\n"
        + LOOP,
        "wrong",
    ),
    "two_passes": (TWO_PASSES + "while True:\n    tally()\n    apply()\n", "right"),
    "two_passes_on_buttons": (TWO_PASSES, "unchecked"),
    "counts_kept": (KEEPS_COUNTS, "unchecked"),
    "newlines": (
        f"{COUNT}rows = ['......\\n', '.###..\\n', '......\\n', '......\\n']\ndef step(g):\n"
        "    return [''.join('#' if around(g, y, x, '#') in ((2, 3) if c == '#' else (3,)) else '.' for x, c in enumerate(r[:-1])) + '\\n' for y, r in enumerate(g)]\n"
        "while True:\n    rows = step(rows)\n",
        "unchecked",
    ),
    "cylinder": (
        HOMEWORK.replace(" and 0 <= c + dc < len(grid[0])", "").replace(
            "[c + dc]", "[(c + dc) % len(grid[0])]"
        ),
        "unchecked",
    ),
    "expects_padding": (RETURNS_THE_INSIDE, "unchecked"),
    "lists_the_deaths": (LISTS_THE_DEATHS, "unchecked"),
    "compares_an_event": (
        "from pygame import QUIT, event\n"
        + HOMEWORK.replace("n == 2", "n == 1").replace(
            "    return new", "    for e in event.get():\n        e.type == QUIT\n    return new"
        ),
        "wrong",
    ),
    "fills_a_spare_board": (FILLS_A_SPARE_BOARD, "unchecked"),
    "needs_an_older_library": (NEEDS_AN_OLDER_LIBRARY, "unchecked"),
    "in_a_coroutine": (SOUP + "async def page():\n" + indent(HOMEWORK + LOOP, "    "), "unchecked"),
    "size_from_the_window": (
        TUTORIAL.replace("n = 20", "n = screen.window_height() // 50\nassert n == 20 or oops"),
        "right",
    ),
    "tk_variable": (
        "import tkinter as tk\nborn = tk.IntVar(value=3)\n"
        + HOMEWORK.replace("n == 3", "n == born.get()"),
        "unchecked",
    ),
    "tk_option_and_attribute": (
        "import tkinter as tk\nclass App(tk.Canvas):\n    def __init__(self):\n        self.width = 3\n"
        "        super().__init__(width=300)\nTHREE = App().width\n"
        + HOMEWORK.replace("n == 3", "n == THREE"),
        "right",
    ),
    "temporary_file": (
        "import tempfile\n"
        + HOMEWORK.replace(
            "    return new",
            "    with tempfile.TemporaryFile('w+') as f:\n        f.write(repr(new)), f.seek(0)\n        return eval(f.read())",
        ),
        "right",
    ),
    "pool": (
        "import multiprocessing\n"
        + HOMEWORK.replace(
            "    return new",
            "    with multiprocessing.Pool() as p:\n        return p.map(list, new)",
        ),
        "unchecked",
    ),
    "blocks": ("import queue\nqueue.Queue().get()\n" + HOMEWORK, "unchecked"),
    "runs_long": ("n = 0\nwhile n < 10**12:\n    n += 1\n" + HOMEWORK, "unchecked"),
    "python_2": (HOMEWORK + 'print "done"\n', "unchecked"),
    "python_2_names": (HOMEWORK.replace("c in range", "c in xrange"), "unchecked"),
}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    sources = {name: each[0] for name, each in CASES.items()}
    return marks_by_name(tmp_path_factory.mktemp("cases"), sources, "--edges", "any")


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_nothing_accuses_that_rests_on_a_guess(marks, name):
    assert marks[name]["verdict"] == CASES[name][1], marks[name]


@pytest.fixture(scope="module")
def beginners(tmp_path_factory):
    sources = {name: source for name, (source, _) in MISTAKES.items()}
    folder = tmp_path_factory.mktemp("beginners")
    return marks_by_name(folder, sources, "--size", "any", spec="class:next_generation")


@pytest.mark.slow
@pytest.mark.parametrize("name", MISTAKES)
def test_a_beginners_mistake_is_wrong_and_its_line_comes_first(beginners, name):
    row = beginners[name]
    assert (row["verdict"], row["score"]) == ("wrong", "80"), row
    assert int(row["lines"].split()[0]) in MISTAKES[name][1], row


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("print_for_return", "it returned nothing"),
        ("return_in_the_loop", "it returned 1 row of 3 for a board of 3 rows of 3"),
        (
            "off_the_end",
            f"in {THIS_PYTHON}, line 15 raised IndexError (list index out of range), with cells holding 3 rows of 3, y = 0, dy = 0, x = 2 and dx = 1.",
        ),
        ("skips_row_zero", "only cells near the edges come out wrong"),
        ("never_dies", "a live cell with 0, 1, 4, 5, 6, 7 or 8 neighbors survives"),
        ("no_colon", f"{THIS_PYTHON} can't read line 22"),
    ],
)
@pytest.mark.sweep
def test_it_says_what_it_saw(tmp_path, name, words):
    assert words in report_on(tmp_path, MISTAKES[name][0])[1]


def test_a_spare_board_is_not_filled_if_that_would_change_the_edges(tmp_path):
    source = (
        f"import random\n{COUNT}BLANK = [[0] * 9 for _ in range(9)]\n"
        "grid = [[random.randrange(2) for _ in range(9)] for _ in range(9)]\n"
        "while True:\n    new = [row[:] for row in BLANK]\n"
        "    for r in range(1, 8):\n        for c in range(1, 8):\n"
        "            new[r][c] = int(around(grid, r, c) in (3 - grid[r][c], 3))\n    grid = new\n"
    )
    assert "right for a dead border" in report_on(tmp_path, source, "--edges", "any")[1]


@pytest.mark.parametrize("test", ["dr == 0 and dc == 2", "(dr, dc) == [0, 0]"])
@pytest.mark.slow
def test_a_test_that_is_never_true_is_not_made_up_for(tmp_path, test):
    words = report_on(tmp_path, HOMEWORK.replace("dr == 0 and dc == 0", test))[1]
    assert "is wrong" in words
    assert "return n" not in words


def test_a_line_is_not_said_to_need_changing_if_one_is_missing_after_it(tmp_path):
    words = report_on(tmp_path, HOMEWORK.replace("    return new\n", ""))[1]
    assert "Adding a line after line 19 makes the step right." in words


def test_the_steps_to_the_eight_neighbors_are_not_taken_for_a_board(tmp_path):
    source = (
        "STEPS = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]\n"
        "def step():\n    for r in range(8):\n        for c in range(8):\n"
        "            n = sum(r + a == c + b for a, b in STEPS)\n"
        "            print(n == 3 or (n == 2 and r == c))\nstep()\n"
    )
    assert "We didn't find a way to give it a board" in report_on(tmp_path, source)[1]


@pytest.mark.slow
def test_two_mistakes_are_both_found_and_neither_answer_is_shown(tmp_path):
    source = WITH_HELPER.replace("r >= 0", "r > 0").replace("neighbors == 2", "neighbors == 1")
    words = report_on(tmp_path, source)[1]
    assert "Look at line 7 and line 18." in words
    assert [each for each in ("r >= 0", "neighbors == 2", "^") if each in words] == []


@pytest.mark.slow
def test_an_edit_must_pass_the_whole_check(tmp_path):
    """The second mistake shows only on a board of one row, which no quick trial has."""
    source = WRONG["rule"][0].replace("    return new", "    return new if height > 1 else grid[9]")
    words = report_on(tmp_path, source, "--size", "any")[1]
    assert "makes the step right" not in words
    assert "is wrong" in words


def test_a_step_in_place_is_found_though_its_rule_is_in_variables(tmp_path):
    assert "new values of some neighbors" in report_on(tmp_path, RULE_IN_VARIABLES)[1]


@pytest.mark.slow
def test_naming_a_step_does_not_confirm_how_we_read_it(tmp_path):
    code, said = report_on(tmp_path, COUNTS_ONE_PLACE, spec="mine.py:update")
    assert code == 1 and "update: unchecked" in said


@pytest.mark.slow
def test_a_large_board_is_cleared_around_the_wrong_cell():
    report = check(stepping(new=list), size=200)
    assert report.cause == "in-place"
    assert report.board.population <= 4


def test_expected_is_under_the_edges_that_were_asked_for():
    namespace = {}
    exec(TORUS.replace("n == 3", "n == 4"), namespace)
    report = check(namespace["next_generation"])
    assert (report.cause, report.board.wrap, "wrap around" in str(report)) == (
        "other-rule",
        False,
        False,
    )


@pytest.mark.slow
def test_right_says_its_scope(tmp_path):
    words = report_on(tmp_path, TUTORIAL)[1]
    assert words == "mine.py: update_life is right for clipped edges, on a board of 20×20."
    assert report_on(tmp_path, HOMEWORK, "--size", "10x2")[0] == 0
    assert "is wrong" in report_on(tmp_path, WRONG["rule"][0], "--size", "10x2")[1]


@pytest.mark.slow
def test_copies_of_a_file_get_the_same_report(tmp_path):
    source = "import random, time\nrandom.seed(time.time())\nrandom.seed()\n" + WRONG["copy"][0]
    rows = marks_by_name(tmp_path, dict.fromkeys("abc", source))
    assert len({(row["lines"], row["summary"], row["score"]) for row in rows.values()}) == 1


@pytest.mark.parametrize("version", [3, 4])
def test_a_notebook_runs_as_it_would_in_jupyter(tmp_path, version):
    spoiler = "\ndef count(*_): return 0"
    texts = [
        "import asyncio\nawait asyncio.sleep(0)\nTHREE = 3",
        "count?\nt = %timeit -o len([])\n" + HOMEWORK.replace("n == 3", "n == THREE"),
        *(magic + spoiler for magic in ("%%writefile old.py", "%%markdown", "%%script false")),
    ]
    cells = [{"cell_type": "code", "input" if version == 3 else "source": each} for each in texts]
    notebook = {"worksheets": [{"cells": cells}]} if version == 3 else {"cells": cells}
    write_files(tmp_path, {"life.ipynb": json.dumps(notebook)})
    assert life(tmp_path, "--check", "life.ipynb").returncode == 0


def test_the_guard_refuses_by_kind(tmp_path):
    harm = """
import os, importlib
def each_way():
    yield lambda: os.link("mine.py", "linked.py")
    yield lambda: os.symlink("mine.py", "linked.py")
    yield lambda: importlib.import_module("readline").write_history_file("history")
    yield lambda: __import__("readline").write_history_file("history")
    yield lambda: importlib.import_module("sqlite3").connect(":memory:").execute("VACUUM INTO 'a.db'")
    yield lambda: __import__("shelve").open("shelf")
    yield lambda: os.chmod("mine.py", 0)
    yield lambda: os.rename(__import__("tempfile").mkstemp()[1], "moved")
for way in each_way():
    try:
        way()
    except Exception:
        pass
"""
    assert report_on(tmp_path, harm + HOMEWORK)[0] == 0
    assert [each.name for each in tmp_path.iterdir()] == ["mine.py"]
    assert (tmp_path / "mine.py").stat().st_mode & 0o400


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limits")
def test_a_limit_that_the_system_refuses_stops_nothing(monkeypatch):
    asked = []

    def refuse(kind, limits):
        asked.append(limits[0])
        raise ValueError("current limit exceeds maximum limit")

    monkeypatch.setattr("resource.setrlimit", refuse)
    guard._limit_memory()
    assert asked == [guard.MOST_BYTES, 0]
    assert guard.MOST_BYTES < 700 * 10**6


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.sweep
def test_the_worker_ends_with_its_parent(tmp_path, ending):
    write_files(tmp_path, {"mine.py": HOMEWORK})
    command = [sys.executable, "-m", "life_turtle", "--step", "mine.py", "--output", "-"]
    with subprocess.Popen(
        [*command, "--generations", "999999"], cwd=tmp_path, env=environment()
    ) as parent:

        def workers():
            with open(f"/proc/{parent.pid}/task/{parent.pid}/children") as file:  # noqa: PTH123
                return file.read().split()

        eventually(lambda: len(workers()), 1)
        (worker,) = workers()
        parent.send_signal(getattr(signal, ending))

    def is_alive():
        with suppress(OSError), open(f"/proc/{worker}/stat") as file:  # noqa: PTH123
            return file.read().rpartition(")")[2].split()[0] != "Z"
        return False

    eventually(is_alive, False)

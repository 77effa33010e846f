"""What the program's own run does comes first. In all of these, the step itself is right."""

import json
import os

import pytest

from life_turtle.checker.run import tk
from life_turtle.checker.run.source import THIS_PYTHON

from .commands import environment, python
from .marking import life, marks_by_name, rows_of, write_files
from .programs import HOMEWORK, SOUP, TUTORIAL

START = HOMEWORK + SOUP
SHOW = START + "def show(grid):\n    for row in grid:\n        print(*row)\n"
LOOP = "for _ in range(9):\n    show(grid)\n    grid = next_generation(grid)\n"
TK = (
    START
    + """import tkinter as tk
root = tk.Tk()
canvas = tk.Canvas(root, bg="white")
def tick():
    grid[:] = next_generation(grid)
    canvas.delete("all")
    for r, row in enumerate(grid):
        for c in (c for c, alive in enumerate(row) if alive):
            canvas.create_oval(c, r, c + 1, r + 1, fill="SteelBlue3")
    root.after(99, tick)
root.bind("<space>", print)
tick()
root.mainloop()
"""
)
HIDDEN = TUTORIAL.replace("n = 20", "turtle.tracer(0)\nn = 20")
ON_A_KEY = TUTORIAL.replace("update_life()\nturtle", "screen.onkey(update_life, 'space')\nturtle")

# The program, and then its verdict and cause, and some words of its report.
CASES = {
    "played": (SHOW + LOOP, "right", "", "next_generation is right"),
    "tk": (TK, "right", "", "is right"),
    "turtle": (HIDDEN, "right", "", "update_life is right"),
    "timed": (START + "import time\nfor _ in range(9):\n    time.time(), next_generation(grid)\n", "right", "", ""),
    "seeded": ("import random\nrandom.seed(1, version=2)\n" + SHOW + LOOP, "right", "", "is right"),
    "imports_what_imports_subprocess": ("from unittest.mock import Mock\nTHREE = Mock(return_value=3)()\n" + SHOW.replace("== 3", "== THREE") + LOOP, "right", "", "is right"),
    "reaches_for_tk": (TUTORIAL.replace("n = 20", "screen.cv._rootwindow.resizable(0, 0)\nn = 20"), "right", "", "is right"),
    "has_a_table_of_commands": (SHOW + "DO = {'n': next_generation}\nwhile True:\n    show(grid)\n    grid = DO.get(input(), list)(grid)\n", "right", "", "is right"),
    "looks_for_a_file": (SHOW + "import glob\nglob.glob('*.cells')[0]\n" + LOOP, "unchecked", "crash", "other files"),
    "closes_at_the_end": (ON_A_KEY.replace("turtle.done()", "for _ in range(3):\n    update_life()\nscreen.bye()"), "right", "", "is right"),
    "closes_in_the_loop": (ON_A_KEY.replace("turtle.done()", "for _ in range(3):\n    update_life()\n    screen.bye()"), "wrong", "crash", "TclError"),
    "takes_the_event": (TK.replace("print)\ntick()", "tick)").replace("tick():", "tick(event=None):"), "right", "", "We didn't see"),
    "steps_in_a_thread": (START + "import threading\nthreading.Thread(target=next_generation, args=[grid]).start()\n", "right", "", "is right"),
    "stripes": (SHOW + "grid = [[0, 1, 0]] * 3\n" + LOOP, "right", "", ""),
    "long_caption": (START + LOOP.replace("show(grid)", "print('=' * 200)"), "right", "", ""),
    "waits_for_ctrl_c": (
        SHOW + "try:\n    while True:\n        print('Ready?')\nexcept KeyboardInterrupt:\n    pass\n" + LOOP,
        "unchecked", "never-called", "Did you mean that?",
    ),
    "dislikes_12": (SHOW + "grid[int(input('Row? '))][0] = 1\n" + LOOP, "unchecked", "crash", 'because we typed "12"'),
    "keeps_a_file": (
        SHOW + "open('b.txt', 'w').write('1')\nopen('b.txt')\n" + LOOP,
        "right", "", "We couldn't run it past line 27",
    ),
    "waits_for_a_key": (ON_A_KEY.replace("turtle.done", "screen.listen()\nturtle.done"), "right", "", "We didn't see"),
    "waits_in_a_loop": (ON_A_KEY.replace("turtle.done()", "screen.listen()\nwhile True:\n    screen.update()"), "right", "", "We didn't see"),
    "steps_the_start": (SHOW + LOOP.replace("grid = next", "new = next"), "unchecked", "dropped-result", "from the same board 4 times in a row. Did you mean that?"),
    "shows_the_start": (SHOW + "first = grid\n" + LOOP.replace("show(grid", "show(first"), "unchecked", "loop", "picture stayed"),
    "shows_a_goal": (
        SHOW + "goal = grid[::-1]\n" + LOOP.replace("show(grid", "show(goal"),
        "unchecked", "loop", "picture stayed",
    ),
    "never_called": (SHOW + "while True:\n    show(grid)\n    next_generation\n", "unchecked", "never-called", "without taking the step"),
    "one_row_many_times": (SHOW + "grid = [[0] * 8] * 8\ngrid[1][2] = 1\n" + LOOP, "unchecked", "shared-rows", "same list"),
    "text_cells": (
        SHOW.replace("grid[r + dr][c + dc]", "grid[r + dr][c + dc] == 1")
        + 'grid = [list(r) for r in ["00000", "01110", "00000", "00000"]]\n' + LOOP,
        "unchecked", "cell-values", "other values than 0 and 1",
    ),
    "misspelled": (SHOW + "shwo(grid)\n" + LOOP, "wrong", "crash", f"{THIS_PYTHON}, line 26 raised NameError"),
    "misspelled_after_a_star": ("from tkinter import *\n" + SHOW + "Tkk()\n" + LOOP, "wrong", "crash", "Tkk"),
    "misspelled_turtle": (TUTORIAL.replace(".dot(", ".dott("), "wrong", "crash", "dott"),
    "misspelled_tk": (TK.replace(".after", ".afer"), "wrong", "crash", "afer"),
    "bad_color": (TK.replace("SteelBlue3", "leafgreen"), "wrong", "crash", "unknown color name"),
    "bad_key": (TK.replace("<space>", "<Space>"), "wrong", "crash", "bad event type"),
    "delay_of_a_fraction": (TK.replace("99, tick", "1000 / 8, tick"), "wrong", "crash", "or an integer"),
    "shows_only_a_frame": (START + LOOP.replace("show(grid)", "print('|    |\\n' * 30)"), "right", "", ""),
    "typed_text": (SHOW + LOOP.replace("range(9)", "range(input())"), "wrong", "crash", "TypeError"),
    "typed_board": (SHOW + "grid = eval(input())\n" + LOOP, "unchecked", "crash", 'we typed "12"'),
    "calls_at_once": (TK.replace("99, tick", "99, tick()"), "right", "", ""),
    "loses_its_indent": (SHOW + "while True:\n    print('-')\ntry:\n    grid = next_generation(grid)\nexcept OSError:\n    pass\n", "unchecked", "never-called", "Did you mean that?"),
    "first_step_is_not_life": (SHOW.replace("    return new", "    new[2][2] ^= not started\n    return new") + "started = 0\ngrid = next_generation(grid)\nstarted = 1\n", "unchecked", "unknown", "didn't give the next generation"),
    "needs_another_python": (TUTORIAL.replace("n = 20", "import math\nturtle.Turtle().teleport(0, 0), math.fmax(1, 2), random.randint(0, 4 / 2)\nn = 20"), "unchecked", "crash", "another Python"),
}  # fmt: skip


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    return marks_by_name(
        tmp_path_factory.mktemp("runs"), {name: each[0] for name, each in CASES.items()}
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_its_own_run_is_told_as_it_was_seen(marks, name):
    row, (_, verdict, cause, words) = marks[name], CASES[name]
    assert (row["verdict"], row["cause"], words in row["summary"]) == (verdict, cause, True), row
    assert verdict == "wrong" or row["lines"] == ""


@pytest.mark.slow
def test_the_marks_are_the_same_without_tkinter(marks, tmp_path):
    folder, names = tmp_path, ["bad_color", "misspelled_tk", "misspelled_turtle", "tk", "turtle"]
    write_files(folder / "class", {f"a_{name}.py": CASES[name][0] for name in names})
    write_files(
        folder, {"lib/_tkinter.py": "raise ImportError", "lib/tkinter.py": "import _tkinter"}
    )
    env = environment()
    env["PYTHONPATH"] = os.pathsep.join([str(folder / "lib"), env["PYTHONPATH"]])
    python("-m", "life_turtle", "--check", "class", "--output", "bare.csv", cwd=folder, env=env)
    assert rows_of(folder / "bare.csv") == [marks[name] for name in names]


def test_a_cell_that_python_cant_read_is_reported(tmp_path):
    cells = [{"cell_type": "code", "source": each} for each in (HOMEWORK, "x = 1\nif x\n    pass")]
    write_files(tmp_path, {"life.ipynb": json.dumps({"cells": cells})})
    result = life(tmp_path, "--check", "life.ipynb")
    assert "can't read line 2 of code cell 2" in " ".join(result.stdout.split())


def test_our_colors_and_keys_are_those_of_the_real_tk(display):
    colors = ["light sea green", "SteelBlue3", "gray100", "#0f0", "leafgreen", "blue5", "#12345"]
    events = ["<space>", "<KeyPress-Up>", "<Control-q>", "<Button-1>", "<Space>", "<Key-up>"]
    code = (
        "import tkinter\nroot = tkinter.Tk()\n"
        f"for name in {colors + events}:\n"
        "    try: root.bind(name, id) if '<' in name else root.winfo_rgb(name)\n"
        "    except tkinter.TclError: print(name)\n"
    )
    refused = []
    for name in colors + events:
        try:
            (tk.check_event if "<" in name else tk.check_color)(name)
        except tk.TclError:
            refused.append(name)
    assert python("-c", code, env=display).stdout.splitlines() == refused

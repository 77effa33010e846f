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
    "reaches_for_tk": (TUTORIAL.replace("n = 20", "screen.cv._rootwindow.resizable(0, 0)\nn = 20"), "right", "", "is right"),
    "has_a_table_of_commands": (SHOW + "DO = {'n': next_generation}\nwhile True:\n    show(grid)\n    grid = DO.get(input(), list)(grid)\n", "right", "", "is right"),
    "looks_for_a_file": (SHOW + "import glob\nglob.glob('*.cells')[0]\n" + LOOP, "unchecked", "crash", "other files"),
    "closes_at_the_end": (ON_A_KEY.replace("turtle.done()", "for _ in range(3):\n    update_life()\nscreen.bye()"), "right", "", "is right"),
    "closes_in_the_loop": (ON_A_KEY.replace("turtle.done()", "for _ in range(3):\n    update_life()\n    screen.bye()"), "wrong", "crash", "TclError"),
    "key_gives_an_event": (TK.replace("print)\ntick()", "tick)"), "wrong", "crash", "give tick 1 argument"),
    "click_gives_x_and_y": (ON_A_KEY.replace("onkey(update_life, 'space')", "onclick(update_life)"), "wrong", "crash", "2 arguments"),
    "takes_the_event": (TK.replace("print)\ntick()", "tick)").replace("tick():", "tick(event=None):"), "right", "", "a key or a click"),
    "steps_in_a_thread": (START + "import threading\nthreading.Thread(target=next_generation, args=[grid]).start()\n", "right", "", "stood in for the module threading"),
    "nothing_dies": (
        SHOW + LOOP.replace("next_generation(grid)", "[list(map(max, *rows)) for rows in zip(grid, next_generation(grid))]"),
        "unchecked", "loop", "another board",
    ),
    "stripes": (SHOW + "grid = [[0, 1, 0]] * 3\n" + LOOP, "right", "", ""),
    "long_caption": (START + LOOP.replace("show(grid)", "print('=' * 200)"), "right", "", ""),
    "waits_for_ctrl_c": (
        SHOW + "try:\n    while True:\n        print('Ready?')\nexcept KeyboardInterrupt:\n    pass\n" + LOOP,
        "right", "", "",
    ),
    "dislikes_12": (SHOW + "grid[int(input('Row? '))][0] = 1\n" + LOOP, "right", "", ""),
    "keeps_a_file": (
        SHOW + "open('b.txt', 'w').write('1')\nopen('b.txt')\n" + LOOP,
        "right", "", "we discarded what it wrote to b.txt",
    ),
    "waits_for_a_key": (ON_A_KEY.replace("turtle.done", "screen.listen()\nturtle.done"), "right", "", "We didn't see"),
    "waits_in_a_loop": (ON_A_KEY.replace("turtle.done()", "screen.listen()\nwhile True:\n    screen.update()"), "right", "", "We didn't see"),
    "key_given_the_call": (ON_A_KEY.replace("update_life, 'space')", "update_life(), 'space')\nscreen.listen()").replace("screen.ontimer", "#"), "unchecked", "loop", "no timer set"),
    "never_cleared": (TUTORIAL.replace("    lifeturtle.clear()\n", ""), "right", "", "It clears nothing"),
    "steps_the_start": (SHOW + LOOP.replace("grid = next", "new = next"), "wrong", "dropped-result", "never moves on"),
    "shows_the_start": (SHOW + "first = grid\n" + LOOP.replace("show(grid", "show(first"), "wrong", "loop", "picture stayed"),
    "shows_a_goal": (
        SHOW + "goal = grid[::-1]\n" + LOOP.replace("show(grid", "show(goal"),
        "unchecked", "loop", "picture stayed",
    ),
    "never_called": (SHOW + "while True:\n    show(grid)\n    next_generation\n", "wrong", "never-called", "never takes the step"),
    "never_listens": (ON_A_KEY, "wrong", "never-called", "never gets to the step"),
    "never_updated": (TK.replace("    root.after(99, tick)\n", "").replace("tick()\nroot.mainloop", "while True:\n    tick"), "wrong", "loop", "picture stayed"),
    "one_row_many_times": (SHOW + "grid = [[0] * 8] * 8\ngrid[1][2] = 1\n" + LOOP, "wrong", "shared-rows", "same list"),
    "text_cells": (
        SHOW.replace("grid[r + dr][c + dc]", "grid[r + dr][c + dc] == 1")
        + 'grid = [list(r) for r in ["00000", "01110", "00000", "00000"]]\n' + LOOP,
        "wrong", "cell-values", "are '0' and '1'",
    ),
    "misspelled": (SHOW + "shwo(grid)\n" + LOOP, "wrong", "crash", f"{THIS_PYTHON}, line 26 raised NameError"),
    "misspelled_after_a_star": ("from tkinter import *\n" + SHOW + "Tkk()\n" + LOOP, "wrong", "crash", "Tkk"),
    "misspelled_turtle": (TUTORIAL.replace(".dot(", ".dott("), "wrong", "crash", "dott"),
    "misspelled_tk": (TK.replace(".after", ".afer"), "wrong", "crash", "afer"),
    "bad_color": (TK.replace("SteelBlue3", "leafgreen"), "wrong", "crash", "unknown color name"),
    "bad_key": (TK.replace("<space>", "<Space>"), "wrong", "crash", "bad event type"),
    "delay_of_a_fraction": (TK.replace("99, tick", "1000 / 8, tick"), "wrong", "crash", "or an integer"),
    "erased_at_once": (TK.replace("    root.after", "    canvas.delete('all')\n    root.after"), "unchecked", "loop", "no cell change"),
    "shows_only_a_frame": (START + LOOP.replace("show(grid)", "print('|    |\\n' * 30)"), "right", "", ""),
    "typed_text": (SHOW + LOOP.replace("range(9)", "range(input())"), "wrong", "crash", "TypeError"),
    "typed_board": (SHOW + "grid = eval(input())\n" + LOOP, "unchecked", "crash", 'we typed "12"'),
    "runs_once": (TK.replace("    root.after(99, tick)\n", "").replace("root.bind", "#"), "unchecked", "loop", "no timer set"),
    "calls_at_once": (TK.replace("99, tick", "99, tick()"), "unchecked", "loop", "inside the last one"),
    "mainloop_in_the_loop": (
        TK.replace("    root.after(99, tick)\n", "").replace("root.bind", "#").replace("tick()\nroot", "while True:\n    tick()\n    root"),
        "unchecked", "loop", "no timer set",
    ),
    "stepped_once": (SHOW + "grid = next_generation(grid)\nwhile True:\n    show(grid)\n", "unchecked", "never-called", "never takes"),
}  # fmt: skip


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("runs")


@pytest.fixture(scope="module")
def marks(folder):
    return marks_by_name(folder, {name: each[0] for name, each in CASES.items()})


@pytest.mark.parametrize("name", CASES)
def test_its_own_run_is_told_as_it_was_seen(marks, name):
    row, (_, verdict, cause, words) = marks[name], CASES[name]
    assert (row["verdict"], row["cause"], words in row["summary"]) == (verdict, cause, True), row


def test_the_marks_are_the_same_without_tkinter(marks, folder):
    write_files(
        folder, {"lib/_tkinter.py": "raise ImportError", "lib/tkinter.py": "import _tkinter"}
    )
    env = environment()
    env["PYTHONPATH"] = os.pathsep.join([str(folder / "lib"), env["PYTHONPATH"]])
    python("-m", "life_turtle", "--check", "class", "--output", "bare.csv", cwd=folder, env=env)
    assert rows_of(folder / "bare.csv") == list(marks.values())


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

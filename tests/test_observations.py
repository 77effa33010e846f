"""The program's own run as a second witness, and what is said to a beginner."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from textwrap import indent

import pytest

from life_turtle import check
from life_turtle.checker.run import guard

from .beginners import ALL_IN_ONE, MISTAKES, WITH_HELPER
from .desktop import eventually
from .learners import stepping
from .marking import life, marks_by_name, report_on, write_files
from .programs import BEYOND_REACH, COUNT, HOMEWORK, SOUP, TORUS, TUTORIAL, WRONG

PLAYED = HOMEWORK + SOUP
LOOP = "for _ in range(9):\n    print(grid)\n    grid = next_generation(grid)\n"
TURTLE = TUTORIAL.replace("    screen.update()", "    lifeturtle.dot(5)\n    screen.update()")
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
STORES_ITS_CHANGES_CROSSWISE = """
def next_generation(grid):
    changes = []
    for r in range(len(grid)):
        for c in range(len(grid)):
            n = count(grid, r, c)
            if grid[r][c] != (n == 3 or (n == 2 and grid[r][c] == 1)):
                changes.append((r, c, 1 - grid[r][c]))
    for change in changes:
        grid[change[1]][change[0]] = change[2]
    return grid
"""


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1


def case(source, verdict, cause="", at=""):
    return source, verdict, cause, str(line_of(source, at)) if at else ""


CASES = {
    "played": case(PLAYED + LOOP, "right"),
    "steps_the_start": case(
        PLAYED + LOOP.replace("grid = next", "new = next"), "wrong", "dropped-result", "new = next"
    ),
    "never_called": case(
        PLAYED + "while True:\n    print(grid)\n    next_generation \n",
        "wrong",
        "never-called",
        "next_generation \n",
    ),
    "one_row_many_times": case(
        HOMEWORK + "grid = [[0] * 8] * 8\ngrid[1][2] = 1\n" + LOOP,
        "wrong",
        "shared-rows",
        "grid = [[0] * 8]",
    ),
    "copied_back_crosswise": case(
        PLAYED.replace("14", "10")
        + LOOP.replace("next_generation(grid)", "[list(c) for c in zip(*next_generation(grid))]"),
        "wrong",
        "loop",
    ),
    "text_cells": case(
        HOMEWORK.replace("grid[r + dr][c + dc]", "grid[r + dr][c + dc] == 1")
        + 'grid = [list(r) for r in ["00000", "01110", "00000", "00000"]]\n'
        + LOOP,
        "wrong",
        "cell-values",
        "grid = [list",
    ),
    "crashes_first": case(PLAYED + "shwo(grid)\n" + LOOP, "wrong", "crash", "shwo"),
    "misspelled_turtle": case(TURTLE.replace(".dot(", ".dott("), "wrong", "crash", "dott"),
    "misspelled_after_a_star": case(
        "from turtle import *\n" + PLAYED + "pendwon()\n" + LOOP, "wrong", "crash", "pendwon"
    ),
    "misspelled_after_pygame": case(
        "from pygame import *\ninit(), QUIT\n" + PLAYED + "shwo()\n", "wrong", "crash", "shwo"
    ),
    "sample_beside_a_stub": case(
        PLAYED.replace("next_generation", "sample")
        + "def next_generation(grid):\n    return grid\n"
        + LOOP,
        "wrong",
        "no-change",
        "return grid\n",
    ),
    "half_that_kills_all": case(
        "def step(g):\n    return [[int(0 < r < 1 and g[r][c] == 3) for c in range(2)] for r in range(2)]\n",
        "wrong",
        "result",
        "return",
    ),
    "waits_for_a_key": case(
        "import pygame\n"
        + PLAYED
        + "while True:\n    new = next_generation(grid)\n    if pygame.key.get_pressed()[0]:\n        grid = new\n",
        "right",
    ),
    "exits_when_still": case(
        PLAYED.replace("    return new", "    if new == grid:\n        exit()\n    return new")
        + LOOP,
        "right",
    ),
    "strays_only_in_its_own_run": case(
        PLAYED.replace("    return new", "    new[2][2] ^= noise\n    return new")
        + "for _ in range(9):\n    noise = 1\n    grid = next_generation(grid)\n    noise = 0\n",
        "unchecked",
    ),
    "no_padding_for_naming_3": case(
        HOMEWORK.replace("0 <= r + dr", "r + dr")
        + "grid = [[0, 1, 1, 1, 0]] + [[0] * 5 for _ in range(4)]\n"
        + LOOP,
        "wrong",
        "negative-index",
        "if r + dr",
    ),
    "two_passes": case(TWO_PASSES + "while True:\n    tally()\n    apply()\n", "right"),
    "two_passes_on_buttons": case(TWO_PASSES, "right"),
    "counts_kept": case(KEEPS_COUNTS, "right"),
    "needs_setting_up": case(
        f"{COUNT}class Life:\n    def start(self, width, height):\n        self.g = [[0] * width for _ in range(height)]\n"
        "    def step(self):\n        g = self.g\n"
        "        self.g = [[int(around(g, y, x) == 3 or (c and around(g, y, x) == 2)) for x, c in enumerate(r)] for y, r in enumerate(g)]\n",
        "right",
    ),
    "newlines": case(
        f"{COUNT}rows = ['......\\n', '.###..\\n', '......\\n', '......\\n']\ndef step(g):\n"
        "    return [''.join('#' if around(g, y, x, '#') in ((2, 3) if c == '#' else (3,)) else '.' for x, c in enumerate(r[:-1])) + '\\n' for y, r in enumerate(g)]\n"
        "while True:\n    rows = step(rows)\n",
        "right",
    ),
    "cylinder": case(
        HOMEWORK.replace(" and 0 <= c + dc < len(grid[0])", "").replace(
            "[c + dc]", "[(c + dc) % len(grid[0])]"
        ),
        "unchecked",
    ),
    "expects_padding": case(RETURNS_THE_INSIDE, "unchecked"),
    "loses_its_border": case(
        RETURNS_THE_INSIDE + SOUP + LOOP.replace("9", "3"), "wrong", "result", "return [row"
    ),
    "lists_the_deaths": case(LISTS_THE_DEATHS, "wrong", "other-rule", "born ="),
    "lists_the_deaths_for_a_page": case(
        LISTS_THE_DEATHS.replace("while True:", "async def page(live):"), "unchecked"
    ),
    "copies_back_too_soon": case(
        HOMEWORK.replace("[[0] * width for _ in range(height)]", "[row[:] for row in grid]")
        .replace("            if n == 3", "            new[r][c] = 0\n            if n == 3")
        .replace(
            "    return new", "            grid = list(new)\n            pass\n    return new"
        ),
        "wrong",
        "unknown",
        "grid = list(new)",
    ),
    "compares_an_event": case(
        "from pygame import QUIT, event\n"
        + HOMEWORK.replace("n == 2", "n == 1").replace(
            "    return new", "    for e in event.get():\n        e.type == QUIT\n    return new"
        ),
        "wrong",
        "other-rule",
        "if n == 3",
    ),
    "fills_a_spare_board": case(FILLS_A_SPARE_BOARD, "unchecked"),
    "needs_an_older_library": case(NEEDS_AN_OLDER_LIBRARY, "unchecked"),
    "in_a_coroutine": case(
        SOUP + "async def page():\n" + indent(HOMEWORK + LOOP, "    "), "unchecked"
    ),
    "size_from_the_window": case(
        TURTLE.replace("n = 20", "n = screen.window_height() // 50\nassert n == 20 or oops"),
        "right",
    ),
    "tk_variable": case(
        "import tkinter as tk\nborn = tk.IntVar(tk.Tk(), value=3)\n"
        + HOMEWORK.replace("n == 3", "n == born.get()"),
        "right",
    ),
    "tk_option_and_attribute": case(
        "import tkinter as tk\nclass App(tk.Canvas):\n    def __init__(self):\n        self.width = 3\n"
        "        super().__init__(width=300)\nTHREE = App().width\n"
        + HOMEWORK.replace("n == 3", "n == THREE"),
        "right",
    ),
    "temporary_file": case(
        "import tempfile\n"
        + HOMEWORK.replace(
            "    return new",
            "    with tempfile.TemporaryFile('w+') as f:\n        f.write(repr(new)), f.seek(0)\n        return eval(f.read())",
        ),
        "right",
    ),
    "pool": case(
        "import multiprocessing\n"
        + HOMEWORK.replace(
            "    return new",
            "    with multiprocessing.Pool() as p:\n        return p.map(list, new)",
        ),
        "right",
    ),
    "blocks": case("import threading\nthreading.Event().wait()\n" + HOMEWORK, "right"),
    "runs_long": case("n = 0\nwhile n < 10**12:\n    n += 1\n" + HOMEWORK, "right"),
    "python_2": case(HOMEWORK + 'print "done"\n', "unchecked", "python-2", 'print "'),
    "python_2_names": case(
        HOMEWORK.replace("c in range", "c in xrange"), "unchecked", "python-2", "xrange"
    ),
    "never_cleared": case(
        TURTLE.replace("    lifeturtle.clear()\n", ""), "right", "", "lifeturtle.dot"
    ),
    "runs_once": case(
        TURTLE.replace("    screen.ontimer(update_life, 200)\n", "").replace(
            "update_life()\nturtle", "screen.ontimer(update_life, 9)\nturtle"
        ),
        "right",
        "",
        "screen.ontimer",
    ),
    "calls_at_once": case(
        TURTLE.replace("ontimer(update_life,", "ontimer(update_life(),"),
        "right",
        "",
        "screen.ontimer",
    ),
    "never_updated": case(
        TURTLE.replace("    screen.update()\n", "").replace("n = 20", "turtle.tracer(0)\nn = 20"),
        "right",
        "",
        "turtle.tracer",
    ),
    "good_turtle": case(TURTLE.replace("n = 20", "turtle.tracer(0)\nn = 20"), "right"),
}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    sources = {name: each[0] for name, each in CASES.items()}
    return marks_by_name(tmp_path_factory.mktemp("cases"), sources, "--edges", "any")


@pytest.mark.parametrize("name", CASES)
def test_both_witnesses_are_heard(marks, name):
    row = marks[name]
    assert (row["verdict"], row["cause"], row["lines"]) == CASES[name][1:], row


@pytest.fixture(scope="module")
def beginners(tmp_path_factory):
    sources = {name: source for name, (source, _) in MISTAKES.items()}
    folder = tmp_path_factory.mktemp("beginners")
    return marks_by_name(folder, sources, "--size", "any", spec="class:next_generation")


@pytest.mark.parametrize("name", MISTAKES)
def test_a_beginners_mistake_is_wrong_and_its_line_comes_first(beginners, name):
    row = beginners[name]
    assert row["verdict"] == "wrong"
    assert int(row["lines"].split()[0]) in MISTAKES[name][1], row


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("print_for_return", "it returned nothing"),
        ("return_in_the_loop", "it returned 1 row of 3 for a board of 3 rows of 3"),
        (
            "off_the_end",
            "Line 15 raised IndexError (list index out of range), with cells holding 3 rows of 3, y = 0, dy = 0, x = 2 and dx = 1.",
        ),
        ("skips_row_zero", "It missed the one"),
        ("counter_never_moves", "It was tried on one board, of 3 rows of 3."),
        ("never_dies", "which is right. So it is the decision made from it that is wrong."),
    ],
)
def test_it_says_what_it_saw(tmp_path, name, words):
    assert words in report_on(tmp_path, MISTAKES[name][0])[1]


def test_the_line_that_runs_for_the_wrong_cell_alone_comes_first(tmp_path):
    corner = "    if row == col == 4:\n        return sum(cells[0]) % 2\n    assert row + col < 8\n"
    source = WITH_HELPER.replace("    return count\n", f"{corner}    return count\n")
    assert "The count depends on line 10," in report_on(tmp_path, source, "--size", "5")[1]


def test_a_spare_board_is_not_filled_if_that_would_change_the_edges(tmp_path):
    source = (
        f"import random\n{COUNT}BLANK = [[0] * 9 for _ in range(9)]\n"
        "grid = [[random.randrange(2) for _ in range(9)] for _ in range(9)]\n"
        "while True:\n    new = [row[:] for row in BLANK]\n"
        "    for r in range(1, 8):\n        for c in range(1, 8):\n"
        "            new[r][c] = int(around(grid, r, c) in (3 - grid[r][c], 3))\n    grid = new\n"
    )
    assert "right for a dead border" in report_on(tmp_path, source, "--edges", "any")[1]


def test_a_spoiled_torus_is_shown_what_is_expected_of_the_edges_asked_for(tmp_path):
    source = TORUS + "grid = [[0, 1, 1, 1, 0]] + [[0] * 5 for _ in range(4)]\n"
    words = report_on(tmp_path, source + LOOP.replace("grid = next", "new = next"))[1]
    assert "dropped-result" in words
    assert words.count("..O..") == 2  # On a torus, the blinker would reach the bottom row too.


def test_a_right_step_in_a_program_that_spoils_it_keeps_70_points(marks):
    spoiled = [row for row in marks.values() if row["cause"] == "dropped-result"]
    assert {row["score"] for row in spoiled} == {"70"}


def test_a_cell_that_is_stored_in_the_wrong_place_is_told_apart(tmp_path):
    words = report_on(tmp_path, MISTAKES["stored_crosswise"][0], "--size", "6")[1]
    assert "which is right. But cells with the same count end up differently." in words


def changes_stored_crosswise(neighbor):
    """A program on a torus, which reads each neighbor in this way."""
    counting = TORUS[: TORUS.index("n += ")] + f"n += {neighbor}\n    return n\n"
    return counting + STORES_ITS_CHANGES_CROSSWISE + SOUP.replace("14", "10") + LOOP


def test_a_true_count_is_not_blamed_when_the_kind_of_edges_is_not_known(tmp_path):
    neighbor = "grid[r + dr if r + dr < len(grid) else 0][c + dc if c + dc < len(grid) else 0]"
    words = report_on(tmp_path, changes_stored_crosswise(neighbor))[1]
    assert "For that cell `n` was 0, which is right." in words
    assert "The count depends on" not in words


def test_a_torus_is_recognized_by_a_remainder_on_any_line_of_a_statement(tmp_path):
    neighbor = "(\n    grid[(r + dr) % len(grid)][(c + dc) % len(grid)])"
    words = report_on(tmp_path, changes_stored_crosswise(neighbor))[1]
    assert "makes the step right for wrapped edges" in words


@pytest.mark.parametrize("test", ["dr == 0 and dc == 2", "(dr, dc) == [0, 0]"])
def test_a_test_that_is_never_true_is_named_and_not_made_up_for(tmp_path, test):
    words = report_on(tmp_path, HOMEWORK.replace("dr == 0 and dc == 0", test))[1]
    assert "The count depends on line 6," in words
    assert "return n" not in words


def test_a_line_is_not_said_to_need_changing_if_one_is_missing_after_it(tmp_path):
    words = report_on(tmp_path, HOMEWORK.replace("    return new\n", ""))[1]
    assert "Something is missing after line 19. Adding it makes the step right." in words


def test_the_steps_to_the_eight_neighbors_are_not_taken_for_a_board(tmp_path):
    source = (
        "STEPS = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]\n"
        "def step():\n    for r in range(8):\n        for c in range(8):\n"
        "            n = sum(r + a == c + b for a, b in STEPS)\n"
        "            print(n == 3 or (n == 2 and r == c))\nstep()\n"
    )
    assert "We couldn't tell where its board is" in report_on(tmp_path, source)[1]


def test_two_mistakes_are_both_found_and_neither_answer_is_shown(tmp_path):
    source = WITH_HELPER.replace("r >= 0", "r > 0").replace("neighbors == 2", "neighbors == 1")
    words = report_on(tmp_path, source)[1]
    assert "Look at line 18 first. There is more, at line 7." in words
    assert [each for each in ("r >= 0", "neighbors == 2", "^") if each in words] == []


def test_a_certain_mistake_is_named_though_another_has_no_repair(tmp_path):
    source = WITH_HELPER.replace("neighbors == 2", "neighbors == 1")
    source = source.replace("[r][c]\n", "[r][c] * (cells[row] is not cells[-1])\n")
    words = report_on(tmp_path, source)[1]
    assert (
        "Look at line 18. A small change there makes every inner cell right. At the edges" in words
    )


def test_an_edit_must_pass_the_whole_check(tmp_path):
    """The second mistake shows only on a board of one row, which no quick trial has."""
    source = WRONG["rule"][0].replace("    return new", "    return new if height > 1 else grid[9]")
    words = report_on(tmp_path, source, "--size", "any")[1]
    assert "makes the step right" not in words
    assert "something else is wrong too" in words


IN_PLACE = HOMEWORK.replace("[[0] * width for _ in range(height)]", "grid").replace(
    "= 1\n    return", "= 1\n            else:\n                new[r][c] = 0\n    return"
)


@pytest.mark.parametrize(
    ("old", "new", "score"), [("0 <= r + dr", "r + dr", "70"), ("n == 2", "n == 4", "0")]
)
def test_changing_in_place_is_seen_beside_another_mistake(tmp_path, old, new, score):
    row = marks_by_name(tmp_path, {"two": IN_PLACE.replace(old, new)}, "--size", "any")["two"]
    assert "It changes cells while it is still counting" in row["summary"]
    assert str(line_of(IN_PLACE, "new = grid")) in row["lines"].split()
    assert row["score"] == score


def test_a_step_in_place_is_found_though_its_rule_is_in_variables(tmp_path):
    assert "listed as in-place" in report_on(tmp_path, RULE_IN_VARIABLES)[1]


def test_of_two_boards_the_one_that_the_program_fills_is_taken_for_the_start(tmp_path):
    code, said = report_on(tmp_path, COUNTS_ONE_PLACE)
    assert code == 1 and "update is wrong" in said
    assert "every cell dies" not in said  # It would, if our cells were put in `spare`.


def test_of_a_large_busy_board_only_the_explained_cell_s_surroundings_are_shown(tmp_path):
    source = HOMEWORK + SOUP.replace("14", "41").replace("10", "41")
    _, said = report_on(tmp_path, source + LOOP.replace("grid = next", "next"))
    row, col = map(int, re.search(r"Row (\d+), column (\d+)", said).groups())
    assert f"(rows {row - 3} to {row + 3} and columns {col - 3} to {col + 3} only)" in said


def test_a_wrong_count_is_mentioned_beside_a_wrong_decision(tmp_path):
    source = HOMEWORK.replace("dr == 0 and dc == 0", "abs(dr) == abs(dc)").replace(
        "n == 2", "n < 1"
    )
    assert "for some other cells, the count itself is wrong" in report_on(tmp_path, source)[1]


def test_a_large_board_is_cleared_around_the_wrong_cell():
    report = check(stepping(new=list), size=200)
    assert report.cause == "in-place"
    assert report.board.population <= 4


def test_one_part_of_a_generation_is_not_accused(tmp_path):
    source = TWO_PASSES.replace("def tally():", "def tally(plan):").replace(
        "range(9):\n        for x", "plan.rows():\n        for x"
    )
    source = source.replace("cells[y][x].near =", "setattr(cells[y][x], 'near',").replace(
        "- cells[y][x].on", "- cells[y][x].on)"
    )
    source += "def mark():\n    for row in cells:\n        spare.append(row)\nspare = [1]\n"
    words = report_on(tmp_path, source.replace("def apply():\n", "def apply():\n    len(spare)\n"))[
        1
    ]
    assert "unchecked" in words
    assert "only one part of a generation" in words


def test_scores_fall_in_order(tmp_path):
    ladder = [
        ALL_IN_ONE,
        ALL_IN_ONE.replace("0 <= y + dy", "0 < y + dy"),
        ALL_IN_ONE.replace("x + dx < width", "x + dx <= width"),
        ALL_IN_ONE.replace("alive > 3", "alive > 4"),
        MISTAKES["offsets_by_range"][0],
        ALL_IN_ONE.replace("alive > 3", "alive > 4").replace("alive == 3", "alive >= 3"),
        MISTAKES["never_dies"][0],
        HOMEWORK.replace(
            "if n == 3 or (n == 2 and grid[r][c] == 1)",
            "if not (n == 3 or (n == 2 and grid[r][c] == 1))",
        ),
        MISTAKES["returns_the_old_board"][0],
        WRONG["assigned"][0],
    ]
    rows = marks_by_name(tmp_path, dict(enumerate(ladder)), spec="class:next_generation")
    assert [int(rows[str(n)]["score"]) for n in range(len(ladder))] == [
        100,
        90,
        80,
        78,
        61,
        57,
        20,
        0,
        0,
        0,
    ]


def test_expected_is_under_the_edges_that_were_asked_for():
    namespace = {}
    exec(TORUS.replace("n == 3", "n == 4"), namespace)
    report = check(namespace["next_generation"])
    assert (report.cause, report.board.wrap, "wrap around" in str(report)) == (
        "other-rule",
        False,
        False,
    )


def test_a_step_that_only_calls_our_board_is_said_to(tmp_path):
    source = "from life_turtle import Board\ndef next_generation(cells):\n    b = Board.from_rows(cells)\n    b.step()\n    return b.cells\n"
    assert "leaves the work to life_turtle's own Board" in report_on(tmp_path, source)[1]


def test_right_says_its_scope(tmp_path):
    words = report_on(tmp_path, TUTORIAL)[1]
    assert "update_life is right for clipped edges." in words
    assert "boards, all of 20 rows of 20." in words
    assert report_on(tmp_path, HOMEWORK, "--size", "10x2")[0] == 0
    assert "as other-rule" in report_on(tmp_path, WRONG["rule"][0], "--size", "10x2")[1]


def test_copies_of_a_file_get_the_same_report(tmp_path):
    source = "import random, time\nrandom.seed(time.time())\nrandom.seed()\n" + WRONG["copy"][0]
    rows = marks_by_name(tmp_path, dict.fromkeys("abcdef", source))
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


def test_check_works_without_tkinter(tmp_path):
    write_files(
        tmp_path,
        {
            "mine.py": "import tkinter\n" + TURTLE,
            "lib/_tkinter.py": "raise ImportError",
            "lib/tkinter/__init__.py": "import _tkinter",
        },
    )
    command = [sys.executable, "-m", "life_turtle", "--check", "mine.py"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "lib")}
    assert (
        subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True).returncode == 0
    )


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
def test_the_worker_ends_with_its_parent(tmp_path, ending):
    write_files(tmp_path, {"mine.py": HOMEWORK})
    command = [sys.executable, "-m", "life_turtle", "--step", "mine.py", "--output", "-"]
    with subprocess.Popen([*command, "--generations", "999999"], cwd=tmp_path) as parent:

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

"""Small whole programs, in the shapes that people write. Each right one names its edges."""

COUNT = """
def around(g, y, x, on=1):
    rows, cols = range(max(y - 1, 0), y + 2), range(max(x - 1, 0), x + 2)
    inside = [(a, b) for a in rows for b in cols if a < len(g) and b < len(g[0])]
    return sum(g[a][b] == on for a, b in inside if (a, b) != (y, x))
"""
HOMEWORK = """
def count(grid, r, c):
    n = 0
    for dr in (-1, 0, 1):
        for dc in (-1, 0, 1):
            if dr == 0 and dc == 0:
                continue
            if 0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0]):
                n += grid[r + dr][c + dc]
    return n

def next_generation(grid):
    height, width = len(grid), len(grid[0])
    new = [[0] * width for _ in range(height)]
    for r in range(height):
        for c in range(width):
            n = count(grid, r, c)
            if n == 3 or (n == 2 and grid[r][c] == 1):
                new[r][c] = 1
    return new
"""
TORUS = HOMEWORK.replace(
    "if 0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0]):", "if True:"
).replace("grid[r + dr][c + dc]", "grid[(r + dr) % len(grid)][(c + dc) % len(grid[0])]")
SOUP = "import random\ngrid = [[random.randint(0, 1) for _ in range(14)] for _ in range(10)]\n"
TUTORIAL = f"""
import turtle, random, copy
screen = turtle.Screen()
turtle.setup(1000, 1000)
lifeturtle = turtle.Turtle()
n = 20
life = []
def init_lives():
    for i in range(n):
        life.append([int(random.randint(0, 7) == 0) for j in range(n)])
{COUNT}
def update_life():
    global life
    newlife = copy.deepcopy(life)
    for i in range(n):
        for j in range(n):
            k = around(life, i, j)
            if k < 2 or k > 3:
                newlife[i][j] = 0
            elif k == 3:
                newlife[i][j] = 1
    life = copy.deepcopy(newlife)
    lifeturtle.clear()
    for i, j in [(i, j) for i in range(n) for j in range(n) if life[i][j]]:
        lifeturtle.goto(i * 9, j * 9)
        lifeturtle.dot(5)
    screen.update()
    screen.ontimer(update_life, 200)
init_lives()
update_life()
turtle.done()
"""
CELL_OBJECTS = """
from enum import Enum
class State(Enum):
    ALIVE, DEAD = 1, 2
class Cell:
    def __init__(self):
        self.state, self.coming = State.DEAD, State.DEAD
class World:
    def __init__(self, rows, cols):
        self.__cells = [[Cell() for _ in range(cols)] for _ in range(rows)]
    def advance(self):
        g = self.__cells
        for y, row in enumerate(g):
            for x, cell in enumerate(row):
                block = [c for line in g[max(y - 1, 0):y + 2] for c in line[max(x - 1, 0):x + 2]]
                n = sum(c.state is State.ALIVE for c in block if c is not cell)
                lives = n == 3 or (n == 2 and cell.state is State.ALIVE)
                cell.coming = State.ALIVE if lives else State.DEAD
        for row in g:
            for cell in row:
                cell.state = cell.coming
"""
PAUSED_PYGAME = f"""
import pygame
from pygame.locals import *
{COUNT}
def main():
    screen = pygame.display.set_mode((240, 160))
    w, h = screen.get_size()
    grid, playing = [[False] * (w // 10) for _ in range(h // 10)], False
    while True:
        for event in pygame.event.get():
            if event.type == KEYDOWN:
                playing = not playing
        if playing:
            new = [row[:] for row in grid]
            for y in range(len(grid)):
                for x in range(len(grid[0])):
                    n = around(grid, y, x)
                    new[y][x] = n == 3 or (n == 2 and grid[y][x])
            grid = new
        pygame.display.flip()
main()
"""
ANIMATION = """
import numpy as np, matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
def main():
    world = np.random.choice([0, 255], (16, 16))
    figure, axes = plt.subplots()
    image = axes.imshow(world)
    def frame(number):
        nonlocal world
        n = sum(np.roll(world, (a, b), (0, 1)) for a in (-1, 0, 1) for b in (-1, 0, 1)) - world
        world = 255 * ((n == 3 * 255) | ((n == 2 * 255) & (world == 255)))
        image.set_data(world)
    FuncAnimation(figure, frame)
    plt.show()
main()
"""
COORDINATES = """
from collections import Counter
def evolve(live):
    n = Counter((y + a, x + b) for y, x in live for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b)
    return {cell for cell in n if n[cell] == 3 or (n[cell] == 2 and cell in live)}
"""
INLINE = f"""{COUNT}{SOUP}
spare = [[0] * 14 for _ in range(10)]
while True:
    for y in range(10):
        for x in range(14):
            n = around(grid, y, x)
            spare[y][x] = int(n == 3 or (n == 2 and grid[y][x] == 1))
    grid, spare = spare, grid
"""

SWAPPED_WITH_BORDER = f"""{COUNT}
class World:
    def __init__(self, side):
        self.side = side
        self.now, self.spare = ([[0] * side for _ in range(side)] for _ in range(2))

    def step(self):
        for y in range(1, self.side - 1):
            for x in range(1, self.side - 1):
                n = around(self.now, y, x)
                self.spare[y][x] = int(n == 3 or (n == 2 and self.now[y][x]))
        self.now, self.spare = self.spare, self.now

world = World(16)
while True:
    world.step()
"""
PADDED = f"""{COUNT}
N = 10
grid = [[0] * (N + 2) for _ in range(N + 2)]
def update():
    old = [row[:] for row in grid]
    for y in range(1, N + 1):
        for x in range(1, N + 1):
            grid[y][x] = int(around(old, y, x) == 3 or (around(old, y, x) == 2 and old[y][x]))
"""
RIGHT = {
    "homework": (HOMEWORK, "clipped"),
    "torus": (TORUS, "wrap"),
    "argument_called_rows": (HOMEWORK.replace("grid", "rows"), "clipped"),
    "timed": (
        f"{HOMEWORK}{SOUP}import time\nt = time.time()\nfor _ in range(9):\n    next_generation(grid)\n",
        "clipped",
    ),
    "swapped_boards_with_a_border": (SWAPPED_WITH_BORDER, "dead-border"),
    "tutorial": (TUTORIAL, "clipped"),
    "cell_objects": (CELL_OBJECTS, "clipped"),
    "paused_pygame": (PAUSED_PYGAME, "clipped"),
    "animation": (ANIMATION, "wrap"),
    "coordinates": (COORDINATES, "endless"),
    "inline": (INLINE, "clipped"),
    "bounded_set": (
        COORDINATES.replace("in n if", "in n if 0 <= min(cell) and max(cell) < 30 if"),
        "clipped",
    ),
    "dead_border": (
        HOMEWORK.replace("in range(height):\n", "in range(1, height - 1):\n").replace(
            "in range(width)", "in range(1, width - 1)"
        ),
        "dead-border",
    ),
    "set_up": (
        "STEPS = []\ndef prepare(): STEPS.extend([-1, 0, 1, 5])\nprepare()\nSTEPS.remove(5)\n"
        + HOMEWORK.replace("in (-1, 0, 1)", "in STEPS"),
        "clipped",
    ),
    "curses_blocks": (
        f"""import curses, time
{COUNT}
def following(rows):
    return ["".join("█" if around(rows, y, x, "█") in ((2, 3) if c == "█" else (3,)) else " "
                    for x, c in enumerate(row)) for y, row in enumerate(rows)]
def main(screen):
    height, width = screen.getmaxyx()
    rows = [" " * width] * height
    while screen.getch() != ord("q"):
        print("█", *rows)
        rows = following(rows)
        time.sleep(5)
curses.wrapper(main)
""",
        "clipped",
    ),
    "asks_its_size": (
        f"""{COUNT}
size = int(input("Size? "))
grid = [["."] * size for _ in range(size)]
for generation in range(int(input("How many? "))):
    print("Generation", generation)
    grid = [["#" if around(grid, y, x, "#") == 3 or (around(grid, y, x, "#") == 2 and
             grid[y][x] == "#") else "." for x in range(size)] for y in range(size)]
""",
        "clipped",
    ),
    "two_boards": (
        f"""{COUNT}
def step(old, new, width, height):
    for x in range(width):
        for y in range(height):
            new[x][y] = int(around(old, x, y) == 3 or (around(old, x, y) == 2 and old[x][y]))
""",
        "clipped",
    ),
    "so_many_times": (
        f"""{COUNT}
def run(board, n):
    for _ in range(n):
        board = [[int(around(board, y, x) == 3 or (around(board, y, x) == 2 and cell == 1))
                  for x, cell in enumerate(row)] for y, row in enumerate(board)]
    return board
""",
        "clipped",
    ),
    "generator": (
        HOMEWORK + "def life(grid):\n    while True:\n        yield grid\n"
        "        grid = next_generation(grid)\n",
        "clipped",
    ),
    "in_two_halves": (
        f"""{COUNT}
def births(g): return [[int(around(g, y, x) == 3) for x in range(len(r))] for y, r in enumerate(g)]
def stays(g): return [[c * (around(g, y, x) == 2) for x, c in enumerate(r)] for y, r in enumerate(g)]
def both(g): return [[a | b for a, b in zip(*rows)] for rows in zip(births(g), stays(g))]
""",
        "clipped",
    ),
    "timer_with_board": (
        HOMEWORK + SOUP + "import tkinter\nroot = tkinter.Tk()\ndef tick(board):\n"
        "    new = next_generation(board)\n    root.title(str(new))\n    root.after(9, tick, new)\ntick(grid)\nroot.mainloop()\n",
        "clipped",
    ),
    "adds_gliders": (
        HOMEWORK + SOUP + "while True:\n    grid = next_generation(grid)\n"
        "    if random.random() < 0.5:\n        grid[4][4] = 1\n",
        "clipped",
    ),
}

# These are right too, in ways that the check can't follow. It must not call them wrong.
BEYOND_REACH = {
    "in_pixels": COORDINATES.replace("(-1, 0, 1)", "(-20, 0, 20)"),
    "tk_buttons": """import tkinter as tk
class App(tk.Frame):
    def __init__(self, root):
        super().__init__(root)
        self.running = False
        self.squares = {(y, x): tk.Label(self, bg="white") for y in range(9) for x in range(9)}
        tk.Button(self, command=self.tick).pack()
    def tick(self):
        if not self.running:
            return
        on = {place for place, square in self.squares.items() if square.cget("bg") == "black"}
        for (y, x), square in self.squares.items():
            n = len(on & {(y + a, x + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b})
            square.config(bg="black" if n == 3 or (n == 2 and (y, x) in on) else "white")
        self.after(100, self.tick)
App(tk.Tk()).mainloop()
""",
    "ages": f"""{COUNT}
def step(g):
    on = [[int(age > 0) for age in row] for row in g]
    return [[age + 1 if around(on, y, x) == 3 or (age and around(on, y, x) == 2) else 0
             for x, age in enumerate(row)] for y, row in enumerate(g)]
""",
    "ghost_cells": f"""{COUNT}
def step(g):
    g[0][:], g[-1][:] = g[-2], g[1]
    for row in g:
        row[0], row[-1] = row[-2], row[1]
    return [[int(around(g, y, x) == 3 or (around(g, y, x) == 2 and cell == 1))
             for x, cell in enumerate(row)] for y, row in enumerate(g)]
{SOUP}
while True:
    grid = step(grid)
""",
    "growing": HOMEWORK.replace(
        "    height, width =",
        "    blank = [0] * (len(grid[0]) + 2)\n"
        "    grid = [blank, *([0, *row, 0] for row in grid), blank]\n    height, width =",
    ),
    "flat_list": """W, H = 12, 9
cells = [0] * (W * H)
def tick():
    old = cells[:]
    for i in range(W * H):
        near = [(i // W + a) % H * W + (i + b) % W for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
        n = sum(old[j] for j in near)
        cells[i] = int(n == 3 or (n == 2 and old[i]))
""",
    "keeps_counts": """
N = 12
alive, counts = [[0] * N for _ in range(N)], [[0] * N for _ in range(N)]
def flip(y, x):
    alive[y][x] ^= 1
    for a, b in [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]:
        counts[(y + a) % N][(x + b) % N] += 1 if alive[y][x] else -1
def step():
    cells = [(y, x, counts[y][x]) for y in range(N) for x in range(N)]
    for y, x, n in [c for c in cells if alive[c[0]][c[1]] != (c[2] == 3 or (c[2] == 2 and alive[c[0]][c[1]]))]:
        flip(y, x)
flip(3, 3), flip(3, 4), flip(3, 5)
""",
    "asks_its_rule": 'BORN = int(input("Born with? "))\n' + HOMEWORK.replace("n == 3", "n == BORN"),
    "missing_package": """
from absent import convolve
def step(g):
    n = convolve(g)
    return [[int(n[y][x] == 3 or (n[y][x] == 2 and c)) for x, c in enumerate(r)] for y, r in enumerate(g)]
""",
    "rule_from_a_slider": "import tkinter\nBORN = tkinter.Scale().get()\n"
    + HOMEWORK.replace("n == 3", "n == BORN"),
    "rule_as_argument": HOMEWORK.replace("n == 3", "n in born").replace(
        "generation(grid)", "generation(grid, born)"
    ),
    "own_cells": f"""{COUNT}
def step(g):
    on = [[cell.is_alive() for cell in row] for row in g]
    return [[around(on, y, x) == 3 or (c and around(on, y, x) == 2) for x, c in enumerate(r)] for y, r in enumerate(on)]
""",
    "never_set_up": "STEPS = []\ndef prepare(): STEPS.extend([-1, 0, 1])\n"
    + HOMEWORK.replace("in (-1, 0, 1)", "in STEPS"),
    "table_from_a_file": "STEPS = []\nSTEPS += map(int, open('absent.txt'))\n"
    + HOMEWORK.replace("in (-1, 0, 1)", "in STEPS"),
    "with_mutations": "import random\n"
    + HOMEWORK.replace("n == 3", "random.random() < 0.02 or n == 3"),
}


def _slip(cause, right, wrong, source=HOMEWORK):
    """A program with one slip, its cause, and the line that it is on."""
    assert source.count(right) == 1
    return source.replace(right, wrong), cause, source[: source.index(right)].count("\n") + 1


WRONG = {
    "assigned": _slip("all-die", "n += grid", "n = grid"),
    "not_returned": _slip("all-die", "return n\n", "pass\n"),
    "indented": _slip("missing-neighbor", "    return n\n", "        return n\n"),
    "offsets": _slip("unknown", "grid[r + dr][c + dc]", "grid[dr][dc]"),
    "or_for_and": _slip("missing-neighbor", "dr == 0 and", "dr == 0 or"),
    "break": _slip("missing-neighbor", "continue", "break"),
    "first_row": _slip("edges", "0 <= r + dr", "0 < r + dr"),
    "negative": _slip("negative-index", "0 <= r + dr", "r + dr"),
    "crash": _slip("crash", "< len(grid) and", "<= len(grid) and"),
    "sides": _slip("rows-and-columns", "len(grid), len(grid[0])", "len(grid[0]), len(grid)"),
    "square": _slip("rows-and-columns", "len(grid), len(grid[0])", "len(grid), len(grid)"),
    "shared": _slip(
        "shared-rows", "[[0] * width for _ in range(height)]", "[[0] * width] * height"
    ),
    "rule": _slip("other-rule", "n == 3", "n >= 3"),
    "no_return": _slip("result", "    return new", "    pass"),
    "copy": _slip("in-place", "copy.deepcopy(life)", "life[:]", TUTORIAL),
    "one_buffer": _slip("in-place", "grid, spare = spare, grid", "grid = spare", INLINE),
    "torus_rule": _slip("other-rule", "n == 2", "n == 4", TORUS),
    "set_rule": _slip("other-rule", "n[cell] == 2", "n[cell] == 1", COORDINATES),
    "dropped": _slip(
        "dropped-result",
        "grid = next_generation(grid)",
        "next_generation(grid)",
        HOMEWORK + SOUP + "while True:\n    grid = next_generation(grid)\n",
    ),
    "stale": _slip(
        "stale-buffer",
        "spare[y][x] = int(n == 3 or (n == 2 and grid[y][x] == 1))",
        "spare[y][x] = int(n == 3 or (n == 2 and spare[y][x] == 1))",
        INLINE,
    ),
}

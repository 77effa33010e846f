"""The usual tutorial program, as the baseline. Prints its seconds a frame: textbook SIZE FRAMES."""

import copy
import sys
import time
import turtle

from life_turtle import Board


def count_neighbors(cells, row, col):
    size, total = len(cells), 0
    for r in range(max(row - 1, 0), min(row + 2, size)):
        for c in range(max(col - 1, 0), min(col + 2, size)):
            total += cells[r][c]
    return total - cells[row][col]


def step(cells):
    following = copy.deepcopy(cells)
    for row in range(len(cells)):
        for col in range(len(cells)):
            neighbors = count_neighbors(cells, row, col)
            following[row][col] = int(neighbors == 3 or (neighbors == 2 and cells[row][col]))
    return copy.deepcopy(following)


def draw_grid(size):
    turtle.hideturtle()
    turtle.pencolor("gray")
    for line in range(size + 1):
        at = -400 + line * 800 / size
        for start, end in [((at, -400), (at, 400)), ((-400, at), (400, at))]:
            turtle.penup()
            turtle.goto(start)
            turtle.pendown()
            turtle.goto(end)


def draw_cells(lifeturtle, cells):
    side = 800 / len(cells)
    lifeturtle.clear()
    for row, line in enumerate(cells):
        for col, alive in enumerate(line):
            if alive:
                lifeturtle.goto(-400 + col * side, 400 - (row + 1) * side)
                lifeturtle.begin_fill()
                for _ in range(4):
                    lifeturtle.forward(side)
                    lifeturtle.left(90)
                lifeturtle.end_fill()


def main(size, frames):
    screen = turtle.Screen()
    screen.setup(1000, 1000)
    screen.tracer(0)
    draw_grid(size)
    lifeturtle = turtle.Turtle(visible=False)
    lifeturtle.penup()
    cells = Board.random(size, seed=1).cells
    screen.update()
    start = time.perf_counter()
    for _ in range(frames):
        cells = step(cells)
        draw_cells(lifeturtle, cells)
        screen.update()
    print((time.perf_counter() - start) / frames)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

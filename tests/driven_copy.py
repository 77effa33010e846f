"""Runs a copy in a real window, and some code in place of its main loop: driven_copy FILE CODE"""

import random
import runpy
import sys
import turtle

timers = []


def ticks(count=1):
    for _ in range(count):
        if timers:
            timers.pop()[0]()


def color_at(x, y):
    from PIL import ImageGrab

    canvas = turtle.getcanvas()
    canvas.update()
    left, top = canvas.winfo_rootx() - canvas.canvasx(0), canvas.winfo_rooty() - canvas.canvasy(0)
    return bytes(ImageGrab.grab().getpixel((left + x, top - y))[:3]).hex()


def mainloop(screen):
    names = globals() | sys._getframe(1).f_globals | dict(sys._getframe(1).f_locals)
    board, renderer, canvas = names["board"], names["renderer"], screen.getcanvas()

    def start(*cells):
        board.cells = [[0] * board.width for _ in range(board.height)]
        for row, col in cells:
            board.cells[row][col] = 1

    def cells(value=1):
        rows = enumerate(board.cells)
        return [(r, c) for r, row in rows for c, cell in enumerate(row) if cell == value]

    def send(event, x=0, y=0):
        inner = canvas.grid_slaves(row=0, column=0)[0]
        inner.update()
        inner.focus_force()
        inner.event_generate(event, x=x - inner.canvasx(0), y=-y - inner.canvasy(0))

    def color_of(row, col):
        return color_at(*renderer.position_of(row, col))

    random.seed(1)
    helpers = {"start": start, "cells": cells, "send": send, "color_of": color_of}
    exec(sys.argv[2], names | helpers | {"canvas": canvas})


if __name__ == "__main__":
    turtle.TurtleScreen.ontimer = lambda _, function, ms: timers.append((function, ms))
    turtle.TurtleScreen.mainloop = mainloop
    runpy.run_path(sys.argv[1], run_name="__main__")

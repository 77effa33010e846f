"""Plants one beginner's slip at a time in the three kinds of program that we hand out."""

import random
import re
import sys
from typing import NamedTuple

from life_turtle import Rule
from life_turtle.classroom.own_copy import copy_text
from life_turtle.classroom.starter import starter_text

from . import naive
from .beginners import ALL_IN_ONE, SPELLED_OUT, WITH_HELPER, WITH_WHILE

# What a beginner may type in place of something.
SLIPS = {
    "comparison": [(" < ", " <= "), (" <= ", " < "), (" >= ", " > "), (" > ", " >= "),
                   (" == ", " != "), (" == ", " >= "), (" != ", " == "), (" and ", " or "),
                   (" or ", " and "), (r"\b3\b", "4"), (r"\b2\b", "1")],
    "index": [(r"\[(\w+)\]\[(\w+)\]", r"[\2][\1]"), (r"\[(\w+), (\w+)\]", r"[\2, \1]"),
              (r"\b(\w+) \+ (\w+)\b", r"\1 - \2"), (r" - 1\b", ""), (r"range\((?=[a-z][^,]*\):)", "range(1, "),
              (r"\(row, col\)", "(col, row)"), (r"\(-1, 0\), ", "")],
    "indentation": [(r"^    (?=\s+\S.*[^:]$)", ""), (r"^(?=\s+\S.*[^:]$)", "    ")],
    "== for =": [(r"(?<=[\w\]]) = ", " == ")],
    "=+": [(r" \+= ", " =+ ")],
    "or 3": [(r"(== 2 or )\w+ == 3", r"\g<1>3")],
    "shallow copy": [(r"(?:copy\.)?deepcopy\(([\w.]+)\)", each) for each in (r"\1", r"\1[:]", r"\1.copy()", r"list(\1)")]
                    + [(r"\[(\[0\] \* [\w.]+) for \w+ in range\(([\w.]+)\)\]", r"[\1] * \2")],
    "print for return": [(r"return (.+)", r"print(\1)")],
    "misspelling": [(r"\b([a-z_]{2,})[a-z]([a-z]{2})\b(?<!while)(?<!return)(?<!continue)", r"\1\2")],
    "height for width": [(r"\bwidth\b", "height"), (r"\bheight\b", "width"), (r"\bcols\b", "rows"),
                         (r"len\((\w+)\[0\]\)", r"len(\1)")],
}  # fmt: skip


class Slip(NamedTuple):
    kind: str
    line: int
    text: str


def starter_with(answer):
    """The answer's helpers go above the starter's function, and its body goes inside."""
    helpers, _, body = answer.partition("def next_generation(cells):\n")
    text = starter_text("life.py", Rule("life"), "clipped")
    text = text.replace("def next_generation", f"{helpers}def next_generation")
    return text.replace("    # Your code goes here.\n", body)


def subclass_with(methods):
    return (
        f"import copy\nfrom life_turtle import Board, show\n\n\nclass Mine(Board):\n{methods}\n\n"
        'if __name__ == "__main__":\n    show(Mine.random(20))\n'
    )


def lines_of_the_step(text):
    """Their numbers, less those of docstrings, of the drawing, and of what only sets it up."""
    code = re.sub(
        r'""".*?"""|    def randomize.*?\n\n', lambda m: "\n" * m[0].count("\n"), text, flags=re.S
    )
    lines = re.split(r"\nclass TurtleRenderer|\nif __name__", code)[0].split("\n")
    skipped = re.compile(r"\s*(#|import |from |def |class |[A-Z_]+ = [^[]|$)")
    return [number for number, line in enumerate(lines, 1) if not skipped.match(line)]


def slips_in(text):
    lines = text.split("\n")
    for number in lines_of_the_step(text):
        line = lines[number - 1]
        for kind, changes in SLIPS.items():
            for match, new in ((m, new) for old, new in changes for m in re.finditer(old, line)):
                slipped = line[: match.start()] + match.expand(new) + line[match.end() :]
                yield Slip(
                    kind, number, "\n".join([*lines[: number - 1], slipped, *lines[number:]])
                )


def still_plays_life(text):
    """Found by plainly running it, with none of the checker's help."""

    def stop_if_endless(*_):
        if next(fuel, None) is None:
            raise TimeoutError
        return stop_if_endless

    names, dice = {"__name__": "mine", "print": lambda *_: None}, random.Random(1)
    try:
        exec(text.replace("import turtle\n", ""), names)
        for width, height in [(6, 6), (7, 4), (4, 7)] * 4:
            rows = [[int(dice.random() < 0.45) for _ in range(width)] for _ in range(height)]
            fuel = iter(range(10**5))
            sys.settrace(stop_if_endless)
            if _step(names, [list(row) for row in rows]) != naive.step(rows, "B3/S23", False):
                return False
    except Exception:
        return False
    finally:
        sys.settrace(None)
    return True


def _step(names, rows):
    if "next_generation" in names:
        return names["next_generation"](rows)
    board = names.get("Mine", names["Board"])(len(rows[0]), len(rows))
    for row, cells in zip(board.cells, rows, strict=True):
        row[: len(cells)] = cells
    board.step()
    return board.cells


def sample_of_slips(texts, count, seed):
    """As many of each kind as there can be, of those that change the step."""
    by_kind, dice = {kind: [] for kind in SLIPS}, random.Random(seed)
    for slip in (slip for text in texts for slip in slips_in(text)):
        by_kind[slip.kind].append(slip)
    chosen = []
    while len(chosen) < count and any(by_kind.values()):
        for slips in filter(None, by_kind.values()):
            slip = slips.pop(dice.randrange(len(slips)))
            chosen += [] if still_plays_life(slip.text) else [slip]
    return chosen[:count]


OWN_STEP = """\
    def step(self):
        following = copy.deepcopy(self.cells)
        for row in range(self.height):
            for col in range(self.width):
                count = self.neighbors(row, col)
                if self[row, col] == 1 and (count == 2 or count == 3):
                    following[row][col] = 1
                elif self[row, col] == 0 and count == 3:
                    following[row][col] = 1
                else:
                    following[row][col] = 0
        self.cells = following
"""
OWN_NEIGHBORS = """\
    def neighbors(self, row, col):
        total = 0
        for r in range(row - 1, row + 2):
            for c in range(col - 1, col + 2):
                if 0 <= r < self.height and 0 <= c < self.width and (r, c) != (row, col):
                    total += self.cells[r][c]
        return total
"""
SHAPES = {
    "starter": [starter_with(each) for each in (WITH_HELPER, ALL_IN_ONE, SPELLED_OUT, WITH_WHILE)],
    "copy": [copy_text()],
    "subclass": [
        subclass_with(e) for e in (OWN_STEP, OWN_NEIGHBORS, f"{OWN_NEIGHBORS}\n{OWN_STEP}")
    ],
}

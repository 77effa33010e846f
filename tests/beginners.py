"""Answers to the starter, each with an ordinary beginner's mistake, and the lines that hold it."""

WITH_HELPER = """\
def count_neighbors(cells, row, col):
    count = 0
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if r == row and c == col:
                continue
            if r >= 0 and r < len(cells) and c >= 0 and c < len(cells[0]):
                count += cells[r][c]
    return count


def next_generation(cells):
    result = []
    for row in range(len(cells)):
        new_row = []
        for col in range(len(cells[0])):
            neighbors = count_neighbors(cells, row, col)
            if cells[row][col] == 1 and (neighbors == 2 or neighbors == 3):
                new_row.append(1)
            elif cells[row][col] == 0 and neighbors == 3:
                new_row.append(1)
            else:
                new_row.append(0)
        result.append(new_row)
    return result
"""
ALL_IN_ONE = """\
import copy


def next_generation(cells):
    height = len(cells)
    width = len(cells[0])
    new = copy.deepcopy(cells)
    for y in range(height):
        for x in range(width):
            alive = 0
            for dy in [-1, 0, 1]:
                for dx in [-1, 0, 1]:
                    if dy != 0 or dx != 0:
                        if 0 <= y + dy < height and 0 <= x + dx < width:
                            if cells[y + dy][x + dx] == 1:
                                alive = alive + 1
            if cells[y][x] == 1:
                if alive < 2 or alive > 3:
                    new[y][x] = 0
            else:
                if alive == 3:
                    new[y][x] = 1
    return new
"""
SPELLED_OUT = """\
def get(cells, i, j):
    if i < 0 or j < 0:
        return 0
    if i >= len(cells) or j >= len(cells[0]):
        return 0
    return cells[i][j]


def lives(state, total):
    if total == 3:
        return 1
    if total == 2:
        return state
    return 0


def next_generation(cells):
    rows = len(cells)
    cols = len(cells[0])
    board = [[0] * cols for _ in range(rows)]
    for i in range(rows):
        for j in range(cols):
            total = get(cells, i - 1, j - 1) + get(cells, i - 1, j) + get(cells, i - 1, j + 1)
            total += get(cells, i, j - 1) + get(cells, i, j + 1)
            total += get(cells, i + 1, j - 1) + get(cells, i + 1, j) + get(cells, i + 1, j + 1)
            board[i][j] = lives(cells[i][j], total)
    return board
"""

WITH_WHILE = """\
def neighbors(grid, r, c):
    found = []
    spots = [(r-1, c-1), (r-1, c), (r-1, c+1), (r, c-1), (r, c+1), (r+1, c-1), (r+1, c), (r+1, c+1)]
    for a, b in spots:
        if a in range(len(grid)) and b in range(len(grid[0])):
            found.append(grid[a][b])

    return sum(found)


def next_generation(cells):
    out = []
    width = len(cells[0])
    for r, line in enumerate(cells):
        out.append([])
        c = 0
        while c < width:
            n = neighbors(cells, r, c)
            out[r].append(int(n == 3 or (n == 2 and line[c] == 1)))
            c += 1
    return out
"""


def _slip(source, right, wrong, *lines):
    assert source.count(right) == 1, right
    return source.replace(right, wrong), set(lines)


A, B, C, D = WITH_HELPER, ALL_IN_ONE, SPELLED_OUT, WITH_WHILE
MISTAKES = {
    "print_for_return": _slip(A, "return result", "print(result)", 25),
    "return_in_the_loop": _slip(A, "    return result", "        return result", 25),
    "append_too_deep": _slip(A, "        result.append", "            result.append", 24),
    "append_too_shallow": _slip(A, "        result.append", "    result.append", 24),
    "no_else": _slip(A, "            else:\n                new_row.append(0)\n", "", 18, 20, 21),
    "no_range": _slip(A, "row in range(len(cells)):", "row in len(cells):", 14),
    "misspelled_name": _slip(A, "and neighbors == 3:", "and neighbours == 3:", 20),
    "range_one_short": _slip(A, "col + 2", "col + 1", 4),
    "count_reset": _slip(A, "count += cells", "count =+ cells", 8),
    "count_returned_early": _slip(A, "    return count\n", "        return count\n", 9),
    "count_printed": _slip(A, "return count\n", "print(count)\n", 9),
    "or_three": _slip(A, "or neighbors == 3)", "or 3)", 18),
    "arguments_swapped": _slip(
        A, "neighbors(cells, row, col)\n", "neighbors(cells, col, row)\n", 17
    ),
    "row_made_once": _slip(
        A,
        "    for row in range(len(cells)):\n        new_row = []\n",
        "    new_row = []\n    for row in range(len(cells)):\n",
        14,
        15,
    ),
    "skips_row_zero": _slip(A, "r >= 0", "r > 0", 7),
    "if_for_elif": _slip(A, "elif", "if", 20),
    "returns_the_old_board": _slip(A, "return result", "return cells", 25),
    "no_colon": _slip(A, "            else:", "            else", 22),
    "same_board": _slip(B, "copy.deepcopy(cells)", "cells", 7),
    "shallow_copy": _slip(B, "copy.deepcopy(cells)", "cells.copy()", 7),
    "and_for_or": _slip(B, "dy != 0 or dx", "dy != 0 and dx", 13),
    "never_dies": _slip(B, "alive < 2 or alive", "alive < 2 and alive", 18),
    "compares_for_assigns": _slip(B, "new[y][x] = 1", "new[y][x] == 1", 22),
    "width_for_height": _slip(B, "y + dy < height", "y + dy < width", 14),
    "off_the_end": _slip(B, "x + dx < width", "x + dx <= width", 14),
    "counted_once_a_row": _slip(
        B,
        "        for x in range(width):\n            alive = 0\n",
        "        alive = 0\n        for x in range(width):\n",
        9,
        10,
    ),
    "stored_crosswise": _slip(B, "new[y][x] = 0", "new[x][y] = 0", 19),
    "no_import": _slip(B, "import copy", "", 3),
    "text_for_number": _slip(B, "dx] == 1", 'dx] == "1"', 15),
    "offsets_by_range": _slip(B, "dx in [-1, 0, 1]", "dx in range(-1, 1)", 12),
    "one_neighbor_twice": _slip(C, "get(cells, i + 1, j + 1)", "get(cells, i + 1, j - 1)", 25),
    "total_overwritten": _slip(C, "total += get(cells, i, j", "total = get(cells, i, j", 24),
    "rows_are_one_list": _slip(C, "[[0] * cols for _ in range(rows)]", "[[0] * cols] * rows", 20),
    "falls_off_the_end": _slip(C, "state\n    return 0\n", "state\n", 9, 12, 13),
    "wraps_at_the_top": _slip(C, "i < 0 or j", "i < 0 and j", 2),
    "rule_arguments_swapped": _slip(
        C, "lives(cells[i][j], total)", "lives(total, cells[i][j])", 26
    ),
    "sum_never_stored": _slip(A, "count += cells", "count + cells", 8),
    "counts_on_the_new_board": _slip(B, "cells[y + dy]", "new[y + dy]", 15),
    "copy_never_called": _slip(B, "copy.deepcopy(cells)", "cells.copy", 7),
    "seven_neighbors": _slip(D, "(r, c+1), ", "", 3),
    "len_for_sum": _slip(D, "sum(found)", "len(found)", 8),
    "cell_in_place_of_a_row": _slip(D, "out[r].append", "out.append", 19),
    "counter_never_moves": _slip(D, "            c += 1\n", "", 17, 19),
    "counter_never_starts": _slip(D, "        c = 0\n", "", 15, 16),
}

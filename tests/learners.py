"""Life as learners write it: right, and wrong in the usual ways."""

from contextlib import suppress


def count(cells, row, col, rows=(-1, 0, 1), skip=((0, 0),)):
    total = 0
    for dr in rows:
        for dc in (-1, 0, 1):
            inside = 0 <= row + dr < len(cells) and 0 <= col + dc < len(cells[0])
            if inside and (dr, dc) not in skip:
                total += cells[row + dr][col + dc]
    return total


def lives(alive, neighbors):
    return int(neighbors == 3 or (neighbors == 2 and alive == 1))


def stepping(count=count, lives=lives, new=None, ring=0):
    def next_generation(cells):
        following = new(cells) if new else [[0] * len(cells[0]) for _ in cells]
        for row in range(ring, len(cells) - ring):
            for col in range(ring, len(cells[0]) - ring):
                following[row][col] = lives(cells[row][col], count(cells, row, col))
        return following

    return next_generation


right = stepping()


def rewrites_its_argument(cells):
    cells[:] = right(cells)


def count_with_try(cells, row, col):
    total = 0
    for r in (row - 1, row, row + 1):
        for c in (col - 1, col, col + 1):
            with suppress(IndexError):
                total += cells[r][c]
    return total - cells[row][col]


def count_in_slices(cells, row, col):
    return sum(sum(line[col - 1 : col + 2]) for line in cells[row - 1 : row + 2]) - cells[row][col]


def count_unguarded(cells, row, col):
    return sum(cells[row + r][col + c] for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c)


def only_squares(cells):
    side = range(len(cells))
    return [[lives(cells[row][col], count(cells, row, col)) for col in side] for row in side]


def for_ten_by_six(cells):
    return [[lives(cells[r][c], count(cells, r, c)) for c in range(10)] for r in range(6)]


def forgets_to_return(cells):
    right(cells)

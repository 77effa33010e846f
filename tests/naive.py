"""Life one cell at a time, as the oracle, and Hypothesis strategies for boards to try it on."""

from hypothesis import strategies as st

from life_turtle import Board
from life_turtle.basics.words import number


def count(cells, row, col, wrap):
    height, width = len(cells), len(cells[0])
    total = 0
    for r in (row - 1, row, row + 1):
        for c in (col - 1, col, col + 1):
            if (r, c) != (row, col) and (wrap or (0 <= r < height and 0 <= c < width)):
                total += cells[r % height][c % width]
    return total


def step(cells, rule, wrap):
    births, survivals = str(rule).split("/")
    return [
        [
            int(str(count(cells, row, col, wrap)) in (survivals if alive else births))
            for col, alive in enumerate(line)
        ]
        for row, line in enumerate(cells)
    ]


def settings_of(board):
    edges = "wrapped" if board.wrap else "clipped"
    generation = number(board.generation, "")
    return f"{board.width}x{board.height}, {board.rule}, {edges}, generation {generation}"


def shape(cells):
    """A set of (row, col), moved into the top-left corner."""
    top = min((row for row, _ in cells), default=0)
    left = min((col for _, col in cells), default=0)
    return {(row - top, col - left) for row, col in cells}


_digits = st.sets(st.sampled_from("012345678")).map(lambda digits: "".join(sorted(digits)))
rules = st.just("B3/S23") | st.builds("B{}/S{}".format, _digits, _digits)


def boards(side=18):
    return st.builds(
        Board.random,
        st.integers(1, side),
        st.integers(1, side),
        density=st.sampled_from([0.35, 0.15, 0.6, 0.9, 0, 1]),
        seed=st.integers(0, 10**6),
        rule=rules,
        wrap=st.booleans(),
    )

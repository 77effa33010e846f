"""The file that a learner starts from."""

from pathlib import Path

_TEXT = '''\
"""Conway's Game of Life. Fill in next_generation.

Run it:    python {file}
Check it:  python -m life_turtle --check {file}
Watch it:  python -m life_turtle --step {file}     (it starts again whenever you save)

Each cell has eight neighbors. Cells beyond the edge of the board count as dead.
  - A live cell with two or three live neighbors survives. Any other live cell dies.
  - A dead cell with exactly three live neighbors is born.
  - All cells change at the same moment.
"""


def next_generation(cells):
    """Return the next generation, as a new list of rows.

    cells[row][col] is 1 if that cell is alive, and 0 if it is dead. The board may have any
    number of rows and columns.
    """
    # Your code goes here.


if __name__ == "__main__":
    blinker = [
        [0, 0, 0, 0, 0],
        [0, 1, 1, 1, 0],
        [0, 0, 0, 0, 0],
    ]
    result = next_generation(blinker)
    if result is None:
        print("next_generation returns nothing yet. Fill it in, and run this again.")
    else:
        print("The row of three should have become a column of three:")
        for row in result:
            print(row)
'''


def write_starter(path: Path) -> None:
    """Raises FileExistsError, rather than overwrite anything."""
    name = path.name.replace("\\", "/").replace('"', "'")
    with path.open("x", encoding="utf-8") as file:
        file.write(_TEXT.format(file=f'"{name}"' if " " in name else name))

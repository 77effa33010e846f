"""The file that a learner starts from. It states the assignment, and the command that marks it."""

import os
from pathlib import Path

from ..analysis.explanation import legend
from ..basics.commands import our_command, quoted
from ..checker.edges import ANY_EDGES, right_answer
from ..checker.rows import Rows, live_cells
from ..files import atomic
from ..rules.rule import CONWAY, Rule, name_of_rule, only_counts

_TEXT = '''\
"""{title}. Fill in next_generation.

Run it:    python {file}
Check it:  {command}
Watch it:  {program} --step {step}{watching}
           (it starts again whenever you save)

Each cell has eight neighbors, and all cells change at the same moment.
{cases}

{edges}{examples}
"""


def next_generation(cells):
    """{takes}
    """
    # Your code goes here.


if __name__ == "__main__":
    start = {start}
    expected = {expected}
    result = next_generation(start)
    if result is None:
        print("next_generation returns nothing yet. Fill it in, and run this again.")
    elif result == expected:
        print("That is right for this one board. Now check it on many: see the top of this file.")
    else:
        print("Expected:", *expected, sep="\\n")
        print("Yours:", *result, sep="\\n")
'''
_TAKES_ROWS = """Return the next generation, as a new list of rows.

    cells[row][col] is 1 if that cell is alive, and 0 if it is dead. The board may have any
    number of rows and columns."""
_TAKES_A_SET = """Return the next generation, as a new set.

    cells is the set of the live cells' (row, col) positions, which may be negative."""
_EDGES = {
    "clipped": "Cells beyond the edge of the board count as dead.",
    "wrap": "The edges wrap around: the top row touches the bottom one, and the left the right.",
    "dead-border": "The cells of the outer ring are always dead in the next generation.",
    "frozen-border": "The cells of the outer ring never change, but they do count as neighbors.",
    "endless": "The board has no edges, so life can spread without end.",
    ANY_EDGES: "The edges are for you to choose. The example counts all beyond them as dead.",
}
_EXAMPLE = [[0, 0, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 0, 0]]


def starter_text(name: str, rule: Rule, edges: str, examples: str = "") -> str:
    cases = [*legend(rule).values(), "Any other dead cell stays dead."]
    if not only_counts(rule):
        cases.append("A letter says how the neighbors are arranged, in Hensel's notation.")
    after, is_a_set = right_answer(_EXAMPLE, rule, edges), edges == "endless"
    return _TEXT.format(
        title="Conway's Game of Life"
        if rule == CONWAY
        else f"The Game of Life, under {name_of_rule(rule)}",
        program=our_command(),
        file=quoted(name),
        command=marking_command(name, rule, edges, examples),
        examples=examples and f"\n\nWrite the functions that {quoted(examples)} shows, too.",
        step=quoted(f"{name}:next_generation"),
        watching="".join(
            f" {each}" for each in _rule_flag(rule) + (["--wrap"] if edges == "wrap" else [])
        ),
        cases="\n".join(f"  - {each}" for each in cases),
        edges=_EDGES[edges],
        takes=_TAKES_A_SET if is_a_set else _TAKES_ROWS,
        start=_as_code(_EXAMPLE, is_a_set),
        expected=_as_code(after, is_a_set),
    )


def marking_command(name: str, rule: Rule, edges: str, examples: str = "") -> str:
    flags = ["--size any", *_rule_flag(rule), *([] if edges == "clipped" else [f"--edges {edges}"])]
    flags += [f"--examples {quoted(examples)}"] if examples else []
    return " ".join([our_command(), "--check", quoted(f"{name}:next_generation"), *flags])


def write_starter(path: Path, rule: Rule, edges: str, examples: Path | None = None) -> None:
    """Raises OSError, rather than overwrite anything."""
    text = starter_text(
        path.name, rule, edges, os.path.relpath(examples, path.parent) if examples else ""
    )
    atomic.write_new(path, text)


def _rule_flag(rule: Rule) -> list[str]:
    return [] if rule == CONWAY else [f"--rule {rule}"]


def _as_code(rows: Rows, is_a_set: bool) -> str:
    if is_a_set:
        return f"set({live_cells(rows)})"
    return "".join(["[\n", *(f"        {row},\n" for row in rows), "    ]"])

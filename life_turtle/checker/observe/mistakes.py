"""The mistakes that have a name, each with its explanation and a hint."""

from collections.abc import Sequence

from ...analysis.explanation import so_many_neighbors
from ...basics.geometry import AROUND, Cell
from ...rules.rule import Rule
from ..edges import EDGES
from ..rows import BadResultError, NoResultError
from ..verdict import Mistake

IN_PLACE = Mistake(
    "in-place",
    "It changes cells while it is still counting, so later cells see neighbors that are already "
    "in the next generation.",
    "All cells change at the same moment. Where could the new values wait until then? "
    "A copy made with [:], list() or .copy() still shares its rows with the original.",
)
IN_PLACE_AND_MORE = Mistake(
    "unknown",
    f"{IN_PLACE.words} There may be more, since no single usual mistake explains every cell.",
    IN_PLACE.hint,
)
COUNTS_ITSELF = Mistake(
    "counts-itself",
    "It counts each cell as one of its own neighbors.",
    "A 3×3 block has nine cells, and only eight of them are neighbors.",
)
NEGATIVE_INDEX = Mistake(
    "negative-index",
    "Along the top or the left, it reads neighbors from the far side of the board.",
    "In Python, index -1 is no error: it means the last item. What is row - 1 when row is 0?",
)
NEGATIVE_SLICE = Mistake(
    "negative-index",
    "Along the top or the left, it finds no neighbors, because a slice from -1 is empty.",
    "Try [1, 2, 3, 4][-1:2]. Where should the slice start for row 0, or column 0?",
)
SHARED_ROWS = Mistake(
    "shared-rows",
    "All the rows of its result are one and the same list, so writing to one changes them all.",
    "[row] * height repeats one list. How could each row get a list of its own?",
)
TRANSPOSED = Mistake(
    "rows-and-columns",
    "It swaps rows and columns, so its result comes out flipped along the diagonal.",
    "In cells[row][col] the row comes first. Do you read and write in the same order?",
)
ONLY_SQUARES = Mistake(
    "rows-and-columns",
    "It works only on square boards, so somewhere it mixes up the width and the height.",
    "len(cells) counts the rows. What counts the columns, and which one does each range use?",
)
UNKNOWN = Mistake(
    "unknown",
    "Some cells come out wrong, in a way that no single usual mistake explains.",
    "Work out a wrong cell by hand, then print what your code counts for it.",
)
ONLY_AT_THE_EDGES = Mistake(
    "edges",
    "It is wrong only at the edges: every cell inside the outer ring is right.",
    "List the neighbors that your code looks at for a wrong cell. Which are missing, or extra?",
)
NEAR_THE_EDGES = Mistake(
    "edges",
    "It is wrong only at the edges: every cell inside the outer two rings is right.",
    ONLY_AT_THE_EDGES.hint,
)
CYLINDER = Mistake(
    "edges",
    "It joins one pair of opposite edges but not the other, so its board is a cylinder.",
    "Do the rows and the columns get the same treatment at the edge?",
)
THIN_BOARD = Mistake(
    "one-row",
    "It goes wrong only on a board with just one or two rows, or columns.",
    "In a board of one row, that row is both the top and the bottom.",
)
ALL_DIE = Mistake(
    "all-die",
    "Every cell dies, whatever its neighbors.",
    "Print the count for a cell with three live neighbors. Is it 3, and does it reach the rule?",
)
ALL_LIVE = Mistake(
    "all-live",
    "Every cell comes out alive, whatever its neighbors.",
    "`n == 2 or 3` is always true. Does each side of an `or` make a whole comparison?",
)
NO_CHANGE = Mistake(
    "no-change",
    "Every cell stays as it was, whatever its neighbors.",
    "Where do the new values go, and is that the board that you give back?",
)
STALE_BUFFER = Mistake(
    "stale-buffer",
    "Its first generation is right, but a later one is wrong: something is left over from before.",
    "What is in the board that you write to, when the second generation starts? Does every "
    "cell get a new value, and is it still a different board from the one that you read?",
)
DROPPED_RESULT = Mistake(
    "dropped-result",
    "The step is right, but the loop drops its result, so the board never changes.",
    "The step returns a new board. What has to happen to that before the next time around?",
)
NEVER_CALLED = Mistake(
    "never-called",
    "The step is right, but the program never calls it, so the board never changes.",
    "A function runs only when its name is followed by parentheses.",
)
LOOP_SPOILS_RESULT = Mistake(
    "loop",
    "The step is right, but the board that the program goes on with is not the one that it made.",
    "Follow the new board from the end of one generation to the start of the next.",
)
SHARED_START = Mistake(
    "shared-rows",
    "The step is right, but all the rows of the first board are one and the same list, so "
    "bringing one cell to life fills its whole column.",
    SHARED_ROWS.hint,
)
NEVER_ENDS = Mistake(
    "never-ends",
    "It was still running when we stopped it, long after a generation should have been done.",
    "What has to change for each `while` loop to end? Does it?",
)
# These four are reasons for "unchecked".
OUT_OF_TIME = Mistake(
    "",
    "The check ran out of time.",
    "A large board, slow code or an endless loop can each do that. Try it with a smaller board.",
)
PYTHON_2 = Mistake("python-2", "It is written for Python 2, and stops on a name that 3 lacks.")
STOPS_HERE = Mistake("", "The step is right, but the program stops here, and may not at home.")
OWN_RUN_STRAYS = Mistake(
    "", "It is right on our boards, but its own run breaks the rule, and we can't tell why."
)
NOT_WRITTEN = Mistake("not-written", "It is not written yet.")

SIDES = dict(zip(AROUND, [
    "above and to the left", "above", "above and to the right", "to the left", "to the right",
    "below and to the left", "below", "below and to the right",
], strict=True))  # fmt: skip


def other_edges(edges: str, asked: str) -> Mistake:
    """For a step that is right, but not for the edges that were asked for."""
    cause, words = {
        "clipped": ("unknown", "Its board ends at the edges, and all beyond them is dead."),
        "wrap": ("wraps", "It joins the opposite edges of the board, to make a torus."),
        "dead-border": ("skips-border", "The cells of its outer ring just die."),
        "frozen-border": ("skips-border", "The cells of its outer ring just stay as they were."),
        "endless": ("endless", "It has no edges, so life can spread without end."),
    }[edges]
    flags = "wrap=True or --wrap" if edges == "wrap" else f'edges="{edges}" or --edges {edges}'
    hint = f"If you meant that, check it with {flags}. If not, give it {EDGES[asked]}."
    return Mistake(cause, words, hint)


def other_values(theirs: str, needed: str) -> Mistake:
    words = f"The cells of its own board are {theirs}, but the step expects {needed}."
    return Mistake("cell-values", words, 'To Python, "1" is not 1, and "" is not " ".')


def crash(error: BaseException) -> Mistake:
    hints = {
        IndexError: "A list of 4 has the indexes 0 to 3. Which neighbors lie off the board?",
        UnboundLocalError: "A function that assigns to a name gets a variable of its own, unless "
        "it says `global`. Has this one been given a value by then?",
        NameError: "Is it spelled the same everywhere, and made or imported before it is used?",
    }
    hint = hints.get(type(error), "Print the values that the line uses, just before it.")
    return Mistake("crash", f"It stops with {type(error).__name__}.", hint)


def no_board(fault: BadResultError) -> Mistake:
    hint = "Return a list of rows, as many and as long as those you get, with just two values."
    if isinstance(fault, NoResultError):
        hint = "A function that ends without `return` gives None. Printing is not returning."
    words = str(fault)
    return Mistake("result", f"{words[0].upper()}{words[1:]}.", hint)


def skipped_last(kept: bool) -> Mistake:
    fate = "stay as they were" if kept else "die"
    words = f"It never works out the last row and the last column, which just {fate}."
    hint = "Edge cells follow the rule too, with fewer neighbors. Check your ranges."
    return Mistake("skips-border", words, hint)


def missing_neighbors(steps: Sequence[Cell], twice: Cell | None = None) -> Mistake:
    where = "; ".join(SIDES[step] for step in steps)
    words = f"It leaves out the {'neighbor' if len(steps) == 1 else 'neighbors'} {where}"
    words += f", and counts the one {SIDES[twice]} twice." if twice else "."
    hint = "Print the positions that you look at around one cell. There should be eight."
    return Mistake("missing-neighbor", words, hint)


def other_rule(theirs: Rule, rule: Rule) -> Mistake:
    differences = {
        "a dead cell with {} is born, and should stay dead": theirs.births - rule.births,
        "a dead cell with {} stays dead, and should be born": rule.births - theirs.births,
        "a live cell with {} survives, and should die": theirs.survivals - rule.survivals,
        "a live cell with {} dies, and should survive": rule.survivals - theirs.survivals,
    }
    said = "; ".join(words.format(so_many_neighbors(n)) for words, n in differences.items() if n)
    words = f"{said.capitalize()}. That makes it the rule {theirs} instead of {rule}."
    return Mistake("other-rule", words, "Check each comparison, and each `and`, `or` and `else`.")

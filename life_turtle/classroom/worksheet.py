"""A lesson as a page to print: the rules, an example, boards to predict, and then the key."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from ..analysis.explanation import explain_with_position, legend
from ..basics.geometry import Box, Cell
from ..basics.words import counted
from ..engine.bitmap import Bitmap
from ..engine.bounded import BoardSnapshot
from ..engine.orbit import orbit_of
from ..engine.snapshot import Snapshot
from ..pictures.web_page import Html, board_figure, page, tag
from ..rules.neighborhoods import example_of, letters_for
from ..rules.notation import NEIGHBOR_COUNTS
from ..rules.rule import Rule, depends_on_arrangement, name_of_rule
from .lessons import Exercise, neighbor_counts

DEFAULT_GENERATIONS, MOST_GENERATIONS = 2, 12
# With more cells a side than this, they are too small to write in.
_LARGEST_SIDE = 44
_EXAMPLE = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (4, 4)]
_CHALLENGES = {
    "still life": "Find a still life: cells that never change.",
    "oscillator": "Find an oscillator: cells that change, and then come back.",
    "traveler": "Find a traveler: cells that come back in another place.",
}
_LONGEST_PERIOD = 16
_SPARE_PAGE = "This page is left blank, so that the questions can be printed on both sides."


def worksheet(lesson: Sequence[Exercise], generations: int = DEFAULT_GENERATIONS) -> str:
    for title, board in lesson:
        if (box := board.extent) is None or box.longer_side > _LARGEST_SIDE:
            most = f"at most {_LARGEST_SIDE} cells a side"
            raise ValueError(f"{title!r} is too large for a worksheet, whose boards have {most}")
    first = lesson[0].board
    examples = _answers_to_challenges(first.rule)
    questions = [_question(n, each, generations, first) for n, each in enumerate(lesson, 1)]
    answers = [_answer(n, each, generations) for n, each in enumerate(lesson, 1)]
    task = "Shade every cell that is alive in each next generation, survivors too."
    how = "Each number counts that cell's live neighbors, and so decides the next grid."
    return page(
        "The Game of Life",
        tag("p", "Name: " + "_" * 40),
        tag("h2", "The rules"),
        *_rules(first),
        _worked_example(first),
        tag("h2", "Predict"),
        tag("p", task, class_="lead"),
        *questions,
        _challenges(examples),
        # Browsers can't start a page on a new sheet of paper. With a spare page between them, the
        # key never shares a sheet with the questions, however many pages those take.
        tag("section", tag("p", _SPARE_PAGE, class_="faint"), class_="sheet"),
        tag("section", tag("h2", "Key"), tag("p", how), *answers, _key(examples), class_="sheet"),
    )


def _rules(board: Snapshot) -> Iterator[Html]:
    edges = "Beyond the edge, all is dead."
    if board.wraps:
        edges = "The edges wrap around: the top row touches the bottom, and the left the right."
    yield tag(
        "p",
        f"{name_of_rule(board.rule)}. A black cell is alive. Its neighbors are the eight cells "
        f"around it. All cells change at the same moment. {edges}",
    )
    cases = [*legend(board.rule).values(), "Any other dead cell stays dead."]
    yield tag("ul", *(tag("li", each) for each in cases))
    cases_with_letters = product(NEIGHBOR_COUNTS, (False, True))
    counts = {n for n, alive in cases_with_letters if depends_on_arrangement(board.rule, alive, n)}
    if counts:
        yield tag(
            "p",
            "A letter says how the neighbors are arranged, turned or mirrored in any way. "
            "A minus means every arrangement but those.",
        )
        names = (
            f"{count}{each}" for count in sorted(counts) for each in sorted(letters_for(count))
        )
        yield _row(*(board_figure(n, example_of(n), Box(-1, -1, 2, 2), most_mm=14) for n in names))


def _worked_example(like: Snapshot) -> Html:
    board = BoardSnapshot(like.rule, 0, Bitmap.of_cells(_EXAMPLE, Box(0, 0, 6, 6)), like.wraps)
    later = board.after(1)
    # One cell for each different thing that happens.
    cells = sorted(board.cells | later.cells, reverse=True)
    reasons = {(words := explain_with_position(board, c)).split(": ")[1]: words for c in cells}
    figures = [
        _figure("The start", board),
        _figure("Count the live neighbors", board, with_counts=True),
        _figure("Apply the rules", later),
    ]
    items = (tag("li", each) for each in sorted(reasons.values()))
    return _block(tag("h2", "A worked example"), _row(*figures), tag("ul", *items))


def _question(number: int, exercise: Exercise, generations: int, first: Snapshot) -> Html:
    title, board = exercise
    empty = board.edited(remove=board.cells)
    grids = (_figure(f"Generation {n}", empty) for n in range(1, generations + 1))
    has_own_rules = (board.rule, board.wraps) != (first.rule, first.wraps)
    rules = _rules(board) if has_own_rules else ()
    return _block(tag("h3", f"{number}. {title}"), *rules, _row(_figure("Start", board), *grids))


def _answer(number: int, exercise: Exercise, generations: int) -> Html:
    title, board = exercise
    figures = (
        _figure(f"Generation {n}" if n else "Start", board.after(n), with_counts=n < generations)
        for n in range(generations + 1)
    )
    return _block(tag("h3", f"{number}. {title}"), _row(*figures))


def _challenges(examples: dict[str, tuple[list[Cell], int]]) -> Html:
    """Only those that are known to have an answer under this rule."""
    grids = (board_figure(_CHALLENGES[kind], [], Box(0, 0, 8, 8)) for kind in examples)
    advice = tag("p", "For these, imagine that the grid goes on without end.")
    return _block(tag("h2", "Challenges"), advice, _row(*grids)) if examples else Html()


def _key(examples: dict[str, tuple[list[Cell], int]]) -> Html:
    def caption(kind: str, period: int) -> str:
        back = f", back after {counted(period, 'generation')}" if period > 1 else ""
        return f"One {kind}{back}"

    figures = (
        board_figure(caption(kind, period), [(r + 1, c + 1) for r, c in cells], Box(0, 0, 6, 6))
        for kind, (cells, period) in examples.items()
    )
    return _block(tag("h3", "Challenges"), _row(*figures)) if examples else Html()


def _answers_to_challenges(rule: Rule) -> dict[str, tuple[list[Cell], int]]:
    """The smallest of each kind, with its period, among patterns of 3 rows of 4."""
    places = list(product(range(3), range(4)))
    found: dict[str, tuple[list[Cell], int]] = {}
    for choice in sorted(range(1, 2 ** len(places)), key=int.bit_count):
        cells = [cell for n, cell in enumerate(places) if choice >> n & 1]
        box = Box.around(cells)
        if box.corner != (0, 0):
            continue
        if orbit := orbit_of(
            Bitmap.of_cells(cells, box), rule, _LONGEST_PERIOD, room=_LONGEST_PERIOD
        ):
            kind = "still life" if orbit.period == 1 else "oscillator"
            found.setdefault("traveler" if any(orbit.displacement) else kind, (cells, orbit.period))
        if len(found) == len(_CHALLENGES):
            break
    return {kind: found[kind] for kind in _CHALLENGES if kind in found}


def _figure(caption: str, board: Snapshot, *, with_counts: bool = False) -> Html:
    """Three to a row while the cells stay large enough, and else two, or one."""
    assert board.extent
    alive, side = set(board.cells), board.extent.width
    counts = neighbor_counts(board) if with_counts else {}
    shown = {cell: count for cell, count in counts.items() if count or cell in alive}
    most_mm = 54 if side <= 11 else 84 if side <= 18 else 172
    tallest_mm = 200 * (side + 1) / (board.extent.height + 1)
    return board_figure(caption, alive, board.extent, shown, min(most_mm, tallest_mm))


def _row(*figures: Html) -> Html:
    return tag("div", *figures, class_="boards")


def _block(*contents: Html) -> Html:
    return tag("div", *contents, class_="exercise")

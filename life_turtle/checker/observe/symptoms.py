"""What a step's wrong answers have in common.

That says how the step behaves. It doesn't say what in the code makes it so, and so the words here
tell only of boards, and the hints only ask.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations, product

from ...analysis.explanation import so_many_neighbors
from ...basics.geometry import AROUND
from ...basics.words import listed
from ...rules.rule import Rule, only_counts
from ..edges import edges_followed, right_answer
from ..find.fit import InnerCell, fates_in_place, fates_of, inner_cells
from ..rows import Attempt, Rows, live_cells, size_of, unframed
from ..verdict import Kind, Observation

_POSITIONS = "Print the positions that it looks at for that cell, and the count that it gets."
_COUNT = "For that cell, print the count that it gets, and the value that it stores."
CYLINDER = "Life crosses one pair of opposite edges, but not the other."
_DIRECTIONS = (
    "above left, above, above right, to the left, to the right, below left, below, below right"
)
_ENOUGH_CELLS = 200
_SIDES = ["the top row", "the bottom row", "the first column", "the last column"]


def symptom(cause: str, words: str, hint: str = _POSITIONS) -> Observation:
    return Observation(Kind.STEP_FAILS, words, cause, hint)


UNKNOWN = symptom("unknown", "Some cells come out wrong.", _COUNT)


def describe(attempts: Sequence[Attempt], rule: Rule, *, has_slices: bool) -> Observation | None:
    """None if all there is to tell is that some boards had no answer."""
    if (found := _by_shape(attempts, rule)) or any(each.fault for each in attempts):
        return found
    if len(given := {cell for each in attempts for cell in chain(*each.rows or [])}) == 1:
        cause, state = ("all-live", "alive") if 1 in given else ("all-die", "dead")
        return symptom(cause, f"Every cell comes out {state}, whatever its neighbors.", _COUNT)
    if all(each.rows == each.start for each in attempts):
        words = "Every cell stays as it was, whatever its neighbors."
        return symptom("no-change", words, "Where do the new values go?")
    cells = Counter(inner_cells(attempts, rule))
    if all(cell.expected == cell.given for cell in cells):
        return _at_the_edges(attempts, rule, has_slices)
    if not only_counts(rule):
        return UNKNOWN
    if fates := fates_of(attempts):
        return _other_rule(fates, attempts, rule)
    if fates_in_place(attempts):
        words = "Cells go by the new values of some neighbors, and not by their old ones."
        hint = "All cells change at the same moment. Where do the new values wait until then?"
        return symptom("in-place", words, hint)
    cores = (Attempt(unframed(e.start), unframed(e.rows or [])) for e in attempts)
    deep = list(inner_cells([e for e in cores if e.rows and min(size_of(e.rows)) > 2], rule))
    if len(deep) > _ENOUGH_CELLS and all(cell.expected == cell.given for cell in deep):
        return symptom("edges", "Only cells near the edges come out wrong.")
    return _missing_neighbors(cells, rule) or UNKNOWN


def _by_shape(attempts: Sequence[Attempt], rule: Rule) -> Observation | None:
    squares = [each for each in attempts if len(each.start) == len(each.start[0])]
    oblongs = [each for each in attempts if each not in squares]
    flipped = [each._replace(rows=each.rows and _transposed(each.rows)) for each in squares]
    if squares and (edges := edges_followed(squares, rule)):
        # A rare slip that merely happened to show on an oblong board must not pass for this.
        if 4 * sum(not edges_followed([each], rule) for each in oblongs) > len(oblongs):
            words = "It is right on square boards, but not on others."
            hint = "Which of its numbers stand for the rows, and which for the columns?"
            return symptom("rows-and-columns", words, hint)._replace(edges=edges)
    elif squares and (edges := edges_followed(flipped, rule)):
        words = "A square board comes out flipped along its diagonal."
        hint = "Does it read and write the row and the column in the same order?"
        return symptom("rows-and-columns", words, hint)._replace(edges=edges)
    return None


def _other_rule(
    fates: dict[tuple[int, int], int], attempts: Sequence[Attempt], rule: Rule
) -> Observation:
    theirs = Rule(lambda alive, count: fates.get((alive, count), rule(alive, count)))
    differences = {
        "a dead cell with {} is born, and should stay dead": theirs.births - rule.births,
        "a dead cell with {} stays dead, and should be born": rule.births - theirs.births,
        "a live cell with {} survives, and should die": theirs.survivals - rule.survivals,
        "a live cell with {} dies, and should survive": rule.survivals - theirs.survivals,
    }
    said = "; ".join(words.format(so_many_neighbors(n)) for words, n in differences.items() if n)
    is_so_everywhere = edges_followed(attempts, theirs) in ("clipped", "wrap")
    words = f"{said.capitalize()}." if is_so_everywhere else f"Away from the edges, {said}."
    if all(lives == rule(bool(alive), min(n + alive, 8)) for (alive, n), lives in fates.items()):
        return symptom("counts-itself", words, "Is a cell counted among its own neighbors?")
    return symptom("other-rule", words, "For that cell, which of its tests are true?")


def _missing_neighbors(cells: Counter[InnerCell], rule: Rule) -> Observation | None:
    """Of the seven that are left, one may be counted twice."""
    directions = dict(zip(AROUND, _DIRECTIONS.split(", "), strict=True))
    for missing in chain(*(combinations(AROUND, size) for size in range(1, 6))):
        others = [each for each in AROUND if each not in missing]
        for counted in [others, *([*others, each] for each in others if len(missing) == 1)]:
            counts = (sum(e.block[1 + r][1 + c] for r, c in counted) for e in cells)
            pairs = zip(cells, counts, strict=True)
            if all(cell.given == rule(bool(cell.was_alive), n) for cell, n in pairs):
                names = listed([directions[each] for each in missing])
                said = f"neighbors {names} make" if missing[1:] else f"neighbor {names} makes"
                return symptom("missing-neighbor", f"The {said} no difference to a cell.")
    return None


def _at_the_edges(attempts: Sequence[Attempt], rule: Rule, has_slices: bool) -> Observation:
    for ways in product(("clipped", "wrap", "-1"), repeat=2):
        if "wrap" in ways and "-1" in ways:
            continue
        if all(each.rows == _stepped(each.start, rule, *ways) for each in attempts):
            if "wrap" in ways:
                return symptom("edges", CYLINDER)
            names = [name for name, way in zip(("top", "left"), ways, strict=True) if way == "-1"]
            words = f"Along the {listed(names)}, cells on the far side count as neighbors."
            hint = "In Python, index -1 is no error: it means the last item. Is it ever used there?"
            return symptom("negative-index", words, hint)
    for count, edges in product((1, 2), ("clipped", "wrap")):
        wrong = {each for tried in attempts for each in _sides_wrong(tried, rule, edges)}
        for sides in combinations(range(4), count):
            if all(any(each[side] for side in sides) for each in wrong):
                return _on_some_sides(attempts, sides, edges, has_slices)
    return symptom("edges", "Only cells at the edges come out wrong.")


def _on_some_sides(
    attempts: Sequence[Attempt], sides: tuple[int, ...], edges: str, has_slices: bool
) -> Observation:
    def cells_there(rows: Rows) -> list[int]:
        lines = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
        return [cell for side in sides for cell in lines[side]]

    names = listed([_SIDES[side] for side in sides])
    words = f"Only cells in {names} come out wrong{' for wrapped edges' * (edges == 'wrap')}."
    are_dead = not any(any(cells_there(each.rows or each.start)) for each in attempts)
    are_kept = all(cells_there(e.rows or e.start) == cells_there(e.start) for e in attempts)
    if sides == (0, 2) and are_dead and has_slices:
        hint = "A slice from -1 starts at the last item. Where do its slices start there?"
        return symptom("negative-index", words, hint)
    if sides == (1, 3) and (are_dead or are_kept):
        return symptom("skips-border", words, "Which rows and columns do its loops get to?")
    return symptom("edges", words)


def _sides_wrong(tried: Attempt, rule: Rule, edges: str) -> set[tuple[bool, ...]]:
    """For each wrong cell, whether it lies on each of the four sides."""
    start, rows, _ = tried
    wrong = {*live_cells(rows or [])} ^ {*live_cells(right_answer(start, rule, edges))}
    return {(r == 0, r == len(start) - 1, c == 0, c == len(start[0]) - 1) for r, c in wrong}


def _stepped(cells: Rows, rule: Rule, top: str, left: str) -> Rows:
    """The next generation, with each pair of edges clipped, wrapped, or crossed only by -1."""

    def with_margins(lines: Rows, way: str) -> Rows:
        dead = [0] * len(lines[0])
        above = dead if way == "clipped" else lines[-1]
        return [above, *lines, lines[0] if way == "wrap" else dead]

    padded = _transposed(with_margins(_transposed(with_margins(cells, top)), left))
    return unframed(right_answer(padded, rule, "clipped"))


def _transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]

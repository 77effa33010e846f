"""Finding places in a program's syntax tree, and changing its text there."""

import ast
import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple, TypeAlias

from ..run.outline import statements_in, walk


class Change(NamedTuple):
    """What to put in place of `text[start:end]`."""

    start: int
    end: int
    text: str


# Each edit is a list of changes that are made together.
Edits: TypeAlias = Iterator[list[Change]]


class Text:
    def __init__(self, text: str) -> None:
        self.text, self.lines = text, text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def span(self, node: Any) -> tuple[int, int]:
        start = self._at(node.lineno, node.col_offset)
        return start, self._at(node.end_lineno, node.end_col_offset)

    def _at(self, line: int, column: int) -> int:
        # The tree counts columns in bytes.
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def of(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def put(self, node: ast.AST, text: str) -> Change:
        return Change(*self.span(node), text)

    def between(self, left: ast.AST, right: ast.AST, sign: str) -> Change:
        """Another operator between two operands."""
        start, end = self.span(left)[1], self.span(right)[0]
        found = re.search(r"not in|is not|[^\s()\\]+", self.text[start:end])
        return Change(start + found.start(), start + found.end(), sign) if found else NO_CHANGE

    def indent_of(self, node: Any) -> str:
        line: str = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def line_before(self, node: Any, text: str) -> Change:
        start = self._starts[node.lineno - 1]
        return Change(start, start, f"{self.indent_of(node)}{text}\n")

    def line_after(self, node: Any, text: str) -> Change:
        end = self._starts[node.end_lineno] - 1
        return Change(end, end, f"\n{self.indent_of(node)}{text}")

    def reindented(self, first: int, last: int, old: str, new: str) -> list[Change]:
        numbers = (n for n in range(first - 1, last) if re.match(rf"{old}.*\S", self.lines[n]))
        return [Change(self._starts[n], self._starts[n] + len(old), new) for n in numbers]

    def with_changes(self, changes: Iterable[Change]) -> str:
        text = self.text
        for start, end, new in sorted(changes, reverse=True):
            text = text[:start] + new + text[end:]
        return text


# Marks a new line that only serves a change elsewhere, and so is not itself the place to look.
SCAFFOLDING = "  # scaffolding"
NO_CHANGE = Change(0, 0, "")


@lru_cache(1000)
def own_nodes(statement: ast.stmt) -> list[ast.AST]:
    """Those of the statement, less those of the statements inside it."""
    inner = set(statements_in(statement))
    return list(walk(each for each in ast.iter_child_nodes(statement) if each not in inner))


def as_cell(node: ast.AST) -> tuple[ast.expr, ast.expr, ast.expr] | None:
    """The board, row and column of `grid[r][c]` or `grid[r, c]`."""
    match node:
        case ast.Subscript(ast.Subscript(grid, r), c) | ast.Subscript(grid, ast.Tuple([r, c])):
            if not any(isinstance(each, ast.Slice) for each in (r, c)):
                return grid, r, c
    return None


def _hunks(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(a, b, c, d) for tag, a, b, c, d in blocks if tag != "equal"]


def with_one_edit_undone(before: str, after: str) -> Iterator[str]:
    old, new = before.split("\n"), after.split("\n")
    for a, b, c, d in _hunks(old, new):
        yield "\n".join(new[:c] + old[a:b] + new[d:])
        if b - a == d - c > 1:
            yield from ("\n".join([*new[:n], old[a + n - c], *new[n + 1 :]]) for n in range(c, d))


def only_adds_lines(before: str, after: str) -> bool:
    return all(0 < a == b for a, b, _, _ in _hunks(before.split("\n"), after.split("\n")))


def changed_lines(before: str, after: str) -> list[int]:
    """A new line counts as a change to the one above it. A block that is indented counts once.

    >>> changed_lines("a\\nb\\nc\\nd", "a\\nnew\\nb\\n c\\n d")
    [1, 3]
    """
    old, numbers = before.split("\n"), list[int]()
    new = [line for line in after.split("\n") if not line.endswith(SCAFFOLDING)]
    for a, b, c, d in _hunks(old, new):
        is_indented = list(map(str.strip, old[a:b])) == list(map(str.strip, new[c:d]))
        numbers += [max(a, 1)] if a == b else [a + 1] if is_indented else range(a + 1, b + 1)
    return numbers

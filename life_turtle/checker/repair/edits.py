"""The small edits that undo the usual slips, in the order in which they are worth trying."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

from ..run.outline import statements_in
from .expression_edits import (
    guard_edits,
    lower_limit_edits,
    name_edits,
    offset_edits,
    rewritten,
    token_edits,
)
from .nodes import own_nodes
from .statement_edits import (
    indentation_edits,
    missing_branch_edits,
    moved_after,
    second_board_edits,
    statement_edits,
)
from .text import Edits, Text


def edits_at(text: Text, tree: ast.Module, lines: Sequence[int], cause: str) -> Edits:
    """For the statements that start on these lines: the usual slips first, and then rarer ones."""
    parents = {inner: node for node in ast.walk(tree) for inner in statements_in(node)}
    statements = [
        each
        for line in lines
        for each in parents
        if getattr(each, "lineno", 0) == line and isinstance(each, ast.stmt)
    ]

    def scope_of(statement: Any) -> list[ast.stmt]:
        while statement in parents and not isinstance(statement, ast.FunctionDef):
            statement = parents[statement]
        return [each for each in ast.walk(statement) if isinstance(each, ast.stmt)]

    for each in statements if cause == "negative-index" else []:
        yield from lower_limit_edits(text, own_nodes(each))
        yield from guard_edits(text, each, scope_of(each))
    for each in statements:
        yield from _structural_edits(text, each, parents[each])
        yield from missing_branch_edits(text, each, scope_of(each))
    for each in statements if cause in ("in-place", "unknown") else []:
        for loop in scope_of(each):
            if each in ast.walk(loop):
                yield from moved_after(text, each, loop)
                yield from second_board_edits(text, loop)
    for each in statements:
        yield from token_edits(text, each)
    for each in statements:
        yield from guard_edits(text, each, scope_of(each))
    for each in statements:
        yield from offset_edits(text, each, scope_of(each))
        yield from name_edits(text, each, scope_of(each))


def _structural_edits(text: Text, statement: ast.stmt, parent: ast.AST) -> Edits:
    """Those that add, drop or move something."""
    yield from statement_edits(text, statement)
    yield from indentation_edits(text, statement, parent)
    nodes = own_nodes(statement)
    for node in nodes:
        yield from ([text.put(node, new)] for new in rewritten(text, node))
    yield from lower_limit_edits(text, nodes)

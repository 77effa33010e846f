"""What the search for a line reads off a syntax tree."""

from __future__ import annotations

import ast

from ..run.outline import statements_in


def own_nodes(statement: ast.stmt) -> list[ast.AST]:
    """Those of the statement, less those of the statements inside it."""
    inner = set(statements_in(statement))
    return [
        n
        for child in ast.iter_child_nodes(statement)
        if child not in inner
        for n in ast.walk(child)
    ]


def as_cell(node: ast.AST) -> tuple[ast.expr, ast.expr, ast.expr] | None:
    """The board, row and column of `grid[r][c]` or `grid[r, c]`."""
    match node:
        case ast.Subscript(ast.Subscript(board, row), col) | ast.Subscript(
            board, ast.Tuple([row, col])
        ):
            if not any(isinstance(each, ast.Slice) for each in (row, col)):
                return board, row, col
    return None

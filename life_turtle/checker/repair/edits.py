"""The small edits that undo the usual slips, in the order in which they are worth trying."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...basics.core_files import PACKAGE
from ..run.outline import statements_in
from . import expression_edits as expressions
from . import statement_edits as statements
from .text import Edits, Text, as_cell, own_nodes, with_one_edit_undone


def edited_texts(source: str, lines: Sequence[int], cause: str) -> Iterator[str]:
    """Each with one edit to one of these lines."""
    text, tree = Text(source), ast.parse(source)
    parents = {inner: node for node in ast.walk(tree) for inner in statements_in(node)}
    found: list[Any] = [each for each in parents if isinstance(each, ast.stmt)]

    spans = {e: {e.lineno, *(getattr(n, "lineno", 0) for n in own_nodes(e))} for e in found}

    def at(numbers: Iterable[int]) -> list[ast.stmt]:
        return list(dict.fromkeys(e for number in numbers for e in found if number in spans[e]))

    for each in at(lines):
        yield from map(text.with_changes, expressions.spelling_edits(text, each, tree))
    for each in filter(_is_faulty_on_its_face, at(lines)):
        yield from map(text.with_changes, _structural_edits(text, each, parents[each]))
    yield from map(text.with_changes, filter(None, _edits(text, parents, at(lines), cause)))
    for each in at(lines):  # Dropping a line comes last, since it may only hide the slip.
        if isinstance(each, ast.Expr | ast.AugAssign | ast.Continue | ast.Assign):
            yield text.with_changes([text.put(each, "pass")])


def restored_texts(source: str) -> Iterator[str]:
    """For a copy of the core: each with one changed piece of its board.py as it was."""
    start, end = source.find("\n# The way"), source.find("\n\n\nclass TurtleRenderer")
    if 0 < start < end:
        original = (PACKAGE / "board.py").read_text("utf-8-sig").partition("\n# The way")[2]
        whole = f"{source[:start]}\n# The way{original.rstrip()}{source[end:]}"
        yield from with_one_edit_undone(whole, source)


def _is_faulty_on_its_face(statement: ast.stmt) -> bool:
    """Such as a value that is thrown away, `=+`, `n == 2 or 3`, or one row many times."""
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"))) | ast.Assign(value=ast.UnaryOp(ast.UAdd())):
            return True
        case ast.Expr(value):
            return not isinstance(value, ast.Call | ast.Constant)
    for node in own_nodes(statement):
        match node:
            case ast.BoolOp(_, [_, *_, ast.Constant()]) | ast.BinOp(ast.List([ast.BinOp()])):
                return True
    return False


def _edits(text: Text, parents: dict[Any, Any], found: list[ast.stmt], cause: str) -> Edits:
    def scope_of(statement: Any) -> list[ast.stmt]:
        while statement in parents and not isinstance(statement, ast.FunctionDef):
            statement = parents[statement]
        return [each for each in ast.walk(statement) if isinstance(each, ast.stmt)]

    for each in found if cause in ("rows-and-columns", "crash", "result") else []:
        yield from expressions.side_edits(text, each)
    for each in found if cause in ("rows-and-columns", "in-place") else []:
        yield from _structural_edits(text, each, parents[each])
    for each in found if cause == "counts-itself" else []:
        yield from statements.self_count_edits(text, each, scope_of(each))
    for each in found if cause == "stale-buffer" else []:
        yield from statements.missing_branch_edits(text, each, scope_of(each))
    for each in found if cause == "stale-buffer" else []:
        if any(map(as_cell, own_nodes(each))):  # It may read a cell of the spare board.
            yield from expressions.name_edits(text, each, scope_of(each))
    for each in found if cause == "negative-index" else []:
        yield from expressions.lower_limit_edits(text, own_nodes(each))
        yield from expressions.guard_edits(text, each, scope_of(each))
    for each in found:
        yield from expressions.token_edits(text, each)
    for each in found:
        yield from _structural_edits(text, each, parents[each])
        yield from expressions.lower_limit_edits(text, own_nodes(each))
        yield from statements.missing_branch_edits(text, each, scope_of(each))
    for each in found if cause in ("in-place", "unknown") else []:
        for loop in (e for e in scope_of(each) if each in ast.walk(e)):
            yield from statements.second_board_edits(text, loop)
    # A test that is added may only make up for a slip elsewhere, so those come last.
    last = expressions.position_edits, expressions.name_edits, expressions.guard_edits
    for edits in (statements.omission_edits, *last):
        for each in found:
            yield from edits(text, each, scope_of(each))


def _structural_edits(text: Text, statement: ast.stmt, parent: ast.AST) -> Edits:
    yield from statements.statement_edits(text, statement)
    yield from statements.indentation_edits(text, statement, parent)
    for node in own_nodes(statement):
        yield from ([text.put(node, new)] for new in expressions.rewritten(text, node))

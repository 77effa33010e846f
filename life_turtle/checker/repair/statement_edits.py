"""Edits that add, drop or move a statement."""

import ast
import re
from collections.abc import Sequence

from ..run.outline import is_rule_test, statements_in, walk
from .text import SCAFFOLDING, Change, Edits, Text, as_cell, own_nodes


def statement_edits(text: Text, statement: ast.stmt) -> Edits:
    match statement:
        case ast.Break() | ast.Return(None):
            yield [text.put(statement, "continue")]
        case ast.AugAssign(target, _, value):
            yield from ([text.between(target, value, operator)] for operator in ("=", "+=", "-="))
        case ast.Assign([target], value):
            if isinstance(target, ast.Name):
                yield [text.between(target, value, "+=")]
                yield [text.put(statement, f"{target.id}.append({text.of(value)})")]
            for each in value.elts if isinstance(value, ast.Tuple) else [value]:
                for board in value.elts if isinstance(value, ast.Tuple) else [_copied(value)]:
                    yield from ([text.put(each, copy)] for copy in _copies_of(text, board))
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield [text.between(left, right, "=")]
        case ast.Expr(ast.Name() | ast.Attribute() as function):
            yield [text.put(function, f"{text.of(function)}()")]
        case ast.Expr(ast.Subscript(function, argument)):
            yield [text.put(statement, f"{text.of(function)}({text.of(argument)})")]
        case ast.Expr(ast.BinOp(left, _, right)):
            yield from ([text.between(left, right, operator)] for operator in ("+=", "-="))
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield [text.put(statement, f"return {text.of(value)}")]
        case ast.Return(ast.Name() as values):
            yield [text.put(values, f"sum({text.of(values)})")]
        case ast.Expr(ast.Call(ast.Attribute(rows, "append"))):
            yield [text.put(rows, f"{text.of(rows)}[-1]")]
        case ast.For(iter=values):
            yield [text.put(values, f"range({text.of(values)})")]
            yield [text.put(values, f"enumerate({text.of(values)})")]
        case ast.FunctionDef(body=[first, *_]):
            named = [n for n in ast.walk(statement) if isinstance(n, ast.Name)]
            stored = dict.fromkeys(n.id for n in named if isinstance(n.ctx, ast.Store))
            last, at = statement.body[-1], text.text.index("(", text.span(statement)[0]) + 1
            yield [Change(at, at, "self, ")] if statement.col_offset else []
            add = text.put if isinstance(last, ast.Pass) else text.line_after
            for name in stored:
                yield [text.line_before(first, f"global {name}")]
                yield [add(last, f"return {name}")]
                for board in re.findall(r"global (\w+)|(self\.\w+)\[", text.of(statement))[:1]:
                    yield [add(last, f"{''.join(board)} = {name}")]
        case ast.If():  # `elif` for `if`, or the other way around.
            at, is_elif = text.span(statement)[0], text.of(statement).startswith("elif")
            yield [Change(at, at + 2, "") if is_elif else Change(at, at, "el")]
        case ast.While(ast.Compare(ast.Name(counter)), body):
            yield [text.line_before(statement, f"{counter} = 0")]
            yield [text.line_after(body[-1], f"{counter} += 1")]
    if isinstance(statement, ast.Expr):
        yield [text.put(statement, f"return {text.of(statement)}")]


def self_count_edits(text: Text, statement: ast.stmt, scope: Sequence[ast.stmt]) -> Edits:
    """Take the cell off its own count, unless a test such as `r == row` is meant to skip it."""
    tests = (each for each in walk(scope[:1]) if isinstance(each, ast.Compare))
    equalities = (each for each in tests if isinstance(each.ops[0], ast.Eq | ast.NotEq))
    skips_it = any(not (isinstance(e.left, ast.Subscript) or is_rule_test(e)) for e in equalities)
    if isinstance(statement, ast.Assign) and text.of(statement.value) == "0" and not skips_it:
        cells = dict.fromkeys(filter(None, map(as_cell, walk(scope[:1]))))
        own = "".join([f"[{e.arg}]" for e in walk(scope[:1]) if isinstance(e, ast.arg)][-2:])
        for board, row, col in (map(text.of, each) for each in cells):
            yield from (
                [text.put(statement.value, f"-{board}{at}")] for at in (f"[{row}][{col}]", own)
            )


def omission_edits(text: Text, statement: ast.stmt, scope: Sequence[ast.stmt]) -> Edits:
    """A `self.`, a first value or an argument that was left out."""
    function = scope[0] if scope and isinstance(scope[0], ast.FunctionDef) else None
    parameters = [each.arg for each in function.args.args] if function else []
    for node in own_nodes(statement):
        if isinstance(node, ast.Name) and "self" in parameters and node.id != "self":
            yield [text.put(node, f"self.{node.id}")]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and function:
            top = function.body[0]
            yield from ([text.line_before(top, f"{node.id} = {value}")] for value in ("0", "[]"))
        elif isinstance(node, ast.Call) and node.args and f"def {text.of(node.func)}" in text.text:
            first = node.args[0]
            yield from ([text.put(first, f"{name}, {text.of(first)}")] for name in parameters)


def _copied(value: ast.expr) -> ast.expr:
    """The `grid` in `grid[:]`, `grid.copy()`, `list(grid)` or `copy.copy(grid)`."""
    match value:
        case (
            ast.Subscript(board, ast.Slice()) | ast.Attribute(board, "copy") | ast.Call(_, [board])
        ):
            return board
    return _copied(value.func) if isinstance(value, ast.Call) else value


def _copies_of(text: Text, board: ast.expr) -> list[str]:
    is_variable = isinstance(board, ast.Name | ast.Attribute)
    copies = [f"[line[:] for line in {text.of(board)}]", f"{text.of(board)}.copy()"]
    return copies if is_variable else []


def missing_branch_edits(text: Text, statement: ast.stmt, scope: Sequence[ast.stmt]) -> Edits:
    """An `else`, or a last `return`, that says what becomes of all other cells."""
    if not isinstance(statement, ast.If) or statement.orelse or len(statement.body) != 1:
        return
    action, indent = statement.body[0], text.indent_of(statement)
    value = action.value if isinstance(action, ast.Assign | ast.Return | ast.Expr) else None
    value = value.args[0] if isinstance(value, ast.Call) and len(value.args) == 1 else value
    if value is None:
        return
    (start, end), (first, last) = text.span(action), text.span(value)
    others = set(re.findall(r"""["'].["']""", text.text))
    for other in ["0", "1", *sorted(others)]:
        opposite = text.text[start:first] + other + text.text[last:end]
        yield [text.line_after(statement, f"else:\n{indent} {opposite}")]


def second_board_edits(text: Text, loop: ast.stmt) -> Edits:
    """Write the new cells to a copy, and put that in the board's place after the loop."""
    targets = [n for n in ast.walk(loop) if isinstance(getattr(n, "ctx", 0), ast.Store)]
    boards = [found[0] for target in targets if (found := as_cell(target))]
    if isinstance(loop, ast.For) and len(names := set(map(text.of, boards))) == 1:
        read = (as_cell(n) for n in ast.walk(loop) if n not in targets)
        if any(cell and text.of(cell[0]) not in names for cell in read):
            return  # It has two boards already, so a third would only hide the slip.
        board, writes = names.pop(), [text.put(each, "following") for each in boards]
        for copy in _copies_of(text, boards[0]):
            before = text.line_before(loop, f"following = {copy}{SCAFFOLDING}")
            yield [before, *writes, text.line_after(loop, f"{board}[:] = following{SCAFFOLDING}")]


def indentation_edits(text: Text, statement: ast.stmt, parent: ast.AST) -> Edits:
    lines, indent = (statement.lineno, statement.end_lineno or 0), text.indent_of(statement)
    siblings = list(statements_in(parent))
    at = siblings.index(statement)
    if isinstance(statement, ast.FunctionDef):
        return
    if not isinstance(parent, ast.Module | ast.FunctionDef | ast.ClassDef):
        yield text.reindented(*lines, indent, text.indent_of(parent))
        if isinstance(statement, ast.If) and statement.orelse:  # Its `else` may be its parent's.
            first = (statement.body[-1].end_lineno or 0) + 1
            yield text.reindented(first, lines[1], indent, text.indent_of(parent))
    if at and (inner := list(statements_in(siblings[at - 1]))):
        for last in dict.fromkeys([lines[1], siblings[-1].end_lineno]):  # It, or all from it on.
            yield text.reindented(lines[0], last, indent, text.indent_of(inner[-1]))
    following = siblings[at + 1 : at + 2]
    if isinstance(statement, ast.Assign) and following and isinstance(following[0], ast.For):
        # `count = 0` before the loop, where it should be the first line inside it.
        inside = text.line_before(following[0].body[0], text.of(statement))
        yield [text.put(statement, "pass"), inside]

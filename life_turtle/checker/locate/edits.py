"""The small edits that undo the usual slips. Each is a list of changes to the text."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, permutations
from typing import Any, TypeAlias

from ..run.outline import names_in, statements_in, walk
from .text import SCAFFOLDING, Change, Text

Edits: TypeAlias = Iterator[list[Change]]

_LINES_WRITTEN_OUT = 6
_COMPARISONS = ["==", "<", "<=", ">", ">=", "!="]
_OTHER_OPERATOR = {ast.Add: "-", ast.Sub: "+", ast.Div: "//", ast.BitAnd: "|", ast.BitOr: "&"}


def own_nodes(statement: ast.stmt) -> list[ast.AST]:
    """Those of the statement, less those of the statements inside it."""
    inner = set(statements_in(statement))
    return [
        n
        for child in ast.iter_child_nodes(statement)
        if child not in inner
        for n in ast.walk(child)
    ]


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
        yield from _lower_limit_edits(text, own_nodes(each))
        yield from _guard_edits(text, each, scope_of(each))
    for each in statements:
        yield from _structural_edits(text, each, parents[each])
        yield from _missing_branch_edits(text, each, scope_of(each))
    for each in statements:
        yield from _token_edits(text, each)
    for each in statements:
        yield from _guard_edits(text, each, scope_of(each))
    for each in statements:
        yield from _offset_edits(text, each, scope_of(each))
        yield from _name_edits(text, each, scope_of(each))
    for each in statements if cause in ("in-place", "unknown") else []:
        for loop in scope_of(each):
            if each in ast.walk(loop):
                yield from _second_board_edits(text, loop)


def _missing_branch_edits(text: Text, statement: ast.stmt, scope: Sequence[ast.stmt]) -> Edits:
    """An `else`, or a last `return`, that says what becomes of all other cells."""
    if not isinstance(statement, ast.If) or statement.orelse or len(statement.body) != 1:
        return
    action, indent = statement.body[0], text.indent_of(statement)
    value = action.value if isinstance(action, ast.Assign | ast.Return | ast.Expr) else None
    value = value.args[0] if isinstance(value, ast.Call) and len(value.args) == 1 else value
    if value is None:
        return
    (start, end), (first, last) = text.span(action), text.span(value)
    others = {
        text.of(n)
        for each in scope
        for n in own_nodes(each)
        if isinstance(n, ast.Constant) and isinstance(n.value, str) and len(n.value) == 1
    }
    for other in ["0", "1", *sorted(others)]:
        opposite = text.text[start:first] + other + text.text[last:end]
        yield [text.line_after(statement, f"else:\n{indent} {opposite}")]


def _structural_edits(text: Text, statement: ast.stmt, parent: ast.AST) -> Edits:
    """Those that add, drop or move something."""
    yield from _statement_edits(text, statement)
    yield from _indentation_edits(text, statement, parent)
    nodes = own_nodes(statement)
    for node in nodes:
        yield from ([text.put(node, new)] for new in _rewritten(text, node))
    yield from _lower_limit_edits(text, nodes)


def _statement_edits(text: Text, statement: ast.stmt) -> Edits:
    match statement:
        case ast.Break() | ast.Return(None):
            yield [text.put(statement, "continue")]
        case ast.AugAssign(target, _, value):
            yield from ([text.between(target, value, operator)] for operator in ("=", "+=", "-="))
        case ast.Assign([target], value):
            if isinstance(target, ast.Name):
                yield [text.between(target, value, "+=")]
            for each in value.elts if isinstance(value, ast.Tuple) else [value]:
                for board in value.elts if isinstance(value, ast.Tuple) else [_copied(value)]:
                    yield from ([text.put(each, copy)] for copy in _copies_of(text, board))
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield [text.between(left, right, "=")]
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield [text.put(statement, f"return {text.of(value)}")]
        case ast.For(iter=values):
            yield [text.put(values, f"range({text.of(values)})")]
            yield [text.put(values, f"enumerate({text.of(values)})")]
        case ast.Expr(ast.Call(_, arguments) as call):
            for start in ["return ", *(f"{text.of(each)} = " for each in arguments[:2])]:
                yield [text.put(call, start + text.of(call))]
        case ast.FunctionDef(body=[*_, last]) if not isinstance(last, ast.Return):
            stored = (
                n
                for n in ast.walk(statement)
                if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
            )
            for name in dict.fromkeys(node.id for node in stored):
                add = text.put if isinstance(last, ast.Pass) else text.line_after
                yield [add(last, f"return {name}")]
        case ast.FunctionDef(
            args=ast.arguments(args=[*_, grid, row, col]), body=[*_, ast.Return(count)]
        ) if count:
            yield [text.put(count, f"{text.of(count)} - {grid.arg}[{row.arg}][{col.arg}]")]
        case ast.If() if text.of(statement).startswith("if"):
            yield [Change(at := text.span(statement)[0], at, "el")]
    if isinstance(statement, ast.Expr | ast.AugAssign | ast.Continue):
        yield [text.put(statement, "pass")]


def _copied(value: ast.expr) -> ast.expr:
    """The `grid` in `grid[:]`, `grid.copy()`, `list(grid)` or `copy.copy(grid)`."""
    match value:
        case (
            ast.Subscript(board, ast.Slice())
            | ast.Call(_, [board])
            | ast.Call(ast.Attribute(board, "copy"), [])
        ):
            return board
    return value


def _copies_of(text: Text, board: ast.expr) -> list[str]:
    is_variable = isinstance(board, ast.Name | ast.Attribute)
    copies = [f"[line[:] for line in {text.of(board)}]", f"{text.of(board)}.copy()"]
    return copies if is_variable else []


def _second_board_edits(text: Text, loop: ast.stmt) -> Edits:
    """Write the new cells to a copy, and put that in the board's place after the loop."""
    targets = [
        n for n in ast.walk(loop) if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store)
    ]
    boards = [found[0] for target in targets if (found := _as_cell(target))]
    if isinstance(loop, ast.For) and len(names := set(map(text.of, boards))) == 1:
        board, writes = names.pop(), [text.put(each, "following") for each in boards]
        for copy in _copies_of(text, boards[0]):
            before = text.line_before(loop, f"following = {copy}{SCAFFOLDING}")
            yield [before, *writes, text.line_after(loop, f"{board}[:] = following{SCAFFOLDING}")]


def _indentation_edits(text: Text, statement: ast.stmt, parent: ast.AST) -> Edits:
    lines, indent = (statement.lineno, statement.end_lineno or 0), text.indent_of(statement)
    siblings = list(statements_in(parent))
    at = siblings.index(statement)
    if not isinstance(parent, ast.Module | ast.FunctionDef | ast.ClassDef):
        yield text.reindented(*lines, indent, text.indent_of(parent))
        if isinstance(statement, ast.If) and statement.orelse:  # Its `else` may be its parent's.
            first = (statement.body[-1].end_lineno or 0) + 1
            yield text.reindented(first, lines[1], indent, text.indent_of(parent))
    if at and (inner := list(statements_in(siblings[at - 1]))):
        yield text.reindented(*lines, indent, text.indent_of(inner[-1]))
    following = siblings[at + 1 : at + 2]
    if isinstance(statement, ast.Assign) and following and isinstance(following[0], ast.For):
        # `count = 0` before the loop, where it should be the first line inside it.
        inside = text.line_before(following[0].body[0], text.of(statement))
        yield [text.put(statement, "pass"), inside]


def _rewritten(text: Text, node: ast.AST) -> list[str]:
    match node:
        case ast.Call(ast.Name("len"), [ast.Subscript(board, _)]):
            return [f"len({text.of(board)})"]
        case ast.Call(ast.Name("len"), [board]):
            return [f"len({text.of(board)}[0])"]
        case ast.Call(function, [_, _, *_] as arguments, []) if text.of(function) not in (
            "range",
            "min",
            "max",
        ):
            given = list(map(text.of, arguments))
            orders = (
                [*given[:n], given[n + 1], given[n], *given[n + 2 :]] for n in range(len(given) - 1)
            )
            return [f"{text.of(function)}({', '.join(each)})" for each in orders]
        case ast.BinOp(ast.List([row]), ast.Mult(), height) if not isinstance(row, ast.Constant):
            return [f"[{text.of(row)} for _ in range({text.of(height)})]"]
        case ast.BoolOp(ast.Or(), [*_, ast.Compare(left, [ast.Eq()]), ast.Constant() as other]):
            return [
                text.of(node).removesuffix(text.of(other)) + f"{text.of(left)} == {text.of(other)}"
            ]
        case ast.Compare(low, [_, _], [middle, _]):
            first = text.text[text.span(low)[0] : text.span(middle)[1]]
            return [f"{first} or {text.text[text.span(middle)[0] : text.span(node)[1]]}"]
        case ast.BoolOp(ast.Or(), [ast.BoolOp(ast.And(), [first, second]), third]):
            return [f"{text.of(first)} and ({text.of(second)} or {text.of(third)})"]
        case ast.BoolOp(ast.And(), [first, second, *rest]) if rest:
            return [" and ".join([f"({text.of(first)} or {text.of(second)})", *map(text.of, rest)])]
    return []


def _as_cell(node: ast.AST) -> tuple[ast.expr, ast.expr, ast.expr] | None:
    """The board, row and column of `grid[r][c]` or `grid[r, c]`."""
    match node:
        case ast.Subscript(ast.Subscript(board, row), col) | ast.Subscript(
            board, ast.Tuple([row, col])
        ):
            if not any(isinstance(each, ast.Slice) for each in (row, col)):
                return board, row, col
    return None


def _guard_edits(text: Text, statement: ast.stmt, scope: Sequence[ast.stmt]) -> Edits:
    """Keep every index of one statement on the board.

    Where the function has a test of its own for that, this would only make up for a bad one.
    """
    nodes = own_nodes(statement)
    if isinstance(statement, ast.FunctionDef):
        # Eight neighbors that are written out one by one all lack the same test.
        inside = list(ast.walk(statement))
        lines = {getattr(node, "lineno", 0) for node in inside if _as_cell(node)}
        nodes = inside if len(lines) >= _LINES_WRITTEN_OUT else nodes
    indexes = names_in(walk(node.slice for node in nodes if isinstance(node, ast.Subscript)))
    tests = [
        n
        for each in scope
        for n in own_nodes(each)
        if isinstance(n, ast.Compare) and not isinstance(n.ops[0], ast.Eq | ast.NotEq)
    ]
    if indexes & names_in(walk(tests)):
        return
    reads = [
        (n, cell)
        for n in nodes
        if isinstance(getattr(n, "ctx", 0), ast.Load) and (cell := _as_cell(n))
    ]
    guards = ["{1} >= 0 and {2} >= 0", "0 <= {1} < len({0}) and 0 <= {2} < len({0}[0])"]
    for guard in guards if reads else []:
        yield [
            text.put(n, f"({text.of(n)} if {guard.format(*map(text.of, cell))} else 0)")
            for n, cell in reads
        ]


def _lower_limit_edits(text: Text, nodes: Sequence[ast.AST]) -> Edits:
    """A slice or a test that forgets that an index can be -1."""
    if starts := [
        n.lower for n in nodes if isinstance(n, ast.Slice) and isinstance(n.lower, ast.BinOp)
    ]:
        yield [text.put(each, f"max({text.of(each)}, 0)") for each in starts]
    limits = [
        n
        for n in nodes
        if isinstance(n, ast.Compare) and [*map(type, n.ops)] in ([ast.Lt], [ast.LtE])
    ]
    for some in [limits, *([each] for each in limits)] if limits else []:
        yield [text.put(each, f"0 <= {text.of(each)}") for each in some]


def _token_edits(text: Text, statement: ast.stmt) -> Edits:
    """Those that change one operator or one number."""
    for node in own_nodes(statement):
        match node:
            case ast.Compare(left, operators, others):
                for (a, b), operator in zip(pairwise([left, *others]), operators, strict=True):
                    is_membership = isinstance(operator, ast.In | ast.NotIn)
                    choices = ["in", "not in"] if is_membership else _COMPARISONS
                    yield from ([text.between(a, b, each)] for each in choices)
                yield from _off_by_one(text, others[-1:])
            case ast.BoolOp(operator, values):
                other = "or" if isinstance(operator, ast.And) else "and"
                changes = [text.between(a, b, other) for a, b in pairwise(values)]
                yield from [changes, *([each] for each in changes)]
            case ast.BinOp(left, operator, right) if type(operator) in _OTHER_OPERATOR:
                yield [text.between(left, right, _OTHER_OPERATOR[type(operator)])]
                yield [text.put(node, text.of(left))]
            case ast.UnaryOp(_, operand):
                yield [text.put(node, text.of(operand))]
            case ast.Constant(bool(value)):
                yield [text.put(node, str(not value))]
            case ast.Constant(int(value)):
                numbers = {value + 1, value - 1, -value, *((2, 3) if 0 < value < 5 else ())}
                yield from ([text.put(node, str(n))] for n in sorted(numbers))
            case ast.Constant("0" | "1" as digit):
                yield [text.put(node, digit)]
            case ast.Call(ast.Name("range"), ends):
                yield from _off_by_one(text, ends[:2])
                yield [text.put(ends[0], f"1, {text.of(ends[0])}")] if len(ends) == 1 else []
            case ast.Slice(lower, upper):
                yield from _off_by_one(text, list(filter(None, [lower, upper])))


def _off_by_one(text: Text, values: Sequence[ast.expr]) -> Edits:
    for value in values:
        if isinstance(value, ast.Name | ast.Attribute | ast.Call):
            yield from ([text.put(value, f"{text.of(value)} {sign} 1")] for sign in "+-")


def _name_edits(text: Text, statement: ast.stmt, scope: Sequence[ast.stmt]) -> Edits:
    """Two names swapped, one name for another of its sort, or a board for one of its cells."""
    used = _variables(own_nodes(statement))
    everywhere = [node for each in scope for node in own_nodes(each)]
    spelled = {node: text.of(node) for node in used}
    boards = {text.of(n.value) for n in everywhere if isinstance(n, ast.Subscript)}
    boards |= {
        text.of(n.value) for n in everywhere if isinstance(n, ast.Attribute) and n.attr == "append"
    }
    for first, second in combinations(dict.fromkeys(spelled.values()), 2):
        if (first in boards) == (second in boards):
            swap = {first: second, second: first}
            yield [text.put(n, swap[name]) for n, name in spelled.items() if name in swap]
    cells = {text.of(n): text.of(cell[0]) for n in everywhere if (cell := _as_cell(n))}
    names = dict.fromkeys(map(text.of, _variables(everywhere)))
    for node, name in spelled.items():
        others = [other for other in names if (other in boards) == (name in boards)]
        others += [cell for cell, board in cells.items() if board == name]
        yield from ([text.put(node, other)] for other in others)


def _offset_edits(text: Text, statement: ast.stmt, scope: Sequence[ast.stmt]) -> Edits:
    """`grid[dr][dc]`, where the offsets should have been added to the cell's own position."""
    loops = [each for each in scope if isinstance(each, ast.For)]
    offsets = {text.of(each.target) for each in loops if "-1" in text.of(each.iter)}
    positions = [text.of(each.target) for each in loops if text.of(each.target) not in offsets]
    positions += [a.arg for f in scope if isinstance(f, ast.FunctionDef) for a in f.args.args[-2:]]
    for node in own_nodes(statement):
        if (cell := _as_cell(node)) and {text.of(cell[1]), text.of(cell[2])} <= offsets:
            board, down, right = map(text.of, cell)
            for row, col in permutations(positions[:4], 2):
                r, c = f"{row} + {down}", f"{col} + {right}"
                inside = f"0 <= {r} < len({board}) and 0 <= {c} < len({board}[0])"
                yield [text.put(node, f"({board}[{r}][{c}] if {inside} else 0)")]


def _variables(nodes: Sequence[ast.AST]) -> list[ast.expr]:
    """Names, and attributes such as `self.width`, but not the functions that are called."""
    parts = {n.func for n in nodes if isinstance(n, ast.Call)}
    parts |= {n.value for n in nodes if isinstance(n, ast.Attribute)}
    return [n for n in nodes if isinstance(n, ast.Name | ast.Attribute) and n not in parts]

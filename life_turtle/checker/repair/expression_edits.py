"""Edits inside one statement: to an operator, a number, a name or a bound."""

import ast
import builtins
import random
import re
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import combinations, pairwise, product

from ...basics.geometry import AROUND
from ..run.outline import names_in, walk
from .text import Change, Edits, Text, as_cell, own_nodes

_LINES_WRITTEN_OUT = 6
_COMPARISONS = ["==", "<", "<=", ">", ">=", "!="]
_OTHER_OPERATOR = {ast.Add: "-", ast.Sub: "+", ast.Div: "//", ast.BitAnd: "|", ast.BitOr: "&"}


def rewritten(text: Text, node: ast.AST) -> list[str]:
    match node:
        case ast.Call(ast.Name("len"), [ast.Subscript(board, _)]):
            return [f"len({text.of(board)})", f"({text.of(node)} - 1)"]
        case ast.Call(ast.Name("len"), [board]):
            return [f"len({text.of(board)}[0])", f"({text.of(node)} - 1)", f"sum({text.of(board)})"]
        case ast.List(items) | ast.Tuple(items) if len(items) == len(AROUND) - 1:
            # The one that is left out of seven neighbors has one's row and another's column.
            pairs = [map(text.of, getattr(each, "elts", [])) for each in items]
            every = map(", ".join, product(*map(dict.fromkeys, zip(*pairs, strict=False))))
            return [f"{text.of(node)[0]}({each}), {text.of(node)[1:]}" for each in every]
        case ast.Call(function, [*others, a, b], []) if text.of(function) != "range":
            orders = [[*others, b, a], *([[*others[:-1], a, others[-1], b]] if others else [])]
            return [f"{text.of(function)}({', '.join(map(text.of, each))})" for each in orders]
        case ast.Subscript(ast.Subscript(board, row), col):
            return [f"{text.of(board)}[{text.of(col)}][{text.of(row)}]"]
        case ast.BinOp(ast.List([row]), ast.Mult(), height) if not isinstance(row, ast.Constant):
            return [f"[{text.of(row)} for _ in range({text.of(height)})]"]
        case ast.BoolOp(ast.Or(), values) if isinstance(values[-1], ast.Constant):
            start, last = text.of(node).removesuffix(text.of(values[-1])), text.of(values[-1])
            tests = (each for each in ast.walk(values[-2]) if isinstance(each, ast.Compare))
            return [f"{start}{text.of(test.left)} == {last}" for test in tests]
        case ast.BoolOp(ast.Or(), [ast.BoolOp(ast.And(), [first, second]), third]):
            return [f"{text.of(first)} and ({text.of(second)} or {text.of(third)})"]
    return []


def guard_edits(text: Text, statement: ast.stmt, scope: Sequence[ast.stmt]) -> Edits:
    """Keep every index of one statement on the board.

    Where the function has a test of its own for that, this would only make up for a bad one.
    """
    nodes = own_nodes(statement)
    if isinstance(statement, ast.FunctionDef):
        # Eight neighbors that are written out one by one all lack the same test.
        inside = list(ast.walk(statement))
        lines = {getattr(node, "lineno", 0) for node in inside if as_cell(node)}
        nodes = inside if len(lines) >= _LINES_WRITTEN_OUT else nodes
    indexes = names_in(walk(node.slice for node in nodes if isinstance(node, ast.Subscript)))
    tests = [node for node in walk(scope[:1]) if isinstance(node, ast.Compare)]
    if indexes & names_in(walk(e for e in tests if not isinstance(e.ops[0], ast.Eq | ast.NotEq))):
        return
    loads = (node for node in nodes if isinstance(getattr(node, "ctx", 0), ast.Load))
    reads = [(node, cell) for node in loads if (cell := as_cell(node))]
    guards = ["{1} >= 0 and {2} >= 0", "0 <= {1} < len({0}) and 0 <= {2} < len({0}[0])"]
    for guard in guards if reads else []:
        guarded = {node: guard.format(*map(text.of, cell)) for node, cell in reads}
        yield [text.put(n, f"({text.of(n)} if {test} else 0)") for n, test in guarded.items()]


def lower_limit_edits(text: Text, nodes: Sequence[ast.AST]) -> Edits:
    """A slice or a test that forgets that an index can be -1."""
    starts = [node.lower for node in nodes if isinstance(node, ast.Slice)]
    yield [text.put(e, f"max({text.of(e)}, 0)") for e in starts if isinstance(e, ast.BinOp)]
    limits = []
    for test in (node for node in nodes if isinstance(node, ast.Compare) and len(node.ops) == 1):
        if isinstance(test.ops[0], ast.Lt | ast.LtE):
            limits.append(text.put(test, f"0 <= {text.of(test)}"))
        elif isinstance(test.ops[0], ast.Gt | ast.GtE):
            limits.append(text.put(test, f"({text.of(test.left)} < 0 or {text.of(test)})"))
    yield from [limits, *([each] for each in limits)]


def spelling_edits(text: Text, statement: ast.stmt, tree: ast.Module) -> Edits:
    """A name that occurs just once is swapped for one like it, and a module is imported."""
    words = re.findall(r"\w+", text.text)
    known = {*dir(builtins), *dir(list), *dir(random), *dir(sys.modules.get("turtle"))}
    for node in own_nodes(statement):
        for name in names_in([node]):
            end = text.span(node)[1]
            is_odd = words.count(name) == 1 and name not in known
            alike = get_close_matches(name, sorted({*words, *known}), 3) if is_odd else []
            yield from ([Change(end - len(name), end, each)] for each in alike if each != name)
            if name in ("copy", "random", "time", "turtle") and f"import {name}" not in text.text:
                yield [text.line_before(tree.body[0], f"import {name}")]


def side_edits(text: Text, statement: ast.stmt) -> Edits:
    """The height for the width, or the other way around."""
    for node in own_nodes(statement):
        if isinstance(node, ast.Name | ast.Attribute):
            pairs = ("width", "height"), ("height", "width"), ("rows", "cols"), ("cols", "rows")
            yield from ([text.put(node, text.of(node).replace(*pair))] for pair in pairs)
            sources = re.findall(rf"\b{re.escape(text.of(node))} = len\((\w+)\)", text.text)
            yield from ([text.put(node, f"len({board}[0])")] for board in sources)
        elif isinstance(node, ast.Call) and text.of(node.func) == "len":
            yield from ([text.put(node, new)] for new in rewritten(text, node)[:1])


def token_edits(text: Text, statement: ast.stmt) -> Edits:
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
                if node is not getattr(statement, "test", None):  # `while False` mends nothing.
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


def name_edits(text: Text, statement: ast.stmt, scope: Sequence[ast.stmt]) -> Edits:
    """Two names swapped, one name for another of its sort, or a board for one of its cells."""
    used = _variables(own_nodes(statement))
    everywhere = [node for each in scope for node in own_nodes(each)]
    spelled = {node: text.of(node) for node in used}
    boards = {text.of(each) for each in map(_list_used_by, [*everywhere, *scope]) if each}
    for first, second in combinations(dict.fromkeys(spelled.values()), 2):
        if (first in boards) == (second in boards):
            swap = {first: second, second: first}
            yield [text.put(n, swap[name]) for n, name in spelled.items() if name in swap]
    cells = {text.of(n): text.of(cell[0]) for n in everywhere if (cell := as_cell(n))}
    attributes = re.findall(r"(self\.\w+) =", text.text)
    names = dict.fromkeys([*map(text.of, _variables(everywhere)), *attributes])
    compared = {n.left for n in everywhere if isinstance(n, ast.Compare)}
    for node, name in spelled.items():
        is_board = name in boards and node not in compared
        others = [other for other in names if (other in boards) == is_board]
        others += [cell for cell, board in cells.items() if board == name]
        yield from ([text.put(node, other)] for other in others)


def position_edits(text: Text, statement: ast.stmt, scope: Sequence[ast.stmt]) -> Edits:
    """One row and column for another, or an offset that should be added to the cell's own."""
    named = (node for node in walk(scope[:1]) if isinstance(node, ast.Name | ast.arg))
    made = (node for node in named if not isinstance(getattr(node, "ctx", None), ast.Load))
    pairs = list(pairwise(dict.fromkeys(map(text.of, sorted(made, key=text.span)))))
    used = [n for n in own_nodes(statement) if isinstance(n, ast.Name) and type(n.ctx) is ast.Load]
    yield from _off_by_one(text, [name for name in used if any(name.id in each for each in pairs)])
    for old in (each for each in pairs if names_in(used).intersection(each)):
        is_both = names_in(used).issuperset(old)
        for new, form in product(pairs, ["{1}", "{1} + {0}"] if is_both else ["{1} + {0}"]):
            if is_both or isinstance(getattr(statement, "value", None), ast.Name):
                others = dict(zip(old, new, strict=True))
                yield [text.put(n, form.format(n.id, others[n.id])) for n in used if n.id in old]


def _list_used_by(node: ast.AST) -> ast.expr | None:
    match node:
        case (
            ast.Subscript(found)
            | ast.Attribute(found, "append")
            | ast.Call(ast.Name("len"), [found])
        ):
            return found
        case ast.Assign([found], ast.List() | ast.ListComp()):
            return found
    return None


def _variables(nodes: Sequence[ast.AST]) -> list[ast.expr]:
    """Names, and attributes such as `self.width`, but not the functions that are called."""
    parts = {n.func for n in nodes if isinstance(n, ast.Call)}
    parts |= {n.value for n in nodes if isinstance(n, ast.Attribute)}
    return [n for n in nodes if isinstance(n, ast.Name | ast.Attribute) and n not in parts]

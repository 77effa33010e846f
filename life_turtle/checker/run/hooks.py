"""Small additions to a program's code, by which we count its work and see its variables.

With them, a function and its loop look like this. `__fuel__` is in budget.py, and `__enter__` and
`__lap__` are in monitor.py.

    def main():
        __fuel__() or __stop__()
        __exit__ = "main" in __watched__ and __enter__("main", lambda: [grid, size])
        try:
            while True:
                __fuel__() or __stop__()
                if "loop" in __watched__ and __lap__("loop"): break
                ...
            return (__result__ := grid)
        finally:
            __exit__ and __exit__(__result__)
"""

import ast
from collections.abc import Iterator, Mapping, MutableMapping
from types import CellType, CodeType, FunctionType
from typing import Any

from .outline import Part, statements_in, walk

_FUEL = "__fuel__() or __stop__()"
_FUEL_STATEMENT = ast.parse(_FUEL).body[0]
_NODES_IN_A_UNIT, _MOST_UNITS = 30, 12
# Most of a tree is these, which need no hooks and so no copy.
_LEAVES = ast.Name, ast.Constant, ast.expr_context, ast.operator, ast.cmpop


class Variables(MutableMapping[str, Any]):
    """A function's local variables, which outlive its call.

    Python keeps a variable in a `cell` if an inner function mentions it, as the hook's lambda does.
    """

    def __init__(self, inner: FunctionType) -> None:
        self.cells = dict(zip(inner.__code__.co_freevars, inner.__closure__ or (), strict=True))

    def __getitem__(self, name: str) -> Any:
        try:
            return self.cells[name].cell_contents
        except ValueError:  # It has no value yet.
            raise KeyError(name) from None

    def __setitem__(self, name: str, value: Any) -> None:
        self.cells.setdefault(name, CellType()).cell_contents = value

    def __delitem__(self, name: str) -> None:
        del self.cells[name].cell_contents

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.cells if name in self)

    def __len__(self) -> int:
        return len(list(iter(self)))


class Hooks(ast.NodeTransformer):
    """Makes a hooked copy of a statement, and leaves the original as its author wrote it."""

    def __init__(self, parts: Mapping[ast.AST, Part], *, drops_annotations: bool = False) -> None:
        self._parts, self._drops_annotations = parts, drops_annotations

    def generic_visit(self, node: ast.AST) -> Any:
        made = type(node).__new__(type(node))
        vars(made).update({name: self._hooked(value) for name, value in vars(node).items()})
        return made

    def _hooked(self, value: Any) -> object:
        if isinstance(value, list):
            return list(map(self._hooked, value))
        is_a_branch = isinstance(value, ast.AST) and not isinstance(value, _LEAVES)
        return self.visit(value) if is_a_branch else value

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if not (part := self._parts.get(node)):
            return node
        made, key = self.generic_visit(node), repr(part.key)
        names = {each.id for each in part.nodes if isinstance(each, ast.Name)}
        variables = ", ".join(sorted(names | set(part.parameters)))
        frame = _statements(
            f"{_fuel_for(node.body)}; __result__ = None; "
            f"__exit__ = {key} in __watched__ and __enter__({key}, lambda: [{variables}])",
            node,
        )
        frame += _statements("try: pass\nfinally: __exit__ and __exit__(__result__)", node)
        frame[-1].body = made.body
        made.body = [*made.body[:1], *frame] if ast.get_docstring(node) else frame
        return made  # type: ignore[no-any-return]

    def visit_Return(self, node: ast.Return) -> ast.AST:
        value = node.value and self.visit(node.value)
        return _around("return (__result__ := _)", value, node) if value else node

    def visit_For(self, node: ast.For | ast.While) -> ast.AST:
        made, hooks = self.generic_visit(node), _statements(_fuel_for(node.body), node)
        if part := self._parts.get(node):
            key = repr(part.key)
            hooks += _statements(f"if {key} in __watched__ and __lap__({key}): break", node)
        made.body[:0] = hooks
        return made  # type: ignore[no-any-return]

    visit_While = visit_For

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        made = self.generic_visit(node)
        made.ifs.insert(0, _statements(_FUEL, node.target)[0].value)
        return made  # type: ignore[no-any-return]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        """Python refuses `grid: list = ...` once we have declared the name global or nonlocal."""
        made = self.generic_visit(node)
        if not self._drops_annotations:
            return made  # type: ignore[no-any-return]
        plain = ast.Assign([made.target], made.value) if made.value else ast.Pass()
        return ast.copy_location(plain, node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        made = self.generic_visit(node)
        match node:
            case ast.Assign([ast.Tuple(names) | ast.List(names)], ast.Call() | ast.Attribute()):
                # In `figure, axes = subplots()`, a stand-in must be told how many are wanted.
                made.value = _around(f"__unpacked__(_, {len(names)})", made.value, node).value
        return made  # type: ignore[no-any-return]


def _fuel_for(body: list[ast.stmt]) -> str:
    """A long body is several units of work. The loops inside it pay for themselves."""
    nodes, pending = 0, list[ast.AST](body)
    while pending:
        nodes += 1
        if not isinstance(node := pending.pop(), ast.For | ast.While | ast.FunctionDef):
            pending += ast.iter_child_nodes(node)
    return "; ".join([_FUEL] * min(1 + nodes // _NODES_IN_A_UNIT, _MOST_UNITS))


def _statements(code: str, at: Any) -> list[Any]:
    """Parsed code that a traceback places on the same line as `at`."""
    line: int = at.lineno
    if "\n" not in code:  # This way is quicker.
        return ast.parse("\n" * (line - 1) + code).body
    body = ast.parse(code).body
    for node in (each for each in walk(body) if "lineno" in each._attributes):
        vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return body


def _around(code: str, inner: ast.expr, at: ast.AST) -> Any:
    """A statement of `code`, with `inner` in place of its underscore."""
    (statement,) = _statements(code, at)
    holder = statement.value
    if isinstance(holder, ast.NamedExpr):
        holder.value = inner
    else:
        holder.args[0] = inner
    return statement


def block_as_function(
    body: list[ast.stmt], part: Part, variables: Variables | None, home: dict[str, Any]
) -> FunctionType:
    """Hooked statements from a loop or a branch, to be run with the variables around them."""
    names = {node.id for node in walk(body) if isinstance(node, ast.Name)}
    cells = variables.cells if variables is not None else {}
    local = sorted(cells.keys() - {"__class__"})
    shared = sorted(name for name in names - set(local) if not name.startswith("__"))
    # The class is there for private names, and the loop of one lap for `break` and `continue`.
    template: Any = ast.parse(
        f"class {part.class_name or 'Outer'}:\n"
        f" def outer({', '.join(local)}):\n"
        f"  def block():\n"
        f"   {'nonlocal ' + ', '.join(local) if local else 'pass'}\n"
        f"   {'global ' + ', '.join(shared) if shared else 'pass'}\n"
        f"   for __once__ in [0]: pass"
    )
    template.body[0].body[0].body[0].body[2].body = body
    code = compile(template, part.source.path, "exec", dont_inherit=True)
    code = _inner_code(_inner_code(_inner_code(code)))
    closure = tuple(cells.get(name, CellType()) for name in code.co_freevars)
    return FunctionType(code, home, closure=closure)


def code_with_fuel(text: str, class_name: str) -> CodeType | None:
    """A function's code, with only the hook that ends an endless loop. That is quick to make."""
    tree = ast.parse(f"class {class_name or 'Outer'}:\n{text}" if text[:1].isspace() else text)
    *others, function = getattr(tree.body[0], "body", []) if text[:1].isspace() else tree.body
    if others or tree.body[1:] or not isinstance(function, ast.FunctionDef):
        return None
    pending = list[ast.AST]([function])
    for node in pending:  # The list grows as it is read.
        pending += statements_in(node)
        if isinstance(node, ast.For | ast.While):
            node.body.insert(0, _FUEL_STATEMENT)
    code: CodeType = compile(tree, "edited", "exec", dont_inherit=True)
    while code.co_name != function.name:
        code = _inner_code(code)
    return code


def _inner_code(code: CodeType) -> CodeType:
    """That of its one class or function. Code for annotations and defaults comes before it."""
    return [each for each in code.co_consts if isinstance(each, CodeType)][-1]

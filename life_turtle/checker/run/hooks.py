"""Small additions to a program's code, through which we see its variables and leave its loops.

def main():
    if "main" in __uncalled__: __called__("main", lambda: (grid, size, ...))
    while True:
        if __watching__ and __leaves__("loop"): break
"""

import ast
import keyword
import re
from collections.abc import Iterator, MutableMapping, Sequence
from types import CellType, CodeType, FunctionType
from typing import Any

from .outline import Hook, Part, statements_in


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


def add_hooks(tree: ast.Module, parts: Sequence[Part], text: str) -> None:
    _mark_unpacking(tree)
    lines = text.split("\n")
    for part in parts:
        node = part.node
        if part.is_function:
            words = re.findall(r"\w+", "\n".join(lines[node.lineno - 1 : node.end_lineno]))
            names = {word for word in words if word.isidentifier() and not keyword.iskeyword(word)}
            call = f"__called__({part.key!r}, lambda: [{', '.join(names)}])"
            node.body.insert(0, _hook(f"if {part.key!r} in __uncalled__: {call}", node))
        elif part.is_loop:
            node.body.insert(0, _hook(f"if __watching__ and __leaves__({part.key!r}): break", node))


def _hook(code: str, at: ast.stmt) -> Hook:
    parsed: Any = ast.parse("\n" * (at.lineno - 1) + code).body[0]
    return ast.copy_location(Hook(parsed.test, parsed.body, []), parsed)


def _mark_unpacking(node: ast.AST) -> None:
    """In `figure, axes = subplots()`, a stand-in has to be told how many values are wanted."""
    match node:
        case ast.Assign(
            [ast.Tuple(names) | ast.List(names)], ast.Call() | ast.Attribute() as value
        ):
            added = ast.Name("__unpacked__", ast.Load()), ast.Constant(len(names))
            name, count = (ast.copy_location(each, value) for each in added)
            node.value = ast.copy_location(ast.Call(name, [value, count], []), value)
    for inner in statements_in(node):
        _mark_unpacking(inner)


def block_as_function(part: Part, whole: bool, variables: Variables | None, home: Any) -> Any:
    """The body of a loop or a branch, or the `whole` statement, to be run where it stands."""
    body = [part.node] if whole else [e for e in part.node.body if not isinstance(e, Hook)]
    stored = {n.id for n in part.nodes + list(ast.walk(part.node)) if isinstance(n, ast.Name)}
    local = sorted(variables.cells.keys() - {"__class__"}) if variables is not None else []
    shared = sorted(stored - set(local))
    # The loop of one lap is there for the sake of `break` and `continue`.
    template: Any = ast.parse(
        f"class {part.class_name or 'Outer'}:\n"
        f" def outer({', '.join(local)}):\n"
        f"  def block():\n"
        f"   {'nonlocal ' + ', '.join(local) if local else 'pass'}\n"
        f"   {'global ' + ', '.join(shared) if shared else 'pass'}\n"
        f"   for __lap__ in [0]: pass"
    )
    template.body[0].body[0].body[0].body[2].body = [_without_annotation(each) for each in body]
    code = compile(template, str(part.source.path), "exec", dont_inherit=True)
    for _ in range(3):
        code = next(each for each in code.co_consts if isinstance(each, CodeType))
    cells = variables.cells if variables is not None else {}
    closure = tuple(cells.get(name, CellType()) for name in code.co_freevars)
    return FunctionType(code, home, closure=closure)


def _without_annotation(statement: ast.stmt) -> ast.stmt:
    """Python refuses `grid: list = ...` for a name that is declared global."""
    if isinstance(statement, ast.AnnAssign) and statement.value:
        return ast.copy_location(ast.Assign([statement.target], statement.value), statement)
    return statement

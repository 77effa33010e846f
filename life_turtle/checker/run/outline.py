"""What can be told about a program by reading it: its functions, loops and branches."""

from __future__ import annotations

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from ..verdict import Line
from .source import Source

PartNode: TypeAlias = ast.FunctionDef | ast.For | ast.While | ast.If
# Names that people give to the step, and to little else.
STEP_NAME = re.compile(
    r"^_*((get|calc\w*|compute|make|create|do|one)_?)?"
    r"((next|new)_?(life_?)?(gen\w*|state|board\w*|grid|world|step|iter\w*)|step|evolve|tick|advance)$"
    r"|game_?of_?life",
    re.IGNORECASE,
)
_LOOSE_STEP_NAME = re.compile(r"next|step|evol|updat|tick|advanc|iterat|gen|life|rule|simul", re.I)
_COUNTERS = {"range", "xrange", "trange", "tqdm", "count", "repeat"}
_LOOPS = ast.For, ast.While, ast.comprehension


def walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (inner for node in nodes for inner in ast.walk(node))


def statements_in(node: ast.AST) -> Iterator[Any]:
    """Those directly inside a statement, in any of its blocks."""
    for block in ("body", "handlers", "cases", "orelse", "finalbody"):
        yield from getattr(node, block, []) if not isinstance(node, ast.expr) else []


def names_in(nodes: Iterable[ast.AST]) -> set[str]:
    named = (node for node in nodes if isinstance(node, ast.Name | ast.Attribute))
    return {node.id if isinstance(node, ast.Name) else node.attr for node in named}


def is_rule_test(node: ast.AST) -> bool:
    """Whether it compares something with 2 or 3, as the rule of Life must somewhere."""
    if isinstance(node, ast.Compare):
        sides = [node.left, *node.comparators]
        values = [inner for side in sides for inner in getattr(side, "elts", [side])]
        values += [inner for side in sides for inner in getattr(side, "args", [])]
        return any(getattr(each, "value", 0) in (2, 3, "23") for each in values)
    return isinstance(node, ast.MatchValue) and getattr(node.value, "value", 0) in (2, 3)


@dataclass(eq=False)
class Part:
    """A function, a loop or a branch."""

    # It stays the same from run to run, even if a line is edited.
    key: str
    node: PartNode
    source: Source
    module: str
    parent: Part | None
    class_name: str

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef)

    @property
    def is_loop(self) -> bool:
        return isinstance(self.node, ast.For | ast.While)

    @property
    def is_counting(self) -> bool:
        """Whether it is a loop that counts, and so should end by itself."""
        match self.node:
            case ast.While(ast.Compare(_, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_])):
                return True
        return isinstance(self.node, ast.For)

    @property
    def name(self) -> str:
        return getattr(self.node, "name", "")

    @property
    def is_method(self) -> bool:
        is_nested = self.function and self.function.class_name == self.class_name
        return bool(self.class_name and not is_nested)

    @property
    def is_constructor(self) -> bool:
        return self.name in ("__init__", "__post_init__")

    @property
    def is_empty(self) -> bool:
        """Whether it is a function of only a docstring, `pass`, `...` or `raise`."""
        body = (each.value if isinstance(each, ast.Expr) else each for each in self.node.body)
        return self.is_function and set(map(type, body)) <= {ast.Constant, ast.Pass, ast.Raise}

    @property
    def line(self) -> Line:
        return self.source.line(self.node.lineno)

    @property
    def parameters(self) -> list[str]:
        if not isinstance(self.node, ast.FunctionDef):
            return []
        listed = self.node.args
        return [each.arg for each in (*listed.posonlyargs, *listed.args, *listed.kwonlyargs)]

    @property
    def ancestors(self) -> list[Part]:
        """The parts that it lies in, from the inside out."""
        return [self.parent, *self.parent.ancestors] if self.parent else []

    @property
    def function(self) -> Part | None:
        """The function that it lies in."""
        return next((each for each in self.ancestors if each.is_function), None)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """All that is in its body, and a function's default values."""
        defaults = self.node.args.defaults if isinstance(self.node, ast.FunctionDef) else []
        return list(walk([*self.node.body, *defaults]))

    @cached_property
    def constants(self) -> list[Any]:
        return [node.value for node in self.nodes if isinstance(node, ast.Constant)]

    @cached_property
    def names(self) -> set[str]:
        """Those of variables and attributes, and words that may be keys."""
        return names_in(self.nodes) | {each for each in self.constants if isinstance(each, str)}

    @cached_property
    def has_rule(self) -> bool:
        return any(map(is_rule_test, self.nodes))


@dataclass
class Reach:
    """A part, and every function that it may call. Names are all there is to go by."""

    parts: list[Part]

    @cached_property
    def names(self) -> set[str]:
        return set().union(*(part.names for part in self.parts))

    @property
    def nodes(self) -> Iterator[ast.AST]:
        return (node for part in self.parts for node in part.nodes)

    @property
    def constants(self) -> list[Any]:
        return [value for part in self.parts for value in part.constants]

    @cached_property
    def has_rule(self) -> bool:
        return any(part.has_rule for part in self.parts)

    @property
    def uses_chance(self) -> bool:
        return any(name.startswith("rand") or name == "choice" for name in self.names)

    @cached_property
    def loop_count(self) -> int:
        return sum(isinstance(node, _LOOPS) for node in self.nodes)

    @property
    def has_loop(self) -> bool:
        return self.loop_count > 0


@dataclass
class Outline:
    parts: dict[str, Part] = field(default_factory=dict)
    functions: dict[str, list[Part]] = field(default_factory=lambda: defaultdict(list))
    # "cells", "main" or "other", by the key of each loop that has been looked at.
    loop_kinds: dict[str, str] = field(default_factory=dict)
    _reaches: dict[Part, Reach] = field(default_factory=dict)

    def add(self, tree: ast.Module, source: Source, module: str) -> list[Part]:
        found: list[Part] = []
        # Each kind is numbered apart, so that a new `if` doesn't change a loop's key.
        siblings: Counter[str] = Counter()

        def visit(node: ast.AST, parent: Part | None, class_name: str) -> None:
            if isinstance(node, ast.AsyncFunctionDef):
                return  # Only an event loop can run it, so nothing in it can be tried alone.
            if isinstance(node, PartNode):
                kind = f"{parent.key if parent else module}:{type(node).__name__}"
                siblings[kind] += 1
                parent = Part(f"{kind}{siblings[kind]}", node, source, module, parent, class_name)
                found.append(parent)
                if parent.is_function:  # A class's name calls its __init__.
                    name = class_name if parent.is_constructor else parent.name
                    self.functions[name].append(parent)
            for inner in statements_in(node):
                visit(inner, parent, node.name if isinstance(node, ast.ClassDef) else class_name)

        visit(tree, None, "")
        self.parts |= {part.key: part for part in found}
        self._reaches.clear()
        return found

    def called_by(self, names: set[str]) -> list[Part]:
        """The functions with these names, and all that they may call in turn."""
        parts: list[Part] = []
        pending = [names]
        for some in pending:  # The list grows as it is read.
            for name in sorted(some & self.functions.keys()):
                for function in self.functions[name]:
                    if function not in parts:
                        parts.append(function)
                        pending.append(function.names)
        return parts

    def reach(self, part: Part) -> Reach:
        if part not in self._reaches:
            others = [each for each in self.called_by(part.names) if each is not part]
            self._reaches[part] = Reach([part, *others])
        return self._reaches[part]

    def contains(self, outer: Part, inner: Part) -> bool:
        """Whether running one may run the other."""
        reached = self.reach(outer).parts
        return outer is not inner and any(each in reached for each in [inner, *inner.ancestors])

    def could_be_step(self, part: Part) -> bool:
        return self.reach(part).has_rule or bool(_LOOSE_STEP_NAME.search(part.name))

    def is_main_loop(self, part: Part) -> bool:
        """Whether each time around is a generation."""
        return part.is_loop and self._kind_of(part) == "main"

    def counts_cells(self, loop: Part) -> bool:
        """Whether each time around is a row or a cell."""
        return self._kind_of(loop) == "cells"

    def _kind_of(self, loop: Part) -> str:
        if loop.key not in self.loop_kinds:
            reach = self.reach(loop)
            has_step = reach.has_rule or any(STEP_NAME.search(each.name) for each in reach.parts)
            kind = "cells" if self._picks_cells(loop) else "main" if has_step else "other"
            self.loop_kinds[loop.key] = kind
        return self.loop_kinds[loop.key]

    def _picks_cells(self, loop: Part) -> bool:
        """Whether it goes over a collection, or its counter is used as a position."""
        node: Any = loop.node
        if isinstance(node, ast.For):
            if not (isinstance(node.iter, ast.Call) and names_in([node.iter.func]) & _COUNTERS):
                return True
            counters = names_in(ast.walk(node.target))
        else:
            tested = names_in(ast.walk(node.test))
            if isinstance(node.test, ast.Name) and "pop" in loop.names:  # It empties a list.
                return True
            counters = tested & _counted_in(loop)
            match node.test:
                case ast.Compare(ast.Name(counter), [ast.Lt() | ast.LtE()]):
                    counters.add(counter)  # Even if its `+= 1` was forgotten.
        return bool(counters & names_in(walk(self._positions_in(loop))))

    def _positions_in(self, loop: Part) -> Iterator[ast.AST]:
        """The expressions that could say which cell is meant."""
        for node in loop.nodes:
            match node:
                case ast.Subscript(_, ast.BinOp(_, ast.Mod(), ast.Constant())):
                    pass  # `boards[n % 2]` takes turns between two boards.
                case ast.Subscript(_, index) | ast.For(iter=index) | ast.comprehension(iter=index):
                    yield index
                case ast.Assign(value=ast.Tuple() | ast.Name() | ast.BinOp() as value):
                    if not names_in(node.targets) & names_in(walk([value])):
                        yield value
                case ast.Compare(left, [ast.In() | ast.NotIn()]):
                    yield left
                case ast.Call(function, arguments):
                    called = (f for e in names_in([function]) for f in self.functions.get(e, []))
                    yield from arguments if any(map(self._is_about_one_cell, called)) else []

    def _is_about_one_cell(self, function: Part) -> bool:
        """Whether it looks at cells, but doesn't go over them all."""
        nodes = list(self.reach(function).nodes)
        loops = (each for each in nodes if isinstance(each, ast.For | ast.comprehension))
        if any(_is_whole_range(each.iter) for each in loops):
            return False
        return any(isinstance(each, ast.Subscript | ast.Compare) for each in nodes)


def _counted_in(loop: Part) -> set[str]:
    """The `i` in `i += 1` or `i = i + 1`."""
    counted = set()
    for node in loop.nodes:
        match node:
            case ast.AugAssign(target) | ast.Assign([target], ast.BinOp()):
                counted |= names_in([target])
    return counted


def _is_whole_range(values: ast.expr) -> bool:
    """Whether it is like `range(height)`, and unlike `range(3)` or `range(row - 1, row + 2)`."""
    match values:
        case ast.Call(ast.Name("range"), [ast.Constant(int(end))] | [_, ast.Constant(int(end))]):
            return end > 9
        case ast.Call(ast.Name("range"), [_] | [ast.Constant(0), _]):
            return True
        case ast.Name("row" | "line"):
            return True
    return False

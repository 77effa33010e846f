"""What can be told about a program by reading it: its functions, loops and branches."""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from .source import Source

PartNode: TypeAlias = ast.FunctionDef | ast.For | ast.While | ast.If
_LOOPS = ast.For, ast.While, ast.comprehension


class Hook(ast.If):
    """A statement that we have added to the program, and so no part of what its author wrote."""


def walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    pending = list(nodes)
    for node in pending:  # The list grows as it is read.
        if not isinstance(node, Hook):
            yield node
            pending += ast.iter_child_nodes(node)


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
    def name(self) -> str:
        return getattr(self.node, "name", "")

    @property
    def parameters(self) -> set[str]:
        listed = self.node.args.args if isinstance(self.node, ast.FunctionDef) else []
        return {each.arg for each in listed}

    @property
    def function(self) -> Part | None:
        """The function that it lies in."""
        parent = self.parent
        return parent if not parent or parent.is_function else parent.function

    def is_inside(self, other: Part) -> bool:
        return self.parent is not None and (self.parent is other or self.parent.is_inside(other))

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
    def rule_lines(self) -> set[int]:
        """The lines that compare something with 2 or 3, as the rule of Life must somewhere."""
        return {
            line
            for node in self.nodes
            if isinstance(node, ast.Compare | ast.MatchValue)
            and any(getattr(each, "value", 0) in (2, 3, "23") for each in ast.walk(node))
            for line in range(node.lineno, (node.end_lineno or 0) + 1)
        }


def names_in(nodes: Iterable[ast.AST]) -> set[str]:
    named = (node for node in nodes if isinstance(node, ast.Name | ast.Attribute))
    return {node.id if isinstance(node, ast.Name) else node.attr for node in named}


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
    def has_rule(self) -> bool:
        return any(part.rule_lines for part in self.parts)

    @cached_property
    def is_long(self) -> bool:
        """Whether it could visit a whole board, with a loop or a call."""
        return len(self.parts) > 1 or any(isinstance(node, _LOOPS) for node in self.nodes)


@dataclass
class Outline:
    parts: dict[str, Part] = field(default_factory=dict)
    _functions: dict[str, list[Part]] = field(default_factory=lambda: defaultdict(list))
    _reaches: dict[Part, Reach] = field(default_factory=dict)

    def add(self, tree: ast.Module, source: Source, module: str) -> list[Part]:
        found: list[Part] = []
        siblings: Counter[Part | None] = Counter()

        def visit(node: ast.AST, parent: Part | None, class_name: str) -> None:
            if isinstance(node, PartNode):
                siblings[parent] += 1
                key = f"{parent.key if parent else module}:{siblings[parent]}"
                parent = Part(key, node, source, module, parent, class_name)
                found.append(parent)
                if parent.is_function:  # A class's name calls its __init__.
                    self._functions[
                        class_name if parent.name == "__init__" else parent.name
                    ].append(parent)
            for inner in statements_in(node):
                visit(inner, parent, node.name if isinstance(node, ast.ClassDef) else class_name)

        visit(tree, None, "")
        self.parts |= {part.key: part for part in found}
        self._reaches.clear()
        return found

    def reach(self, part: Part) -> Reach:
        if part not in self._reaches:
            parts = [part]
            for each in parts:
                for name in sorted(each.names & self._functions.keys()):
                    parts += [called for called in self._functions[name] if called not in parts]
            self._reaches[part] = Reach(parts)
        return self._reaches[part]

    def contains(self, outer: Part, inner: Part) -> bool:
        """Whether running one may run the other."""
        reached = self.reach(outer).parts
        return outer is not inner and any(inner is e or inner.is_inside(e) for e in reached)

    def is_main_loop(self, part: Part) -> bool:
        """Whether each time around is a frame or a generation, rather than a row or a cell."""
        node = part.node
        if not (isinstance(node, ast.For | ast.While) and (reach := self.reach(part)).is_long):
            return False
        if isinstance(node, ast.While) and not isinstance(node.test, ast.Compare):
            return not _indexes_with(names_in(ast.walk(node.test)), part)
        counters = names_in(ast.walk(node.target if isinstance(node, ast.For) else node.test))
        is_counting = _indexes_with(counters, part) or (
            isinstance(node, ast.For) and _computes_with(counters, part)
        )
        return reach.has_rule and not is_counting


def statements_in(node: ast.AST) -> Iterator[ast.AST]:
    """Those directly inside a statement, in any of its blocks."""
    for block in ("body", "handlers", "cases", "orelse", "finalbody"):
        yield from getattr(node, block, [])


def _indexes_with(counters: set[str], loop: Part) -> bool:
    indexes = (node.slice for node in loop.nodes if isinstance(node, ast.Subscript))
    return bool(counters & names_in(walk(indexes)))


def _computes_with(counters: set[str], loop: Part) -> bool:
    """Printing the generation's number, or acting on every tenth, is not computing with it."""

    def is_harmless(node: ast.AST) -> bool:
        match node:
            case ast.JoinedStr() | ast.BinOp(_, ast.Mod(), ast.Constant()):
                return True
            case ast.Call(ast.Name("print" | "str") | ast.Attribute(_, "format")):
                return True
        return False

    harmless = set(walk(filter(is_harmless, loop.nodes)))
    return bool(counters & names_in(node for node in loop.nodes if node not in harmless))

"""The statements that the evidence points to, likeliest first."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..find.step import Step
from ..observe.counts import Count
from ..observe.crash_site import CrashSite
from ..run.outline import Part, names_in, statements_in, walk
from ..verdict import Line
from .nodes import own_nodes
from .stage import Stage

_LONGEST_CHAIN = 6


@dataclass(eq=False)
class Statement:
    node: Any
    # The statements that it lies in, from the inside out.
    ancestors: tuple[Any, ...]
    part: Part

    @property
    def line(self) -> Line:
        return self.part.source.line(self.node.lineno)

    @property
    def path(self) -> Path:
        return self.part.source.path

    @cached_property
    def reads(self) -> set[str]:
        return names_in(self._nodes(ast.Load))

    @cached_property
    def passes(self) -> set[str]:
        """The names in the arguments of its calls."""
        calls = (each for each in own_nodes(self.node) if isinstance(each, ast.Call))
        return names_in(walk(argument for e in calls for argument in [*e.args, *e.keywords]))

    @cached_property
    def assigns(self) -> set[str]:
        """Variables, and lists that it fills, as `counts[r] = 0` and `row.append(0)` do."""
        own = walk(e.target for e in own_nodes(self.node) if isinstance(e, ast.comprehension))
        targets = list(set(self._nodes(ast.Store)) - set(own))
        if self.stores_a_cell and isinstance(self.node, ast.Expr):
            targets.append(vars(self.node.value)["func"].value)
        return names_in(each.value if isinstance(each, ast.Subscript) else each for each in targets)

    def _nodes(self, context: type) -> list[Any]:
        return [e for e in own_nodes(self.node) if isinstance(getattr(e, "ctx", None), context)]

    @property
    def adds_to_something(self) -> bool:
        return isinstance(self.node, ast.AugAssign) or bool(self.assigns & self.reads)

    @property
    def loop_moved_on(self) -> ast.While | None:
        """The `while col < width` that a `col += 1` belongs to."""
        loops = (each for each in self.ancestors if isinstance(each, ast.While))
        return next((e for e in loops if self.assigns & names_in(ast.walk(e.test))), None)

    @property
    def has_no_effect(self) -> bool:
        """As `count + 1` and `cell == 0` have, on a line by themselves."""
        return isinstance(self.node, ast.Expr) and isinstance(
            self.node.value, ast.BinOp | ast.Compare | ast.BoolOp | ast.Name
        )

    @property
    def stores_a_cell(self) -> bool:
        match self.node:
            case ast.Assign([ast.Subscript()]):
                return True
            case ast.Expr(ast.Call(ast.Attribute(_, "append" | "add"))):
                return True
        return False

    @property
    def only_passes_on(self) -> bool:
        """As `count = 0`, `count = neighbors(r, c)` and `return count` do."""
        match self.node:
            case ast.Assign(value=ast.Constant() | ast.List([])) | ast.Return(ast.Name()):
                return True
            case ast.Assign(value=ast.Call()):
                return "sum" not in self.reads
        return False

    def is_never_true(self, lines_run: set[int]) -> bool:
        """Whether it is an `if` that was tested, though its branch was never taken."""
        is_tested = isinstance(self.node, ast.If) and self.node.lineno in lines_run
        return is_tested and self.node.body[0].lineno not in lines_run

    def copies_the_board_of(self, store: Statement) -> bool:
        """As `grid = new` does, if it is inside a loop that is still filling `new`."""
        loops = (each for each in store.ancestors if isinstance(each, ast.For))
        is_inside = any(e in self.ancestors and names_in([e.target]) & store.reads for e in loops)
        is_whole = not any(isinstance(each, ast.Subscript) for each in own_nodes(self.node))
        is_a_copy = isinstance(self.node, ast.Assign) and bool(self.reads & store.assigns)
        return is_inside and is_whole and is_a_copy

    def feeds(self, other: Statement) -> bool:
        """Whether it guards the other, or gives it a value."""
        if self.node in other.ancestors[:2]:
            return not isinstance(self.node, ast.FunctionDef)
        if isinstance(self.node, ast.Return):
            return self.part.name in other.reads
        is_a_jump = isinstance(self.node, ast.Continue | ast.Break)
        return self.part is other.part and (is_a_jump or bool(self.assigns & other.reads))


def statements_of(step: Step) -> list[Statement]:
    """All that the step may run."""

    def visit(node: Any, ancestors: tuple[Any, ...], part: Part) -> Iterator[Statement]:
        if isinstance(node, ast.stmt):
            yield Statement(node, ancestors, part)
        for inner in statements_in(node):
            yield from visit(inner, (node, *ancestors), part)

    parts = (each for each in step.candidate.reach.parts[::-1] if not each.is_constructor)
    found = {each.node: each for part in parts for each in visit(part.node, (), part)}
    return sorted(found.values(), key=lambda each: (each.path, each.node.lineno))


def around_the_step(step: Step, inside: list[Statement]) -> Iterator[Statement]:
    """The statements outside it that call it, or that make what it uses."""
    part, taken = step.candidate.part, {each.node for each in inside}
    assert part
    for node in ast.walk(step.program.trees[part.module]):
        if isinstance(node, ast.Assign | ast.Expr) and node not in taken:
            each = Statement(node, (), part)
            # The `OFFSETS` in `OFFSETS.pop()`.
            owner = getattr(getattr(node.value, "func", None), "value", node)
            if part.name in each.reads or (each.assigns | names_in([owner])) & step.candidate.names:
                yield each


def around_a_crash(statements: list[Statement], crash: CrashSite) -> list[Statement]:
    in_file = (each for each in statements if each.path == crash.path)
    at = [e for e in in_file if e.node.lineno <= crash.line.number <= e.node.end_lineno]
    return _with_what_feeds(at[-1:], statements)


def in_stage(
    statements: list[Statement], stage: Stage | None, count: Count | None
) -> list[Statement]:
    if stage is Stage.STORE:
        stores = [each for each in statements if each.stores_a_cell]
        copies = [each for each in statements if any(map(each.copies_the_board_of, stores))]
        return _with_what_feeds(copies + stores, statements, depth=1)
    if stage is Stage.END:
        return [e for e in statements[::-1] if isinstance(e.node, ast.Return) or e.stores_a_cell]
    if not (count and stage):
        return []
    beside = [each for each in statements if each.part is count.part]
    tests = [
        e for e in beside if any(getattr(n, "lineno", 0) in count.lines for n in own_nodes(e.node))
    ]
    if stage is not Stage.COUNT:
        nodes = {each.node for each in tests}
        outer = {node for each in tests for node in each.ancestors if isinstance(node, ast.If)}
        return [*tests, *(e for e in beside if e.node in outer or nodes & set(e.ancestors))]
    names = names_in(ast.walk(ast.parse(count.text)))
    makers = [e for e in beside if e.assigns & names and not isinstance(e.node, ast.For)]
    makers += [e for e in statements if isinstance(e.node, ast.Return) and e.part.name in names]
    # If nothing there makes the count, then it was passed in.
    callers = [each for each in statements if count.part.name in each.reads]
    # The loops over the whole board give the count its position, but take no part in it.
    sweeps = {node for each in tests + callers for node in each.ancestors}
    decisions = {each.node for each in tests}
    later = [e for e in beside if e.node.lineno > max(count.lines) or decisions & set(e.ancestors)]
    earlier = [each for each in statements if each not in later and each.node not in sweeps]
    found = _with_what_feeds(makers or _passed_by(callers, count, statements), earlier)
    inside = (e for e in found if e.node not in sweeps and e.loop_moved_on not in sweeps)
    return sorted(inside, key=lambda each: not each.adds_to_something)


def _passed_by(
    callers: list[Statement], count: Count, statements: list[Statement]
) -> list[Statement]:
    """What makes the callers' arguments, and not what the function then does with them."""
    outside = (
        e for e in statements if e.part is not count.part and not isinstance(e.node, ast.For)
    )
    makers = [e for e in outside if any(e.part is c.part and e.assigns & c.passes for c in callers)]
    return makers or callers


def _with_what_feeds(
    first: list[Statement], statements: list[Statement], depth: int = _LONGEST_CHAIN
) -> list[Statement]:
    found, latest = list(first), first
    for _ in range(depth):
        feeding = (other for each in latest for other in statements if other.feeds(each))
        latest = [each for each in dict.fromkeys(feeding) if each not in found]
        found += latest
    return found

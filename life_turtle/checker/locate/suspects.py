"""The statements that the evidence points to, likeliest first."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..find.step import Step
from ..run.outline import Part, names_in, statements_in, walk
from ..verdict import Line
from .counts import Count, Watched
from .crash import CrashSite
from .edits import own_nodes


class Statement(NamedTuple):
    node: Any
    # The statements that it lies in, from the inside out.
    ancestors: tuple[Any, ...]
    part: Part

    @property
    def line(self) -> Line:
        return self.part.source.line(self.node.lineno)

    @property
    def where(self) -> tuple[Path, int]:
        return self.part.source.path, self.node.lineno


def statements_of(step: Step) -> list[Statement]:
    """All that the step may run."""

    def visit(node: Any, ancestors: tuple[Any, ...], part: Part) -> Iterator[Statement]:
        if isinstance(node, ast.stmt):
            yield Statement(node, ancestors, part)
        for inner in statements_in(node):
            yield from visit(inner, (node, *ancestors), part)

    assert step.candidate.part
    parts = step.program.outline.reach(step.candidate.part).parts
    found = {
        each.node: each
        for part in parts[::-1]
        if part.name != "__init__"
        for each in visit(part.node, (), part)
    }
    return sorted(found.values(), key=lambda each: each.where)


def stage_at_fault(cause: str, watched: Watched | None) -> str:
    """ "count", "decision", "store", the "rest" after the count, or the "end", or "" if the evidence doesn't say."""
    if cause in ("in-place", "shared-rows"):
        return "store"
    if watched:
        return watched.stage or "rest"
    if cause in ("counts-itself", "missing-neighbor", "negative-index"):
        return "count"
    return {"other-rule": "decision", "result": "end", "no-change": "end"}.get(cause, "")


def around_a_crash(statements: list[Statement], crash: CrashSite) -> list[Statement]:
    number = crash.line.number
    at = [
        e
        for e in statements
        if e.where[0] == crash.path and e.node.lineno <= number <= e.node.end_lineno
    ]
    return _feeding(statements, at[-1:])


def suspects(statements: list[Statement], stage: str, count: Count | None) -> list[Statement]:
    stores = [each for each in statements if _stores_a_cell(each.node)]
    if stage == "store":
        return _feeding(statements, stores, depth=1)
    if stage == "end":
        return [e for e in statements[::-1] if isinstance(e.node, ast.Return) or e in stores]
    if not (count and stage):
        return []
    tests = [
        e
        for e in statements
        if e.part is count.part
        and any(getattr(n, "lineno", 0) in count.lines for n in own_nodes(e.node))
    ]
    if stage in ("decision", "rest"):
        nodes = {each.node for each in tests}
        outer = {node for each in tests for node in each.ancestors if isinstance(node, ast.If)}
        return [*tests, *(e for e in statements if e.node in outer or nodes & set(e.ancestors))]
    names = names_in(ast.walk(ast.parse(count.text)))
    here = [
        e
        for e in statements
        if e.part is count.part and _assigned(e.node) & names and not isinstance(e.node, ast.For)
    ]
    called = [e for e in statements if isinstance(e.node, ast.Return) and e.part.name in names]
    callers = [e for e in statements if count.part.name in names_in(own_nodes(e.node))]
    found = _feeding(statements, here + called or callers)
    # The loops over the whole board give the count its position, but take no part in it.
    sweeps = {node for each in tests + callers for node in each.ancestors}
    return sorted(found, key=lambda each: (each.node in sweeps, not _adds_one(each.node)))


def _adds_one(node: ast.stmt) -> bool:
    return isinstance(node, ast.AugAssign) or bool(
        _assigned(node)
        & names_in(n for n in own_nodes(node) if isinstance(getattr(n, "ctx", None), ast.Load))
    )


def _stores_a_cell(node: ast.stmt) -> bool:
    match node:
        case ast.Assign([ast.Subscript()]) | ast.Expr(ast.Call(ast.Attribute(_, "append" | "add"))):
            return True
    return False


def _assigned(node: ast.stmt) -> set[str]:
    stored = [n for n in own_nodes(node) if isinstance(getattr(n, "ctx", None), ast.Store)]
    return names_in(
        walk(
            n.value if isinstance(n, ast.Subscript) and isinstance(n.value, ast.Name) else n
            for n in stored
            if not isinstance(getattr(n, "value", None), ast.Subscript)
        )
    )


def _feeding(
    statements: list[Statement], first: list[Statement], depth: int = 6
) -> list[Statement]:
    """These, and then the statements that guard them or give them their values."""
    found, latest = list(first), first
    for _ in range(depth):
        more = []
        for each in latest:
            names = names_in(own_nodes(each.node))
            more += [
                other
                for other in statements
                if other not in found + more
                and (
                    (
                        other.node in each.ancestors[:2]
                        and not isinstance(other.node, ast.FunctionDef)
                    )
                    or (other.part is each.part and _assigned(other.node) & names)
                    or (other.part.name in names and isinstance(other.node, ast.Return))
                    or (
                        other.part is each.part and isinstance(other.node, ast.Continue | ast.Break)
                    )
                )
            ]
        found, latest = found + more, more
    return found

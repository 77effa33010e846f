"""The search itself: always go on from the edited program that has the fewest wrong cells."""

from __future__ import annotations

import ast
import builtins
import gc
import heapq
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..process import Task
from ..program.examining import Examination, examine
from ..repair.counting import ErrorCounter
from ..run.outline import Outline, names_in, statements_in
from ..run.program import MAIN
from ..run.watchdog import WATCHDOG
from ..verdict import Verdict
from .edits import (
    name_edits,
    offset_edits,
    own_nodes,
    second_board_edits,
    structural_edits,
    token_edits,
)
from .text import Text, edits_between, with_one_edit_undone

_SECONDS, _MOST_EDITS = 4, 4
# The kinds of edit in the order that they are tried, each with the mistakes that bring it forward.
_KINDS = {
    "offsets": [],
    "tokens": [],
    "structure": "in-place negative-index shared-rows dropped-result stale-buffer result".split(),
    "second board": ["in-place", "unknown"],
    "names": [],
}
_MOST_NODES = 80
_NOT_VARIABLES = {"range", "len", "print", "int", "random", "np"}


def with_edits(found: Examination, task: Task) -> Verdict:
    """The verdict, with the lines at fault if they can be found. The file is never touched."""
    verdict = found.verdict
    is_in_the_file = found.subject and found.subject.step.part.module == MAIN
    if verdict.status != "wrong" or verdict.has_other_edges or not is_in_the_file:
        return verdict
    gc.freeze()  # The search makes many syntax trees, and the collector needn't visit all else.
    search = _Search(found, task)
    printing, builtins.print = (
        builtins.print,
        lambda *_, **__: None,
    )  # It can take most of the time.
    try:
        mended = search.run()
    finally:
        builtins.print = printing
    if not mended:
        return verdict
    text, edges = mended
    return replace(verdict, edits=tuple(edits_between(search.source, text)), mended_edges=edges)


class _Lead(NamedTuple):
    """An edited program, and the kinds of edit that haven't been tried on it."""

    priority: float
    errors: float
    edits_made: int
    text: str
    kinds: tuple[str, ...]
    # Where the last edit was made.
    line: int = 0

    def followed_by(self, text: str, errors: float, line: int) -> _Lead:
        """A slip is often made twice, so the same kind of edit comes first, and nearby."""
        first = "structure" if self.kinds[0] == "second board" else self.kinds[0]
        kinds = tuple(dict.fromkeys([first, *_KINDS]))
        # An edit has to earn its place, or lucky ones would lead the search astray.
        priority = errors * 1.5 ** (self.edits_made + 1) * (3 if errors == self.errors else 1)
        return _Lead(priority, errors, self.edits_made + 1, text, kinds, line)


class _Search:
    def __init__(self, found: Examination, task: Task) -> None:
        assert found.subject
        self._found, self._task, self._step = found, task, found.subject.step
        self.source = self._step.program.source
        self._deadline = WATCHDOG.seconds + _SECONDS
        self._errors = ErrorCounter(found, task).errors_of

    def run(self) -> tuple[str, str] | None:
        """The mended text, and the edges that it then has."""
        start, stubs = self.source.text, self._idle_functions()
        for function, stub in stubs.items():
            start = start.replace(function, stub)
        errors = self._errors(start, math.inf)
        kinds = tuple(
            sorted(_KINDS, key=lambda kind: self._found.verdict.cause not in _KINDS[kind])
        )
        queue, seen = [_Lead(0, errors, 0, start, kinds)], {start}
        while queue:
            lead = heapq.heappop(queue)
            kind, *later_kinds = lead.kinds
            for line, edited in self._edited(lead.text, kind, lead.line):
                if WATCHDOG.seconds > self._deadline:
                    return None
                if edited in seen:
                    continue
                seen.add(edited)
                left = self._errors(edited, math.inf if kind == "offsets" else lead.errors)
                if left == 0 and (mended := self._confirmed(_without_stubs(edited, stubs))):
                    return mended
                if kind == "offsets" and left < math.inf:  # Surely a slip, even if it isn't all.
                    heapq.heappush(queue, _Lead(0, left, 1, edited, ("structure", "tokens"), line))
                elif 0 < left <= lead.errors and lead.edits_made + 1 < _MOST_EDITS:
                    heapq.heappush(queue, lead.followed_by(edited, left, line))
            if later_kinds:
                heapq.heappush(
                    queue,
                    lead._replace(
                        priority=(lead.priority or lead.errors * (len(later_kinds) == 1)) * 1.2,
                        kinds=tuple(later_kinds),
                    ),
                )
        return None

    def _confirmed(self, text: str) -> tuple[str, str] | None:
        """Without any edit that isn't needed, and only if it then passes the whole check."""
        simpler = (
            e for e in with_one_edit_undone(self.source.text, text) if self._errors(e, 0) == 0
        )
        if (
            (other := next(simpler, None))
            and other != self.source.text
            and (found := self._confirmed(other))
        ):
            return found
        verdict = examine(self.source._replace(text=text), self._task).verdict
        is_right = verdict.status == "right" or verdict.has_other_edges
        is_same_step = verdict.name == self._found.verdict.name or not self._step.part.is_function
        return (text, verdict.edges) if is_right and is_same_step else None

    def _edited(self, source_text: str, kind: str, near: int) -> Iterator[tuple[int, str]]:
        text, tree = Text(source_text), self.source._replace(text=source_text, using="").parse()
        scopes = list(self._suspects(tree))
        statements = [(each, parent, scope) for scope in scopes for each, parent in scope]
        if near:
            statements.sort(key=lambda each: abs(each[0].lineno - near))
        elif self._found.verdict.cause == "other-rule":
            statements.sort(
                key=lambda each: not re.search(r"\b[234]\b", text.lines[each[0].lineno - 1])
            )
        for statement, parent, scope in statements:
            edits = {
                "tokens": token_edits(text, statement),
                "offsets": offset_edits(text, statement, [each for each, _ in scope]),
                "structure": structural_edits(text, statement, parent),
                "second board": second_board_edits(text, statement),
                "names": name_edits(text, statement, [each for each, _ in scope]),
            }
            yield from ((statement.lineno, text.with_changes(each)) for each in edits[kind])

    def _suspects(self, tree: ast.Module) -> Iterator[list[tuple[ast.stmt, ast.AST]]]:
        """The statements that the step runs or sets up, each with its parent, by function."""
        part = self._step.part
        parents = dict(_with_parents(tree))
        for each in Outline().add(tree, self.source, MAIN):
            if each.key == part.key or each.key in self._found.called:
                pairs = [(each.node, parents[each.node]), *_with_parents(each.node)]
                yield [pair for pair in pairs if not _only_draws(pair[0])]
        used = self._step.program.outline.reach(part).names - _NOT_VARIABLES
        used -= {self._step.plan.inputs[0].path[-1]}
        simple = (each for each in tree.body if isinstance(each, ast.Assign | ast.Expr))
        short = (each for each in simple if len(own_nodes(each)) < _MOST_NODES)
        yield [(each, tree) for each in short if names_in(own_nodes(each)) & used]

    def _idle_functions(self) -> dict[str, str]:
        """Those that play no part, each with a stub that is quicker to compile."""
        program, text = self._step.program, Text(self.source.text)
        needed = program.outline.reach(self._step.part).parts
        return {
            text.of(part.node): f"def {part.name}(*_): pass  # {part.key}."
            for part in program.outline.parts.values()
            if part.is_function and not (part.parent or part.class_name) and part.module == MAIN
            if part not in needed and not program.was_called(part)
        }


def _without_stubs(text: str, stubs: dict[str, str]) -> str:
    for function, stub in stubs.items():
        text = text.replace(stub, function)
    return text


def _with_parents(node: ast.AST) -> Iterator[tuple[ast.stmt, ast.AST]]:
    for inner in statements_in(node):
        if isinstance(inner, ast.stmt):
            yield inner, node
        yield from _with_parents(inner)


def _only_draws(statement: ast.stmt) -> bool:
    names = names_in(ast.walk(statement)) if isinstance(statement, ast.Expr) else set()
    return bool(names & {"print", "pygame", "plt", "sleep", "canvas", "screen"})

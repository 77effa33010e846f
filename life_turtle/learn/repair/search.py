"""The search itself: always go on from the edited program that has the fewest wrong cells."""

from __future__ import annotations

import ast
import gc
import heapq
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from ..attempts import Rows, Size, attempt
from ..edges import ANY_EDGES, BORDERS, with_border
from ..likeness import sample_boards
from ..process import Task
from ..program.boards import Slot
from ..program.examining import Examination, examine
from ..program.main_loop import right_after, run_for
from ..program.outline import Outline, names_in, statements_in
from ..program.running import MAIN, Program
from ..program.source import UnreadableError
from ..program.steps import ARGUMENTS, RESULT, Bench, Plan, ProgramStep
from ..program.watchdog import WATCHDOG
from ..trials import random_rows
from ..verdict import Verdict
from .edits import name_edits, own_nodes, second_board_edits, structural_edits, token_edits
from .text import Text, edits_between, with_one_edit_undone

_SECONDS, _MOST_EDITS = 4, 4
# The kinds of edit in the order that they are tried, each with the mistakes that bring it forward.
_KINDS = {
    "tokens": [],
    "structure": "in-place negative-index shared-rows dropped-result stale-buffer result".split(),
    "second board": ["in-place"],
    "names": [],
}
_SMALL_SIDES = 8, 7
_SIZES = [(7, 7), (6, 4), (4, 6)]


def with_edits(found: Examination, task: Task) -> Verdict:
    """The verdict, with the lines at fault if they can be found. The file is never touched."""
    verdict = found.verdict
    is_in_the_file = found.subject and found.subject.step.part.module == MAIN
    if verdict.status != "wrong" or verdict.has_other_edges or not is_in_the_file:
        return verdict
    gc.freeze()  # The search makes many syntax trees, and the collector needn't visit all else.
    search = _Search(found, task)
    if not (mended := search.run()):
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
        kinds = tuple(dict.fromkeys([self.kinds[0], *_KINDS]))
        # An edit has to earn its place, or lucky ones would lead the search astray.
        priority = errors * 1.5 ** (self.edits_made + 1) * (3 if errors == self.errors else 1)
        return _Lead(priority, errors, self.edits_made + 1, text, kinds, line)


class _Search:
    def __init__(self, found: Examination, task: Task) -> None:
        assert found.subject
        self._found, self._task, self._step = found, task, found.subject.step
        self.source = self._step.program.source
        self._deadline = WATCHDOG.seconds + _SECONDS
        self._smaller: dict[str, str] = {}
        self._plan = _reading_the_result(self._step)
        self._boards = self._trial_boards(found.subject.sizes)
        if (shown := found.verdict.evidence) and found.subject.sizes != [self._step.size]:
            self._boards.insert(1, shown.start)
        self._answers = [
            [right_after(found.generations, task.rule, edges, rows) for rows in self._boards]
            for edges in self._acceptable_edges()
        ]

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
                left = self._errors(edited, lead.errors)
                if left == 0 and (mended := self._confirmed(_without_stubs(edited, stubs))):
                    return mended
                if 0 < left <= lead.errors and lead.edits_made + 1 < _MOST_EDITS:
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

    def _step_of(self, text: str) -> ProgramStep:
        if self._smaller:
            text = re.sub(r"(?<![\w.])\d+(?![\w.])", lambda n: self._smaller.get(n[0], n[0]), text)
        earlier = self._step.program
        program = Program(
            self.source._replace(text=text), like=earlier, arguments=earlier.arguments, seconds=0.3
        )
        return ProgramStep(Bench(program, seconds=0.05), self._plan)

    def _errors(self, text: str, most: float) -> float:
        """How many cells it gets wrong. It stops counting at more than `most`."""
        try:
            run = partial(run_for, self._found.generations, self._step_of(text))
        except (UnreadableError, LookupError):
            return math.inf
        totals = [0] * len(self._answers)
        for number, start in enumerate(self._boards):
            tried = attempt(run, start)
            for kind, answers in enumerate(self._answers):
                totals[kind] += _differences(None if tried.fault else tried.rows, answers[number])
            if min(totals) > most:
                break
        return min(totals)

    def _trial_boards(self, sizes: list[Size] | None) -> list[Rows]:
        """A large program is searched in miniature, with its sizes replaced by small ones."""
        own = self._step.size
        smalls = _SMALL_SIDES[:1] * 2 if own[0] == own[1] else _SMALL_SIDES
        numbers = set(map(int, re.findall(r"\b[1-9]\d*\b", self.source.text))) - {255}
        for side, small in zip(own, smalls, strict=True):
            for n in numbers if side > 12 else ():
                if abs(n - side) <= 1 or (n % side == 0 and n not in own):
                    self._smaller[str(n)] = str(
                        n - side + small if n <= side + 1 else n // side * small
                    )
        try:
            miniature = self._step_of(self.source.text)
            size = miniature.size
            if attempt(miniature, random_rows(size, 0)).fault and self._found.verdict.cause not in (
                "crash",
                "result",
            ):
                raise LookupError
        except Exception:
            self._smaller, size = {}, own
        if sizes == [own] or (sizes and len(sizes) == 1):
            return sample_boards(size if sizes == [own] else sizes[0])[:4]
        shapes = [
            each
            for each in _SIZES
            if not sizes or any(w != h for w, h in sizes) or each[0] == each[1]
        ]
        return [random_rows(each, seed, 0.4) for seed in range(3) for each in shapes][:5]

    def _acceptable_edges(self) -> list[str]:
        """Those asked for, and those that it seems to be written for."""
        verdict = self._found.verdict
        if verdict.edges and verdict.cause != "one-row":
            return [verdict.edges]
        rows = attempt(self._step, start := random_rows(self._step.size, 0, 0.5)).rows
        is_lively = (
            rows and len(rows) == len(start) and verdict.cause not in ("all-die", "no-change")
        )
        borders = [e for e in BORDERS if rows and is_lively and with_border(rows, start, e) == rows]
        asked = [verdict.asked] * (verdict.asked != ANY_EDGES)
        return list(dict.fromkeys([*asked, "clipped", "wrap", *borders]))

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


_MOST_NODES = 80
_NOT_VARIABLES = {"range", "len", "print", "int", "random", "np"}


def _without_stubs(text: str, stubs: dict[str, str]) -> str:
    for function, stub in stubs.items():
        text = text.replace(stub, function)
    return text


def _with_parents(node: ast.AST) -> Iterator[tuple[ast.stmt, ast.AST]]:
    for inner in statements_in(node):
        if isinstance(inner, ast.stmt):
            yield inner, node
        yield from _with_parents(inner)


def _reading_the_result(step: ProgramStep) -> Plan:
    """A function that spoils its argument, or returns nothing, may be mended by a return value."""
    result = Slot(RESULT, step.plan.form)
    start = random_rows(step.size, 0)
    returned = attempt(
        ProgramStep(step.bench, plan := replace(step.plan, output=result)), start
    ).rows
    is_returned = not step.plan.output or (returned and returned == attempt(step, start).rows)
    return (
        plan
        if step.part.is_function and is_returned and step.plan.inputs[0].path[:-1] == (ARGUMENTS,)
        else step.plan
    )


def _only_draws(statement: ast.stmt) -> bool:
    names = names_in(ast.walk(statement)) if isinstance(statement, ast.Expr) else set()
    return bool(names & {"print", "pygame", "plt", "sleep", "canvas", "screen"})


def _differences(rows: Rows | None, expected: Rows) -> int:
    """A missing cell counts double, or else killing every cell would seem a good start."""
    if rows is None:
        return 2 * len(expected) * len(expected[0])
    pairs = (zip(a, b, strict=True) for a, b in zip(rows, expected, strict=True) if a != b)
    return sum((given != wanted) * (1 + wanted) for given, wanted in chain(*pairs))

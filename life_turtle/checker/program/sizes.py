"""Deciding which sizes of board a step should be judged on."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import NamedTuple

from ...basics.rule import Rule
from ..edges import edges_followed
from ..find.arguments import Invention, size_parameters
from ..find.bounds import find_window
from ..find.step import ARGUMENTS, Bench, Plan, ProgramStep
from ..formats import Coordinates, is_array
from ..likeness import RIGHT
from ..rows import Size, attempt
from ..run.variables import value_at
from ..trials import SQUARES, SQUARES_AND_OBLONGS, random_rows
from .choosing import calls, repeated_parts
from .experiment import Finding


class Subject(NamedTuple):
    step: ProgramStep
    # None for boards of every shape.
    sizes: list[Size] | None


def sized(bench: Bench, finding: Finding, rule: Rule, size: Size | None) -> Subject:
    """A step that reads its size from the board gets many. Others get those that they can make."""
    plan = finding.plan
    if isinstance(plan.form, Coordinates):
        window = find_window(lambda form: ProgramStep(bench, plan.with_window(form)), rule)
        step = ProgramStep(bench, plan.with_window(window))
        return Subject(step, [step.size])
    own = ProgramStep(bench, plan)
    free = _with_new_boards(own)
    if not (free and _works_on_squares(free, own, finding, rule)):
        return Subject(own, [own.size])
    if size:
        return Subject(free, [size])
    turned = replace(free.plan, invention=free.plan.invention._replace(is_transposed=True))
    free = min(free, ProgramStep(bench, turned), key=lambda step: _faults_on_oblongs(step, rule))
    function, owner = bench.code_of(finding.part)
    takers = [each for each in (function, owner and owner.__init__) if hasattr(each, "__code__")]  # type: ignore[misc]
    sides = [name for each in takers for name in size_parameters(each)]
    is_in_a_loop = any(p is finding.part or calls(bench, p, finding) for p in repeated_parts(bench))
    makes_squares = (
        is_in_a_loop and own.size[0] == own.size[1] and not _measures_rows(bench, finding)
    )
    if (len(sides) == 1 and plan.invention.kind != "size pair") or (makes_squares and not sides):
        return Subject(free, SQUARES)
    return Subject(free, SQUARES_AND_OBLONGS if is_in_a_loop or (owner and sides) else None)


def _with_new_boards(own: ProgramStep) -> ProgramStep | None:
    """The same call, with boards of any size in place of the program's own."""
    plan, form = own.plan, own.plan.form
    if own.is_resizable:
        return own
    inputs = tuple(slot for slot in plan.inputs if slot.path[:-1] == (ARGUMENTS,))
    if (
        plan.inputs[0] not in inputs
        or isinstance(form, Coordinates)
        or form != type(form)(form.dead, form.alive)
    ):
        return None
    own.prepare()
    board = value_at(own.program, inputs[0].path)
    kind = "dict" if isinstance(board, dict) else "array" if is_array(board) else "lists"
    kind = "strings" if kind == "lists" and isinstance(next(iter(board)), str) else kind
    slots = [*inputs, *filter(None, [plan.output])]
    names = tuple(slot.path[1] for slot in slots if slot.path[:-1] == (ARGUMENTS,))
    made = Invention(own.size, names, kind, (form.dead, form.alive))
    return ProgramStep(own.bench, Plan(plan.part, made, inputs, plan.output, plan.switch))


def _works_on_squares(free: ProgramStep, own: ProgramStep, finding: Finding, rule: Rule) -> bool:
    attempts = [attempt(free, random_rows(size, seed)) for seed in (0, 1) for size in SQUARES]
    if finding.likeness == RIGHT:
        return bool(edges_followed(attempts, rule))
    numbers = own.bench.context(finding.part).numbers
    mentions_its_size = any(abs(n - side) <= 1 for n in numbers for side in own.size if side > 4)
    reads_a_global_board = any(slot.path[0] != ARGUMENTS for slot in finding.plan.inputs)
    is_as_sound = bool(finding.attempts[0].fault) or not any(each.fault for each in attempts)
    return is_as_sound and not mentions_its_size and not reads_a_global_board


def _faults_on_oblongs(step: ProgramStep, rule: Rule) -> tuple[int, bool]:
    attempts = [attempt(step, random_rows(size, 0)) for size in [(9, 6), (6, 9)]]
    return sum(bool(each.fault) for each in attempts), not edges_followed(attempts, rule)


def _measures_rows(bench: Bench, finding: Finding) -> bool:
    """Whether it asks for the length of a row, and so means to handle oblong boards."""
    for node in bench.program.outline.reach(finding.part).nodes:
        match node:
            case ast.Call(ast.Name("len"), [ast.Subscript()]):
                return True
            case ast.Assign([ast.Tuple()], ast.Attribute(_, "shape")) | ast.Subscript(
                ast.Attribute(_, "shape"), ast.Constant(1)
            ):
                return True
    return False

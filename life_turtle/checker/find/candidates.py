"""Stage 3: list the code that could be one generation, and the ways to call it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from ..formats import COORDINATE_KINDS, kinds_for
from ..rows import Size
from ..run.outline import Part
from ..run.program import MAIN, Program
from ..run.source import USING
from .arguments import Invention, board_parameters, function_of, parameters_of, size_parameters
from .cell_values import value_pairs
from .readings import Context

SURELY_A_STEP = re.compile(r"next|step|evol|updat|tick|advanc|iterat|new_?gen", re.I)
STEP_NAME = re.compile(rf"{SURELY_A_STEP.pattern}|gen|life|rule|simul|cycl|run", re.I)
USUAL_SIZE = (12, 12)
_MOST_NUMBERS = 4
_POSITIONS = ["x y", "i j", "r c", "row col", "row column", "cell", "pos", "position"]


def list_candidates(program: Program, name: str = "") -> list[Part]:
    """Functions, the bodies of main loops and the branches in them. The likeliest come first."""
    outline = program.outline
    parts = [part for part in outline.parts.values() if part.name != "__init__"]
    if name:
        return [p for p in parts if name in (p.name, f"{p.class_name}.{p.name}")][::-1]

    def rank(part: Part) -> tuple[object, ...]:
        reach, is_named = outline.reach(part), bool(STEP_NAME.search(part.name))
        is_unlikely = _is_for_one_cell(part) or not (reach.has_rule or is_named)
        return is_unlikely, not reach.has_rule, not part.is_function, len(reach.parts), not is_named

    return sorted((part for part in parts if _could_be_a_generation(program, part)), key=rank)


def _is_for_one_cell(part: Part) -> bool:
    return any(set(pair.split()) <= part.parameters for pair in _POSITIONS)


def _could_be_a_generation(program: Program, part: Part) -> bool:
    outline = program.outline
    if not part.is_function:
        has_variables = not part.function or program.was_called(part.function)
        if not (has_variables and outline.reach(part).is_long):
            return False
        if not (
            outline.is_main_loop(part)
            or is_lone_sweep(program, part)
            or _in_main_loop(program, part)
        ):
            return False
    # One that holds a main loop would run for many generations, or forever.
    loops = (each for each in outline.parts.values() if outline.contains(part, each))
    return not any(outline.is_main_loop(each) and _is_open_ended(each) for each in loops)


def _in_main_loop(program: Program, part: Part) -> bool:
    """A branch there reaches the step of a game that starts paused."""
    loops = (each for each in program.outline.parts.values() if part.is_inside(each))
    return isinstance(part.node, ast.If) and any(map(program.outline.is_main_loop, loops))


def is_lone_sweep(program: Program, part: Part) -> bool:
    """Whether it is an outermost loop over the cells, which is run whole and not lap by lap."""
    is_outermost = not (part.parent and part.parent.is_loop)
    return (
        part.is_loop
        and is_outermost
        and part.module == MAIN
        and not program.is_main_loop(part)
        and program.outline.reach(part).has_rule
        and (not part.function or part.function.name == "main")
    )


def _is_open_ended(loop: Part) -> bool:
    """A generator pauses by itself, and `for _ in range(times)` can be asked for one."""
    if any(isinstance(node, ast.Yield) for node in loop.nodes):
        return False
    return not lap_parameters(loop)


def lap_parameters(loop: Part) -> set[str]:
    """The parameters that say how often a loop goes around."""
    if not (isinstance(loop.node, ast.For) and loop.function):
        return set()
    limits = {node.id for node in ast.walk(loop.node.iter) if isinstance(node, ast.Name)}
    return (limits & loop.function.parameters) - {"self"}


def inventions(
    program: Program, part: Part, context: Context, size: Size | None
) -> Iterator[Invention]:
    """The ways to call a function with a board of our own making."""
    if not (part.is_function and (found := function_of(program, part))):
        return
    function, owner = found
    takers = [function, *([owner.__init__] if owner else [])]  # type: ignore[misc]
    takers = [each for each in takers if hasattr(each, "__code__")]
    has_sizes = any(map(size_parameters, takers))
    sizes = [size] if size else [USUAL_SIZE] if has_sizes else _likely_sizes(context)
    if part.name == USING:
        yield from (Invention(each, ("cells",)) for each in sizes)
        return
    if owner and has_sizes:  # Its size may be a pair, or be given in pixels.
        yield from (Invention(sizes[0], kind=kind) for kind in ("lists", "size pair"))
        yield Invention((120, 120))
    for boards in _board_choices(takers) if not _is_for_one_cell(part) else []:
        for number, values in enumerate(value_pairs([], context.constants)):
            kinds = [*kinds_for(*values), *(COORDINATE_KINDS if number == 0 else ())]
            for kind, each in product(kinds, sizes):
                if kind not in COORDINATE_KINDS or each == sizes[-1]:
                    yield Invention(each, boards, kind, values)


def _likely_sizes(context: Context) -> list[Size]:
    """Those that the code mentions, and one for code that reads its size from the board."""
    numbers = context.numbers[:_MOST_NUMBERS]
    mentioned = sorted(product(numbers, numbers), key=lambda size: size[0] != size[1])
    return [*mentioned, USUAL_SIZE]


def _board_choices(takers: list[Any]) -> Iterator[tuple[str, ...]]:
    for function in takers:
        names = board_parameters(function)
        needed = [
            p.name for p in parameters_of(function) if p.name in names and p.default is p.empty
        ]
        yield from ((name,) for name in names[:2])
        if len(needed) > 1:  # One board to read, and another to write to.
            yield tuple(needed[:2])

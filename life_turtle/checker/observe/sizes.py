"""Whether a program chooses the size and shape of its board, or must take any that it is given."""

import ast
from collections import Counter
from itertools import chain

from ..find.step import Step
from ..run.outline import Part


def fixes_its_shape(step: Step) -> bool:
    """Whether the program plays on a board of its own making."""
    program, part = step.program, step.candidate.part
    return any(
        _makes_squares(each)
        or (program.repeats(each) and (each is part or program.outline.contains(each, part)))
        for each in program.outline.parts.values()
        if part
    )


def _makes_squares(part: Part) -> bool:
    """As `def empty_board(size)` does, if it goes over `size` both across and down."""
    lengths = Counter[str]()
    for node in part.nodes:
        match node:
            case ast.Call(ast.Name("range"), [*_, ast.Name(name)]):
                lengths[name] += 1
            case ast.BinOp(ast.List(), ast.Mult(), ast.Name(name)):
                lengths[name] += 1
            case ast.Tuple([ast.Name(name), ast.Name(other)]) if name == other:
                lengths[name] += 2
    return len(part.parameters) == 1 and lengths[part.parameters[0]] > 1


def mentions_its_size(step: Step) -> bool:
    """Whether the step has a side of its board from somewhere other than the board."""
    program, candidate = step.program, step.candidate
    values = [value for _, value in program.scopes.values_in(step.scopes_around, candidate.names)]
    values += [*program.first_arguments.get(candidate.key, {}).values(), *candidate.constants]
    flat = chain(*(each if isinstance(each, tuple) else [each] for each in values))
    # The rule itself speaks of numbers up to 3.
    numbers = {each for each in flat if type(each) is int and each > 3}
    return any(numbers & {side, side - 1} for side in step.size)

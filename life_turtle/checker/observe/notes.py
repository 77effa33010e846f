"""Troubles that leave the step right: mostly those of drawing with turtle."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import pairwise

from ..run.outline import names_in
from ..run.program import Program
from ..verdict import Line, Note
from .own_run import OwnRun

_TAKES_A_FUNCTION = {"ontimer", "onkey", "onkeypress", "onclick", "onscreenclick", "after"}


def notes_on(run: OwnRun) -> Iterator[Note]:
    program, reach = run.step.program, run.step.candidate.reach
    yield from _called_too_soon(program)
    yield from _never_scheduled_again(run)
    yield from _never_cleared(run)
    yield from _never_updated(program)
    if program.mentions("life_turtle") and "step" in reach.names and not reach.has_rule:
        yield Note("It leaves the work to life_turtle's own Board, and has no rule of its own.")


def _calls(program: Program, names: set[str]) -> list[tuple[Line, ast.Call]]:
    calls = ((source, node) for source, node in program.nodes() if isinstance(node, ast.Call))
    return [(source.line(e.lineno), e) for source, e in calls if names_in([e.func]) & names]


def _called_too_soon(program: Program) -> Iterator[Note]:
    for line, call in _calls(program, _TAKES_A_FUNCTION):
        (taker,) = names_in([call.func])
        given = call.args[1:2] if taker == "after" else call.args[:1]
        for name in names_in(each.func for each in given if isinstance(each, ast.Call)):
            nodes = [
                node for each in program.outline.functions.get(name, []) for node in each.nodes
            ]
            # A function that returns something may be returning the function that is needed.
            if nodes and not any(isinstance(each, ast.Return) and each.value for each in nodes):
                words = (
                    f"At {line.place}, {name} is called at once, because of the parentheses after "
                    f"its name. {taker} needs the function itself, to call it later."
                )
                yield Note(words, line)


def _never_scheduled_again(run: OwnRun) -> Iterator[Note]:
    program = run.step.program
    calls = _calls(program, {"ontimer"})
    if program.record.timer_rounds != 1 or program.record.crashes or len(calls) != 1:
        return
    line, call = calls[0]
    ticks = [each for each in run.parts_around if each.name in names_in(ast.walk(call))]
    goes_on = program.world.timers or any(map(program.outline.is_main_loop, run.parts_around))
    if ticks and not goes_on and "ontimer" not in program.outline.reach(ticks[0]).names:
        words = (
            f"It soon stops. The ontimer at {line.place} calls {ticks[0].name} just once, and "
            "nothing schedules it again."
        )
        yield Note(words, line)


def _never_cleared(run: OwnRun) -> Iterator[Note]:
    program = run.step.program
    for part in run.parts_around:
        frames = [each.drawing for each in program.record.visits.get(part.key, [])]
        piles_up = all(a.marks < b.marks and a.erasures == b.erasures for a, b in pairwise(frames))
        if len(frames) > 2 and piles_up:
            line = next((e for e, _ in _calls(program, {"dot", "stamp", "end_fill"})), part.line)
            words = (
                f"The old frame is never cleared: what {line.place} draws goes on top of it. So a "
                "cell that dies stays in sight unless it is painted over, and each frame is slower."
            )
            yield Note(words, line)
            return


def _never_updated(program: Program) -> Iterator[Note]:
    drawing = program.drawing
    # A plain `update()` may be the program's own function, and not turtle's.
    is_own = "update" in program.outline.functions
    calls = [
        e for _, e in _calls(program, {"update"}) if not (is_own and isinstance(e.func, ast.Name))
    ]
    if drawing.marks and not (drawing.is_tracing or calls):
        for line, _ in _calls(program, {"tracer"})[:1]:
            words = (
                f"After tracer(0), at {line.place}, turtle needs a call of update() to be sure to "
                "show what was drawn, and the program makes none."
            )
            yield Note(words, line)

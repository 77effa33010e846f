"""Opening the whole app: the window, with the features that plug into it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from ..basics.core_files import tell_of_edits
from ..basics.validation import whole_number
from ..basics.words import shortened
from ..defaults import INTERVAL
from ..features.own_copy import OwnCopy
from ..features.own_program import OwnProgram
from ..features.predict import Predict
from ..play.pace import LONGEST_INTERVAL
from ..play.session import Session
from ..play.view import View
from ..screen.display import is_at_a_prompt, require_tkinter
from .board import Board
from .renderer import TurtleRenderer
from .world import World, freeze, soup_of

if TYPE_CHECKING:
    from ..classroom.lessons import Exercise


def show(
    board: World | Iterable[Iterable[int]],
    interval: int = INTERVAL,
    *,
    paused: bool = False,
    explain: bool = False,
    step: Callable[[Any], object] | None = None,
    renderer: type[TurtleRenderer] = TurtleRenderer,
) -> None:
    """Run the app on a Board, a Plane or a list of rows, until the window closes.

    `step` is a function from one generation's rows to the next, to be run in place of the rule.
    `renderer` is a subclass of TurtleRenderer, which then draws the cells.
    The board is left as the window last showed it. Ctrl-C ends the program, silently.
    """
    is_rows = isinstance(board, list | tuple) or hasattr(board, "tolist")
    world = Board.from_rows(cast("list[list[int]]", board)) if is_rows else cast(World, board)
    freeze(world, "show")
    interval = whole_number("interval", interval, 0, LONGEST_INTERVAL)
    if not (isinstance(renderer, type) and issubclass(renderer, TurtleRenderer)):
        given = shortened(repr(renderer))
        raise TypeError(f"renderer must be a subclass of TurtleRenderer, with no (), not {given}")
    stepper = None
    if step is not None:
        from ..checker.steppers import FunctionStepper

        if not isinstance(world, Board):
            raise TypeError("a step function works on a list of rows, so it needs a Board")
        stepper = FunctionStepper(step)
    try:
        soup = soup_of(world) if isinstance(world, Board) else None
        session = Session(world, interval, paused=paused, soup=soup, stepper=stepper)
        open_window(View(session, explain=explain), renderer=renderer)
    except KeyboardInterrupt:
        if is_at_a_prompt():
            raise
        raise SystemExit(130) from None


def open_window(
    view: View, lesson: Sequence[Exercise] = (), renderer: type[TurtleRenderer] = TurtleRenderer
) -> None:
    tell_of_edits()
    require_tkinter()
    from ..window.app import run_app

    run_app(view, [partial(Predict, lesson=lesson), OwnProgram, OwnCopy], renderer)

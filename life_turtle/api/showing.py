"""Opening the whole app: the window, with the features that plug into it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from ..basics.validation import whole_number
from ..board import Board
from ..defaults import INTERVAL
from ..features.own_program import OwnProgram
from ..features.predict import Predict
from ..play.pace import LONGEST_INTERVAL
from ..play.session import Session
from ..play.view import View
from ..screen.display import is_at_a_prompt, require_tkinter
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
) -> None:
    """Run the app on a Board, a Plane or a list of rows, until the window closes.

    `step` is a function from one generation's rows to the next, to be run in place of the rule.
    The board is left as the window last showed it. Ctrl-C ends the program, silently.
    """
    is_rows = isinstance(board, list | tuple) or hasattr(board, "tolist")
    world = Board.from_rows(cast("list[list[int]]", board)) if is_rows else cast(World, board)
    freeze(world, "show")
    interval = whole_number("interval", interval, 0, LONGEST_INTERVAL)
    stepper = None
    if step is not None:
        from ..checker.steppers import FunctionStepper

        if not isinstance(world, Board):
            raise TypeError("a step function works on a list of rows, so it needs a Board")
        stepper = FunctionStepper(step)
    try:
        soup = soup_of(world) if isinstance(world, Board) else None
        session = Session(world, interval, paused=paused, soup=soup, stepper=stepper)
        open_window(View(session, explain=explain))
    except KeyboardInterrupt:
        if is_at_a_prompt():
            raise
        raise SystemExit(130) from None


def open_window(view: View, lesson: Sequence[Exercise] = ()) -> None:
    require_tkinter()
    from ..window.app import run_app

    run_app(view, [partial(Predict, lesson=lesson), OwnProgram])

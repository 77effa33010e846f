"""From the flags to the window."""

import os
from argparse import Namespace
from pathlib import Path

from ..api.board import Board
from ..api.plane import Plane
from ..api.showing import open_window
from ..api.world import freeze, soup_of
from ..play.session import Session
from ..play.setup import as_opened
from ..play.view import View
from .progress import terminal_progress
from .start import program_to_step, start_of


def play(flags: Namespace) -> None:
    if flags.lesson is not None:
        from .lessons import lesson_of

        lesson, board = lesson_of(flags), Board.random()
        session = Session(board, flags.interval, paused=True, soup=soup_of(board))
        open_window(View(session, dark=flags.dark, ages=flags.ages), lesson)
        return
    with program_to_step(flags, in_window=True) as stepper:
        with terminal_progress("Preparing the board"):
            start = start_of(flags)
        # Unless the plane was asked for, it is there only for the pattern's sake.
        is_a_visit = isinstance(start.world, Plane) and not flags.endless
        session = Session(
            start.world,
            flags.interval,
            paused=flags.paused or bool(stepper and not stepper.can_step),
            generations=flags.generations,
            credit=start.credit,
            soup=start.soup,
            stepper=stepper,
            shared=False,
            board_before=freeze(Board(rule=start.world.rule)) if is_a_visit else None,
        )
        if start.pattern and os.path.isfile(flags.pattern):  # noqa: PTH113 (it never raises)
            # Other flags may have made the board differ from what the file holds.
            in_the_file = session.origin.drawing_of(as_opened(session, start.pattern))
            session.note_in_file(in_the_file, Path(flags.pattern).absolute())
        session.forever = flags.forever
        open_window(View(session, explain=flags.explain, dark=flags.dark, ages=flags.ages))

"""The window. Only this package imports turtle and tkinter, and only once a window is wanted."""

from __future__ import annotations

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from ..basics.checks import whole_number
from ..board import Board
from ..play.pace import DEFAULT_INTERVAL, LONGEST_INTERVAL
from ..play.session import Session
from ..play.view import View

if TYPE_CHECKING:
    from .stage import Stage


class NoWindowError(RuntimeError):
    """This Python or this machine can't open a window."""


def show(board: Board, interval: int = DEFAULT_INTERVAL) -> None:
    """Run the app on `board`, a generation every `interval` ms, until the window closes.

    The board is left as the window last showed it. Ctrl-C ends the program, silently.
    """
    if not isinstance(board, Board):
        raise TypeError(f"show takes a Board, not {board!r}; see Board.from_pattern")
    try:
        open_window(View(Session(board, whole_number("interval", interval, 0, LONGEST_INTERVAL))))
    except KeyboardInterrupt:
        if hasattr(sys, "ps1"):  # At the prompt, Ctrl-C must not end Python itself.
            raise
        raise SystemExit(130) from None


def open_window(view: View) -> None:
    _require_tkinter()
    from .app import run_app

    run_app(view)


def open_stage() -> Stage:
    _require_tkinter()
    from .stage import Stage

    return Stage.open()


def _require_tkinter() -> None:
    try:
        import_module("tkinter")
    except ImportError:
        raise NoWindowError(
            "this Python has no tkinter, which the window needs. Install python3-tk (Debian, "
            "Ubuntu),\npython3-tkinter (Fedora) or python-tk (Homebrew), or use --output life.gif"
        ) from None

"""Carrying out the flags, and turning each failure into a short message and an exit code."""

import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..analysis.fate import DEFAULT_LIMIT
from ..analysis.watcher import find_fate
from ..basics.rule import CONWAY
from ..board import DEFAULT_DENSITY, Board
from ..engine.layout import Layout
from ..engine.pattern import DEFAULT_SIDE, Credit, text_of
from ..engine.snapshot import Snapshot
from ..files import atomic
from ..files.library import classics_by_kind
from ..files.reading import load
from ..files.saving import SaveJob
from ..files.source import PatternError
from ..pictures.scene import Scene
from ..play.session import Session
from ..play.view import View
from ..window import NoWindowError, open_window
from .flags import UsageError, parse
from .progress import terminal_progress

_FAILED, _BAD_ARGUMENTS = 1, 2


def run(arguments: Sequence[str] | None = None) -> int:
    """Do what the arguments ask, and return the exit code."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)
            warnings.showwarning = lambda message, *_, **__: _tell(f"warning: {message}")
            _carry_out(parse(arguments))
        return 0
    except (PatternError, NoWindowError) as error:
        _tell(str(error))
    except (UsageError, ValueError) as error:
        _tell(f"{error}\nSee --help for the flags and some examples.")
        return _BAD_ARGUMENTS
    except BrokenPipeError:
        # The reader has seen enough. Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _tell(atomic.describe(error) if error.filename else f"input or output failed: {error}")
    return _FAILED


def _tell(message: str) -> None:
    print(f"life-turtle: {message}", file=sys.stderr)


def _carry_out(flags: Namespace) -> None:
    if flags.list_patterns:
        _list_patterns()
    elif flags.analyze:
        _analyze(flags)
    elif flags.output == "-":
        _print_board(flags)
    elif flags.output is not None:
        _save(flags)
    else:
        _play(flags)


def _starting_board(flags: Namespace) -> tuple[Board, Credit]:
    width, height = flags.size or (None, None)
    if flags.pattern is None:
        board = Board.random(
            width or DEFAULT_SIDE,
            height,
            density=DEFAULT_DENSITY if flags.density is None else flags.density,
            seed=flags.seed,
            rule=flags.rule or CONWAY,
            wrap=bool(flags.wrap),
        )
        return board, Credit()
    pattern = load(flags.pattern)
    try:
        board = Board.from_pattern(
            pattern, width, height, at=flags.at, rule=flags.rule, wrap=flags.wrap
        )
    except ValueError as error:
        raise UsageError(f"{error}; change --size{' or --at' if flags.at else ''}") from None
    return board, pattern._credit


def _tell_drawn_seed(flags: Namespace, board: Board) -> None:
    """With no status line to show it, the seed goes to whoever is at the terminal."""
    if flags.seed is None and board._seed is not None and sys.stderr.isatty():
        _tell(f"--seed {board._seed} gives this board again")


def _play(flags: Namespace) -> None:
    with terminal_progress("Preparing the board"):
        board, credit = _starting_board(flags)
    session = Session(
        board, flags.interval, paused=flags.paused, generations=flags.generations, credit=credit
    )
    open_window(View(session, explain=flags.explain))


def _list_patterns() -> None:
    for heading, patterns in classics_by_kind().items():
        print(heading)
        for pattern in patterns:
            print(f"  {pattern.name:<18} {pattern.comments[0]}", flush=True)


def _analyze(flags: Namespace) -> None:
    limit = DEFAULT_LIMIT if flags.generations is None else flags.generations
    with terminal_progress("Analyzing") as progress:
        board, _ = _starting_board(flags)
        fate = find_fate(board._snapshot(), limit, progress)
    _tell_drawn_seed(flags, board)
    print(fate, flush=True)
    if fate.kind == "unknown":
        print("Raise the limit with --generations.", flush=True)


def _print_board(flags: Namespace) -> None:
    with terminal_progress("Running") as progress:
        board, _ = _starting_board(flags)
        last = board._snapshot().after(flags.generations or 0, progress)
    _tell_drawn_seed(flags, board)
    print(text_of(last.rows()), flush=True)


def _save(flags: Namespace) -> None:
    job = SaveJob(Path(flags.output), flags.generations, flags.interval, flags.cell_size)
    # Filling a large board takes a while, so try the job on an empty one first.
    width, height = flags.size or (1, 1)
    job.check(Scene(Snapshot(Layout(width, height, wrap=False), CONWAY)))
    with terminal_progress(f"Writing {job.path.name}") as progress:
        board, credit = _starting_board(flags)
        replace(job, credit=credit).run(Scene(board._snapshot(), explain=flags.explain), progress)
    _tell_drawn_seed(flags, board)

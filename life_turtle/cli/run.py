"""Carrying out the flags, and turning each failure into a short message and an exit code."""

import io
import os
import sys
import warnings
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..analysis.objects.census import census_at_the_end
from ..analysis.verdicts.find import default_limit, find_fate
from ..basics.rule import CONWAY
from ..basics.validation import TooLargeError
from ..basics.words import number, printable
from ..board import Board
from ..engine.bitmap import Bitmap
from ..engine.bounded import BoardSnapshot
from ..engine.snapshot import Snapshot
from ..files import atomic, plaintext
from ..files.library import classics_by_kind
from ..files.saving import SaveJob, warn_of_losses
from ..files.source import PatternError
from ..learn.referee import FileReferee, ProgramError
from ..pictures.scene import Scene
from ..play.quiz import Quiz
from ..play.session import Session
from ..play.view import View
from ..window.display import NoWindowError
from ..window.showing import open_window
from ..world import freeze, with_stepper
from .experiments import run_experiment
from .flags import UsageError, parse
from .learners import check_files, make_starter, referee_for
from .lessons import lesson_of, write_worksheet
from .progress import terminal_progress
from .start import Start, first_touch, start_of
from .streams import abandon, is_closed_pipe, say, tell

_FAILED, _BAD_ARGUMENTS = 1, 2


def run(arguments: Sequence[str] | None = None) -> int:
    """Do what the arguments ask, and return the exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # The terminal's encoding may lack a character.
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)
            warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
            try:
                return _carry_out(parse(arguments))
            finally:
                if sys.stdout:
                    sys.stdout.flush()
    except (PatternError, NoWindowError, TooLargeError, ProgramError) as error:
        tell(str(error))
    except (UsageError, ValueError) as error:
        tell(f"{error}\nSee --help for the flags and some examples.")
        return _BAD_ARGUMENTS
    except MemoryError:
        tell("this machine ran out of memory; try a smaller board or picture")
    except OSError as error:
        if not error.filename:
            abandon(sys.stdout)
        if not is_closed_pipe(error):  # If it is, the reader has seen enough.
            tell(atomic.describe(error) if error.filename else f"input or output failed: {error}")
    return _FAILED


def _carry_out(flags: Namespace) -> int:
    if flags.list_patterns:
        _list_patterns()
    elif flags.check:
        return 0 if check_files(flags) else _FAILED
    elif flags.starter:
        make_starter(flags.starter)
    elif flags.runs:
        run_experiment(flags)
    elif flags.lesson is not None and flags.output is not None:
        write_worksheet(flags)
    elif flags.analyze or flags.census:
        _analyze(flags)
    elif flags.output == "-":
        _print_board(flags)
    elif flags.output is not None:
        _save(flags)
    else:
        _play(flags)
    return 0


@contextmanager
def _referee(flags: Namespace, *, in_window: bool = False) -> Iterator[FileReferee | None]:
    """The program of --step. The board takes its size, and in the window its edges."""
    if flags.step is None:
        yield None
        return
    with closing(referee_for(flags)) as referee:
        flags.size = flags.size or referee.found.size
        flags.wrap = flags.wrap or (in_window and referee.found.edges == "wrap") or None
        yield referee


def _play(flags: Namespace) -> None:
    if flags.lesson is not None:
        quiz = Quiz(lesson_of(flags))
        open_window(View(Session(Board.random(), flags.interval, paused=True), quiz=quiz))
        return
    with _referee(flags, in_window=True) as referee:
        with terminal_progress("Preparing the board"):
            world, credit, soup, _ = start_of(flags, in_window=True)
        session = Session(
            world,
            flags.interval,
            paused=flags.paused,
            generations=flags.generations,
            credit=credit,
            soup=soup,
            referee=referee,
            shared=False,
        )
        if flags.pattern and os.path.isfile(flags.pattern):  # noqa: PTH113 (it never raises)
            session.origin.document.path = Path(flags.pattern)
        open_window(View(session, explain=flags.explain))


@contextmanager
def _headless(flags: Namespace, doing: str) -> Iterator[tuple[Start, Snapshot]]:
    with _referee(flags) as referee, terminal_progress(doing):
        start = start_of(flags)
        yield start, with_stepper(freeze(start.world), referee)
    # With no status line to show it, the seed goes to whoever is at the terminal.
    if flags.seed is None and start.soup and sys.stderr and sys.stderr.isatty():
        tell(f"--seed {start.soup.seed} gives this board again")


def _warn_of_the_edge(start: Start, touched: Callable[[], int | None]) -> None:
    if start.has_unchosen_edges and (generation := touched()) is not None:
        when = number(generation, "")
        tell(f"life touched the board's edge at generation {when}; --endless runs with no edge")


def _list_patterns() -> None:
    for heading, patterns in classics_by_kind().items():
        say(heading)
        for pattern in patterns:
            say(f"  {pattern.name:<18} {pattern.comments[0]}")


def _analyze(flags: Namespace) -> None:
    with _headless(flags, "Analyzing") as (start, first):
        limit = default_limit(first) if flags.generations is None else flags.generations
        fate = find_fate(first, limit)
        census = census_at_the_end(first, fate) if flags.census else Counter()
    say(str(fate))
    if fate.kind == "unknown" and not flags.census and fate.generation == first.generation + limit:
        say("Raise the limit with --generations.")
    width = len(str(max(census.values(), default=0)))
    for kind, count in census.items():
        say(f"{count:{width}} {kind}")
    _warn_of_the_edge(start, lambda: fate.touched_edge)


def _print_board(flags: Namespace) -> None:
    with _headless(flags, "Running") as (start, first):
        last = first.after(flags.generations or 0)
    say(plaintext.picture_of(last, last.extent or last.bounds))
    warn_of_losses(last, "the printed board")
    _warn_of_the_edge(start, partial(first_touch, first, flags.generations or 0))


def _save(flags: Namespace) -> None:
    job = SaveJob(Path(flags.output), flags.generations, flags.interval, flags.cell_size)
    # Filling a large board takes a while, so try the job on an empty one first.
    job.check(Scene(BoardSnapshot(CONWAY, 0, Bitmap(*flags.size or (1, 1)))))
    with _headless(flags, f"Writing {printable(job.path.name)}") as (start, first):
        job = replace(job, credit=start.credit, generations=job.generations_from(first))
        job.run(Scene(first, explain=flags.explain))
    _warn_of_the_edge(start, partial(first_touch, first, job.generations or 0))

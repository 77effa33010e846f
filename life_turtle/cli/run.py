"""Carrying out the flags, and turning each failure into a short message and an exit code."""

import io
import sys
import traceback
import warnings
from argparse import Namespace
from collections.abc import Sequence

from ..basics.blame import ProgramError, their_last_line
from ..basics.core_files import edited_files
from ..basics.cores import ProcessEndedError
from ..basics.validation import TooLargeError
from ..files import atomic
from ..files.source import PatternError
from ..screen.display import NoWindowError
from .flags import UsageError, parse
from .streams import abandon, is_closed_pipe, tell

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
    except (PatternError, NoWindowError, TooLargeError, ProgramError, ProcessEndedError) as error:
        tell(str(error))
    except (UsageError, ValueError) as error:
        if edited_files() and their_last_line(traceback.extract_tb(error.__traceback__)):
            raise  # It is in the learner's edit, so they need to see the file and the line.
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
    """Each job imports only what it needs, so that it starts at once."""
    if flags.copy:
        from .own_copy import write_copy

        write_copy(flags.copy)
    elif flags.runs:
        from .experiments import run_experiment

        run_experiment(flags)
    elif flags.check:
        from .marking import check_files

        return 0 if check_files(flags) else _FAILED
    elif flags.starter:
        from .learners import make_starter

        make_starter(flags)
    elif flags.lesson is not None and flags.output is not None:
        from .lessons import write_worksheet

        write_worksheet(flags)
    elif flags.list_patterns or flags.analyze or flags.census or flags.output is not None:
        from .headless import report

        report(flags)
    else:
        from .playing import play

        play(flags)
    return 0

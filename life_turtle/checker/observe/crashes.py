"""Whose doing it was, when a program's own run ended in an error."""

import ast
import re
import traceback
from types import ModuleType

from ..run.program import Program
from ..run.record import Crash

# These depend on what is installed here, or on the files beside the program.
OF_THIS_MACHINE = OSError, ImportError, EOFError, MemoryError
_PYTHON_2_NAMES = re.compile(r"'(xrange|raw_input|unicode|unichr|long|reduce|iteritems|has_key)'")
# A TypeError of any other kind may be the doing of a newer Python, or a newer library.
_SLIP = re.compile(r"positional argument|NoneType|not callable|'tuple'|'function'|'method'")


def first_crash(program: Program) -> Crash | None:
    """Unless the run ended well, or it was we or this machine that ended it."""
    for crash in program.record.crashes[:1]:
        is_an_error = isinstance(crash.error, Exception)
        if crash.is_first and is_an_error and not isinstance(crash.error, OF_THIS_MACHINE):
            return crash
    return None


def is_python_2(error: BaseException) -> bool:
    is_of_a_name = isinstance(error, NameError | AttributeError)
    return is_of_a_name and bool(_PYTHON_2_NAMES.search(str(error)))


def is_their_own_doing(program: Program, crash: Crash) -> bool:
    """Whether the same crash would happen at home, whatever is installed or typed there."""
    error = crash.error
    last = traceback.extract_tb(error.__traceback__)[-1]
    # A notebook's cells may have been run in any order.
    if program.is_notebook or is_python_2(error) or not program.source_at(last.filename):
        return False
    if isinstance(error, NameError):
        # A package that we lack, or Pygame Zero, may supply names of its own.
        may_be_supplied = program.importer.missing or program.mentions("pgzrun")
        return not may_be_supplied and (crash.is_undisturbed or not is_assigned(program, error))
    if isinstance(error, AttributeError):
        owner = error.obj
        home = owner.__name__ if isinstance(owner, ModuleType) else type(owner).__module__
        is_theirs = owner is None or home in program.sources
        return home == "turtle" or (crash.is_undisturbed and is_theirs)
    is_slip = isinstance(error, TypeError) and bool(_SLIP.search(str(error)))
    is_lookup = isinstance(error, LookupError) and "only integers" not in str(error)
    return crash.is_undisturbed and (is_slip or is_lookup or "during iteration" in str(error))


def is_assigned(program: Program, error: BaseException) -> bool:
    """Whether some line, perhaps one that was never reached, gives the missing name a value."""
    missing = re.findall(r"'(\w+)'", str(error))[-1:]
    return any(
        isinstance(getattr(node, "ctx", None), ast.Store)
        and getattr(node, "id", getattr(node, "attr", "")) in missing
        for _, node in program.nodes()
    )

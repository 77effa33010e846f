"""A program that Python can't read, or that stops with an error, and whose doing that was."""

import ast
import re
import traceback
from pathlib import Path
from types import ModuleType

from ...basics.blame import is_theirs
from ...basics.words import listed, shortened
from ..run.budget import Stopped
from ..run.crashes import Crash
from ..run.libraries import OUR_CLOCK
from ..run.program import COMMAND_LINE, Program
from ..run.source import THIS_PYTHON, Source
from ..run.stand_ins import DISPLAY
from ..verdict import Kind, Observation

_PYTHON_2_SYNTAX = re.compile(
    r"""(^|[:;])\s*print\s+[^\s(=]    # print "text"
    | ^except\ [\w.]+,\ *\w+:         # except IndexError, error:
    | \braise\ \w+,                   # raise ValueError, "text"
    | \bdef\ \w+\(.*\(\w+,\ *\w+\)    # def move((x, y)):
    | <> | ` | ^global\ """,
    re.VERBOSE,
)
_NEWER_SYNTAX = re.compile(r"""\[\*|except ?\*|^type \w+ =|^(def|class) \w+\[|\b[ft]["'].*{""")
_PYTHON_2_NAMES = re.compile(r"'(xrange|raw_input|unicode|unichr|long|reduce|iteritems|has_key)'")
_PYTHON_2 = ("it may be written for Python 2",)
_LEFT_TO_US = re.compile(f"we typed .*|we stood in for {DISPLAY}|{OUR_CLOCK}|we left its loop .*")
_OUR_NAMES = re.compile(
    r"StandIn|Keyboard|partial|SimpleNamespace|imitations|adjusted|noted|__\w+__'"
    r"|\b_(Thread|Variable|Window|Output|Random|sleep|read_clock|tracer)\b"
)
# Our files that raise, or call, just as the real thing would.
_AS_AT_HOME = ("tk", "program", "displays", "libraries")
# These have been the same in every Python 3, so a name that they lack is misspelled.
_STEADY = {"builtins", "turtle", "random", "copy", "math"}


def observe_syntax_error(source: Source, error: SyntaxError) -> Observation:
    line, message = source.line(error.lineno or 1), error.msg.rstrip(".?").partition(". Did")[0]
    if source.cell_starts:  # Python counts the lines from the top of the whole notebook.
        message = re.sub(r" \(detected at line \d+\)| on line \d+", "", message)
    words = f"{THIS_PYTHON} can't read {line.place}: {shortened(message, 100)}."
    seen = Observation(Kind.RUN_FAILS, words, "syntax", lines=(line,))
    if _PYTHON_2_SYNTAX.search(line.text) or isinstance(error, TabError):
        return seen._replace(cause="python-2", rests_on=_PYTHON_2)
    is_newer = _NEWER_SYNTAX.search(line.text)
    return seen._replace(assumes=("it may be written for a newer Python",)) if is_newer else seen


def observe_crash(program: Program) -> list[Observation]:
    """How the program's own run ended, unless it ended well."""
    crash = program.record.crash
    if not crash or isinstance(crash.error, SystemExit | KeyboardInterrupt | Stopped):
        return []
    error, place = crash.error, crash.line.place if crash.line else "its start"
    if isinstance(error, SyntaxError) and (helper := program.source_at(error.filename or "")):
        return [observe_syntax_error(helper, error)]
    if lack := what_it_lacked(crash):
        return [Observation(Kind.RUN_UNSEEN, f"We couldn't run it past {place}: {lack}.")]
    seen = describe_crash(crash, Kind.RUN_FAILS)
    if not crash.line:  # It was in a call that we made, as a timer would.
        seen = seen._replace(
            words=f"In {THIS_PYTHON}, its timer or animation raised {_named(error)}."
        )
    doubts = crash_rests_on(program, crash)
    return [seen._replace(cause="python-2" if doubts == _PYTHON_2 else "crash", rests_on=doubts)]


def describe_crash(crash: Crash, kind: Kind) -> Observation:
    place, values = crash.line.place if crash.line else "it", crash.values
    words = f"In {THIS_PYTHON}, {place} raised {_named(crash.error)}"
    words += f", with {listed(values)}." if values else "."
    board = re.search(r"(\w+) holding (\d+) rows? of ([1-9]\d*)", " ".join(values))
    hint = ""
    if isinstance(crash.error, UnboundLocalError):
        hint = "Has that name been given a value by then? Is it meant to be `global`?"
    elif isinstance(crash.error, NameError | AttributeError):
        hint = "Is that name spelled the same everywhere, and is it made before this line runs?"
    elif isinstance(crash.error, IndexError) and board:
        last = f"row {int(board[2]) - 1}, and its last column is {int(board[3]) - 1}"
        hint = f"The last row of `{board[1]}` is {last}."
    return Observation(kind, words, "crash", hint, (crash.line,) if crash.line else ())


def _named(error: BaseException) -> str:
    message = re.sub(
        r" at 0x\w+|\S*<locals>\.",
        "",
        str(error.args[0] if isinstance(error, SyntaxError) else error),
    )
    return type(error).__name__ + (f" ({shortened(message, 150)})" if message else "")


def is_ours(error: BaseException) -> bool:
    """Whether a stand-in or the guard raised it, other than just as Tk would."""
    last = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
    is_in_a_stand_in = last.parent.match("checker/run") and last.stem not in _AS_AT_HOME
    return is_in_a_stand_in or bool(_OUR_NAMES.search(re.sub(r"\.__init__", "", str(error))))


def what_it_lacked(crash: Crash) -> str:
    """What it would have had at home, if it is plain that it stopped for want of that."""
    error, text, since = crash.error, crash.line.text if crash.line else "", crash.interference
    if isinstance(error, MemoryError):
        return "it needs more memory than it gets here"
    if isinstance(error, FileNotFoundError):
        return next((e for e in since if "discarded" in e), "it needs a file that isn't here")
    if is_ours(error) and not isinstance(error, OSError):
        return "it uses something that we only imitate"
    if isinstance(error, ImportError) and "cannot import name" not in str(error):
        return "it needs a module that isn't here"
    if isinstance(error, EOFError) or (
        "stdin" in text or ("argv" in text and COMMAND_LINE in since)
    ):
        return "it needs a command line, or something typed"
    if since and (
        isinstance(error, OSError) or ("input(" in text and isinstance(error, ValueError))
    ):
        return since[0]
    return ""


def crash_rests_on(program: Program, crash: Crash) -> tuple[str, ...]:
    """Why the same crash might not happen at home."""
    error = crash.error
    last = traceback.extract_tb(error.__traceback__)[-1].filename
    owner = getattr(error, "obj", None) if isinstance(error, AttributeError) else None
    home = owner.__name__ if isinstance(owner, ModuleType) else type(owner).__module__
    is_steady = is_theirs(last) or Path(last).stem in (*_STEADY, *_AS_AT_HOME)
    is_steady &= home in (*_STEADY, *program.sources) or Path(last).stem == "tk"
    is_steady &= not re.search("was removed|deprecated", str(error))
    if isinstance(error, NameError | AttributeError) and _PYTHON_2_NAMES.search(str(error)):
        return _PYTHON_2
    if isinstance(error, RecursionError):
        return ("our watching adds to the depth of its calls",)
    if not is_steady or isinstance(error, OSError | OverflowError) or "only integers" in str(error):
        return ("it may be written for another machine, or another version of a package",)
    if isinstance(error, NameError) and (program.importer.missing or program.mentions("pgzrun")):
        return ("a package that isn't here may supply that name",)
    if is_unavoidable(program, error):
        return ()
    # Other answers have been tried, and with any of them a text is still no number.
    is_of_a_type = isinstance(error, TypeError) and re.search(
        "'str'|positional argument", str(error)
    )
    return tuple(e for e in crash.interference if not (is_of_a_type and _LEFT_TO_US.fullmatch(e)))


def is_unavoidable(program: Program, error: BaseException) -> bool:
    """Whether the line would fail whatever values we had made up, as a misspelled name does."""
    if program.source and program.source.cell_starts:  # A cell may have been run and deleted.
        return False
    if isinstance(error, NameError | AttributeError):
        missing = re.findall(r"'(\w+)'", str(error))[-1:]
        nodes = (e for _, e in program.nodes() if not isinstance(getattr(e, "ctx", 0), ast.Load))
        made = {getattr(e, field, "") for e in nodes for field in ("id", "attr", "name", "asname")}
        if isinstance(error, NameError):  # A method's name means nothing without `self.`.
            made -= {each.name for each in program.outline.parts.values() if each.class_name}
        return "NoneType" not in str(error) and not made.intersection(missing)
    return type(error).__name__ in ("TclError", "TurtleGraphicsError") and not any(
        "we typed" in each for each in program.surroundings.interference
    )

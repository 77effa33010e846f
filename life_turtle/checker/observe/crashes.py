"""A program that Python can't read, or that stops with an error, and whose doing that was."""

import ast
import re
import traceback
from pathlib import Path
from types import ModuleType

from ...basics.blame import is_theirs
from ...basics.core_files import PACKAGE
from ...basics.words import listed, shortened
from ..run.budget import Stopped
from ..run.crashes import Crash
from ..run.libraries import OUR_CLOCK
from ..run.program import COMMAND_LINE, Program
from ..run.source import THIS_PYTHON, Source
from ..run.stand_ins import DISPLAY
from ..verdict import Certainty, Kind, Observation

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
_PYTHON_2 = "Python 2 may accept that."
# What some of the Pythons that we support have in the modules below, and others lack.
_NOT_IN_EVERY_PYTHON = re.compile(
    r"'(teleport|fill|poly|no_animation|save|settiltangle|cbrt|exp2|sumprod|fma|fmax|fmin|signbit"
    r"|is(sub)?normal|binomialvariate|replace|is_integer|\w*ExceptionGroup|frozendict|sentinel)'"
    r"|was removed|deprecated|only integers|(map|replace)\(\) takes no keyword"
)
# Then it is the value that is not what was expected, and the name may well be right.
_OF_A_VALUE = re.compile(r".*'(NoneType|int|bool|float|str|list|tuple)' object has no")
_LEFT_TO_US = re.compile(f"we typed .*|we stood in for {DISPLAY}|{OUR_CLOCK}|we left its loop .*")
_OUR_NAMES = re.compile(
    r"StandIn|Keyboard|partial|SimpleNamespace|imitations|adjusted|noted|__\w+__'"
    r"|\b_(Thread|Window|Output|Random|sleep|read_clock)\b"
)
# Our files that raise, or call, just as the real thing would.
_AS_AT_HOME = ("tk", "program", "displays", "libraries")
# Apart from that these never change, so a name that they lack is misspelled.
_STEADY = {"builtins", "turtle", "random", "copy", "math"}


def observe_syntax_error(source: Source, error: SyntaxError) -> Observation:
    line, message = source.line(error.lineno or 1), error.msg.rstrip(".?").partition(". Did")[0]
    if source.cell_starts:  # Python counts the lines from the top of the whole notebook.
        message = re.sub(r" \(detected at line \d+\)| on line \d+", "", message)
    words = f"{THIS_PYTHON} can't read {line.place}: {shortened(message, 100)}."
    seen = Observation(Kind.RUN_FAILS, words, "syntax", lines=(line,))
    if _PYTHON_2_SYNTAX.search(line.text) or isinstance(error, TabError):
        return _under(_PYTHON_2, seen._replace(cause="python-2"))
    is_newer = _NEWER_SYNTAX.search(line.text)
    return seen._replace(certainty=Certainty.IF_REPAIRED) if is_newer else seen


def _under(condition: str, seen: Observation) -> Observation:
    return seen._replace(words=f"{seen.words} {condition}", certainty=Certainty.UNCERTAIN)


def observe_crash(program: Program) -> list[Observation]:
    """How the program's own run ended, unless it ended well."""
    crash = program.record.crash
    if not crash or isinstance(crash.error, SystemExit | KeyboardInterrupt | Stopped):
        return []
    error, place = crash.error, crash.line.place if crash.line else "its start"
    if isinstance(error, SyntaxError) and (helper := program.source_at(error.filename or "")):
        return [observe_syntax_error(helper, error)]
    if is_cut_off(crash):
        how = "" if is_ours(error) else f", where it got {_named(error)}"
        return [Observation(Kind.RUN_UNSEEN, f"We couldn't run it past {place}{how}.")]
    seen, condition = describe_crash(crash, Kind.RUN_FAILS), condition_of(program, crash)
    seen = seen._replace(cause="python-2") if condition == _PYTHON_2 else seen
    return [_under(condition, seen) if condition else seen]


def describe_crash(crash: Crash, kind: Kind) -> Observation:
    place, values = crash.line.place if crash.line else "a call to its code", crash.values
    words = f"In {THIS_PYTHON}, {place} raised {_named(crash.error)}"
    words += f", with {listed(values)}." if values else "."
    board = re.search(r"(\w+) holding (\d+) rows? of ([1-9]\d*)", " ".join(values))
    hint, text = "", crash.line.text if crash.line else ""
    if isinstance(crash.error, UnboundLocalError):
        hint = "Has that name been given a value by then? Is it meant to be `global`?"
    elif isinstance(crash.error, NameError | AttributeError) and not _OF_A_VALUE.match(words):
        hint = "Is that name spelled the same everywhere, and is it made before this line runs?"
    elif isinstance(crash.error, IndexError) and board and f"{board[1]}[" in text:
        last = f"row {int(board[2]) - 1}, and its last column is {int(board[3]) - 1}"
        hint = f"The last row of `{board[1]}` is {last}."
    return Observation(kind, words, "crash", hint, (crash.line,) if crash.line else ())


def _named(error: BaseException) -> str:
    message = str(error.args[0] if isinstance(error, SyntaxError) else error)
    message = re.sub(r" at 0x\w+|\S*<locals>\.", "", message)
    return type(error).__name__ + (f" ({shortened(message, 150)})" if message else "")


def is_ours(error: BaseException) -> bool:
    """Whether a stand-in or the guard raised it, other than just as Tk would."""
    last = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
    is_in_a_stand_in = last.parent.match("checker/run") and last.stem not in _AS_AT_HOME
    return is_in_a_stand_in or bool(_OUR_NAMES.search(re.sub(r"\.__init__", "", str(error))))


def is_cut_off(crash: Crash) -> bool:
    """Whether it plainly stopped for want of something that it would have had at home."""
    error, text, since = crash.error, crash.line.text if crash.line else "", crash.interference
    if isinstance(error, ImportError):
        return "cannot import name" not in str(error)
    if isinstance(error, OSError):
        return bool(since) or isinstance(error, FileNotFoundError)
    wants_input = "stdin" in text or ("argv" in text and COMMAND_LINE in since)
    wants_input |= bool(since) and "input(" in text and isinstance(error, ValueError)
    return wants_input or isinstance(error, MemoryError | EOFError) or is_ours(error)


def condition_of(program: Program, crash: Crash) -> str:
    """Why the same crash might not happen at home, or "" if it would."""
    error = crash.error
    last = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
    owner = getattr(error, "obj", None) if isinstance(error, AttributeError) else None
    home = owner.__name__ if isinstance(owner, ModuleType) else type(owner).__module__
    is_steady = is_theirs(str(last)) or last.stem in _STEADY or last.is_relative_to(PACKAGE)
    is_steady &= home in (*_STEADY, *program.sources) or last.stem == "tk"
    # Before 3.12, `randint` took a whole float, and before 3.11 `sample` took a set.
    is_steady &= not (last.stem == "random" and re.search("'float'|sequence", str(error)))
    is_steady &= not _NOT_IN_EVERY_PYTHON.search(str(error))
    if isinstance(error, NameError | AttributeError) and _PYTHON_2_NAMES.search(str(error)):
        return _PYTHON_2
    if not is_steady or isinstance(error, OSError | OverflowError | RecursionError):
        return "That may not happen on another computer, or with another Python or package."
    if isinstance(error, NameError) and (program.importer.missing or program.mentions("pgzrun")):
        return "It imports a package that isn't here, which may supply that name."
    # Whatever had been typed, a text would still be no number.
    is_of_a_type = isinstance(error, TypeError) and re.search("'str'|positional arg", str(error))
    causes = [e for e in crash.interference if not (is_of_a_type and _LEFT_TO_US.fullmatch(e))]
    causes.sort(key=lambda words: "we typed" not in words)
    is_ours_too = causes and not is_unavoidable(program, error)
    return f"That may be because {causes[0]}." if is_ours_too else ""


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
    has_typed = any("we typed" in words for words in program.surroundings.interference)
    return type(error).__name__ in ("TclError", "TurtleGraphicsError") and not has_typed

"""The flags, their help, and the refusal of those that make no sense."""

import argparse
import re
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NoReturn, TypeVar

from .. import __version__
from ..analysis.limits import DEFAULT_LIMIT, PLANE_LIMIT
from ..basics.commands import our_command
from ..basics.manual import WHERE_THE_MANUAL_IS
from ..basics.validation import parse_density, parse_size, parse_whole_number
from ..basics.words import listed, shortened
from ..defaults import DENSITY, INTERVAL, SIZE
from ..files import atomic
from ..files.saving import PICTURE_FORMATS
from ..play.pace import LONGEST_INTERVAL
from ..rules.notation import NAMED_RULES
from ..rules.rule import Rule

_Value = TypeVar("_Value")
_MOST_RUNS = 1_000_000
_FRACTION = Fraction(DENSITY).limit_denominator(1000)

_EXAMPLES = """\
examples:
  {life}
  {life} --size 30 --interval 100
  {life} --copy my_life.py
  {life} --pattern gosper-gun --explain
  {life} --pattern glider --size 50 --at 1,1 --output glider.gif
  {life} --forever --dark --ages
  {life} --pattern acorn --census
  {life} --check mine.py
  {life} --lesson --output sheet.html
  {life} --runs 100 --density 0.1,0.2,0.3

In the window, press ? for the keys.

{manual}

the marks of --check:
  A class is a file or a folder for each learner, or a download from Canvas, Moodle,
  Blackboard, Teams, Gradescope or GitHub Classroom. --output takes:

  marks.csv     a row a learner: file, verdict (right, wrong or unchecked), edges,
                cause, lines, score, summary, learner, id, the points for each part of
                --examples, and checker_score. A score that you type into the file stays
                when you mark again. help(life_turtle.check) lists the causes.
  marks.html    those to mark by hand, the rest, and each one's feedback and source
  FOLDER/       a page for each learner, with only their own feedback
  results.json  for Gradescope; all that is checked is then one submission

  A right program has 100 points, and each slip that a small change mends costs 20. The
  score is the percentage of all points. It is empty where a person must mark the work."""


_AT_ODDS = {
    "analyze": "output",
    "census": "step",
    "runs": "check step starter lesson pattern at analyze paused explain cell_size",
    "lesson": "check step starter pattern at analyze census endless density paused explain",
    "endless": "wrap step",
    "forever": "pattern lesson",
    "ages": "explain",
    "starter": "check step output analyze census endless pattern seed density generations",
    "check": "step analyze census endless pattern seed density generations paused explain",
}


class UsageError(Exception):
    """The flags can't be carried out as they stand."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    flags = parser.parse_args(arguments)
    if flags.copy and vars(flags) != vars(parser.parse_args([])) | {"copy": flags.copy}:
        raise UsageError("--copy takes no other flags; the copy has its settings near its top")
    flags.density = flags.densities[0] if flags.densities else None
    flags.any_size = flags.size == "any"
    flags.size = None if flags.any_size else flags.size
    flags.output = flags.output and list(dict.fromkeys(flags.output))
    _check_combination(flags)
    return flags


def _parser() -> argparse.ArgumentParser:
    epilog = _EXAMPLES.format(life=our_command(), manual=WHERE_THE_MANUAL_IS)
    parser = _Parser(
        prog="life-turtle",
        usage=f"{our_command().replace('%', '%%')} [--size N] [--interval MS] [more flags]",
        description="Conway's Game of Life in turtle graphics. With no flags, it shows a random\n"
        f"{SIZE}x{SIZE} board, on which {_FRACTION} of the cells start alive.",
        add_help=False,
        epilog=epilog,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # A new flag would break the abbreviations of old ones.
    )
    add = parser.add_argument
    add(
        "--size",
        metavar="N|WxH",
        type=_flag(lambda text: text if text == "any" else parse_size(text)),
        help=f"cells a side, up to 4096 (default: {SIZE})",
    )
    add(
        "--interval",
        metavar="MS",
        type=_number(high=LONGEST_INTERVAL),
        default=INTERVAL,
        help="milliseconds a generation; 0 is flat out (default: %(default)s)",
    )
    add(
        "--copy",
        metavar="FILE",
        type=Path,
        help="write a short Life program of your own to change, such as my_life.py",
    )
    add("-h", "--help", action="help", help="show this help")
    add("--version", action="version", version=f"life-turtle {__version__}")

    add = parser.add_argument_group("the board").add_argument
    add(
        "--density",
        metavar="P",
        dest="densities",
        type=_flag(_densities),
        help="each cell's chance of starting alive: 0.2, 1/7 or 20%%, or with --runs a list such "
        f"as 0.1,0.2 (default: {_FRACTION})",
    )
    add("--seed", metavar="N", type=_number(), help="get the same random board every time")
    add(
        "--rule",
        metavar="R",
        type=_flag(Rule),
        help=f"B36/S23, 23/36, B2-a/S12, or one of {', '.join(NAMED_RULES)} "
        "(default: the pattern's, else conway)",
    )
    add("--wrap", action="store_true", default=None, help="make opposite edges meet")
    add(
        "--endless",
        action="store_true",
        help="run on the endless plane; --size and --density then give the starting soup",
    )
    add(
        "--pattern",
        metavar="NAME|FILE|-",
        help="start from a name, an apgcode, a pattern file or standard input. One with no size "
        "of its own runs on the endless plane, unless --size, --at or --wrap asks for a board",
    )
    add(
        "--at",
        metavar="ROW,COL",
        type=_flag(_position),
        help="the pattern's top-left corner, counting from 0 (default: centered)",
    )

    add = parser.add_argument_group("the run").add_argument
    add(
        "--generations",
        metavar="N",
        type=_number(),
        help=f"advance N, then pause or save; also the limit of --analyze and --census "
        f"(there, {DEFAULT_LIMIT}, or {PLANE_LIMIT} on the plane)",
    )
    add("--paused", action="store_true", help="open the window paused")
    add("--forever", action="store_true", help="when a random board has settled, start another")
    add("--dark", action="store_true", help="light cells on a dark ground, in pictures too")
    add("--ages", action="store_true", help="color the cells by age, in pictures too")
    add("--explain", action="store_true", help="show why each cell lives or dies")

    add = parser.add_argument_group("your own code, which is run with no sandbox").add_argument
    add(
        "--check",
        metavar="PATH[:NAME]",
        nargs="+",
        action="extend",
        help="find each program's step, and its mistake. It takes files, notebooks, and a class "
        "as a folder or a .zip. --size is then the size to try, or `any` if the step must work "
        "on every size and shape. With --output, write the marks: see below",
    )
    add(
        "--examples",
        metavar="FILE",
        type=Path,
        help="also mark these doctests, among each learner's names. A line `# name` begins a "
        "part, which earns 10 points if all its examples pass",
    )
    add(
        "--layout",
        metavar="NAME",
        help="how to read a class: `learners` (a file or folder for each), `sections` (a folder "
        "for each section), `one` (it is all one learner's), or a course system's name",
    )
    add(
        "--edges",
        metavar="KIND",
        type=_flag(_edges),
        help="what --check or --starter asks for: clipped, wrap, dead-border, frozen-border, "
        "endless or any (default: clipped)",
    )
    add(
        "--using",
        metavar="CODE",
        type=_flag(_code),
        help="how to take a step, if that can't be found: 'grid = cells; update(); grid'",
    )
    add(
        "--step",
        metavar="FILE[:NAME]",
        help="run the board with that program's step, marking the cells that it gets wrong",
    )
    add("--starter", metavar="FILE", type=Path, help="write a file for a learner to fill in")

    add = parser.add_argument_group("for a class").add_argument
    add(
        "--lesson",
        metavar="PATTERN",
        nargs="*",
        help="predict these boards, or the built-in ones. With --output FILE.html, a worksheet",
    )
    add(
        "--runs",
        metavar="N",
        type=_number(1, _MOST_RUNS),
        help="run N random boards for each --density, and sum up how they end. "
        "With --output, write .csv or .html",
    )

    add = parser.add_argument_group("with no window").add_argument
    add(
        "--output",
        metavar="FILE|-",
        action="append",
        help="write .rle, .cells, .mc, .gif, .png or .csv; - prints the board. Give it again to "
        "write several files from one run",
    )
    add(
        "--cell-size",
        metavar="PX",
        type=_number(low=1),
        help="pixels a cell in a .gif or .png (default: for a picture of about 600)",
    )
    add("--analyze", action="store_true", help="print how the board ends")
    add("--census", action="store_true", help="print how it ends, and then what is left")
    add("--list-patterns", action="store_true", help="print the built-in classics")
    return parser


def _check_combination(flags: argparse.Namespace) -> None:
    """Refuse a flag that would be ignored."""
    has_pattern = flags.pattern is not None
    to_picture = any(each.lower().endswith(PICTURE_FORMATS) for each in flags.output or [])
    jobs = flags.analyze, flags.census, flags.check, flags.runs, flags.starter
    to_window = flags.output is None and not any(jobs)
    for flag, others in _AT_ODDS.items():
        for other in others.split():
            if _is_given(flags, flag) and _is_given(flags, other):
                pair = f"--{flag} and --{other}".replace("_", "-")
                raise UsageError(f"{pair} don't go together; use one at a time")
    if flags.census and flags.output is not None and not flags.runs:
        raise UsageError("--census and --output don't go together; use one at a time")
    if len(flags.densities or ()) > 1 and not flags.runs:
        raise UsageError(
            "--density takes a list only with --runs; write a fraction like 0.2 or 1/5"
        )
    if flags.lesson is not None and flags.generations is not None and flags.output is None:
        raise UsageError("with --lesson, --generations is for a worksheet; add --output FILE.html")
    if flags.any_size and not (flags.check or flags.starter or flags.step):
        raise UsageError("--size any says what --check asks for; a board needs a size, like 50")
    if flags.examples and not (flags.check or flags.starter):
        raise UsageError("--examples are for marking programs; add --check or --starter")
    if flags.layout and not flags.check:
        raise UsageError("--layout says how to read a class; add --check")
    if flags.edges and not (flags.check or flags.starter):
        raise UsageError("--edges says what --check asks for; for a board, use --wrap or --endless")
    if flags.wrap and flags.edges not in (None, "wrap"):
        raise UsageError(f"--wrap and --edges {flags.edges} don't go together; use one at a time")
    if flags.using is not None and not (flags.check or flags.step):
        raise UsageError("--using says how to step a program; add --check or --step")
    if flags.endless and flags.size and has_pattern:
        raise UsageError("the endless plane has no size; drop --size or --endless")
    if has_pattern and (flags.seed is not None or flags.density is not None):
        raise UsageError("--seed and --density are for a random board; drop them or --pattern")
    if flags.at and not has_pattern:
        raise UsageError("--at positions a pattern; add --pattern")
    if flags.cell_size and not to_picture:
        raise UsageError("--cell-size is for pictures; add --output with a .gif or .png")
    for look in ("explain", "dark", "ages"):
        if getattr(flags, look) and not (to_window or to_picture):
            raise UsageError(f"--{look} is for the window, a .gif or a .png; drop it here")
    for flag in ("paused", "forever"):
        if getattr(flags, flag) and not to_window:
            raise UsageError(f"--{flag} is for the window; drop it here")


def output_files(names: Sequence[str] | None, flag: str, formats: Collection[str]) -> list[Path]:
    """The files of --output. They are tried first, so that no long work is done in vain."""
    paths = list(map(Path, names or []))
    for path in paths:
        if path.suffix.lower() not in formats:
            raise UsageError(f"with {flag}, --output must end in {listed(list(formats), 'or')}")
        atomic.check_writable(path)
    return paths


def _is_given(flags: argparse.Namespace, name: str) -> bool:
    value = getattr(flags, name)
    return value is not None and value is not False


def _flag(convert: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Have argparse show the converter's own message, which it hides for a ValueError."""

    def converted(text: str) -> _Value:
        try:
            return convert(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return converted


def _number(low: int = 0, high: int | None = None) -> Callable[[str], int]:
    return _flag(lambda text: parse_whole_number("it", text, low, high))


def _edges(text: str) -> str:
    from ..checker.edges import parse_edges  # The checker is loaded only by its own flags.

    return parse_edges(text)


def _code(text: str) -> str:
    from ..checker.run.source import parse_using

    return parse_using(text)


def _densities(text: str) -> list[float]:
    return list(dict.fromkeys(map(parse_density, text.split(","))))


def _position(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r" *(\d+) *, *(\d+) *", text):
        return int(match[1]), int(match[2])
    raise ValueError(f"it must be a row and a column from 0 up, like 1,1, not {shortened(text)!r}")

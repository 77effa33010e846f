"""A learner's file as Python text, whether it is a script or a notebook."""

from __future__ import annotations
import __future__

import ast
import re
from bisect import bisect_right
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from ..verdict import Line
from .notebooks import COMPILER_FLAGS, code_cells

# The function that holds the code of `--using`.
USING = "__using__"
_PYTHON_2 = re.compile(
    r"""(^|[:;])\s*print\s+[^\s(=]    # print "text"
    | ^except\ [\w.]+,\ *\w+:         # except IndexError, error:
    | \braise\ \w+,                   # raise ValueError, "text"
    | \bdef\ \w+\(.*\(\w+,\ *\w+\)    # def move((x, y)):
    | <> | `""",
    re.VERBOSE,
)


class UnreadableError(Exception):
    """The file is no program that can be run, for the reason given."""

    def __init__(self, reason: str, cause: str = "", line: Line | None = None) -> None:
        super().__init__(reason)
        self.cause, self.line = cause, line


class Source(NamedTuple):
    path: Path
    text: str
    # In a notebook, the first line of each code cell.
    cell_starts: tuple[int, ...] = ()
    using: str = ""
    # Whether it is a file that the program imports.
    is_helper: bool = False

    def line(self, number: int) -> Line:
        """A line, with its place as its author sees it."""
        place = f"line {number}"
        if cell := bisect_right(self.cell_starts, number):
            place = f"line {number - self.cell_starts[cell - 1] + 1} of code cell {cell}"
        elif self.is_helper:
            place += f" of {self.path.name}"
        return Line(number, place, "".join(self.text.split("\n")[number - 1 : number]).strip())

    @property
    def full_text(self) -> str:
        return f"{self.text}\n{_as_function(self.using)}" if self.using else self.text

    def parse(self) -> ast.Module:
        try:
            return ast.parse(self.full_text, str(self.path))
        except SyntaxError as error:
            raise self.unreadable(error) from None
        except (ValueError, RecursionError):
            raise UnreadableError("This is not a Python program.") from None

    def compile(self, statement: ast.stmt) -> object:
        flags = __future__.annotations.compiler_flag | (COMPILER_FLAGS if self.cell_starts else 0)
        try:
            return compile(ast.Module([statement], []), self.path, "exec", flags, True)
        except SyntaxError as error:
            raise self.unreadable(error) from None

    def unreadable(self, error: SyntaxError) -> UnreadableError:
        line = self.line(error.lineno or 1)
        if _PYTHON_2.search(line.text):
            reason = f"It is written for Python 2, and Python 3 can't run {line.place}."
            return UnreadableError(reason, "python-2", line)
        reason = f"{line.place.capitalize()} has a syntax error: {error.msg.rstrip('.')}."
        return UnreadableError(reason, "syntax", line)


def read_source(path: Path) -> Source:
    try:
        if path.suffix.lower() != ".ipynb":
            return Source(path, decode_source(path.read_bytes()))
        lines, starts = list[str](), list[int]()
        for cell in code_cells(path.read_bytes()):
            starts.append(len(lines) + 1)
            lines += cell.split("\n")
        return Source(path, "\n".join(lines), tuple(starts))
    except OSError as error:
        raise UnreadableError(f"It can't be read: {error.strerror}.") from None
    except (SyntaxError, UnicodeError):
        raise UnreadableError("Python can't read it as text. Save it as UTF-8.") from None
    except (ValueError, LookupError, TypeError):
        raise UnreadableError("It is not a notebook that Jupyter could open.") from None


def parse_using(code: str) -> str:
    _as_function(code)
    return code


def _as_function(code: str) -> str:
    """
    >>> print(_as_function("grid = cells; update(); grid"))
    def __using__(cells): global grid; grid = cells; update(); return grid
    """
    try:
        tree = ast.parse(code.strip())
    except SyntaxError as error:
        raise ValueError(f"it is not Python: {error.msg}") from None
    if not (tree.body and isinstance(last := tree.body[-1], ast.Expr)):
        raise ValueError("it must end in the next rows, as in 'grid = cells; update(); grid'")
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    assigned = sorted({node.id for node in names if isinstance(node.ctx, ast.Store)} - {"cells"})
    body: list[ast.stmt] = [ast.Global(assigned)] if assigned else []
    body += [*tree.body[:-1], ast.Return(last.value)]
    lines = ast.unparse(ast.Module(body, [])).split("\n")
    joint = "\n " if len(lines) > len(body) else "; "
    return f"def {USING}(cells):{joint.lstrip(';')}{joint.join(lines)}"

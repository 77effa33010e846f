"""A learner's file as Python text, whether it is a script or a notebook."""

import __future__

import ast
import sys
from bisect import bisect_right
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from ...basics.words import counted
from ..verdict import Line
from .notebooks import COMPILER_FLAGS, as_python, code_cells, is_python

# The function that holds the code of `--using`.
USING = "__using__"
THIS_PYTHON = f"Python {sys.version_info.major}.{sys.version_info.minor}"
# A notebook's pictures don't count.
_MOST_CHARACTERS = 300_000


class UnreadableError(Exception):
    """The file is no program at all, for the reason given."""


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
        text = "".join(self.text.split("\n")[number - 1 : number]).strip()
        return Line(number, place, text, self.path.name if self.is_helper else "")

    @property
    def full_text(self) -> str:
        return f"{self.text}\n{_as_function(self.using)}" if self.using else self.text

    def parse(self) -> ast.Module:
        """Raises SyntaxError if Python would."""
        text = self.full_text
        if self.cell_starts and not is_python(text):  # A bracket can't be closed in a later cell.
            starts = ("\n".join(text.split("\n")[: each - 1]) for each in self.cell_starts)
            text = next((each for each in starts if not is_python(each)), text)
        tree = ast.parse(text, str(self.path))
        self.compile(*tree.body)  # Some errors, such as a stray `return`, show only now.
        return tree

    def compile(self, *statements: ast.stmt) -> object:
        flags = __future__.annotations.compiler_flag | (COMPILER_FLAGS if self.cell_starts else 0)
        return compile(ast.Module(list(statements), []), self.path, "exec", flags, True)


def read_source(path: Path) -> Source:
    try:
        data = path.read_bytes()
        is_notebook = path.suffix.lower() == ".ipynb"
        source = _notebook(path, data) if is_notebook else Source(path, decode_source(data))
    except OSError as error:
        raise UnreadableError(f"It can't be read: {error.strerror}.") from None
    except (SyntaxError, UnicodeError):
        raise UnreadableError("Python can't read it as text. Save it as UTF-8.") from None
    except (ValueError, LookupError, TypeError):
        raise UnreadableError("It is not a notebook that Jupyter could open.") from None
    if "\0" in source.text:
        raise UnreadableError("Python can't read it as text. Save it as UTF-8.")
    if len(source.text) > _MOST_CHARACTERS:
        raise UnreadableError(f"It has more than {counted(_MOST_CHARACTERS, 'character')} of code.")
    return source


def _notebook(path: Path, data: bytes) -> Source:
    cells, lines, starts = code_cells(data), list[str](), list[int]()
    for cell in cells:
        starts.append(len(lines) + 1)
        lines += as_python(cell).split("\n")
    return Source(path, "\n".join(lines), tuple(starts))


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

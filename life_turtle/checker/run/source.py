"""A learner's file as Python text, whether it is a script or a notebook."""

from __future__ import annotations

import ast
import json
import re
import warnings
from bisect import bisect_right
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

# The function that holds the code of `--using`.
USING = "__using__"
_MAGIC = re.compile(r"^([ \t]*)[%!].*$", re.M)


class UnreadableError(Exception):
    """The file is no program that can be run, for the reason given."""


class Source(NamedTuple):
    path: Path
    text: str
    # In a notebook, the first line of each code cell.
    cell_starts: tuple[int, ...] = ()
    using: str = ""

    def place(self, line: int) -> str:
        """Where a line is, as its author sees it."""
        if not (cell := bisect_right(self.cell_starts, line)):
            return f"line {line}"
        return f"line {line - self.cell_starts[cell - 1] + 1} of code cell {cell}"

    @property
    def full_text(self) -> str:
        return f"{self.text}\n{_as_function(self.using)}" if self.using else self.text

    def parse(self) -> ast.Module:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse(self.full_text, str(self.path))
        except SyntaxError as error:
            raise self.unreadable(error) from None
        except (ValueError, RecursionError):
            raise UnreadableError("This is not a Python program.") from None

    def unreadable(self, error: SyntaxError) -> UnreadableError:
        place = self.place(error.lineno or 1).capitalize()
        return UnreadableError(f"{place} has a syntax error: {error.msg}.")


def read_source(path: Path) -> Source:
    try:
        if path.suffix.lower() == ".ipynb":
            return _read_notebook(path)
        return Source(path, decode_source(path.read_bytes()))
    except OSError as error:
        raise UnreadableError(f"It can't be read: {error.strerror}.") from None
    except (SyntaxError, UnicodeError):
        raise UnreadableError("Python can't read it as text. Save it as UTF-8.") from None
    except (ValueError, LookupError, TypeError):
        raise UnreadableError("It is not a notebook that Jupyter could open.") from None


def _read_notebook(path: Path) -> Source:
    lines, starts = list[str](), list[int]()
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            starts.append(len(lines) + 1)
            text = "".join(cell["source"])
            # As in Jupyter, one broken cell doesn't keep the others from running.
            versions = text, _MAGIC.sub(r"\1pass", text), "\n" * text.count("\n")
            lines += next(filter(_is_python, versions)).split("\n")
    return Source(path, "\n".join(lines), tuple(starts))


def _is_python(text: str) -> bool:
    try:
        Source(Path(), text).parse()
    except UnreadableError:
        return False
    return True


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
    body: list[ast.stmt] = [ast.Global(assigned)] * bool(assigned)
    body += [*tree.body[:-1], ast.Return(last.value)]
    lines = ast.unparse(ast.Module(body, [])).split("\n")
    joint = "\n " if len(lines) > len(body) else "; "
    return f"def {USING}(cells):{joint.lstrip(';')}{joint.join(lines)}"

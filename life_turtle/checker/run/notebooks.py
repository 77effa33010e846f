"""The Python that Jupyter would run in a notebook. Each cell keeps its number of lines."""

import ast
import json
import re

COMPILER_FLAGS = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
# A cell that starts with %% holds other text, such as Markdown, unless it starts with one of these.
_RUNS_ITS_CELL = re.compile(r"%%(time|timeit|capture|prun)\b")
_REWRITES = [
    (r"^([ \t]*(?:[\w, ]+= *)?)%time +", r"\1"),  # %time runs the rest of its line.
    (r"^([ \t]*[\w, ]+= *)[%!].*", r"\1None"),  # x = %timeit -o step(board)
    (r"^([ \t]*)([%!?].*|[\w.]+\?\??[ \t]*)$", r"\1pass"),  # %matplotlib, !pip, step?
]


def code_cells(data: bytes) -> list[str]:
    notebook = json.loads(data)
    # Format 3 keeps its cells in worksheets, and their code under "input".
    sheets = notebook.get("worksheets", [notebook]) if isinstance(notebook, dict) else [{}]
    cells = [cell for sheet in sheets for cell in sheet["cells"] if cell["cell_type"] == "code"]
    return [_as_python("".join(cell.get("source", cell.get("input", "")))) for cell in cells]


def _as_python(cell: str) -> str:
    r"""
    >>> _as_python("%matplotlib inline\nstep?\nx = !ls"), _as_python("%%markdown\nx = 1")
    ('pass\npass\nx = None', '\n')
    """
    blank, start = "\n" * cell.count("\n"), cell.lstrip()
    if start.startswith("%%") and not _RUNS_ITS_CELL.match(start):
        return blank
    rewritten = cell
    for pattern, replacement in _REWRITES:
        rewritten = re.sub(pattern, replacement, rewritten, flags=re.MULTILINE)
    # As in Jupyter, one broken cell doesn't keep the others from running.
    return next(filter(_is_python, [cell, rewritten]), blank)


def _is_python(text: str) -> bool:
    try:
        compile(text, "cell", "exec", COMPILER_FLAGS, dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True

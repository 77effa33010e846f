"""The Python that Jupyter would run in a notebook. Each cell keeps its number of lines."""

import ast
import json
import re
import tokenize

COMPILER_FLAGS = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
# A cell that starts with %% holds other text, such as Markdown, unless it starts with one of these.
_RUNS_ITS_CELL = re.compile(r"%%(time|timeit|capture|prun)\b")
_REWRITES = [
    (r"^([ \t]*(?:[\w, ]+= *)?)%time +", r"\1"),  # %time runs the rest of its line.
    (r"^([ \t]*[\w, ]+= *)[%!].*", r"\1None"),  # x = %timeit -o step(board)
    (r"^([ \t]*)([%!?].*|[\w.]+\?\??[ \t]*)$", r"\1pass"),  # %matplotlib, !pip, step?
    (r"^(pip|conda|ls|cd|pwd)( +[\w~/.-][^=]*)?$", "pass"),  # These few need no %.
]


def code_cells(data: bytes) -> list[str]:
    notebook = json.loads(data)
    # Format 3 keeps its cells in worksheets, and their code under "input".
    sheets = notebook.get("worksheets", [notebook]) if isinstance(notebook, dict) else [{}]
    cells = [cell for sheet in sheets for cell in sheet["cells"] if cell["cell_type"] == "code"]
    return ["".join(cell.get("source", cell.get("input", ""))) for cell in cells]


def as_python(cell: str) -> str:
    r"""
    >>> as_python("%matplotlib inline\nstep?\nx = !ls"), as_python("%%markdown\nx = 1")
    ('pass\npass\nx = None', '\n')
    """
    start = cell.lstrip()
    if start.startswith("%%") and not _RUNS_ITS_CELL.match(start):
        return "\n" * cell.count("\n")
    indent = cell.removesuffix(start).rpartition("\n")[2]  # Jupyter takes it off every line.
    cell = re.sub(f"^{indent}", "", cell, flags=re.MULTILINE)
    lines = cell.split("\n")
    for at in [] if is_python(cell) else range(len(lines)):
        line = lines[at]
        for pattern, replacement in _REWRITES:
            line = re.sub(pattern, replacement, line)
        if line != lines[at] and _ends_a_statement(lines[:at]):
            end = next((n for n in range(at, len(lines)) if not lines[n].endswith("\\")), at)
            end = at if line.endswith("\\") else end  # A command goes on past a backslash.
            lines[at : end + 1] = [line, *[""] * (end - at)]
    return "\n".join(lines)


def _ends_a_statement(lines: list[str]) -> bool:
    """Inside brackets or quotes, a line that starts with % or != is no command."""
    try:
        list(tokenize.generate_tokens(iter([*(f"{e}\n" for e in lines), ""]).__next__))
    except (tokenize.TokenError, SyntaxError):
        return False
    return True


def is_python(text: str) -> bool:
    try:
        compile(text, "cell", "exec", COMPILER_FLAGS, dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True

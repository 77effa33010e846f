"""The core as one file, for a learner to keep and change."""

import ast
from pathlib import Path

from ..basics.blame import ProgramError, blame
from ..basics.core_files import CORE_FILES

DOCSTRING = '''\
"""Conway's Game of Life. Things to try, easiest first (hints: exercises.md in the manual):

 1. Draw the cells as green circles.
 2. Make the board larger, and the game faster.
 3. Try another rule: a dead cell is born with 3 or 6 neighbors.
 4. Start with one glider, in place of random cells.
 5. Wrap the edges, so that what leaves one side comes in at the other.
 6. Count only four neighbors: above, below, left and right.
 7. Write the generation above the board.
 8. Stop when nothing changes.
 9. Color each cell by its age.
10. Make Space pause the game, and a click turn a cell on or off.
11. Add chance: now and then, a dead cell comes to life by itself.
12. Add a third state: a cell is dying for one generation before it is dead.
"""
'''


def copy_text() -> str:
    """One docstring, then all the imports, then the code of each file in turn."""
    imports, bodies = set[str](), list[str]()
    for path in CORE_FILES:
        its_imports, body = _taken_apart(path)
        imports |= its_imports
        bodies.append(body)
    settings, board, *others = bodies
    opening = "\n".join([DOCSTRING, *sorted(imports), "", settings, "", board])
    return "\n\n\n".join([opening, *others]) + "\n"


def _taken_apart(path: Path) -> tuple[set[str], str]:
    """What a file imports from outside the core, and its code without imports or docstring."""
    text = path.read_text("utf-8-sig")
    try:
        tree = ast.parse(text, path)
    except SyntaxError as error:
        raise ProgramError(blame(error)) from None
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    docstring = tree.body[:1] if ast.get_docstring(tree) else []
    lines, dropped = text.split("\n"), set[int]()
    for node in [*docstring, *imports]:
        end = node.end_lineno or node.lineno
        has_a_gap_below = not "".join(lines[end : end + 1]).strip()
        dropped |= set(range(node.lineno - 1, end + has_a_gap_below))
    body = "\n".join(line for number, line in enumerate(lines) if number not in dropped)
    return {ast.unparse(node) for node in imports if not getattr(node, "level", 0)}, body.strip()

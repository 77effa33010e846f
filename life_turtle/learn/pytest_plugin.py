"""Makes a failed `assert board == other` show both boards. pytest finds it once we are installed.

pytest loads it for every project, so it imports nothing that it doesn't need.
"""

import sys


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    module = sys.modules.get("life_turtle.board")
    if not (op == "==" and module and all(isinstance(x, module.Board) for x in (left, right))):
        return None
    lines = module.Board.diff(left, right).splitlines()
    # pytest cuts off an explanation after a few lines, but shows all that a test has printed.
    if len(lines) > 6:
        print(*lines, sep="\n")
    return [f"{left!r} == {right!r}", *lines] if lines else None

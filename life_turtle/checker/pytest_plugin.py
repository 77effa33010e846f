"""Makes a failed assert show both boards, or a check's whole report.

pytest loads it for every project once we are installed, so it imports next to nothing.
"""

import sys
from typing import Any


def pytest_runtest_makereport(item: Any, call: Any) -> None:
    """pytest cuts a failing value down to one line, so add the report as a section of its own."""
    if call.excinfo and (module := sys.modules.get("life_turtle.checker.function")):
        # pytest's rewritten `assert` keeps each value that it looked at in a variable.
        values = call.excinfo.traceback[-1].locals.values()
        for text in {repr(each) for each in values if isinstance(each, module.Report) and not each}:
            item.add_report_section(call.when, "life_turtle report", text)


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    module = sys.modules.get("life_turtle.board")
    if not (op == "==" and module and all(isinstance(x, module.Board) for x in (left, right))):
        return None
    lines = module.Board.diff(left, right).splitlines()
    # pytest cuts off an explanation after a few lines, but shows all that a test has printed.
    if len(lines) > 6:
        print(*lines, sep="\n")
    return [f"{left!r} == {right!r}", *lines] if lines else None

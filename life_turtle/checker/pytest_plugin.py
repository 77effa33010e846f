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


def pytest_assertrepr_compare(op: str, left: Any, right: Any) -> list[str] | None:
    if op != "==":
        return None
    if any(_is_a(kind, left) and _is_a(kind, right) for kind in ("Board", "Plane")):
        lines = left.diff(right).splitlines()
    else:
        lines = _hint(left, right) or _hint(right, left)
    # pytest cuts off an explanation after a few lines, but shows all that a test has printed.
    if len(lines) > 6:
        print(*lines, sep="\n")
    return [f"{left!r} == {right!r}", *lines] if lines else None


def _is_a(kind: str, value: object) -> bool:
    module = sys.modules.get(f"life_turtle.api.{kind.lower()}")
    return bool(module and isinstance(value, getattr(module, kind)))


def _hint(ours: object, plain: object) -> list[str]:
    """For a board or a plane that is compared with plain data, which it never equals."""
    if _is_a("Board", ours) and isinstance(plain, list | tuple):
        return ["A Board never equals plain rows. Compare board.cells, or use Board.from_rows."]
    if _is_a("Board", ours) and isinstance(plain, str):
        return ["A Board never equals text. Compare str(board), or use Board.from_text(text)."]
    if (_is_a("Board", ours) or _is_a("Plane", ours)) and isinstance(plain, set | frozenset):
        return ["It never equals a set. Compare its live_cells()."]
    return []

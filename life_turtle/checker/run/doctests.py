"""Running a teacher's examples among a program's own names."""

from __future__ import annotations

import re
from typing import Any

from ...basics.words import shortened
from .budget import Stopped
from .program import MAIN, Program

_WORK_FOR_A_PART = 2_000_000
_MOST_CHARACTERS = 2000


def failed_examples(program: Program, text: str) -> tuple[str, ...]:
    """For each that fails: the example, what was expected, and what came."""
    import doctest  # It is slow to import, and seldom needed.

    failures: list[str] = []

    class Runner(doctest.DocTestRunner):
        def report_failure(self, out: Any, test: Any, example: Any, got: str) -> None:
            failures.append(_failure(example, got))

        def report_unexpected_exception(
            self, out: Any, test: Any, example: Any, exc_info: Any
        ) -> None:
            error = exc_info[1]
            got = f"{type(error).__name__}: {shortened(str(error), 200)}"
            failures.append(
                _failure(example, "it never finished" if isinstance(error, Stopped) else got)
            )

    modules, names = [program.scopes[each] for each in program.sources], program.scopes[MAIN]
    program.undo.rewind(list(program.sources), set().union(*modules) - {"__builtins__"})
    for module in modules:  # A helper may be in a file that the program imports.
        names.update({name: value for name, value in module.items() if name not in names})
    test = doctest.DocTestParser().get_doctest(text, {}, "examples", None, 0)
    test.globs = names  # type: ignore[assignment]
    with program.trying(None, _WORK_FOR_A_PART, is_one_generation=False):
        Runner(verbose=False).run(test, out=len, clear_globs=False)
    return tuple(failures)


def _failure(example: Any, got: str) -> str:
    got = re.sub(r" at 0x\w+", "", got)[:_MOST_CHARACTERS]
    source = example.source.rstrip().replace("\n", "\n... ")
    return f">>> {source}\n{_labelled('Expected', example.want)}\n{_labelled('Got', got)}"


def _labelled(label: str, text: str) -> str:
    text = text.rstrip() or "nothing"
    return f"{label}:\n{text}" if "\n" in text else f"{label}: {text}"

"""Running a teacher's examples among a program's own names."""

from __future__ import annotations

import io
import re
from typing import Any

from ...basics.words import shortened
from ..verdict import ExampleResult
from .budget import Stopped
from .program import Program

_WORK_FOR_A_PART = 2_000_000
_MOST_CHARACTERS = 2000


def run_examples(program: Program, text: str) -> ExampleResult:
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
                _failure(
                    example,
                    "no answer: it was still running" if isinstance(error, Stopped) else got,
                )
            )

    # The main file comes last, so that its names win over those of the files that it imports.
    names = {
        name: value
        for module in reversed(program.sources)
        for name, value in program.scopes[module].items()
    }
    test = doctest.DocTestParser().get_doctest(text, names, "examples", None, 0)
    program.rewind(list(program.sources), set(names) - {"__builtins__"})
    with program.trying(None, _WORK_FOR_A_PART, is_one_generation=False):
        Runner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE).run(
            test, out=io.StringIO().write
        )
    return ExampleResult(len(test.examples), tuple(failures))


def _failure(example: Any, got: str) -> str:
    got = re.sub(r" at 0x\w+", "", got)[:_MOST_CHARACTERS]
    parts = [
        f">>> {example.source}",
        f"Expected: {example.want.strip() or 'nothing'}",
        f"Got: {got.strip() or 'nothing'}",
    ]
    return "\n".join(each.rstrip() for each in parts)

"""Running a teacher's examples among a program's own names."""

import doctest
import io
import re
import sys
import traceback
from contextlib import redirect_stdout
from typing import Any

from .budget import Stopped
from .program import MAIN, Program

_WORK_FOR_A_PART, _MOST_CHARACTERS = 2_000_000, 2000
_FILE = "<example>"


class _Output(io.StringIO):
    """It keeps apart what the example itself shows, so that a leftover `print` can be ignored."""

    shown = ""

    def write(self, text: str) -> int:
        self.shown += text if sys._getframe(1).f_code.co_filename == _FILE else ""
        return super().write(text)


def failed_examples(program: Program, set_up: list[Any], examples: list[Any]) -> tuple[str, ...]:
    """For each that fails: the set-up so far, the example, what was expected, and what came."""
    modules, names = [program.scopes[each] for each in program.sources], program.scopes[MAIN]
    program.undo.rewind(list(program.sources), set().union(*modules) - {"__builtins__"})
    for module in modules:  # A helper may be in a file that the program imports.
        names.update({name: value for name, value in module.items() if name not in names})
    failures, told = list[str](), ""
    with program.trying(_WORK_FOR_A_PART, is_one_generation=False):
        for example in (e for e in [*set_up, *examples] if not e.options.get(doctest.SKIP)):
            source = ">>> " + example.source.rstrip().replace("\n", "\n... ") + "\n"
            got = _what_came_instead(example, names)
            if got is not None and not (example in set_up and example.want):
                outcome = f"{_said('Expected', example.want)}\n{_said('Got', got)}"
                failures.append(told + source + outcome)
                told = ""
            elif not example.want:
                told += source
    return tuple(failures)


def _what_came_instead(example: doctest.Example, names: Any) -> str | None:
    """None if it passes."""
    flags = sum(flag for flag, is_on in example.options.items() if is_on)
    try:
        with redirect_stdout(output := _Output()):
            exec(compile(example.source, _FILE, "single", dont_inherit=True), names)
        wanted, texts = example.want, (output.getvalue(), output.shown)
        answers = [text and text.removesuffix("\n") + "\n" for text in texts]
    except Stopped:
        return "it never finished"
    except (Exception, SystemExit) as error:
        wanted, answers = example.exc_msg or "", traceback.format_exception_only(error)[-1:]
        if flags & doctest.IGNORE_EXCEPTION_DETAIL and wanted.startswith(type(error).__name__):
            return None
    is_right = any(doctest.OutputChecker().check_output(wanted, each, flags) for each in answers)
    return None if is_right else re.sub(r" at 0x\w+", "", answers[0][:_MOST_CHARACTERS])


def _said(label: str, text: str) -> str:
    text = text.rstrip() or "nothing"
    return f"{label}:\n{text}" if "\n" in text else f"{label}: {text}"

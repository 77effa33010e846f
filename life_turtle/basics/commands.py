"""How to spell a command, so that it works when it is typed as we print it."""

import shutil
import sys
from pathlib import Path

_SCRIPT = "life-turtle"


def our_command() -> str:
    """With pipx and the like there is only the script, and `python` doesn't know the package."""
    if not _is_started_as_a_script():
        return "python -m life_turtle"
    return _SCRIPT if shutil.which(_SCRIPT) else quoted(sys.argv[0])


def our_python() -> str:
    return quoted(sys.executable) if _is_started_as_a_script() else "python"


def quoted(word: str) -> str:
    """Safe both in a shell and in a docstring."""
    word = word.replace("\\", "/").replace('"', "'")
    return f'"{word}"' if set(word) & set(" '()&;[]") else word


def _is_started_as_a_script() -> bool:
    return Path("".join(sys.argv[:1])).stem == _SCRIPT

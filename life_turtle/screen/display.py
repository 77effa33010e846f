"""Having no window: because there can be none, or because it was closed."""

import sys
import traceback
from importlib import import_module


class NoWindowError(RuntimeError):
    """This Python or this machine can't open a window."""


class WindowClosed(SystemExit):
    """The user closed the window, so a program that still draws in it ends silently."""


def require_tkinter() -> None:
    try:
        import_module("tkinter")
    except ImportError:
        raise NoWindowError(
            "this Python has no tkinter, which the window needs. Install python3-tk (Debian, "
            "Ubuntu),\npython3-tkinter (Fedora) or python-tk (Homebrew), or use --output life.gif"
        ) from None


def is_at_a_prompt() -> bool:
    """In a REPL or a notebook, nothing of ours may end Python itself.

    IDLE and Thonny run scripts and typed lines in one process, and only the code's name differs.
    """
    outermost, *others = (frame.filename for frame in traceback.extract_stack())
    is_typed = outermost != "<stdin>" and any(n.startswith(("<pyshell", "<stdin")) for n in others)
    return is_typed or hasattr(sys, "ps1") or bool(sys.flags.inspect)

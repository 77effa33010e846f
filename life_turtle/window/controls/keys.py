"""Keys as a person writes them, turned into Tk's bindings."""

import string
import tkinter as tk
from collections.abc import Callable, Iterable
from functools import partial

from .commands import Command

_KEYSYMS = {
    "Enter": ["Return", "KP_Enter"],
    "Space": ["space"],
    "Backspace": ["BackSpace"],
    "Esc": ["Escape"],
    "+": ["plus", "equal", "KP_Add"],
    "-": ["minus", "underscore", "KP_Subtract"],
    "[": ["bracketleft"],
    "]": ["bracketright"],
    "<": ["less", "comma"],
    ">": ["greater", "period"],
    "?": ["question", "F1"],
}


def is_mac(widget: tk.Misc) -> bool:
    return bool(widget.tk.call("tk", "windowingsystem") == "aqua")


def key_label(widget: tk.Misc, key: str) -> str:
    return key.replace("Ctrl", "Command") if is_mac(widget) else key


def bind_keys(root: tk.Tk, commands: Iterable[Command], do: Callable[[Command], None]) -> None:
    def press(command: Command, _: object) -> None:
        do(command)

    control = "Command" if is_mac(root) else "Control"
    for letter in string.ascii_letters:  # Or else Ctrl+N would act as a plain N.
        root.bind(f"<{control}-Key-{letter}>", lambda _: None)
    for command in commands:
        for sequence in _sequences(command.key, control) if command.key else []:
            root.bind(sequence, partial(press, command))


def _sequences(key: str, control: str) -> list[str]:
    """Letters are bound in both cases, so that Caps Lock makes no difference.

    >>> _sequences("Ctrl+Shift+Z", "Control")
    ['<Control-Shift-Key-z>', '<Control-Shift-Key-Z>']
    """
    *modifiers, name = [key] if key in _KEYSYMS else key.replace("Ctrl", control).split("+")
    keysyms = _KEYSYMS.get(name) or ([name.lower(), name] if len(name) == 1 else [name])
    return [f"<{'-'.join([*modifiers, 'Key', keysym])}>" for keysym in keysyms]

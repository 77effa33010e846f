"""Key presses, turned into keys as a person writes them: "R", "Enter", "Ctrl+Shift+Z"."""

import re
import string
import time
import tkinter as tk
from collections.abc import Callable

from ...play.command import Command
from .style import system_of

_NAMES = {
    keysym: name
    for name, keysyms in {
        "Enter": "Return KP_Enter",
        "Space": "space",
        "Backspace": "BackSpace",
        "Delete": "KP_Delete",
        "Esc": "Escape",
        "+": "plus equal KP_Add",
        "-": "minus underscore KP_Subtract",
        "[": "bracketleft",
        "]": "bracketright",
        "<": "less comma",
        ">": "greater period",
        "?": "question",
    }.items()
    for keysym in keysyms.split()
}
# Other layouts keep these in other places, so there the letter's position must not count.
_LATIN_KEYSYM = re.compile(
    r"[a-zA-Z\d]|(semi)?colon|slash|apostrophe|quote\w+|(dead|KP|ISO)_\w+|[A-Z][a-z]+(_[LR])?"
)
_SHIFT, _CONTROL = 0x1, 0x4
_COMMAND_BIT = {"x11": _CONTROL, "win32": _CONTROL, "aqua": 0x8}
_ALT_BIT = {"x11": 0x8, "win32": 0x20000, "aqua": _CONTROL}


def _from(first: int, keys: str) -> dict[int, str]:
    return dict(enumerate(keys, first))


# What each key has on it on an American keyboard, for layouts with no Latin letters.
_BY_POSITION = {
    "x11": _from(24, "QWERTYUIOP[]") | _from(38, "ASDFGHJKL") | _from(52, "ZXCVBNM<>"),
    "win32": _from(65, string.ascii_uppercase) | {188: "<", 190: ">", 219: "[", 221: "]"},
    "aqua": _from(0, "ASDFHGZXCV BQWERYT123465+97-80]OU[IP LJ'K;\\</NM>"),
}
# Tk's menus on macOS know only their own names. Its laptops have no Delete key, and F11 is taken.
_MAC_KEYS = {"Delete": "Ctrl+Backspace", "F11": "Ctrl+Shift+F"}
_MAC_MENU_NAMES = {"Esc": "Escape", "Enter": "Return", "Backspace": "BackSpace"}
_ECHO_SECONDS = 0.1


def holds_command_key(state: int, system: str) -> bool:
    """Ctrl, or Command on macOS."""
    return bool(state & _COMMAND_BIT[system])


def holds_shift(state: int) -> bool:
    return bool(state & _SHIFT)


def key_label(key: str, system: str) -> str:
    return _MAC_KEYS.get(key, key).replace("Ctrl", "Command") if system == "aqua" else key


def accelerator(key: str, system: str) -> str:
    """
    >>> accelerator("Esc", "aqua"), accelerator("Delete", "aqua"), accelerator("Esc", "win32")
    ('Escape', 'Command+BackSpace', 'Esc')
    """
    names = _MAC_MENU_NAMES if system == "aqua" else {}
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), key_label(key, system))


def keys_pressed(keysym: str, keycode: int, state: int, system: str) -> list[str]:
    """The ways to write this press, closest first. None with Alt, which belongs to the menus."""
    name = _NAMES.get(keysym) or (keysym.upper() if len(keysym) == 1 else keysym)
    if not (keysym in _NAMES or _LATIN_KEYSYM.fullmatch(keysym)):
        name = _BY_POSITION[system].get(keycode >> 24 if system == "aqua" else keycode, name)
    control = holds_command_key(state, system)
    if state & _ALT_BIT[system]:
        is_alt_gr = system == "win32" and control and not name.isalnum()
        return [name] if is_alt_gr else []
    prefix = "Ctrl+" * control
    keys = [f"{prefix}Shift+{name}"] * holds_shift(state) + [prefix + name]
    return [key for key, on_mac in _MAC_KEYS.items() if on_mac == keys[0]] + keys


def bind_keys(root: tk.Tk, commands: list[Command], do: Callable[[Command], None]) -> None:
    system = system_of(root)

    def press(event: "tk.Event[tk.Misc]") -> None:
        for key in keys_pressed(event.keysym, event.keycode, int(event.state), system):
            bound = [each for each in commands if key in (each.key, each.other_key)]
            if command := next((each for each in bound if each.enabled()), None):
                do(command)
            if bound:
                return

    root.bind("<Key>", press)


class EchoFilter:
    """On macOS before Tk 8.6.13, one press can come both as a key and from its menu item."""

    def __init__(self, system: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._has_echoes, self._clock = system == "aqua", clock
        self._last: tuple[str, bool, float] = "", False, 0

    def note(self, command: Command, by_key: bool) -> None:
        self._last = command.key, by_key, self._clock()

    def is_echo(self, command: Command, by_key: bool) -> bool:
        key, was_by_key, when = self._last
        is_twin = key == command.key != "" and by_key != was_by_key
        return self._has_echoes and is_twin and self._clock() - when < _ECHO_SECONDS

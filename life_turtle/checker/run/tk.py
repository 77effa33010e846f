"""The names, colors and keys that Tk knows. They are listed, so that tkinter may be missing.

Where systems differ, the list takes what any of them would.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

_LISTED = json.loads(Path(__file__).with_name("tk_names.json").read_text("utf-8"))
_COLORS = {
    *_LISTED["colors"].split(),
    *(f"{name}{shade}" for name in _LISTED["colors with shades"].split() for shade in "1234"),
    *(f"{name}{percent}" for name in ("gray", "grey") for percent in range(101)),
}
_OTHER_COLOR = re.compile(r"#([0-9a-f]{3}){1,4}|system\w+|\w+:.*|")
_BINDERS = ("bind", "bind_all")
_COLOR_OPTIONS = re.compile(r"bg|fg|fill|outline|(active|disabled)?(back|fore)ground")
_KEYS = set(_LISTED["keys"].split())
_EVENTS = re.compile(
    r"Key(Press|Release)?|Button(Press|Release)?|Motion|Enter|Leave|Focus(In|Out)|Configure"
    r"|MouseWheel|TouchpadScroll|Destroy|Map|Unmap|Expose|Visibility|Activate|Deactivate|Property"
)


class TclError(Exception):
    pass


class Known(NamedTuple):
    """A part of tkinter: how an error speaks of it, and its members, unless it may have any."""

    title: str
    members: Mapping[str, Any] | None = None

    def member(self, name: str) -> Any:
        if self.members is not None and name not in self.members:
            raise AttributeError(f"{self.title} has no attribute {name!r}")
        return self.members[name] if self.members else ANY_PART


ANY_PART = Known("")


def _widget(name: str, methods: str) -> Known:
    members = f"{methods} {_LISTED['every widget']}".split()
    return Known(f"{name!r} object", dict.fromkeys(members, ANY_PART))


TKINTER = Known(
    "module 'tkinter'",
    dict.fromkeys(f"{_LISTED['modules']} {_LISTED['other names']}".split(), ANY_PART)
    | _LISTED["constants"]
    | {name: _widget(name, methods) for name, methods in _LISTED["widgets"].items()}
    | {"TclError": TclError},
)


def check_color(color: object) -> None:
    name = color.lower().replace(" ", "") if isinstance(color, str) else ""
    if not (name in _COLORS or _OTHER_COLOR.fullmatch(name)):
        raise TclError(f'unknown color name "{color}"')


def check_event(sequence: object) -> None:
    """The key in "<KeyPress-Space>" is spelled `space`."""
    if match := re.fullmatch(r"<(?:\w+-)*([A-Za-z][A-Za-z0-9]+)>", str(sequence)):
        name, is_of_a_key = match[1], re.search(r"Key\w*-", match[0])
        is_a_key = name in _KEYS or name.startswith("XF86")
        if not (is_a_key or (_EVENTS.fullmatch(name) and not is_of_a_key)):
            raise TclError(f'bad event type or keysym "{name}"')


def check_canvas(*, is_destroyed: bool) -> None:
    if is_destroyed:
        raise TclError('invalid command name ".!canvas"')


def check_call(name: str, values: tuple[object, ...], options: Mapping[str, object]) -> None:
    if name in _BINDERS and values:
        check_event(values[0])
    for option, value in options.items():
        if _COLOR_OPTIONS.fullmatch(option) and not name.startswith("pack"):
            check_color(value)

"""The help dialog, gathered from the menus."""

from ... import __version__
from .commands import Menus
from .dialogs import Dialogs
from .keys import key_label
from .style import system_of

_INTRO = (
    "In Conway's Life, a live cell survives with 2 or 3 live neighbors, and a dead cell is born "
    "with exactly 3. Draw something, or pick from the Patterns menu, and run it."
)
_MOUSE = [
    ("Drag", "Draw or erase"),
    ("Ctrl+drag", "Select"),
    ("Wheel", "Zoom"),
    ("Shift+drag", "Pan"),
    ("Middle-drag", "Pan"),
]


def show_help(dialogs: Dialogs, menus: Menus) -> None:
    system = system_of(dialogs.root)
    groups = {"Mouse": [(key_label(how, system), what) for how, what in _MOUSE], "Run": []}
    for heading, items in menus.items():
        for item in items:
            if isinstance(item, str):
                heading = item or heading
            elif item.key:
                pair = key_label(item.key, system), item.label.rstrip(".")
                groups.setdefault(heading, []).append(pair)
    dialogs.show_keys(f"life_turtle {__version__}", _INTRO, groups)

"""The help dialog, gathered from the menus."""

from ... import __version__
from .commands import Menus
from .dialogs import Dialogs
from .keys import key_label

_INTRO = (
    "In Conway's Life, a live cell survives with 2 or 3 live neighbors, and a dead cell is born "
    "with exactly 3. Draw something, or pick from the Patterns menu, and run it."
)
_MOUSE = [
    ("Drag", "Draw or erase"),
    ("Wheel", "Zoom"),
    ("Shift+drag", "Pan"),
    ("Middle-drag", "Pan"),
]


def show_help(dialogs: Dialogs, menus: Menus) -> None:
    groups: dict[str, list[tuple[str, str]]] = {"Mouse": _MOUSE, "Run": []}
    for heading, items in menus.items():
        for item in items:
            if isinstance(item, str):
                heading = item or heading
            elif item.key:
                pair = key_label(dialogs.root, item.key), item.label.rstrip(".")
                groups.setdefault(heading, []).append(pair)
    dialogs.show_keys(f"life_turtle {__version__}", _INTRO, groups)

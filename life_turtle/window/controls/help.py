"""The help dialog: the mouse, and the keys that are worth learning first."""

from collections.abc import Mapping

from ... import __version__
from ...play.command import Command
from .dialogs import Dialogs
from .keys import key_label
from .style import system_of

_INTRO = (
    "In Conway's Life, a live cell survives with 2 or 3 live neighbors, and a dead cell is born "
    "with exactly 3. Draw something, or pick from the Patterns menu, and run it. "
    "The menus show the other keys."
)
_MOUSE = [
    ("Drag", "Draw or erase"),
    ("Ctrl+drag", "Select"),
    ("Shift+drag", "Pan"),
    ("Wheel", "Zoom"),
    ("Arrow keys", "Pan, or nudge"),
]
_COMMANDS = {
    "Run": ["Run or pause", "Step", "Back", "Faster", "Slower", "Reset"],
    "Learn": ["Explain", "Predict", "Check my program...", "Name the objects", "Population chart"],
}


def show_help(dialogs: Dialogs, commands: Mapping[str, Command]) -> None:
    system = system_of(dialogs.root)
    groups = {"The board": [(key_label(how, system), what) for how, what in _MOUSE]}
    for heading, labels in _COMMANDS.items():
        groups[heading] = [(key_label(commands[n].key, system), n.rstrip(".")) for n in labels]
    dialogs.show_keys(f"life_turtle {__version__}", _INTRO, groups)

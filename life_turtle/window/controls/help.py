"""The help dialog: the mouse, and every key."""

from functools import partial
from tkinter import ttk

from ... import __version__
from ...play.command import Command, Menus
from .dialogs import Dialog, Dialogs
from .keys import key_label
from .style import system_of

_INTRO = (
    "In Conway's Life, a live cell survives with 2 or 3 live neighbors, and a dead cell is born "
    "with exactly 3. Draw something, or pick from the Patterns menu, and run it."
)
_MOUSE = {"Drag": "Draw or erase", "Ctrl+drag": "Select", "Shift+drag": "Pan", "Wheel": "Zoom"}
_ARROWS = {
    "Arrows": "Move the cursor",
    "Shift+arrows": "Select from it",
    "Ctrl+arrows": "Pan",
}
_MOST_ROWS = 23


def key_groups(menus: Menus, system: str) -> dict[str, list[tuple[str, str]]]:
    """Under each heading, pairs of key and meaning."""
    groups = {"The board": [*_MOUSE.items(), *_ARROWS.items()]}
    for heading, items in menus.items():
        commands = [each for each in items if isinstance(each, Command) and each.key]
        groups[heading] = [
            (" or ".join(filter(None, [each.key, each.other_key])), each.label.rstrip("."))
            for each in commands
            if not each.key.endswith(("Left", "Right", "Up", "Down"))
        ]
    return {
        heading: [(key_label(key, system), meaning) for key, meaning in pairs]
        for heading, pairs in groups.items()
        if pairs
    }


def show_help(dialogs: Dialogs, menus: Menus) -> None:
    dialog = Dialog(dialogs.root, f"life_turtle {__version__}", _INTRO, width=46)
    table = ttk.Frame(dialog.body)
    table.pack()
    label = partial(ttk.Label, table, font="TkMenuFont")  # It stays small when presenting.
    row, column = 0, 0
    for heading, pairs in key_groups(menus, system_of(dialogs.root)).items():
        if row + len(pairs) >= _MOST_ROWS:
            row, column = 0, column + 2
        label(text=heading, style="Accent.TLabel").grid(row=row, column=column, sticky="w", pady=3)
        for line, (key, meaning) in enumerate(pairs, row + 1):
            label(text=key).grid(row=line, column=column, sticky="w")
            words = label(text=meaning, style="Faint.TLabel", padding=(8, 0, 16, 0))
            words.grid(row=line, column=column + 1, sticky="w")
        row += len(pairs)
        row += 1
    dialog.add_buttons({"Close": dialog.destroy})
    dialogs.wait_for(dialog)

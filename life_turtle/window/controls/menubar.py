"""The menu bar, built from the table of commands."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

from ...pictures.theme import Theme
from .commands import Command, Menus
from .keys import key_label
from .style import color_menu

# A heading below this row starts a new column, so that a long menu fits a small screen.
_COLUMN_LENGTH = 14


class MenuBar:
    def __init__(self, root: tk.Tk, menus: Menus, do: Callable[[Command], None]) -> None:
        self._do = do
        self._bar = tk.Menu(root, tearoff=False, relief="flat")
        self._menus = []
        for title, items in menus.items():
            menu = tk.Menu(self._bar, tearoff=False)
            self._fill(menu, items)
            self._bar.add_cascade(label=title, menu=menu)
            self._menus.append(menu)
        root.configure(menu=self._bar)

    def recolor(self, theme: Theme) -> None:
        for menu in (self._bar, *self._menus):
            color_menu(menu, theme)

    def _fill(self, menu: tk.Menu, items: Sequence[Command | str]) -> None:
        entries: list[tuple[int, Command, tk.BooleanVar]] = []
        column_start = 0
        for item in items:
            index = _length(menu)
            if isinstance(item, Command):
                entries.append((index, item, self._add_command(menu, item)))
                continue
            new_column = index - column_start > _COLUMN_LENGTH
            if new_column:
                column_start = index
            elif index:
                menu.add_separator()
            if item:
                menu.add_command(label=item, state="disabled", columnbreak=new_column)

        def refresh() -> None:
            for index, command, check in entries:
                menu.entryconfigure(index, state="normal" if command.enabled() else "disabled")
                check.set(bool(command.checked and command.checked()))

        menu.configure(postcommand=refresh)

    def _add_command(self, menu: tk.Menu, command: Command) -> tk.BooleanVar:
        check, act = tk.BooleanVar(menu), partial(self._do, command)
        label, key = command.label, key_label(menu, command.key)
        if command.checked:
            menu.add_checkbutton(label=label, accelerator=key, command=act, variable=check)
        else:
            menu.add_command(label=label, accelerator=key, command=act)
        return check


def _length(menu: tk.Menu) -> int:
    last = menu.index("end")
    return 0 if last is None else last + 1

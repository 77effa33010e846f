"""The menu bar, built from the table of commands."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

from ...engine.cellset import CellSet
from ...pictures.picture import miniature
from ...play.command import Command, Menus
from ...play.view import View
from ...screen.images import photo_of
from .keys import accelerator
from .style import color_menu, em, system_of

# A heading below this row starts a new column, so that a long menu fits a small screen.
_COLUMN_LENGTH = 13
_LARGEST_ORDINARY_EM = 22


class MenuBar(tk.Menu):
    def __init__(self, root: tk.Tk, view: View, menus: Menus, do: Callable[[Command], None]):
        super().__init__(root, tearoff=False, relief="flat")
        self._view, self._do, self._system = view, do, system_of(root)
        self._menus: list[tk.Menu] = [self]
        self._icons: dict[tuple[str, str], tk.PhotoImage] = {}
        self._icon_side = em(self) * 3 // 2
        # On X11 the gaps between the titles don't grow with the font.
        gap = " " if self._system == "x11" and em(self) > _LARGEST_ORDINARY_EM else ""
        letters = ""
        for title, items in menus.items():
            menu = tk.Menu(self, tearoff=False)
            self._menus.append(menu)
            self._fill(menu, items)
            # Alt with this letter opens the menu.
            letter = next(each for each in title if each.upper() not in letters)
            letters, label = letters + letter.upper(), f"{gap}{title}{gap}"
            self.add_cascade(label=label, menu=menu, underline=label.index(letter))
        root.configure(menu=self)

    def restyle(self) -> None:
        for menu in self._menus:
            color_menu(menu, self._view.theme)

    def _fill(self, menu: tk.Menu, items: Sequence[Command | str]) -> None:
        entries: list[tuple[int, Command, tk.BooleanVar]] = []
        column_start = 0
        for item in items:
            index = _length(menu)
            if isinstance(item, Command):
                if item.is_in_menu:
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
                if command.picture:
                    menu.entryconfigure(index, image=self._icon_for(command.label, command.picture))

        menu.configure(postcommand=refresh)

    def _add_command(self, menu: tk.Menu, command: Command) -> tk.BooleanVar:
        check, act = tk.BooleanVar(menu), partial(self._do, command)
        label, key = command.label, accelerator(command.key, self._system)
        if command.checked:
            menu.add_checkbutton(label=label, accelerator=key, command=act, variable=check)
        else:
            menu.add_command(label=label, accelerator=key, command=act)
        if command.picture:
            menu.entryconfigure("end", compound="left", label=f"  {label}")
        return check

    def _icon_for(self, label: str, cells: CellSet) -> tk.PhotoImage:
        """Each is made when its menu first opens, and kept for the window's life.

        It has its own paper, because a Mac gives a menu its own colors, whatever ours are.
        """
        paper, ink = self._view.theme.panel, self._view.theme.text
        if (label, ink) not in self._icons:
            self._icons[label, ink] = photo_of(self, miniature(cells, self._icon_side, paper, ink))
        return self._icons[label, ink]


def _length(menu: tk.Menu) -> int:
    last = menu.index("end")
    return 0 if last is None else last + 1

"""Everything around the board. It is built anew whenever its colors or its size change."""

import time
import tkinter as tk
from collections.abc import Callable

from ...pictures.theme import Theme
from ...play import status_text
from ...play.command import Command, Menus, commands_in
from ...play.tools import Mode
from ...play.view import View
from ...screen.turtle_window import TurtleWindow
from .chart import Chart
from .menubar import MenuBar
from .sidepanel import SidePanel
from .statusbar import StatusBar
from .style import Fonts, apply_theme, em
from .toolbar import Toolbar

_ORDINARY_EM = 16
# When presenting, the screen is so many lines of text high, and at least so many wide.
_LINES_HIGH, _LINES_WIDE = 30, 57
_LEAST_WINDOW_LINES = 31
# Nobody can read numbers that change more often than this.
_READABLE_SECONDS = 0.04
_CURSORS = {Mode.DRAW: "", Mode.SELECT: "crosshair", Mode.PAN: "fleur"}


class Layout:
    def __init__(
        self, window: TurtleWindow, view: View, menus: Menus, do: Callable[[Command], None]
    ):
        self._window, self._view, self._menus, self._do = window, view, menus, do
        self._fonts = Fonts(window.root)
        self._built_for: tuple[Theme, bool] | None = None
        self._widgets: list[tk.Widget] = []
        self._refreshed_at = 0.0

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() < self._refreshed_at + _READABLE_SECONDS

    def refresh(self) -> None:
        view, self._refreshed_at = self._view, time.monotonic()
        if self._built_for != (view.theme, view.presenting):
            self._build()
        self.toolbar.refresh()
        self.status_bar.refresh()
        self.side_panel.refresh()
        self.chart.refresh()
        self._window.show_title(status_text.title(view))
        if (cursor := _CURSORS[view.tools.mode]) != self._window.canvas.cget("cursor"):
            self._window.canvas.config(cursor=cursor)

    def show_pointer(self) -> None:
        self.status_bar.refresh()
        self.side_panel.refresh()

    def _build(self) -> None:
        root, view, board = self._window.root, self._view, self._window.canvas
        was_presenting = bool(self._built_for and self._built_for[1])
        self._built_for = view.theme, view.presenting
        for widget in self._widgets:
            widget.destroy()
        self._fonts.zoom(self._text_zoom())
        view.em = em(root)
        view.line_width = max(1, view.em // _ORDINARY_EM)
        apply_theme(root, view.theme)

        commands = {command.label: command for command in commands_in(self._menus)}
        menu_bar = MenuBar(root, self._menus, view.theme, self._do)
        self.toolbar = Toolbar(root, view, commands, self._do)
        self.status_bar = StatusBar(root, view)
        self.chart = Chart(root, view, above=self.status_bar)
        self.side_panel = SidePanel(root, view, board, self._do)
        self._widgets = [menu_bar, self.toolbar, self.status_bar, self.side_panel, self.chart]
        self.toolbar.pack(side="top", fill="x", before=board)
        self.status_bar.pack(side="bottom", fill="x", before=board)
        if not view.presenting:
            root.update_idletasks()
            root.minsize(
                min(self.toolbar.winfo_reqwidth(), root.winfo_screenwidth()),
                _LEAST_WINDOW_LINES * view.em,
            )
        if view.presenting != was_presenting:
            root.attributes("-fullscreen", view.presenting)
        view.on_change()

    def _text_zoom(self) -> float:
        root, natural = self._window.root, self._fonts.natural_em
        wanted = _ORDINARY_EM * self._window.density
        zoom = wanted / natural if wanted > 1.4 * natural else 1  # Most systems see to it.
        lines = root.winfo_screenheight() / _LINES_HIGH, root.winfo_screenwidth() / _LINES_WIDE
        return max(zoom, min(lines) / natural) if self._view.presenting else zoom

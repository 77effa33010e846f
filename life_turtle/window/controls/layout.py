"""Everything around the board. It is built once, and restyled when its colors or size change."""

import time
from collections.abc import Callable

from ...pictures.picture import app_icon
from ...pictures.theme import Theme
from ...play import status_text
from ...play.command import Command, Menus, commands_in
from ...play.tools import Mode
from ...play.view import View
from ...screen.images import photo_of
from ...screen.turtle_window import TurtleWindow
from .chart import Chart
from .menubar import MenuBar
from .sidepanel import SidePanel
from .statusbar import StatusBar
from .style import Fonts, apply_theme, em
from .toolbar import Toolbar

_ORDINARY_EM = 16
# When presenting, the screen is so many lines of text high, and at least so many wide.
_LINES_HIGH, _LINES_WIDE = 32, 57
_LEAST_WINDOW_LINES = 31
# Nobody can read numbers that change more often than this.
_READABLE_SECONDS = 0.04
_CURSORS = {Mode.DRAW: "", Mode.SELECT: "crosshair", Mode.PAN: "fleur"}


class Layout:
    def __init__(
        self, window: TurtleWindow, view: View, menus: Menus, do: Callable[[Command], None]
    ):
        self._window, self._view, root = window, view, window.root
        self._fonts = Fonts(root)
        self._styled_for: tuple[Theme, bool] | None = None
        self._arranged: list[object] = []
        self._refreshed_at = 0.0
        self._icon = photo_of(root, app_icon())
        root.iconphoto(True, self._icon)  # For the dialogs.
        root.iconphoto(False, self._icon)  # On Windows, that leaves out a window that is open.

        commands = {command.label: command for command in commands_in(menus)}
        self.menu_bar = MenuBar(root, view, menus, do)
        self.toolbar = Toolbar(root, view, commands, do)
        self.status_bar = StatusBar(root, view)
        self.side_panel = SidePanel(root, view, do)
        self.chart = Chart(root, view)

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() < self._refreshed_at + _READABLE_SECONDS

    def refresh(self) -> None:
        view, self._refreshed_at = self._view, time.monotonic()
        if self._styled_for != (view.theme, view.presenting):
            self._restyle()
        for part in (self.toolbar, self.status_bar, self.side_panel, self.chart):
            part.refresh()
        self._arrange()
        root = self._window.root
        width = min(self.toolbar.least_width, root.winfo_screenwidth())
        if not view.presenting and width != root.minsize()[0]:
            root.minsize(width, _LEAST_WINDOW_LINES * view.em)
        self._window.show_title(status_text.title(view))
        cursor = _CURSORS[view.tools.mode] or (_CURSORS[Mode.PAN] if view.is_far_out else "")
        if cursor != self._window.canvas.cget("cursor"):
            self._window.canvas.config(cursor=cursor)

    def show_pointer(self) -> None:
        self.status_bar.refresh()
        self.side_panel.refresh()

    def _arrange(self) -> None:
        """Each part takes one side of the room that is left, and the board has the rest."""
        view = self._view
        # A screen is wider than it is high, so when presenting, the buttons stand at the side.
        sides = {
            self.status_bar: "bottom",
            self.toolbar: "left" if view.presenting else "top",
            self.side_panel: "right" if self.side_panel.notes else None,
            self.chart: "bottom" if view.chart else None,
        }
        if list(sides.values()) != self._arranged:
            self._arranged = list(sides.values())
            for part, side in sides.items():
                part.pack_forget()
                if side:
                    fill = "x" if side in ("top", "bottom") else "y"
                    part.pack({"side": side, "fill": fill}, before=self._window.canvas)

    def _restyle(self) -> None:
        root, view = self._window.root, self._view
        was_presenting = bool(self._styled_for and self._styled_for[1])
        self._styled_for = view.theme, view.presenting
        self._fonts.zoom(self._text_zoom(view.presenting), for_menus=self._text_zoom(False))
        view.em = em(root)
        view.line_width = max(1, view.em // _ORDINARY_EM)
        apply_theme(root, view.theme)
        for part in (self.menu_bar, self.toolbar, self.status_bar, self.side_panel, self.chart):
            part.restyle()
        if view.presenting != was_presenting:
            root.attributes("-fullscreen", view.presenting)

    def _text_zoom(self, presenting: bool) -> float:
        root, natural = self._window.root, self._fonts.natural_em
        wanted = _ORDINARY_EM * self._window.density
        zoom = wanted / natural if wanted > 1.4 * natural else 1  # Most systems see to it.
        lines = root.winfo_screenheight() / _LINES_HIGH, root.winfo_screenwidth() / _LINES_WIDE
        return max(zoom, min(lines) / natural) if presenting else zoom

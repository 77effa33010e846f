"""The whole app: turtle's window, with the controls around it and the loop that animates it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..pictures.theme import Theme
from ..play.view import View
from .controls.actions import Actions
from .controls.commands import Command, build_menus, commands_in
from .controls.dialogs import Dialogs
from .controls.help import show_help
from .controls.keys import bind_keys
from .controls.legend import Legend
from .controls.menubar import MenuBar
from .controls.pointer import Pointer
from .controls.statusbar import StatusBar
from .controls.style import apply_theme, em
from .controls.toolbar import Toolbar
from .loop import Loop
from .renderer import TurtleRenderer
from .stage import Stage, WindowClosed

_CTRL_C_CHECK_MS = 50


def run_app(view: View) -> None:
    """Return when the window is closed. After Ctrl-C, close it and raise KeyboardInterrupt."""
    ctrl_c = threading.Event()
    try:
        with _noting_ctrl_c(ctrl_c):
            stage = Stage.open()
    except WindowClosed:
        return
    try:
        with _noting_ctrl_c(ctrl_c):  # Again, since Tk may have put its own handler in.
            App(stage, view, ctrl_c).run()
    finally:
        stage.close()
    if ctrl_c.is_set():
        raise KeyboardInterrupt


@contextmanager
def _noting_ctrl_c(ctrl_c: threading.Event) -> Iterator[None]:
    """Tk would print and swallow a KeyboardInterrupt, so only note that one is due."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGINT, lambda *_: ctrl_c.set())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier or signal.default_int_handler)


class App:
    def __init__(self, stage: Stage, view: View, ctrl_c: threading.Event) -> None:
        self._stage, self._view, self._session = stage, view, view.session
        self._ctrl_c = ctrl_c
        root, session = stage.root, view.session
        self._renderer = TurtleRenderer(session.board)
        self._loop = Loop(stage.screen, session, self._draw)
        self._dialogs = Dialogs(root, session)
        self._theme: Theme | None = None

        self._menus = build_menus(view, Actions(view, self._dialogs), self._show_help, self._quit)
        self._commands = {command.label: command for command in commands_in(self._menus)}
        self._menu_bar = MenuBar(root, self._menus, self._do)
        self._toolbar = Toolbar(root, session, self._commands, self._do)
        self._status_bar = StatusBar(root, view)
        self._legend = Legend(root, view, beside=stage.canvas)
        self._toolbar.pack(side="top", fill="x", before=stage.canvas)
        self._status_bar.pack(side="bottom", fill="x", before=stage.canvas)

        bind_keys(root, self._commands.values(), self._do)
        Pointer(stage.canvas, view, self._loop.wake)
        stage.on_resize = self._loop.wake
        root.protocol("WM_DELETE_WINDOW", self._quit)

    def run(self) -> None:
        root = self._stage.root
        self._refresh_controls()
        root.update_idletasks()
        root.minsize(self._toolbar.winfo_reqwidth(), 31 * em(root))
        self._draw()
        self._stage.screen.listen()
        self._session.pace.restart()  # Generation 0 gets its whole interval on screen.
        self._loop.wake()
        root.after_idle(self._watch_for_ctrl_c)
        root.mainloop()

    def _do(self, command: Command) -> None:
        """Every key, button and menu item comes through here."""
        # Keys typed ahead can arrive while a dialog is still opening.
        if command.enabled() and not self._session.in_dialog:
            self._session.end_stroke()
            self._session.notice = ""
            command.action()
            self._loop.wake()

    def _draw(self) -> None:
        view = self._view
        view.adapt(self._stage.size)
        self._refresh_controls()
        self._renderer._draw_scene(view.scene(), view.viewport, view.outlines())
        # Unlike screen.update(), this paints without running event handlers in mid-frame.
        self._stage.root.update_idletasks()

    def _refresh_controls(self) -> None:
        if self._theme is not self._view.theme:
            self._theme = self._view.theme
            apply_theme(self._stage.root, self._theme)
            self._menu_bar.recolor(self._theme)
            self._status_bar.recolor()
        self._toolbar.refresh()
        self._status_bar.refresh()
        self._legend.refresh()

    def _show_help(self) -> None:
        show_help(self._dialogs, self._menus)

    def _watch_for_ctrl_c(self) -> None:
        """Python only notices a signal while it runs, so let it run often."""
        if self._ctrl_c.is_set():
            self._quit()
        self._stage.root.after(_CTRL_C_CHECK_MS, self._watch_for_ctrl_c)

    def _quit(self) -> None:
        self._session.running = False
        self._dialogs.close_all()
        self._stage.root.quit()

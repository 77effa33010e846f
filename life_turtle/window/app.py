"""The whole app: turtle's window, with the controls around it and the loop that animates it."""

import threading
import traceback
from functools import partial

from ..basics.progress import CanceledError
from ..basics.validation import TooLargeError
from ..loop import Loop
from ..play.view import View
from ..screen.display import WindowClosed
from ..screen.turtle_window import TurtleWindow
from .app_renderer import AppRenderer
from .controls.actions import Actions
from .controls.dialogs import Dialogs
from .controls.help import show_help
from .controls.keys import EchoFilter, bind_keys
from .controls.layout import Layout
from .controls.menus import Command, build_menus, commands_in
from .controls.pointer import Pointer
from .controls.style import system_of
from .ctrl_c import noting_ctrl_c
from .spare_time import use_spare_time

_CTRL_C_CHECK_MS = 50
_QUICK_MS = 20


def run_app(view: View) -> None:
    """Return when the window is closed. After Ctrl-C, close it and raise KeyboardInterrupt."""
    ctrl_c = threading.Event()
    try:
        with noting_ctrl_c(ctrl_c):
            window = TurtleWindow.open()
    except WindowClosed:
        return
    try:
        with noting_ctrl_c(ctrl_c):  # Again, since Tk may have put its own handler in.
            app = App(window, view, ctrl_c)
            app.run()
    finally:
        view.close()
        window.close()
        window.let_turtle_go_on()
    if ctrl_c.is_set():
        raise KeyboardInterrupt


class App:
    def __init__(self, window: TurtleWindow, view: View, ctrl_c: threading.Event) -> None:
        self.window, self.view, self._ctrl_c = window, view, ctrl_c
        root = window.root
        window.take_over()
        window.repaints = False  # The loop does its own painting.
        self.renderer = AppRenderer(view)
        self.loop = Loop(window.screen, view.session, self._draw)
        self._dialogs = Dialogs(root, view.session)
        self._actions = Actions(view, self._dialogs)
        self._is_closing = False
        self._echoes = EchoFilter(system_of(root))

        self._menus = build_menus(view, self._actions, self._show_help, self._close)
        self.commands = {command.label: command for command in commands_in(self._menus)}
        self.layout = Layout(window, view, self._menus, self.do)

        bind_keys(root, list(self.commands.values()), partial(self.do, by_key=True))
        Pointer(window.canvas, view, self.loop.wake, self.layout.show_pointer)
        window.on_resize = self.loop.wake
        window.on_close(self._close)
        root.report_callback_exception = self._on_error

    def run(self) -> None:
        root = self.window.root
        self.layout.refresh()
        root.update_idletasks()
        self._draw()
        self.window.screen.listen()
        self.view.session.pace.restart()  # Generation 0 gets its whole interval on screen.
        self.loop.wake()
        use_spare_time(self.window.screen, self.view, self.loop.wake)
        root.after_idle(self._watch_for_ctrl_c)
        root.mainloop()

    def do(self, command: Command, *, by_key: bool = False) -> None:
        """Every key, button and menu item comes through here."""
        session = self.view.session
        # Keys typed ahead can arrive while a dialog is still opening.
        if session.in_dialog or not command.enabled() or self._echoes.is_echo(command, by_key):
            return
        self.view.tools.release()
        session.notice = session.problem = ""
        try:
            command.action()
        except CanceledError:
            session.notice = session.notice or "Canceled. Nothing was changed."
        except ValueError as error:
            self._dialogs.tell("That can't be done", f"{str(error)[:1].upper()}{str(error)[1:]}.")
        self._echoes.note(command, by_key)
        self.loop.wake()

    def _draw(self, was_woken: bool = True) -> None:
        try:
            self.renderer.draw()
        except (Exception, SystemExit) as error:
            if not (self.view.explain and self.view.session.sync.has_own_step):
                raise
            self.view.session.fail(error)  # Explaining a board runs the user's own step too.
            self.view.explain = False
            self.renderer.draw()
        is_quick_run = self.view.session.ms_until_due() < _QUICK_MS and not was_woken
        if not (is_quick_run and self.layout.is_fresh):
            self.layout.refresh()
        # Unlike screen.update(), this paints without running event handlers in mid-frame.
        self.window.root.update_idletasks()

    def _show_help(self) -> None:
        show_help(self._dialogs, self.commands)

    def _on_error(self, kind: type[BaseException], error: BaseException, _: object) -> None:
        """Whatever escapes a handler pauses the run, and leaves the window in use."""
        if kind is KeyboardInterrupt:
            self._quit()
            return
        session = self.view.session
        if not (session.sync.has_own_step or isinstance(error, TooLargeError)):
            traceback.print_exception(error)
        if not session.problem:  # Only once, in case it is the drawing that fails.
            self.loop.wake()
        session.fail(error)

    def _watch_for_ctrl_c(self) -> None:
        """Python only notices a signal while it runs, so let it run often."""
        if self._ctrl_c.is_set():
            self._quit()
        self.window.root.after(_CTRL_C_CHECK_MS, self._watch_for_ctrl_c)

    def _close(self) -> None:
        if not self.view.session.has_unsaved_work:
            self._quit()
        elif not self._is_closing:
            self._is_closing = True
            self._dialogs.close_all()
            self.window.root.after(1, self._ask_before_closing)

    def _ask_before_closing(self) -> None:
        try:
            if self._actions.may_discard():
                self._quit()
        finally:
            self._is_closing = False
            self.loop.wake()

    def _quit(self) -> None:
        self.view.session.running = False
        self._dialogs.close_all()
        self.window.root.quit()

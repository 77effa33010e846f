"""The whole app: a board, a renderer and a timer, with the controls around them."""

import threading
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from ..api.renderer import TurtleRenderer
from ..basics.progress import CanceledError
from ..basics.validation import TooLargeError
from ..play.command import Command, commands_in
from ..play.feature import Feature
from ..play.view import View
from ..screen.display import WindowClosed
from ..screen.turtle_window import TurtleWindow
from .app_renderer import AppRenderer
from .controls.actions import Actions
from .controls.dialogs import Dialogs
from .controls.documents import Documents
from .controls.exports import Exports
from .controls.help import show_help
from .controls.keys import EchoFilter, bind_keys, key_label
from .controls.layout import Layout
from .controls.menus import build_menus
from .controls.pointer import Pointer
from .controls.style import system_of
from .ctrl_c import noting_ctrl_c
from .timer import Timer, now

FeatureMaker: TypeAlias = Callable[[View, Dialogs], Feature]

# How often to look for spare-time work, and for a change that a program has made to its board.
_IDLE_MS, _OUTSIDE_EDIT_MS = 30, 250


def run_app(view: View, features: Sequence[FeatureMaker], renderer: type[TurtleRenderer]) -> None:
    """Return when the window is closed. After Ctrl-C, close it and raise KeyboardInterrupt."""
    ctrl_c = threading.Event()
    try:
        with noting_ctrl_c(ctrl_c):
            window = TurtleWindow.open()
    except WindowClosed:
        return
    try:
        with noting_ctrl_c(ctrl_c):  # Again, since Tk may have put its own handler in.
            App(window, view, features, renderer, ctrl_c).run()
    finally:
        view.close()
        window.close()
        window.let_turtle_go_on()
    if ctrl_c.is_set():
        raise KeyboardInterrupt


class App:
    def __init__(
        self,
        window: TurtleWindow,
        view: View,
        features: Sequence[FeatureMaker],
        renderer: type[TurtleRenderer],
        ctrl_c: threading.Event,
    ) -> None:
        self.window, self.view, self._ctrl_c = window, view, ctrl_c
        root, session = window.root, view.session
        window.take_over()
        window.repaints = False  # The renderer does its own painting.
        self.renderer = AppRenderer.drawing_like(renderer)(view, self._after_drawing)
        self.timer = Timer(self.tick, session.pace.interval)
        self._dialogs = Dialogs(root, view)
        self._documents = Documents(view, self._dialogs)
        view.features += [make(view, self._dialogs) for make in features]
        self._is_closing = self._is_redraw_due = False
        view.control_key = key_label("Ctrl", system_of(root))
        self._echoes = EchoFilter(system_of(root))
        self._fresh_starts, self._drawn_at = -1, now()
        self._spare_timer = root.after(_IDLE_MS, self._use_spare_time)

        actions = Actions(view, self._dialogs)
        self.menus = menus = build_menus(
            view,
            actions,
            self._documents,
            Exports(view, self._dialogs),
            self._show_help,
            self._close,
        )
        self.commands = {command.label: command for command in commands_in(menus)}
        self.layout = Layout(window, view, menus, self.do)

        bind_keys(root, list(self.commands.values()), partial(self.do, by_key=True))
        Pointer(window.canvas, view, self.redraw_soon, self.layout.show_pointer)
        view.on_change = self.redraw_soon
        window.on_close(self._close)
        root.report_callback_exception = self._on_error

    def run(self) -> None:
        self.layout.refresh()
        self.window.root.update_idletasks()
        try:
            self.renderer.draw()
        except Exception as error:  # It may be in a user's own drawing.
            self._on_error(type(error), error, None)
        self.window.screen.listen()
        self.window.root.mainloop()

    def tick(self) -> None:
        self.view.session.step()
        self.renderer.draw()

    def do(self, command: Command, *, by_key: bool = False) -> None:
        """Every key, button and menu item comes through here."""
        session = self.view.session
        # Keys typed ahead can arrive while a dialog is still opening.
        if session.in_dialog or not command.enabled() or self._echoes.is_echo(command, by_key):
            return
        self.timer.pause()  # Until the redraw, since the command may open a dialog.
        self.view.tools.release()
        session.notice = session.problem = ""
        try:
            command.action()
        except CanceledError:
            session.notice = session.notice or "Canceled. Nothing was changed."
        except ValueError as error:
            self._dialogs.tell("That can't be done", f"{str(error)[:1].upper()}{str(error)[1:]}.")
        self._echoes.note(command, by_key)
        self.redraw_soon()

    def redraw_soon(self) -> None:
        """Event handlers never draw, so that a burst of events costs only one frame."""
        if not self._is_redraw_due:
            self._is_redraw_due = True
            self.window.root.after(1, self._redraw)

    def _redraw(self) -> None:
        self._is_redraw_due = False
        self.layout.refresh()  # First, since the controls decide how much room the board has.
        self.renderer.draw()

    def _after_drawing(self) -> None:
        """Bring the controls and the timer into line with the session."""
        session, self._drawn_at = self.view.session, now()
        if not (session.is_hurried and self.layout.is_fresh):
            self.layout.refresh()
        if session.advancing and not session.is_busy:
            self.timer.run(session.pace.interval)
        else:
            self.timer.pause()
        if self._fresh_starts != session.fresh_starts:
            self._fresh_starts = session.fresh_starts
            self.timer.wait_a_whole_interval()
        if session.is_busy:
            self._use_spare_time_in(1)

    def _use_spare_time(self) -> None:
        """Between ticks: finish a long step, and look for verdicts and objects."""
        view, session = self.view, self.view.session
        if self._ctrl_c.is_set():  # Python only notices a signal while it runs, as it does here.
            self._quit()
        if self._documents.has_drawings_to_ask_about and not (
            session.in_dialog or session.dragging
        ):
            ask = Command("Keep old drawings", self._documents.ask_about_old_drawings)
            self.window.root.after_idle(self.do, ask)
        try:
            is_due = session.is_busy or now() > self._drawn_at + _OUTSIDE_EDIT_MS
            has_stepped = is_due and session.catch_up()
            if is_due:
                self._drawn_at = now()
            spare_ms = 0 if session.is_busy else self.timer.time_to_spare()
            if view.analyze(spare_ms / 1000) or has_stepped:
                self.redraw_soon()
        finally:
            is_busy = (session.is_busy or view.analysis.is_busy) and not session.in_dialog
            self._use_spare_time_in(1 if is_busy else _IDLE_MS)

    def _use_spare_time_in(self, ms: int) -> None:
        self.window.root.after_cancel(self._spare_timer)
        self._spare_timer = self.window.root.after(ms, self._use_spare_time)

    def _show_help(self) -> None:
        show_help(self._dialogs, self.menus)

    def _on_error(self, kind: type[BaseException], error: BaseException, _: object) -> None:
        """Whatever escapes a handler pauses the run, and leaves the window in use."""
        if kind is KeyboardInterrupt:
            self._quit()
            return
        session = self.view.session
        if not session.problem:  # Only once, in case it is the drawing that fails.
            if not (session.sync.has_own_step or isinstance(error, TooLargeError)):
                traceback.print_exception(error)
            self.redraw_soon()
        self.timer.pause()
        session.fail(error)

    def _close(self) -> None:
        if not self.view.session.unsaved_drawings():
            self._quit()
        elif not self._is_closing:
            self._is_closing = True
            self._dialogs.close_all()
            self.window.root.after(1, self._ask_before_closing)

    def _ask_before_closing(self) -> None:
        try:
            if self._documents.may_close():
                self._quit()
        finally:
            self._is_closing = False
            self.redraw_soon()

    def _quit(self) -> None:
        self.view.session.running = False
        self._dialogs.close_all()
        self.window.root.quit()

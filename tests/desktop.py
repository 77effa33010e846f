"""A display for real windows, and a remote control for the app on it."""

import ast
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

from PIL import ImageGrab

from .commands import PROJECT, environment, python
from .pixels import colors_of_cells, in_black_and_white

PATIENCE_SECONDS = int(os.environ.get("PATIENCE", 30))


@contextmanager
def open_display(screen="1366x768"):
    """The environment for a private Xvfb, or else for the user's own display, or else None."""
    if not shutil.which("Xvfb"):
        yield (
            environment() if python("-c", "import tkinter; tkinter.Tk()").returncode == 0 else None
        )
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{screen}x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield environment(DISPLAY=f":{int(server.stdout.readline())}")
        finally:
            server.terminate()


def eventually(get, expected):
    """Wait until `get()` gives `expected`: the window acts in its own time."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (actual := get()) != expected and time.monotonic() < deadline:
        time.sleep(0.02)
    assert actual == expected


class Remote:
    def __init__(self, env, folder, flags):
        self.env = env
        command = [sys.executable, PROJECT / "tests" / "driven_app.py", *flags.split()]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen(command, env=env, cwd=folder, text=True, **pipes)

    def ask(self, expression):
        print(expression, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer, self.process.stderr.read()
        return ast.literal_eval(answer)

    def expect(self, expression, value):
        eventually(lambda: self.ask(expression), value)

    def ending(self):
        """The exit code, and whatever went to stderr."""
        return self.process.wait(PATIENCE_SECONDS), self.process.stderr.read()

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.env["DISPLAY"] if os.name == "posix" else None)

    def expect_on_screen(self, board):
        def cells_on_screen():
            size, corner = self.ask("int(view.viewport.scale)"), self.corner_of(0, 0)
            return colors_of_cells(self.screenshot(), board.width, board.height, size, corner)

        eventually(cells_on_screen, in_black_and_white(board.cells))

    def corner_of(self, row, col):
        """Where on the screen a cell begins."""
        inner = "window.canvas.grid_slaves(row=0, column=0)[0]"
        return self.ask(
            f"{inner}.winfo_rootx() + view.viewport.across.pixel_of({col}),"
            f"{inner}.winfo_rooty() + view.viewport.down.pixel_of({row})"
        )

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def press(self, keys):
        self.xdotool("key", *keys.split())

    def point_at(self, row, col):
        half = self.ask("int(view.viewport.scale / 2)")
        self.xdotool("mousemove", *(pixel + half for pixel in self.corner_of(row, col)))

    def click_cell(self, row, col):
        self.point_at(row, col)
        self.xdotool("click", 1)

    def drag(self, start, end, holding=None):
        self.point_at(*start)
        self.xdotool(*(["keydown", holding] if holding else []), "mousedown", 1)
        self.point_at(*end)
        self.xdotool("mouseup", 1, *(["keyup", holding] if holding else []))

    def status(self, line):
        return self.ask(f"layout.status_bar.{line}.cget('text')")

    def expect_status(self, line, words):
        eventually(lambda: self.status(line), words)

    def expect_beside_the_board(self, words):
        self.expect(f"any({words!r} in note.text for note in layout.side_panel.notes)", True)

    def click_widget(self, widget, across=0.5):
        x = f"{widget}.winfo_rootx() + int({widget}.winfo_width() * {across})"
        y = f"{widget}.winfo_rooty() + {widget}.winfo_height() // 2"
        self.xdotool("mousemove", *self.ask(f"{x}, {y}"), "click", 1)

    def click_dialog_button(self, label):
        buttons = "winfo children [lindex [winfo children [winfo toplevel [focus]].!frame] end]"
        (path,) = (e for e in self.tcl(buttons).split() if self.tcl(f"{e} cget -text") == label)
        self.click_widget(f"root.nametowidget({path!r})")

    def click_button(self, label):
        self.click_widget(f"layout.toolbar.button({label!r})")

    def click_menu(self, title, label):
        """X11 shows copies of the menus, which only Tcl can name."""
        bar = self.tcl(". cget -menu").replace(".", ".#")
        menu = self.tcl(f"{bar} entrycget {title} -menu")
        for path, entry in ((bar, title), (menu, f"{{*{label}*}}")):
            self.expect(f"root.tk.eval('winfo viewable {path}')", "1")
            x, y = (
                int(self.tcl(f"expr [winfo root{axis} {path}] + [{path} {axis}position {entry}]"))
                for axis in "xy"
            )
            self.xdotool("mousemove", x + 15, y + 8, "sleep", 0.1, "click", 1)

    def tcl(self, script):
        return self.ask(f"root.tk.eval({script!r})")

    def wait_for_dialog(self, title):
        """Until the dialog has the keyboard. The main window's title waits for all to close."""
        script = "if {[focus] ne {}} {wm title [winfo toplevel [focus]]}"
        eventually(lambda: self.tcl(script).split(" - ")[-1], title)

    def answer_dialog(self, title, text):
        self.wait_for_dialog(title)
        self.press("ctrl+slash")  # Selects all.
        self.xdotool("type", text)
        self.press("Return")

    def dialog_text(self):
        return self.tcl("[winfo toplevel [focus]].!frame.!label cget -text")

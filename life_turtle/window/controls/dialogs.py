"""Small modal dialogs in the window's own style. The run waits while one is open."""

import os
import tkinter as tk
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tkinter import filedialog, ttk
from typing import TypeVar

from ...basics.progress import CanceledError
from ...basics.words import shortened
from ...engine.cellset import CellSet
from ...engine.pattern import Pattern
from ...files import atomic
from ...files.saving import SaveJob
from ...files.source import PatternError
from ...pictures.picture import miniature
from ...pictures.scene import Scene
from ...play.background_job import BackgroundJob
from ...play.view import View
from ...screen.images import icon_of
from .style import em, system_of

_Value = TypeVar("_Value")
_MOST_MESSAGE_LINES, _LONGEST_LINE = 6, 400
_DIALOG_CLASSES = ("Toplevel", "TkFDialog", "Dialog")
_QUIET_SECONDS, _SLICE_SECONDS, _SECONDS_TO_TIDY_UP = 0.3, 0.03, 2


@dataclass
class Outcome:
    is_written: bool = False


class Dialogs:
    def __init__(self, root: tk.Tk, view: View) -> None:
        self.root, self._view, self._session = root, view, view.session
        # Where the next file dialog opens.
        self._folder = (view.session.path or Path("life")).parent
        # Kept here, and not by a dialog, which the collector might free in another thread.
        self._picture: tk.PhotoImage | None = None
        if system_of(root) == "x11":  # There, Tk hides the usual events while a dialog is open.
            root.protocol("WM_TAKE_FOCUS", self._return_the_focus)

    def _return_the_focus(self) -> None:
        """A click behind a dialog can take the focus from it, which leaves both deaf to keys."""
        call = self.root.tk.call
        for dialog in map(str, self.root.tk.splitlist(call("grab", "current"))):
            if str(call("winfo", "class", dialog)) in _DIALOG_CLASSES:
                # One that is only just opening has not yet chosen where its focus goes.
                last = str(call("focus", "-lastfor", dialog))
                if last != dialog or str(call("winfo", "class", dialog)) == "Toplevel":
                    call("focus", "-force", last)

    def tell(self, title: str, message: str) -> None:
        self.choose(title, message, ["OK"])

    def choose(
        self, title: str, message: str, options: Sequence[str], cells: CellSet | None = None
    ) -> str | None:
        """The option picked, or None after Esc. Enter picks the first."""
        picked = None
        dialog = Dialog(self.root, title, message)
        if cells:
            theme, side = self._view.theme, 7 * self._view.em
            self._picture = icon_of(self.root, miniature(cells, side, theme.panel, theme.text))
            ttk.Label(dialog.body, image=str(self._picture)).pack(pady=(8, 0))

        def pick(option: str) -> None:
            nonlocal picked
            picked = option
            dialog.destroy()

        dialog.add_buttons({option: partial(pick, option) for option in options})
        self.wait_for(dialog)
        return picked

    def ask(
        self, title: str, prompt: str, initial: str, parse: Callable[[str], _Value]
    ) -> _Value | None:
        """What `parse` makes of the answer. Its ValueError is shown, and the question stands."""
        answer = None
        dialog = Dialog(self.root, title, prompt)
        entry = ttk.Entry(dialog.body)
        entry.insert(0, initial)
        entry.select_range(0, "end")
        entry.pack(fill="x", pady=(8, 4))
        complaint = dialog.add_text("", "Accent.TLabel")

        def accept() -> None:
            nonlocal answer
            try:
                answer = parse(entry.get())
                dialog.destroy()
            except ValueError as error:
                complaint.configure(text=shortened(f"That won't do: {error}", _LONGEST_LINE))

        dialog.add_buttons({"OK": accept, "Cancel": dialog.destroy})
        self.wait_for(dialog, focus=entry)
        return answer

    def pick_file(self, kinds: Mapping[str, str]) -> Path | None:
        """A file to open. Each kind has its endings, with spaces between."""
        filetypes = [*kinds.items(), ("All files", "*")]
        ask = filedialog.askopenfilename
        return self._ask_for_a_path(ask, self._folder, filetypes=filetypes)

    def _ask_for_a_path(
        self, ask: Callable[..., str | tuple[()]], folder: Path, **options: object
    ) -> Path | None:
        """The answer to one of `filedialog`'s questions."""
        self.root.deiconify()
        try:
            Path.cwd()
        except OSError:  # It is gone, and Tk's dialog can't open without one.
            os.chdir(Path.home())
        folder = next(filter(os.path.isdir, [folder.absolute(), *folder.parents]), Path.home())
        with self._session.interrupted(), suppress(tk.TclError):  # As `close_all` causes.
            name = ask(parent=self.root, initialdir=folder, **options)
            self.root.focus_force()
            if name:
                self._folder = Path(name).absolute().parent
                return Path(name)
        return None

    def pick_new_file(self, kinds: Mapping[str, str], like: Path) -> Path | None:
        """A name to save under. Unless it ends as one of the kinds, the chosen kind ends it."""
        kind = next((name for name, suffix in kinds.items() if suffix == like.suffix.lower()), None)
        chosen = tk.StringVar(self.root, kind or next(iter(kinds)))
        options = {"filetypes": [*kinds.items()], "typevariable": chosen}
        folder = like.parent if like.is_absolute() else self._folder
        options |= {"initialfile": like.name if kind else like.stem}
        path = self._ask_for_a_path(filedialog.asksaveasfilename, folder, **options)
        if not path or path.suffix.lower() in kinds.values():
            return path
        path = path.with_name(path.name + kinds.get(chosen.get(), next(iter(kinds.values()))))
        question = f"{path.name} already exists. Replace it?"
        is_free = not os.path.lexists(path)
        return (
            path
            if is_free or self.choose("Save", question, ["Cancel", "Replace"]) == "Replace"
            else None
        )

    @contextmanager
    def writing(self, path: Path, advice: str = "") -> Iterator[Outcome]:
        """Around the writing of a file, to say how that went."""
        outcome = Outcome()
        try:
            yield outcome
        except CanceledError:
            self._session.notice = "Canceled. Nothing was written."
        except OSError as error:
            self.tell("Not saved", atomic.describe(error))
        except ValueError as error:
            self.tell("Not saved", str(error))
        else:
            outcome.is_written = True
            self._session.notice = f"Saved {shortened(path.name, 60)}. {advice}".strip()

    def write(self, job: SaveJob, scene: Scene) -> bool:
        with self.writing(job.path) as outcome, self.showing_warnings():
            self.wait_on("Saving", f"Writing {job.path.name}", partial(job.run, scene))
        return outcome.is_written

    def write_text(self, path: Path, text: str, advice: str) -> None:
        with self.writing(path, advice):
            atomic.write_text(path, text)

    def read(self, title: str, read: Callable[[], Pattern]) -> Pattern | None:
        """The pattern, or else None once the user has been told why not."""
        try:
            with self.showing_warnings():
                return read()
        except PatternError as error:
            self.tell(title, str(error))
            return None

    @contextmanager
    def showing_warnings(self) -> Iterator[None]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            yield
        for warning in caught:
            self.tell("Take note", str(warning.message))

    def show_text(self, title: str, text: str, font: str = "TkTextFont") -> None:
        """Text of any length, to scroll through and copy from."""
        dialog, theme = Dialog(self.root, title, ""), self._view.theme
        lines = min(20, 2 + text.count("\n") + len(text) // 80)
        frame = ttk.Frame(dialog.body)
        page = tk.Text(frame, width=80, height=lines, wrap="word", font=font, relief="flat")
        bar = ttk.Scrollbar(frame, command=page.yview)
        page.insert("end", text)
        page.configure(state="disabled", yscrollcommand=bar.set, highlightthickness=0)
        page.configure(background=theme.button, foreground=theme.text)
        bar.pack(side="right", fill="y")
        page.pack()
        frame.pack()
        dialog.add_buttons({"Close": dialog.destroy})
        self.wait_for(dialog, focus=page)

    def wait_on(self, title: str, message: str, work: Callable[[], _Value]) -> _Value:
        """The result of the work. If that takes long, there is a bar, and Cancel raises."""
        job = BackgroundJob(work)
        if job.work_for(_QUIET_SECONDS, patience=2 * _QUIET_SECONDS):
            return job.result()
        dialog = Dialog(self.root, title, message)
        bar = ttk.Progressbar(dialog.body, length=20 * em(dialog))
        bar.pack(fill="x", pady=(8, 0))

        # A user's step may call turtle, and each such call needs this thread to be free.
        patience = 0 if self._session.sync.has_own_step else 2 * _SLICE_SECONDS

        def cancel() -> None:
            job.is_canceled = True

        def carry_on() -> None:
            if not dialog.winfo_exists():
                return
            if job.work_for(_SLICE_SECONDS, patience):
                dialog.destroy()
            else:
                bar.configure(value=job.percent)
                self.root.after(1, carry_on)

        dialog.add_buttons({"Cancel": cancel})
        dialog.bind("<Escape>", lambda _: cancel())
        dialog.protocol("WM_DELETE_WINDOW", cancel)
        self.root.after(1, carry_on)
        self.wait_for(dialog)
        cancel()  # In case it is the whole window that has closed.
        # A first turn may only end the slice that was under way. The second lets it tidy up.
        if not any(job.work_for(0, patience=_SECONDS_TO_TIDY_UP) for _ in range(2)):
            raise CanceledError
        return job.result()

    def close_all(self) -> None:
        """Dismiss every dialog, Tk's own file dialogs included, so that their waits end."""
        call = self.root.tk.call
        for child in self.root.tk.splitlist(call("winfo", "children", ".")):
            if str(call("winfo", "class", child)) in _DIALOG_CLASSES:
                call("destroy", child)
        # From its second use on, Tk's X11 file dialog waits for this even once it is destroyed.
        call("set", "::tk::Priv(selectFilePath)", "")

    def wait_for(self, dialog: "Dialog", focus: tk.Misc | None = None) -> None:
        try:
            # It can be closed as early as it appears.
            with self._session.interrupted(), suppress(tk.TclError):
                dialog.appear_over(self.root)
                (focus or dialog).focus_force()
                dialog.wait_window()
        finally:
            dialog.destroy()
            self.root.focus_force()


class Dialog(tk.Toplevel):
    def __init__(self, root: tk.Tk, title: str, message: str, width: int = 26) -> None:
        super().__init__(root)
        self.withdraw()
        self.configure(background=root.cget("background"))
        self.title(title)
        self.transient(root)
        self.resizable(False, False)
        self.bind("<Escape>", lambda _: self.destroy())
        self._text_width = width * em(self)
        self.body = ttk.Frame(self, padding=em(self))
        self.body.pack(fill="both", expand=True)
        if lines := message.splitlines()[:_MOST_MESSAGE_LINES]:
            self.add_text("\n".join(shortened(each, _LONGEST_LINE) for each in lines), "TLabel")

    def add_text(self, text: str, style: str) -> ttk.Label:
        label = ttk.Label(self.body, text=text, style=style, wraplength=self._text_width)
        label.pack(anchor="w")
        return label

    def add_buttons(self, actions: dict[str, Callable[[], None]]) -> None:
        row = ttk.Frame(self.body)
        row.pack(anchor="e", pady=(12, 0))
        buttons = [ttk.Button(row, text=label, command=do) for label, do in actions.items()]
        for button in buttons:
            button.pack(side="left", padx=(6, 0))
        buttons[0].configure(default="active")

        def press(event: "tk.Event[tk.Misc]") -> None:
            (event.widget if isinstance(event.widget, ttk.Button) else buttons[0]).invoke()

        self.bind("<Return>", press)
        self.bind("<KP_Enter>", press)

    def appear_over(self, root: tk.Tk) -> None:
        root.deiconify()  # On Windows, a dialog stays hidden while its parent is minimized.
        self.update_idletasks()
        x = root.winfo_rootx() + (root.winfo_width() - self.winfo_reqwidth()) // 2
        y = root.winfo_rooty() + (root.winfo_height() - self.winfo_reqheight()) // 3
        self.geometry(f"+{max(0, x)}+{max(0, y)}")
        self.deiconify()
        self.wait_visibility()
        self.grab_set()

"""The File menu's real commands, with a script in place of the person who answers the dialogs."""

import errno
from pathlib import Path
from unittest import mock

import pytest

from life_turtle.play import status_text
from life_turtle.play.view import View

Dialogs = pytest.importorskip("life_turtle.window.controls.dialogs").Dialogs
Documents = pytest.importorskip("life_turtle.window.controls.documents").Documents


class Desk(Dialogs):
    def __init__(self, session, folder):
        self._session, self.folder, self.view = session, folder, View(session)
        self.documents = Documents(self.view, self)
        self.answers, self.asked, self.told, self.pictures = [], [], [], []

    @property
    def title(self):
        return status_text.title(self.view)

    def do(self, command, *answers, is_disk_full=False):
        """Each answer is a button or a file's name. Once they run out, the rest are canceled."""
        self.answers, self.asked, self.told, self.pictures = list(answers), [], [], []
        self._session.notice = ""
        full = OSError(errno.ENOSPC, "No space left on device")
        with mock.patch("os.fsync", side_effect=full if is_disk_full else None):
            return getattr(self.documents, command)()

    def unsaved(self):
        """The cells of each drawing that closing asks about."""
        assert self.do("may_close", *["Discard"] * 99)
        return self.pictures

    def _answer(self, question):
        self.asked.append(question)
        return self.answers.pop(0) if self.answers else None

    def choose(self, title, message, options, cells=None):
        self.pictures += [set(cells)] if cells else []
        return answer if (answer := self._answer(message)) in options else None

    def pick_file(self, *_):
        name = self._answer("Which file?")
        return self.folder / name if name and Path(name).suffix[1:] else None

    pick_new_file = pick_file

    def tell(self, title, message):
        self.told.append(message)

    def wait_on(self, title, message, work):
        return work()

"""Any series of commands, with dialogs that cancel and writes that fail, loses no work."""

import tempfile
import warnings
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from life_turtle import Board, Rule, load
from life_turtle.play import setup
from life_turtle.play.session import Session

from .desk import Desk
from .sessions import draw, paused, steps

NAMES = ["a.rle", "b.mc", "c.cells"]
ANSWERS = [*NAMES, "Save", "Save anyway", "Save As...", "The drawing", "Discard", "Cancel"]
NOTES = "and these are my notes"
MOVES = {
    "step": lambda session: steps(session, 1),
    "jump": lambda session: session.jump(session.snapshot.generation + 9),
    "back": Session.back,
    "reset": Session.reset,
    "start from here": Session.start_from_here,
    "new": setup.clear,
    "glider": lambda session: setup.open_pattern(session, load("glider")),
}


def shape(cells):
    top, left = (min(each) for each in zip(*cells, strict=True)) if cells else (0, 0)
    return frozenset((row - top, col - left) for row, col in cells)


class Sitting(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.session = paused(Board(9))
        self.desk = Desk(self.session, Path(self.scratch.name))
        self.outside_changes, self.changed_outside = 0, set()

    def teardown(self):
        self.scratch.cleanup()

    def files(self):
        return {path: path.read_bytes() for path in self.desk.folder.iterdir()}

    def opened(self, path):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return setup.as_opened(self.session, load(path))

    def drawings(self):
        return {shape(each.snapshot.cells) for each in self.session.history.drawings()} - {
            shape(())
        }

    def safe(self):
        """What is in a file, or would be asked about at closing."""
        in_files = (self.opened(path).cells for path in self.files())
        return set(map(shape, [*in_files, *self.desk.unsaved()]))

    @rule(row=st.integers(0, 8), col=st.integers(0, 6))
    def draw_a_line(self, row, col):
        draw(self.session, (row, col), (row, col + 2))
        if self.session.snapshot.population and self.session.snapshot.has((row, col)):
            assert shape(self.session.snapshot.cells) in self.safe()

    @rule(move=st.sampled_from(list(MOVES)))
    def move_on(self, move):
        before = self.drawings()
        MOVES[move](self.session)
        assert before <= self.safe()

    @rule(move=st.sampled_from([Session.undo, Session.redo]))
    def undo_or_redo(self, move):
        move(self.session)

    @rule(name=st.sampled_from(["life", "highlife"]))
    def change_the_rule(self, name):
        setup.set_rule(self.session, Rule(name))

    @rule(side=st.sampled_from([3, 9, 15]))
    def resize(self, side):
        before, self.session.notice = self.session.history.now, ""
        setup.resize(self.session, side, side)
        old, new = (
            [each and each.snapshot.population for each in (now, now.drawing, now.origin.drawing)]
            for now in (before, self.session.history.now)
        )
        assert ("left outside" in self.session.notice) == (old != new)
        if old != new:
            self.session.undo()
            assert self.session.history.now is before
            self.session.redo()

    @rule(name=st.sampled_from(NAMES), text=st.sampled_from([None, "{}o!", "{}o! " + NOTES]))
    def another_program_changes(self, name, text):
        self.outside_changes += 1
        (path := self.desk.folder / name).unlink(missing_ok=True)
        if text:
            path.write_text(text.format(20 + self.outside_changes) + " " * self.outside_changes)
            self.changed_outside.add(path)

    @rule(name=st.sampled_from([*NAMES, None]))
    def open(self, name):
        before = self.drawings()
        self.desk.do("open", name)
        self.changed_outside.discard(self.desk.folder / str(name))
        assert before <= self.safe()

    @rule(
        command=st.sampled_from(["save", "save", "save_as", "may_close"]),
        answers=st.lists(st.sampled_from(ANSWERS), max_size=3),
        is_disk_full=st.sampled_from([False, False, False, True]),
    )
    def save(self, command, answers, is_disk_full):
        before, title = self.files(), self.desk.title
        held = {path: self.opened(path) for path in before}
        may_close = self.desk.do(command, *answers, is_disk_full=is_disk_full)
        asked, after = [e for e in self.desk.asked if " closing?" not in e], self.files()
        written = {path for path in after if after[path] != before.get(path)}
        if is_disk_full or (command == "save" and title[:1] not in ("*", "")):
            assert (written, self.desk.title) == (set(), title)
        for path in written & before.keys() if not asked else ():
            assert NOTES.encode() not in before[path] and path not in self.changed_outside
            new = self.opened(path)
            assert new.generation == held[path].generation
            assert path.suffix != ".cells" or self.session.snapshot.rule == new.rule
        self.changed_outside -= written
        if may_close and "Discard" not in answers:
            assert self.desk.unsaved() == []

    @invariant()
    def the_star_shows_when_the_file_holds_something_else(self):
        path, drawing = self.session.path, self.session.drawing.snapshot
        has_a_star = self.desk.title.startswith("*")
        if path and path.suffix == ".cells":  # It holds only the cells.
            assert has_a_star or shape(self.opened(path).cells) == shape(drawing.cells)
        elif path:
            assert has_a_star == (not path.exists() or self.opened(path) != drawing)

    @invariant()
    def closing_asks_about_each_drawing_that_is_in_no_file(self):
        assert self.drawings() <= self.safe()


TestSitting = Sitting.TestCase
TestSitting.settings = settings(max_examples=60, stateful_step_count=30)

"""What a check is asked, and what it finds. It is plain data, to pass between processes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..basics.geometry import Cell
from ..rules.rule import CONWAY, Rule
from .rows import Rows, Size, live_cells, size_of


@dataclass(frozen=True)
class Task:
    """What a program is checked against."""

    rule: Rule = CONWAY
    edges: str = "clipped"
    # With None, the program may choose its own size.
    size: Size | Literal["any"] | None = None
    # The step, if the user has named it.
    name: str = ""


class Line(NamedTuple):
    number: int
    # Such as "line 3", or "line 3 of code cell 2".
    place: str
    text: str


class Note(NamedTuple):
    """A trouble that doesn't change the verdict."""

    words: str
    line: Line | None = None


class Mistake(NamedTuple):
    cause: str
    words: str
    hint: str = ""


class Evidence(NamedTuple):
    """A board that the program gets wrong."""

    start: Rows
    expected: Rows
    given: Rows | None
    # The kind of edges that `expected` has.
    edges: str

    @property
    def is_blank(self) -> bool:
        """If so, there is nothing to see in a picture of it."""
        return not any(live_cells(each or []) for each in (self.start, self.expected, self.given))

    @property
    def wrong_cell(self) -> Cell | None:
        """The one farthest from the edges, since an inner cell is wrong under any kind of edges."""
        if not self.given or size_of(self.given) != size_of(self.start):
            return None
        width, height = size_of(self.start)
        wrong = sorted(set(live_cells(self.given)) ^ set(live_cells(self.expected)))

        def depth(cell: Cell) -> int:
            return min(*cell, height - 1 - cell[0], width - 1 - cell[1])

        return max(wrong, key=depth, default=None)


@dataclass(frozen=True)
class Verdict:
    status: Literal["right", "wrong", "unchecked"]
    task: Task = field(default_factory=Task)
    # What the step is called, and sentences on where it is and what it was tried on.
    name: str = ""
    scope: str = ""
    # The kind of edges that the step has, if it has one.
    edges: str = ""
    # Whether it is right, but for other edges than were asked for.
    has_other_edges: bool = False
    # The one size that it works on, if it is written for one.
    size: Size | None = None
    # Whether it has to work on boards that aren't square.
    has_oblongs: bool = False
    # What is wrong, or what stopped the check.
    mistake: Mistake | None = None
    evidence: Evidence | None = None
    # What was seen of the program's own variables.
    observations: tuple[str, ...] = ()
    # Where to look, likeliest first, and a sentence that says how sure that is.
    lines: tuple[Line, ...] = ()
    about_lines: str = ""
    # How much of each part of the task was done, from 0 to 1.
    parts: dict[str, float] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    # For each part of a teacher's examples, those that failed.
    examples: tuple[tuple[str, ...], ...] = ()

    @property
    def cause(self) -> str:
        return self.mistake.cause if self.mistake else ""


def unchecked(reason: str, advice: str = "", cause: str = "", line: Line | None = None) -> Verdict:
    return Verdict(
        "unchecked", mistake=Mistake(cause, reason, advice), lines=(line,) if line else ()
    )

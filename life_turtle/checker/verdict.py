"""What a check is asked, and what it finds. It is plain data, to pass between processes."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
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
    # The name of its file, unless that is the one being checked.
    helper: str = ""


class Evidence(NamedTuple):
    """A board that the program gets wrong."""

    start: Rows
    expected: Rows
    given: Rows | None
    # The kind of edges that `expected` has.
    edges: str
    # Whether the program says that its first index is the row, counted from the top.
    is_as_drawn: bool = False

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


class Kind(Enum):
    """What an observation is of, in the order in which they are told."""

    # The program's own run goes wrong, or else we couldn't see it through.
    RUN_FAILS = auto()
    RUN_UNSEEN = auto()
    # What came of giving the step boards of our own.
    NO_STEP = auto()
    STEP_FAILS = auto()
    OTHER_EDGES = auto()
    STEP_PASSES = auto()
    # A few small edits mend the step, or the whole program.
    REPAIR = auto()
    NOTE = auto()
    # The step calls life_turtle, so the work may not be the learner's.
    BORROWED = auto()


FAILURES = Kind.RUN_FAILS, Kind.STEP_FAILS, Kind.OTHER_EDGES


class Certainty(Enum):
    """Whether a failure is the program's own. Only then does it make the program wrong."""

    CERTAIN = auto()
    # We may have misread the program, but not if a small edit makes it pass as we read it.
    IF_REPAIRED = auto()
    UNCERTAIN = auto()


class Observation(NamedTuple):
    kind: Kind
    words: str
    # One of those that `check` lists.
    cause: str = ""
    hint: str = ""
    lines: tuple[Line, ...] = ()
    evidence: Evidence | None = None
    certainty: Certainty = Certainty.CERTAIN
    # The step's kind of edges, if it has one, and the one size that it is written for, if it is.
    edges: str = ""
    size: Size | None = None
    # How many slips lie between the program and a right one, if this shows that.
    slips: int | None = None


@dataclass(frozen=True)
class Verdict:
    """Only decide.py makes one."""

    status: Literal["right", "wrong", "unchecked"]
    task: Task
    # What the step is called.
    name: str
    observations: tuple[Observation, ...]
    # For each part of a teacher's examples, those that failed.
    examples: tuple[tuple[str, ...], ...] = ()
    # Those that the step's code is in. With no step, all that the program ran.
    files: frozenset[Path] = frozenset()
    # A function that is, or may be, the step, as it is named after a file's name and a colon.
    function: str = ""

    def first(self, *kinds: Kind) -> Observation | None:
        return next((each for each in self.observations if each.kind in kinds), None)

    @property
    def fault(self) -> Observation | None:
        """The one that makes it wrong."""
        failures = (each for each in self.observations if each.kind in FAILURES)
        return next((each for each in failures if each.certainty is Certainty.CERTAIN), None)

    @property
    def has_other_edges(self) -> bool:
        """Whether it is right, but for other edges than were asked for."""
        return self.fault is not None and self.fault.kind is Kind.OTHER_EDGES

    @property
    def cause(self) -> str:
        found = self.fault or self.first(Kind.RUN_FAILS)
        return found.cause if found else ""

    @property
    def edges(self) -> str:
        return next((each.edges for each in self.observations if each.edges), "")

    @property
    def size(self) -> Size | None:
        return next((each.size for each in self.observations if each.size), None)

    @property
    def evidence(self) -> Evidence | None:
        return next((each.evidence for each in self.observations if each.evidence), None)

    @property
    def lines(self) -> tuple[Line, ...]:
        """Where to look: those that a repair changes, or else those that raised."""
        seen = [repair] if (repair := self.first(Kind.REPAIR)) else self.observations
        return tuple(dict.fromkeys(line for each in seen for line in each.lines))

"""What a check found out. It is plain data, so that it can pass from one process to another."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from ..basics.rule import CONWAY, Rule
from .rows import Rows, Size


class Mistake(NamedTuple):
    cause: str
    words: str
    hint: str


class Evidence(NamedTuple):
    """A board that the step gets wrong."""

    start: Rows
    expected: Rows
    given: Rows | None
    # The kind of edges that `expected` has.
    edges: str
    # Where and how it crashed, if it did.
    error: str = ""


class Edit(NamedTuple):
    """A line of the program, and what it takes to make the program right."""

    line: int
    # The line's number, in words that suit a notebook too.
    place: str
    before: str
    after: str
    # The first column that is at fault, and the first that no longer is.
    span: tuple[int, int]


@dataclass(frozen=True)
class Verdict:
    status: Literal["right", "wrong", "unchecked"]
    # What the step is called, and a sentence on where it was found.
    name: str = ""
    found: str = ""
    # The file that the step is in.
    path: Path | None = None
    rule: Rule = CONWAY
    # The kind of edges that were asked for, and the kind that the step has, if it has one.
    asked: str = ""
    edges: str = ""
    # Whether it is right, but for other edges than were asked for.
    has_other_edges: bool = False
    # What is wrong, or what stopped the check.
    mistake: Mistake | None = None
    evidence: Evidence | None = None
    boards_tried: int = 0
    # The one size that it works on, if it is written for one.
    size: Size | None = None
    # Whether each part of the task was done.
    parts: dict[str, bool] = field(default_factory=dict)
    # What it takes to make it right, and the edges that it then has.
    edits: tuple[Edit, ...] = ()
    mended_edges: str = ""
    notes: tuple[str, ...] = ()

    @property
    def cause(self) -> str:
        return self.mistake.cause if self.mistake else ""


def unchecked(reason: str, advice: str = "", cause: str = "") -> Verdict:
    return Verdict("unchecked", mistake=Mistake(cause, reason, advice))

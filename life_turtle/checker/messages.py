"""What passes between us and the process that runs a learner's program."""

from pathlib import Path
from typing import Any, NamedTuple

from .rows import Rows
from .verdict import Task, Verdict

ENDED = "The process that we ran it in ended before the check was done."


class Job(NamedTuple):
    path: Path
    task: Task
    using: str = ""
    # For each part of a teacher's doctests, its set-up and its own examples.
    examples: tuple[tuple[list[Any], list[Any]], ...] = ()
    # Whether to stay after the verdict, and step the boards that are sent.
    serves_steps: bool = False


class News(NamedTuple):
    """The verdict is sent at once, and again after the search for a repair."""

    verdict: Verdict
    can_step: bool = False
    is_last: bool = False


class Answer(NamedTuple):
    """What came of one board."""

    rows: Rows | None
    error: str
    printed: str
    is_by_chance: bool = False

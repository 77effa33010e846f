"""How course systems name things in a download: whose each file is, and its first name."""

from __future__ import annotations

import ast
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_CANVAS = re.compile(r"(.+?)_(?:LATE_|late_)?(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)")
_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)")
_BLACKBOARD = re.compile(r"(.+_.+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_VERSION = re.compile(r"Version (\d+)")
GRADESCOPE_NAMES = "submission_metadata.yml"


class Entry(NamedTuple):
    """A file or folder at the top of a download."""

    path: Path
    learner: str
    id: str = ""
    # What the learner called the file, if the system has renamed it.
    name: str = ""
    # What to mark, if it is only a part of the entry. It is empty for an older attempt.
    latest: tuple[Path, ...] | None = None


def _canvas(paths: list[Path]) -> Iterator[Entry]:
    """A file that is handed in again gets a higher number, and `life.py` becomes `life-1.py`."""
    matches = [(match, each) for each in paths if (match := _CANVAS.fullmatch(each.name))]
    seen = set()
    for match, path in sorted(matches, key=lambda each: -int(each[0][3] or 0)):
        name = re.sub(r"-\d+(\.\w+)$", r"\1", match[4] or path.name)
        yield Entry(path, match[1], match[2], name, () if (match[2], name) in seen else None)
        seen.add((match[2], name))


def _moodle(paths: list[Path]) -> Iterator[Entry]:
    for path in paths:
        if match := _MOODLE.fullmatch(path.name):
            yield Entry(path, match[1], match[2], match[3] if path.is_file() else "")


def _blackboard(paths: list[Path]) -> Iterator[Entry]:
    matches = [(match, each) for each in paths if (match := _BLACKBOARD.fullmatch(each.name))]
    # Both the assignment's name and a user's may have underscores, but all share the assignment.
    assignment = os.path.commonprefix([match[1] for match, _ in matches]).rpartition("_")[0]  # noqa: RUF071
    latest: dict[str, str] = defaultdict(str)
    for match, _ in matches:
        latest[match[1]] = max(latest[match[1]], match[2])
    for match, path in matches:
        user = match[1].removeprefix(f"{assignment}_")
        is_work = match[3] and match[2] == latest[match[1]]  # The others are receipts, or older.
        yield Entry(path, user, user, match[3] or "", None if is_work else ())


def _teams(paths: list[Path]) -> Iterator[Entry]:
    """Each learner's folder has one for the assignment, and that has one for each version."""
    folders = [each for each in paths if each.is_dir()]
    versions = {
        folder: [e for e in folder.glob("*/Version *") if _VERSION.fullmatch(e.name)]
        for folder in folders
    }
    for folder in folders if any(versions.values()) else []:
        in_order = sorted(versions[folder], key=lambda each: int(each.name.split()[1]))
        latest = {each.parent: each for each in in_order}
        yield Entry(folder, folder.name, latest=tuple(latest.values()) or None)


def _gradescope(paths: list[Path]) -> Iterator[Entry]:
    folders = {each.name: each for each in paths if re.fullmatch(r"submission_\d+", each.name)}
    listing = next((each for each in paths if each.name == GRADESCOPE_NAMES), None)
    text = listing.read_text("utf-8", "replace") if listing else ""
    submitters = dict(_submitters_in(text))
    for name in sorted(folders.keys() | submitters.keys()):
        path = folders.get(name) or paths[0].with_name(name)
        # Everyone in a group gets a row.
        for learner, number in submitters.get(name) or [(name, name.removeprefix("submission_"))]:
            yield Entry(path, learner, number or name.removeprefix("submission_"))


def _submitters_in(yaml: str) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    r"""
    >>> list(_submitters_in("submission_7:\n  :submitters:\n  - :name: Zoë\n    :sid: '12'\n"))
    [('submission_7', [('Zoë', '12')])]
    """
    for name, body in re.findall(r"^(submission_\d+):\n((?:[ \t].*\n?|\n)*)", yaml, re.MULTILINE):
        # Earlier submissions are listed again further down, so only the first list counts.
        first = re.search(r":submitters:\n((?:(?: +-|    ).*\n?)*)", body)
        people = re.split(r"^ *- ", first[1], flags=re.MULTILINE)[1:] if first else []
        yield name, [(_field(each, "name"), _field(each, "sid")) for each in people]


def _field(yaml: str, key: str) -> str:
    match = re.search(rf":{key}: *(.*)", yaml)
    value = match[1].strip() if match else ""
    if value.startswith('"'):
        with suppress(ValueError, SyntaxError):
            return str(ast.literal_eval(value))
    return value[1:-1].replace("''", "'") if value.startswith("'") else value


def _github_classroom(paths: list[Path]) -> Iterator[Entry]:
    for path in paths:
        assignment = path.parent.name.removesuffix("submissions")
        is_theirs = path.is_dir() and path.name.startswith(assignment)
        if path.parent.name.endswith("-submissions") and is_theirs:
            user = path.name.removeprefix(assignment)
            yield Entry(path, user, user)


LAYOUTS: dict[str, Callable[[list[Path]], Iterator[Entry]]] = {
    "Gradescope": _gradescope,
    "Moodle": _moodle,
    "Blackboard": _blackboard,
    "Canvas": _canvas,
    "Teams": _teams,
    "GitHub Classroom": _github_classroom,
}

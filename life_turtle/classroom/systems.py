"""How course systems name things in a download: whose each file is, and its first name."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from .entries import Entry

_CANVAS_NAME = r"_(?:(?P<file>\d+)_(?P<name>.+)|(?:text|link)\.html)"
_CANVAS = [
    re.compile(rf"(?:LATE_)?(?P<learner>anon_(?P<id>[A-Za-z0-9]{{5}})){_CANVAS_NAME}"),
    re.compile(rf"(?P<learner>.+?)(?P<id>\d+)_question_\d+{_CANVAS_NAME}"),
    re.compile(rf"(?P<learner>.+?)_(?:LATE_|late_)?(?P<id>\d+){_CANVAS_NAME}"),
]
_MOODLE = re.compile(r"(.+?)_(?:(\d*)_)?assignsubmission_[a-z]+_?(.*)")
# The word before the date is "attempt", in the teacher's language.
_BLACKBOARD = re.compile(r"(.+_.+)_[^_\d]+_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_VERSION = re.compile(r"Versi\w+ (\d+)")
_OLDER = "an older attempt"


class Claim(NamedTuple):
    """That a file or folder is a learner's. With no entry, that the learner is in the class."""

    entry: Entry | None
    learner: str
    id: str = ""
    # What the learner called the file, if the system has renamed it.
    name: str = ""
    # Why it is not to be marked, if it isn't.
    reason: str = ""
    # Which one it is for, in a download that holds several.
    assignment: str = ""
    # It keeps apart learners who have the same name, as two sections may.
    place: str = ""


def _canvas(folder: Entry) -> Iterator[Claim]:
    found = (
        (next(filter(None, (p.fullmatch(e.name) for p in _CANVAS)), None), e) for e in folder.inside
    )
    matches = [(match, entry) for match, entry in found if match]
    names = [(m["id"], re.sub(r"-\d+(\.\w+)$", r"\1", m["name"] or "")) for m, _ in matches]
    for (match, entry), (number, first_name) in zip(matches, names, strict=True):
        # A life.py that is handed in again becomes life-1.py, but two of those are two files.
        name = first_name if names.count((number, first_name)) == 1 else match["name"]
        yield Claim(entry, match["learner"], number, name or "")


def _moodle(folder: Entry) -> Iterator[Claim]:
    for entry in folder.inside:
        if match := _MOODLE.fullmatch(entry.name):
            yield Claim(entry, match[1], match[2] or "", match[3])


def _blackboard(folder: Entry) -> Iterator[Claim]:
    matches = [(match, e) for e in folder.inside if (match := _BLACKBOARD.fullmatch(e.name))]
    # Both the assignment's name and a user's may have underscores, but all share the assignment.
    names = [match[1] for match, _ in matches]
    assignment = min(names, default="")
    while assignment and not all(name.startswith(f"{assignment}_") for name in names):
        assignment = assignment.rpartition("_")[0]
    latest: dict[str, str] = defaultdict(str)
    for match, _ in matches:
        latest[match[1]] = max(latest[match[1]], match[2])
    for match, entry in matches if assignment else []:
        user = match[1].removeprefix(f"{assignment}_")
        reason = _OLDER if match[2] != latest[match[1]] else ""
        yield Claim(entry, user, user, match[3] or "", reason if match[3] else "a receipt")


def _teams(folder: Entry) -> Iterator[Claim]:
    """The folder of handed-in work has a name in the teacher's language, and drafts beside it."""
    if claims := list(_versions_in(folder)):
        yield from claims
    elif len(tops := [each for each in folder.inside if any(_versions_in(each))]) == 1:
        yield from _versions_in(tops[0])
        people = (person for each in folder.inside if each not in tops for person in each.inside)
        for person in (each for each in people if each.is_folder):
            yield from (
                Claim(e, person.name, reason="a draft") for e in person.inside if e.is_folder
            )


def _versions_in(folder: Entry) -> Iterator[Claim]:
    """Each learner's folder has one for each assignment, and that has one for each version."""
    claims = []
    for person in folder.inside:
        for work in person.inside:
            versions = {e: int(m[1]) for e in work.inside if (m := _VERSION.fullmatch(e.name))}
            for entry, number in versions.items():
                reason = _OLDER if number < max(versions.values()) else ""
                claims.append(Claim(entry, person.name, reason=reason, assignment=work.name))
    yield from claims
    yield from (Claim(None, each.name) for each in folder.inside if claims and each.is_folder)


def _gradescope(folder: Entry) -> Iterator[Claim]:
    folders = {e.name: e for e in folder.inside if re.fullmatch(r"submission_\d+", e.name)}
    listing = (each.path for each in folder.inside if each.name == "submission_metadata.yml")
    submitters = dict(_submitters_in("".join(e.read_text("utf-8", "replace") for e in listing)))
    for name in sorted(folders.keys() | submitters.keys()):
        # Everyone in a group gets a row.
        for learner, number in submitters.get(name) or [(name, "")]:
            yield Claim(folders.get(name), learner, number or name.removeprefix("submission_"))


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


def _github_classroom(folder: Entry) -> Iterator[Claim]:
    assignment = folder.stem.removesuffix("submissions")
    for entry in folder.inside if folder.stem.endswith("-submissions") else []:
        if entry.is_folder and entry.name.startswith(assignment):
            user = entry.name.removeprefix(assignment)
            yield Claim(entry, user, user)


# Each yields a claim for whatever fits its system, and passes over the rest.
SYSTEMS: dict[str, Callable[[Entry], Iterator[Claim]]] = {
    "Gradescope": _gradescope,
    "Moodle": _moodle,
    "Blackboard": _blackboard,
    "Canvas": _canvas,
    "Teams": _teams,
    "GitHub Classroom": _github_classroom,
}

"""One learner's files, and which of them are programs to mark."""

import re
from pathlib import Path
from typing import NamedTuple

from ..basics.words import listed
from .archives import PROGRAMS
from .entries import Entry, imported_by

_TESTS = re.compile(r"test_|.*_tests?$|(tests?|conftest|setup|__init__)$")
_FILES_NAMED = 3


class Submission(NamedTuple):
    learner: str
    id: str
    label: str
    # Each program to mark, with the files that it imports.
    programs: dict[Entry, list[Entry]]
    # Why there is none, or why there may be more than we can see.
    trouble: str = ""
    # The step, if it was named.
    name: str = ""


def split_name(spec: str) -> tuple[str, str]:
    """
    >>> split_name("life.py:Game.step"), split_name(r"C:\\life.py")[1]
    (('life.py', 'Game.step'), '')
    """
    file, _, name = spec.rpartition(":")
    is_named = file and all(map(str.isidentifier, name.split("."))) and not Path(spec).exists()
    return (file, name) if is_named and not name.endswith((*PROGRAMS, ".zip")) else (spec, "")


def submission_of(
    learner: str, number: str, handed_in: list[Entry], name: str, nearby: list[Entry]
) -> Submission:
    """`nearby` are the programs that theirs could import. Those not chosen are given a reason."""
    files = [each for entry in handed_in for each in entry.walk() if not each.is_folder]
    programs = [each for each in files if each.is_program]
    own = [each for each in programs if not _TESTS.match(each.stem)]
    imports = {each: imported_by(each, nearby) for each in programs}

    def has_life(program: Entry) -> bool:
        return any(each.holds_a_step(name) for each in [program, *imports[program]])

    choices = list(filter(has_life, own)) or list(filter(has_life, programs)) or own or programs
    chosen: dict[Entry, list[Entry]] = {}
    for each in sorted(choices, key=lambda each: -len(imports[each])):
        if not any(each in helpers for helpers in chosen.values()):
            chosen[each] = imports[each]
    for each in set(programs).difference(chosen, *chosen.values()):
        each.reason = "we saw no Game of Life in it" if each in own else "a test or set-up file"
    troubles = (each.trouble for entry in handed_in for each in entry.walk())
    only = f", only {listed([e.name for e in files])}" if 0 < len(files) <= _FILES_NAMED else ""
    none = "" if chosen else f"There is no Python file or notebook{only}."
    trouble = next(filter(None, troubles), none)
    label = handed_in[0].label if handed_in else learner
    return Submission(
        learner,
        number,
        label,
        dict(sorted(chosen.items(), key=lambda e: e[0].label)),
        trouble,
        name,
    )

"""One learner's files, and which of them is likeliest to be the program."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..basics.words import listed
from ..checker.run.imports import WELL_KNOWN
from ..checker.run.source import UnreadableError, read_source
from .archives import DownloadError, Scratch

PROGRAMS = (".py", ".pyw", ".ipynb")
_NOT_THEIRS = re.compile(
    r"\.|__(MACOSX|pycache__)|(venv|env|site-packages|node_modules|Thumbs\.db)$"
)
_TESTS = re.compile(r"test_|.*_tests?$|(tests?|conftest|setup|__init__)$")
_RULE = re.compile(r"[=<>] ?3\b|\b2, ?3\b")
_MOST_FILES_TRIED, _DEEPEST_ZIP, _FILES_NAMED = 3, 3, 3


class File(NamedTuple):
    # Where it is now, and where the teacher would look for it.
    path: Path
    label: str


class Submission(NamedTuple):
    learner: str
    id: str
    label: str
    # The files that may be the program, likeliest first, and why there is none if there isn't.
    programs: tuple[File, ...]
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
    learner: str, number: str, handed_in: list[File], name: str, scratch: Scratch
) -> Submission:
    """What was handed in may be files, folders and zips."""
    troubles: list[str] = []
    files = [each for one in handed_in for each in _files_in(one, scratch, troubles, _DEEPEST_ZIP)]
    programs = _likeliest([e for e in files if e.path.suffix.lower() in PROGRAMS], name)
    others = [each.path.name for each in files[:_FILES_NAMED]]
    only = f", only {listed(others)}" if 0 < len(files) <= _FILES_NAMED else ""
    trouble = troubles[0] if troubles else f"There is no Python file or notebook{only}."
    label = handed_in[0].label if handed_in else learner
    return Submission(learner, number, label, programs, "" if programs else trouble, name)


def _files_in(top: File, scratch: Scratch, troubles: list[str], zips_left: int) -> Iterator[File]:
    folder = top.path
    if is_zip(top.path) and zips_left:
        try:
            folder, zips_left = scratch.unzipped(top.path), zips_left - 1
        except DownloadError as error:
            troubles.append(str(error))
            return
    if not folder.is_dir():
        yield top
    for entry in entries_in(folder):
        if not (entry.is_symlink() and entry.is_dir()):
            yield from _files_in(
                File(entry, str(Path(top.label, entry.name))), scratch, troubles, zips_left
            )


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def entries_in(folder: Path) -> list[Path]:
    return sorted(each for each in folder.glob("*") if not _NOT_THEIRS.match(each.name))


def _likeliest(files: list[File], name: str) -> tuple[File, ...]:
    files = [each for each in files if not _TESTS.match(each.path.stem)] or files
    texts = {each.path: text_of(each.path) for each in files}
    wanted = re.compile(rf"\bdef {name.rpartition('.')[2]}\b") if name else _RULE
    with_step = {path.stem for path, text in texts.items() if wanted.search(text)}
    imports = {path: imported_by(path) for path in texts} if len(files) > 1 else {}
    helpers = set().union(*imports.values())

    def rank(file: File) -> tuple[bool, bool, int]:
        reaches_step = with_step & {file.path.stem, *imports.get(file.path, ())}
        return not reaches_step, file.path.stem in helpers, len(file.path.parts)

    return tuple(sorted(files, key=rank)[:_MOST_FILES_TRIED])


def imported_by(file: Path) -> set[str]:
    """The names of its own modules. A learner may be called Random, or NumPy."""
    names: set[str] = set()
    with suppress(UnreadableError):
        for node in ast.walk(read_source(file).parse()):
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules: Iterable[str] = [each.name for each in node.names]
                for each in [node.module] if getattr(node, "module", None) else modules:  # type: ignore[union-attr]
                    names.update(str(each).split("."))
    return names - sys.stdlib_module_names - WELL_KNOWN - {file.stem}


def text_of(path: Path) -> str:
    with suppress(OSError):  # Checking it will say why.
        return path.read_text("utf-8", "replace")
    return ""

"""From what a teacher types to a list of learners' programs."""

from __future__ import annotations

import glob
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_SUFFIXES = (".py", ".pyw", ".ipynb")
_NOT_THEIRS = re.compile(r"\.|__(MACOSX|pycache__)|(venv|env|site-packages|node_modules)$")
_TESTS = re.compile(r"test_|.*_tests?$|(tests?|conftest|setup|__init__)$")
_IMPORT = re.compile(r'^[ \t"]*(?:from +(\.* ?import [\w, ]+|[\w.]+) ?|import +([\w., ]+))', re.M)
_RULE = re.compile(r"[=<>] ?3\b|\b2, ?3\b")
_MOST_FILES_TRIED = 3


class Submission(NamedTuple):
    # The files that may be the program, likeliest first. For a folder with none, that folder.
    paths: tuple[Path, ...]
    # The step, if it was named.
    name: str = ""

    def label(self, path: Path) -> str:
        return f"{path}:{self.name}" if self.name else str(path)


def split_name(spec: str) -> tuple[str, str]:
    """
    >>> split_name("life.py:Game.step"), split_name(r"C:\\life.py")[1]
    (('life.py', 'Game.step'), '')
    """
    file, _, name = spec.rpartition(":")
    is_named = file and all(map(str.isidentifier, name.split("."))) and not Path(spec).exists()
    return (file, name) if is_named and not name.endswith(_SUFFIXES) else (spec, "")


def find_submissions(specs: Iterable[str]) -> Iterator[Submission]:
    for file, name in map(split_name, specs):
        # Windows leaves wildcards to the program, and every shell does if `:NAME` follows.
        matches = [] if Path(file).exists() else sorted(glob.glob(file))  # noqa: PTH207
        for path in map(Path, matches or [file]):
            found: list[tuple[Path, ...]] = [(path,)]
            if path.is_dir():
                found = [_programs_of_one_learner(path)] if matches else list(_class_in(path))
            yield from (Submission(paths, name) for paths in found)


def _class_in(folder: Path) -> Iterator[tuple[Path, ...]]:
    """A file or a subfolder for each learner."""
    entries = _entries(folder)
    files = [each for each in entries if each.suffix.lower() in _SUFFIXES and each.is_file()]
    folders = [each for each in entries if each.is_dir()]
    if (
        len(folders) == 1
        and not files
        and len(inner := _entries(folders[0])) > 1
        and all(map(Path.is_dir, inner))
    ):
        yield from _class_in(folders[0])  # Unzipping often adds a folder.
        return
    helpers = _imported_by(files)
    for entry in sorted([*files, *folders]) or [folder]:
        if entry.stem not in helpers:
            yield _programs_of_one_learner(entry) if entry.is_dir() else (entry,)


def _programs_of_one_learner(folder: Path) -> tuple[Path, ...]:
    files = list(_python_files(folder))
    programs = [each for each in files if not _TESTS.match(each.stem)] or files
    helpers = _imported_by(programs)
    with_rule = {each.stem for each in programs if _RULE.search(_text_of(each))}

    def rank(path: Path) -> tuple[bool, bool, int]:
        reaches_rule = path.stem in with_rule or bool(_imported_by([path]) & with_rule)
        return not reaches_rule, path.stem in helpers, len(path.parts)

    return tuple(sorted(programs, key=rank)[:_MOST_FILES_TRIED]) or (folder,)


def _python_files(folder: Path) -> Iterator[Path]:
    for entry in _entries(folder):
        if entry.is_dir() and not entry.is_symlink():
            yield from _python_files(entry)
        elif entry.suffix.lower() in _SUFFIXES:
            yield entry


def _entries(folder: Path) -> list[Path]:
    return sorted(each for each in folder.glob("*") if not _NOT_THEIRS.match(each.name))


def _imported_by(files: Iterable[Path]) -> set[str]:
    """The names of modules, less Python's own: a learner may be called Random."""
    names = set()
    for file in files:
        listed = " ".join(map("".join, _IMPORT.findall(re.sub(r" as \w+", "", _text_of(file)))))
        names |= set(re.findall(r"\w+", listed)) - {file.stem}
    return names - sys.stdlib_module_names


def _text_of(path: Path) -> str:
    try:
        return path.read_text("utf-8", "replace")
    except OSError:  # Checking it will say why.
        return ""

"""From what a teacher types to one submission for each learner."""

from __future__ import annotations

import glob
import shutil
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..basics.words import counted, listed, shortened
from .archives import Scratch
from .layouts import GRADESCOPE_NAMES, LAYOUTS, Entry
from .submissions import (
    PROGRAMS,
    File,
    Submission,
    entries_in,
    imported_by,
    is_zip,
    split_name,
    submission_of,
    text_of,
)

# A loose file of one of these kinds is taken for the teacher's own, and not for a learner's.
_NOT_WORK = (".csv", ".tsv", ".html", ".json", ".md", ".yml", ".toml", ".cfg", ".ini", ".log")
_TEAMS_TOP = "Submitted files"
_MOST_NAMED = 8


@dataclass
class Downloads:
    scratch: Scratch
    # The files and folders of this very command, such as its outputs.
    ours: Collection[Path] = ()
    submissions: list[Submission] = field(default_factory=list)
    # How each download was read.
    notes: list[str] = field(default_factory=list)

    def add(self, specs: Sequence[str]) -> None:
        """A folder or a zip is a class, unless a wildcard found it: then it is one learner's."""
        for path, name, was_matched in _paths_in(specs):
            if not was_matched and (path.is_dir() or is_zip(path)):
                self._add_class(path, name)
            else:
                self._add_one(path, [path], name)

    def add_as_one(self, specs: Sequence[str]) -> None:
        """All that is given is one learner's, as it is in Gradescope."""
        paths, names, _ = zip(*_paths_in(specs), strict=True)
        self._add_one(paths[0], list(paths), max(names))

    def _add_one(self, first: Path, paths: list[Path], name: str) -> None:
        files = [File(each, str(each)) for each in paths]
        found = submission_of(_learner_at(first), "", files, name, self.scratch)
        if len(paths) == 1 and not (first.is_dir() or is_zip(first)):
            found = found._replace(programs=tuple(files), trouble="")  # It may have any ending.
        self.submissions.append(found)

    def _add_class(self, given: Path, name: str) -> None:
        root = self.scratch.unzipped(given) if is_zip(given) else given
        top = root
        while not (known := _known_layout(paths := self._entries(top))) and (
            inner := _wrapped(paths)
        ):
            top = inner
        system, entries = known or ("", [])
        rest = [
            e
            for e in paths
            if e not in {entry.path for entry in entries} and e.name != GRADESCOPE_NAMES
        ]
        loose, left_out = _loose_entries(rest)
        learners: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in [*entries, *loose]:
            learners[entry.learner, entry.id].append(entry)
        if not system and len(learners) == 1 and (top != root or is_zip(given)):
            # It was one learner's folder after all, and not a wrapper.
            only = next(iter(self._entries(root))) if top != root else given
            learners = {(_learner_at(only), ""): [Entry(top, "")]}
        for (learner, number), theirs in sorted(learners.items()):
            files = [
                e._replace(label=str(given / Path(e.label).relative_to(root)))
                for e in self._files_of(theirs)
            ]
            found = submission_of(learner, number, files, name, self.scratch)
            self.submissions.append(
                found._replace(
                    label=found.label if files else str(given / theirs[0].path.relative_to(root))
                )
            )
        if not learners:
            self.submissions.append(
                submission_of(_learner_at(given), "", [File(root, str(given))], name, self.scratch)
            )
        how = f"a download from {system}" if system else "a file or folder for each learner"
        self.notes.append(
            f"{given} was read as {how}, and held {counted(len(learners), 'learner')}."
        )
        if left_out:
            names = [shortened(each.name) for each in left_out[:_MOST_NAMED]]
            more = [f"{len(left_out) - _MOST_NAMED} more"] if len(left_out) > _MOST_NAMED else []
            self.notes.append(
                f"Taken for helpers or data, and not for learners: {listed(names + more)}."
            )

    def _entries(self, folder: Path) -> list[Path]:
        return [each for each in entries_in(folder) if each.resolve() not in self.ours]

    def _files_of(self, entries: list[Entry]) -> Iterator[File]:
        """Files that were renamed are copied under their first names, so that imports work."""
        folder = None
        for entry in entries:
            for path in (entry.path,) if entry.latest is None else entry.latest:
                if entry.name and path.is_file():
                    folder = folder or self.scratch.new_folder()
                    yield File(
                        Path(shutil.copyfile(path, folder / Path(entry.name).name)), str(path)
                    )
                elif path.exists():
                    yield File(path, str(path))


def _paths_in(specs: Sequence[str]) -> Iterator[tuple[Path, str, bool]]:
    """Each with the name of its step, and whether a wildcard found it."""
    for file, name in map(split_name, specs):
        # Windows leaves wildcards to the program, and every shell does if `:NAME` follows.
        matches = [] if Path(file).exists() else sorted(glob.glob(file))  # noqa: PTH207
        yield from ((Path(each), name, bool(matches)) for each in matches or [file])


def _learner_at(path: Path) -> str:
    return path.resolve().name if path.is_dir() else path.stem


def _known_layout(paths: list[Path]) -> tuple[str, list[Entry]] | None:
    """The first that accounts for at least half of what is there."""
    for system, read in LAYOUTS.items():
        entries = list(read(paths))
        if entries and 2 * len({each.path for each in entries}) >= len(paths):
            return system, entries
    return None


def _wrapped(paths: list[Path]) -> Path | None:
    """The folder that holds everything, if there is one. Zipping and unzipping often add it."""
    paths = [each for each in paths if each.is_dir() or each.suffix.lower() not in _NOT_WORK]
    paths = [each for each in paths if each.name == _TEAMS_TOP] or paths
    is_one_folder = len(paths) == 1 and paths[0].is_dir() and not paths[0].is_symlink()
    return paths[0] if is_one_folder else None


def _loose_entries(paths: list[Path]) -> tuple[list[Entry], list[Path]]:
    """Each is a learner, except for what the learners' programs use. Those are listed apart."""
    programs = [each for each in paths if each.suffix.lower() in PROGRAMS and each.is_file()]
    imports = {each: imported_by(each) for each in programs}
    imported = set().union(*imports.values())
    # Files that only import one another are each somebody's.
    used = set().union(*(names for each, names in imports.items() if each.stem not in imported))
    while more := set().union(*(n for e, n in imports.items() if e.stem in used)) - used:
        used |= more
    texts, stems = "\n".join(map(text_of, programs)), {each.stem for each in programs}

    def is_a_learner(path: Path) -> bool:
        if path in programs or path.is_dir() or is_zip(path):
            return path.stem not in used
        is_data = path.suffix.lower() in _NOT_WORK or path.name in texts
        return not (is_data or path.stem in stems or path.stem.upper() in ("README", "LICENSE"))

    # ann.py and ann.ipynb are one learner's, and so are ann.zip and the folder made from it.
    entries = [Entry(each, _learner_at(each)) for each in paths if is_a_learner(each)]
    return entries, [each for each in paths if not is_a_learner(each)]

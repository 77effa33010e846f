"""From what a teacher types to a submission for each learner, with every file accounted for."""

import glob
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..basics.words import counted, listed
from .archives import LARGEST_DATA, DownloadError, Scratch
from .entries import Entry, entry_at, is_zip
from .layouts import layout_of
from .submissions import Submission, split_name, submission_of
from .systems import Claim


class Account(NamedTuple):
    """What became of one file, or of a folder that wasn't opened."""

    label: str
    fate: str
    why: str = ""
    files: int = 1


@dataclass
class Downloads:
    scratch: Scratch
    # Whether a file or folder is the teacher's own, such as the marks of an earlier run.
    is_ours: Callable[[Path], bool] = lambda _: False
    # The one that the teacher has named, if any.
    layout: str = ""
    given: list[Entry] = field(default_factory=list)
    submissions: list[Submission] = field(default_factory=list)
    _how_read: list[str] = field(default_factory=list)

    def add(self, specs: Sequence[str]) -> None:
        """A folder or a zip is a class, unless a wildcard found it: then it is one learner's."""
        for path, name, was_matched in _paths_in(specs):
            if not was_matched and (path.is_dir() or is_zip(path)):
                self._add_class(self._read(path), name)
            else:
                self._add_one([self._read(path)], name)

    def add_as_one(self, specs: Sequence[str]) -> None:
        """All that is given is one learner's, as it is in Gradescope."""
        paths, names, _ = zip(*_paths_in(specs), strict=True)
        self._add_one(list(map(self._read, paths)), max(names))

    @property
    def notes(self) -> list[str]:
        """How each download was read, and each file that has no mark of its own."""
        others = (each for each in self.accounts() if each.fate != "marked")
        return [*self._how_read, *(f"{e.fate.capitalize()}: {e.label} ({e.why})." for e in others)]

    @property
    def file_count(self) -> str:
        counts = {"marked": 0, "imported": 0, "not marked": 0}
        for each in self.accounts():
            counts[each.fate] += each.files
        fates = listed([f"{count} {fate}" for fate, count in counts.items()])
        return f"{counted(sum(counts.values()), 'file')}: {fates}."

    @property
    def warnings(self) -> list[str]:
        rows = Counter(each.learner for each in self.submissions)
        return [
            f"{name} has {count} rows in the marks." for name, count in rows.items() if count > 1
        ]

    def accounts(self) -> Iterator[Account]:
        """It goes over all that was given, so no layout can lose a file."""
        programs = [pair for each in self.submissions for pair in each.programs.items()]
        importers = {helper: main for main, helpers in programs for helper in helpers}
        marked = {main for main, _ in programs}
        pending = [(each, "") for each in reversed(self.given)]
        while pending:
            entry, reason = pending.pop()
            reason = reason or entry.reason
            pending += ((each, reason) for each in reversed(entry.inside))
            if entry in marked:
                yield Account(entry.label, "marked")
            elif entry in importers:
                yield Account(entry.label, "imported", f"by {importers[entry].label}")
            elif count := entry.file_count:
                kind = "it fits no learner" if entry.is_program else "it is not Python"
                why = reason or entry.trouble.rstrip(".") or kind
                why += f", {count} files" if count > 1 else ""
                yield Account(entry.label, "not marked", why, count)

    def _read(self, path: Path) -> Entry:
        self.given.append(entry := entry_at(path, self.scratch, self.is_ours))
        entry.is_program = not (entry.is_folder or entry.trouble)  # It may have any ending.
        return entry

    def _add_one(self, entries: list[Entry], name: str) -> None:
        nearby = [each for entry in entries for each in entry.programs()]
        self.submissions.append(submission_of(entries[0].stem, "", entries, name, nearby))

    def _add_class(self, given: Entry, name: str) -> None:
        if given.trouble:
            raise DownloadError(given.trouble)
        layout = layout_of(given, self.layout)
        if not (learners := layout.learners):
            self._add_one([given], name)
            return
        for claims in learners.values():
            self._restore(claims)
        nearby = given.programs()
        for (learner, number, _), claims in learners.items():
            entries = [each.entry for each in claims if each.entry]
            found = submission_of(learner, number, entries, name, nearby)
            self.submissions.append(found if entries else found._replace(label=given.label))
        held = counted(len(learners), "learner")
        self._how_read.append(f"{given.label} was read as {layout.words}, and held {held}.")

    def _restore(self, claims: list[Claim]) -> None:
        """Files that were renamed are copied under their first names, so that imports work."""
        folder = None
        for claim in claims:
            if not (entry := claim.entry):
                continue
            entry.reason = entry.reason or claim.reason
            entry.name = Path(claim.name or entry.name).name
            if not (claim.name and entry.path.is_file()) or entry.reason or entry.is_folder:
                continue
            if entry.is_program or entry.path.stat().st_size <= LARGEST_DATA:
                folder = folder or self.scratch.new_folder()
                if not (folder / entry.name).exists():
                    entry.path = Path(shutil.copyfile(entry.path, folder / entry.name))


def _paths_in(specs: Sequence[str]) -> Iterator[tuple[Path, str, bool]]:
    """Each once, with the name of its step, and whether a wildcard found it."""
    found = {}
    for file, name in map(split_name, specs):
        # Windows leaves wildcards to the program, and every shell does if `:NAME` follows.
        matches = [] if Path(file).exists() else sorted(glob.glob(file))  # noqa: PTH207
        for path in map(Path, matches or [file]):
            found[path.absolute(), name] = path, name, bool(matches)
    yield from found.values()

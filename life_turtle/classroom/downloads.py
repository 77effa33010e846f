"""From what a teacher types to a submission for each learner, with every program accounted for."""

import glob
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..basics.words import counted
from .archives import LARGEST_DATA, DownloadError, Scratch
from .entries import Entry, entry_at, is_zip
from .layouts import Claim
from .readings import is_a_work_name, read_class
from .submissions import Submission, split_name, submission_of


@dataclass
class Downloads:
    scratch: Scratch
    # Whether a file or folder is the teacher's own, such as the marks of an earlier run.
    is_ours: Callable[[Path], bool] = lambda _: False
    # The reading that the teacher has chosen, in case there are several.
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
        """How each download was read, and each program that is neither marked nor imported."""
        unmarked = [f"Not marked: {label} ({reason})." for label, reason in self.unmarked()]
        return [*self._how_read, *unmarked]

    @property
    def warnings(self) -> list[str]:
        rows = Counter(
            each.learner for each in self.submissions if not is_a_work_name(each.learner)
        )
        return [
            f"{name} has {count} rows in the marks." for name, count in rows.items() if count > 1
        ]

    def unmarked(self) -> Iterator[tuple[str, str]]:
        """It goes over all that was given, so no way of reading a download can lose a program."""
        programs = (each.programs for each in self.submissions)
        used = {e for some in programs for main, helpers in some.items() for e in [main, *helpers]}
        pending = [(each, "") for each in reversed(self.given)]
        while pending:
            entry, reason = pending.pop()
            reason = reason or entry.reason
            pending += ((each, reason) for each in reversed(entry.inside))
            is_unopened = entry.reason in ("a library", "hidden") and "__MACOSX" not in entry.label
            if is_unopened or entry.trouble or (entry.is_program and entry not in used):
                why = reason or entry.trouble.rstrip(".") or entry.passed_over
                yield entry.label, why or "it fits no learner"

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
        reading = read_class(given, self.layout)
        if not (learners := reading.learners):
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
        self._how_read.append(f"{given.label} was read as {reading.words}, and held {held}.")

    def _restore(self, claims: list[Claim]) -> None:
        """Files that were renamed are copied under their first names, so that imports work."""
        folder = None
        for claim in claims:
            if not (entry := claim.entry):
                continue
            entry.reason = entry.reason or claim.reason
            entry.name = Path(claim.name or entry.name).name
            is_needed = (
                claim.name and entry.path.is_file() and not (entry.reason or entry.is_folder)
            )
            if is_needed and (entry.is_program or entry.path.stat().st_size <= LARGEST_DATA):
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

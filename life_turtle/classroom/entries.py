"""All that a teacher has given us, as a tree in which a zip is just another folder."""

from __future__ import annotations

import ast
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..checker.run.imports import WELL_KNOWN
from ..checker.run.outline import STEP_NAME, is_rule_test
from ..checker.run.source import UnreadableError, read_source
from .archives import LITTER, PROGRAMS, DownloadError, Scratch, may_hold_python, why_not_work

_DEEPEST_ZIP = 4


@dataclass(eq=False)
class Entry:
    name: str
    # Where it is now, and where the teacher would look for it.
    path: Path
    label: str
    is_folder: bool = False
    inside: list[Entry] = field(default_factory=list)
    # Why it isn't marked, nor anything inside it, such as "an older attempt".
    reason: str = ""
    # Why we can't get at what it holds.
    trouble: str = ""
    is_program: bool = False
    # How many files it stands for, besides those `inside`.
    file_count: int = 1

    @property
    def stem(self) -> str:
        is_a_real_folder = self.is_folder and not self.name.lower().endswith(".zip")
        return self.name if is_a_real_folder else Path(self.name).stem

    def walk(self) -> Iterator[Entry]:
        """It and all that it holds, less whatever has a reason not to be marked."""
        if not self.reason:
            yield self
            for each in self.inside:
                yield from each.walk()

    def programs(self) -> list[Entry]:
        return [each for each in self.walk() if each.is_program]

    @cached_property
    def _nodes(self) -> list[ast.AST] | None:
        """None if Python can't read it. Checking it will say why."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = read_source(self.path).parse()
        except (UnreadableError, SyntaxError, ValueError, RecursionError, MemoryError):
            return None
        return list(ast.walk(tree))

    @cached_property
    def strings(self) -> set[object]:
        """Among them are the names of the files that it opens."""
        return {each.value for each in self._nodes or [] if isinstance(each, ast.Constant)}

    def holds_a_step(self, name: str = "") -> bool:
        """Whether it has the rule or a step of its own, as far as reading it can tell."""
        if self._nodes is None:
            return True
        names = [each.name for each in self._nodes if isinstance(each, ast.FunctionDef)]
        has_a_step = name.rpartition(".")[2] in names or any(map(STEP_NAME.search, names))
        return has_a_step or any(map(is_rule_test, self._nodes))

    def modules(self) -> Iterator[list[str]]:
        """Each that it may import, split at its dots. A learner may be called Random, or NumPy."""
        for node in self._nodes or []:
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = getattr(node, "module", None) or ""
                for each in node.names:
                    parts = f"{package}.{each.name}".strip(".").split(".")
                    if parts[0] not in sys.stdlib_module_names and parts[0] not in WELL_KNOWN:
                        yield parts


def imported_by(program: Entry, others: list[Entry]) -> list[Entry]:
    """Those of the others that running it would import, directly or not."""
    by_path, found = {each.path: each for each in others}, [program]
    for importer in found:  # The list grows as it is read.
        for parts in importer.modules():
            for folder in {program.path.parent, importer.path.parent}:
                for name in (folder.joinpath(*parts[: n + 1]) for n in range(len(parts))):
                    files = name.with_name(f"{name.name}.py"), name / "__init__.py"
                    found += [one for one in map(by_path.get, files) if one and one not in found]
    return found[1:]


def entry_at(path: Path, scratch: Scratch, is_ours: Callable[[Path], bool]) -> Entry:
    """`is_ours` picks out the teacher's own files, such as the marks of an earlier run."""

    def read(path: Path, label: str, above: tuple[Path, ...], zips: int) -> Entry:
        entry, folder = Entry(path.name, path, label), path
        if path in scratch.left_zipped:
            entry.trouble = f"{path.name} is too large to unzip." * may_hold_python(path.name)
            return entry
        try:
            if is_zip(path):
                if zips == _DEEPEST_ZIP:
                    raise DownloadError(f"{path.name} lies inside too many other zips.")
                folder, zips = scratch.unzipped(path), zips + 1
            entry.is_folder = folder.is_dir()
            entry.is_program = not entry.is_folder and path.suffix.lower() in PROGRAMS
            is_new = entry.is_folder and folder.resolve() not in above  # A link may lead back up.
            paths = sorted(folder.iterdir()) if is_new else []
        except (DownloadError, OSError) as error:
            cause = f"{path.name} can't be read: {getattr(error, 'strerror', '')}."
            entry.trouble, paths = cause if isinstance(error, OSError) else str(error), []
        names = {each.name for each in paths}
        entry.file_count = int(not entry.is_folder or bool(entry.trouble))
        for each in (each for each in paths if not LITTER.fullmatch(each.name)):
            inner = str(Path(label, each.name))
            if reason := why_not_work(each.name, names) or "your own" * is_ours(each):
                count = scratch.left_zipped.get(each, _count_files(each))
                entry.inside.append(Entry(each.name, each, inner, reason=reason, file_count=count))
            else:
                entry.inside.append(read(each, inner, (*above, folder.resolve()), zips))
        return entry

    entry = read(path, str(path), (), 0)
    entry.name = path.resolve().name if path.is_dir() else path.name
    return entry


def _count_files(path: Path) -> int:
    inside = (each for each in path.rglob("*") if not each.is_dir()) if path.is_dir() else [path]
    return sum(not any(map(LITTER.fullmatch, e.relative_to(path).parts)) for e in inside)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()

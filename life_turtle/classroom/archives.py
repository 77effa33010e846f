"""Unpacking zips into a scratch folder, less the videos and libraries that no mark depends on."""

import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath

from ..basics.blame import ProgramError

PROGRAMS = (".py", ".pyw", ".ipynb")
MOST_BYTES, MOST_FILES = 500 * 10**6, 50_000
LARGEST_DATA = 10**6
_LARGEST_PROGRAM, _ROOM_FOR_ZIPS = 50 * 10**6, 5 * 10**9
# What operating systems and Python leave behind, and nobody has written.
LITTER = re.compile(r"\.DS_Store|\._.*|__MACOSX|Thumbs\.db|desktop\.ini|__pycache__")
_NAMES_ARE_UTF_8 = 0x800
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError


class DownloadError(ProgramError):
    """A download can't be read. The message says why."""


def may_hold_python(name: str) -> bool:
    """Whether it is a program, or may hold one."""
    return name.lower().endswith((*PROGRAMS, ".zip"))


def why_not_work(name: str, beside: Collection[str]) -> str:
    """Why nothing in a file or folder is a learner's work, given the names beside it."""
    is_in_a_venv = "pyvenv.cfg" in beside or "conda-meta" in beside
    if name in ("site-packages", "node_modules") or (
        is_in_a_venv and name.lower() in ("lib", "lib64", "bin", "scripts", "include", "share")
    ):
        return "a library"
    return "hidden" if name.startswith(".") else ""


class Scratch:
    """A folder that stays within its limits, however many zips are inside one another."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._numbers = folder, count()
        self._used = Counter[str]()
        # An empty folder stands for whatever stays in its zip. This is how many files that is.
        self.left_zipped = Counter[Path]()

    def new_folder(self) -> Path:
        folder = self._folder / str(next(self._numbers))
        folder.mkdir()
        return folder

    def unzipped(self, path: Path) -> Path:
        folder = self.new_folder()
        try:
            with zipfile.ZipFile(path) as archive:
                members, left_out = _sorted_out(archive.infolist())
                self._make_room(path, members)
                # zipfile drops any `..` or drive from a name, makes no links, and stops
                # reading a file at the size that it claims.
                for member in members:
                    if self._takes(member):
                        archive.extract(member, folder)
                    else:
                        left_out[member.filename] = 1
                for name, files in left_out.items():
                    stub = archive.extract(zipfile.ZipInfo(f"{name}/"), folder)
                    self.left_zipped[Path(stub)] = files
        except _DAMAGE as error:
            cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
            raise DownloadError(f"{path.name} can't be unzipped: {cause}.") from None
        return folder

    def _make_room(self, path: Path, members: list[zipfile.ZipInfo]) -> None:
        sizes = [each.file_size for each in members if each.filename.lower().endswith(PROGRAMS)]
        size = sum(each for each in sizes if each <= _LARGEST_PROGRAM)
        if self._used["programs"] + size > MOST_BYTES or len(members) > MOST_FILES:
            limits = f"{MOST_FILES:,} files, and {MOST_BYTES // 10**6} MB of programs"
            raise DownloadError(f"{path.name} is too large: a download may unzip to {limits}.")
        self._used["programs"] += size

    def _takes(self, member: zipfile.ZipInfo) -> bool:
        name, size = member.filename.lower(), member.file_size
        if name.endswith(PROGRAMS):
            return size <= _LARGEST_PROGRAM
        kind, room = ("zips", _ROOM_FOR_ZIPS) if name.endswith(".zip") else ("data", MOST_BYTES)
        fits = self._used[kind] + size <= room and (kind == "zips" or size <= LARGEST_DATA)
        self._used[kind] += size * fits
        return fits


def _sorted_out(members: list[zipfile.ZipInfo]) -> tuple[list[zipfile.ZipInfo], Counter[str]]:
    """Those to unzip, and the number of files in each library or hidden folder."""
    names: dict[tuple[str, ...], set[str]] = {}
    for member in members:
        member.filename = _true_name(member)
        parts = PurePosixPath(member.filename).parts
        for depth, name in enumerate(parts):
            names.setdefault(parts[:depth], set()).add(name)
    wanted, left_out = [], Counter[str]()
    for member in members:
        parts = PurePosixPath(member.filename).parts
        cuts = (n for n, name in enumerate(parts) if why_not_work(name, names[parts[:n]]))
        if any(map(LITTER.fullmatch, parts)):
            continue
        if (cut := next((n for n in cuts if parts[n] != ".."), None)) is None:
            wanted.append(member)
        else:
            left_out["/".join(parts[: cut + 1])] += not member.is_dir()
    return wanted, left_out


def _true_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _NAMES_ARE_UTF_8:  # macOS and `zip` write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")  # Some Windows tools write these.

"""Unpacking zips into a scratch folder."""

import zipfile
import zlib
from itertools import count
from pathlib import Path

from ..basics.blame import ProgramError

MOST_BYTES, MOST_FILES = 500 * 10**6, 50_000


class DownloadError(ProgramError):
    """A download can't be read. The message says why."""


class Scratch:
    """A folder that holds at most MOST_BYTES, however many zips are inside one another."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._numbers = folder, count()
        self._bytes = self._files = 0

    def new_folder(self) -> Path:
        folder = self._folder / str(next(self._numbers))
        folder.mkdir()
        return folder

    def unzipped(self, path: Path) -> Path:
        try:
            with zipfile.ZipFile(path) as archive:
                members = archive.infolist()
                self._make_room(path, sum(each.file_size for each in members), len(members))
                for each in members:
                    each.filename = each.filename.replace(
                        "\\", "/"
                    )  # Some Windows tools write these.
                # zipfile drops any `..` or drive from a name, makes no links, and stops reading a
                # file at the size that it claims.
                archive.extractall(folder := self.new_folder(), members)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            RuntimeError,
            OSError,
            ValueError,
        ) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
            raise DownloadError(f"{path.name} can't be unzipped: {cause}.") from None
        return folder

    def _make_room(self, path: Path, size: int, files: int) -> None:
        if self._bytes + size > MOST_BYTES or self._files + files > MOST_FILES:
            limits = f"{MOST_BYTES // 10**6} MB or {MOST_FILES:,} files"
            raise DownloadError(
                f"{path.name} is too large: a download may unzip to at most {limits}."
            )
        self._bytes += size
        self._files += files

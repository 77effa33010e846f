"""Writing a file so that a failure, or Ctrl-C, leaves the old one whole and nothing stray."""

import errno
import os
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def check_writable(path: Path) -> None:
    """Raise the OSError that writing to `path` is bound to end in, before any long work."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, f"there is no folder {target.parent}", str(path))
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode  # Unlike exists(), this raises for an impossible name.
        if stat.S_ISDIR(mode):
            raise OSError(errno.EISDIR, "it is a folder", str(path))
        if not stat.S_ISREG(mode):
            raise OSError(errno.EINVAL, "it is not a plain file", str(path))
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "the file is read-only", str(path))
    if not os.access(target.parent, os.W_OK):
        raise OSError(errno.EACCES, "its folder is read-only", str(path))


def write(path: Path, pieces: Iterable[bytes]) -> None:
    """Fill a draft beside the file, and give it the file's name only once it is complete."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".life-turtle-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def describe(error: OSError) -> str:
    """A failure of this module's, in plain words."""
    return f"can't write {error.filename}: {error.strerror}"

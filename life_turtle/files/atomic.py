"""Writing a file so that a failure, or Ctrl-C, leaves the old one whole and nothing stray."""

import atexit
import errno
import os
import shutil
import signal
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..basics.words import shortened

_LONGEST_NAME = 255
_OPEN_ELSEWHERE = "it is open in another program; close it there, or choose another name"


def check_writable(path: Path) -> None:
    """Raise the OSError that writing to `path` is bound to end in, before any long work."""
    if len(path.name) > _LONGEST_NAME:
        raise OSError(errno.ENAMETOOLONG, "its name is too long", str(path))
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
        if sys.platform == "win32":
            _replace(target, target)  # This changes nothing, but fails just as the real one would.
    if not os.access(target.parent, os.W_OK):
        raise OSError(errno.EACCES, "its folder is read-only", str(path))


def write(path: Path, pieces: Iterable[bytes]) -> None:
    """Fill a draft beside the file, and give it the file's name only once it is complete."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".life-turtle-{os.urandom(6).hex()}.tmp")
    # The writing may be in a background thread, which Python abandons as it exits.
    remove_draft = atexit.register(lambda: _remove(draft))
    try:
        with _removed_if_killed(draft):
            with draft.open("xb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            _replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        _remove(draft)
        atexit.unregister(remove_draft)


def is_same_file(given: str | Path, path: Path) -> bool:
    """Through links too. A `given` of "-" is standard input."""
    with suppress(OSError, ValueError):
        return os.path.samestat(os.fstat(0) if given == "-" else Path(given).stat(), path.stat())
    return False


def _remove(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()


def write_text(path: Path, text: str) -> None:
    write(path, [text.encode(errors="replace")])


def write_new(path: Path, text: str) -> None:
    """Raises OSError, rather than replace anything."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError as error:
        raise OSError(error.errno, "it is there already; choose another name", str(path)) from None
    try:
        write_text(path, text)
    except BaseException:
        _remove(path)
        raise


def _replace(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError:
        if sys.platform == "win32":  # Which says only "Access denied".
            raise OSError(errno.EACCES, _OPEN_ELSEWHERE, str(target)) from None
        raise


@contextmanager
def _removed_if_killed(draft: Path) -> Iterator[None]:
    """These signals end Python without running any `finally`."""

    def remove_and_die(number: int, _: object) -> None:
        _remove(draft)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    with ExitStack() as cleanup:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:
                with suppress(ValueError):  # Only the main thread may set a handler.
                    signal.signal(number, remove_and_die)
                    cleanup.callback(signal.signal, number, signal.SIG_DFL)
        yield


def describe(error: OSError) -> str:
    """A failure of this module's, in plain words."""
    return f"can't write {shortened(str(error.filename), 200)}: {error.strerror}"

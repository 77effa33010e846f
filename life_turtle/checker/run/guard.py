"""Keeping a program from changing the machine by accident. It is no defense against malice.

Python announces what a program is about to do with "audit events". Whole families of those are
refused, except for the few that only look. So that a program can go on, the usual ways to write,
delete and launch do nothing instead, which is recorded as interference. In its own scratch folder
it may do as it likes.
"""

import builtins
import io
import os
import re
import shutil
import subprocess  # noqa: F401  Many libraries import it, which would fail once we guard.
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...basics.words import shortened
from .surroundings import Surroundings

# With the checker itself beside it, this fits in Gradescope's container of 768 MB.
MOST_BYTES = 640 * 2**20
_MOST_CPU_SECONDS = 40
# These only tidy the terminal.
_HARMLESS_COMMAND = re.compile(r"(cls|clear|color|title|mode|pause|printf|tput)\b|$")

_REFUSED = tuple("os. socket. subprocess. webbrowser. winreg. _winapi. syslog. pty.".split())
_ONLY_LOOKING = {
    *"os.listdir os.scandir os.walk os.fwalk os.chdir os.putenv os.unsetenv os.getxattr".split(),
    *"os.add_dll_directory socket.gethostname winreg.OpenKey winreg.OpenKey/result".split(),
    "winreg.QueryValue",
}
# These change the files that they name, and nothing else.
_ON_FILES = ("os.mkdir", "os.remove", "os.rename", "os.rmdir", "shutil.", "tempfile.")
# These write files, take over the terminal or start processes without announcing it.
_SILENT_MODULES = """
    readline _sqlite3 _dbm _gdbm _curses _multiprocessing _posixshmem _posixsubprocess
""".split()
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_INERT = {
    os: "remove unlink rmdir mkdir makedirs rename replace mkfifo mknod",
    shutil: "copy copy2 copyfile copytree move",
}


def install_guard(scratch: Path) -> None:
    """For the rest of this process's life."""
    _limit_memory()
    limit_cpu_time()
    scratch = scratch.resolve()
    tempfile.tempdir = str(scratch)
    for module, names in _INERT.items():
        for name in vars(module).keys() & names.split():
            vars(module)[name] = partial(_only_in, scratch, vars(module)[name])
    for module, name in [(os, "system"), (os, "startfile"), (shutil, "rmtree")]:
        vars(module)[name] = _skip
    if accessor := getattr(Path(), "_accessor", None):  # Python 3.10 keeps its own copies here.
        for name in {"mkdir", "unlink", "rmdir", "rename", "replace"}:
            setattr(accessor, name, getattr(os, name))
        accessor.open = partial(_open_harmlessly, scratch, open)
    for module in (os, shutil):
        vars(module)["get_terminal_size"] = lambda *_, **__: os.terminal_size((80, 24))
    vars(builtins)["open"] = vars(io)["open"] = partial(_open_harmlessly, scratch, open)
    vars(sys)["modules"].update(dict.fromkeys(_SILENT_MODULES))
    sys.addaudithook(partial(_refuse_changes, scratch))


def _skip(command: object = "", *_: object, **__: object) -> int:
    if not _HARMLESS_COMMAND.match(str(command)):
        Surroundings.current.interfere("we kept it from changing files or starting programs")
    return 0


def _are_inside(scratch: Path, values: tuple[Any, ...]) -> bool:
    paths = [os.fsdecode(each) for each in values if isinstance(each, str | bytes | os.PathLike)]
    return bool(paths) and all(Path(each).resolve().is_relative_to(scratch) for each in paths)


def _only_in(scratch: Path, action: Callable[..., Any], *values: Any, **options: Any) -> Any:
    return action(*values, **options) if _are_inside(scratch, values) else _skip(action)


def _open_harmlessly(
    scratch: Path, real_open: Any, file: Any, mode: str = "r", *rest: Any, **options: Any
) -> Any:
    if isinstance(file, int) or not set(mode) & set("wax+") or _are_inside(scratch, (file,)):
        return real_open(file, mode, *rest, **options)
    name = shortened(Path(os.fsdecode(file)).name)
    Surroundings.current.interfere(f"we discarded what it wrote to {name}")
    if "r" in mode:  # It may read the file, and then write to its own copy.
        with real_open(file, mode.replace("+", ""), *rest, **options) as real:
            return (io.BytesIO if "b" in mode else io.StringIO)(real.read())
    if "b" in mode:
        return real_open(os.devnull, "w+b")
    return real_open(os.devnull, "w+", encoding="utf-8")


def _refuse_changes(scratch: Path, event: str, details: tuple[Any, ...]) -> None:
    if event == "open":
        path, _, flags = details
        is_to_a_file = flags & _WRITING and not isinstance(path, int) and path != os.devnull
        is_allowed = not is_to_a_file or _are_inside(scratch, (path,))
    elif event.startswith(_ON_FILES):
        is_allowed = _are_inside(scratch, details)
    else:
        is_allowed = event in _ONLY_LOOKING or not event.startswith(_REFUSED)
    if not is_allowed:
        _skip(event)
        raise PermissionError("that is not allowed while a program is being checked")


def limit_cpu_time() -> None:
    """Counting from now. Nothing else can interrupt one huge calculation, such as 9**9**9."""
    _set_limit("RLIMIT_CPU", int(time.process_time()) + _MOST_CPU_SECONDS)


def _limit_memory() -> None:
    if sys.platform == "win32":
        _join_a_limited_job()
    _set_limit("RLIMIT_DATA", MOST_BYTES)
    _set_limit("RLIMIT_CORE", 0)


def _set_limit(name: str, most: int) -> None:
    if sys.platform != "win32":
        import resource

        kind = getattr(resource, name)
        with suppress(ValueError, OSError):  # It is lower already, or the system won't have it.
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def _join_a_limited_job() -> None:
    """Windows limits memory through a job object, and Python has no module for those."""
    import ctypes
    import struct

    kernel = vars(ctypes)["windll"].kernel32
    extended_limits, memory_of_each_process = 9, 0x100
    # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with its flags and its ProcessMemoryLimit.
    limits = struct.pack(
        "16xIPP4xP8x0q48xPPPP", memory_of_each_process, 0, 0, 0, MOST_BYTES, 0, 0, 0
    )
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    kernel.SetInformationJobObject(job, extended_limits, limits, len(limits))
    kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # -1 is this process.

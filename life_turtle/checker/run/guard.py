"""Keeping a program from changing the machine by accident. It is no defense against malice.

The usual ways to write, delete, wait or launch do nothing, so that the program can go on. Any other
way raises PermissionError.
"""

import builtins
import io
import os
import shutil
import sys
import time
from contextlib import suppress
from typing import Any

MOST_BYTES = 2 * 2**30
_MOST_CPU_SECONDS = 40

_REFUSED = (
    *("os.chflags", "os.chmod", "os.chown", "os.exec", "os.fork", "os.kill", "os.sync", "os.mkdir"),
    *("os.posix_spawn", "os.remove", "os.rename", "os.rmdir", "os.setxattr", "os.spawn"),
    *("os.startfile", "os.symlink", "os.system", "os.truncate", "os.utime", "shutil.", "socket."),
    *(
        "subprocess.",
        "webbrowser.",
        "winreg.Create",
        "winreg.Delete",
        "winreg.Set",
        "_winapi.Create",
    ),
)
_ALLOWED = ("socket.gethostname",)
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_INERT = {
    os: "system remove unlink rmdir mkdir makedirs rename replace startfile mkfifo mknod",
    shutil: "rmtree copy copy2 copyfile copytree move",
    time: "sleep",
}


def install_guard(*, limit_cpu: bool) -> None:
    """For the rest of this process's life."""
    _limit_resources(limit_cpu)
    for module, names in _INERT.items():
        vars(module).update(dict.fromkeys(names.split(), lambda *_, **__: 0))
    for module in (os, shutil):
        vars(module)["get_terminal_size"] = lambda *_, **__: os.terminal_size((80, 24))
    vars(builtins)["open"] = vars(io)["open"] = _open_without_writing
    # These open windows, or start processes, without any event that could be refused.
    vars(sys)["modules"].update(dict.fromkeys(["_tkinter", "_curses", "_multiprocessing", "_dbm"]))
    sys.addaudithook(_refuse_changes)


def _open_without_writing(
    file: Any, mode: str = "r", *rest: Any, _open: Any = open, **more: Any
) -> Any:
    if isinstance(file, int) or not set(mode) & set("wax+"):
        return _open(file, mode, *rest, **more)
    if "r" in mode:  # It may read the file, and then write to its own copy.
        with _open(file, mode.replace("+", ""), *rest, **more) as real:
            return (io.BytesIO if "b" in mode else io.StringIO)(real.read())
    return _open(os.devnull, "w+b") if "b" in mode else _open(os.devnull, "w+", encoding="utf-8")


def _refuse_changes(event: str, details: tuple[Any, ...]) -> None:
    if event == "open":
        path, _, flags = details
        is_refused = flags & _WRITING and not isinstance(path, int) and path != os.devnull
    elif event == "sqlite3.connect":
        is_refused = details[0] != ":memory:"
    else:
        is_refused = event.startswith(_REFUSED) and event not in _ALLOWED
    if is_refused:
        raise PermissionError(f"{event} is not allowed while a program is being checked")


def _limit_resources(limit_cpu: bool) -> None:
    if sys.platform == "win32":
        _join_a_limited_job()
        return
    import resource

    # The watchdog keeps the real time limit, but it can't interrupt one huge calculation.
    limits = {resource.RLIMIT_DATA: MOST_BYTES, resource.RLIMIT_CORE: 0}
    for kind, most in (
        limits | ({resource.RLIMIT_CPU: _MOST_CPU_SECONDS} if limit_cpu else {})
    ).items():
        with suppress(ValueError, OSError):  # It may be lower already.
            resource.setrlimit(kind, (most, most))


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

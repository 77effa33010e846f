"""Ctrl-C while Tk is in charge."""

import signal
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from ..basics.blame import their_last_line


@contextmanager
def noting_ctrl_c(noted: threading.Event) -> Iterator[None]:
    """Tk would print and swallow a KeyboardInterrupt, so only note that one is due."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    depth = len(traceback.extract_stack())

    def note(_: int, frame: FrameType | None) -> None:
        noted.set()
        if their_last_line(traceback.extract_stack(frame)[depth:]):
            raise KeyboardInterrupt  # A user's own step may never come back by itself.

    earlier = signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier or signal.default_int_handler)

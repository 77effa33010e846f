"""Sharing work out among processes. Unlike multiprocessing.Pool, it notices if one is killed."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

from ..basics.cores import ProcessEndedError, usable_cores

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


@contextmanager
def in_processes(
    work: Callable[[_Task], _Result], batches: Sequence[Sequence[_Task]]
) -> Iterator[Iterator[_Result]]:
    """Each result as it comes, in any order. Leaving the block ends all the processes."""
    processes, pipes = [], []
    try:
        for _ in range(min(usable_cores(), len(batches))):
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.Process(target=_serve, args=(work, theirs), daemon=True)
            process.start()
            theirs.close()  # Now the pipe closes as soon as the process ends.
            processes.append(process)
            pipes.append(ours)
        yield _results(pipes, list(reversed(batches)))
    finally:
        for process in processes:
            process.kill()
            process.join()


def _results(pipes: list[Any], waiting: list[Any]) -> Iterator[Any]:
    free, busy = list(pipes), list[Any]()
    try:
        while waiting or busy:
            while free and waiting:
                busy.append(pipe := free.pop())
                pipe.send(waiting.pop())
            free += wait(busy)
            for pipe in set(free) & set(busy):
                busy.remove(pipe)
                yield from pipe.recv()
    except (EOFError, OSError):
        raise ProcessEndedError("one of the processes was killed, or ran out of memory") from None


def _serve(work: Callable[[Any], Any], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with.
    parent = multiprocessing.parent_process()
    assert parent
    with suppress(EOFError, OSError, MemoryError):
        while parent.sentinel not in wait([pipe, parent.sentinel]):
            pipe.send([work(each) for each in pipe.recv()])

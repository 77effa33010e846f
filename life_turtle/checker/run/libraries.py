"""Real libraries, adjusted so that every run is the same, and nothing runs in the background."""

from __future__ import annotations

import itertools
import random
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any

from .stand_ins import StandIn, Surroundings

# Older NumPy had these, and many programs were written for it.
_OLD_NUMPY_NAMES = {"int": int, "float": float, "bool": bool, "str": str, "object": object}
_DRAWING_OF_OURS = ("show", "TurtleRenderer", "save", "check")
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_SECONDS_PER_READING = 0.25


def adjusted(module: ModuleType, world: Surroundings) -> Any:
    """What a program gets when it imports this module."""

    def read_clock() -> float:
        world.clock += _SECONDS_PER_READING
        return world.clock

    def sleep(seconds: float) -> None:
        world.contacts += 1

    changes: dict[str, Any]
    match module.__name__:
        case "numpy":
            vars(module).update(_OLD_NUMPY_NAMES | vars(module))
            _seed_numpy(module.random)
            return module
        case "random":
            changes = {"seed": lambda a=0: random.seed(a or 0), "SystemRandom": lambda: random}
            changes["Random"] = lambda x=0: random.Random(x or 0)
        case "time":
            changes = {"sleep": sleep, **dict.fromkeys(_CLOCKS, read_clock)}
        case "threading":
            changes = {"Thread": _Thread, "Timer": StandIn.of(world)}
        case "multiprocessing" | "multiprocessing.pool" | "multiprocessing.dummy":
            changes = {"Pool": _Pool, "ThreadPool": _Pool, "cpu_count": lambda: 2}
        case "concurrent":
            return SimpleNamespace(futures=adjusted(module.futures, world))
        case "concurrent.futures":
            changes = {"ProcessPoolExecutor": _Executor, "ThreadPoolExecutor": _Executor}
        case "life_turtle":
            kept = set(module.__all__).difference(_DRAWING_OF_OURS)
            changes = {name: getattr(module, name) for name in kept}
            changes |= dict.fromkeys(_DRAWING_OF_OURS, StandIn.of(world))
        case _:
            return module
    return SimpleNamespace(**vars(module) | changes)


def _seed_numpy(generators: Any) -> None:
    def with_a_seed(function: Any, seed: object = None) -> Any:
        return function(0 if seed is None else seed)

    for name in ("seed", "default_rng"):
        if not isinstance(function := getattr(generators, name), partial):
            setattr(generators, name, partial(with_a_seed, function))
    generators.seed()


class _Thread(threading.Thread):
    """Its work is done at once."""

    def start(self) -> None:
        self.run()

    def join(self, timeout: float | None = None) -> None:
        pass


class _Executor(Executor):
    """Its work is done at once."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def submit(self, function: Callable[..., Any], /, *values: Any, **options: Any) -> Future[Any]:
        done = Future[Any]()
        done.set_result(function(*values, **options))
        return done


class _Pool:
    """Its work is done at once, in this process."""

    def __init__(
        self, processes: object = None, initializer: Any = None, initargs: Iterable[Any] = ()
    ) -> None:
        if initializer:
            initializer(*initargs)

    def map(self, func: Any, iterable: Iterable[Any], chunksize: object = None) -> list[Any]:
        return list(map(func, iterable))

    def starmap(self, func: Any, iterable: Iterable[Any], chunksize: object = None) -> list[Any]:
        return list(itertools.starmap(func, iterable))

    def apply_async(self, func: Any, args: Iterable[Any] = ()) -> SimpleNamespace:
        result = func(*args)
        return SimpleNamespace(get=lambda timeout=None: result)

    def __enter__(self) -> _Pool:
        return self

    def close(self, *_: object) -> None:
        pass

    imap = imap_unordered = map
    join = terminate = __exit__ = close

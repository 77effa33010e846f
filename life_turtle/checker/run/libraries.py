"""Real libraries, adjusted so that every run is the same."""

import random
import time
from functools import partial
from types import ModuleType
from typing import Any

from .stand_ins import StandIn
from .surroundings import Surroundings

# Older NumPy had these, and many programs were written for it.
_OLD_NUMPY_NAMES = {"int": int, "float": float, "bool": bool, "str": str, "object": object}
_DRAWING_OF_OURS = ("show", "TurtleRenderer", "save", "check")
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_SECONDS_PER_READING = 0.25
OUR_CLOCK = "we made up the time on its clock"


def adjusted(module: ModuleType) -> ModuleType:
    """What a program gets when it imports this module."""
    changes: dict[str, Any]
    match module.__name__:
        case "numpy":
            vars(module).update(_OLD_NUMPY_NAMES | vars(module))
            _seed_numpy(module.random)
            return module
        case "random":
            changes = {"Random": _Random, "SystemRandom": _Random}
            changes["seed"] = lambda a=None, version=2: random.seed(a or 0, version)
        case "time":
            changes = {"sleep": _sleep, **dict.fromkeys(_CLOCKS, _read_clock)}
        case "life_turtle":
            kept = set(module.__all__).difference(_DRAWING_OF_OURS)
            changes = {name: getattr(module, name) for name in kept}
            changes |= dict.fromkeys(_DRAWING_OF_OURS, StandIn.of("life_turtle's window"))
        case _:
            return module
    copy = ModuleType(module.__name__)
    vars(copy).update(vars(module) | changes)
    return copy


def _read_clock() -> float:
    surroundings = Surroundings.current
    surroundings.interfere(OUR_CLOCK)
    surroundings.clock += _SECONDS_PER_READING
    return surroundings.clock


def _sleep(seconds: float, /) -> None:
    time.sleep(seconds * 0 if not isinstance(seconds, StandIn) else 0)  # It refuses a text.
    Surroundings.current.moment += 1


def _seed_numpy(generators: Any) -> None:
    def with_a_seed(function: Any, seed: object = None) -> Any:
        return function(0 if seed is None else seed)

    for name in ("seed", "default_rng"):
        if not isinstance(function := getattr(generators, name), partial):
            setattr(generators, name, partial(with_a_seed, function))
    generators.seed()


class _Random(random.Random):
    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(a or 0, version)

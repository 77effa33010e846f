"""Conway's Game of Life in turtle graphics.

The names in `__all__`, and their members without a leading underscore, are public and stable.
Everything else, submodules included, is private to the package.
"""

import sys
from importlib import import_module

from . import old_pickles

# As in `typing`, which is not imported here: `__main__` first has to put the path in order.
TYPE_CHECKING = False

__version__ = "1.5.0"
__all__ = [
    "Board",
    "Pattern",
    "PatternError",
    "Plane",
    "Rule",
    "TurtleRenderer",
    "check",
    "load",
    "loads",
    "save",
    "show",
]

_HOMES = {
    "Board": ".api.board",
    "Pattern": ".engine.pattern",
    "PatternError": ".files.source",
    "Plane": ".api.plane",
    "Rule": ".rules.rule",
    "TurtleRenderer": ".api.renderer",
    "check": ".checker.function",
    "load": ".files.reading",
    "loads": ".files.reading",
    "save": ".files.saving",
    "show": ".api.showing",
    # Public calls return these. They are here only so that pickles can name them.
    "Fate": ".analysis.fate",
    "Found": ".analysis.objects.census",
    "Report": ".checker.function",
}

sys.modules.update({f"{__name__}.{name}": old_pickles for name in old_pickles.MODULES})
sys.modules[__name__].__class__ = old_pickles.Package

if TYPE_CHECKING:
    from .api.board import Board
    from .api.plane import Plane
    from .api.renderer import TurtleRenderer
    from .api.showing import show
    from .checker.function import check
    from .engine.pattern import Pattern
    from .files.reading import load, loads
    from .files.saving import save
    from .files.source import PatternError
    from .rules.rule import Rule
else:
    # Names load on first use, so that `__main__` is catching Ctrl-C before any slow import runs.
    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

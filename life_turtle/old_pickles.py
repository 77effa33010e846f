"""Stands in for the modules that earlier releases' pickles name, and that no longer exist."""

from importlib import import_module

MODULES = (
    "plane rule basics.rule snapshot bitgrid pattern fate patterns.source learn.checking".split()
)
_NOW_IN = {
    **dict.fromkeys(["Plane", "Rule", "Pattern", "Fate", "PatternError", "Report"], "life_turtle"),
    **dict.fromkeys(["Credit", "Home"], "life_turtle.engine.pattern"),
}


class Snapshot:
    """A cache of release 1.0, which the board throws away as it is loaded."""


BitGrid = Snapshot


def __getattr__(name: str) -> object:
    if name not in _NOW_IN:
        raise AttributeError(name)
    return getattr(import_module(_NOW_IN[name]), name)

"""Stands in for the modules that earlier releases' pickles name, and that no longer exist."""

from importlib import import_module
from types import ModuleType

MODULES = """
    plane rule basics.rule snapshot bitgrid pattern fate patterns.source learn.checking
""".split()
_NOW_IN = {
    **dict.fromkeys(["Plane", "Rule", "Pattern", "Fate", "PatternError", "Report"], "life_turtle"),
    **dict.fromkeys(["Credit", "Home"], "life_turtle.engine.pattern"),
}


class Snapshot:
    """A cache of release 1.0, which the board throws away as it is loaded."""


BitGrid = Snapshot


class Package(ModuleType):
    """Releases 1.0 and 1.1 pickled `life_turtle.board.Board`, which is now the core's class.

    The core knows nothing of pickles. So as Python adds it to the package, it is given a hook.
    """

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name == "board" and (board := getattr(value, "Board", None)):
            board.__setstate__ = _unpickle_board


def _unpickle_board(board: object, state: dict[str, object]) -> None:
    if "_rule" not in state:  # It really is one of the core's.
        vars(board).update(state)
        return
    public = import_module("life_turtle").Board
    board.__class__ = public
    public.__setstate__(board, state)


def __getattr__(name: str) -> object:
    if name not in _NOW_IN:
        raise AttributeError(name)
    return getattr(import_module(_NOW_IN[name]), name)

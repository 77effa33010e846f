"""The classes that a Board pickled by release 1.0 names, in modules that no longer exist."""

MODULES = ("rule", "snapshot", "bitgrid")


class Snapshot:
    """A cache, which the board throws away as it is loaded."""


BitGrid = Snapshot


def __getattr__(name: str) -> type:
    if name != "Rule":
        raise AttributeError(name)
    from .basics.rule import Rule

    return Rule

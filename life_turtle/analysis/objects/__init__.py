"""What the objects in a generation are. Start with census.py."""

from importlib import import_module


def __getattr__(name: str) -> object:
    """Release 1.1's pickles look for `Found` here."""
    if name != "Found":
        raise AttributeError(name)
    return import_module(".census", __name__).Found

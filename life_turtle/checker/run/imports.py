"""The `import` that a program gets: its own files, stand-ins for displays, and the real rest."""

from __future__ import annotations

import ast
import builtins
import sys
import threading
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from .stand_ins import DISPLAY, StandIn

# Packages that draw, make sound, wait for a person or start processes. Numba is only slow to start.
_NEVER_IMPORTED = {
    *"turtle tkinter Tkinter customtkinter graphics freegames pygame pgzrun pyglet pyxel".split(),
    *"arcade p5 py5 kivy wx gi PyQt5 PyQt6 PySide2 PySide6 pyqtgraph PySimpleGUI OpenGL".split(),
    *"matplotlib pylab seaborn plotly cv2 imageio IPython ipywidgets streamlit numba".split(),
    *"curses termios tty msvcrt winsound keyboard pynput webbrowser subprocess".split(),
}
_DRAWING_OF_OURS = ("show", "TurtleRenderer", "save", "check")
# Older NumPy had these, and many programs were written for it.
_OLD_NUMPY_NAMES = {"int": int, "float": float, "bool": bool, "str": str, "object": object}


class Importer:
    def __init__(self, folder: Path, run_file: Callable[[Path, ModuleType], None]) -> None:
        self._folder, self._run_file = folder, run_file
        self._own: dict[str, Any] = {}
        self.trees: dict[str, ast.Module] = {}
        self.missing: list[str] = []

    def __call__(
        self, name: str, home: Any = None, _: Any = None, wanted: Any = (), level: int = 0
    ) -> Any:
        wanted, home = wanted or (), home or {}
        if level:
            package = home.get("__package__") or ""
            name = ".".join(filter(None, [package.rsplit(".", level - 1)[0], name]))
        module = self._import(name, wanted, home)
        if isinstance(module, StandIn) and "*" in wanted:
            undefined = _undefined_names(self.trees[home["__name__"]]) - home.keys()
            return SimpleNamespace(**{each: _member(name, module, each) for each in undefined})
        top = name.partition(".")[0]
        return module if wanted or top == name else self._import(top, (), home)

    def _import(self, name: str, wanted: Sequence[str], home: Any) -> Any:
        top = name.partition(".")[0]
        if top in _NEVER_IMPORTED:
            return StandIn.of(DISPLAY)
        # A classmate's file called random.py must not take the place of Python's.
        is_standard = top in sys.stdlib_module_names or top == "life_turtle"
        if self._has_file(top) and not (is_standard and _provides(name, wanted)):
            return self._own_module(name, wanted)
        try:
            builtins.__import__(name, fromlist=wanted)
        except Exception:
            if _is_optional(self.trees.get(home.get("__name__")), name):
                raise
            return self._stand_in_for(name)
        return _adjusted(sys.modules[name])

    def _has_file(self, name: str) -> bool:
        path = self._folder.joinpath(*name.split("."))
        return path.with_suffix(".py").is_file() or (path.is_dir() and any(path.glob("*.py")))

    def _own_module(self, name: str, wanted: Sequence[str] = ()) -> Any:
        if name not in self._own:
            if name and not self._has_file(name):
                return self._stand_in_for(name)
            path, (package, _, last) = self._folder.joinpath(*name.split(".")), name.rpartition(".")
            module = self._own[name] = ModuleType(name)
            is_file = bool(name) and path.with_suffix(".py").is_file()
            module.__package__ = package if is_file else name
            if package:
                setattr(self._own_module(package), last, module)
            if (file := path.with_suffix(".py") if is_file else path / "__init__.py").is_file():
                self._run_file(file, module)
        for inner in (f"{name}.{each}".lstrip(".") for each in wanted):
            if self._has_file(inner):
                vars(self._own[name]).setdefault(inner.rpartition(".")[2], self._own_module(inner))
        return self._own[name]

    def _stand_in_for(self, name: str) -> StandIn:
        self.missing.append(name)
        return StandIn.of(f"the module {name}")


def _provides(name: str, wanted: Sequence[str]) -> bool:
    try:
        return all(each == "*" or hasattr(import_module(name), each) for each in wanted)
    except ImportError:
        return False


def _member(name: str, module: StandIn, member: str) -> Any:
    """`from pylab import *` brings NumPy along with the display."""
    return getattr(
        import_module("numpy") if name == "pylab" else 0, member, getattr(module, member)
    )


def _adjusted(module: ModuleType) -> Any:
    if module.__name__ == "numpy":
        vars(module).update(_OLD_NUMPY_NAMES | vars(module))
    if module.__name__ == "life_turtle":
        kept = {
            name: getattr(module, name) for name in module.__all__ if name not in _DRAWING_OF_OURS
        }
        return SimpleNamespace(**kept, **dict.fromkeys(_DRAWING_OF_OURS, StandIn()))
    if module.__name__ == "threading":
        return SimpleNamespace(**vars(module) | {"Thread": _Thread, "Timer": StandIn()})
    return module


class _Thread(threading.Thread):
    """Its work is done at once, so that none goes on behind an experiment's back."""

    def start(self) -> None:
        self.run()

    def join(self, timeout: float | None = None) -> None:
        pass


def _is_optional(tree: ast.Module | None, name: str) -> bool:
    """Whether it is imported inside a `try`, by a program that is ready to do without it."""
    attempts = [node for node in ast.walk(tree) if isinstance(node, ast.Try)] if tree else []
    for statement in (each for node in attempts for each in node.body):
        if isinstance(statement, ast.Import) and name in (each.name for each in statement.names):
            return True
        if isinstance(statement, ast.ImportFrom) and statement.module == name:
            return True
    return tree is None


def _undefined_names(tree: ast.Module) -> set[str]:
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return {name for name in used if not (name.startswith("_") or hasattr(builtins, name))}

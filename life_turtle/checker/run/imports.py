"""The `import` that a program gets: its own files, stand-ins for displays, and the real rest."""

import ast
import builtins
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

from . import tk
from .libraries import adjusted
from .source import Source, read_source
from .stand_ins import StandIn

# Packages that draw, make sound, wait for a person or start processes. Numba is only slow to start.
_DISPLAYS = {
    *"tkinter Tkinter customtkinter graphics freegames pygame pgzrun pyglet pyxel".split(),
    *"arcade p5 py5 kivy wx gi PyQt5 PyQt6 PySide2 PySide6 pyqtgraph PySimpleGUI OpenGL".split(),
    *"matplotlib seaborn plotly cv2 imageio IPython ipywidgets streamlit numba".split(),
    *"curses termios tty msvcrt winsound keyboard pynput webbrowser subprocess readline".split(),
}
# A file with one of these names is far more likely to be a classmate's than a helper.
WELL_KNOWN = {"numpy", "scipy", "pandas", "PIL", "life_turtle", "pygame", "matplotlib"}
# What `from pygame import *` can bring: constants, classes, and these modules and functions.
_IN_PYGAME = re.compile(
    r"[A-Z]\w+|display|draw|event|font|image|key|mouse|time|init|quit|mixer|sprite|surfarray"
    r"|transform|color|rect|surface|math|cursors|joystick|error"
)


class Importer:
    def __init__(
        self,
        main: Source,
        trees: dict[str, ast.Module],
        run_file: Callable[[Source, ModuleType], None],
        make_turtle: Callable[[], Any],
    ) -> None:
        self._folder, self._trees = main.path.parent, trees
        self._run_file, self._make_turtle = run_file, make_turtle
        self._imported: dict[str, Any] = {}
        # The modules that this machine lacks.
        self.missing: list[str] = []

    def __call__(
        self, name: str, home: Any = None, _: Any = None, wanted: Any = (), level: int = 0
    ) -> Any:
        wanted, home = wanted or (), home or {}
        if level:
            package = home.get("__package__") or ""
            name = ".".join(filter(None, [package.rsplit(".", level - 1)[0], name]))
        module = self._import(name, wanted)
        if isinstance(module, StandIn) and "*" in wanted:
            undefined = _undefined_names(self._trees[home["__name__"]]) - home.keys()
            return SimpleNamespace(**self._star_import(name, module, sorted(undefined)))
        top = name.partition(".")[0]
        return module if wanted or top == name else self._import(top, ())

    def _import(self, name: str, wanted: Sequence[str]) -> Any:
        top = name.partition(".")[0]
        if top in _DISPLAYS:
            return StandIn.of(known=tk.TKINTER if name == "tkinter" else None)
        if top in ("multiprocessing", "concurrent", "threading", "asyncio"):  # Runs would differ.
            return StandIn.of(f"the module {top}")
        if name == "turtle":
            if name not in self._imported:
                self._imported[name] = self._make_turtle()
            return self._imported[name]
        # A classmate's file called random.py must not take the place of Python's.
        is_theirs = not name or (self._has_file(top) and top not in WELL_KNOWN)
        if is_theirs and not (top in sys.stdlib_module_names and _provides(name, wanted)):
            return self._own_module(name, wanted)
        try:
            builtins.__import__(name, fromlist=wanted)
        except Exception:
            return self._stand_in_for(name)
        return adjusted(sys.modules[name])

    def _has_file(self, name: str) -> bool:
        path = self._folder.joinpath(*name.split("."))
        return path.with_suffix(".py").is_file() or (path.is_dir() and any(path.glob("*.py")))

    def _own_module(self, name: str, wanted: Sequence[str] = ()) -> Any:
        if name not in self._imported:
            if name and not self._has_file(name):
                return self._stand_in_for(name)
            path, (package, _, last) = self._folder.joinpath(*name.split(".")), name.rpartition(".")
            module = self._imported[name] = ModuleType(name)
            is_file = bool(name) and path.with_suffix(".py").is_file()
            module.__package__ = package if is_file else name
            if package:
                setattr(self._own_module(package), last, module)
            if (file := path.with_suffix(".py") if is_file else path / "__init__.py").is_file():
                self._run_file(read_source(file)._replace(is_helper=True), module)
        members = vars(self._imported[name])
        for inner in (f"{name}.{each}".lstrip(".") for each in wanted):
            if self._has_file(inner):
                members.setdefault(inner.rpartition(".")[2], self._own_module(inner))
        return self._imported[name]

    def _stand_in_for(self, name: str) -> Any:
        self.missing.append(name)
        return StandIn.of(f"the module {name}, which isn't here")

    def _star_import(self, name: str, module: StandIn, names: list[str]) -> dict[str, Any]:
        """Of the names that the program uses, those that such a module could have."""
        if name.startswith("pygame"):
            names = list(filter(_IN_PYGAME.fullmatch, names))
        return {each: getattr(module, each) for each in names if hasattr(module, each)}


def _provides(name: str, wanted: Sequence[str]) -> bool:
    return all(each == "*" or hasattr(import_module(name), each) for each in wanted)


def _undefined_names(tree: ast.Module) -> set[str]:
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return {name for name in used if not (name.startswith("_") or hasattr(builtins, name))}

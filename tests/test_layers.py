"""The shape of the package: which way imports point, and who may use what."""

import ast
import graphlib
import sys

import pytest

from .commands import PROJECT

PACKAGE = PROJECT / "life_turtle"
LAYERS = """
    __main__ cli api.showing features experiments classroom checker window play api.renderer screen
    files pictures api.world api.plane api.board analysis engine rules old_pickles basics
    loop renderer board defaults
"""
WINDOWS = ("window", "loop", "renderer", "api.renderer", "screen")
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
    for path in PACKAGE.rglob("*.py")
    if path.name != "__init__.py"
}


def imports_of(module):
    """Dotted names: ours without the package's name, and others behind a "!"."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.Import):
            yield from (f"!{alias.name}" for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            home = module.split(".")[: -node.level] if node.level else []
            path = [*home, *filter(None, [node.module])]
            yield from ("!" * (not node.level) + ".".join([*path, a.name]) for a in node.names)


def layer_of(name):
    """Each file in api/ is a layer of its own."""
    return ".".join(name.split(".")[: 2 if name.startswith("api.") else 1])


@pytest.mark.parametrize("module", MODULES)
def test_imports_point_down_and_take_no_private_names(module):
    below = LAYERS.split()[LAYERS.split().index(layer_of(module)) :]
    for name in set(imports_of(module)) - {"__version__"}:
        name = name.removeprefix("!life_turtle.")  # As a file that can be run by itself has to.
        if name.startswith("!"):
            assert layer_of(name[1:]) in sys.stdlib_module_names
            assert layer_of(name) not in ("!tkinter", "!turtle") or layer_of(module) in WINDOWS
        else:
            assert layer_of(name) in below
            assert "._" not in name


def test_there_are_no_import_cycles():
    def ours(module):
        names = set(imports_of(module))
        return (names | {name.rpartition(".")[0] for name in names}) & MODULES.keys()

    order = list(graphlib.TopologicalSorter({each: ours(each) for each in MODULES}).static_order())
    assert sorted(order) == sorted(MODULES)


def test_only_the_engine_knows_the_bits():
    for module, tree in MODULES.items():
        used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        assert layer_of(module) == "engine" or not used & {"bits", "with_bits", "everywhere"}, (
            module
        )


def test_the_plain_app_loads_no_extras(launch):
    app = launch("--interval 60")
    app.expect("board.generation > 2", True)
    loaded = {
        name.split(".")[1] for name in app.ask("modules()") if name.startswith("life_turtle.")
    }
    assert {"board", "renderer"} <= loaded
    assert not loaded & {"checker", "classroom", "experiments"}

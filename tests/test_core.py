"""The four files that everything is built on, and what the package does when they are edited."""

import ast
import shutil
import sys

import pytest
from hypothesis import given

import life_turtle
from life_turtle import board as core
from life_turtle import renderer as core_renderer
from life_turtle.basics import core_files

from . import naive
from .commands import PROJECT, python


@pytest.mark.parametrize("path", core_files.CORE_FILES, ids=lambda path: path.name)
def test_the_core_is_plain_and_stands_alone(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert (node.level, node.module in ("defaults", "board", "renderer")) == (1, True)
        elif isinstance(node, ast.Import):
            assert {each.name for each in node.names} <= sys.stdlib_module_names
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            assert not node.decorator_list
            assert node.name == "__init__" or not node.name.startswith("_")
        assert not isinstance(node, ast.Raise | ast.Assert | ast.Try)


def test_the_checksums_are_those_of_the_files():
    """After a change to the core, copy the new ones from this failure into core_files.py."""
    assert list(map(core_files.checksum_of, core_files.CORE_FILES)) == core_files._CHECKSUMS


def test_the_public_classes_are_built_on_it():
    assert life_turtle.Board.__bases__ == (core.Board,)
    assert life_turtle.TurtleRenderer.__bases__ == (core_renderer.TurtleRenderer,)


@pytest.mark.parametrize("way", ["core", "with_the_core", "with_the_engine", "cell_by_cell"])
@given(naive.boards(side=9))
def test_the_core_and_each_shortcut_play_the_same_game(way, drawn):
    kind = core.Board if way == "core" else life_turtle.Board
    board = kind(drawn.width, drawn.height)
    board.cells = kept = [list(row) for row in drawn.cells]
    board.step() if way == "core" else getattr(board, f"_step_{way}")(1)
    assert board.cells == naive.step(drawn.cells, "B3/S23", False)
    assert (kept, board.generation) == (drawn.cells, 1)
    assert len({id(row) for row in kept + board.cells}) == 2 * board.height


def test_with_no_flags_the_app_runs_every_function_of_the_board_and_the_renderer(display):
    script = """if True:
        import sys, turtle
        from life_turtle.__main__ import main
        from life_turtle.window.app import App

        called, tick = set(), App.tick
        App.tick = lambda app: (tick(app), app.window.root.quit())
        sys.setprofile(lambda frame, *_: called.add(frame.f_code))
        main()
        sys.setprofile(None)
        from life_turtle import board, renderer

        names = vars(board) | {f"b.{k}": v for k, v in vars(board.Board).items()}
        names |= vars(renderer.TurtleRenderer)
        codes = {name: each.__code__ for name, each in names.items() if hasattr(each, "__code__")}
        codes = {n: c for n, c in codes.items() if "old_pickles" not in c.co_filename}
        print(len(codes), [name for name, code in codes.items() if code not in called])
    """
    assert python("-c", script, env=display).stdout == "11 []\n"


@pytest.mark.parametrize("start", [["-m", "life_turtle.loop"], ["life_turtle/__main__.py"]])
def test_the_core_alone_and_an_editors_run_button_open_a_window(display, tmp_path, start):
    (tmp_path / "sitecustomize.py").write_text(
        "import tkinter, turtle\n"
        "def look(*_): print(sum(len(each.stampItems) for each in turtle.turtles()) > 200)\n"
        "tkinter.Misc.mainloop = turtle.TurtleScreen.mainloop = look"
    )
    result = python(*start, env=display | {"PYTHONPATH": str(tmp_path)}, cwd=PROJECT)
    assert (result.returncode, result.stdout, result.stderr) == (0, "True\n", "")


@pytest.fixture
def edit(tmp_path):
    """Changes a clone in `tmp_path`, which Python then finds first."""
    shutil.copytree(
        PROJECT / "life_turtle", tmp_path / "life_turtle", ignore=shutil.ignore_patterns("manual")
    )

    def change(name, old, new):
        path = tmp_path / "life_turtle" / name
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")

    return change


def test_the_app_follows_the_cores_settings_and_says_that_it_was_edited(display, tmp_path, edit):
    edit("board.py", "    return neighbors == 3\n", "    return neighbors in (3, 6)\n")
    for old, new in [("50 ", "20 "), ("1 / 7", "1"), ("200", "300"), ("black", "red")]:
        edit("defaults.py", old, new)
    script = """if True:
        from life_turtle.__main__ import main
        from life_turtle.window.app import App

        def run(app):
            app.renderer.draw()
            now, life = app.view.session.snapshot, app.renderer.lifeturtle
            print(now.population, now.rule, app.timer.interval, life.fillcolor())
            print(*(note.text for note in app.layout.side_panel.notes))

        App.run = run
        main()
    """
    result = python("-c", script, env=display | {"PYTHONPATH": str(tmp_path)}, cwd=tmp_path)
    assert result.stdout.startswith("400 B36/S23 300 (1.0, 0.0, 0.0)\n")
    for said in (result.stdout, result.stderr):
        assert said.count("You have changed defaults.py, board.py") == 1
        assert "-m life_turtle.loop" in said and "--copy my_life.py" in said


def test_an_error_in_an_edited_core_shows_its_file_and_line(display, tmp_path, edit):
    edit("board.py", "self.cells = next_cells", "self.cells = next_cell")
    lines = (tmp_path / "life_turtle" / "board.py").read_text("utf-8").splitlines()
    script = """if True:
        from life_turtle.__main__ import main
        from life_turtle.window.app import App

        App.run = lambda app: (app.view.session.step(), print(app.view.session.problem))
        main()
    """
    result = python("-c", script, env=display | {"PYTHONPATH": str(tmp_path)}, cwd=tmp_path)
    number = lines.index("        self.cells = next_cell") + 1
    assert f"board.py, line {number}: NameError" in result.stdout

"""The core as one file, and the twelve things to try with it."""

import ast
import re
from types import SimpleNamespace

import pytest

from life_turtle import Board
from life_turtle.classroom.own_copy import DOCSTRING, copy_text
from life_turtle.features.own_copy import OwnCopy

from . import exercises
from .commands import PROJECT, environment, python

BLINKER = "start((5, 4), (5, 5), (5, 6))"
# For each exercise, something to do with its answer, and what that should print.
PROOFS = {
    1: (
        "start((0, 0), (0, 1), (1, 0), (1, 1)); ticks(); x, y = renderer.position_of(0, 0)\n"
        "print(color_at(x, y), renderer.lifeturtle.shape())",
        "008000 circle",
    ),
    2: ("print(board.width, board.height, timers[0][1], renderer.cell_size)", "75 75 20 8.0"),
    3: (
        "start(*((r, c) for r in (4, 6) for c in (4, 5, 6))); ticks(); print((5, 5) in cells())",
        "True",
    ),
    4: ("ticks(4); print(cells())", "[(2, 3), (3, 4), (4, 2), (4, 3), (4, 4)]"),
    5: ("start((0, 49), (0, 0), (0, 1)); ticks(); print(cells())", "[(0, 0), (1, 0), (49, 0)]"),
    6: (f"{BLINKER}; ticks(); print(cells())", "[(5, 5)]"),
    7: (
        "ticks(3); texts = (e for e in canvas.find_all() if canvas.type(e) == 'text')\n"
        "top = canvas.canvasy(0)\n"
        "print([(canvas.itemcget(e, 'text'), canvas.bbox(e)[1] > top) for e in texts])",
        "[('Generation 3', True)]",
    ),
    8: (
        "start((0, 0), (0, 1), (1, 0)); ticks(9); print(canvas.winfo_toplevel().title(), timers)",
        "Still since generation 1 []",
    ),
    9: (f"{BLINKER}; ticks(4); print(color_of(5, 5), color_of(5, 4))", "000080 ffa500"),
    10: (
        "start(); send('<KeyRelease-space>'); ticks(3)\n"
        "for x, y in [renderer.position_of(2, 7), (-305, 0)]: send('<Button-1>', x, y)\n"
        "print(board.generation, cells(), color_of(2, 7)); send('<KeyRelease-space>'); ticks()\n"
        "print(board.generation)",
        "0 [(2, 7)] 000000\n1",
    ),
    11: ("start(); ticks(); print(0 < len(cells()) < 20)", "True"),
    12: (
        f"{BLINKER}; ticks(); print(cells(2), color_of(5, 4)); ticks(); print(cells(), cells(2))",
        "[(5, 4), (5, 6)] ff6347\n[(5, 5)] [(4, 5), (6, 5)]",
    ),
}


def drive(display, tmp_path, text, code):
    """With no way to import the package."""
    (tmp_path / "my_life.py").write_text(text, "utf-8")
    driver, env = PROJECT / "tests" / "driven_copy.py", display | {"PYTHONPATH": ""}
    result = python(driver, "my_life.py", code, env=env, cwd=tmp_path)
    assert result.stderr == ""
    return result.stdout.strip()


def test_it_is_short_and_reads_as_one_piece():
    tree = ast.parse(text := copy_text())
    kinds = [type(node).__name__ for node in tree.body]
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert len(text.splitlines()) <= 150
    assert kinds[:5] == ["Expr", "Import", "Import", "Import", "Assign"]
    assert (kinds.count("Expr"), len(imports), "life_turtle" in text) == (1, 3, False)


def test_it_fits_a_small_screen_and_draws_the_board(display, tmp_path):
    """On Windows, a title bar takes 31 pixels, and the task bar 48."""
    code = (
        f"{BLINKER}; ticks(); root, near = canvas.winfo_toplevel(), range(-2, 3)\n"
        "print(color_of(4, 5), color_of(5, 4), \\\n"
        "  min(color_at(300 + n, 6) for n in near), min(color_at(6, n - 300) for n in near))\n"
        "print(root.winfo_y() > 0, root.winfo_y() + 31 + root.winfo_height() < 768 - 48)"
    )
    assert drive(display, tmp_path, copy_text(), code) == "000000 ffffff bebebe bebebe\nTrue True"


@pytest.mark.parametrize("is_in_an_editor", [True, False])
@pytest.mark.parametrize(
    "method", ["turtle.TurtleScreen.ontimer", "my_life.Board.step"], ids=["between", "during"]
)
@pytest.mark.sweep
def test_it_closes_with_no_traceback_between_ticks_or_during_one(
    display, tmp_path, method, is_in_an_editor
):
    (tmp_path / "my_life.py").write_text(copy_text(), "utf-8")
    script = f"""if True:
        import turtle, my_life
        method, tk = {method}, turtle.getcanvas().tk
        close = "after idle [wm protocol . WM_DELETE_WINDOW]"
        {method} = lambda *given: (method(*given), tk.eval(close))
        my_life.main()
        if {is_in_an_editor}:  # Python runs on there, and so does any timer that is left.
            tk.eval(f"after {{2 * my_life.INTERVAL}} set over 1; vwait over")
    """
    result = python("-c", script, env=display, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_flag_writes_a_board_that_needs_no_window_and_never_replaces_a_file(tmp_path):
    assert python("-m", "life_turtle", "--copy", "my_life.py", cwd=tmp_path).returncode == 0
    script = (
        "from my_life import Board; b = Board(9, 7); b.randomize(0.4, 1); b.step(); print(b.cells)"
    )
    result = python("-c", script, env=environment(DISPLAY=None, PYTHONPATH=None), cwd=tmp_path)
    (board := Board.random(9, 7, density=0.4, seed=1)).step()
    assert result.stdout == f"{board.cells}\n"
    (tmp_path / "my_life.py").write_text("mine")
    again = python("-m", "life_turtle", "--copy", "my_life.py", cwd=tmp_path)
    assert (again.returncode != 0, "my_life.py" in again.stderr) == (True, True)
    assert (tmp_path / "my_life.py").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "cause"), [("turtle.py", "would hide"), ("life", "name the file")]
)
def test_a_name_that_would_not_run_is_refused(tmp_path, name, cause):
    assert cause in python("-m", "life_turtle", "--copy", name, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("is_canceled", [False, True])
def test_the_learn_menu_has_it_too(tmp_path, is_canceled):
    written = []
    dialogs = SimpleNamespace(
        pick_new_file=lambda kinds, name: None if is_canceled else tmp_path / name,
        write_text=lambda path, text, _: written.append((path.name, text)),
    )
    (command,) = OwnCopy(None, dialogs).menu()
    command.action()
    assert written == ([] if is_canceled else [("my_life.py", copy_text())])


@pytest.mark.parametrize("number", range(1, 13))
def test_each_answer_is_short_and_works(display, tmp_path, number):
    section, (code, expected) = exercises.SECTIONS[number], PROOFS[number]
    added = [line for diff in exercises.diffs(number) for line in diff if re.match(r"\+.", line)]
    assert len(added) <= 10
    assert f"{number}. {section.splitlines()[0]}" in DOCSTRING
    assert "Hint: " in section and f"](exercises/{number:02}.png)" in section
    assert drive(display, tmp_path, exercises.answered(number), code) == expected

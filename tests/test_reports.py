"""A report holds facts, and no stories."""

import shlex

import pytest

from life_turtle.checker.run.notebooks import as_python

from .marking import life, report_on
from .programs import BEYOND_REACH, HOMEWORK, SOUP, TUTORIAL, WRONG

# It plays on an endless plane, so its board grows and shrinks.
GROWS = (
    HOMEWORK.replace("def next_generation(", "def inner(")
    + """
def next_generation(cells):
    blank = [0] * (len(cells[0]) + 2)
    new = inner([blank, *([0, *row, 0] for row in cells), blank])
    return [row for row in new if any(row)] or [[0]]
"""
)


@pytest.mark.parametrize(
    ("source", "spec", "command"),
    [
        (GROWS, "mine.py:next_generation", "--step mine.py:next_g"),
        (BEYOND_REACH["flat_list"].replace("tick", "go"), "mine.py", "--check mine.py:go"),
        (BEYOND_REACH["flat_list"], "mine.py:tick", '--check mine.py --using "tick(cells)"'),
        ("print(1)", "mine.py", "python mine.py"),
    ],
)
@pytest.mark.sweep
def test_unchecked_ends_in_one_command_to_try(tmp_path, source, spec, command):
    words = report_on(tmp_path, source, "--edges", "clipped", spec=spec)[1]
    assert words.startswith(f"{spec}: unchecked: we couldn't tell whether it is right.")
    suggested = words.partition(" try: ")[2]
    assert command in suggested
    assert "Hint" not in words and "may be" not in words
    if "--check" in suggested:
        assert life(tmp_path, *shlex.split(suggested)[3:]).stderr == ""


def test_a_crash_after_an_answer_of_ours_has_its_condition_and_no_hint(tmp_path):
    words = report_on(tmp_path, f"{HOMEWORK}{SOUP}grid[int(input())][0] = 1\n")[1]
    assert "unchecked" in words and "IndexError" in words
    assert 'That may be because we typed "12" when it asked.' in words
    assert "Hint" not in words and "line 23: " not in words


def test_a_program_of_one_size_is_not_right_for_any_size(tmp_path):
    code, words = report_on(tmp_path, TUTORIAL, "--size", "any")
    assert (code, "unchecked" in words, "couldn't try it on any other size" in words) == (
        1,
        True,
        True,
    )


def test_the_line_that_is_faulty_on_its_face_is_the_one_named(tmp_path):
    text = HOMEWORK.replace(
        "new[r][c] = 1\n", "new[r][c] == 1\n            else:\n                new[r][c] = 0\n"
    )
    assert "Look at line 19. A small change" in report_on(tmp_path, text)[1]


def test_only_the_line_that_must_change_is_named(tmp_path):
    words = report_on(tmp_path, WRONG["crash"][0])[1]
    assert "line 9 raised IndexError" in words
    assert ("line 8: " in words, "line 9: " in words) == (True, False)


def test_live_cells_that_the_picture_leaves_out_are_listed(tmp_path):
    words = report_on(tmp_path, WRONG["negative"][0], "--size", "40")[1]
    assert "Outside the picture, the start is also alive at (row, column) (39, " in words
    assert "Your own picture may differ." in words


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%time\nx = (5\n     % 2)", "pass\nx = (5\n     % 2)"),
        ("!ls\nx = (5\n     != 2)", "pass\nx = (5\n     != 2)"),
        ("!pip install \\\n  numpy\nx = 1", "pass\n\nx = 1"),
        ("%ls\ns = '''\n!\nwhy?\n'''", "pass\ns = '''\n!\nwhy?\n'''"),
        ("%ls\nls[0] = cd\ncd += 1\npip install x", "pass\nls[0] = cd\ncd += 1\npass"),
    ],
)
def test_a_notebooks_ordinary_lines_are_no_commands(cell, python):
    assert as_python(cell) == python


def test_a_board_of_the_wrong_size_gets_no_hint_about_return(tmp_path):
    text = HOMEWORK.replace("return new", "return new[1:]")
    words = report_on(tmp_path, text, spec="mine.py:next_generation")[1]
    assert ("is wrong: it returned" in words, "Hint" in words) == (True, False)


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("w, h, d = map(\n    int,\n    input(\n        'Size?'\n    ).split(),\n)", "unchecked"),
        ("w, h, d = (\n    input('Size?')\n)", "unchecked"),
        ("input(\n    'Press Enter.'\n)\nw, h, d = []", "the program is wrong"),
    ],
)
def test_an_answer_is_ours_however_the_question_is_laid_out(tmp_path, question, verdict):
    assert report_on(tmp_path, f"{HOMEWORK}{question}\n")[1].startswith(f"mine.py: {verdict}")

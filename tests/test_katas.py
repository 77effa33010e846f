"""What people who have done the kata will try."""

import pytest

from life_turtle import Board, Plane

from .commands import python


@pytest.mark.parametrize("world", [Board.from_text(".O\n.."), Plane([(0, 1)])])
def test_in_says_whether_a_cell_is_alive(world):
    cells = [(0, 1), [0, 1], (0, 0), (0, -1), (-2, 1), (9, 9)]
    assert [cell in world for cell in cells] == [True, True, False, False, False, False]


def test_a_loop_over_a_board_gives_its_rows():
    assert list(Board.from_text(".O\nO.")) == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    "text",
    [
        ["...", "***"],
        ("...\n", "***\n"),
        "Generation 1:\n2 3\n...\n***",
        "2 3\n...\n***",
        "3x2\n...\n***",
    ],
)
def test_from_text_takes_what_katas_give(text):
    assert Board.from_text(text).cells == [[0, 0, 0], [1, 1, 1]]


def test_pytest_explains_each_comparison_that_fails(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "from life_turtle import Board, Plane\n"
        "def test_rows(): assert Board(1) == [[0]]\n"
        "def test_text(): assert '.' == Board(1)\n"
        "def test_set(): assert Plane() == set()\n"
        "def test_planes(): assert Plane([(0, 0), (0, 1)]) == Plane([(0, 0), (1, 1)])\n"
    )
    plugin = "-p", "no:life_turtle", "-p", "life_turtle.checker.pytest_plugin"
    said = python("-m", "pytest", *plugin, cwd=tmp_path).stdout
    for words in ["Compare board.cells", "Compare str(board)", "Compare its live_cells()"]:
        assert words in said
    assert repr(Plane([(0, 0), (0, 1)])) != repr(Plane([(0, 0), (1, 1)]))
    assert Plane([(0, 0), (0, 1)]).diff(Plane([(0, 0), (1, 1)])).splitlines()[-1] in said

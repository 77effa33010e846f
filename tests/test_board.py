import copy
import gc
import pickle
import unittest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life_turtle import Board, load

from . import naive


@settings(max_examples=400)
@given(naive.boards())
def test_the_loop_and_the_engine_both_match_the_naive_step(board):
    for _ in range(3):
        expected, by_engine = naive.step(board.cells, board.rule, board.wrap), board.copy()
        by_engine._step_with_the_engine(1)
        board.step()
        assert board.cells == by_engine.cells == expected


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(("size", "generations"), [((50, 50), 1), ((51, 50), 1), ((9, 7), 60)])
def test_step_matches_the_naive_step_on_both_sides_of_the_limit(size, generations, wrap):
    board = Board.random(*size, density=0.4, seed=3, wrap=wrap)
    expected = board.cells
    for _ in range(generations):
        expected = naive.step(expected, board.rule, wrap)
    board.step(generations)
    assert board.cells == expected


def test_rows_that_are_one_list_step_as_separate_rows():
    board = Board(3)
    board.cells = [[0, 1, 0]] * 3
    board.step()
    assert board == Board.from_text("...\nOOO\n...")


def test_a_cell_is_read_and_set_by_row_and_column():
    board = Board(3, 2)
    board[0, 2] = True
    assert (board[0, 2], board[1, 2], board.cells) == (1, 0, [[0, 0, 1], [0, 0, 0]])
    for cell in [(2, 0), (0, 3), (-1, 0), (0, -1)]:
        with pytest.raises(IndexError, match="off the board"):
            board[cell]
        with pytest.raises(IndexError, match="off the board"):
            board[cell] = 1


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("  #  \n  #  \n  #  ", "..O../..O../..O.."),
        ("     \n OOO \n     \n", "...../.OOO./....."),
        ("  #\n #", "..O/.O."),
        ("\n     #\n    ###\n    ", ".O./OOO"),
        ("\n #  \n### \n", ".O../OOO."),
        ("1 1\n1 1", "OO/OO"),
    ],
)
def test_spaces_in_a_picture_are_dead_cells(text, picture):
    assert str(Board.from_text(text)).replace("\n", "/") == picture


@given(naive.boards(side=8), st.integers(0, 150))
def test_step_n_equals_n_steps(board, n):
    one_by_one = board.copy()
    for _ in range(n):
        one_by_one.step()
    board.step(n)
    assert (board, board.generation) == (one_by_one, n)


@given(naive.boards(side=6))
def test_neighbors_match_the_naive_count(board):
    for row in range(board.height):
        for col in range(board.width):
            assert board.neighbors(row, col) == naive.count(board.cells, row, col, board.wrap)


@given(naive.boards())
def test_text_round_trip(board):
    assert Board.from_text(str(board), rule=board.rule, wrap=board.wrap) == board
    assert len(board.live_cells()) == board.population == str(board).count("O")


def test_a_billion_steps_skip_the_laps():
    board, settled = Board.random(50, seed=1), Board.random(50, seed=1)
    for _ in range(1500):
        settled.step(2)
    assert naive.step(naive.step(settled.cells, "B3/S23", False), "B3/S23", False) == settled.cells
    board.step(10**9)
    assert (board, board.generation) == (settled, 10**9)


def test_cells_on_the_edge_are_born():
    board = Board.from_text("OO\nO.")
    board.step()
    assert str(board) == "OO\nOO"


@pytest.mark.slow
def test_the_largest_board():
    board = Board(4096, wrap=True)
    board.cells[0][4095] = board.cells[0][0] = board.cells[0][1] = 1
    board.step()
    assert board.live_cells() == {(4095, 0), (0, 0), (1, 0)}


def test_a_step_never_touches_the_cells_kept_from_before():
    board = Board.random(10, seed=2)
    kept, expected = board.cells, copy.deepcopy(board.cells)
    board.step()
    board.step()
    assert kept == expected
    assert len({id(row) for row in kept + board.cells}) == 20


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_a_step_leaves_the_collector_as_it_was(switch):
    switch()
    Board().step()
    left_on = gc.isenabled()
    gc.enable()
    assert left_on == (switch is gc.enable)


def test_copies_are_independent():
    rows = [[0, 1], [1, 1]]
    board = Board.from_rows(rows, rule="highlife", wrap=True)
    twin = board.copy()
    assert twin == board == pickle.loads(pickle.dumps(board))
    rows[0][0] = twin.cells[0][0] = 1
    assert board.cells[0][0] == 0
    assert twin != board


def test_rule_and_edges_count_toward_equality():
    assert Board(3) != Board(3, wrap=True)
    assert Board(3) != Board(3, rule="seeds")
    assert Board(3) != "..."


def test_repr():
    board = Board.from_text("OOO\n...", wrap=True)
    assert repr(board) == "<Board OOO/..., wrapped>"
    assert repr(Board(80, 60, rule="seeds")) == "<Board 80x60, population 0, B2/S>"


def test_unittest_shows_the_cells_and_not_the_generation():
    board = Board.from_pattern(load("blinker"), 5)
    start = board.copy()
    board.step()
    with pytest.raises(AssertionError) as caught:
        unittest.TestCase().assertEqual(board, start)
    assert str(caught.value) == (
        "<Board ...../..O../..O../..O../.....> != <Board ...../...../.OOO./...../.....>"
    )


def test_the_density_is_one_in_seven():
    assert Board.random(1000, seed=0).population / 10**6 == pytest.approx(1 / 7, abs=0.001)


def test_a_seed_gives_the_same_board_on_every_python():
    assert str(Board.random(10, 2, seed=1)) == "O.......OO\n...O.....O"


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Board(0), ValueError, "width must be from 1 to 4096, not 0"),
        (lambda: Board(5, 4097), ValueError, "height must be from 1 to 4096, not 4097"),
        (lambda: Board(2.5), TypeError, "width must be a whole number"),
        (lambda: Board([[0, 1]]), TypeError, r"use Board.from_rows\(rows\)"),
        (lambda: Board(".O"), TypeError, r"use Board.from_text\(text\)"),
        (lambda: Board(size=5), TypeError, r"'size'.* call it like Board\(5\)"),
        (lambda: Board.random(size=5), TypeError, r"call it like Board.random\(50\)"),
        (lambda: Board(3).place([(0, 1)]), TypeError, r"board\[row, col\] = 1"),
        (lambda: Board(3)[1][2], TypeError, r"write board\[row, col\]"),
        (lambda: Board(3).__setitem__((0, 1), 2), ValueError, "row 0, column 1 is 2"),
        (lambda: Board.from_text("\n    #  \n    #  \n"), ValueError, "dead cells as dots"),
        (lambda: Board.random(density=1.5), ValueError, "density must be from 0 to 1"),
        (lambda: Board.from_rows([]), ValueError, "at least one row"),
        (lambda: Board.from_rows([[]]), ValueError, "width"),
        (lambda: Board.from_rows([0, 1]), TypeError, "row 0 must be a list"),
        (lambda: Board.from_rows([[0, 1], [0]]), ValueError, "row 1 has 1 cells, but row 0 has 2"),
        (lambda: Board.from_rows([[0, 2]]), ValueError, "row 0, column 1 is 2"),
        (lambda: Board.from_text(".O\n.x"), ValueError, "row 1, column 1 is 'x'"),
        (lambda: Board.from_text("ab\nba"), ValueError, "unclear whether 'a' or 'b' is alive"),
        (lambda: Board.from_text([[0, 1]]), TypeError, "see from_rows"),
        (lambda: Board.from_pattern("glider"), TypeError, r"such as load\('glider'\)"),
        (lambda: Board(3).diff("..."), TypeError, "diff takes a Board"),
        (lambda: Board(3).neighbors(-1, 0), IndexError, "row -1, column 0 is off the board"),
        (lambda: Board(3, wrap=True).explain(0, 3), IndexError, "row 0, column 3 is off"),
        (lambda: Board(3).step(-1), ValueError, "generations must be 0 or more"),
        (lambda: Board(3).fate(-1), ValueError, "limit must be 0 or more"),
        (lambda: Board(3).place("glider"), TypeError, "takes a Pattern"),
    ],
)
def test_bad_arguments_are_named(make, error, message):
    with pytest.raises(error, match=message):
        make()


@pytest.mark.parametrize("value", [2, -1, 48, 256, None, "1", 0.5])
@pytest.mark.parametrize("use", [Board.step, str, lambda board: board.neighbors(1, 1)])
def test_a_bad_value_assigned_to_a_cell_is_found(value, use):
    board = Board(3)
    board.cells[1][2] = value
    with pytest.raises(ValueError, match="row 1, column 2"):
        use(board)
    assert (board.cells[1][2], board.generation) == (value, 0)


def test_a_row_made_ragged_is_found():
    board = Board(3)
    board.cells[2].append(1)
    with pytest.raises(ValueError, match="row 2 has 4 cells"):
        board.step()


def test_true_and_false_serve_as_cells():
    board = Board(2)
    board.cells = [[True, 1.0], [True, False]]
    board.step()
    assert board.cells == [[1, 1], [1, 1]]

"""A board whose `neighbors` or `step` is replaced is followed by everything."""

import copy
import random
import runpy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life_turtle import Board, load, save
from life_turtle.analysis.explanation import explain_cell
from life_turtle.analysis.fate import Fate
from life_turtle.api.world import freeze
from life_turtle.checker.messages import Job
from life_turtle.checker.steppers import FileStepper, FunctionStepper
from life_turtle.checker.verdict import Task
from life_turtle.play import setup
from life_turtle.play.session import Session
from life_turtle.play.view import View

from . import naive
from .pixels import expected_picture, frames_of
from .programs import HOMEWORK
from .sessions import paused, settle, steps


class CellByCell(Board):
    def neighbors(self, row, col):
        return super().neighbors(row, col)


class Lonely(Board):
    def neighbors(self, row, col):
        return 0


class Drifting(Board):
    calls = 0

    def step(self):
        self.calls += 1
        self.cells = [[0, *row[:-1]] for row in self.cells]


def drifting_by_assignment(text):
    board = Board.from_text(text)

    def mine():
        board.cells = [[0, *row[:-1]] for row in board.cells]

    board.step = mine
    return board


DRIFTERS = [Drifting.from_text, drifting_by_assignment]


@given(naive.boards(side=9), st.integers(0, 3))
def test_the_readable_step_equals_the_engine(board, generations):
    readable = CellByCell.from_rows(board.cells, rule=board.rule, wrap=board.wrap)
    kept, before = readable.cells, copy.deepcopy(readable.cells)
    board._step_with_the_engine(generations)
    readable.step(generations)
    assert (readable.cells, readable.generation, kept) == (board.cells, generations, before)


def test_step_explain_and_the_explain_view_follow_neighbors(tmp_path):
    board = Lonely.from_text("OO\nOO")
    words = "Alive with 0 neighbors: dies of underpopulation."
    assert board.explain(0, 0) == explain_cell(freeze(board), (0, 0)) == words
    save(board, tmp_path / "a.png", explain=True, cell_size=3)
    assert frames_of(tmp_path / "a.png")[0].getpixel((2, 2)) == (0x56, 0xB4, 0xE9)
    assert board.fate() == Fate("dies", 1, touched_edge=0)
    board.step()
    assert board.population == 0


@pytest.mark.parametrize("make", DRIFTERS)
def test_fate_saving_and_explain_follow_step_and_leave_the_board_alone(make, tmp_path):
    board = make("O...")
    assert (board.fate().kind, board.fate().generation) == ("dies", 4)
    assert "Dead with 1 neighbor: is born in this board's own step" in board.explain(0, 1)
    with pytest.warns(UserWarning, match="can't hold your own step, so a.rle has only the cells"):
        save(board, tmp_path / "a.rle", generations=2)
    save(board, tmp_path / "a.gif", generations=2, cell_size=1)
    saved = Board.from_pattern(load(tmp_path / "a.rle"))
    assert (str(saved), saved.generation) == ("..O.", 2)
    assert frames_of(tmp_path / "a.gif")[2].tobytes() == expected_picture(saved, 1)
    assert (str(board), board.generation, getattr(board, "calls", 0)) == ("O...", 0, 0)


@pytest.mark.parametrize("make", DRIFTERS)
def test_the_session_follows_step_through_back_jump_and_resize(make):
    session = paused(board := make("O...."))
    steps(session, 2)
    session.back()
    assert (str(board), board.generation) == (".O...", 1)
    setup.resize(session, 9, 1)
    session.jump(4)
    assert (str(board), board.generation) == ("......O..", 4)
    with pytest.raises(ValueError, match="needs a board"):
        setup.set_endless(session, True)


def test_each_generation_is_computed_once():
    view = View(paused(board := Drifting.from_text("O.......")))
    steps(view.session, 5)
    settle(view)
    assert board.calls == 5


def test_an_error_pauses_names_the_users_line_and_loses_nothing():
    class Broken(Board):
        def step(self):
            self.cells[0][0] = 0
            return 1 / 0

    session = Session(board := Broken.from_text("OO"), 0)
    session.step()
    line = Broken.step.__code__.co_firstlineno + 2
    assert session.problem.startswith(f"test_own_step.py, line {line}: ZeroDivisionError")
    assert (session.running, str(board)) == (False, "OO")


def test_a_pattern_is_not_smeared_over_aliased_rows():
    board = Board(3)
    board.cells = [[0] * 3] * 3
    board.place(load("blinker"))
    assert str(board).split() == ["...", "OOO", "..."]


@pytest.mark.parametrize("ask", [lambda board: board.explain(1, 1), Board.fate, Board.census])
def test_a_step_may_ask_its_board_what_comes_next(ask, capsys):
    class Curious(Board):
        def step(self):
            print(ask(self))
            super().step()

    board, plain = (kind.from_text("...\nOOO\n...") for kind in (Curious, Board))
    board.step()
    assert capsys.readouterr().out == f"{ask(plain)}\n"
    plain.step()
    assert (board, board.fate()) == (plain, plain.fate())


@pytest.mark.parametrize("duplicate", [Board.copy, copy.deepcopy, lambda b: b.copy().copy()])
@pytest.mark.parametrize("make", DRIFTERS)
def test_a_copy_steps_itself_and_not_the_original(make, duplicate):
    board = make("O...")
    twin = duplicate(board)
    twin.step()
    assert (str(board), str(twin)) == ("O...", ".O..")


def test_looking_ahead_changes_nothing_that_the_board_holds():
    class Keeper(Board):
        __slots__ = ("count", "past")

        def step(self):
            self.count += 1
            self.past.append(self.generation)
            self.log.append(self.generation)
            super().step()

    board = Keeper.from_pattern(load("blinker"), 5)
    board.count, board.past, board.log = 0, [], []
    assert board.fate().period == 2
    assert (board.count, board.past, board.log) == (0, [], [])


def test_an_assigned_step_keeps_its_tally_through_a_look_ahead():
    board = Board.from_pattern(load("blinker"), 5)
    board.log, built_in = [], board.step
    board.step = lambda: (board.log.append(1), built_in())
    assert (board.fate().period, board.log, board.generation) == (2, [], 0)


def test_a_rule_function_with_chance_is_refused():
    with pytest.raises(ValueError, match="step"):
        Board(5, rule=lambda alive, neighbors: neighbors == 3 or random.random() < 1e-9)


class Noisy(Board):
    def step(self):
        super().step()
        if random.random() < 1e-9:
            self[0, 0] = 1


class OwnDice(Board):
    dice = random.Random(1)

    def step(self):
        super().step()
        self.dice.random()


class Seasonal(Board):
    def step(self):
        super().step()
        if self.generation % 20 == 0:
            self[0, 0] = 1


@pytest.mark.parametrize("kind", [Noisy, OwnDice, Seasonal])
@pytest.mark.parametrize("pattern", ["blinker", "block", None])
def test_a_step_that_does_not_go_by_the_cells_gets_no_verdict_and_runs_on(kind, pattern):
    board = kind.from_pattern(load(pattern), 9) if pattern else kind(9)
    assert str(board.fate()).startswith("No verdict: this step uses chance, or doesn't always")
    session = Session(board, 0)
    for generation in range(1, 70):
        session.step()
        assert (session.running, board.generation) == (True, generation)
        assert session.history.now.fate.kind == "unknown"


def test_a_ship_under_an_own_step_is_followed_only_until_its_crash_is_confirmed():
    class Counted(Board):
        def step(self):
            calls.append(1)
            super().step()

    calls, glider = [], load("glider")
    assert str(Counted.from_pattern(glider, 12).fate()) == str(
        Board.from_pattern(glider, 12).fate()
    )
    assert len(calls) < 200


def test_a_function_and_a_file_with_chance_get_no_verdict(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        "import random\n" + HOMEWORK.replace("    new =", "    random.random()\n    new =")
    )
    function = runpy.run_path(str(path))["next_generation"]
    for stepper in (FunctionStepper(function), FileStepper(Job(path, Task()))):
        session = paused(Board.from_pattern(load("block"), 6), stepper=stepper)
        steps(session, 40)
        stepper.close()
        assert "uses chance" in str(session.history.now.fate)

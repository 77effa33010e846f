"""A learner's step in the window's session: the panel, Explain, Predict and the board's size."""

import os
import time
from contextlib import closing

from life_turtle import Board, load
from life_turtle.basics.soup import Soup
from life_turtle.checker.steppers import FunctionStepper
from life_turtle.features.own_program import OwnProgram
from life_turtle.features.predict import Predict
from life_turtle.play import status_text
from life_turtle.play.panel_text import panel_notes
from life_turtle.play.view import View

from .desktop import eventually
from .programs import HOMEWORK, TUTORIAL, WRONG
from .sessions import paused, plug_in, settle, steps


def panel_of(view):
    view.analyze()
    return " ".join(note.text for note in panel_notes(view))


def test_predict_goes_by_the_rule_whatever_the_history_holds():
    board = Board.from_pattern(load("blinker"), 5)
    view = View(session := paused(board, stepper=FunctionStepper(lambda cells: cells)))
    predict, program = plug_in(view, Predict), plug_in(view, OwnProgram)
    steps(session, 1)
    predict.begin_own_board()
    assert predict.quiz.board.after(1).bounds.height == 3
    view.escape()
    program.run.put_away()
    session.back()
    assert (session.snapshot.generation, session.snapshot.follows_the_rule) == (0, True)
    predict.begin_own_board()
    assert predict.quiz.board.after(1).bounds.height == 3


def test_explain_pauses_the_run_and_leaves_the_diagnosis(tmp_path):
    (tmp_path / "mine.py").write_text(WRONG["rule"][0])
    view = View(paused(Board(9), shared=False))
    with closing(plug_in(view, OwnProgram)) as program:
        program.choose(tmp_path / "mine.py")
        eventually(lambda: "Look at line 18" in panel_of(view), True)
        assert view.session.running
        view.switch_explain()
        assert not view.session.running
        assert "if n >= 3 or (n == 2 and grid[r][c] == 1):" in panel_of(view)


def test_the_board_gets_its_size_back_from_a_program_for_one_size(tmp_path):
    (path := tmp_path / "mine.py").write_text(TUTORIAL)
    view = View(session := paused(Board(33), shared=False))
    with closing(plug_in(view, OwnProgram)) as program:
        program.choose(path)
        eventually(lambda: panel_of(view) and session.snapshot.extent.width, 20)
        path.write_text(HOMEWORK + "next_generation([[0] * 5] * 3)[9]")
        os.utime(path, (time.time() + 5,) * 2)
        eventually(lambda: panel_of(view) and session.snapshot.extent.width, 33)


def test_the_status_line_waits_for_a_random_boards_spaceship_to_hit_the_wall():
    board = Board.random(30, density=0.1, seed=25445860)
    view, said = View(paused(board, soup=Soup(25445860, 0.1))), set()
    for _ in range(110):
        steps(view.session, 1)
        settle(view)
        said.add(status_text.verdict(view))
    assert said == {"", "Still since generation 104."}

"""Lessons, on screen and on paper."""

import re
from itertools import product
from xml.etree import ElementTree

import pytest

from life_turtle import Board, Rule
from life_turtle.analysis.explanation import Outcome, explain_cell
from life_turtle.classroom.lessons import built_in_lesson
from life_turtle.features.predict import Predict
from life_turtle.play.panel_text import panel_notes
from life_turtle.play.view import View

from . import naive
from .commands import python
from .sessions import paused, plug_in


def outcomes_on(board):
    cells = product(range(board.extent.height), range(board.extent.width))
    return {explain_cell(board, cell).split(": ")[1][:-1] for cell in cells}


def test_the_lesson_needs_every_case_of_the_rule_and_the_edge():
    boards = [each.board for each in built_in_lesson(Rule(), wrap=False)]
    assert set().union(*map(outcomes_on, boards)) == {each.value for each in Outcome} - {"dies"}
    assert any(each.touches_edge for each in boards)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_a_seed_gives_fresh_boards_that_are_as_hard(seed):
    fresh = built_in_lesson(Rule(), False, seed)
    assert fresh == built_in_lesson(Rule(), False, seed) != built_in_lesson(Rule(), False, seed + 1)
    for (_, usual), (_, board) in zip(built_in_lesson(Rule(), False), fresh, strict=True):
        assert board.cells != usual.cells
        assert (outcomes_on(board), board.population) == (outcomes_on(usual), usual.population)


def test_predict_says_whether_you_were_right_and_scores_this_lesson_only():
    view = View(paused(Board.random(seed=1)))
    (predict := plug_in(view, Predict)).begin_or_leave()
    quiz = view.activity
    quiz.go_on()
    assert (view.snapshot.population, panel_notes(view)[1].text) == (0, "You were right!")
    for _ in range(3):
        quiz.go_on()
    quiz.go_back()
    assert (panel_notes(view)[1].text, quiz.score) == ("Not quite.", (1, 2))
    for _ in range(20):
        quiz.go_on()
    assert panel_notes(view)[-1].text == "The lesson is done: 1 of 6 boards right."
    predict.begin_lesson()
    assert view.activity.score == (0, 0)


def worksheet(folder, *flags):
    result = python("-m", "life_turtle", "--lesson", *flags, "--output", "s.html", cwd=folder)
    assert (result.returncode, result.stderr) == (0, "")
    return (folder / "s.html").read_text("utf-8")


def figures_in(html):
    """Each as its rows, and the counts that are written on it."""
    for svg in map(ElementTree.fromstring, re.findall("<svg.*?</svg>", html)):
        width, height = (round(float(side)) - 1 for side in svg.get("viewBox").split()[2:])
        alive = re.findall(r"M(\d+) (\d+)", svg[0].get("d"))
        rows = [[int((str(c), str(r)) in alive) for c in range(width)] for r in range(height)]
        texts = (each for each in svg.iter("text") if each.get("font-size") == "0.7")
        yield rows, {(int(float(t.get("y"))), int(float(t.get("x")))): int(t.text) for t in texts}


@pytest.mark.parametrize(
    ("flags", "rule", "wrap"),
    [("", "B3/S23", False), ("--seed 2 --rule B36/S125 --wrap", "B36/S125", True)],
)
@pytest.mark.sweep
def test_the_key_answers_the_questions(tmp_path, flags, rule, wrap):
    questions, spare, key = worksheet(tmp_path, *flags.split()).split('class="sheet"')
    assert ("left blank" in spare, "<svg" in spare) == (True, False)
    questions, key = list(figures_in(questions))[3:21], list(figures_in(key))[:18]
    for n in range(0, 18, 3):
        assert questions[n] == (key[n][0], {})
        assert not any(map(any, questions[n + 1][0]))
        for (rows, counts), (following, _) in (key[n : n + 2], key[n + 1 : n + 3]):
            assert following == naive.step(rows, rule, wrap)
            for r, c in product(range(len(rows)), range(len(rows[0]))):
                assert counts.get((r, c), 0) == naive.count(rows, r, c, wrap)


def test_the_challenges_have_the_usual_answers(tmp_path):
    *_, still, oscillator, traveler = figures_in(worksheet(tmp_path))
    names = [list(Board.from_rows(rows).census()) for rows, _ in (still, oscillator)]
    assert (names, sum(map(sum, traveler[0]))) == ([["block"], ["blinker"]], 5)
    assert "Find a still life" not in worksheet(tmp_path, "--rule", "seeds")


def test_a_teachers_own_boards_whose_names_stay_text(tmp_path):
    (tmp_path / "mine.rle").write_text("#N <script>x\nx = 3, y = 1, rule = B36/S23\n3o!")
    html = worksheet(tmp_path, "glider", "mine.rle")
    assert re.findall("<h3>(.*?)</h3>", html)[:2] == ["1. Glider", "2. &lt;script&gt;x"]
    assert "Dead with 3 or 6 neighbors" in html
    assert not re.search("<script|src=|href=|url\\(", html)

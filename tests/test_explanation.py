from itertools import product

import pytest
from hypothesis import given

from life_turtle import Board, Rule
from life_turtle.analysis.explanation import explain_cell, legend
from life_turtle.api.world import freeze

from . import naive


@pytest.mark.parametrize(
    ("rule", "picture", "sentence"),
    [
        ("conway", "O.. .O. ...", "Alive with 1 neighbor: dies of underpopulation."),
        ("conway", "OO. .O. ...", "Alive with 2 neighbors: survives."),
        ("conway", "OOO OOO ...", "Alive with 5 neighbors: dies of overpopulation."),
        ("conway", "OOO ... ...", "Dead with 3 neighbors: is born."),
        ("conway", "... ... ...", "Dead with 0 neighbors: stays dead."),
        ("maze", "OOO OOO ...", "Alive with 5 neighbors: survives."),
        (
            "2x2",
            "OOO .O. ...",
            "Alive with 3 neighbors: dies, since survival takes 1, 2 or 5 neighbors.",
        ),
        (
            "seeds",
            "OO. .O. ...",
            "Alive with 2 neighbors: dies, since no cell survives under this rule.",
        ),
    ],
)
def test_sentences(rule, picture, sentence):
    assert Board.from_text(picture.replace(" ", "\n"), rule=rule).explain(1, 1) == sentence


@given(naive.boards(side=6))
def test_the_words_foretell_the_step(board):
    for row, line in enumerate(naive.step(board.cells, board.rule, board.wrap)):
        for col, lives in enumerate(line):
            assert board.explain(row, col).endswith((": survives.", ": is born.")) == lives


def test_the_legend_states_the_four_rules():
    assert list(legend(Rule()).values()) == [
        "Alive with 0 or 1 neighbors: dies of underpopulation.",
        "Alive with 2 or 3 neighbors: survives.",
        "Alive with 4 to 8 neighbors: dies of overpopulation.",
        "Dead with 3 neighbors: is born.",
    ]


def test_the_legend_leaves_out_what_a_rule_lacks():
    assert list(legend(Rule("seeds")).values()) == [
        "Alive with 0 to 8 neighbors: dies.",
        "Dead with 2 neighbors: is born.",
    ]


@given(naive.boards(side=9))
def test_a_snapshot_explains_each_cell_as_its_board_does(board):
    snapshot = freeze(board)
    for cell in product(range(board.height), range(board.width)):
        assert explain_cell(snapshot, cell) == board.explain(*cell)

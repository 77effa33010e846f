import pytest

from life_turtle import Board, Rule


@pytest.mark.parametrize(
    ("spelling", "rule"),
    [
        *[(text, "B3/S23") for text in ["b3/s23", "b3s23", "S23/B3", "23/3", "Life", " B3 / S32 "]],
        ("125/36", "B36/S125"),
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("B0/S8", "B0/S8"),
        ("conway", "B3/S23"),
        ("HighLife", "B36/S23"),
        ("seeds", "B2/S"),
        ("Day & Night", "B3678/S34678"),
        ("life_without_death", "B3/S012345678"),
        ("maze", "B3/S12345"),
        ("2x2", "B36/S125"),
        ("replicator", "B1357/S1357"),
    ],
)
def test_spellings(spelling, rule):
    assert str(Rule(spelling)) == rule


@pytest.mark.parametrize("text", ["", "B9/S23", "B2/S34H", "/2/3", "B", "B3/S23H", "B3/S2 3", "23"])
def test_other_families_are_refused_by_name(text):
    with pytest.raises(ValueError, match=f"rule '{text}'"):
        Rule(text)


def test_a_typo_gets_a_suggestion():
    with pytest.raises(ValueError, match="did you mean 'highlife'"):
        Rule("hilife")


def test_a_rule_of_the_wrong_type():
    with pytest.raises(TypeError, match="not 23"):
        Rule(23)


def test_a_function_is_tabulated_in_advance():
    calls = []

    def seeds(alive, neighbors):
        calls.append((alive, neighbors))
        return not alive and neighbors == 2

    board = Board.random(8, seed=1, rule=seeds)
    assert set(calls) == {(alive, n) for alive in (False, True) for n in range(9)}
    calls.clear()
    board.step(5)
    assert calls == []
    assert {board.rule, Rule("seeds")} == {Rule("B2/S")}


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda alive, n: None, "never returns anything"),
        (lambda alive, n: "alive" if n == 3 else "dead", "returns 'alive' and 'dead'"),
        (lambda alive, n: [n == 3], "must return True or False"),
    ],
)
def test_a_function_that_cannot_mean_what_it_says(function, message):
    with pytest.raises(ValueError, match=message):
        Rule(function)


def test_a_function_may_fall_off_its_end():
    assert Rule(lambda alive, n: True if n == 3 else None) == Rule("B3/S3")

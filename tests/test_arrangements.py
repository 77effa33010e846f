"""Rules in Hensel's notation, against Golly and against brute force."""

import random
import re
import shutil
import subprocess
from itertools import chain, product
from pathlib import Path

import pytest

from life_turtle import Board, PatternError, Plane, Rule, check, load, loads, save
from life_turtle.analysis.explanation import legend
from life_turtle.basics.geometry import AROUND
from life_turtle.rules.neighborhoods import arrangement_of, letters_for
from life_turtle.rules.rule import lives, only_counts

from . import naive

needs_golly = pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")
GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")


def random_spelling(chance, counts=range(2, 9)):
    def side(counts):
        for count in counts:
            letters = [each for each in sorted(letters_for(count)) if chance.random() < 0.4]
            chance.shuffle(letters)
            if "".join(letters) and chance.random() < 0.6:
                yield f"{count}{chance.choice(['', '', '-'])}{''.join(letters)}"
            elif chance.random() < 0.3:
                yield str(count)

    return f"B{''.join(side(counts))}/S{''.join(side(range(9)))}"


def near_conway(chance):
    """These settle into objects, as most random rules don't."""
    three, two, four = (chance.choice(sorted(letters_for(count))) for count in (3, 2, 4))
    return Rule(f"B3{chance.choice(['', '-' + three])}/S2-{two}34{four}")


def by_brute_force(cells, rule):
    near = {(r + down, c + right) for r, c in cells for down, right in [(0, 0), *AROUND]}

    def around(r, c):
        return arrangement_of(step for step in AROUND if (r + step[0], c + step[1]) in cells)

    return {cell for cell in near if lives(rule, cell in cells, around(*cell))}


def by_golly(path, generations, folder):
    result = folder / "golly.rle"
    command = ["bgolly", "-m", str(generations), "-o", result, path]
    subprocess.run(command, check=True, capture_output=True)
    return load(result), result.read_text().split("rule = ")[1].split()[0].split(":")[0]


@pytest.mark.parametrize(
    ("spelling", "canonical"),
    [
        ("b3s2-I34Q", "B3/S2-i34q"),
        ("B2cekin_S12", "B2-a/S12"),
        ("2a3/3", "B3/S2a3"),
        ("B2nic/S", "B2cin/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2aceikn3/S", "B23/S"),
        ("B2-3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
    ],
)
def test_spellings(spelling, canonical):
    assert (str(Rule(spelling)), Rule(spelling)) == (canonical, Rule(canonical))


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("B1a/S", "there is no arrangement 1a; 1 takes c or e"),
        ("345/2/4", "Generations"),
        ("B2-a/S12/C3", "Generations"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("MAPARYXfhZofugWaH7oaIDog", "MAP"),
        ("WireWorld", "rule table"),
    ],
)
def test_other_families_are_refused_by_name(spelling, cause):
    with pytest.raises(PatternError, match=cause):
        loads(f"x = 1, y = 1, rule = {spelling}\no!")


def test_a_count_answers_only_what_it_can():
    rule = Rule("B3/S2-i34q")
    assert (rule.births, rule(True, 3), rule(True, 5)) == ({3}, True, False)
    for question in (lambda: rule.survivals, lambda: rule(True, 2)):
        with pytest.raises(ValueError, match="depends on how they are arranged"):
            question()


@needs_golly
@pytest.mark.parametrize("seed", range(60))
@pytest.mark.sweep
def test_random_rules_on_random_soups_agree_with_golly(seed, tmp_path):
    chance = random.Random(seed)
    spelling, size = random_spelling(chance, range(1, 9)), chance.choices(range(3, 40), k=2)
    board = Board.random(*size, density=0.4, seed=seed, rule=spelling, wrap=seed % 3 == 1)
    world = Plane(board.live_cells(), rule=spelling) if seed % 3 == 2 else board
    path = tmp_path / f"soup.{'mc' if seed % 2 else 'rle'}"
    save(world, path)
    assert type(world).from_pattern(load(path)) == world
    save(world, path := tmp_path / "soup.rle")
    path.write_text(path.read_text().replace(str(world.rule), spelling))
    theirs, canonical = by_golly(path, 45, tmp_path)
    world.step(45)
    assert (naive.shape(world.live_cells()), str(world.rule)) == (theirs.live_cells(), canonical)


@needs_golly
@pytest.mark.slow
def test_gollys_own_patterns(tmp_path):
    patterns = {}
    for path in GOLLY_PATTERNS.rglob("*.rle"):
        if re.search(r"rule = B\d[\d/S-]*[a-z]", path.read_text("utf-8", "replace")[:20_000]):
            patterns[path] = load(path)
    assert patterns
    assert not any(only_counts(each.rule) for each in patterns.values())
    for path, pattern in patterns.items():
        world = (Board if ":" in path.read_text().split("rule")[-1][:80] else Plane).from_pattern(
            pattern
        )
        goal = world.generation + 100
        world.step(100)
        assert naive.shape(world.live_cells()) == by_golly(path, goal, tmp_path)[0].live_cells()


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.slow
def test_verdicts_and_objects_against_brute_force(seed):
    rule = near_conway(random.Random(seed))
    plane = Plane(Board.random(12, density=0.45, seed=seed).live_cells(), rule=rule)
    fate = plane.fate(2000)
    plane.step(fate.generation if fate.kind != "unknown" else 200)
    objects = plane.objects()
    assert sorted(chain(*(each.cells for each in objects))) == sorted(plane.live_cells())
    whole, parts = plane.live_cells(), [set(each.cells) for each in objects]
    for generation in range(1, 200 if fate.kind != "unknown" else 1):
        whole, parts = by_brute_force(whole, rule), [by_brute_force(p, rule) for p in parts]
        assert whole == set().union(*parts), "left alone, the objects would do otherwise"
        for found, cells in zip(objects, parts, strict=True):
            assert generation % found.period or naive.shape(cells) == naive.shape(found.cells)


def test_explain_names_the_arrangement_where_it_matters():
    row, corner = (Board.from_text(text, rule="B3/S2-i34q") for text in ("...\nOOO\n...", "OO\nO."))
    assert row.explain(1, 1) == (
        "Alive with 2 neighbors, arranged as 2i: dies, "
        "since survival with 2 takes any arrangement but 2i."
    )
    assert corner.explain(0, 0) == "Alive with 2 neighbors, arranged as 2e: survives."
    assert corner.explain(1, 1) == "Dead with 3 neighbors: is born."
    assert "Alive with 2-i, 3 or 4q neighbors: survives." in legend(row.rule).values()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sweep
def test_explain_tells_what_the_step_does(seed, tmp_path):
    rule = random_spelling(random.Random(seed), range(9))
    board = Board.random(6, 4, density=0.5, seed=seed, rule=rule, wrap=seed % 2)
    words = {cell: board.explain(*cell) for cell in product(range(4), range(6))}
    save(board, tmp_path / "a.png", explain=True, cell_size=12)
    board.step()
    living = {cell for cell, why in words.items() if ": survives" in why or ": is born" in why}
    assert living == board.live_cells()
    assert not any("own step" in why for why in words.values())


def test_a_learners_function_can_be_checked_against_such_a_rule():
    def friends(rows):
        board = Board.from_rows(rows, rule="B2-a/S12")
        board.step()
        return board.cells

    assert check(friends, rule="B2-a/S12")
    assert check(friends, rule="B2-i/S12").cause == "unknown"

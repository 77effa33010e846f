import re

import pytest

from life_turtle import Board, PatternError, Plane, load
from life_turtle.files.library import classics_by_name

PERIODS = {
    **{"block": 1, "boat": 1, "beehive": 1, "loaf": 1, "eater": 1},
    **{"blinker": 2, "toad": 2, "beacon": 2, "pulsar": 3, "figure-eight": 8},
    **{"pentadecathlon": 15, "queen-bee-shuttle": 30},
}
# Cells moved in so many generations.
SHIPS = {
    **{"glider": (1, 4), "lwss": (2, 4), "mwss": (2, 4), "hwss": (2, 4)},
    **{"loafer": (1, 7), "copperhead": (1, 10)},
}
GUNS = {"gosper-gun": 30, "simkin-gun": 120}
# The generation it calms down, its population then, and a board whose edge is out of reach.
LIFESPANS = {
    "diehard": (130, 0, 50),
    "b-heptomino": (148, 28, 80),
    "pi-heptomino": (173, 55, 70),
    "r-pentomino": (1103, 116, 600),
    "acorn": (5206, 633, 2600),
}


def numbers_in_caption(name):
    (caption,) = load(name).comments
    return set(map(int, re.findall(r"\d+", caption)))


def test_the_classics_are_all_there_and_all_tested():
    assert set(classics_by_name()) == {*PERIODS, *SHIPS, *GUNS, *LIFESPANS}
    assert len(classics_by_name()) == 25


@pytest.mark.parametrize(("name", "period"), PERIODS.items())
def test_periods(name, period):
    start = Board.from_pattern(load(name))
    board, returns = start.copy(), []
    for _ in range(period):
        board.step()
        returns.append(board == start)
    assert returns == [False] * (period - 1) + [True]
    assert (start.fate().period, start.fate().touched_edge) == (period, None)
    assert numbers_in_caption(name) <= {period}


@pytest.mark.parametrize("name", SHIPS)
def test_speeds(name):
    distance, period = SHIPS[name]
    board = Board.from_pattern(load(name))
    start, fate = board.live_cells(), board.fate()
    down, right = fate.displacement
    assert (fate.kind, fate.period, max(abs(down), abs(right))) == ("travels", period, distance)
    laps = 100 // period
    board.step(laps * period)
    assert board.live_cells() == {(row + laps * down, col + laps * right) for row, col in start}
    assert numbers_in_caption(name) == {distance, period}


def test_the_glider_ends_as_a_block():
    board = Board.from_pattern(load("glider"))
    board.step(1000)
    assert board.live_cells() == {(48, 48), (48, 49), (49, 48), (49, 49)}


@pytest.mark.parametrize(("name", "period"), GUNS.items())
def test_guns(name, period):
    board = Board.from_pattern(load(name), 300)
    for gliders in range(4):
        assert board.population == 36 + 5 * gliders
        board.step(period)
    own = Board.from_pattern(load(name))
    gun = own.live_cells()
    own.step(period * 10**6)
    assert gun < own.live_cells()
    assert numbers_in_caption(name) == {period}


@pytest.mark.parametrize("name", LIFESPANS)
@pytest.mark.sweep
def test_lifespans_in_the_open(name):
    lifespan, population, side = LIFESPANS[name]
    board = Board.from_pattern(load(name), side)
    board.step(lifespan - 1)
    populations = []
    for _ in range(4):
        populations.append(board.population)
        board.step()
    assert populations[0] != population
    assert populations[1:] == [population] * 3


@pytest.mark.parametrize("name", LIFESPANS)
def test_a_caption_gives_the_outcome_on_the_plane(name):
    lifespan, population, _ = LIFESPANS[name]
    assert Plane.from_pattern(load(name)).fate().generation == lifespan
    assert numbers_in_caption(name) == {lifespan, population} - {0}


@pytest.mark.parametrize("typed", ["Gosper Gun", "GOSPER_GUN", "gospergun", "Gosper glider gun"])
def test_names_ignore_case_and_separators(typed):
    assert load(typed).name == "gosper-gun"


def test_a_typo_gets_a_suggestion():
    with pytest.raises(PatternError, match="did you mean 'pulsar'"):
        load("pulser")


def test_a_file_beats_a_classic_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "glider").write_text("3o!")
    (tmp_path / "block").mkdir()
    assert (load("glider").population, load("block").population) == (3, 4)

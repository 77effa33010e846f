"""Pickles from every release load, and today's depend on nothing private."""

import copy
import pickle
import pickletools
from pathlib import Path

import pytest

import life_turtle
from life_turtle import Board, Plane, Rule, load

from .commands import python

PICKLES = Path(__file__).parent / "pickles"


def the_board():
    board = Board.random(6, 5, density=0.4, seed=1, rule="highlife", wrap=True)
    board.step(3)
    return board


def the_plane():
    plane = Plane.from_pattern(load("r-pentomino"))
    plane.step(10**6)
    return plane


@pytest.mark.parametrize(
    ("name", "make"), [("board-1.0", the_board), ("board-1.1", the_board), ("plane-1.1", the_plane)]
)
def test_an_old_pickle_loads_and_goes_on(name, make):
    path, expected = PICKLES / f"{name}.pickle", make()
    in_a_new_process = python(
        "-c", f"import pickle; print(repr(pickle.load(open({str(path)!r}, 'rb'))))"
    )
    assert in_a_new_process.stdout == f"{expected!r}\n"
    old = pickle.loads(path.read_bytes())
    for each in (old, expected):
        each.step(5)
    assert (old, old.generation) == (expected, expected.generation)
    assert modules_in(old) == {"life_turtle"}


def test_an_old_pattern_loads():
    assert pickle.loads((PICKLES / "pattern-1.1.pickle").read_bytes()) == load("glider")


def modules_in(thing):
    codes = pickletools.genops(pickle.dumps(thing, 3))
    names = [argument.split() for code, argument, _ in codes if code.name == "GLOBAL"]
    assert {name for _, name in names} <= set(life_turtle.__all__)
    return {module for module, _ in names}


@pytest.mark.parametrize(
    "make", [the_board, the_plane, Plane, lambda: Rule("B2-a/S12"), lambda: load("gosper-gun")]
)
def test_todays_pickles_name_only_public_classes(make):
    thing = make()
    assert modules_in(thing) == {"life_turtle"}
    for twin in (pickle.loads(pickle.dumps(thing)), copy.deepcopy(thing), copy.copy(thing)):
        assert (twin, repr(twin)) == (thing, repr(thing))

"""Pickles from every release load, and today's depend on nothing private."""

import copy
import pickle
import pickletools
from pathlib import Path

import pytest

import life_turtle
from life_turtle import Board, PatternError, Plane, Rule, check, load, loads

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
    names = [each for each in names if each[0] not in ("builtins", "collections")]
    assert {name for _, name in names} <= {*life_turtle.__all__, "Fate", "Found", "Report"}
    return {module for module, _ in names}


@pytest.mark.parametrize(
    "make", [the_board, the_plane, Plane, lambda: Rule("B2-a/S12"), lambda: load("gosper-gun")]
)
def test_todays_pickles_name_only_public_classes(make):
    thing = make()
    assert modules_in(thing) == {"life_turtle"}
    for twin in (pickle.loads(pickle.dumps(thing)), copy.deepcopy(thing), copy.copy(thing)):
        assert (twin, repr(twin)) == (thing, repr(thing))


def an_error():
    with pytest.raises(PatternError) as caught:
        loads("x = 1, y = 1\n$$$?")
    return caught.value


def todays_results():
    """One of each kind of thing that a public call returns, as the files in `pickles` hold."""
    glider = Plane.from_pattern(load("glider"))
    return {
        "board": the_board(),
        "rule": the_board().rule,
        "pattern": load("glider"),
        "fate": Board.from_pattern(load("glider"), 10).fate(),
        "error": an_error(),
        "live cells": the_board().live_cells(),
        "pattern cells": load("glider").live_cells(),
        "explanation": the_board().explain(1, 1),
        "report": check(lambda cells: cells),
        "plane": glider,
        "plane fate": Plane.from_pattern(load("b-heptomino")).fate(),
        "objects": glider.objects(),
        "census": glider.census(),
        "plane cells": glider.live_cells(),
        "board objects": Board.from_pattern(load("block"), 6).objects(),
    }


@pytest.mark.parametrize(
    ("release", "count"), [("1.0", 8), ("1.1", 15), ("1.2", 15), ("1.3", 15), ("1.4", 15)]
)
def test_all_that_each_release_returned_loads(release, count):
    path, today = PICKLES / f"results-{release}.pickle", todays_results()
    code = f"import pickle; print(len(pickle.load(open({str(path)!r}, 'rb'))))"
    assert python("-c", code).stdout == f"{count}\n"
    old = pickle.loads(path.read_bytes())
    assert {name: type(each) for name, each in old.items()} == {n: type(today[n]) for n in old}
    assert modules_in(old) == modules_in(today) == {"life_turtle"}
    pattern, report = old.pop("pattern"), old.pop("report", None)
    assert (pattern.name, pattern.rotated().live_cells()) == (
        "glider",
        load("glider").rotated().live_cells(),
    )
    assert report is None or (bool(report), bool(report.board.population)) == (False, True)
    assert "line 2" in str(old.pop("error"))
    assert old == {name: today[name] for name in old}

"""Objects, the census, and how runs end on the plane."""

from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life_turtle import Board, Plane, Rule, load, loads
from life_turtle.analysis.fate import Fate
from life_turtle.analysis.objects.apgcode import OBJECT_NAMES, cells_of_code, code_of
from life_turtle.analysis.objects.census import Found, census_of, in_light_of
from life_turtle.analysis.objects.classify import as_bitmap
from life_turtle.analysis.objects.grouping import independent_parts
from life_turtle.analysis.verdicts.collisions import Trajectory, never_meet
from life_turtle.basics.geometry import Box
from life_turtle.engine.bitboard import Layout
from life_turtle.engine.orbit import phases_of
from life_turtle.files.library import classics_by_kind
from life_turtle.play import status_text
from life_turtle.play.view import View

from . import naive
from .sessions import paused, settle


def cells_of(name, down=0, right=0, flip=(1, 1)):
    return {(r * flip[0] + down, c * flip[1] + right) for r, c in load(name).live_cells()}


def classic(name):
    return Plane.from_pattern(load(name))


def board_with(cells, *size, **options):
    board = Board(*size, **options)
    for row, col in cells:
        board.cells[row % board.height][col % board.width] = 1
    return board


@pytest.mark.parametrize(("code", "name"), OBJECT_NAMES.items())
@pytest.mark.sweep
def test_every_named_object_in_every_phase_and_orientation(code, name):
    assert naive.shape(loads(code).live_cells()) == loads(code).live_cells()
    assert loads(code).name == load(name).name == name
    plane = classic(name)
    (period,) = {each.period for each in plane.objects()}
    for _ in range(period):
        plane.step()
        cells = plane.live_cells()
        for turned in (cells, {(-c, r) for r, c in cells}, {(r, -c) for r, c in cells}):
            assert Plane(turned).objects() == [Found(name, code, period, frozenset(turned))]


def test_every_classic_that_is_an_object_has_its_name():
    shelves = classics_by_kind()
    names = {p.name for kind in ("Still lifes", "Oscillators", "Spaceships") for p in shelves[kind]}
    assert names <= set(OBJECT_NAMES.values())


def test_objects_that_only_lie_close_are_counted_apart():
    assert Plane(cells_of("block") | cells_of("block", 0, 3)).census() == {"block": 2}
    traffic_light = Plane([(0, 0), (0, 1), (0, 2), (1, 1)])
    traffic_light.step(20)
    assert traffic_light.census() == {"blinker": 4}


def test_a_ships_loose_spark_stays_with_it_beside_a_bystander():
    close = Board.from_text(
        "......OOO .....O..O OO......O O.O.....O ..O..O.O. ..OO.....".replace(" ", "\n")
    )
    assert Plane(close.live_cells()).census() == {"lwss": 1, "eater": 1}
    plane = Plane(cells_of("lwss") | cells_of("block", 7, 0))
    for _ in range(8):
        assert plane.census() == {"lwss": 1, "block": 1}
        plane.step()


@pytest.mark.parametrize("gap", range(11, 19))
@pytest.mark.parametrize("down", [0, 3, 4])
@pytest.mark.sweep
def test_neighbors_are_one_object_or_two_in_every_phase_alike(down, gap):
    plane = Plane(cells_of("pentadecathlon") | cells_of("pentadecathlon", down, gap))
    plane.step(1500)
    censuses = []
    for _ in range(15):
        censuses.append(plane.census())
        plane.step()
    assert censuses == censuses[:1] * 15


def test_a_glider_that_grazes_a_block_stays_a_glider():
    grazing = Plane(cells_of("glider") | cells_of("block", 4, -4))
    for _ in range(12):
        assert grazing.census() == {"glider": 1, "block": 1}
        grazing.step()


@given(
    st.sampled_from(["glider", "pulsar", "pentadecathlon", "queen-bee-shuttle"]),
    *[st.integers(0, 39)] * 3,
)
def test_across_the_seams_of_a_torus(name, down, right, phase):
    board = board_with(cells_of(name, down, right), 40, wrap=True)
    board.step(phase)
    (found,) = board.objects()
    assert (found.name, found.cells) == (name, board.live_cells())


@settings(max_examples=60)
@given(naive.boards(side=30), st.integers(0, 300))
@pytest.mark.slow
def test_every_cell_is_in_one_object_and_every_object_repeats_alone(board, generations):
    board.step(generations)
    objects = board.objects()
    assert sorted(chain(*(each.cells for each in objects))) == sorted(board.live_cells())
    for each in objects:
        if each.code.startswith(("xs", "xp")):
            alone = board_with(
                each.cells, board.width, board.height, rule=board.rule, wrap=board.wrap
            )
            alone.step(each.period)
            assert alone.live_cells() == each.cells


def test_turmoil_and_what_leans_on_an_edge_get_no_name():
    assert [(each.name, each.period) for each in classic("r-pentomino").objects()] == [(None, None)]
    leaning = Board.from_text(".OOOO..\n.O..O..\n.......\n.......")
    assert leaning.fate().generation == 0
    assert leaning.census() == {"edge-held": 1}
    assert Board.from_text(".OOO.\n.....\n.....").census() == {"unsettled": 1}


def test_other_rules_have_codes_but_no_names():
    assert Plane(cells_of("block"), rule="highlife").census() == {"xs4_33": 1}
    assert Plane([(0, 0), (1, 1)], rule="seeds").census() == {"xp2_12": 1}


def test_an_object_says_what_it_is():
    assert str(*classic("beehive").objects()) == "beehive: a still life of 6 cells"


def test_long_gaps_in_a_code():
    cells = {(0, 0), (0, 5), (0, 46), (7, 90)}
    code = code_of([cells], moves=False)
    assert code_of([cells_of_code(code)], moves=False) == code
    assert len(cells_of_code(code)) == 4


@pytest.mark.parametrize(
    ("name", "generation", "cells", "left"),
    [
        ("b-heptomino", 148, 28, "3 block 2 glider 1 ship"),
        ("r-pentomino", 1103, 116, "8 block 6 glider 4 beehive 4 blinker 1 boat 1 loaf 1 ship"),
        (
            "acorn",
            *(5206, 633),
            "41 blinker 34 block 30 beehive 13 glider 8 boat 5 loaf 3 ship 2 barge 2 pond 1 mango",
        ),
    ],
)
def test_the_published_endings(name, generation, cells, left):
    plane = classic(name)
    fate = plane.fate()
    plane.step(generation)
    census = plane.census()
    assert " ".join(f"{count} {kind}" for kind, count in census.items()) == left
    assert str(fate) == (
        f"Stabilizes at generation {generation} with {cells} cells; "
        f"{census['glider']} gliders escape."
    )


@pytest.mark.slow
def test_rabbits():
    fate = Plane.from_pattern(loads("o3b3o$3o2bo$bo!")).fate()
    assert (fate.kind, fate.generation, fate.population) == ("stabilizes", 17_331, 1744)


@pytest.mark.parametrize("name", ["diehard", "block", "pulsar", "pi-heptomino", "glider", "loafer"])
@pytest.mark.parametrize("limit", [2, 3, 129, 130, 1000])
def test_the_older_kinds_come_first_and_match_a_boards(name, limit):
    ours, theirs = classic(name).fate(limit), Board.from_pattern(load(name)).fate(limit)
    assert replace(ours, population=None) == theirs


@pytest.mark.parametrize(("name", "period"), [("gosper-gun", 30), ("simkin-gun", 120)])
def test_guns(name, period):
    fate = classic(name).fate()
    assert (fate.kind, str(fate)) == ("gun", f"A gun with period {period}, firing gliders.")


def test_a_gun_whose_stream_will_hit_something_is_not_yet_a_gun():
    far_block = cells_of("block", 1000, 1014)
    plane = Plane(cells_of("gosper-gun") | far_block)
    later = plane.copy()
    later.step(4200)
    assert not far_block <= later.live_cells()
    assert plane.fate(3000).kind == "unknown"


def test_a_glider_that_hits_a_far_block_has_not_stabilized():
    plane = Plane(cells_of("glider") | cells_of("block", 1000, 1000))
    assert str(plane.fate(3000)) == "No verdict by generation 3000, with 9 cells."
    assert plane.fate().generation > 3980


@pytest.mark.parametrize("gap", range(800, 830, 3))
def test_ships_on_crossing_paths_stabilize_at_once_only_if_they_miss(gap):
    ships = cells_of("glider") | cells_of("glider", gap - 800, 800, flip=(1, -1))
    plane = Plane(ships)
    apart = [Plane(cells_of("glider")), Plane(ships - cells_of("glider"))]
    fate = plane.fate()
    for each in (plane, *apart):
        each.step(4000)
    missed = plane.live_cells() == apart[0].live_cells() | apart[1].live_cells()
    assert (fate.kind == "stabilizes" and fate.generation == 0) == missed
    assert missed or fate.generation > 1500


def test_a_puffer_gets_no_verdict_but_its_population():
    puffer = Plane.from_pattern(loads("6bo$4bob2o$4bobo$4bo$2bo$obo!"))
    fate = puffer.fate(3000)
    puffer.step(3000)
    assert str(fate) == f"No verdict by generation 3000, with {puffer.population} cells."


def test_the_window_names_objects_only_when_asked_and_shows_the_ending_on_time():
    view = View(paused(classic("b-heptomino")))
    for generation, verdict in [(147, ""), (148, "Stabilizes at generation 148 with 28 cells")]:
        view.session.jump(generation)
        settle(view)
        assert status_text.verdict(view).split(";")[0] == verdict
    assert view.analysis.named is None
    view.names, view.chosen_kind = True, "block"
    settle(view)
    frame = view.frame((900, 900))
    assert Counter(label.text for label in frame.labels) == {"block": 3, "glider": 2, "ship": 1}
    assert frame.scene.tints[0].cells.population == 12
    row, col = min(frame.scene.tints[0].cells)
    view.pointer = frame.viewport.across.pixel_of(col), frame.viewport.down.pixel_of(row)
    assert status_text.note(view) == "block: a still life of 4 cells"


def test_a_gun_is_known_for_one_after_a_jump_too_far_to_list():
    view = View(paused(classic("gosper-gun")))
    view.session.jump(10**12)
    settle(view)
    assert status_text.verdict(view) == "A gun with period 30, firing gliders."


@pytest.mark.parametrize(("name", "period"), [("gosper-gun", 30), ("simkin-gun", 120)])
@pytest.mark.slow
def test_a_gun_has_its_name_in_every_phase(name, period):
    plane = classic(name)
    for _ in range(30):
        census = plane.census()
        del census["glider"]
        assert census == {name: 1}
        plane.step(period // 30 * 7)
    (gun,) = (each for each in plane.objects() if each.name == name)
    assert str(gun).endswith(f"with period {period}")


def test_a_gun_is_told_apart_from_its_bystanders_on_a_board_too():
    board = board_with(cells_of("gosper-gun", 20, 20) | cells_of("pulsar", 2, 25), 90)
    board.step(65)
    assert board.census() == {"glider": 2, "gosper-gun": 1, "pulsar": 1}


@pytest.mark.slow
def test_a_verdict_and_its_census_agree_in_every_phase():
    """Twin bees get further from their blocks than any search by nearness reaches."""
    shuttle = "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!"
    plane = Plane(loads(shuttle).live_cells() | cells_of("glider", 13, 30))
    assert plane.fate().kind == "stabilizes"
    for _ in range(46):
        assert sorted(each.period for each in plane.objects()) == [4, 46]
        plane.step()


def test_nothing_is_called_unsettled_once_the_run_is_proved_to_have_ended():
    objects = classic("r-pentomino").objects()
    assert census_of(in_light_of(Fate("unknown", 0), objects)) == {"unsettled": 1}
    assert census_of(in_light_of(Fate("oscillates", 0, 1800), objects)) == {"unclassified": 1}


def test_the_cost_of_a_verdict_follows_the_cells_and_not_the_space(monkeypatch):
    areas, stepper = [], Layout.stepper

    def noting(layout, *settings):
        areas.append(layout.width * layout.height)
        return stepper(layout, *settings)

    monkeypatch.setattr(Layout, "stepper", noting)
    assert Plane(cells_of("glider") | cells_of("block", 2000, 2000)).fate().generation > 7980
    assert max(areas) < 200 * 200


@pytest.mark.parametrize(("gap", "is_safe"), [(1, False), (2, False), (3, True)])
def test_objects_are_clear_of_each_other_only_if_they_share_no_neighbor(gap, is_safe):
    boxes = Box(0, 0, 2, 2), Box(0, 1 + gap, 2, 3 + gap)
    assert never_meet(*map(Trajectory.of_box, boxes)) == is_safe


def test_a_gun_that_a_ship_is_coming_to_hit_is_not_yet_a_gun():
    plane = Plane(cells_of("gosper-gun") | cells_of("glider", -400, -390))
    later = plane.copy()
    later.step(1800)
    assert not cells_of("gosper-gun") <= later.live_cells()
    assert plane.fate(1024).kind == "unknown"


def test_a_spark_that_dies_alone_is_part_of_its_object():
    plane = Plane(cells_of("mwss") | cells_of("mwss", 7, 0))
    for _ in range(4):
        assert plane.census() == {"mwss": 2}
        phases = phases_of(as_bitmap(load("mwss").live_cells()), Rule(), 4)
        move = classic("mwss").fate().displacement
        assert len(independent_parts(phases, Rule(), move)) == 1
        plane.step()


@pytest.mark.parametrize(("down", "right"), [(8, 0), (9, 4), (10, 1)])
@pytest.mark.slow
def test_oscillators_whose_sparks_meet_are_one_object_even_while_apart(down, right):
    plane = Plane(cells_of("pentadecathlon") | cells_of("pentadecathlon", down, right))
    for _ in range(15):
        assert [each.period for each in plane.objects()] == [15]
        plane.step()

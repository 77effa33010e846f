import gc
from contextlib import nullcontext
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life_turtle import Board, Plane, Rule, load, loads
from life_turtle.api.world import freeze
from life_turtle.basics.collector import collector_paused
from life_turtle.basics.progress import CanceledError, report_progress, reporting_to
from life_turtle.basics.soup import Soup
from life_turtle.play import history, setup, status_text
from life_turtle.play.background_job import BackgroundJob
from life_turtle.play.populations import MOST_SAMPLES, PopulationLog, unbroken_stretches
from life_turtle.play.session import Session
from life_turtle.play.tools import Tools
from life_turtle.play.view import View

from . import naive
from .sessions import draw, paused, point, settle, steps


def ticks(session, count):
    for _ in range(count):
        session.step()


def test_a_limit_pauses_once():
    session = Session(Board.random(10, seed=1), generations=3)
    ticks(session, 10)
    assert (session.sync.world.generation, session.running) == (3, False)
    session.run_or_pause()
    ticks(session, 3)
    assert session.sync.world.generation == 6
    assert not Session(Board(), generations=0).running


def test_the_run_waits_for_dialogs():
    session = Session(Board.random(10, seed=1))
    with session.interrupted():
        ticks(session, 5)
    ticks(session, 1)
    assert session.sync.world.generation == 1


def test_space_pauses_and_then_steps():
    session = Session(Board())
    steps(session, 3)
    assert (session.running, session.sync.world.generation) == (False, 2)


def test_the_first_cell_decides_and_a_fast_drag_leaves_no_gaps():
    session = paused(Board.from_text("..O..\n....."))
    draw(session, (0, 0), (0, 9), (-3, 9))
    assert str(session.sync.world) == "OOOOO\n....."
    draw(session, (0, 1), (0, 3), (1, 3))
    assert str(session.sync.world) == "O...O\n....."
    session.undo()
    assert str(session.sync.world) == "OOOOO\n....."


def test_back_goes_one_generation_at_a_time():
    session, seen = paused(Board.random(12, seed=4)), []
    for _ in range(20):
        seen.append(str(session.sync.world))
        session.pause_or_step()
    while seen:
        session.back()
        assert (str(session.sync.world), session.sync.world.generation) == (seen.pop(), len(seen))
    assert status_text.note(View(session)) == "This is the start of the history."


EDITS = {
    "stroke": lambda session: draw(session, (0, 0), (5, 5)),
    "paste": lambda session: ((tools := Tools(session)).hold(load("glider")), tools.press((4, 4))),
    "clear": setup.clear,
    "random": setup.randomize,
    "reset": Session.reset,
    "resize": lambda session: setup.resize(session, 6, 7),
    "open": lambda session: setup.open_pattern(session, loads("x=3,y=1,rule=B3/S23:P9,9\n3o!")),
    "rule": lambda session: setup.set_rule(session, Rule("seeds")),
    "edges": lambda session: setup.set_wrap(session, True),
}


@pytest.mark.parametrize("edit", EDITS)
def test_undo_and_redo(edit):
    session = paused(Board.random(12, density=0.4, seed=4))
    steps(session, 2)
    before = session.sync.world.copy()
    EDITS[edit](session)
    after = session.sync.world.copy()
    assert after != before
    session.undo()
    assert (session.sync.world, session.sync.world.generation) == (before, 2)
    session.redo()
    assert session.sync.world == after


ACTIONS = [*EDITS.values(), Session.undo, Session.redo, Session.back, *[Session.pause_or_step] * 4]


@given(st.lists(st.sampled_from(ACTIONS), max_size=30))
def test_whatever_is_done_the_board_matches_the_history_and_undo_finds_the_drawing(actions):
    session = paused(Board(12))
    draw(session, (3, 2), (3, 8))
    drawing, the_drawing = session.sync.world.copy(), session.history.now.drawing
    for action in actions:
        if action is not Session.undo or session.history.now.drawing is not the_drawing:
            action(session)
        assert freeze(session.sync.world) == session.snapshot
    for _ in range(len(actions) * 2 + 1):
        session.undo()
    session.redo()
    assert session.sync.world == drawing


def test_redo_gives_the_drawing_and_then_the_run():
    session = paused(Board(9))
    draw(session, (4, 3), (4, 5))
    steps(session, 5)
    session.undo()
    session.redo()
    assert (session.sync.world.generation, session.sync.world.population) == (0, 3)
    session.redo()
    assert session.sync.world.generation == 5


def test_going_back_past_a_drawing_can_be_undone():
    session = paused(Board(9))
    steps(session, 1)
    draw(session, (4, 3), (4, 5))
    session.back()
    steps(session, 1)
    assert session.sync.world.population == 0
    session.undo()
    assert session.sync.world.population == 3


def test_reset_returns_to_what_was_drawn_before_the_run_and_keeps_the_settings():
    session = paused(Board(9))
    draw(session, (4, 3), (4, 5))
    drawing = session.sync.world.live_cells()
    steps(session, 3)
    draw(session, (0, 0))
    setup.set_rule(session, Rule("maze"))
    session.reset()
    assert (session.sync.world.live_cells(), session.sync.world.generation) == (drawing, 0)
    assert session.sync.world.rule == Rule("maze")


def test_the_history_keeps_to_its_budget_and_says_where_it_starts(monkeypatch):
    session = paused(Board.random(100, seed=1))
    monkeypatch.setattr(history, "BUDGET_BYTES", 10 * session.snapshot.byte_count)
    steps(session, 50)
    for col in range(50):
        draw(session, (0, col))
    gc.collect()
    for _ in range(50):
        session.undo()
    assert "start of the history" in status_text.note(View(session))
    assert sum(session.history.redo() is not None for _ in range(50)) in range(1, 10)
    for _ in range(50):
        session.back()
    assert session.sync.world.generation == 40
    assert "start of the history that is kept" in status_text.note(View(session))


def test_shrinking_tells_what_was_cut():
    session = paused(Board.from_text("O...\n.OO.\n.O..\n...."))
    setup.resize(session, 2, 6)
    assert str(session.sync.world).split() == ["..", "..", "OO", "O.", "..", ".."]
    assert "left outside: 1" in status_text.note(View(session))


def test_a_long_comment_makes_a_short_caption():
    session = paused(Board())
    setup.open_pattern(session, loads(f"#C {'word ' * 999}\n3o!"))
    assert len(status_text.note(View(session))) == 160


def test_a_resize_drops_the_seed_and_a_new_rule_keeps_it():
    session = paused(Board.random(seed=1), soup=Soup(1, 1 / 7))
    setup.set_rule(session, Rule("maze"))
    assert session.origin.seed == 1
    setup.resize(session, 60, 50)
    assert session.origin.seed is None


def test_the_facts_show_the_seed_while_it_still_gives_the_board():
    session = paused(Board.random(10, 2, seed=1), soup=Soup(1, 1 / 7))
    facts = ["Generation 0", "Population 5", "Conway's rule", "10×2 with edges", "Seed 1"]
    assert status_text.verdict(View(session)) == ""  # Though it has life on its edge.
    assert status_text.facts(View(session)) == facts
    draw(session, (0, 1))
    assert "Seed 1" not in status_text.facts(View(session))
    setup.randomize(session)
    assert session.sync.world == Board.random(10, 2, seed=session.origin.seed)


def test_a_verdict_follows_back_edit_and_undo():
    session, verdict = paused(Board.from_pattern(load("diehard"))), "Died out at generation 130."
    steps(session, 130)
    assert status_text.verdict(View(session)) == verdict
    session.back()
    assert status_text.verdict(View(session)) == ""
    steps(session, 5)
    draw(session, (9, 9), (9, 11))
    assert status_text.verdict(View(session)) == ""
    session.undo()
    assert status_text.verdict(View(session)) == verdict


def test_a_verdict_is_dropped_when_the_program_changes_the_board():
    session = paused(Board(9))
    steps(session, 2)
    session.sync.world.place(load("blinker"))
    steps(session, 3)
    assert status_text.verdict(View(session)) == "Oscillates with period 2 since generation 2."


def test_an_edit_does_not_change_when_life_first_touched_the_edge():
    session = paused(Board.from_pattern(load("block"), 9, at=(0, 0)))
    steps(session, 5)
    draw(session, (5, 5))
    assert status_text.verdict(View(session)) == "Life first touched the edge at generation 0."
    setup.clear(session)
    assert session.history.now.fate.touched_edge is None


def test_a_spaceship_is_one_until_it_crashes():
    session, kinds = paused(Board.from_pattern(load("glider"), 10, at=(1, 1))), []
    for _ in range(40):
        session.pause_or_step()
        kinds.append(session.history.now.fate.kind)
    assert kinds == ["unknown"] * 3 + ["travels"] * 21 + ["unknown"] * 3 + ["settles"] * 13
    assert session.history.now.fate.touched_edge == 21


@pytest.mark.parametrize(
    ("cell", "wrap", "count"), [((0, 0), 0, 3), ((0, 2), 0, 5), ((0, 0), 1, 8)]
)
def test_pointing_outlines_the_neighbors(cell, wrap, count):
    view = View(paused(Board(5, wrap=wrap)), explain=True)
    point(view, *cell)
    *neighbors, own = view.frame((500, 500)).outlines
    assert (own.box.corner, len(neighbors)) == (cell, count)
    assert own.color != neighbors[0].color


@given(naive.boards(side=7), st.integers(0, 11))
def test_age_colors_count_the_generations_survived(board, generations):
    session, ages = paused(board), dict.fromkeys(board.live_cells(), 0)
    for _ in range(generations):
        session.pause_or_step()
        ages = {cell: ages.get(cell, -1) + 1 for cell in board.live_cells()}
    groups = [range(1), range(1, 3), range(3, 8), range(8, 99)]
    layers = View(session, ages=True).scene().layers(session.snapshot.extent)
    assert [layer.bitmap.live_cells() for layer in layers] == [
        {cell for cell, age in ages.items() if age in group} for group in groups
    ]


def test_a_new_random_board_keeps_the_density():
    session = paused(Board(100), soup=Soup(1, 0.6))
    setup.randomize(session)
    assert 5700 < session.snapshot.population < 6300
    setup.set_density(session, 1)
    assert session.snapshot.population == 10_000


def test_a_programs_edit_while_paused_is_seen_kept_and_undoable():
    session = paused(Board(9))
    session.sync.world.place(load("block"))
    assert session.catch_up()
    setup.set_wrap(session, True)
    assert session.sync.world.population == session.snapshot.population == 4
    session.undo()
    session.undo()
    assert session.sync.world.population == 0


def test_a_programs_bad_cell_stops_the_run_and_is_named():
    session = Session(Board(3))
    session.sync.world.cells[1][2] = 7
    session.step()
    assert (session.running, session.sync.world.population) == (False, 0)
    assert "row 1, column 2 is 7" in session.problem


def test_a_large_unshared_board_is_up_to_date_once_the_window_closes():
    board, expected = Board.random(400, seed=1), Board.random(400, seed=1)
    view = View(paused(board, shared=False))
    steps(view.session, 3)
    view.close()
    expected.step(3)
    assert (board, board.generation) == (expected, 3)


def test_the_run_pauses_when_the_board_dies():
    session = Session(Board.from_pattern(load("diehard")), 0)
    for _ in range(200):
        session.step()
    assert (session.running, session.sync.world.generation) == (False, 130)


def test_past_flat_out_the_stride_doubles_and_still_stops_at_the_limit():
    session = Session(Board.random(seed=1), 0, generations=21)
    for _ in range(3):
        session.pace.faster()
    assert str(session.pace) == "8 a frame"
    while session.running:
        session.step()
        session.catch_up()
    assert [m.snapshot.generation for m in session.history.now.lineage()] == [21, 16, 8, 0]
    for _ in range(4):
        session.pace.slower()
    assert (session.pace.stride, session.pace.interval) == (1, 10)


@pytest.mark.parametrize("kind", [Board, Plane])
def test_jumps_go_either_way_and_the_verdict_catches_up(kind):
    world, expected = (kind.from_pattern(load("pi-heptomino")) for _ in range(2))
    view = View(paused(world))
    view.session.jump(10**12)
    view.session.back()
    settle(view)
    assert world.generation == 10**12 - 1
    assert view.session.history.now.fate.generation == 173
    view.session.jump(50)
    expected.step(50)
    assert (world, world.generation) == (expected, 50)


def test_a_canceled_jump_changes_nothing():
    session = paused(Board.random(seed=1))
    steps(session, 20)
    before = session.history.now
    for generation in (10, 5000):
        session.jump(20)
        cancels = generation > 20
        listening = reporting_to(Mock(side_effect=CanceledError) if cancels else None)
        with pytest.raises(CanceledError) if cancels else nullcontext(), listening:
            session.jump(generation)
    assert session.snapshot == before.snapshot


def test_a_heavy_step_comes_in_slices_and_an_edit_drops_it(monkeypatch):
    monkeypatch.setattr("life_turtle.play.session._SLICE_SECONDS", 0)
    plane = Plane(Board.random(700, density=0.4, seed=5).live_cells())
    session = paused(plane)
    session.pause_or_step()
    assert (session.is_busy, plane.generation) == (True, 0)
    draw(session, (-9, -9))
    assert not session.is_busy
    steps(session, 1)
    assert plane.generation == 1


def test_a_job_takes_turns_and_never_collects_garbage():
    def work():
        states = []
        for done in range(3):
            with collector_paused():
                report_progress(done, 3)
            states.append(gc.isenabled())
        return states

    job = BackgroundJob(work)
    assert [job.work_for(-1) for _ in range(4)] == [False, False, False, True]
    assert (job.result(), gc.isenabled()) == ([False] * 3, True)


def test_moving_between_board_and_plane_keeps_the_cells_and_can_be_undone():
    session = paused(Board.from_pattern(load("glider"), 8, at=(5, 5)))
    start = session.snapshot
    setup.set_endless(session, True)
    steps(session, 400)
    assert session.snapshot.cells == start.cells.moved(100, 100)
    setup.set_endless(session, False)
    assert naive.shape(session.sync.world.live_cells()) == load("glider").live_cells()
    session.undo()
    session.undo()
    assert session.snapshot == start


def test_moves_that_cannot_be_made_are_refused_with_nothing_lost():
    wide = paused(Plane([(0, 0), (0, 10**6)]))
    with pytest.raises(ValueError, match="a board has at most 4096"):
        setup.set_endless(wide, False)
    with pytest.raises(ValueError, match="B0"):
        setup.set_rule(wide, Rule("B0/S"))
    assert (wide.snapshot.population, wide.history.undo()) == (2, None)


def test_the_population_log_covers_the_whole_run_and_keeps_its_peaks():
    log = PopulationLog.starting(0, 5)
    for generation in range(1, 50_000):
        log = log.then(generation, 999 if generation == 12_345 else generation % 7)
    samples = log.samples()
    assert len(samples) == log.length <= MOST_SAMPLES
    assert {(0, 5, 0), (12_345, 999, 0), (49_999, 5, 0)} <= set(samples)
    assert log.then(49_998, 1).samples()[-2:] == [(49_997, 3, 0), (49_998, 1, 0)]


def test_the_chart_has_a_gap_where_a_jump_was():
    session = paused(Board.random(seed=1))
    steps(session, 3)
    session.jump(3000)
    draw(session, (0, 0))
    stretches = unbroken_stretches(session.history.now.log.samples())
    assert [(s[0].generation, s[-1].generation) for s in stretches] == [(0, 3), (2992, 3000)]


def test_the_seed_goes_with_a_drawing_and_comes_back_with_reset():
    session, shown = paused(Board.random(seed=5), soup=Soup(5, 1 / 7)), []
    for action in [
        lambda: steps(session, 3),
        lambda: draw(session, (1, 1)),
        lambda: steps(session, 3),
        session.reset,
        lambda: steps(session, 3),
        lambda: setup.set_rule(session, Rule("maze")),
        session.undo,
    ]:
        action()
        shown.append("Seed 5" in status_text.facts(View(session)))
    assert shown == [True, False, False, True, True, False, True]


def test_a_new_edit_clears_redo():
    session = paused(Board(9))
    draw(session, (1, 1))
    session.undo()
    draw(session, (5, 5))
    session.redo()
    assert session.sync.world.live_cells() == {(5, 5)}
    assert session.notice == "There is nothing to redo."


@pytest.mark.parametrize("generations", [1, 30])
def test_a_large_shared_board_is_written_back_at_every_step(generations):
    board, expected = Board.random(400, seed=1), Board.random(400, seed=1)
    session = paused(board)
    steps(session, 1) if generations == 1 else session.jump(generations)
    expected.step(generations)
    assert (board, board.generation) == (expected, generations)


@pytest.mark.parametrize(
    ("size", "interval", "is_plain"), [(50, 200, True), (50, 0, False), (200, 200, False)]
)
def test_the_core_steps_unless_the_engine_is_needed(monkeypatch, size, interval, is_plain):
    session = paused(Board.from_pattern(load("blinker"), size), interval=interval, shared=False)
    monkeypatch.setattr("life_turtle.board.Board.neighbors", lambda board, row, col: 0)
    steps(session, 1)
    assert session.snapshot.population == (0 if is_plain else 3)
    assert ("Fast engine" in status_text.facts(View(session))) != is_plain


def test_drawing_pauses_the_run_and_says_so():
    session = Session(Board(9))
    for cell in [(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)]:
        draw(session, cell)
        session.step()
    assert naive.shape(session.sync.world.live_cells()) == load("glider").live_cells()
    assert session.notice == "Paused while you draw. Enter runs it again."


def test_a_new_file_does_not_inherit_a_stride():
    session = Session(Board(), 0)
    session.pace.set_speed(21)
    setup.open_pattern(session, load("acorn"))
    assert str(session.pace) == "5 a second"


def test_a_long_step_says_that_it_is_working(monkeypatch):
    monkeypatch.setattr("life_turtle.play.session._SLICE_SECONDS", 0)
    monkeypatch.setattr("life_turtle.play.session._SLOW_STEP_SECONDS", 0)
    session = Session(Plane(Board.random(300, density=0.4, seed=6).live_cells()))
    session.step()
    assert (session.is_busy, "Working" in status_text.note(View(session))) == (True, True)
    session.pause()
    assert "Working" not in status_text.note(View(session))


def run_forever(view, ticks):
    seeds = []
    for _ in range(ticks):
        view.session.step()
        view.analyze()
        seeds.append(view.session.origin.seed)
    return set(seeds)


def test_forever_moves_on_from_settled_boards_and_keeps_none_of_them(monkeypatch):
    monkeypatch.setattr("life_turtle.play.forever.WAIT_SECONDS", 0)
    view = View(session := Session(Board.random(6, seed=1), 0, soup=Soup(1, 0.2)))
    run_forever(view, 100)
    assert "Try N for a new board" in status_text.note(view)
    view.forever.switch()
    assert len(run_forever(view, 1000)) > 10
    gc.collect()
    kept = {each.watcher for each in gc.get_objects() if isinstance(each, history.Moment)}
    assert len(run_forever(view, 1000)) > 10
    gc.collect()
    later = {each.watcher for each in gc.get_objects() if isinstance(each, history.Moment)}
    assert (len(later - kept) <= 2, session.history.can_undo) == (True, False)


def test_forever_never_moves_away_from_a_drawing(monkeypatch):
    monkeypatch.setattr("life_turtle.play.forever.WAIT_SECONDS", 0)
    view = View(session := Session(Board.random(6, seed=1), 0, soup=Soup(1, 0.2)))
    view.forever.switch()
    session.step()
    draw(session, (2, 1), (2, 4))
    session.run_or_pause()
    assert run_forever(view, 300) == {1}

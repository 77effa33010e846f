import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life_turtle import Board, Rule, load, loads
from life_turtle.play import editing, history, report
from life_turtle.play.pace import Pace
from life_turtle.play.session import Session
from life_turtle.play.view import View

from . import naive


class Clock:
    ms = 0

    def __call__(self):
        return self.ms / 1000


def paused(board):
    return Session(board, paused=True)


def steps(session, count):
    for _ in range(count):
        session.pause_or_step()


def stroke(session, first, *more):
    session.begin_stroke(first)
    for cell in more:
        session.continue_stroke(cell)
    session.end_stroke()


def timed(**options):
    session, clock = Session(Board.random(10, seed=1), **options), Clock()
    session.pace = Pace(200, clock)
    return session, clock


def run_for(session, clock, ms, every_ms=lambda: None):
    for _ in range(ms):
        clock.ms += 1
        every_ms()
        session.step_if_due()


def test_generation_zero_comes_first_and_the_pace_does_not_drift():
    session, clock = timed()
    run_for(session, clock, 199)
    assert session.board.generation == 0
    for clock.ms in range(200, 20_100, 7):
        session.step_if_due()
    assert session.board.generation == 100


def test_mashing_enter_neither_hurries_nor_stalls():
    session, clock = timed()
    run_for(session, clock, 2100, every_ms=session.run_or_pause)
    assert session.board.generation == 10


def test_a_new_speed_acts_at_once():
    session, clock = timed()
    session.pace.interval = 60_000
    run_for(session, clock, 5000)
    session.pace.faster()
    assert (session.pace.interval, session.step_if_due()) == (2000, True)


def test_a_limit_pauses_once():
    session, clock = timed(generations=3)
    run_for(session, clock, 2000)
    assert (session.board.generation, session.running) == (3, False)
    session.run_or_pause()
    run_for(session, clock, 500)
    assert session.board.generation == 6
    assert not Session(Board(), generations=0).running


def test_the_run_waits_for_strokes_and_dialogs():
    session, clock = timed()
    with session.interrupted():
        run_for(session, clock, 1000)
    session.begin_stroke((0, 0))
    run_for(session, clock, 1000)
    session.end_stroke()
    run_for(session, clock, 250)
    assert session.board.generation == 1


def test_space_pauses_and_then_steps():
    session = Session(Board())
    steps(session, 3)
    assert (session.running, session.board.generation) == (False, 2)


def test_the_first_cell_decides_and_a_fast_drag_leaves_no_gaps():
    session = paused(Board.from_text("..O..\n....."))
    stroke(session, (0, 0), (0, 9), (-3, 9))
    assert str(session.board) == "OOOOO\n....."
    stroke(session, (0, 1), (0, 3), (1, 3))
    assert str(session.board) == "O...O\n....."
    session.undo()
    assert str(session.board) == "OOOOO\n....."


def test_back_goes_one_generation_at_a_time():
    session, seen = paused(Board.random(12, seed=4)), []
    for _ in range(20):
        seen.append(str(session.board))
        session.pause_or_step()
    while seen:
        session.back()
        assert (str(session.board), session.board.generation) == (seen.pop(), len(seen))
    assert report.note(session) == "This is the start of the history."


EDITS = {
    "stroke": lambda session: stroke(session, (0, 0), (5, 5)),
    "paste": lambda session: (session.hold(load("glider")), session.place_held((4, 4))),
    "clear": Session.clear,
    "random": Session.randomize,
    "reset": Session.reset,
    "resize": lambda session: session.resize(6, 7),
    "open": lambda session: session.open(load("pulsar")),
    "rule": lambda session: session.set_rule(Rule("seeds")),
    "edges": lambda session: session.set_wrap(True),
}


@pytest.mark.parametrize("edit", EDITS)
def test_undo_and_redo(edit):
    session = paused(Board.random(12, density=0.4, seed=4))
    steps(session, 2)
    before = session.board.copy()
    EDITS[edit](session)
    after = session.board.copy()
    assert after != before
    session.undo()
    assert (session.board, session.board.generation) == (before, 2)
    session.redo()
    assert session.board == after


ACTIONS = [*EDITS.values(), Session.undo, Session.redo, Session.back, *[Session.pause_or_step] * 4]


@given(st.lists(st.sampled_from(ACTIONS), max_size=30))
def test_whatever_is_done_the_board_matches_the_history_and_undo_finds_the_drawing(actions):
    session = paused(Board(12))
    stroke(session, (3, 2), (3, 8))
    drawing = session.board.copy()
    for action in actions:
        if action is not Session.undo or len(session.history._done) > 1:
            action(session)
        assert session.board._snapshot() == session.snapshot
    for _ in range(len(actions) * 2 + 1):
        session.undo()
    session.redo()
    assert session.board == drawing


def test_redo_gives_the_drawing_and_then_the_run():
    session = paused(Board(9))
    stroke(session, (4, 3), (4, 5))
    steps(session, 5)
    session.undo()
    session.redo()
    assert (session.board.generation, session.board.population) == (0, 3)
    session.redo()
    assert session.board.generation == 5


def test_going_back_past_a_drawing_can_be_undone():
    session = paused(Board(9))
    steps(session, 1)
    stroke(session, (4, 3), (4, 5))
    session.back()
    steps(session, 1)
    assert session.board.population == 0
    session.undo()
    assert session.board.population == 3


def test_reset_returns_to_what_was_drawn_before_the_run_and_keeps_the_settings():
    session = paused(Board(9))
    stroke(session, (4, 3), (4, 5))
    drawing = session.board.live_cells()
    steps(session, 3)
    stroke(session, (0, 0))
    session.set_rule(Rule("maze"))
    session.reset()
    assert (session.board.live_cells(), session.board.generation) == (drawing, 0)
    assert session.board.rule == Rule("maze")


def test_the_history_keeps_to_its_budget_and_says_where_it_starts(monkeypatch):
    session = paused(Board.random(100, seed=1))
    monkeypatch.setattr(history, "BUDGET_BYTES", 10 * session.snapshot.grid.byte_count)
    steps(session, 50)
    for col in range(50):
        stroke(session, (0, col))
    gc.collect()
    for _ in range(50):
        session.undo()
    assert "start of the history" in report.note(session)
    assert len(session.history._undone) < 10
    for _ in range(50):
        session.back()
    assert session.board.generation == 40
    assert "start of the history that is kept" in report.note(session)


def test_shrinking_tells_what_was_cut():
    session = paused(Board.from_text("O...\n.OO.\n.O..\n...."))
    session.resize(2, 6)
    assert str(session.board).split() == ["..", "..", "OO", "O.", "..", ".."]
    assert "left outside: 1" in report.note(session)


def test_a_held_pattern_turns_flips_and_stays_on_the_board():
    session = paused(Board(4))
    session.hold(loads("3o$o!"))
    session.held.turn(1)
    session.held.flip_top_bottom()
    session.place_held((99, -99))
    assert str(session.board).split() == ["....", ".O..", ".O..", "OO.."]
    assert session.held is None


def test_a_pattern_turned_so_that_it_does_not_fit_is_not_placed():
    session = paused(Board(5, 1))
    session.hold(loads("3o!"))
    session.held.turn(-1)
    session.place_held((0, 0))
    assert session.board.population == 0
    assert "doesn't fit" in report.note(session)


def test_a_long_comment_makes_a_short_caption():
    session = paused(Board())
    session.open(loads(f"#C {'word ' * 999}\n3o!"))
    assert len(report.note(session)) == 160


def test_a_resize_drops_the_seed_and_a_new_rule_keeps_it():
    session = paused(Board.random(seed=1))
    session.set_rule(Rule("maze"))
    assert session.origin.seed == 1
    session.resize(60, 50)
    assert session.origin.seed is None


def test_trouble_with_a_pattern_is_named():
    snapshot = Board(20, rule="highlife")._snapshot()
    assert "36×9" in editing.trouble_with(load("gosper-gun"), snapshot)
    assert "made for B3/S23" in editing.trouble_with(load("glider"), snapshot)


def test_the_facts_show_the_seed_while_it_still_gives_the_board():
    session = paused(Board.random(10, 2, seed=1))
    facts = ["Generation 0", "Population 5", "B3/S23", "10×2 clipped", "Seed 1"]
    assert report.facts(session).split("  ·  ") == facts
    stroke(session, (0, 1))
    assert "Seed" not in report.facts(session)
    session.randomize()
    assert session.board == Board.random(10, 2, seed=session.origin.seed)


def test_a_verdict_follows_back_edit_and_undo():
    session, verdict = paused(Board.from_pattern(load("diehard"))), "Died out at generation 130."
    steps(session, 130)
    assert report.verdict(session) == verdict
    session.back()
    assert report.verdict(session) == ""
    steps(session, 5)
    stroke(session, (9, 9), (9, 11))
    assert report.verdict(session) == ""
    session.undo()
    assert report.verdict(session) == verdict


def test_a_verdict_is_dropped_when_the_program_changes_the_board():
    session = paused(Board(9))
    steps(session, 2)
    session.board.place(load("blinker"))
    steps(session, 3)
    assert report.verdict(session) == "Oscillates with period 2 since generation 3."


def test_an_edit_does_not_change_when_life_first_touched_the_edge():
    session = paused(Board.from_pattern(load("block"), 9, at=(0, 0)))
    steps(session, 5)
    stroke(session, (5, 5))
    assert report.verdict(session) == "Life first touched the edge at generation 0."
    session.clear()
    assert session.fate.touched_edge is None


def test_a_subclass_gets_its_own_step():
    class Fountain(Board):
        def step(self, generations=1):
            super().step(generations)
            self.cells[0][0] = 1

    session = paused(Fountain(3))
    steps(session, 1)
    assert session.snapshot.population == 1


def test_a_spaceship_is_one_until_it_crashes():
    session, kinds = paused(Board.from_pattern(load("glider"), 10, at=(1, 1))), []
    for _ in range(40):
        session.pause_or_step()
        kinds.append(session.fate.kind)
    assert kinds == ["unknown"] * 3 + ["travels"] * 21 + ["unknown"] * 3 + ["settles"] * 13
    assert session.fate.touched_edge == 21


@pytest.mark.parametrize(
    ("cell", "wrap", "count"), [((0, 0), 0, 3), ((0, 2), 0, 5), ((0, 0), 1, 8)]
)
def test_pointing_outlines_the_neighbors(cell, wrap, count):
    view = View(paused(Board(5, wrap=wrap)), explain=True)
    view.adapt((500, 500))
    view.pointer = view.viewport.across.pixel_of(cell[1]), view.viewport.down.pixel_of(cell[0])
    assert (view.explained_cell, len(view.outlines())) == (cell, count)


@given(naive.boards(side=7), st.integers(0, 11))
def test_age_colors_count_the_generations_survived(board, generations):
    session, ages = paused(board), dict.fromkeys(board.live_cells(), 0)
    for _ in range(generations):
        session.pause_or_step()
        ages = {cell: ages.get(cell, -1) + 1 for cell in board.live_cells()}
    groups = [range(1), range(1, 3), range(3, 8), range(8, 99)]
    select = session.snapshot.grid.select
    assert [layer.bits for layer in View(session, ages=True).scene().layers()] == [
        select(cell for cell, age in ages.items() if age in group) for group in groups
    ]

import pytest
from hypothesis import given, settings

from life_turtle import Board, load, loads
from life_turtle.analysis import watcher
from life_turtle.analysis.fate import Fate

from . import naive


def classic(name, *size, **options):
    return Board.from_pattern(load(name), *size, **options)


def first_repeat(board, limit):
    """(since, period), found by keeping every generation."""
    board, seen = board.copy(), {}
    while board.generation <= limit:
        if (since := seen.setdefault(str(board), board.generation)) != board.generation:
            return since, board.generation - since
        board.step()
    return None


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("diehard", "Died out at generation 130."),
        ("block", "Still since generation 0."),
        ("pulsar", "Oscillates with period 3 since generation 0."),
        ("pi-heptomino", "Oscillates with period 2 since generation 173."),
        (
            "copperhead",
            "Spaceship with period 10 since generation 0, moving up at c/10 orthogonal.",
        ),
        (
            "glider",
            "Spaceship with period 4 since generation 0, moving down and right at c/4 diagonal.",
        ),
        (
            "r-pentomino",
            "Oscillates with period 2 since generation 1103. "
            "Life first touched the edge at generation 321.",
        ),
    ],
)
def test_the_classics(name, words):
    board = classic(name)
    assert str(board.fate()) == words
    assert (board, board.generation) == (classic(name), 0)


@pytest.mark.parametrize(
    ("period", "displacement", "words"),
    [
        (5, (0, -2), "left at 2c/5 orthogonal"),
        (1, (1, 0), "down at c orthogonal"),
        (6, (-2, 1), "up and right at (2,1)c/6 oblique"),
    ],
)
def test_speeds_in_words(period, displacement, words):
    assert str(Fate("travels", 0, period, displacement)).endswith(f"moving {words}.")


def test_a_verdict_comes_as_soon_as_it_is_certain():
    assert classic("diehard").fate(130).kind == "dies"
    assert classic("pulsar").fate(3).kind == "oscillates"
    assert str(classic("diehard").fate(129)) == (
        "No verdict: the limit came first, at generation 129."
    )


@settings(max_examples=300)
@given(naive.boards(side=9))
def test_verdicts_match_keeping_every_generation(board):
    fate, repeat = board.fate(300), first_repeat(board, 300)
    if fate.kind in ("settles", "oscillates"):
        assert (fate.generation, fate.period) == repeat
    elif fate.kind == "dies":
        assert (fate.generation, 1) == first_repeat(board, 301)
    elif fate.kind == "unknown":
        assert repeat is None
    else:
        board.step(fate.generation)
        down, right = fate.displacement
        moved = {
            ((r + down) % board.height, (c + right) % board.width) for r, c in board.live_cells()
        }
        board.step(fate.period)
        assert board.live_cells() == moved


def test_a_ship_that_straddles_the_seams():
    board = classic("glider", 12, at=(9, 9), wrap=True)
    board.step(6)
    assert {0, 11} <= {row for row, _ in board.live_cells()}
    assert board.fate(4) == Fate("travels", 6, 4, (1, 1))


def test_blinkers_that_trade_looks_across_a_torus_are_no_ship():
    board = Board(20, 9, wrap=True)
    board.place(loads("3o!"), at=(4, 3))
    board.place(loads("o$o$o!"), at=(3, 14))
    assert board.fate() == Fate("oscillates", 0, 2)


def test_a_glider_and_a_block_are_no_ship():
    board = classic("glider", 30, at=(10, 10))
    board.place(load("block"), at=(2, 2))
    assert board.fate().kind == "settles"


def test_an_empty_board_is_not_dead_if_empty_space_gives_birth():
    assert Board(4, rule="B0/S", wrap=True).fate() == Fate("oscillates", 0, 2)


def test_colliding_hashes_never_give_a_wrong_verdict(monkeypatch):
    monkeypatch.setattr(watcher, "_fingerprint", lambda bits: 0)
    assert classic("diehard").fate() == Fate("dies", 130)


def test_a_period_longer_than_the_memory_is_still_exact(monkeypatch):
    monkeypatch.setattr(watcher, "_RECENT_HASHES", 8)
    monkeypatch.setattr(watcher, "_CHECKPOINTS", 4)
    board = classic("gosper-gun")
    fate = board.fate()
    assert (fate.generation, fate.period) == first_repeat(board, 1000) == (123, 60)


def test_memory_levels_off():
    now = Board.random(30, seed=1, rule="seeds")._snapshot()
    watching, sizes = watcher.Watcher(now), []
    for _ in range(12_000):
        now = now.after(1)
        watching.see(now)
        sizes.append(watching.byte_count)
    assert watching.fate_at(now.generation).kind == "unknown"
    assert max(sizes[9000:]) <= max(sizes[:9000])

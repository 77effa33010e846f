"""The tick, on a pretend clock."""

import heapq
from types import SimpleNamespace

import pytest

from life_turtle import Board

loop_module = pytest.importorskip("life_turtle.window.timer")


class Timers:
    """Like turtle's, each rings a little late."""

    def __init__(self):
        self.now, self._waiting = 0, []

    def ontimer(self, function, ms):
        heapq.heappush(self._waiting, (self.now + ms + 2, id(function), function))

    def getcanvas(self):
        return SimpleNamespace(after=lambda ms, function: self.ontimer(function, ms))

    def pass_time(self, ms):
        end = self.now + ms
        while self._waiting and self._waiting[0][0] <= end:
            self.now, _, function = heapq.heappop(self._waiting)
            function()
        self.now = max(self.now, end)


@pytest.fixture
def timers(monkeypatch):
    timers = Timers()
    monkeypatch.setattr(loop_module, "turtle", timers)
    monkeypatch.setattr(loop_module, "now", lambda: timers.now)
    return timers


@pytest.fixture
def loop(timers):
    def draw():
        timers.now += 30
        renderer.drawn.append(board.generation)

    board, renderer = Board(3), SimpleNamespace(draw=draw, drawn=[])
    loop = loop_module.Timer(board, renderer)
    loop.run(200)
    return loop


def test_each_tick_steps_and_then_draws_and_the_pace_does_not_drift(loop, timers):
    timers.pass_time(199)
    assert loop.board.generation == 0
    timers.pass_time(19_900)
    assert loop.renderer.drawn == list(range(1, 101))


def test_pausing_and_running_again_neither_hurries_nor_stalls(loop, timers):
    while timers.now < 2100:
        loop.pause()
        loop.run(200)
        timers.pass_time(7)
    assert loop.board.generation == 10


def test_a_long_pause_is_not_made_up_for(loop, timers):
    loop.pause()
    timers.pass_time(5000)
    loop.run(200)
    timers.pass_time(150)
    assert loop.board.generation == 1


def test_a_new_speed_acts_at_once(loop, timers):
    loop.run(60_000)
    timers.pass_time(5000)
    loop.run(2000)
    timers.pass_time(10)
    assert loop.board.generation == 1


def test_a_new_board_gets_a_whole_interval(loop, timers):
    timers.pass_time(150)
    loop.wait_a_whole_interval()
    timers.pass_time(190)
    assert loop.board.generation == 0

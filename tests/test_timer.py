"""The tick, on a pretend clock."""

import heapq
from types import SimpleNamespace

import pytest

timer_module = pytest.importorskip("life_turtle.window.timer")


class Timers:
    """Like turtle's, each rings a little late."""

    def __init__(self):
        self.now, self.ticks, self._waiting = 0, 0, []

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
    monkeypatch.setattr(timer_module, "turtle", timers)
    monkeypatch.setattr(timer_module, "now", lambda: timers.now)
    return timers


@pytest.fixture
def timer(timers):
    def tick():
        timers.now += 30
        timers.ticks += 1

    timer = timer_module.Timer(tick, 200)
    timer.run(200)
    return timer


def test_the_pace_does_not_drift(timer, timers):
    timers.pass_time(199)
    assert timers.ticks == 0
    timers.pass_time(19_900)
    assert timers.ticks == 100


def test_pausing_and_running_again_neither_hurries_nor_stalls(timer, timers):
    while timers.now < 2100:
        timer.pause()
        timer.run(200)
        timers.pass_time(7)
    assert timers.ticks == 10


def test_a_long_pause_is_not_made_up_for(timer, timers):
    timer.pause()
    timers.pass_time(5000)
    timer.run(200)
    timers.pass_time(150)
    assert timers.ticks == 1


def test_a_new_speed_acts_at_once(timer, timers):
    timer.run(60_000)
    timers.pass_time(5000)
    timer.run(2000)
    timers.pass_time(10)
    assert timers.ticks == 1


def test_a_new_board_gets_a_whole_interval(timer, timers):
    timers.pass_time(150)
    timer.wait_a_whole_interval()
    timers.pass_time(190)
    assert timers.ticks == 0

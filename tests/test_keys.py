"""Events as Tk sends them on each system, fed straight to the handlers."""

import tkinter as tk
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from life_turtle import Board
from life_turtle.play.session import Session
from life_turtle.play.view import View
from life_turtle.window.controls.keys import EchoFilter, keys_pressed
from life_turtle.window.controls.menus import Command
from life_turtle.window.controls.pointer import Pointer, scrolled_pixels, swiped_pixels

SHIFT, CAPS_LOCK, CONTROL, MOD1, WINDOWS_ALT = 0x1, 0x2, 0x4, 0x8, 0x20000


@pytest.mark.parametrize(
    ("system", "keysym", "keycode", "state", "key"),
    [
        ("x11", "R", 27, CAPS_LOCK, "R"),
        ("x11", "Z", 52, CONTROL | SHIFT, "Ctrl+Shift+Z"),
        ("x11", "r", 27, MOD1, None),
        ("x11", "Cyrillic_ka", 27, 0, "R"),
        ("x11", "Greek_zeta", 52, CONTROL, "Ctrl+Z"),
        ("x11", "a", 24, 0, "A"),  # A French keyboard goes by its letters.
        ("win32", "r", 82, MOD1, "R"),  # There, this bit is Num Lock.
        ("win32", "n", 78, WINDOWS_ALT, None),
        ("win32", "bracketleft", 56, WINDOWS_ALT | CONTROL, "["),  # AltGr.
        ("win32", "??", 90, CONTROL, "Ctrl+Z"),
        ("win32", "ecircumflex", 82, 0, "R"),  # Tk takes a Russian code page for Latin-1.
        ("win32", "\u043a", 82, 0, "R"),
        ("aqua", "z", 6 << 24 | 122, MOD1, "Ctrl+Z"),
        ("aqua", "z", 6 << 24 | 122, CONTROL, None),
        ("aqua", "Cyrillic_ka", 15 << 24 | 0x43A, 0, "R"),
        ("aqua", "BackSpace", 51 << 24 | 127, 0, "Backspace"),
        ("aqua", "BackSpace", 51 << 24 | 127, MOD1, "Delete"),
    ],
)
def test_keys(system, keysym, keycode, state, key):
    assert next(iter(keys_pressed(keysym, keycode, state, system)), None) == key


def test_a_mac_menus_echo_of_a_key_is_dropped_but_a_repeat_is_not():
    step = Command("Step", print, "Space")
    for system, is_dropped in [("aqua", True), ("win32", False)]:
        echoes = EchoFilter(system, clock=lambda: 0)
        echoes.note(step, by_key=True)
        assert (echoes.is_echo(step, by_key=False), echoes.is_echo(step, True)) == (
            is_dropped,
            False,
        )


def scroller(system):
    view, canvas = View(Session(Board())), Mock()
    view.frame((600, 600))
    canvas.tk.call.return_value = system
    Pointer(canvas, view, Mock(), Mock())
    handlers = dict(call.args for call in canvas.bind.call_args_list)

    event = SimpleNamespace(x=300, y=300, time=-40)

    def scroll(delta, state=0, pause_ms=10):
        event.delta, event.state, event.time = delta, state, event.time + pause_ms
        handlers["<MouseWheel>"](event)

    return view, scroll


@pytest.mark.parametrize(
    ("system", "version", "delta", "events"),
    [("aqua", 8.6, 1, 10), ("aqua", 9.0, 120, 1), ("win32", 8.6, 120, 1), ("win32", 8.6, 30, 4)],
)
def test_small_scrolls_add_up_and_sideways_ones_pan(monkeypatch, system, version, delta, events):
    monkeypatch.setattr(tk, "TkVersion", version)
    view, scroll = scroller(system)
    start = view.viewport
    for _ in range(events):
        assert view.viewport == start
        scroll(delta)
    zoomed = view.viewport
    scroll(delta, SHIFT)
    assert start.scale < zoomed.scale == view.viewport.scale
    assert (view.viewport.down, view.viewport.across.offset > zoomed.across.offset) == (
        zoomed.down,
        True,
    )


def test_a_notch_of_a_touchpad_is_the_same_distance_everywhere():
    notch = scrolled_pixels(120, "x11", 9, pause_ms=1)
    assert swiped_pixels(120, "win32") == swiped_pixels(40, "aqua") == notch


def test_on_a_mac_with_the_older_tk_each_notch_of_a_wheel_zooms(monkeypatch):
    monkeypatch.setattr(tk, "TkVersion", 8.6)
    view, scroll = scroller("aqua")
    for _ in range(3):
        closer = view.viewport.zoomed(True, (300, 300))
        scroll(1, pause_ms=120)
        assert view.viewport == closer

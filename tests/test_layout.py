"""Whatever is switched on, in a real window, each thing that is shown has a size and fits."""

from itertools import combinations

import pytest

from .desktop import eventually
from .programs import HOMEWORK

TOGGLES = ["Explain", "Predict", "Name the objects", "Color by age", "Population chart"]
TOGGLES += ["Grid", "Dark", "Present"]
at_both_sizes = pytest.mark.parametrize("display", ["1366x768", "1920x1080"], indirect=True)


def switch(app, label):
    app.ask(f"app.do(app.commands[{label!r}])")
    if label == "Present":  # With no window manager, a window has to fill the screen by itself.
        size = "f'{root.winfo_screenwidth()}x{root.winfo_screenheight() - 30}+0+0'"
        app.ask(f"root.geometry({size} if view.presenting else {app.usual_geometry!r})")


@at_both_sizes
@pytest.mark.slow
def test_every_pair_of_toggles_fits(launch):
    app = launch("--seed 1 --generations 30 --interval 0")
    app.usual_geometry = app.ask("root.geometry()")
    app.expect("board.generation", 30)
    for pair in combinations(TOGGLES, 2):
        order = sorted(pair, key="Predict".__eq__)  # Explain can't be switched during Predict.
        for label in order:
            switch(app, label)
        app.ask("setattr(view, 'cursor', (3, 3)), app.redraw_soon()")
        app.expect("app._is_redraw_due or root.update_idletasks()", None)
        eventually(lambda: (pair, app.ask("misfits()")), (pair, []))  # noqa: B023
        for label in reversed(order):
            switch(app, label)


@at_both_sizes
def test_the_board_has_the_room_and_presenting_gives_it_more(launch):
    app = launch("--paused")
    app.usual_geometry = app.ask("root.geometry()")
    app.expect("window.size == view.viewport.window", True)
    (left, right), (width, height) = app.ask("view.viewport.across.ends, window.size")
    assert abs(left - (width - right)) <= 1
    assert right - left >= 0.9 * height
    assert width <= 960
    switch(app, "Present")
    app.expect(f"view.viewport.scale * 50 > {right - left}", True)


def test_every_row_of_buttons_fits_the_smallest_window(launch):
    app = launch("--size 9 --density 0 --paused")
    app.ask("root.geometry('%dx%d' % root.minsize())")
    app.expect("root.winfo_width() <= 960 and misfits()", [])
    for label in ["Select all", "Glider"]:
        app.ask(f"app.do(app.commands[{label!r}]), layout.refresh(), root.update_idletasks()")
        app.expect("misfits()", [])
        assert app.ask(
            "[layout.toolbar.button(n).winfo_viewable() for n in ('Back', 'Reset')]"
        ) == [1, 1]


@pytest.mark.slow
def test_a_change_of_theme_keeps_every_widget_and_a_learners_step_going(launch, tmp_path):
    (tmp_path / "right.py").write_text(HOMEWORK)
    app = launch("--step right.py --size 4x800 --density 0.4 --interval 0 --explain")
    app.expect("board.generation > 3", True)
    widgets = app.tcl("winfo children .")
    for _ in range(8):
        switch(app, "Dark")
        app.expect(f"board.generation > {app.ask('board.generation')}", True)
    assert (app.tcl("winfo children ."), app.ask("session.problem")) == (widgets, "")
    assert app.ask("layout.side_panel.winfo_viewable()")

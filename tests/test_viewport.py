import pytest
from hypothesis import given
from hypothesis import strategies as st

from life_turtle import Board, Plane, load
from life_turtle.api.world import freeze
from life_turtle.basics.geometry import Box
from life_turtle.play.session import Session
from life_turtle.play.view import View
from life_turtle.screen.camera import Aim
from life_turtle.screen.viewport import Viewport

from . import naive

sizes = st.builds(lambda *sides: Box(0, 0, *sides), st.integers(1, 4096), st.integers(1, 4096))
windows = st.tuples(st.integers(1, 2000), st.integers(1, 1200))
moves = st.lists(st.booleans() | st.tuples(*[st.integers(-3000, 3000)] * 2), max_size=12)
WINDOW = (900, 600)


def moved(viewport, moves):
    for move in moves:
        viewport = viewport.zoomed(move) if isinstance(move, bool) else viewport.panned(*move)
    return viewport


@given(sizes, windows, moves, windows)
def test_each_visible_cell_is_shown_where_it_is_clicked(board, window, moves, new_window):
    viewport = moved(Viewport.fitting(board, window), moves).resized(new_window)
    for axis in (viewport.across, viewport.down):
        assert axis.visible
        assert len(axis.spans) <= axis.pixels + 2 * axis.scale + 1
        assert {axis.visible[n] for span in axis.spans for n in span} == set(axis.visible)
        for pixel, span in enumerate(axis.spans, axis.lines[0]):
            assert min(axis.cell_at(pixel), axis.cells - 1) - axis.visible.start in span


@given(sizes, st.tuples(st.integers(300, 2000), st.integers(300, 1200)))
def test_a_fitted_board_is_whole_and_large(board, window):
    axes = (viewport := Viewport.fitting(board, window)).across, viewport.down
    assert viewport.visible == board
    assert all(axis.lines[0] > 0 and axis.lines[-1] < axis.pixels for axis in axes)
    assert max((axis.lines[-1] - axis.lines[0]) / axis.pixels for axis in axes) > 0.75


def test_zooming_keeps_the_cell_under_the_pointer():
    viewport = Viewport.fitting(Box(0, 0, 1000, 1000), (900, 800))
    row, col = viewport.cell_at(300, 200)
    for _ in range(20):
        viewport = viewport.zoomed(True, (300, 200))
    assert viewport.scale == 96
    now = viewport.cell_at(300, 200)
    assert max(abs(now[0] - row), abs(now[1] - col)) <= 1


def test_only_a_fitted_view_follows_the_window():
    view = View(Session(Board()))
    view.frame((520, 520))
    assert view.frame((1020, 1020)).viewport.scale == 20
    view.camera.drag(5, 0)
    assert view.frame((520, 520)).viewport.scale == 20


@given(naive.boards(side=150), st.tuples(*[st.integers(1, 90)] * 2), moves)
def test_a_pixel_is_lit_if_any_of_its_cells_is(board, window, moves):
    snapshot = freeze(board)
    viewport = moved(Viewport.fitting(snapshot.extent, window), moves)
    (top, left), down, across = viewport.visible.corner, viewport.down.spans, viewport.across.spans
    assert list(map(list, viewport.pixels_of(snapshot.bitmap(viewport.visible)).rows())) == [
        [any(board.cells[top + r][left + c] for r in rows for c in cols) for cols in across]
        for rows in down
    ]


@given(
    st.integers(0, 100), st.sets(st.tuples(*[st.integers(-300, 300)] * 2), min_size=1, max_size=9)
)
def test_on_the_plane_each_cell_lights_its_pixel_at_any_zoom(power, cells):
    snapshot = freeze(Plane((row << power, col << power) for row, col in cells))
    viewport = Viewport.around(snapshot.bounds, None, (200, 200), largest=1)
    pixels = viewport.pixels_of(snapshot.bitmap(viewport.visible, viewport.shrink))
    expected = {(viewport.down.pixel_of(r), viewport.across.pixel_of(c)) for r, c in snapshot.cells}
    assert (pixels.width, pixels.height, pixels.live_cells()) == (200, 200, expected)


def watched(name, generations, stride=1):
    view, viewports = View(Session(Plane.from_pattern(load(name)), paused=True)), []
    for generation in range(0, generations + 1, stride):
        view.session.jump(generation)
        viewports.append(view.frame(WINDOW).viewport)
        yield view, viewports


def test_the_view_keeps_a_spaceship_in_sight_and_seldom_moves():
    for view, viewports in watched("glider", 400):
        assert viewports[-1].visible.covers(view.snapshot.bounds)
    assert 2 < len(set(viewports)) < 10
    assert len({each.scale for each in viewports}) == 1


@pytest.mark.parametrize(("name", "least_scale"), [("r-pentomino", 3), ("gosper-gun", 4)])
@pytest.mark.slow
def test_escaping_gliders_do_not_shrink_the_action(name, least_scale):
    *_, (view, viewports) = watched(name, 6000, stride=100)
    assert min(each.scale for each in viewports) >= least_scale
    view.camera.start_afresh(Aim.EVERYTHING)
    assert view.frame(WINDOW).viewport.visible.covers(view.snapshot.bounds)


def test_the_view_stays_where_the_user_put_it():
    *_, (view, _) = watched("glider", 0)
    view.camera.drag(3, 0)
    before = view.viewport
    view.session.jump(10**6)
    assert view.frame(WINDOW).viewport == before

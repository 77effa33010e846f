from hypothesis import given
from hypothesis import strategies as st

from life_turtle.pictures.picture import layered
from life_turtle.pictures.scaling import scaled
from life_turtle.play.viewport import Viewport

from . import naive

sizes = st.tuples(st.integers(1, 4096), st.integers(1, 4096))
windows = st.tuples(st.integers(1, 2000), st.integers(1, 1200))
moves = st.lists(st.booleans() | st.tuples(*[st.integers(-3000, 3000)] * 2), max_size=12)


def moved(board, window, moves):
    viewport = Viewport.fitting(board, window)
    for move in moves:
        viewport = viewport.zoomed(move) if isinstance(move, bool) else viewport.panned(*move)
    return viewport


@given(sizes, windows, moves, windows)
def test_each_visible_cell_is_shown_where_it_is_clicked(board, window, moves, new_window):
    viewport = moved(board, window, moves).adapted(board, new_window)
    for axis in (viewport.across, viewport.down):
        assert axis.visible
        assert len(axis.spans) <= axis.pixels + 2 * axis.scale + 1
        assert {cell for cells in axis.spans for cell in cells} == set(axis.visible)
        for pixel, cells in enumerate(axis.spans, axis.lines[0]):
            assert min(axis.cell_at(pixel), axis.cells - 1) in cells


@given(sizes, st.tuples(st.integers(300, 2000), st.integers(300, 1200)))
def test_a_fitted_board_is_whole_and_large(board, window):
    axes = (viewport := Viewport.fitting(board, window)).across, viewport.down
    assert all(axis.visible == range(axis.cells) for axis in axes)
    assert all(axis.lines[0] > 0 and axis.lines[-1] < axis.pixels for axis in axes)
    assert max((axis.lines[-1] - axis.lines[0]) / axis.pixels for axis in axes) > 0.75


def test_zooming_keeps_the_cell_under_the_pointer():
    viewport = Viewport.fitting((1000, 1000), (900, 800))
    row, col = viewport.cell_at(300, 200)
    for _ in range(20):
        viewport = viewport.zoomed(True, (300, 200))
    assert viewport.scale == 96
    now = viewport.cell_at(300, 200)
    assert max(abs(now[0] - row), abs(now[1] - col)) <= 1


def test_only_a_fitted_view_follows_the_window():
    fitted = Viewport.fitting((50, 50), (520, 520))
    assert fitted.adapted((50, 50), (1020, 1020)).scale == 20
    assert fitted.panned(5, 0).adapted((50, 50), (1020, 1020)).scale == 10


@given(naive.boards(side=150), st.tuples(*[st.integers(1, 90)] * 2), moves)
def test_a_pixel_is_lit_if_any_of_its_cells_is(board, window, moves):
    viewport, snapshot = moved((board.width, board.height), window, moves), board._snapshot()
    down, across = viewport.down.spans, viewport.across.spans
    picture = layered([scaled(snapshot.grid, snapshot.bits, down, across)], ["dead", "alive"])
    assert [list(row) for row in picture.rows] == [
        [any(board.cells[row][col] for row in rows for col in cols) for cols in across]
        for rows in down
    ]

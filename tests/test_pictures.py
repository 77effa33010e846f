import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from life_turtle import Board, Plane, load, save
from life_turtle.analysis.explanation import Outcome
from life_turtle.pictures.lettering import SHADES, lettered
from life_turtle.pictures.symbols import symbol

from . import naive
from .pixels import BLACK, WHITE, colors_of_cells, expected_picture, frames_of, in_black_and_white


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("pictures")


@settings(max_examples=60)
@given(naive.boards(side=12), st.integers(1, 9))
def test_every_pixel_of_every_frame(folder, board, size):
    save(board, folder / "a.gif", generations=4, cell_size=size)
    save(board, folder / "a.png", cell_size=size)
    frames = frames_of(folder / "a.gif")
    assert len(frames) == 5
    assert frames_of(folder / "a.png")[0].tobytes() == frames[0].tobytes()
    for frame in frames:
        assert frame.tobytes() == expected_picture(board, size)
        board.step()


def test_noise_that_fills_the_compression_table_many_times(tmp_path):
    board = Board.random(400, density=0.5, seed=1)
    save(board, tmp_path / "a.gif", generations=1, cell_size=1)
    for frame in frames_of(tmp_path / "a.gif"):
        assert frame.tobytes() == expected_picture(board, 1)
        board.step()


def test_the_glider_animation(tmp_path):
    board, path = Board.from_pattern(load("glider"), 50, at=(1, 1)), tmp_path / "glider.gif"
    save(board, path, generations=100, interval=50)
    assert path.stat().st_size < 40_000
    with Image.open(path) as image:
        assert (image.n_frames, image.info["loop"], image.size) == (101, 0, (551, 551))
        for frame in ImageSequence.Iterator(image):
            assert frame.info["duration"] == 50
            assert colors_of_cells(frame, 50, 50, 11) == in_black_and_white(board.cells)
            board.step()


@pytest.mark.parametrize(
    ("name", "options", "frames"),
    [
        ("block", {}, 1),
        ("pulsar", {}, 3),
        ("glider", {"width": 30, "wrap": True}, 120),
        ("glider", {"width": 31, "wrap": True}, 101),
        ("diehard", {}, 101),
    ],
)
def test_one_seamless_loop_or_a_hundred_generations(tmp_path, name, options, frames):
    save(Board.from_pattern(load(name), **options), tmp_path / "a.gif", cell_size=1)
    assert len(frames_of(tmp_path / "a.gif")) == frames


@pytest.mark.parametrize(("interval", "delay"), [(0, 20), (19, 20), (66, 70), (200, 200)])
def test_delays(tmp_path, interval, delay):
    save(Board(2), tmp_path / "a.gif", interval=interval, cell_size=1)
    with Image.open(tmp_path / "a.gif") as image:
        assert image.info["duration"] == delay


@pytest.mark.parametrize(("side", "pixels"), [(20, 561), (100, 601), (200, 602), (1000, 1002)])
def test_the_default_picture_is_about_600_pixels_where_it_can_be(tmp_path, side, pixels):
    save(Board(side), tmp_path / "a.png")
    assert frames_of(tmp_path / "a.png")[0].size == (pixels, pixels)


@pytest.mark.slow
def test_memory_is_flat_in_the_number_of_frames(tmp_path):
    def peak(generations):
        tracemalloc.start()
        save(Board.from_pattern(load("pulsar")), tmp_path / "a.gif", generations=generations)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(30) < 1.2 * peak(3)


@pytest.mark.parametrize("size", [3, 16])
@pytest.mark.parametrize("rule", ["conway", "2x2", "B0/S"])
def test_explain_colors_follow_the_words(tmp_path, rule, size):
    colors = {
        "dies of underpopulation": (0x56, 0xB4, 0xE9),
        "survives": BLACK,
        "dies of overpopulation": (0xE6, 0x9F, 0x00),
        "dies": (0xCC, 0x79, 0xA7),
        "is born": (0x00, 0x9E, 0x73),
        "stays dead": WHITE,
    }
    board = Board.random(9, density=0.4, seed=3, rule=rule)
    save(board, tmp_path / "a.gif", generations=3, cell_size=size, explain=True)
    for frame in frames_of(tmp_path / "a.gif"):
        save(board, tmp_path / "a.png", cell_size=size, explain=True)
        assert frame.tobytes() == frames_of(tmp_path / "a.png")[0].tobytes()
        # Just inside the bottom of each cell, where every mark has ink and no digit reaches.
        seen = colors_of_cells(frame, 9, 9, size, corner=(0, size // 2 - 1 - size // 16))
        outcomes = [
            [board.explain(row, col).split(": ")[1][:-1].split(",")[0] for col in range(9)]
            for row in range(9)
        ]
        assert seen == [[colors[outcome] for outcome in row] for row in outcomes]
        board.step()


@pytest.mark.parametrize("size", [5, 6, 9, 10, 15, 40])
def test_each_outcome_has_a_shape_of_its_own(size):
    shapes = {b"".join(symbol(outcome, size, b"\0\0\1\1\1")) for outcome in Outcome}
    assert len(shapes) == len(Outcome)


def test_a_symbol_shows_its_neighbor_count_in_smooth_digits(tmp_path):
    save(Board.from_text("OO\nOO"), tmp_path / "a.png", cell_size=41, explain=True)
    cell = frames_of(tmp_path / "a.png")[0].convert("L").crop((1, 1, 41, 41))
    three = b"".join(lettered("3", 18)[:18])
    digit = cell.crop(cell.getbbox())
    assert [round(level * SHADES / 255) for level in digit.tobytes()] == list(three)
    assert set(three) == set(range(SHADES + 1))


@given(naive.rules)
@pytest.mark.slow
def test_an_explained_picture_has_a_legend_under_the_board(folder, rule):
    save(Board(4, rule=rule), folder / "a.png", cell_size=20, explain=True)
    image = frames_of(folder / "a.png")[0]
    assert BLACK in {color for _, color in image.crop((0, 81, *image.size)).getcolors()}


def test_a_gif_follows_a_spaceship_and_loops_seamlessly(tmp_path):
    ship = Plane.from_pattern(load("lwss"))
    save(ship, tmp_path / "loop.gif")
    save(ship, tmp_path / "long.gif", generations=40)
    loop, long = (
        [each.tobytes() for each in frames_of(tmp_path / f"{n}.gif")] for n in ("loop", "long")
    )
    assert len(set(loop)) == len(loop) == 4
    assert long == (loop * 11)[:41]


def test_a_picture_of_the_plane_holds_every_cell_at_any_size(tmp_path):
    save(Plane([(0, 0), (-(10**9), 10**9)]), tmp_path / "a.png")
    image = frames_of(tmp_path / "a.png")[0]
    assert 500 < image.width < 1300
    assert (2, BLACK) in image.getcolors()

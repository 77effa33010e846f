import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life_turtle import Board, Plane, load, save
from life_turtle.files import atomic, saving

from . import naive
from .commands import PROJECT


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("saved")


@given(naive.boards(side=90), st.integers(0, 10**12))
def test_an_rle_keeps_the_whole_board(folder, board, generation):
    board.generation = generation
    save(board, folder / "board.rle")
    again = Board.from_pattern(load(folder / "board.rle"))
    assert (again, again.generation) == (board, generation)
    assert max(map(len, (folder / "board.rle").read_text().splitlines())) <= 70


@given(naive.boards())
def test_plaintext_keeps_the_cells(folder, board):
    board.rule, board.wrap = "conway", False
    save(board, folder / "board.cells")
    assert load(folder / "board.cells").live_cells() == naive.shape(board.live_cells())


def test_the_format_of_release_1_0(tmp_path):
    """Never change this text: files like it are out there."""
    text = (
        "#CXRLE Pos=-4,-2 Gen=4\n#N Mine\n#O Me\n#C Note\n"
        "x = 3, y = 3, rule = B36/S23:T10,8\nbo$2bo$3o!\n"
    )
    board = Board.from_pattern(load("glider"), 10, 8, at=(1, 0), rule="highlife", wrap=True)
    board.step(4)
    save(board, tmp_path / "a.rle", name="Mine", author="Me", comments="Note")
    assert (tmp_path / "a.rle").read_text() == text
    assert Board.from_pattern(load(tmp_path / "a.rle")) == board


TORUS = "....OOOOOOOO .OO......O.. .........OO. .........O.O .........O.O O.O.O...O.OO OOO.OOOOO..O"
GLIDER = {(3, 4), (4, 6), (4, 5), (2, 6), (3, 6)}


@pytest.mark.parametrize(
    ("name", "described", "cells"),
    [
        (
            "torus.rle",
            "12x7, B36/S23, wrapped, generation 5",
            Board.from_text(TORUS.replace(" ", "\n")).live_cells(),
        ),
        ("clipped.rle", "9x11, B3/S23, clipped, generation 2", GLIDER),
        ("empty.rle", "4x3, B0/S8, clipped, generation 0", set()),
        ("largest.rle", "4096x4096, B3/S23, clipped, generation 1.00e+30", {(0, 0), (4095, 4095)}),
    ],
)
def test_boards_saved_by_release_1_0_open_whole_and_save_the_same(tmp_path, name, described, cells):
    path = PROJECT / "tests" / "saved_by_1_0" / name
    pattern = load(path)
    board = Board.from_pattern(pattern)
    assert (described in naive.settings_of(board), board.live_cells()) == (True, cells)
    save(
        board, tmp_path / name, name=pattern.name, author=pattern.author, comments=pattern.comments
    )
    assert (tmp_path / name).read_text("utf-8") == path.read_text("utf-8")


def test_plaintext_saved_by_release_1_0_opens_whole():
    glider, empty = (
        load(PROJECT / f"tests/saved_by_1_0/{name}.cells") for name in ("glider", "empty")
    )
    assert (glider.live_cells(), glider.name) == (naive.shape(GLIDER), "Glider")
    assert (glider.comments, empty.population) == (("#. OO",), 0)


@pytest.mark.parametrize("release", ["saved_by_1_2", "saved_by_1_3", "saved_by_1_4"])
def test_boards_saved_by_later_releases_open_whole(release):
    names = ["board.rle", "board.mc", "board.cells"]
    *whole, plain = (load(PROJECT / "tests" / release / name) for name in names)
    for board in map(Board.from_pattern, whole):
        assert "7x5, B2-a/S12, wrapped, generation 9" in naive.settings_of(board)
        assert board.live_cells() == {(0, 0), (2, 3), (4, 6)}
    assert (plain.live_cells(), plain.name) == ({(0, 0), (2, 3), (4, 6)}, "Né")


@pytest.mark.parametrize("release", [f"saved_by_1_{n}" for n in range(1, 5)])
@pytest.mark.parametrize("name", ["plane.rle", "plane.mc"])
def test_planes_saved_by_earlier_releases_open_whole(release, name):
    pattern = load(PROJECT / "tests" / release / name)
    plane = Plane.from_pattern(pattern)
    assert plane == Plane([(-40, 7), (-40, 8), (3, -(10**12))], rule="highlife")
    assert (plane.generation, pattern.name, pattern.comments) == (10**20, "Né", ("one", "two"))


def test_a_csv_lists_the_population_from_the_start_to_the_ending(tmp_path):
    save(Plane.from_pattern(load("diehard")), tmp_path / "a.csv")
    lines = (tmp_path / "a.csv").read_text().splitlines()
    assert lines[:2] + lines[-2:] == ["generation,population", "0,7", "129,2", "130,0"]


SNEAKY = ["a\n3o!", "a\rOOO", "x = 1, y = 1, rule = B2/S", "\0\u2028O", "#Life 1.06", "[M2]"]


@pytest.mark.parametrize("extension", ["rle", "cells"])
@given(words=st.sampled_from(SNEAKY) | st.text())
def test_words_stay_comments(folder, extension, words):
    path = folder / f"words.{extension}"
    save(Board.from_text("O.\n.O"), path, name=words, author=words, comments=[words, words])
    assert (load(path).live_cells(), str(load(path).rule)) == ({(0, 0), (1, 1)}, "B3/S23")


def test_plaintext_warns_of_what_it_loses(tmp_path):
    with pytest.warns(UserWarning, match="loses the rule B36/S23 and the wrapped edges"):
        save(Board(3, rule="highlife", wrap=True), tmp_path / "a.cells")


def test_a_file_too_long_to_open_again_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "MAX_TEXT_BYTES", 100)
    with pytest.raises(ValueError, match="too long to open again"):
        save(Board.random(seed=1), tmp_path / "a.cells")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left")])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    def pieces():
        yield b"half"
        raise failure

    path = tmp_path / "a.rle"
    path.write_text("precious")
    with pytest.raises(type(failure)):
        atomic.write(path, pieces())
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "precious")


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX's")
def test_saving_over_a_link_keeps_the_link_and_the_mode(tmp_path):
    real, link = tmp_path / "real.rle", tmp_path / "link.rle"
    real.touch(0o600)
    link.symlink_to(real)
    save(Board.from_text("O"), link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, load(real).population) == (1, 0o600, 1)


@pytest.mark.parametrize(
    ("name", "options", "error", "message"),
    [
        ("a.txt", {}, ValueError, "end its name in .rle"),
        ("missing/a.gif", {}, OSError, "there is no folder"),
        ("folder.gif", {}, OSError, "it is a folder"),
        ("x" * 300 + ".gif", {}, OSError, "too long"),
        ("a.gif", {"cell_size": 2000}, ValueError, "100001x100001 pixels is too large"),
        ("a.png", {"cell_size": 0}, ValueError, "cell size must be 1 or more"),
        ("a.gif", {"interval": 10**6}, ValueError, "at most 655350 ms"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_come_before_the_long_work(tmp_path, name, options, error, message):
    (tmp_path / "folder.gif").mkdir()
    with pytest.raises(error, match=message):
        save(Board.random(rule="seeds", seed=1), tmp_path / name, generations=10**12, **options)


def test_a_file_that_is_open_elsewhere_is_named_before_the_work(tmp_path, monkeypatch):
    (path := tmp_path / "a.gif").touch()
    if sys.platform != "win32":  # Act as Windows does.
        monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(Path, "replace", Mock(side_effect=PermissionError))
    with path.open(), pytest.raises(PermissionError, match="open in another program"):
        save(Board(), path, generations=10**12)


def test_a_read_only_file_is_left_alone(tmp_path, monkeypatch):
    (tmp_path / "a.rle").touch()
    monkeypatch.setattr(os, "access", lambda *_: False)  # The tests may run as root.
    with pytest.raises(PermissionError, match="read-only"):
        save(Board(), tmp_path / "a.rle")


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(("width", "height", "rule"), [(21, 14, "conway"), (16, 17, "highlife")])
def test_a_saved_board_continues_identically_in_golly(tmp_path, wrap, width, height, rule):
    board = Board(width, height, rule=rule, wrap=wrap)
    for row, line in enumerate(Board.random(11, 9, density=0.45, seed=2).cells, 2):
        board.cells[row][width - 11 :] = line
    board.step(1)
    save(board, tmp_path / "a.rle", name="Soup")
    probes = [
        f"get {col - width // 2} {row - height // 2}"
        for row in range(height)
        for col in range(width)
    ]
    script = "\n".join(["step 1"] * 25 + probes + ["quit\n"])
    command = ["bgolly", "--exec", "-", tmp_path / "a.rle"]
    output = subprocess.run(command, input=script, capture_output=True, text=True).stdout
    board.step(25)
    assert f"> 26: {board.population}\n" in output
    assert board.population > 0
    assert re.findall(r"-> (\d)", output) == [str(cell) for row in board.cells for cell in row]

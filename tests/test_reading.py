import gzip
import io
import sys
import tracemalloc
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life_turtle import Board, Pattern, PatternError, load, loads

from . import naive

GLIDER = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}
HEADER = "x = 3, y = 3, rule = B3/S23\n"
CLEAN = {
    "rle": f"#N Glider\n#C Small.\n{HEADER}bo$2bo$3o!\n",
    "headerless": "#N Glider\nbo$2bo$3o!\n",
    "plaintext": "!Name: Glider\n.O.\n..O\nOOO\n",
    "1.05": "#Life 1.05\n#D Name: Glider\n#N\n#P -1 -1\n.*\n..*\n***\n",
    "1.06": "#Life 1.06\n#D Name: Glider\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
}
RESAVED = {
    "as is": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "mixed line ends": lambda text: text.replace("\n", "\r", 2),
    "upper case": str.upper,
    "lower case": str.lower,
    "indented": lambda text: "\t" + text.replace("\n", "\n\t"),
    "stray spaces": lambda text: text.replace(" ", " \xa0").replace("\n", "  \n"),
    "title": lambda text: f"My first pattern!\n\n{text}",
    "no last line end": str.rstrip,
    "dos end of file": lambda text: text + "\x1a",
    "forum post": lambda text: f"Look, a box!\n```\n{text}```\nIt costs $0. Enjoy!\n",
    "forum quote": lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
    "gzip": lambda text: gzip.compress(text.encode(), mtime=0),
}


@pytest.mark.parametrize("resave", RESAVED)
@pytest.mark.parametrize("kind", CLEAN)
def test_a_resaved_file_reads_like_the_clean_one(kind, resave):
    pattern = loads(RESAVED[resave](CLEAN[kind]))
    assert pattern.live_cells() == GLIDER
    assert (pattern.name.lower(), str(pattern.rule)) == ("glider", "B3/S23")


@pytest.mark.parametrize(
    "text",
    [
        "x=3,y=3,rule=b3s23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = Life bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23, skip = 10\nbo$2bo$3o!",
        "x = 1, y = 99\nbo$2bo$3o!",
        "Code: Select all x = 3, y = 3, rule = 23/3\nbo$2bo$3o!",
        "[code]x = 3, y = 3\nbo$2bo$3o![/code]",
        "Try `bo$2bo$3o!` and see.",
        "#C x = 9, y = 9, rule = B2/S ooo!\nbo$2bo$3o!",
        "#C \x1b[1mBold\0\nbo$2bo$3o!",
        "#R -1 -1\n" + HEADER + "bo$2bo$3o!",
        "bo\n$2bo$3o!",
        HEADER + "bo$2bo$3o",
        HEADER + "bo$2bo$3o\n! done",
        HEADER + "bo$2bo$3o! 5o$q",
        HEADER + "bo$\n#C Not the end!\n2bo$3o!",
        HEADER + "3$5bo9b$6bo$4b3o2$!",
        HEADER + "9000$9001bo$9002bo$9000b3o9000b!",
        HEADER + ".x$2.y$A*o!",
        HEADER + ".O.\n..O\nOOO\n",
        "x = 3, y = 3, rule = LifeHistory\nBAD$2.C$EAC!",
        "#C old\n.O\n2.O\n3O\n",
        ". O .\n. . O\nO O O",
        "\n\n....\n.o\n!between rows\n..*\nOOO\n....\n",
        "#Life 1.05\n#P 1 0\n*\n\n.*\n#P 0 2\n***\n#P 9 9\n",
        "#Life 1.05\n#P\n.*\n..*\n***",
        "#P 1 0\n*\n.*\n#P 0 2\n***",
        "#Life 1.06\n1000001 0\n1000002 1\n1000000 2\n1000001 2\n1000002 2\n1000002 2",
    ],
)
def test_oddities(text):
    assert loads(text).live_cells() == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("o3$o!", {(0, 0), (3, 0)}),
        ("x = 14, y = 1\no1\n2bo!", {(0, 0), (0, 13)}),
        ("24bo\n3o$o!", {(0, 24), (0, 25), (0, 26), (0, 27), (1, 0)}),
        ("x = 0, y = 0\nb!", set()),
        ("x = 0, y = 0\n!", set()),
        ("3o!", {(0, 0), (0, 1), (0, 2)}),
        ("O\n\nO", {(0, 0), (2, 0)}),
        ("#\nOOO", {(0, 0), (0, 1), (0, 2)}),
        ("...\n###\n...", {(0, 0), (0, 1), (0, 2)}),
        ("Blinker\nOOO", {(0, 0), (0, 1), (0, 2)}),
        ("...\n...", set()),
    ],
)
def test_cells(text, cells):
    assert loads(text).live_cells() == cells


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("x = 1, y = 1, rule = 125/36\no!", "B36/S125"),
        ("x = 1, y = 1, rule = /2\no!", "B2/S"),
        ("x = 1, y = 1, rule = Day & Night\no!", "B3678/S34678"),
        ("x = 1, y = 1, rule = B36 / S23 o!", "B36/S23"),
        ("x = 1, y = 1,\nrule = B36/S23\no!", "B36/S23"),
        ("#r 23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("x = 1, y = 1\n#r 23/36\no!", "B36/S23"),
        ("#r 23/36\nx = 1, y = 1, rule = B2/S\no!", "B2/S"),
        ("#Life 1.05\n#R 23/36\n#P 0 0\n*", "B36/S23"),
        ("x = 2, y = 2, rule = B36/S23\nO.\n.O", "B36/S23"),
    ],
)
def test_rules(text, rule):
    assert str(loads(text).rule) == rule


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_credit(encoding):
    pattern = loads("#N Né\n#O Zoë\n#C one\n#c two\n#D three\n# four\n#\n3o!".encode(encoding))
    assert (pattern.name, pattern.author) == ("Né", "Zoë")
    assert pattern.comments == ("one", "two", "three", "four")


def test_a_stray_byte_in_a_comment_spoils_no_cells():
    pattern = loads("#O Zoë\n3o!".encode("latin-1"))
    assert (pattern.author, pattern.population) == ("Zo\ufffd", 3)


@pytest.mark.parametrize(
    ("text", "picture", "wrap", "generation"),
    [
        ("#CXRLE Pos=-2,-1 Gen=7\nx = 2, y = 1, rule = B3/S23:P4,3\n2o!", "OO.. .... ....", 0, 7),
        ("x = 3, y = 1, rule = B3/S23:T4,3\nb2o!", ".... ..OO ....", 1, 0),
        ("x = 0, y = 0, rule = B3/S23:t3\n3o!", "OOO ... ...", 1, 0),
    ],
)
def test_a_bounded_grid_gives_its_board(text, picture, wrap, generation):
    board = Board.from_pattern(loads(text))
    assert (str(board).split(), board.wrap, board.generation) == (picture.split(), wrap, generation)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("x = 2, y = 1, rule = LifeHistory\nAF!", "line 2: LifeHistory's F"),
        ("bo$", "line 1: there is no final '!'"),
        ("x = 9, y = 1\no", "line 2: there is no final '!'"),
    ],
)
def test_doubts_are_warned_of(text, warning):
    with pytest.warns(UserWarning, match=warning):
        assert loads(text).population == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: there is no pattern"),
        ("\nHello, Bob.\nThis is a box.", "line 2: this is not a pattern"),
        *[(prose, "not a pattern") for prose in ["boo!", "Well\n...\nbye", "Hi\n* * *\nbye", "$5"]],
        (b"\x89PNG\r\n\x1a\n\0", "line 2: this is binary data"),
        ("#N Only a name\n", "line 1: the pattern is truncated"),
        (HEADER, "line 1: the pattern is truncated"),
        (HEADER + "bo$2bo", "line 2: the pattern is truncated"),
        (HEADER + "bo$2bo$3", "line 2: the pattern is truncated"),
        (HEADER + "bo$2bo$03o!", "line 2: .*count"),
        ("#Life 1.06\n", "truncated"),
        ("#Life 1.06\n0 0\n1", "line 3: expected a pair"),
        ("#Life 1.05\n#P 1\n*", "line 2: expected a row"),
        (gzip.compress(b"3o!", mtime=0)[:-6], "gzip data is truncated"),
        (HEADER + "bo$\n\n2bq$3o!", "line 4: 'q' is not a cell"),
        ("bq$2bo$\n3o!", "line 1: 'q' is not a cell"),
        (HEADER + ".A$2.B$3A!", "line 2: 'B' is a third state"),
        (HEADER + "0o!", "line 2: a run count starts with 0"),
        (".O.\n!note\n..Q\nOOO", "line 3: 'Q' is not a cell"),
        (".O.QQ\n..O\nOOO", "line 1: 'Q' is not a cell"),
        (".O.\n..O\nXXX", "line 3: 'X' is not a cell"),
        (".O.\n..O\n###", "line 3: this row has # among cells"),
        ("Mine:\nXO\nOX", "line 2: it is unclear whether 'o' or 'x' is alive"),
        ("0 1\n1 2\n2 0", "line 1: this is a list of number pairs"),
        ("[(0, 1), (1, 2), (2, 0)]", "list of number pairs"),
        ("3\n3\n-X-\n--X", "the size says 3 by 3, but 2 rows of 3 follow"),
        ("0,1,0\n0,1", "row 1 of this grid is shorter"),
        ("NaN,1,0\n0,0,1\n1,1,1", "line 1: the cell at row 0, column 0 is 'NaN'"),
        ("xs5_33", "this apgcode spells 4 cells"),
        ("[M2]\n*$\n4 1 0 0 2", "line 3: node 2 is used before it is defined"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: node 1 is the wrong size"),
        ("[M2]\n*$\n999 0 0 0 0", "line 3: the tree is deeper than"),
        ("[M2]\n1 0 1 2 0", "line 2: .*more than two states"),
        ("[M2]\n*********$", "line 2: expected a leaf"),
        ("[M2]\n*$\n.*$", "truncated: no node holds node 1"),
        ("[M2]\n#R B2/S/3\n*$", "line 2: unsupported rule"),
        ("#MCell 4.20\n#L A$A", "line 1: the MCell format"),
        ("\nx = 1, y = 1, rule = B2/S/3\no!", "line 2: unsupported rule 'B2/S/3'"),
        ("x = 1, y = 1, rule = /2/3\nA!", "unsupported rule '/2/3'"),
        ("x = 1, y = 1, rule = B3/S23:K9,9*\no!", "Klein bottle"),
        ("x = 1, y = 1, rule = B3/S23:C9,9\no!", "cross-surface"),
        ("x = 1, y = 1, rule = B3/S23:S9\no!", "sphere"),
        ("x = 1, y = 1, rule = B3/S23:T9+1,9\no!", r":T9\+1,9 is shifted"),
        ("x = 1, y = 1, rule = B3/S23:T0,9\no!", ":T0,9 is shifted, endless"),
        ("x = 1, y = 1, rule = B3/S23:P5000,9\no!", "larger than the limit"),
        ("x = 3, y = 1, rule = B3/S23:P2,2\n3o!", "outside the 2x2 grid"),
        (HEADER + "9000000000o!", "line 2: a run is too long"),
        (HEADER + "9" * 5000 + "o!", "line 2: a run is too long"),
        ("X-\n" * 4097, "larger than the limit"),
        (gzip.compress(b"", mtime=0) * 6000, "in over 5000 pieces"),
        ("#Life 1.05\n" + "#P 0 0\n*\n" * 300_000, "at most 500,000 lines"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_refusals_name_the_line_and_the_cause(content, message):
    with pytest.raises(PatternError, match=message):
        loads(content)


@pytest.mark.parametrize(
    ("text", "far_cell"),
    [
        ("o999999999999bo!", (0, 10**12)),
        ("o1000000000000$o!", (10**12, 0)),
        ("#Life 1.06\n0 0\n2000000000 0", (0, 2 * 10**9)),
        ("#Life 1.05\n#P 0 0\n*\n#P 0 -5000\n*", (5000, 0)),
    ],
)
def test_a_sparse_pattern_of_any_width_loads_but_not_onto_a_board(text, far_cell):
    assert loads(text).live_cells() == {(0, 0), far_cell}
    with pytest.raises(ValueError, match="a Plane, or --endless, has room for it"):
        Board.from_pattern(loads(text))


COURSE_GRIDS = [
    *["-X-/--X/XXX", ".#./..#/###", "-+-/--+/+++", ".0./..0/000", "□■□/□□■/■■■", "_@_/__@/@@@"],
    *[" x /  x/xxx", " O/  O/OOO", "010/001/111", "0 1 0/0 0 1/1 1 1", "- X -/- - X/X X X"],
    *["0,1,0/0,0,1/1,1,1", "0;1;0/0;0;1/1;1;1", "0\t1\t0/0\t0\t1/1\t1\t1", ",1,/,,1/1,1,1"],
    *["\t1\t/\t\t1/1\t1\t1", "0, 1, 0,/0, 0, 1,/1, 1, 1,", "3/3/-X-/--X/XXX", "3 3/010/001/111"],
    *["[[0, 1, 0], [0, 0, 1], [1, 1, 1]]", "[[0 1 0]/ [0 0 1]/ [1 1 1]]", "['.#.', '..#', '###']"],
    "FALSE,TRUE,FALSE/FALSE,FALSE,TRUE/TRUE,TRUE,TRUE",
    "[0, 1, 0]/[0, 0, 1]/[1, 1, 1]",
    "0,1,0//0,0,1//1,1,1",
    "0.00e+00 1.00e+00 0.00e+00/0.00e+00 0.00e+00 1.00e+00/1.00e+00 1.00e+00 1.00e+00",
    "array([[0., 1., 0.],/ [0., 0., 1.],/ [1., 1., 1.]])",
    "grid = [/  [0, 1, 0],/  [0, 0, 1],/  [1, 1, 1],/]",
    "[[' ', '*', ' '], [' ', ' ', '*'], ['*', '*', '*']]",
    "[[False, True, False], [False, False, True], [True, True, True]]",
]


@pytest.mark.parametrize("spelling", COURSE_GRIDS)
def test_grids_as_courses_write_them(spelling):
    text = spelling.replace("/", "\n")
    assert Board.from_text(text) == Board.from_text(".O.\n..O\nOOO")
    for pasted in (text, f"Here is my glider:\n```\n{text}\n```\n".replace("\n", "\r\n")):
        assert loads(pasted).live_cells() == GLIDER


def test_a_grid_under_its_size_gets_that_board():
    assert str(Board.from_pattern(loads("2\n4\n--X-\n----"))) == "..O.\n...."


@pytest.mark.parametrize(
    "prose",
    [
        "---\n---",
        "100",
        "no, no\nno",
        "I\nI",
        "2024\n2025",
        "ha ha",
        "a.\nb.",
        "[1]\nSee it",
        ":-)",
    ],
)
def test_prose_never_becomes_cells(prose):
    with pytest.raises(PatternError):
        loads(prose)


def test_comments_after_the_end_are_kept():
    assert loads("#C before\n3o!\n#C after\n\nThanks\n#C another's").comments == ("before", "after")


def test_a_grid_with_no_bounds_is_the_plane():
    pattern = loads("x = 3, y = 1, rule = S23:P0,0\n3o!")
    assert (str(pattern.rule), Board.from_pattern(pattern).width) == ("B/S23", 50)


def test_a_picture_under_a_header_keeps_its_grid():
    board = Board.from_pattern(loads("x = 2, y = 2, rule = B3/S23:T4,4\nO.\n.O"))
    assert (board.width, board.wrap) == (4, True)


def test_errors_never_carry_control_characters():
    with pytest.raises(PatternError) as caught:
        loads("x = 1, y = 1, rule = \x9b31m\u202e" + "z" * 150 + "\no!")
    assert str(caught.value).isprintable()
    assert "z" * 50 not in str(caught.value)


def test_the_largest_pattern_fits():
    pattern = loads("4096o4095$o!")
    assert (pattern.width, pattern.height, pattern.population) == (4096, 4096, 4097)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gzip.compress(b"b" * 2**20) * 2000, "longer than the limit of 16 MiB"),
        (lambda: HEADER + "4096o" * 200_000 + "!", "over a million cells"),
        (lambda: HEADER + "4096o$" * 200_000 + "!", "too many cells"),
    ],
)
@pytest.mark.sweep
def test_a_bomb_is_refused_in_little_memory(make, message):
    content = make()
    tracemalloc.start()
    try:
        with pytest.raises(PatternError, match=message):
            loads(content)
        assert tracemalloc.get_traced_memory()[1] < 100 * 2**20
    finally:
        tracemalloc.stop()


FRAGMENTS = [
    *"boO.*AF$!#\n\n\r 0139-,xy=²٣ı",
    *["x = 3, y = 3", ", rule = ", "B3/S23", "LifeHistory", ":T", ":P4,4", "```", "[code]"],
    *["[M2]\n", "4 1 0 0 0\n", "#G ", "[", "]", "'", "\t", ";", "X", "xs4_", "True"],
    *["#Life 1.05\n", "#Life 1.06\n", "#P ", "#r ", "#CXRLE Pos=", " Gen=", "4096", "1 2\n"],
]


@settings(max_examples=1500)
@given(st.text() | st.binary() | st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join))
@pytest.mark.slow
def test_any_text_gives_a_pattern_or_a_pattern_error(content):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            assert isinstance(loads(content), Pattern)
        except PatternError as error:
            assert str(error).startswith(("the text", "x"))  # An apgcode is named by itself.


def test_a_file_is_told_by_content_and_named_in_errors(tmp_path):
    path = tmp_path / "misnamed.rle"
    path.write_bytes(gzip.compress(CLEAN["1.06"].encode()))
    assert load(path).live_cells() == load(str(path)).live_cells() == GLIDER
    path.write_text("Dear diary")
    with pytest.raises(PatternError, match=r"misnamed\.rle, line 1"):
        load(path)
    with pytest.raises(PatternError, match="is a folder"):
        load(tmp_path)
    with pytest.raises(PatternError, match=r"absent\.rle: there is no such file"):
        load(tmp_path / "absent.rle")


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN["rle"].encode("utf-16"))))
    assert load("-").live_cells() == GLIDER


def test_placing_adds_cells_and_never_crops():
    board = Board.from_text("O....\n.....\n.....\n.....\n.....")
    board.place(loads("3o!"))
    board.place(loads("bo$o!"), at=(0, 0))
    before = str(board)
    assert before.split() == ["OO...", "O....", ".OOO.", ".....", "....."]
    with pytest.raises(ValueError, match="at least 6x5, not 5x5"):
        board.place(loads("3o!"), at=(4, 3))
    with pytest.raises(IndexError, match="row -1, column 0"):
        board.place(loads("3o!"), at=(-1, 0))
    assert str(board) == before


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("#r23/36\nx = 3, y = 1\n3o!", "50x50, B36/S23, clipped, generation 0"),
        ("#r B36/S23:T9,9\nx = 3, y = 1\n3o!", "9x9, B36/S23, wrapped, generation 0"),
        ("#Life 1.05\n#R23/36\n#P 0 0\n***", "50x50, B36/S23, clipped, generation 0"),
        ("[M2]\n#RB36/S23\n#G5\n***$\n4 1 0 0 0", "50x50, B36/S23, clipped, generation 5"),
        ("#Random soup\n3o2!", "50x50, B3/S23, clipped, generation 0"),
        ("x = 3, y = 1, rule = B36/23:T\n3o2!", "50x50, B36/S23, clipped, generation 0"),
        ("x = 3, y = 1, rule = 23/B36:P\n3o!", "50x50, B36/S23, clipped, generation 0"),
        ("Try `3o!` first.", "50x50, B3/S23, clipped, generation 0"),
        ("Try `x = 3, y = 1, rule = B36/S23 3o!`.", "50x50, B36/S23, clipped, generation 0"),
    ],
)
def test_spellings_that_golly_reads(text, board):
    opened = Board.from_pattern(loads(text))
    assert (naive.settings_of(opened), opened.population) == (board, 3)


@pytest.mark.parametrize("size", ["x = 0, y = 0", "x = 3, y = 0", "x = 30, y = 3"])
def test_with_no_usable_size_the_cells_start_at_the_grids_top_left(size):
    board = Board.from_pattern(loads(f"{size}, rule = B3/S23:P20,20\nbo$2bo$3o!"))
    assert board.live_cells() == load("glider").live_cells()


FIRSTS = ["x = 3, y = 1\n3o!", "#Life 1.06\n0 0\n1 0\n2 0", "[M2]\n***$\n4 1 0 0 0"]


@pytest.mark.parametrize("first", FIRSTS)
@pytest.mark.parametrize("second", ["x = 2, y = 2, rule = Wires\n2o$2o!", "2o$2o!", None])
def test_a_second_pattern_is_not_lost_in_silence(first, second):
    if second and "Life" in first:
        first = FIRSTS[0]
    line = first.count("\n") + 6
    with pytest.warns(UserWarning, match=f"line {line}: another pattern starts here"):
        pattern = loads(f"```\n{first}\n```\nor\n```\n{second or first}\n```")
    assert pattern.population == 3


@pytest.mark.parametrize("read", [loads, Board.from_text])
def test_two_marks_that_could_each_be_alive_are_refused(read):
    with pytest.raises(ValueError, match=r"unclear whether '\*' or 'o' is alive"):
        read("o*o\n**o\nooo")


@pytest.mark.parametrize(
    ("settings", "advises"),
    [("Life\n#RULE 23/3", True), ("Generations\n#RULE 345/2/4", False), ("Life\n#RULE 9/9", False)],
)
def test_mcell_is_told_to_convert_only_if_that_would_help(settings, advises):
    with pytest.raises(PatternError, match="MCell") as refusal:
        loads(f"#MCell 4.00\n#GAME {settings}\n#L A")
    assert ("save it as RLE" in str(refusal.value)) == advises


@pytest.mark.parametrize("header", ["7x5", "5 7", "7 5", "7\n5"])
def test_a_size_is_taken_in_whichever_order_fits(header):
    board = Board.from_pattern(loads(header + "\n-X-----" * 5))
    assert (board.width, board.height, board.population) == (7, 5, 5)


def test_rows_of_digits_are_not_taken_for_a_size():
    assert Board.from_text("001\n010\n111").cells == [[0, 0, 1], [0, 1, 0], [1, 1, 1]]


@pytest.mark.parametrize("text", ["3\n1 2\n2 3\n4 5\n", "5\n0,1\n1,2\n2,0\n2,1\n2,2"])
def test_a_count_and_then_pairs_is_refused_with_the_cause(text):
    with pytest.raises(PatternError, match="pairs"):
        loads(text)

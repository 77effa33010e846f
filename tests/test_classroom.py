"""An assignment from the starter to the gradebook."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from life_turtle.classroom.pages import page_names

from .beginners import ALL_IN_ONE, WITH_HELPER
from .commands import PROJECT, environment, python
from .marking import life, marks_by_name, marks_for, report_on, rows_of, write_files, zipped
from .programs import COORDINATES, HOMEWORK, TORUS, WRONG

BAD = WRONG["rule"][0]


EXAMPLES = (PROJECT / "life_turtle" / "manual" / "examples.txt").read_text()


def test_examples_are_marked_part_by_part_and_each_learner_gets_a_page(tmp_path):
    write_files(tmp_path, {"examples.txt": EXAMPLES})
    game = "cells = [[0, 1, 0]] * 3\nwhile True:\n    cells = next_generation(cells)\n"
    files = {
        "Zoë.py": WITH_HELPER + game,
        "bo.py": WITH_HELPER.replace("r >= 0", "r > 0"),
        "cy.py": HOMEWORK,
        "dee.py": "def count_neighbors(*_):\n    while True: pass",
        "eve.py": WITH_HELPER.replace("    return count", "    print(count)\n    return count"),
    }
    outputs = ["--output", "class/pages/", "--output", "all.html"]
    rows, _ = marks_for(tmp_path, files, "--examples", "examples.txt", *outputs)
    assert [
        [r[c] for c in ("verdict", "score", "count_neighbors", "corners")] for r in rows.values()
    ] == [
        ["right", "100", "10", "10"],
        ["wrong", "75", "0", "10"],
        ["right", "83", "0", "0"],
        ["unchecked", "", "0", "0"],
        ["right", "100", "10", "10"],
    ]
    header = (tmp_path / "marks.csv").read_bytes().splitlines()[0]
    assert header.startswith(
        b"\xef\xbb\xbffile,verdict,edges,cause,lines,score,summary,learner,id,"
    )
    pages = {each.stem: each.read_text("utf-8") for each in (tmp_path / "class/pages").iterdir()}
    assert sorted(pages) == ["Zoë", "bo", "cy", "dee", "eve"]
    assert "Expected: 2\nGot: 1" in pages["bo"]
    assert "NameError" in pages["cy"]
    assert "full = [[1, 1, 1]," in pages["cy"]
    assert "it never finished" in pages["dee"]
    assert [name for name, text in pages.items() if "bo.py" in text] == ["bo"]
    assert (tmp_path / "all.html").read_text("utf-8").count("<section") == 5
    again, _ = marks_for(tmp_path, {}, "--examples", "examples.txt", *outputs)
    assert len(again) == 5


@pytest.mark.slow
def test_a_heading_straight_after_a_value_is_a_heading(tmp_path):
    write_files(tmp_path, {"e.txt": EXAMPLES.replace("\n\n", "\n")})
    rows = marks_by_name(tmp_path, {"ann": WITH_HELPER}, "--examples", "e.txt")
    assert list(rows["ann"].items())[-3:-1] == [("count_neighbors", "10"), ("corners", "10")]


def test_examples_are_plain_doctest(tmp_path):
    examples = (
        "# show\n>>> show([[1, 0], [1, 1]])\n# .\n# #\n>>> show([[1]])\n#\n\n"
        "# errors\n>>> show(7)  # doctest: +ELLIPSIS\n"
        "Traceback (most recent call last):\nTypeError: ...\n"
    )
    show = 'def show(g):\n    for row in g:\n        print(*(".#"[c] for c in row))\n'
    write_files(tmp_path, {"e.txt": examples})
    rows = marks_by_name(tmp_path, {"ann": HOMEWORK + show}, "--examples", "e.txt")
    assert list(rows["ann"].items())[-3:-1] == [("show", "10"), ("errors", "10")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words", "has no examples"),
        ("# score\n>>> 1\n1", "column called 'score'"),
        (">>>1", "lacks blank"),
        ("# one\n>>> count(1\n2", "line 2 is not Python"),
        (">>> show(b)\n.O.\n# next part\n>>> 1\n1", "line 3 may be a heading, or output"),
    ],
)
@pytest.mark.sweep
def test_a_bad_file_of_examples_is_refused(tmp_path, text, cause):
    write_files(tmp_path, {"e.txt": text, "a.py": HOMEWORK})
    result = life(tmp_path, "--check", "a.py", "--examples", "e.txt")
    assert (result.returncode, cause in result.stderr, result.stdout) == (1, True, "")


def test_pages_have_safe_names_of_their_own():
    assert list(page_names(["Ann", "ann", "../x", "con"])) == [
        "Ann.html",
        "ann (2).html",
        "__x.html",
        "_con.html",
    ]


def gradescope(tmp_path, files, *flags):
    write_files(tmp_path / "submission", files)
    assert life(tmp_path, "--check", "submission", "--output", "results.json", *flags).stderr == ""
    return json.loads((tmp_path / "results.json").read_text())["tests"]


@pytest.mark.slow
def test_gradescope_gets_one_set_of_tests_whatever_the_files(tmp_path):
    tests = gradescope(tmp_path, {"a.py": HOMEWORK, "b.py": HOMEWORK, "old/c.py": HOMEWORK})
    assert [sum(each[key] for each in tests) for key in ("score", "max_score")] == [100, 100]


def test_gradescope_gets_the_score_and_the_report(tmp_path):
    (test,) = gradescope(tmp_path, {"life.py": BAD})
    assert (test["score"], test["max_score"], "line 18" in test["output"]) == (80, 100, True)


@pytest.mark.slow
def test_gradescope_hears_of_a_second_program_that_differs(tmp_path):
    write_files(tmp_path, {"a.py": HOMEWORK, "b.py": BAD})
    result = life(tmp_path, "--check", "a.py", "b.py", "--output", "r.json", "--output", "m.csv")
    (test,), (row,) = (
        json.loads((tmp_path / "r.json").read_text())["tests"],
        rows_of(tmp_path / "m.csv"),
    )
    assert (result.returncode, row["file"], row["score"]) == (1, "a.py; b.py", "")
    assert all(each in test["output"] for each in ("a.py: ", "b.py: ", "a person should look"))


def test_gradescope_is_told_when_a_person_should_look(tmp_path):
    write_files(tmp_path, {"examples.txt": EXAMPLES})
    step, *examples = gradescope(tmp_path, {"essay.pdf": "%PDF"}, "--examples", "examples.txt")
    assert (step["score"], step["max_score"], "a person should look" in step["output"]) == (
        0,
        100,
        True,
    )
    assert [(e["name"], e["score"], e["max_score"]) for e in examples] == [
        ("count_neighbors", 0, 10),
        ("corners", 0, 10),
    ]


def test_the_page_starts_with_those_who_need_a_person_and_marks_the_lines(tmp_path):
    files = {"ann.py": HOMEWORK, "bo.py": BAD, "cy.pdf": "%PDF"}
    _, result = marks_for(tmp_path, files, "--output", "all.html")
    assert result.stdout.splitlines()[-4:] == [
        f"Not marked: {Path('class/cy.pdf')} (it is not Python).",
        "3 submissions: 1 right, 1 wrong, 1 unchecked. The mean score is 90, "
        "leaving out 1 learner whose work must be marked by hand.",
        "Commonest mistakes: following another rule (1).",
        "3 files: 2 marked, 0 imported and 1 not marked.",
    ]
    page = (tmp_path / "all.html").read_text("utf-8")
    assert re.findall("<h2>(.*?)</h2>", page) == ["To mark by hand", "Marked", "cy", "ann", "bo"]
    assert [each.split()[:4] for each in re.findall("<mark>(.*?)</mark>", page)] == [
        ["if", "n", "&gt;=", "3"]
    ]
    assert page.count("return new") == 2


def test_names_and_code_stay_text(tmp_path):
    source = BAD.replace("== 1):", "== 1):  # <script>alert(1)</script>")
    write_files(tmp_path, {"=1+1.py": source, "empty.py": ""})
    outputs = ["--output", "m.csv", "--output", "m.html"]
    assert life(tmp_path, "--check", "=1+1.py", "empty.py", *outputs).stderr == ""
    assert [rows_of(tmp_path / "m.csv")[0][each] for each in ("file", "learner")] == [
        "'=1+1.py",
        "'=1+1",
    ]
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, _: tags.append(name)
    parser.feed((tmp_path / "m.html").read_text("utf-8"))
    assert (tags.count("script"), tags.count("section"), tags.count("svg")) == (0, 2, 3)


def answer_starter(folder, flags, solution):
    """Write the starter, fill it in, and mark it with the command that it gives."""
    assert life(folder, "--starter", "my life.py", *flags).returncode == 0
    text = (folder / "my life.py").read_text()
    filled = text.replace("    # Your code goes here.", "    return solve(cells)")
    (folder / "my life.py").write_text(re.sub("next_generation|evolve", "solve", solution) + filled)
    command = shlex.split(re.search(r"Check it: +python (.*)", text)[1])
    return python(*command, cwd=folder), python("my life.py", cwd=folder).stdout


@pytest.mark.parametrize(
    ("flags", "solution"),
    [
        ([], HOMEWORK),
        (["--wrap"], TORUS),
        (
            ["--rule", "B36/S23"],
            HOMEWORK.replace("n == 3", "n == 3 or (n == 6 and not grid[r][c])"),
        ),
        (["--edges", "endless"], COORDINATES),
    ],
)
@pytest.mark.sweep
def test_the_starter_is_the_assignment(tmp_path, flags, solution):
    marked, printed = answer_starter(tmp_path, flags, solution)
    assert (marked.returncode, "That is right" in printed) == (0, True)
    (tmp_path / "my life.py").unlink()
    assert answer_starter(tmp_path, flags, HOMEWORK if flags else TORUS)[0].returncode == 1


@pytest.mark.slow
def test_the_size_of_the_example_is_not_enough(tmp_path):
    fixed = HOMEWORK.replace("len(grid[0])", "5").replace("len(grid)", "3")
    marked, printed = answer_starter(tmp_path, [], fixed)
    assert (marked.returncode, "That is right" in printed) == (1, True)
    assert "right for 3 rows of 5, but has to work on any board" in " ".join(marked.stdout.split())


def test_an_untouched_starter_runs_and_is_never_overwritten(tmp_path):
    assert life(tmp_path, "--starter", "mine.py").returncode == 0
    assert "Fill it in" in python("mine.py", cwd=tmp_path).stdout
    source = (tmp_path / "mine.py").read_text() + "# Mine.\n"
    assert "next_generation is not written yet" in report_on(tmp_path, source)[1]
    again = life(tmp_path, "--starter", "mine.py")
    assert (again.returncode, (tmp_path / "mine.py").read_text()) == (1, source)


@pytest.mark.slow
def test_the_starter_gives_the_command_that_marks_the_examples_too(tmp_path):
    write_files(tmp_path, {"e.txt": EXAMPLES})
    marked, _ = answer_starter(tmp_path, ["--examples", "e.txt"], HOMEWORK)
    assert (marked.returncode, "corners: 0 of 10 points" in marked.stdout) == (1, True)


BORROWED = """from life_turtle import Board
def next_generation(cells):
    board = Board.from_rows(cells)
    board.step()
    return board.cells
"""
SCORES = {
    "right": (ALL_IN_ONE, "100"),
    "miscounts": (ALL_IN_ONE.replace("0 <= y + dy", "0 < y + dy"), "80"),
    "crashes": (ALL_IN_ONE.replace("x + dx < width", "x + dx <= width"), "80"),
    "prints": (ALL_IN_ONE.replace("return new", "print(new)"), "80"),
    "no_colon": (ALL_IN_ONE.replace("else:", "else"), "80"),
    "other_edges": (TORUS, "80"),
    "two_slips": (ALL_IN_ONE.replace("> 3", "> 4").replace("0 <= y + dy", "0 < y + dy"), "60"),
    "no_attempt": ("def next_generation(cells):\n    pass\n", "0"),
    "hard_coded": ("def next_generation(cells):\n    return [[0, 1, 0]] * 3\n", "0"),
    "borrowed": (BORROWED, ""),
}


@pytest.mark.parametrize(
    ("spec", "flags"), [("class", []), ("class:next_generation", ["--size", "any"])]
)
@pytest.mark.slow
def test_each_slip_costs_twenty_points(tmp_path, spec, flags):
    rows = marks_by_name(tmp_path, {k: v[0] for k, v in SCORES.items()}, *flags, spec=spec)
    assert {k: row["score"] for k, row in rows.items()} == {k: v[1] for k, v in SCORES.items()}
    assert rows["borrowed"]["summary"].endswith("Mark it by hand.")


@pytest.mark.slow
def test_several_programs_that_differ_are_all_named_and_get_no_score(tmp_path):
    files = {
        "a/backup.py": BAD,
        "a/life.py": HOMEWORK,
        "b/example.py": HOMEWORK,
        "b/life.py": "def next_generation(",
        "c/life.py": HOMEWORK,
        "c/life (1).py": HOMEWORK,
        "c/notes.py": "print('hello')",
    }
    rows, result = marks_for(tmp_path, files, "--layout", "learners")
    assert [(row["learner"], row["score"]) for row in rows.values()] == [
        ("a", ""),
        ("b", ""),
        ("c", "100"),
    ]
    assert [row["summary"].count(".py: ") for row in rows.values()] == [2, 2, 2]
    assert "notes.py (we saw no Game of Life in it)" in result.stdout


@pytest.mark.parametrize("output", ["class/ann/data.csv", "class/", "examples.csv"])
def test_no_output_replaces_a_file_that_was_handed_in(tmp_path, output):
    files = {"class/ann/life.py": HOMEWORK, "class/ann/data.csv": "0,1", "class/ann.html": "<p>"}
    write_files(tmp_path, files := files | {"examples.csv": EXAMPLES})
    result = life(tmp_path, "--check", "class", "--examples", "examples.csv", "--output", output)
    assert (result.returncode, "which was handed in" in result.stderr) == (2, True)
    assert {name: (tmp_path / name).read_text() for name in files} == files


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "pipe"])
@pytest.mark.sweep
def test_a_run_that_is_stopped_writes_what_it_has_and_leaves_nothing(tmp_path, ending):
    count = 20 * os.cpu_count()
    files = {f"{n:04}.py": BAD for n in range(count)}
    write_files(tmp_path, {"class.zip": zipped(files), "temp/.keep": ""})
    write_files(tmp_path, {"m.csv": "complete"} if ending == "SIGINT" else {})
    command = [sys.executable, "-m", "life_turtle", "--check", "class.zip", "--output", "m.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    env = environment(TMPDIR=str(tmp_path / "temp"))
    with subprocess.Popen(command, cwd=tmp_path, env=env, **pipes) as run:
        assert "0000.py" in run.stdout.readline()
        if ending == "pipe":
            run.stdout.close()
        else:
            run.send_signal(getattr(signal, ending))
        assert "The marks are partial" in run.stderr.read()
    rows = rows_of(tmp_path / ("m (partial).csv" if ending == "SIGINT" else "m.csv"))
    assert ending != "SIGINT" or (tmp_path / "m.csv").read_text() == "complete"
    assert (len(rows), rows[0]["score"], rows[-1]["score"]) == (count, "80", "")
    assert all(row["score"] == "80" or "partial" in row["summary"] for row in rows)
    assert [each.name for each in (tmp_path / "temp").iterdir()] == [".keep"]


def test_what_no_small_change_mends_is_left_to_the_teacher_and_not_given_80(tmp_path):
    beyond_repair = "def next_generation(cells): return [[sum(r) % 2] * len(r) for r in cells]"
    sources = {
        "beyond": beyond_repair,
        "crash": f"{TORUS}\nprint(1 // 0)",
        "lost": "x = 1",
    }
    rows = marks_by_name(tmp_path, sources, spec="class:next_generation").values()
    assert [(row["verdict"], row["score"]) for row in rows] == [
        ("wrong", ""),
        ("wrong", ""),
        ("unchecked", ""),
    ]

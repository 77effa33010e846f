"""An assignment from the starter to the gradebook. The downloads follow each system's layout."""

import io
import json
import re
import shlex
import zipfile
from html.parser import HTMLParser

import pytest
from life_turtle.checker.observe.parts import all_but

from life_turtle.checker.verdict import Mistake, Task, Verdict, unchecked
from life_turtle.classroom import archives
from life_turtle.classroom.archives import DownloadError, Scratch
from life_turtle.classroom.downloads import Downloads
from life_turtle.classroom.pages import learners_pages
from life_turtle.classroom.scores import POINTS, Mark, totals

from .beginners import WITH_HELPER
from .commands import python
from .marking import life, marks_for, report_on, rows_of, write_files
from .programs import COORDINATES, HOMEWORK, TORUS, WRONG

BAD = WRONG["rule"][0]
MAIN = "from rules import next_generation\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


METADATA = """\
submission_11:
  :submitters:
  - :name: Zoë Ash
    :sid: '101'
    :email: z@example.com
  :score: 0.0
  :history:
  - :submitters:
    - :name: Zoë Ash
submission_12:
  :submitters:
  - :name: "B\\xF8 Elm"
    :sid: '102'
submission_13:
  :submitters:
  - :name: Cy Oak
    :sid: '103'
"""
# In each, the first learner has two files and an older wrong attempt, and the last has no program.
DOWNLOADS = {
    "Canvas": (
        {
            "ashzoë_101_7001_main.py": MAIN,
            "ashzoë_101_7002_rules.py": BAD,
            "ashzoë_101_7010_rules-1.py": HOMEWORK,
            "elmbo_LATE_102_7003_my_work.zip": zipped({"work/life.py": BAD}),
            "oakcy_103_7004_essay.pdf": "%PDF",
        },
        [("ashzoë", "101"), ("elmbo", "102"), ("oakcy", "103")],
    ),
    "Moodle": (
        {
            "Ash Zoë_101_assignsubmission_file_/main.py": MAIN,
            "Ash Zoë_101_assignsubmission_file_/rules.py": HOMEWORK,
            "Ash Zoë_101_assignsubmission_onlinetext_/onlinetext.html": "Done!",
            "Bo Elm_102_assignsubmission_file_my_life.py": BAD,
            "Cy Oak_103_assignsubmission_onlinetext/onlinetext.html": "Sorry.",
        },
        [("Ash Zoë", "101"), ("Bo Elm", "102"), ("Cy Oak", "103")],
    ),
    "Blackboard": (
        {
            "Lab_4_ash_attempt_2026-03-01-09-00-00.txt": "receipt",
            "Lab_4_ash_attempt_2026-03-01-09-00-00_life.py": BAD,
            "Lab_4_ash_attempt_2026-03-02-08-00-00.txt": "receipt",
            "Lab_4_ash_attempt_2026-03-02-08-00-00_main.py": MAIN,
            "Lab_4_ash_attempt_2026-03-02-08-00-00_rules.py": HOMEWORK,
            "Lab_4_bo_elm_attempt_2026-03-01-10-00-00_life.py": BAD,
            "Lab_4_oak_attempt_2026-03-01-11-00-00.txt": "receipt",
        },
        [("ash", "ash"), ("bo_elm", "bo_elm"), ("oak", "oak")],
    ),
    "Teams": (
        {
            "Submitted files/Ash Zoë/Life/Version 9/life.py": BAD,
            "Submitted files/Ash Zoë/Life/Version 10/main.py": MAIN,
            "Submitted files/Ash Zoë/Life/Version 10/rules.py": HOMEWORK,
            "Submitted files/Bo Elm/Life/Version 1/life.py": BAD,
            "Submitted files/Cy Oak/Life/Version 1/essay.docx": "words",
            "Working files/Ash Zoë/Life/life.py": BAD,
        },
        [("Ash Zoë", ""), ("Bo Elm", ""), ("Cy Oak", "")],
    ),
    "Gradescope": (
        under(
            "assignment_5_export",
            {
                "submission_metadata.yml": METADATA.replace("Zoë Ash", "Ash Zoë"),
                "submission_11/main.py": MAIN,
                "submission_11/rules.py": HOMEWORK,
                "submission_12/life.py": BAD,
            },
        ),
        [("Ash Zoë", "101"), ("Bø Elm", "102"), ("Cy Oak", "103")],
    ),
    "GitHub Classroom": (
        under(
            "lab-4-submissions",
            {
                "lab-4-ash/.git/hooks/old.py": BAD,
                "lab-4-ash/main.py": MAIN,
                "lab-4-ash/rules.py": HOMEWORK,
                "lab-4-bo-elm/src/life.py": BAD,
                "lab-4-oak/README.md": "Life",
            },
        ),
        [("ash", "ash"), ("bo-elm", "bo-elm"), ("oak", "oak")],
    ),
}


@pytest.mark.parametrize("form", ["folder", "zip"])
@pytest.mark.parametrize("system", DOWNLOADS)
def test_each_learner_in_a_download_gets_one_row(tmp_path, system, form):
    files, learners = DOWNLOADS[system]
    if form == "zip":
        junk = {"__MACOSX/wrapper/._life.py": b"\0", "wrapper/.DS_Store": b"\0"}
        write_files(tmp_path, {"class.zip": zipped(under("wrapper", files) | junk)})
    else:
        write_files(tmp_path / "class", files)
    spec = "class.zip:next_generation" if form == "zip" else "class"
    result = life(tmp_path, "--check", spec, "--output", "marks.csv")
    rows = rows_of(tmp_path / "marks.csv")
    assert [(row["learner"], row["id"]) for row in rows] == learners
    assert [(row["verdict"], row["score"]) for row in rows] == [
        ("right", "100"),
        ("wrong", "57"),
        ("unchecked", ""),
    ]
    assert "no Python file" in rows[2]["summary"]
    assert all(row["file"].startswith("class") for row in rows)
    assert f"as a download from {system}, and held 3 learners." in result.stdout


def learners_in(tmp_path, files):
    write_files(tmp_path / "class", files)
    (tmp_path / "scratch").mkdir()
    downloads = Downloads(Scratch(tmp_path / "scratch"))
    downloads.add([str(tmp_path / "class")])
    return [each.learner for each in downloads.submissions], " ".join(downloads.notes)


def test_nobody_vanishes_from_a_plain_folder(tmp_path):
    files = {
        "ann.py": '"""I got the idea\nfrom bob and from Cy."""\n'
        'import numpy, random, drawing\nopen("start.txt")',
        "ann.pdf": "%PDF",
        **dict.fromkeys(["bob.py", "numpy.py", "random.py", "drawing.py"], HOMEWORK),
        "dee.py": "import eve",
        "eve.py": "import dee",
        "flo.pdf": "%PDF",
        "gus.zip": "no zip at all",
        "start.txt": "010",
    }
    learners, notes = learners_in(tmp_path, under("wrapper", files))
    assert learners == ["ann", "bob", "dee", "eve", "flo", "gus", "numpy", "random"]
    assert "not for learners: ann.pdf, drawing.py and start.txt." in notes


def test_one_learners_folder_is_no_wrapper(tmp_path):
    assert learners_in(tmp_path, {"ann/main.py": MAIN, "ann/rules.py": HOMEWORK})[0] == ["ann"]


def test_a_classmate_called_numpy_is_not_imported_in_its_place(tmp_path):
    rows, _ = marks_for(
        tmp_path, {"numpy.py": BAD, "ann.py": f"import numpy\nnumpy.zeros(3)\n{HOMEWORK}"}
    )
    assert [row["verdict"] for row in rows.values()] == ["right", "wrong"]


def test_a_zip_stays_in_its_scratch_folder_and_within_its_size(tmp_path, monkeypatch):
    (scratch := tmp_path / "deep" / "scratch").mkdir(parents=True)
    names = ["../../out.py", f"{tmp_path}/absolute.py", "..\\..\\back.py"]
    write_files(tmp_path, {"a.zip": zipped(dict.fromkeys(names, "x" * 400))})
    folder = Scratch(scratch).unzipped(tmp_path / "a.zip")
    assert len(list(folder.rglob("*.py"))) == len(list(tmp_path.rglob("*.py"))) == 3
    monkeypatch.setattr(archives, "MOST_BYTES", 2000)
    (other := tmp_path / "other").mkdir()
    (room := Scratch(other)).unzipped(tmp_path / "a.zip")
    with pytest.raises(DownloadError, match=r"a\.zip is too large"):
        room.unzipped(tmp_path / "a.zip")


def test_a_bad_download_is_named(tmp_path):
    write_files(tmp_path, {"class.zip": "words"})
    result = life(tmp_path, "--check", "class.zip")
    assert (result.returncode, "class.zip can't be unzipped" in result.stderr) == (1, True)


EXAMPLES = """\
# count_neighbors
>>> count_neighbors([[1, 1], [0, 1]], 0, 0)
2
# corners
>>> full = [[1] * 3 for _ in range(3)]
>>> count_neighbors(full, 2, 2)
3
"""


def test_examples_are_marked_part_by_part_and_each_learner_gets_a_page(tmp_path):
    write_files(tmp_path, {"examples.txt": EXAMPLES})
    game = "import turtle\nwhile True:\n    turtle.update()\n"
    files = {
        "Zoë.py": game + WITH_HELPER,
        "bo.py": WITH_HELPER.replace("r >= 0", "r > 0"),
        "cy.py": HOMEWORK,
        "dee.py": "def count_neighbors(*_):\n    while True: pass",
    }
    outputs = ["--output", "class/pages/", "--output", "all.html"]
    rows, _ = marks_for(tmp_path, files, "--examples", "examples.txt", *outputs)
    assert [
        [r[c] for c in ("verdict", "score", "count_neighbors", "corners")] for r in rows.values()
    ] == [
        ["right", "100", "10", "10"],
        ["wrong", "83", "0", "10"],
        ["right", "83", "0", "0"],
        ["unchecked", "", "0", "0"],
    ]
    header = (tmp_path / "marks.csv").read_bytes().splitlines()[0]
    assert header.startswith(
        b"\xef\xbb\xbffile,verdict,edges,cause,lines,score,summary,learner,id,"
    )
    pages = {each.stem: each.read_text("utf-8") for each in (tmp_path / "class/pages").iterdir()}
    assert sorted(pages) == ["Zoë", "bo", "cy", "dee"]
    assert "Expected: 2\nGot: 1" in pages["bo"]
    assert "NameError" in pages["cy"]
    assert "it never finished" in pages["dee"]
    assert [name for name, text in pages.items() if "bo.py" in text] == ["bo"]
    assert (tmp_path / "all.html").read_text("utf-8").count("<section") == 4
    again, _ = marks_for(tmp_path, {}, *outputs)
    assert len(again) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words", "has no examples"),
        ("# score\n>>> 1\n1", "column called 'score'"),
        (">>>1", "lacks blank"),
    ],
)
def test_a_bad_file_of_examples_is_refused(tmp_path, text, cause):
    write_files(tmp_path, {"e.txt": text, "a.py": HOMEWORK})
    result = life(tmp_path, "--check", "a.py", "--examples", "e.txt")
    assert (result.returncode, cause in result.stderr) == (1, True)


def test_pages_have_safe_names_of_their_own():
    marks = [Mark("f", name, "", unchecked("no")) for name in ("Ann", "ann", "../x", "con")]
    assert [name for name, _ in learners_pages(marks)] == [
        "Ann.html",
        "ann (2).html",
        "__x.html",
        "_con.html",
    ]


def gradescope(tmp_path, files, *flags):
    write_files(tmp_path / "submission", files)
    assert life(tmp_path, "--check", "submission", "--output", "results.json", *flags).stderr == ""
    return json.loads((tmp_path / "results.json").read_text())["tests"]


def test_gradescope_gets_one_set_of_tests_whatever_the_files(tmp_path):
    tests = gradescope(tmp_path, {"a.py": HOMEWORK, "b.py": HOMEWORK, "old/c.py": HOMEWORK})
    assert [sum(each[key] for each in tests) for key in ("score", "max_score")] == [100, 100]


@pytest.mark.parametrize(
    ("right", "wrong", "points"),
    [("n == 2 and", "n == 9 and", [10, 20, 20]), ("n == 2 and", "n in (2, 4) and", [20, 10, 20])],
)
def test_gradescope_gets_each_parts_points(tmp_path, right, wrong, points):
    tests = gradescope(tmp_path, {"life.py": HOMEWORK.replace(right, wrong)})
    assert [each["name"] for each in tests[:3]] == ["survival", "death", "birth"]
    assert [each["score"] for each in tests] == [*points, 14, 7, 7]
    assert [each["score"] for each in tests if "line 18" in each["output"]] == [10]
    assert sum("count only as far as survival" in each["output"] for each in tests) == 1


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


def test_the_mean_leaves_out_the_unchecked():
    wrong = Verdict("wrong", mistake=Mistake("edges", "At the edges."), parts=all_but("edges"))
    verdicts = [Verdict("right", parts=all_but()), wrong, unchecked("no")]
    assert totals([Mark("f", "l", "", each) for each in verdicts]) == [
        "3 submissions: 1 right, 1 wrong, 1 unchecked. The mean score of those checked is 95.",
        "Commonest mistakes: edges (1).",
    ]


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
def test_the_starter_is_the_assignment(tmp_path, flags, solution):
    marked, printed = answer_starter(tmp_path, flags, solution)
    assert (marked.returncode, "That is right" in printed) == (0, True)
    (tmp_path / "my life.py").unlink()
    assert answer_starter(tmp_path, flags, HOMEWORK if flags else TORUS)[0].returncode == 1


def test_the_size_of_the_example_is_not_enough(tmp_path):
    fixed = HOMEWORK.replace("len(grid[0])", "5").replace("len(grid)", "3")
    marked, printed = answer_starter(tmp_path, [], fixed)
    assert (marked.returncode, "That is right" in printed) == (1, True)
    assert "right for 3 rows of 5, but has to work on any board" in " ".join(marked.stdout.split())


def test_an_untouched_starter_runs_and_is_never_overwritten(tmp_path):
    assert life(tmp_path, "--starter", "mine.py").returncode == 0
    assert "Fill it in" in python("mine.py", cwd=tmp_path).stdout
    source = (tmp_path / "mine.py").read_text() + "# Mine.\n"
    assert "it is not written yet" in report_on(tmp_path, source)[1]
    again = life(tmp_path, "--starter", "mine.py")
    assert (again.returncode, (tmp_path / "mine.py").read_text()) == (1, source)


def test_only_a_right_program_scores_100():
    nearly = dict.fromkeys(POINTS, 0.99)
    marks = [Mark("", "", "", Verdict(each, Task(), parts=nearly)) for each in ("wrong", "right")]
    assert [each.score for each in marks] == [99, 100]


def test_if_none_of_a_learners_files_can_be_checked_the_likeliest_is_named(tmp_path):
    files = {"ann/life.py": HOMEWORK + 'print "done"\n', "ann/a.py": "", "ann/z.py": ""}
    rows, _ = marks_for(tmp_path, files | {"bo/life.py": HOMEWORK})
    assert [(name, row["cause"]) for name, row in rows.items()] == [
        ("ann/life.py", "python-2"),
        ("bo/life.py", ""),
    ]

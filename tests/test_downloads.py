"""Whose files are whose. The downloads follow each system's layout."""

import unicodedata
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life_turtle.classroom import archives
from life_turtle.classroom.archives import DownloadError, Scratch
from life_turtle.classroom.downloads import Downloads

from .marking import life, marks_for, rows_of, write_files, zipped
from .programs import HOMEWORK, WRONG

BAD = WRONG["rule"][0]
MAIN = "from rules import next_generation\n"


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
# In each, the first learner has two files, and the last has no program.
DOWNLOADS = {
    "Canvas": (
        {
            "ashzoë_101_7001_main.py": MAIN,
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
@pytest.mark.sweep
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
        ("wrong", "80"),
        ("unchecked", ""),
    ]
    assert "no Python file" in rows[2]["summary"]
    assert all(row["file"].startswith("class") for row in rows)
    assert f"as a download from {system}, and held 3 learners." in result.stdout


def read(folder, files, layout="", specs=("class",)):
    write_files(folder / "class", files)
    downloads = Downloads(Scratch(Path(mkdtemp(dir=folder))), layout=layout)
    downloads.add([str(folder / each) for each in specs])
    return downloads


def learners_in(folder, files, layout=""):
    return [each.learner for each in read(folder, files, layout).submissions]


def test_nobody_vanishes_from_a_plain_folder(tmp_path):
    files = {
        "ann.py": '"""I got the idea\nfrom bob and from Cy."""\n'
        'import numpy, random, drawing\nopen("start.txt")',
        "ann.pdf": "%PDF",
        **dict.fromkeys(["bob.py", "numpy.py", "random.py"], HOMEWORK),
        **dict.fromkeys(["drawing.py", "hal.html", "ida.md", "jo.json"], "x = 1"),
        "dee.py": "import eve",
        "eve.py": "import dee",
        "flo.pdf": "%PDF",
        "gus.zip": "no zip at all",
        "start.txt": "010",
    }
    learners = learners_in(tmp_path, {"all.zip": zipped(under("wrapper", files))})
    assert learners == "ann bob dee eve flo gus hal ida jo numpy random".split()


def test_one_learners_folder_is_no_wrapper(tmp_path):
    assert learners_in(tmp_path, {"ann/main.py": MAIN, "ann/rules.py": HOMEWORK}) == ["ann"]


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


def all_right(names):
    return {name: "%PDF" if name.endswith(".pdf") else HOMEWORK for name in names.split(",")}


@pytest.mark.parametrize(
    ("names", "learners"),
    [
        ("lab_4_1001_a.py,lab_4_1002_b.py", "lab_4_1001_a,lab_4_1002_b"),
        ("a_2024_01_life.py,b_2024_01_life.py", "a_2024_01_life,b_2024_01_life"),
        ("subs/a/life.py,subs/b/life.py", "a,b"),
        ("ann.py,ann.ipynb,ann.pdf", "ann,ann"),
        ("life.py,hw1.py,main.py", "hw1,life,main"),
        ("ann/life.py,bo.pdf", "ann,bo"),
        ("env/life.py,venv/life.py,lib/life.py", "env,lib,venv"),
        ("ann.py,venv/pyvenv.cfg,venv/bin/a.py,venv/lib/site-packages/b.py", "ann"),
        ("anon_a1b2c_701_life.py,LATE_anon_12345_702_life.py", "anon_12345,anon_a1b2c"),
        ("ash_zo101_question_9_701_a.py,elm_bo102_question_9_702_a.py", "ash_zo,elm_bo"),
        (
            "Default group_assignsubmission_file/a.py,B_2_assignsubmission_file/a.py",
            "B,Default group",
        ),
        ("L_a_Versuch_2026-03-01-09-00-00_x.py,L_b_Versuch_2026-03-01-09-00-00_x.py", "a,b"),
        ("Gesendete Dateien/A/L/Version 1/x.py,Arbeitsdateien/B/L/x.py", "A,B"),
    ],
)
def test_ordinary_classes(tmp_path, names, learners):
    assert learners_in(tmp_path, all_right(names)) == learners.split(",")


def test_a_folder_that_holds_the_classs_zip(tmp_path):
    assert learners_in(tmp_path, {"class.zip": zipped(all_right("a.py,b.py"))}) == ["a", "b"]


def test_two_numbered_files_from_canvas_are_both_current(tmp_path):
    downloads = read(tmp_path, all_right("a_1_71_hw-1.py,a_1_72_hw-2.py,b_2_73_hw.py"), "canvas")
    assert [len(each.programs) for each in downloads.submissions] == [2, 1]


@pytest.mark.parametrize(
    ("names", "readings"),
    [
        ("s1/a.py,s1/b.py,s2/a.py,s2/d.py", {"learners": "s1,s2", "sections": "a,a,b,d"}),
        ("p1/01.py,p1/02.py,p2/01.py,p2/02.py", {"sections": "01,01,02,02", "one": "class"}),
        ("task.pdf,subs/a/x.py,subs/b/x.py", {"learners": "subs,task", "sections": "a,b,task"}),
        (
            "life_10_12_a.py,life_10_13_b.py,life_11_02_c.py",
            {"canvas": "life,life", "learners": "life_10_12_a,life_10_13_b,life_11_02_c"},
        ),
        ("s1/a/x.py,s1/b/x.py,s2/c/x.py", {"learners": "s1,s2", "sections": "a,b,c"}),
        (
            "In/A/Life/Version 1/x.py,In/A/Pong/Version 1/x.py,In/B/Pong/Version 1/x.py",
            {"Life": "A,B", "Pong": "A,B"},
        ),
        (
            "a_1_71_x.py,a_1_72_y.py,b_2_73_x.py,key.py",
            {"learners": "a_1_71_x,a_1_72_y,b_2_73_x,key", "canvas": "a,b,key"},
        ),
    ],
)
@pytest.mark.sweep
def test_two_readings_stop_the_run_until_one_is_chosen(tmp_path, names, readings):
    write_files(tmp_path / "class", all_right(names))
    result = life(tmp_path, "--check", "class", "--output", "m.csv")
    assert (result.returncode, result.stdout, (tmp_path / "m.csv").exists()) == (1, "", False)
    for layout, learners in readings.items():
        assert f"--layout {layout}: " in result.stderr
        assert learners_in(tmp_path, {}, layout) == learners.split(",")


def test_a_layout_that_does_not_fit_is_refused(tmp_path):
    with pytest.raises(DownloadError, match="doesn't fit --layout moodle"):
        read(tmp_path, all_right("a.py,b.py"), "moodle")


@pytest.mark.parametrize("specs", [["class"], ["class/a.py", "class/b.py"]])
def test_a_step_from_a_classmates_file_is_left_for_the_teacher(tmp_path, specs):
    write_files(tmp_path / "class", {"a.py": HOMEWORK, "b.py": "from a import next_generation"})
    life(tmp_path, "--check", *specs, "--output", "m.csv")
    a, b = rows_of(tmp_path / "m.csv")
    assert (a["score"], b["score"], "comes from a.py" in b["summary"]) == ("100", "", True)


FOLDERS = [
    *"ann bo env lib src sec1 .git site-packages inner.zip lab-submissions submission_1".split(),
    *["Version 1", "Version 2", "Cy_7_assignsubmission_file"],
]
FILES = [
    *"life.py main.py rules.py test_life.py ann.py bo.ipynb essay.pdf pyvenv.cfg .old.py".split(),
    *"ann.ipynb cy.html dee.md .DS_Store life_10_12_a.py life_10_13_b.py 01.py".split(),
    *"ann_1_71_life.py ann_1_72_life-1.py bo_2_73_rules.py lab_4_1001_a.py".split(),
    *(f"L_{who}_attempt_2026-03-0{day}-09-00-00_life.py" for who in "ab" for day in "12"),
]
TREES = st.recursive(
    st.dictionaries(
        st.sampled_from(FILES),
        st.sampled_from([HOMEWORK, MAIN, "", "(", "import life", "import ann"]),
    ),
    lambda inner: st.tuples(
        inner, st.dictionaries(st.sampled_from(FOLDERS), inner, max_size=3)
    ).map(lambda both: both[0] | both[1]),
    max_leaves=8,
)


def flattened(tree, *, packs_zips):
    files = {}
    for name, inside in tree.items():
        if isinstance(inside, str):
            files[name] = inside
        elif name.endswith(".zip") and packs_zips:
            files[name] = zipped(flattened(inside, packs_zips=True))
        else:
            files |= under(name, flattened(inside, packs_zips=packs_zips))
    return files


@settings(max_examples=250)
@given(TREES, st.sampled_from(["", "", "learners", "sections", "one", "canvas"]))
def test_no_file_is_lost_and_no_guess_merges_two_learners(tree, layout):
    with TemporaryDirectory() as name:
        home = Path(name, "class")
        home.mkdir()
        try:
            downloads = read(home.parent, flattened(tree, packs_zips=True), layout)
        except DownloadError as error:
            assert layout in ("", "canvas") and "--layout one" in str(error)
            return
    files = {home / name: text for name, text in flattened(tree, packs_zips=False).items()}
    files = {path: text for path, text in files.items() if path.name != ".DS_Store"}
    accounts = {Path(each.label): each for each in downloads.accounts()}
    assert all(len(accounts.keys() & {path, *path.parents}) == 1 for path in files)
    assert all(each.why for each in accounts.values() if each.fate != "marked")
    has_a_zip = "inner.zip" in str(tree)  # In a folder that isn't opened, it counts as one file.
    assert has_a_zip or sum(each.files for each in accounts.values()) == len(files)

    def steps_of(programs):
        paths = (Path(each.label) for main in programs for each in [main, *programs[main]])
        return {path for path in paths if files[path] == HOMEWORK}

    own_programs = [{main: [] for main in each.programs} for each in downloads.submissions]
    rows = list(map(steps_of, own_programs))
    if not layout:
        for folders in ({path.parent for path in row} for row in rows if len(row) > 1):
            assert len(folders) == 1 and home not in folders
    elif downloads.notes and "was read as" in downloads.notes[0]:
        words = {"learners": "for each learner", "sections": "section", "canvas": "Canvas"}
        assert words.get(layout, "one learner") in downloads.notes[0]
    if layout == "learners":
        loose = (p for p in files if p.parent == home and p.suffix == ".py" and p.name[0] != ".")
        assert all({path} in rows for path in loose if files[path] == HOMEWORK)


def test_one_learners_large_files_stop_nobody(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES", 5 * 10**6)
    monkeypatch.setattr(archives, "MOST_FILES", 20)
    library = {f"ann/env/lib/site-packages/m{n}.py": "" for n in range(99)}
    files = {"ann/life.py": HOMEWORK, "ann/film.mp4": bytes(10**7), "cy/film.mp4": bytes(10**7)}
    files |= library | {"bo/life.py": HOMEWORK + "x = 1\n" * 500_000}
    write_files(tmp_path, {"class.zip": zipped(files)})
    downloads = read(tmp_path, {}, specs=["class.zip"])
    assert [len(each.programs) for each in downloads.submissions] == [1, 1, 0]
    assert [e.why for e in downloads.accounts() if e.files > 1] == ["a library, 99 files"]
    assert downloads.file_count == "103 files: 2 marked, 0 imported and 101 not marked."
    life(tmp_path, "--check", "class.zip", "--output", "m.csv")
    ann, bo, cy = rows_of(tmp_path / "m.csv")
    assert (ann["score"], bo["score"]) == ("100", "")
    assert ("characters of code" in bo["summary"], "only film.mp4" in cy["summary"]) == (True, True)


def test_names_come_out_whole_from_a_zip_that_doesnt_say_they_are_utf_8(tmp_path):
    name = unicodedata.normalize("NFD", "Zoë 李").encode()
    data = zipped(all_right(f"{'x' * len(name)}.py,bo.py")).replace(b"x" * len(name), name)
    assert learners_in(tmp_path, {"class.zip": data}) == ["Zoë 李", "bo"]


def test_the_same_learner_in_two_downloads_is_warned_of(tmp_path):
    write_files(tmp_path, all_right("early/ann.py,early/bo.py,late/ann.py,late/cy.py"))
    result = life(tmp_path, "--check", "early", "late", "early")
    assert result.stderr == "life-turtle: warning: ann has 2 rows in the marks.\n"

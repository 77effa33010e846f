"""Marking again keeps whatever a person has typed into the marks."""

import csv

import pytest

from life_turtle.checker.decide import decide
from life_turtle.checker.verdict import Kind, Observation, Task
from life_turtle.classroom.gradebook import write_marks
from life_turtle.classroom.scores import Checked, Mark

from .marking import rows_of

RIGHT = decide(Task(), "step", [Observation(Kind.STEP_PASSES, "", edges="clipped")])
ANN, BO = (
    Mark("ann.py", "ann", "", (Checked("ann.py", RIGHT),)),
    Mark("bo.pdf", "bo", "", (), "No."),
)


def marks_edited(path, edit, **dialect):
    assert write_marks(path, [ANN, BO], []) == []
    edit(*(rows := rows_of(path)))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), extrasaction="ignore", **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path.read_bytes()


def test_typed_scores_stay_however_often_it_is_marked(tmp_path):
    path = tmp_path / "m.csv"
    marks_edited(path, lambda ann, bo: (ann.update(score="95"), bo.update(score="7,5")))
    for _ in range(2):
        (news,) = write_marks(path, [BO, ANN], [])
        assert "still has the 2 scores" in news
        assert [(e["score"], e["checker_score"]) for e in rows_of(path)] == [
            ("7,5", ""),
            ("95", "100"),
        ]
    assert list(tmp_path.iterdir()) == [path]


def test_a_score_of_ours_gives_way_to_a_new_one(tmp_path):
    marks_edited(
        path := tmp_path / "m.csv", lambda ann, _: ann.update(score="80", checker_score="80")
    )
    assert (write_marks(path, [ANN], []), rows_of(path)[0]["score"]) == ([], "100")


def test_a_score_typed_into_the_marks_of_release_1_4_stays(tmp_path):
    path = tmp_path / "m.csv"
    marks_edited(path, lambda ann, bo: (ann.pop("checker_score"), bo.update(score="60")))
    write_marks(path, [ANN, BO], [])
    assert [row["score"] for row in rows_of(path)] == ["100", "60"]


@pytest.mark.parametrize(
    ("edit", "dialect"),
    [
        (lambda ann, bo: bo.update(score="60", file="gone.pdf"), {}),
        (lambda ann, bo: ann.update(remarks="Well done"), {}),
        (lambda ann, bo: bo.update(score="60"), {"delimiter": ";"}),
        (lambda ann, bo: (ann.pop("checker_score"), ann.update(score="95")), {}),
    ],
)
def test_what_cannot_stay_is_kept_in_a_copy(tmp_path, edit, dialect):
    before = marks_edited(path := tmp_path / "m.csv", edit, **dialect)
    (tmp_path / "m (earlier 1).csv").write_text("older")
    assert "copied to m (earlier 2).csv" in write_marks(path, [ANN, BO], [])[0]
    assert (tmp_path / "m (earlier 2).csv").read_bytes() == before

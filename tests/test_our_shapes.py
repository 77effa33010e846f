"""The checker is exact on what we hand out: the starter, the copy, and a subclass of Board."""

import pytest

from life_turtle.classroom.own_copy import copy_text

from . import exercises, slips
from .marking import marks_by_name, report_on

STARTER, COPY, SUBCLASS = (texts[-1] for texts in slips.SHAPES.values())


@pytest.mark.parametrize("count", [2, pytest.param(30, marks=pytest.mark.slow)])
@pytest.mark.parametrize("shape", slips.SHAPES)
def test_every_slip_is_wrong_and_nearly_all_get_just_their_line(tmp_path, shape, count):
    planted = slips.sample_of_slips(slips.SHAPES[shape], count, seed=count)
    sources = {f"{n:02}": slip.text for n, slip in enumerate(planted)}
    *rows, right = marks_by_name(tmp_path, sources | {"right": slips.SHAPES[shape][-1]}).values()
    assert (right["verdict"], right["score"]) == ("right", "100")
    assert [row["verdict"] for row in rows] == ["wrong"] * count
    found = [row["lines"] == str(slip.line) for row, slip in zip(rows, planted, strict=True)]
    assert sum(found) >= 0.9 * count


FLAGS = {3: ["--rule", "B36/S23"], 5: ["--wrap"]}


@pytest.mark.slow
@pytest.mark.parametrize("number", exercises.SECTIONS)
def test_each_answer_is_right_unless_its_page_says_that_it_cannot_be_checked(tmp_path, number):
    section, flags = " ".join(exercises.SECTIONS[number].split()), FLAGS.get(number, [])
    code, words = report_on(tmp_path, exercises.answered(number), *flags)
    assert " ".join(flags) in section
    assert (code == 0) == ("can't be checked" not in section), words
    assert code or words.endswith("on boards up to 12 cells a side.")


@pytest.mark.slow
def test_a_copy_whose_cells_hold_their_ages_is_not_accused(tmp_path):
    text = copy_text().replace("[col] == 1", "[col] > 0").replace("cells[r][c]", "cells[r][c] > 0")
    text = text.replace("= 1 if lives", "= self.cells[row][col] + 1 if lives")
    assert report_on(tmp_path, text)[1].startswith("mine.py: unchecked")


def test_a_subclass_gets_the_rule_and_the_edges_that_are_asked_for(tmp_path):
    methods = slips.OWN_STEP.partition("                if self")[0]
    methods += "                following[row][col] = int(self.rule(self[row, col], count))\n"
    text = slips.subclass_with(methods + "        self.cells = following\n")
    code, words = report_on(tmp_path, text, "--wrap", "--rule", "highlife")
    assert (code, "Mine.step is right for wrapped edges" in words) == (0, True)


def test_a_subclass_that_leaves_the_step_to_board_gets_no_score(tmp_path):
    text = slips.subclass_with("    def step(self):\n        super().step()\n")
    (row,) = marks_by_name(tmp_path, {"ann": text}).values()
    assert (row["verdict"], row["score"]) == ("right", "")


def test_one_side_taken_for_both_is_wrong_and_its_line_is_named(tmp_path):
    text = slips.WITH_HELPER.replace(
        "    result = []", "    result, size = [], 0\n    size = len(cells)"
    )
    text = text.replace("range(len(cells[0]))", "range(size)")
    words = report_on(tmp_path, text, "--size", "any", spec="mine.py:next_generation")[1]
    assert "right on square boards, but not on others. It returned" in words
    assert "Look at line 14." in words

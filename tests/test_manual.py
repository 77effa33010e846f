"""What the manual shows. Its `pycon` examples run as doctests, and its drawings in test_window."""

import re
import shlex

import pytest

from life_turtle.cli.flags import parse

from .commands import PROJECT, python

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "life_turtle" / "manual").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)


def test_the_readmes_unit_test_passes(tmp_path):
    (example,) = blocks(PAGES[0], "python")
    (tmp_path / "test_mine.py").write_text(example)
    result = python("-m", "unittest", cwd=tmp_path)
    assert (result.returncode, "Ran 1 test" in result.stderr) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_flags_are_accepted(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("--"):
            assert parse(shlex.split(line, comments=True))


def test_the_help_leads_with_the_simple_apps_flags():
    text = python("-m", "life_turtle", "--help").stdout
    assert re.findall(r"^  (--\w+)", text, re.M)[:2] == ["--size", "--interval"]
    assert "1/7 of the cells" in text

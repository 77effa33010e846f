"""The answers on the manual's page of exercises, applied to a fresh copy."""

import re

from life_turtle.classroom.own_copy import copy_text

from .commands import PROJECT

PAGE = PROJECT / "life_turtle" / "manual" / "exercises.md"
_PIECES = re.split(r"(?m)^## (\d+)\. ", PAGE.read_text("utf-8"))
SECTIONS = dict(zip(map(int, _PIECES[1::2]), _PIECES[2::2], strict=True))


def diffs(number):
    return [each.splitlines() for each in re.findall(r"```diff\n(.*?)```", SECTIONS[number], re.S)]


def answered(number):
    text = copy_text()
    for lines in diffs(number):
        old, new = ("".join(f"\n{e[1:]}" for e in lines if e[0] != sign) + "\n" for sign in "+-")
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text

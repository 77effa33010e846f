"""Made-up answers for a program that asks questions."""

import linecache
import re
import sys
from collections import Counter

from .stand_ins import Pretense

_MOST_QUESTIONS = 300
_SHARE = re.compile(r"prob|densit|chance|rate|ratio|fraction|0 ?(-|and|to) ?1\b", re.I)


class Typist:
    """Stands in for `input`."""

    def __init__(self, pretense: Pretense) -> None:
        self._pretense = pretense
        self._asked: Counter[object] = Counter()

    def __call__(self, prompt: object = "") -> str:
        caller = sys._getframe(1)
        line = linecache.getline(caller.f_code.co_filename, caller.f_lineno)
        self._asked[line] += 1
        if self._asked.total() > _MOST_QUESTIONS:
            raise EOFError("nobody is there to answer")
        self._pretense.has_invented_numbers = True
        number = str(self._pretense.number)
        if "int(" not in line and _SHARE.search(str(prompt)):
            return "0.3"
        if ".split(" in line:
            return f"{number}{',' if re.search(r'split[(].,', line) else ' '}{number}"
        # A question that comes again didn't like its answer.
        answers = [number, "y", "1", "", "n", "2"]
        is_yes_or_no = re.search(r"\by(es)?\W+no?\b", str(prompt), re.I)
        return answers[(self._asked[line] - 1 + bool(is_yes_or_no)) % len(answers)]

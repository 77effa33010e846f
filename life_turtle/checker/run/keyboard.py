"""Made-up answers for a program that asks questions."""

import dis
import linecache
import re
import sys
from collections import Counter

from .budget import Stopped
from .surroundings import Surroundings

_MOST_QUESTIONS, _ANSWER = 300, 12
_SHARE = re.compile(r"prob|densit|chance|\brat(e|io)|fraction|0 ?(-|and|to) ?1\b", re.I)


class Keyboard:
    """Stands in for `input`."""

    def __init__(self) -> None:
        self.asked: Counter[str] = Counter()

    def __call__(self, prompt: object = "") -> str:
        caller, surroundings = sys._getframe(1), Surroundings.current
        line = linecache.getline(caller.f_code.co_filename, caller.f_lineno)
        self.asked[line] += 1
        surroundings.moment += 1
        if self.asked.total() > _MOST_QUESTIONS:
            raise Stopped
        rest = (e for e in dis.get_instructions(caller.f_code) if e.offset > caller.f_lasti)
        if next(rest).opname == "POP_TOP":  # It drops the answer, and so only waits for Enter.
            return ""
        answer, surroundings.listens = self._answer(line, str(prompt)), True
        surroundings.interfere(f'we typed "{answer}" when it asked')
        return answer

    def _answer(self, line: str, prompt: str) -> str:
        number = str(_ANSWER)
        if "int(" not in line and _SHARE.search(prompt):
            return "0.3"
        if ".split(" in line:
            return f"{number}{',' if re.search(r'split[(].,', line) else ' '}{number}"
        # If the same question comes again, the program didn't like our answer. Try another.
        answers = [number, "y", "1", "", "n", "2"]
        is_yes_or_no = re.search(r"\by(es)?\W+no?\b", prompt, re.I)
        return answers[(self.asked[line] - 1 + bool(is_yes_or_no)) % len(answers)]

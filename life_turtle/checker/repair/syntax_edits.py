"""Edits to a line that Python can't read. With no syntax tree to go by, they work on its text."""

import re
from collections.abc import Iterator

# What people type in place of Python's own spelling. The last is a bracket too many.
_MISTYPED = {r"(?<![=<>!])=(?!=)": "==", "else if|elsif": "elif", "&&": "and", r"\|\|": "or"}
_MISTYPED |= {r"\+\+": " += 1", "=<": "<=", "=>": ">=", r"[][()]": ""}


def syntax_edits(text: str, number: int) -> Iterator[str]:
    """Python may notice a slip only on a later line, so the one above is tried too."""
    lines = text.split("\n")
    written = [n for n in range(min(number, len(lines))) if lines[n].partition("#")[0].strip()]
    indents = sorted({line.removesuffix(line.lstrip()) for line in lines if line.strip()})
    for n in written[:-3:-1]:
        code = lines[n].partition(" #")[0].rstrip()
        others = [*_variants(code), *(indent + code.lstrip() for indent in indents)]
        yield from ("\n".join([*lines[:n], each, *lines[n + 1 :]]) for each in others)


def _variants(code: str) -> Iterator[str]:
    body, colon = code.removesuffix(":"), ":" * code.endswith(":")
    yield from [f"{code}:", f"{code[:-1]}:", *(body + each + colon for each in ")]}\"'")]
    for pattern, replacement in _MISTYPED.items():
        yield re.sub(pattern, replacement, code)
        for match in re.finditer(pattern, code):
            yield code[: match.start()] + replacement + code[match.end() :]

"""Tables for a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from ..basics.words import printable


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """
    >>> csv_text([["=1+1.py", -5, None]])
    "'=1+1.py,-5,\\r\\n"
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_kept_as_text, row) for row in rows)
    return text.getvalue()


def _kept_as_text(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    value = printable(value)
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value

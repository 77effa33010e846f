"""Fitting text and numbers into a message."""

from collections.abc import Sequence

_LONGEST_NUMBER = 10**21


def printable(text: str) -> str:
    """The text without the characters that would command a terminal or reorder a line."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else " " for each in text)


def shortened(text: str, length: int = 40) -> str:
    """Text from outside, made safe and short enough to show.

    >>> shortened("a\\x9bb" + "c" * 50, 10)
    'a bcccc...'
    """
    return printable(text if len(text) <= length else text[: length - 3] + "...")


def number(value: int, commas: str = ",") -> str:
    """A number of any size in a few characters.

    >>> number(1234567), number(10**5000 // 3)
    ('1,234,567', '3.33e+4999')
    """
    if abs(value) < _LONGEST_NUMBER:
        return f"{value:{commas}}"
    from decimal import Decimal  # Floats end at 1e308. It is slow to import, and seldom needed.

    return f"{Decimal(value):.2e}"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "cell"), counted(2, "glider"), counted(5, "loaf")
    ('1 cell', '2 gliders', '5 loaves')
    """
    return f"{number(count, '')} {noun if count == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return noun.replace("loaf", "loave") + ("es" if noun.endswith("s") else "s")


def listed(items: Sequence[str], last_word: str = "and") -> str:
    """
    >>> listed(["1", "2", "5"], "or")
    '1, 2 or 5'
    """
    *others, last = items
    return f"{', '.join(others)} {last_word} {last}" if others else last

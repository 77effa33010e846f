"""The colors of the window and of saved pictures."""

from dataclasses import dataclass
from typing import TypeAlias

# As turtle takes it: a name, "#rrggbb", or (red, green, blue).
Color: TypeAlias = str | tuple[float, float, float]


@dataclass(frozen=True)
class Theme:
    background: str
    grid: str
    cell: str
    # The pattern that follows the pointer, and outlines.
    accent: str
    # Youngest first. They differ in lightness, so that no hue needs telling apart.
    ages: tuple[str, str, str, str]
    # The controls around the board.
    panel: str
    button: str
    button_hover: str
    text: str
    faint_text: str


LIGHT = Theme(
    background="#ffffff",
    grid="#bebebe",
    cell="#000000",
    accent="#0b6bcb",
    ages=("#f2a900", "#d2542c", "#5b3a9e", "#000000"),
    panel="#f1f2f4",
    button="#ffffff",
    button_hover="#dfe9f6",
    text="#1b1d21",
    faint_text="#5b616b",
)
DARK = Theme(
    background="#161616",
    grid="#444444",
    cell="#eeeeee",
    accent="#62b0ff",
    ages=("#fff3b0", "#f5a742", "#c65a8a", "#5560c9"),
    panel="#25272b",
    button="#36393f",
    button_hover="#445063",
    text="#ececec",
    faint_text="#a5abb5",
)

# From the palette that Okabe and Ito designed for color blindness. They suit both themes.
SKY_BLUE = "#56b4e9"
ORANGE = "#e69f00"
GREEN = "#009e73"
PINK = "#cc79a7"
VERMILION = "#d55e00"


def rgb(color: str) -> bytes:
    """
    >>> list(rgb("#ff8000"))
    [255, 128, 0]
    """
    return bytes.fromhex(color[1:])


def is_dark(color: str) -> bool:
    """
    >>> is_dark("#000080"), is_dark("#ff0000"), is_dark("#ffff00")
    (True, False, False)
    """
    red, green, blue = rgb(color)
    return 0.3 * red + 0.6 * green + 0.1 * blue < 76  # The eye sees green best, and blue worst.


def blend(paper: str, ink: str, share: float) -> str:
    """
    >>> blend("#000000", "#ff8000", 0.5)
    '#804000'
    """
    pairs = zip(rgb(paper), rgb(ink), strict=True)
    return "#" + bytes(round(old + (new - old) * share) for old, new in pairs).hex()

"""Apgcodes, the Life community's names for any object: `xs4_33` is the block.

After the prefix, the cells are cut into strips five rows high, joined by `z`. Each column of a
strip is one digit in base 32, with the top cell as bit 0. `w`, `x` and `y` shorten runs of zeros.
"""

import re
import string
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from ...basics.geometry import Box, Cell

_DIGITS = string.digits + string.ascii_lowercase
_STRIP_HEIGHT = 5
_CODE = re.compile(r"x(?:s\d+|[pq][1-9]\d*)_((?:[0-9a-xz]|y[0-9a-z])+)")

# Under Conway's rule.
OBJECT_NAMES = {
    "xs4_33": "block",
    "xp2_7": "blinker",
    "xs6_696": "beehive",
    "xq4_153": "glider",
    "xs7_2596": "loaf",
    "xs5_253": "boat",
    "xs6_356": "ship",
    "xs4_252": "tub",
    "xs8_6996": "pond",
    "xs7_25ac": "long-boat",
    "xp2_7e": "toad",
    "xs12_g8o653z11": "ship-tie",
    "xp2_318c": "beacon",
    "xs6_25a4": "barge",
    "xs14_g88m952z121": "half-bakery",
    "xs8_69ic": "mango",
    "xs7_178c": "eater",
    "xq4_6frc": "lwss",
    "xs8_25ak8": "long-barge",
    "xs6_39c": "aircraft-carrier",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
    "xs14_69bqic": "paperclip",
    "xq4_27dee6": "mwss",
    "xs8_35ac": "long-ship",
    "xs9_31ego": "integral-sign",
    "xs8_3pm": "shillelagh",
    "xs10_g8o652z01": "boat-tie",
    "xs6_bd": "snake",
    "xs14_g88b96z123": "big-s",
    "xs16_g88m996z1221": "bi-pond",
    "xq4_27deee6": "hwss",
    "xs9_4aar": "hat",
    "xs8_312ko": "canoe",
    "xp15_4r4z4r4": "pentadecathlon",
    "xp8_gk2gb3z11": "figure-eight",
    "xp30_w33z8kqrqk8zzzw33": "queen-bee-shuttle",
    "xq7_3nw17862z6952": "loafer",
    "xq10_o5995ozes88sezw33": "copperhead",
}


# A gun has no apgcode, so these spell one of its phases as if that were a still life.
GUN_NAMES = {
    "xs36_ooy4s21182s8wgg80czy712201y03340cy533": "gosper-gun",
    "xs36_330ggzcc011zzzy5c22ey031e8zy534842zy766": "simkin-gun",
}


def code_of(phases: Sequence[Collection[Cell]], moves: bool) -> str:
    """Of all phases and orientations, the shortest spelling wins, and then the first."""
    prefix = f"xq{len(phases)}" if moves else f"xp{len(phases)}"
    spellings = (_spelling(each) for phase in phases for each in _orientations(phase))
    best = min(spellings, key=lambda spelling: (len(spelling), spelling))
    return f"{f'xs{len(phases[0])}' if prefix == 'xp1' else prefix}_{best}"


def _orientations(cells: Collection[Cell]) -> Iterator[list[Cell]]:
    for down, right in product((1, -1), repeat=2):
        yield [(row * down, col * right) for row, col in cells]
        yield [(col * down, row * right) for row, col in cells]


def _spelling(cells: list[Cell]) -> str:
    box = Box.around(cells)
    strips = [[0] * box.width for _ in range(0, box.height, _STRIP_HEIGHT)]
    for row, col in cells:
        strip, bit = divmod(row - box.top, _STRIP_HEIGHT)
        strips[strip][col - box.left] |= 1 << bit
    text = "z".join("".join([_DIGITS[column] for column in strip]).rstrip("0") for strip in strips)
    return re.sub("0{2,39}", lambda zeros: _zeros(len(zeros[0])), text)


def _zeros(count: int) -> str:
    return {2: "w", 3: "x"}.get(count) or f"y{_DIGITS[count - 4]}"


def cells_of_code(code: str) -> list[Cell] | None:
    """The cells that the code spells, or None if it is no apgcode.

    >>> cells_of_code("xp2_7")
    [(0, 0), (1, 0), (2, 0)]
    """
    if not (match := _CODE.fullmatch(code)):
        return None
    text = re.sub("y(.)", lambda zeros: "0" * (_DIGITS.index(zeros[1]) + 4), match[1])
    return [
        (top * _STRIP_HEIGHT + bit, col)
        for top, strip in enumerate(text.replace("w", "00").replace("x", "000").split("z"))
        for col, digit in enumerate(strip)
        for bit in range(_STRIP_HEIGHT)
        if _DIGITS.index(digit) >> bit & 1
    ]

"""GIF's compression, done a run of one color at a time instead of a pixel at a time.

The table of strings is a tree. From the string with a given code, each color leads to a chain:
the codes of that string with 1, 2, 3... more pixels of that color.
"""

import operator
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import TypeAlias

_TABLE_SIZE = 4096
_EMPTY_STRING, _NO_COLOR, _COLOR_BITS = _TABLE_SIZE, 256, 9
# Stopping a string short wastes a table entry, so it has to gain more than this many pixels.
_WORTHWHILE_GAIN = 6

# The longest string in the table that starts somewhere: its code, the run and the pixel that it
# stops at, the chain that it could not follow further, and where that chain began.
_Match: TypeAlias = tuple[int, int, int, int, int]


def compress(pixels: bytes, depth: int) -> Iterator[bytes]:
    """LZW data for pixels of `depth` bits, in one piece each time the table fills."""
    clear, end, size = 1 << depth, (1 << depth) + 1, len(pixels)
    runs = _run_pattern(bytes(color for color in range(clear) if color in pixels)).findall(pixels)
    colors = [*map(operator.itemgetter(0), runs), _NO_COLOR]
    stops = [*accumulate(map(len, runs)), size + 1]
    chains: dict[int, list[int]] = {}

    def longest(run: int, at: int) -> _Match:
        code = _EMPTY_STRING
        while chain := chains.get(key := code << _COLOR_BITS | colors[run]):
            stop = stops[run]
            if at + len(chain) < stop:
                return chain[-1], run, at + len(chain), key, at
            code, run, at = chain[stop - at - 1], run + 1, stop
        return code, run, at, key, at

    bits, bit_count, run, at = clear, depth + 1, 0, 0
    while at < size:
        chains = {_EMPTY_STRING << _COLOR_BITS | color: [color] for color in range(clear)}
        following = longest(run, at)
        for new_code in range(end + 1, _TABLE_SIZE):
            code, run, at, key, run_start = following
            following, shorter = longest(run, at), key >> _COLOR_BITS
            # Leaving the last color to the next string lines strings up with the sides of cells,
            # where they recur. That saves about a seventh.
            if (
                run_start < at
                and shorter != _EMPTY_STRING
                and (instead := longest(run, run_start))[2] > following[2] + _WORTHWHILE_GAIN
            ):
                code, at, following = shorter, run_start, instead
            else:
                chains.setdefault(key, []).append(new_code)
                if following[3] == key:  # The newest string may take it further.
                    following = longest(run, at)
            bits |= code << bit_count
            bit_count += (new_code - 1).bit_length()
            if at == size:
                break
        bits |= (end if at == size else clear) << bit_count
        whole_bytes, bit_count = divmod(bit_count + new_code.bit_length(), 8)
        data = bits.to_bytes(whole_bytes + 1, "little")
        bits = data[-1]
        yield data if at == size else data[:-1]


def _run_pattern(colors: bytes) -> re.Pattern[bytes]:
    return re.compile(b"|".join(b"\\x%02x+" % color for color in colors))

"""GIF's compression, done a string at a time instead of a pixel at a time."""

from collections.abc import Iterator

_TABLE_SIZE = 4096
# Stopping a string short wastes a table entry, so it has to gain more than this many pixels.
_WORTHWHILE_GAIN = 6


def compress(pixels: bytes, depth: int) -> Iterator[bytes]:
    """LZW data for pixels of `depth` bits, in one piece each time the table fills."""
    clear, end = 1 << depth, (1 << depth) + 1
    position = 0
    bits, bit_count = clear, depth + 1
    while position < len(pixels):
        table = {bytes([color]): color for color in range(clear)}
        longest = 1
        for new_code in range(end + 1, _TABLE_SIZE):
            if position + longest < len(pixels):  # The newest string may be one pixel better.
                longest += pixels[position : position + longest + 1] in table
            length, longest = _choose(pixels, position, longest, table)
            bits |= table[pixels[position : position + length]] << bit_count
            bit_count += (new_code - 1).bit_length()
            table[pixels[position : position + length + 1]] = new_code
            position += length
            if position == len(pixels):
                break
        bits |= (end if position == len(pixels) else clear) << bit_count
        bit_count += new_code.bit_length()
        whole_bytes, bit_count = divmod(bit_count, 8)
        data = bits.to_bytes(whole_bytes + 1, "little")
        bits = data[-1]
        yield data if position == len(pixels) else data[:-1]


def _choose(pixels: bytes, start: int, longest: int, table: dict[bytes, int]) -> tuple[int, int]:
    """How much of the longest match to take, and the length of the longest one after that.

    Take it all, unless leaving its last run of color to the next string gets further.
    That lines strings up with the sides of cells, where they recur, and saves about a seventh.
    """
    following = _longest_match(pixels, start + longest, table)
    match = pixels[start : start + longest]
    shorter = len(match.rstrip(match[-1:]))
    goal = start + longest + following + _WORTHWHILE_GAIN
    if shorter and pixels[start + shorter : goal + 1] in table:
        return shorter, _longest_match(pixels, start + shorter, table)
    return longest, following


def _longest_match(pixels: bytes, start: int, table: dict[bytes, int]) -> int:
    """Every prefix of a string in the table is there too, so the length can be bisected."""
    left = len(pixels) - start
    known, unknown = min(1, left), 16
    while unknown <= left and pixels[start : start + unknown] in table:
        known, unknown = unknown, unknown * 2
    unknown = min(unknown, left + 1)
    while unknown - known > 1:
        middle = (known + unknown) // 2
        if pixels[start : start + middle] in table:
            known = middle
        else:
            unknown = middle
    return known

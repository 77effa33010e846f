"""Telling the formats apart by their content."""

import re
from contextlib import suppress

from ..basics.collector import collector_paused
from ..basics.validation import TooLargeError
from ..basics.words import shortened
from ..engine.cellset import CellSet
from ..engine.pattern import Pattern, pattern_of
from ..rules.rule import CONWAY, Rule
from . import grids, lif, macrocell, plaintext, rle
from .comments import read_credit
from .rle_header import Header, find_header, home_of, with_rule_line
from .source import PatternError, Source

_CONTROL_CODES = [*range(9), *range(14, 32)]
_LIFE_VERSION = re.compile(r"\n# *life *1\.0([56])")
_POSITIONED_BLOCK = re.compile(r"\n#p\b.*\n[.*]+ *\n")
_STACKED_ROWS = re.compile(r"\n[\d.o*]+ *\n+[\d.o*]")


def parse(source: Source) -> Pattern:
    try:
        with collector_paused():
            return _parse(source)
    except TooLargeError as error:
        raise PatternError(f"{source.label}: {error}") from None


def _parse(source: Source) -> Pattern:
    if source.text.isspace():
        raise source.error(0, "there is no pattern: the text is empty")
    if (at := source.folded.find("\n#mcell")) >= 0:
        raise _mcell_refusal(source, at)
    if (at := source.folded.find(macrocell.SIGNATURE)) >= 0:
        return macrocell.read(source, at)
    bare = source.without_comments()
    if controls := [at for code in _CONTROL_CODES if (at := bare.text.find(chr(code))) >= 0]:
        at = min(controls)
        raise bare.error(at, f"this is binary data, not text: it holds {bare.text[at]!r}")
    header = find_header(bare) or rle.find_headerless(bare)
    if header and not _heads_a_picture(bare, header):
        return rle.read(source, bare, header)
    cells = _read_lif(source)
    if cells is None and not header and (drawn := _read_two_marks(source, bare)):
        return drawn
    if cells is None:
        cells = plaintext.read_cells(bare, header.end if header else 0)
    if cells is None:
        raise _no_pattern(bare)
    header = with_rule_line(source, header or Header(0, 0))
    home = home_of(source, header, cells, None)
    return pattern_of(cells, header.rule or CONWAY, read_credit(source), home)


def _mcell_refusal(source: Source, start: int) -> PatternError:
    """Saving it as RLE is good advice only if we could then run its rule."""
    refusal = "the MCell format is not supported"
    game, rule = (re.search(rf"(?i)\n#{key} +(.+)", source.text) for key in ("game", "rule"))
    if game and game[1].strip().lower() != "life":
        return source.error(start, f"{refusal}, and nor is its family, {shortened(game[1])}")
    try:
        Rule(shortened(rule[1], 200) if rule else CONWAY)
    except ValueError as error:
        return source.error(start, f"{refusal}, and nor is its rule: {error}")
    return source.error(start, f"{refusal}; open it in Golly, and save it as RLE")


def _read_two_marks(source: Source, bare: Source) -> Pattern | None:
    try:
        return grids.read(source)
    except PatternError:
        with suppress(PatternError):  # It may be plaintext under an odd title.
            if plaintext.read_cells(bare, 0) is not None:
                return None
        raise


def _heads_a_picture(bare: Source, header: Header) -> bool:
    """Some old files have RLE's header or counts, but end their rows with line breaks."""
    body = bare.folded[header.end :]
    runs = body.partition("!")[0]
    return not (header.height == 1 or "$" in runs or "b" in runs) and bool(
        _STACKED_ROWS.search(body)
    )


def _read_lif(source: Source) -> CellSet | None:
    if version := _LIFE_VERSION.search(source.folded):
        return (lif.read_105 if version[1] == "5" else lif.read_106)(source, version.start())
    if block := _POSITIONED_BLOCK.search(source.folded):
        return lif.read_105(source, block.start())
    return None


def _no_pattern(bare: Source) -> PatternError:
    prose = bare.text.lstrip("\n!#")
    if not prose:
        return bare.truncated("it has only comments")
    cause = "this is not a pattern in RLE, Macrocell, Life 1.05 or 1.06, or a grid of two marks"
    return bare.error(len(bare.text) - len(prose), cause)

"""Telling the formats apart by their content."""

import re

from ..engine.pattern import Pattern
from . import lif, plaintext, rle
from .comments import read_credit, read_rule
from .rle_header import Header, find_header
from .source import PatternError, Source

_CONTROL_CODES = [*range(9), *range(14, 32)]
_UNSUPPORTED = {"\n[m2]": "Macrocell", "\n#mcell": "MCell"}
_LIFE_VERSION = re.compile(r"\n# *life *1\.0([56])")
_POSITIONED_BLOCK = re.compile(r"\n#p\b.*\n[.*]+ *\n")
_STACKED_ROWS = re.compile(r"\n[\d.o*]+ *\n+[\d.o*]")


def parse(source: Source) -> Pattern:
    if source.text.isspace():
        raise source.error(0, "there is no pattern: the text is empty")
    for signature, name in _UNSUPPORTED.items():
        if (at := source.folded.find(signature)) >= 0:
            raise source.error(at, f"the {name} format is not supported; save it as RLE")
    bare = source.without_comments()
    if controls := [at for code in _CONTROL_CODES if (at := bare.text.find(chr(code))) >= 0]:
        at = min(controls)
        raise bare.error(at, f"this is binary data, not text: it holds {bare.text[at]!r}")
    header = find_header(bare) or rle.find_headerless(bare)
    if header and not _heads_a_picture(bare, header):
        return rle.read(source, bare, header)
    rows = _read_rows(source, bare, header.end if header else 0)
    return Pattern(rows, (header and header.rule) or read_rule(source), read_credit(source))


def _heads_a_picture(bare: Source, header: Header) -> bool:
    """Some old files have RLE's header or counts, but end their rows with line breaks."""
    body = bare.folded[header.end :]
    runs = body.partition("!")[0]
    return not (header.height == 1 or "$" in runs or "b" in runs) and bool(
        _STACKED_ROWS.search(body)
    )


def _read_rows(source: Source, bare: Source, start: int) -> tuple[bytes, ...]:
    """The cells in any format but RLE."""
    if version := _LIFE_VERSION.search(source.folded):
        return (lif.read_105 if version[1] == "5" else lif.read_106)(source, version.start())
    if block := _POSITIONED_BLOCK.search(source.folded):
        return lif.read_105(source, block.start())
    rows = plaintext.read_rows(bare, start)
    if rows is None:
        raise _no_pattern(bare)
    return rows


def _no_pattern(bare: Source) -> PatternError:
    prose = bare.text.lstrip("\n!#")
    if not prose:
        return bare.truncated("it has only comments")
    cause = "this is not a pattern in RLE, plaintext, Life 1.05 or Life 1.06"
    return bare.error(len(bare.text) - len(prose), cause)

"""Macrocell (.mc), Golly's format for huge patterns: a quadtree, one node a line."""

import re
from dataclasses import replace

from ..basics.validation import TooLargeError
from ..basics.words import shortened
from ..engine.nodes import SMALLEST_LEVEL, SMALLEST_SIDE, Branch, Node, TreeBuilder, nodes_of
from ..engine.pattern import Credit, Pattern, pattern_of
from ..engine.snapshot import Snapshot
from ..rules.rule import CONWAY
from .comments import credit_lines, read_credit
from .rle import next_rle
from .rle_header import Header, as_golly_sees, home_of, with_rule
from .source import Source

SIGNATURE = "\n[m2]"
# The cell just southeast of the root's center.
_CENTER = (1, 0)
_MOST_NODES = 1_000_000

_NODE_LINE = re.compile(r"\n[^\n#\[].*")
_BRANCH = re.compile(r"(\d{1,9}) +(\d{1,9}) +(\d{1,9}) +(\d{1,9}) +(\d{1,9})")
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_RULE = re.compile(r"\n#[rR](?: +|(?=[bBsS]?[\d/]|[A-Z]\S* *\n))(.+)")
_GENERATION = re.compile(r"\n#[gG] *(\d{1,4000}) *(?=\n)")
_TO_BINARY, _TO_MARKS = str.maketrans(".*", "01"), str.maketrans("01", ".*")


def read(source: Source, start: int) -> Pattern:
    header = Header(start, start)
    if rule := _RULE.search(source.text):
        header = with_rule(source, Header(rule.start(), rule.end()), rule[1].strip())
    end = source.end_of_block(start)
    if source.text.count("\n", start, end) > _MOST_NODES:
        raise source.error(start, f"the tree has more than {_MOST_NODES:,} nodes")
    tree, unused = TreeBuilder(), set[int]()
    for count, found in enumerate(_NODE_LINE.finditer(source.text, start, end), 1):
        try:
            tree.add(node := _node(found[0].strip()))
        except ValueError as error:
            raise source.error(found.start(), str(error)) from None
        unused.difference_update(node.quarters if isinstance(node, Branch) else ())
        unused.add(count)
    # Only a timeline has several roots. Otherwise, the nodes that joined them are missing.
    if len(unused) > 1 and "\n#frames" not in source.folded:
        raise source.truncated(f"no node holds node {min(unused)}")
    cells, generation = tree.cells(_CENTER), _GENERATION.search(source.text)
    home = home_of(source, header, cells, (0, 0))
    home = home._replace(generation=int(generation[1]) if generation else 0)
    source.warn_of_more(end, next_rle(source, end))
    notes = replace(source, text=_RULE.sub("", _GENERATION.sub("", source.text)))
    return pattern_of(cells, header.rule or CONWAY, read_credit(notes), home)


def _node(text: str) -> Node:
    if branch := _BRANCH.fullmatch(text):
        level, *quarters = map(int, branch.groups())
        if level <= SMALLEST_LEVEL:
            raise ValueError("this is a pattern with more than two states")
        return Branch(level, tuple(quarters))
    if not _LEAF.fullmatch(text):
        raise ValueError(f"expected a leaf of . * and $, or five numbers, not {shortened(text)!r}")
    rows = text.translate(_TO_BINARY).split("$")[:SMALLEST_SIDE]
    return bytes([int(row[::-1] or "0", 2) for row in rows])


def write(snapshot: Snapshot, credit: Credit) -> str:
    cells, rule = as_golly_sees(snapshot)
    lines = ["[M2] (life_turtle)", f"#R {rule}", f"#G {snapshot.generation}"]
    lines += credit_lines(credit, "#N ", "#O ", "#C ")
    nodes = nodes_of(cells, _CENTER)
    if len(lines) + len(nodes) >= _MOST_NODES:
        raise TooLargeError("the cells are too many and too irregular for Macrocell")
    return "\n".join([*lines, *map(_spelled, nodes), ""])


def _spelled(node: Node) -> str:
    if isinstance(node, Branch):
        return " ".join(map(str, [node.level, *node.quarters]))
    return "".join([f"{row:b}"[::-1].rstrip("0") + "$" for row in node]).translate(_TO_MARKS)

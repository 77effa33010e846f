"""Self-contained HTML pages that print well in black and white, on A4 or Letter."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from html import escape

from ..basics.geometry import Box, Cell

_STYLE = """
@page { margin: 15mm }
body { font: 11pt/1.4 system-ui, sans-serif; max-width: 180mm; margin: 8mm auto; padding: 0 1mm;
       color: #000; background: #fff }
h1 { font-size: 18pt } h2 { font-size: 14pt } h3 { font-size: 11pt; margin: 4mm 0 1mm }
h1, h2, h3, .lead { break-after: avoid; overflow-wrap: anywhere }
p { margin: 2mm 0 } a { color: inherit } .faint { color: #555 }
table { border-collapse: collapse; margin: 4mm 0; width: 100% }
th, td { border-bottom: 1px solid #bbb; padding: 1mm 3mm 1mm 0; text-align: left;
         vertical-align: top; overflow-wrap: break-word }
td a { overflow-wrap: anywhere; display: block; min-width: 35mm }
pre { white-space: pre-wrap; overflow-wrap: anywhere; border-left: 3px solid #888;
      padding-left: 3mm }
mark { background: #ddd; outline: 1px solid #000 }
tr, figure, .exercise { break-inside: avoid }
.sheet { break-before: page }
.boards { display: flex; flex-wrap: wrap; gap: 2mm 4mm }
figure { margin: 0 } ul { margin: 2mm 0 } code { overflow-wrap: anywhere }
figcaption { font-size: 9pt; text-align: center; width: 0; min-width: 100% }
svg { display: block; max-width: 100%; height: auto; font-family: inherit }
@media screen { .sheet { border-top: 1px dashed #888; margin-top: 10mm } }
@media print { body { margin: 0 auto } }
"""


class Html(str):
    """Markup. Any other string is text, and is escaped on its way into a page."""


def tag(name: str, /, *contents: object, **attributes: object) -> Html:
    """
    >>> print(tag("p", "<b>", tag("i", 1), class_="faint"))
    <p class="faint">&lt;b&gt;<i>1</i></p>
    """
    inside = "".join(each if isinstance(each, Html) else escape(str(each)) for each in contents)
    settings = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    return Html(f"<{name}{settings}>{inside}</{name}>")


def page(title: str, *contents: Html) -> str:
    settings = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head = tag("head", Html(settings), tag("title", title), tag("style", Html(_STYLE)))
    body = tag("body", tag("h1", title), Html("\n".join(contents)))
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Html:
    head = tag("thead", tag("tr", *(tag("th", each) for each in headings)))
    body = (tag("tr", *(tag("td", each) for each in row)) for row in rows)
    return tag("table", head, tag("tbody", *body))


def board_figure(
    caption: str,
    alive: Collection[Cell],
    box: Box,
    signs: Mapping[Cell, object] | None = None,
    most_mm: float = 54,
) -> Html:
    """A grid with numbered rows and columns, and perhaps a sign or a count on some cells."""
    top, left, width, height = box.top, box.left, box.width, box.height
    squares = "".join(
        f"M{col} {row}h1v1h-1z" for row, col in sorted(alive) if box.holds((row, col))
    )
    lines = "".join(f"M{left} {row}h{width}" for row in range(top, top + height + 1))
    lines += "".join(f"M{col} {top}v{height}" for col in range(left, left + width + 1))
    numbers = [_text(row, (row, left - 1), 0.45) for row in range(top, top + height)]
    numbers += [_text(col, (top - 1, col), 0.45) for col in range(left, left + width)]
    marks = [
        _text(sign, cell, 0.7, "#fff" if cell in alive else "#000")
        for cell, sign in (signs or {}).items()
        if box.holds(cell)
    ]
    picture = tag(
        "svg",
        tag("path", d=squares),
        tag("path", d=lines, stroke="#888", stroke_width=0.04),
        *numbers,
        *marks,
        viewBox=f"{left - 1} {top - 1} {width + 1.1} {height + 1.1}",
        width=f"{min(most_mm, 6 * (width + 1)):.0f}mm",
        text_anchor="middle",
        role="img",
        aria_label=caption,
    )
    return tag("figure", picture, tag("figcaption", caption))


def _text(text: object, cell: Cell, size: float, color: str = "#555") -> Html:
    y = round(cell[0] + 0.5 + size * 0.35, 2)
    return tag("text", text, x=cell[1] + 0.5, y=y, font_size=size, fill=color)

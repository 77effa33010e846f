"""An experiment as a page: its tables, and charts that show the spread."""

from collections.abc import Sequence
from itertools import pairwise

from ..basics.commands import our_command
from ..basics.words import number
from ..pictures.axes import ticks
from ..pictures.web_page import Html, page, table, tag
from .runs import Experiment, Run
from .summary import by_density, description, quartiles, tables

# The plot's place within a picture of 640 by 300.
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 630, 12, 250
_MOST_DOTS = 400
_WIDEST_BOX, _ROOM_FOR_A_LABEL = 80, 36


def as_page(experiment: Experiment, runs: Sequence[Run]) -> str:
    groups = sorted(by_density(experiment, [run for run in runs if run.has_verdict]).items())
    lifetimes = {density: [run.generation for run in group] for density, group in groups}
    left = {density: [run.population or 0 for run in group] for density, group in groups}
    first, *others = (
        Html(tag("h2", title) + table(headings, rows))
        for title, headings, rows in tables(experiment, runs)
    )
    key = (
        "A box spans the middle half of the runs, with a bar at the median, and its line spans "
        f"them all. A dot is one run, up to {_MOST_DOTS} a density. "
        "Runs with no verdict are left out."
    )
    return page(
        "How random boards end",
        tag("p", description(experiment, runs)),
        first,
        _box_plot("How long they last", "Generations to the end", lifetimes),
        _box_plot("How much is left", "Live cells at the end", left),
        tag("p", key, class_="faint"),
        *others,
        tag("p", "Put the flags after ", tag("code", our_command()), "."),
    )


def _places_of(densities: list[float]) -> list[float]:
    """Each across the plot in proportion to its value, with room for the outermost boxes."""
    left, right = _LEFT + _WIDEST_BOX * 0.6, _RIGHT - _WIDEST_BOX * 0.6
    low, span = densities[0], densities[-1] - densities[0]
    shares = [(each - low) / span if span else 0.5 for each in densities]
    return [round(left + share * (right - left), 1) for share in shares]


def _box_plot(title: str, measure: str, groups: dict[float, list[int]]) -> Html:
    most = max(1, *(max(values, default=0) for values in groups.values()))
    xs = _places_of(list(groups))
    half = max(2, min([_WIDEST_BOX, *((b - a) * 2 / 3 for a, b in pairwise(xs))]) / 2)

    def y_of(value: float) -> float:
        return round(_BOTTOM - value / most * (_BOTTOM - _TOP), 1)

    marks = []
    for value in ticks(0, most, 7):
        marks.append(tag("path", d=f"M{_LEFT} {y_of(value)}H{_RIGHT}", stroke="#ddd"))
        marks.append(tag("text", number(value), x=_LEFT - 6, y=y_of(value) + 4, text_anchor="end"))
    last_label = 0.0
    for x, (density, values) in zip(xs, groups.items(), strict=True):
        if x - last_label >= _ROOM_FOR_A_LABEL:
            last_label = x
            marks.append(tag("text", f"{density:.3g}", x=x, y=_BOTTOM + 18))
        for n, value in enumerate(values[:_MOST_DOTS]):
            sideways = (n * 0.618 % 1 - 0.5) * 1.7 * half  # So that equal runs don't hide.
            marks.append(
                tag("circle", cx=round(x + sideways, 1), cy=y_of(value), r=1.5, fill="#999")
            )
        if values:
            low, median, high = map(y_of, quartiles(values))
            box = f"M{x - half:.1f} {low}V{high}H{x + half:.1f}V{low}z"
            whiskers = f"M{x} {y_of(min(values))}V{low}M{x} {high}V{y_of(max(values))}"
            marks.append(tag("path", d=box + whiskers, stroke="#000", fill="none"))
            bar = f"M{x - half:.1f} {median}H{x + half:.1f}"
            marks.append(tag("path", d=bar, stroke="#000", stroke_width=3))
    marks.append(tag("text", "Starting density", x=(_LEFT + _RIGHT) // 2, y=_BOTTOM + 42))
    marks.append(tag("text", measure, transform=f"translate(14 {_BOTTOM // 2}) rotate(-90)"))
    settings = {"viewBox": "0 0 640 300", "font_size": 13, "text_anchor": "middle", "role": "img"}
    return tag("figure", tag("h2", title), tag("svg", *marks, aria_label=title, **settings))

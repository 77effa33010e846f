"""What an experiment found, as tables that suit the terminal and the page alike."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..analysis.limits import DEFAULT_LIMIT, PLANE_LIMIT
from ..basics.soup import Soup
from ..basics.words import counted, shortened
from ..files.spreadsheet import csv_text
from ..rules.rule import name_of_rule
from .runs import Experiment, Run

_LONGEST_LIVED = 5


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[object]]


def description(experiment: Experiment, runs: Sequence[Run]) -> str:
    size, planned = "{}×{}".format(*experiment.size), experiment.count * len(experiment.densities)
    edges = "wrapped" if experiment.wrap else "clipped"
    where = "on the endless plane" if experiment.endless else f"with {edges} edges"
    limit = experiment.limit
    if limit is None:
        limit = PLANE_LIMIT if experiment.endless else DEFAULT_LIMIT
    done = f"Stopped early, after {len(runs)} of " if len(runs) < planned else ""
    return (
        f"{done}{counted(planned, f'random {size} board')} {where}, each followed for at most "
        f"{limit} generations. {name_of_rule(experiment.rule)}, --seed {experiment.seed}."
    )


def by_density(experiment: Experiment, runs: Sequence[Run]) -> dict[float, list[Run]]:
    return {each: [r for r in runs if r.soup.density == each] for each in experiment.densities}


def tables(experiment: Experiment, runs: Sequence[Run]) -> Iterator[Table]:
    yield Table(
        "Median (and middle half) of the runs that had a verdict",
        ["density", "runs", "no verdict", "generations to the end", "longest", "cells left"],
        [_row(density, group) for density, group in by_density(experiment, runs).items()],
    )
    longest = sorted(runs, key=lambda run: -run.generation)[:_LONGEST_LIVED]
    yield Table(
        "The longest-lived",
        ["generations", "ending", "to watch it"],
        [
            [
                run.generation,
                run.kind if run.has_verdict else "no verdict",
                _flags(experiment, run.soup),
            ]
            for run in longest
        ],
    )
    if experiment.with_census:
        totals, first_seen = Counter[str](), dict[str, Soup]()
        for run in reversed(runs):
            totals.update(run.census)
            first_seen.update(dict.fromkeys(run.census, run.soup))
        kinds = sorted(totals, key=lambda kind: (-totals[kind], kind))
        yield Table(
            "What was left, in the runs that had a verdict",
            ["count", "object", "to see one"],
            [[totals[k], shortened(k, 60), _flags(experiment, first_seen[k])] for k in kinds],
        )


def _row(density: float, runs: list[Run]) -> list[object]:
    ended = [run for run in runs if run.has_verdict]
    lifetimes, left = [run.generation for run in ended], [run.population or 0 for run in ended]
    counts = [f"{density:.4g}", len(runs), len(runs) - len(ended)]
    return [*counts, _spread(lifetimes), max(lifetimes, default="-"), _spread(left)]


def quartiles(values: list[int]) -> list[float]:
    return statistics.quantiles(values, method="inclusive") if len(values) > 1 else [*values] * 3


def _spread(values: list[int]) -> str:
    return "{1:.0f} ({0:.0f} to {2:.0f})".format(*quartiles(values)) if values else "-"


def _flags(experiment: Experiment, soup: Soup) -> str:
    density = "1/7" if soup.density == 1 / 7 else soup.density
    return f"{experiment.flags()} --density {density} --seed {soup.seed}".strip()


def as_text(experiment: Experiment, runs: Sequence[Run]) -> str:
    paragraphs = [description(experiment, runs)]
    for title, headings, rows in tables(experiment, runs):
        cells = [headings, *(list(map(str, row)) for row in rows)]
        widths = [max(map(len, column)) + 2 for column in zip(*cells, strict=True)]
        lines = ("".join(map(str.ljust, row, widths)).rstrip() for row in cells)
        paragraphs.append("\n".join([f"{title}:", *lines]))
    return "\n\n".join(paragraphs)


def as_csv(experiment: Experiment, runs: Sequence[Run]) -> str:
    headings = "density seed kind generation period population".split()
    headings += ["objects"] if experiment.with_census else []
    rows: list[Sequence[object]] = [[*headings, "size", "rule", "edges"]]
    for soup, kind, generation, period, population, census in runs:
        row: list[object] = [soup.density, soup.seed, kind, generation, period, population]
        if experiment.with_census:
            row.append("; ".join(f"{count} {name}" for name, count in census.items()))
        rows.append([*row, experiment.size_in_words, str(experiment.rule), experiment.edges])
    return csv_text(rows)

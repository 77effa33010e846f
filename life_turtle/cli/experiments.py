"""--runs: many random boards, and a table of how they end."""

from argparse import Namespace

from ..basics.progress import report_progress
from ..basics.soup import Soup
from ..defaults import DENSITY, SIZE
from ..engine.endless import check_rule_for_plane
from ..experiments.report_page import as_page
from ..experiments.runs import Experiment, Run
from ..experiments.summary import as_csv, as_text
from ..files import atomic
from ..rules.rule import CONWAY
from .flags import output_files
from .progress import terminal_progress
from .streams import say

_WRITERS = {".csv": as_csv, ".html": as_page}


def run_experiment(flags: Namespace) -> None:
    outputs, experiment = output_files(flags.output, "--runs", _WRITERS), _experiment(flags)
    runs, total = list[Run](), experiment.count * len(experiment.densities)
    try:
        with experiment.running() as finishing, terminal_progress("Running"):
            for run in finishing:
                runs.append(run)
                report_progress(len(runs), total)
    finally:  # After Ctrl-C too, so that the runs that have finished aren't lost.
        if runs := experiment.in_order(runs):
            for output in outputs:
                atomic.write_text(output, _WRITERS[output.suffix.lower()](experiment, runs))
            say(as_text(experiment, runs))


def _experiment(flags: Namespace) -> Experiment:
    rule, seed = flags.rule or CONWAY, Soup.of(flags.seed, DENSITY).seed
    if flags.endless:
        check_rule_for_plane(rule)
    return Experiment(
        densities=flags.densities or [DENSITY],
        count=flags.runs,
        seed=seed or 0,
        size=flags.size or (SIZE, SIZE),
        rule=rule,
        wrap=bool(flags.wrap),
        endless=flags.endless,
        limit=flags.generations,
        with_census=flags.census,
    )

"""What the flags can ask for with no window: a verdict, a file, or the board as text."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..analysis.fate import obstacle_to, real_ending
from ..analysis.objects.census import census_at_the_end
from ..analysis.verdicts.find import default_limit, find_ending
from ..api.world import freeze, with_stepper
from ..basics.words import listed, printable
from ..engine.bitmap import Bitmap
from ..engine.bounded import BoardSnapshot
from ..engine.snapshot import Snapshot
from ..files import plaintext
from ..files.library import classics_by_kind
from ..files.saving import SaveJob, warn_of_losses
from ..pictures.scene import Scene
from ..pictures.theme import DARK, LIGHT
from ..rules.rule import CONWAY
from .progress import terminal_progress
from .start import Start, program_to_step, start_of
from .streams import say, tell


def report(flags: Namespace) -> None:
    if flags.list_patterns:
        _list_patterns()
    elif flags.analyze or flags.census:
        _analyze(flags)
    else:
        _write_outputs(flags)


@contextmanager
def _headless(flags: Namespace, doing: str) -> Iterator[tuple[Start, Snapshot]]:
    with program_to_step(flags) as stepper, terminal_progress(doing):
        start = start_of(flags)
        yield start, with_stepper(freeze(start.world), stepper)
    # With no status line to show it, the seed goes to whoever is at the terminal.
    if flags.seed is None and start.soup and sys.stderr and sys.stderr.isatty():
        tell(f"--seed {start.soup.seed} gives this board again")


def _list_patterns() -> None:
    for heading, patterns in classics_by_kind().items():
        say(heading)
        for pattern in patterns:
            say(f"  {pattern.name:<18} {pattern.comments[0]}")


def _analyze(flags: Namespace) -> None:
    with _headless(flags, "Analyzing") as (start, first):
        limit = default_limit(first) if flags.generations is None else flags.generations
        found, last = find_ending(first, limit)
        fate = real_ending(found)
        census = census_at_the_end(last, fate) if flags.census else Counter()
    # Of a chosen pattern, it is worth saying that it is a spaceship for a while.
    say(str(fate if start.soup else found))
    if fate.kind == "unknown" and not (flags.census or obstacle_to(fate)):
        say("Raise the limit with --generations.")
    width = len(str(max(census.values(), default=0)))
    for kind, count in census.items():
        say(f"{count:{width}} {kind}")


def _write_outputs(flags: Namespace) -> None:
    """They all start from the same board."""
    files = [Path(each) for each in flags.output if each != "-"]
    jobs = [SaveJob(each, flags.generations, flags.interval, flags.cell_size) for each in files]
    # Filling a large board takes a while, so try each job on an empty one first.
    for job in jobs:
        if flags.pattern is not None:
            job.check_against(flags.pattern)
        job.check(Scene(BoardSnapshot(CONWAY, 0, Bitmap(*flags.size or (1, 1)))))
    doing = f"Writing {printable(listed([each.name for each in files]))}" if files else "Running"
    with _headless(flags, doing) as (start, first):
        theme, ancestors = DARK if flags.dark else LIGHT, () if flags.ages else None
        for job in jobs:
            scene = Scene(first, theme, explain=flags.explain, ancestors=ancestors)
            replace(job, credit=start.credit).run(scene)
        printed = first.after(flags.generations or 0) if "-" in flags.output else None
    if printed is not None:
        say(plaintext.picture_of(printed, printed.extent or printed.bounds))
        warn_of_losses(printed, "the printed board")

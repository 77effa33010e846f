"""The flags for a learner's own code: --check, --step and --starter."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from ..basics.progress import report_progress
from ..basics.rule import CONWAY
from ..basics.words import printable
from ..checker import report as feedback
from ..checker.process import Job
from ..checker.rows import ProgramError
from ..checker.steppers import FileStepper
from ..checker.verdict import Task
from ..classroom.gradebook import WRITERS
from ..classroom.marks import Mark, Marker, totals
from ..classroom.starter import write_starter
from ..classroom.submissions import find_submissions, split_name
from ..files import atomic
from .flags import UsageError, output_file
from .progress import covering_progress, terminal_progress
from .streams import say

# A step can't be found by trying it on a board that is smaller than this.
_SMALLEST_TELLING_SIDE = 4


def _task(flags: Namespace, name: str = "") -> Task:
    edges = flags.edges or ("wrap" if flags.wrap else "clipped")
    return Task(flags.rule or CONWAY, edges, flags.size, name)


def check_files(flags: Namespace) -> bool:
    """Whether they are all right."""
    output = output_file(flags, "--check", WRITERS)
    submissions, marks = list(find_submissions(flags.check)), list[Mark]()
    if output and any(
        output.resolve() == path.resolve() for each in submissions for path in each.paths
    ):
        raise UsageError("--output names a file that is being checked; choose another")
    is_a_class = len(submissions) > 1
    with (
        closing(Marker(_task(flags), flags.using or "")) as marker,
        terminal_progress("Checking"),
    ):
        for file, verdict in marker.marks(submissions):
            marks.append(Mark(file, verdict))
            words = feedback.summary(verdict) if is_a_class else feedback.report(verdict)
            first, *rest = map(printable, f"{printable(file)}: {words}".split("\n"))
            say("\n".join([covering_progress(first), *rest]))
            report_progress(len(marks), len(submissions))
    if is_a_class:
        say("\n".join(["", *totals(marks)]))
    if output:
        atomic.write_text(output, WRITERS[output.suffix.lower()](marks))
    return all(mark.verdict.status == "right" for mark in marks)


@contextmanager
def program_to_step(flags: Namespace, *, in_window: bool = False) -> Iterator[FileStepper | None]:
    """The program of --step. The board takes its size, and in the window its edges."""
    if flags.step is None:
        yield None
        return
    with closing(_stepper_for(flags)) as stepper:
        flags.size = flags.size or stepper.found.size
        flags.wrap = flags.wrap or (in_window and stepper.found.edges == "wrap") or None
        yield stepper


def _stepper_for(flags: Namespace) -> FileStepper:
    file, name = split_name(flags.step)
    task = _task(flags, name)
    if task.size and min(task.size) < _SMALLEST_TELLING_SIDE:
        task = replace(task, size=None)
    with terminal_progress(f"Checking {printable(file)}"):
        stepper = FileStepper(Job(Path(file), task, flags.using or ""))
    # In the window, a file that doesn't run yet can wait until it is saved again.
    if not stepper.can_step and (flags.output or flags.analyze or not Path(file).is_file()):
        stepper.close()
        raise ProgramError(f"{flags.step}: {stepper.trouble}")
    return stepper


def make_starter(path: Path) -> None:
    if path.suffix != ".py":
        raise UsageError(f"--starter writes Python, so name the file like {path.stem or 'life'}.py")
    try:
        write_starter(path)
    except FileExistsError as error:
        raise OSError(error.errno, "it is there already; choose another name", str(path)) from None
    say(f"Wrote {path}. Fill in its function, and then: python -m life_turtle --check {path}")

"""The flags for a learner's own code: --step and --starter."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from ..basics.blame import ProgramError
from ..basics.words import printable
from ..checker.messages import Job
from ..checker.steppers import FileStepper
from ..checker.verdict import Task
from ..classroom.starter import marking_command, write_starter
from ..classroom.submissions import split_name
from ..rules.rule import CONWAY
from .own_copy import check_program_name
from .progress import terminal_progress
from .streams import say

# A step can't be found by trying it on a board that is smaller than this.
_SMALLEST_TELLING_SIDE = 4


def task_of(flags: Namespace, name: str = "") -> Task:
    edges = flags.edges or ("wrap" if flags.wrap else "clipped")
    return Task(flags.rule or CONWAY, edges, "any" if flags.any_size else flags.size, name)


def stepper_for(flags: Namespace) -> FileStepper:
    file, name = split_name(flags.step)
    task = task_of(flags, name)
    if isinstance(task.size, tuple) and min(task.size) < _SMALLEST_TELLING_SIDE:
        task = replace(task, size=None)
    with terminal_progress(f"Checking {printable(file)}"):
        stepper = FileStepper(Job(Path(file), task, flags.using or ""))
    # In the window, a file that doesn't run yet can wait until it is saved again.
    if not stepper.can_step and (flags.output or flags.analyze or not Path(file).is_file()):
        stepper.close()
        raise ProgramError(f"{flags.step}: {stepper.trouble}")
    return stepper


def make_starter(flags: Namespace) -> None:
    from ..classroom.examples import read_examples  # These are slow to import.
    from ..classroom.gradebook import COLUMNS

    path, task = flags.starter, task_of(flags)
    check_program_name(path, "--starter", "life.py")
    if flags.examples:
        read_examples(flags.examples, COLUMNS)  # A broken file is refused now.
    write_starter(path, task.rule, task.edges, flags.examples)
    command = marking_command(str(path), task.rule, task.edges, str(flags.examples or ""))
    say(f"Wrote {path}. Fill in its function, and then: {command}")

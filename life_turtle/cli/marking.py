"""--check: one program or a whole class, to the terminal and to files."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ..basics.progress import report_progress
from ..basics.words import printable
from ..checker import report
from ..classroom.archives import Scratch
from ..classroom.downloads import Downloads
from ..classroom.examples import read_examples
from ..classroom.gradebook import COLUMNS, WRITERS
from ..classroom.marks import Marker
from ..classroom.pages import learners_pages
from ..classroom.scores import Mark, totals
from ..files import atomic
from .flags import UsageError, output_files
from .learners import task_of
from .progress import covering_progress, terminal_progress
from .streams import say


def check_files(flags: Namespace) -> bool:
    """Whether they are all right."""
    folders = [Path(each) for each in flags.output or [] if each.endswith(("/", "\\"))]
    named_files = [each for each in flags.output or [] if not each.endswith(("/", "\\"))]
    files = output_files(named_files, "--check", [*WRITERS, "/"])
    examples = read_examples(flags.examples, COLUMNS) if flags.examples else []
    ours = {each.resolve() for each in [*folders, *files, *filter(None, [flags.examples])]}
    with TemporaryDirectory(prefix="life_turtle_", ignore_cleanup_errors=True) as scratch:
        downloads = Downloads(Scratch(Path(scratch)), ours)
        is_for_gradescope = any(each.suffix.lower() == ".json" for each in files)
        (downloads.add_as_one if is_for_gradescope else downloads.add)(flags.check)
        if any(e.path.resolve() in ours for each in downloads.submissions for e in each.programs):
            raise UsageError("--output names a file that is being checked; choose another")
        for folder in folders:
            folder.mkdir(exist_ok=True)
            atomic.check_writable(folder / "feedback.html")
        with closing(Marker(task_of(flags), flags.using or "", examples)) as marker:
            marks = _marked(marker, downloads)
    for file in files:
        atomic.write_text(file, WRITERS[file.suffix.lower()](marks, downloads.notes))
    for folder in folders:
        for name, text in learners_pages(marks):
            atomic.write_text(folder / name, text)
    return all(mark.is_all_right for mark in marks)


def _marked(marker: Marker, downloads: Downloads) -> list[Mark]:
    submissions, marks = downloads.submissions, list[Mark]()
    is_a_class, announced = len(submissions) > 1, list[Mark]()

    def announce(mark: Mark) -> None:
        announced.append(mark)
        _say(report.filled(f"{printable(mark.file)}: {report.headline(mark.verdict)}"))

    with terminal_progress("Checking"):
        for mark in marker.marks(submissions, None):
            marks.append(mark)
            if is_a_class:
                _say(f"{printable(mark.file)}: {report.summary(mark.verdict)}{_failed_parts(mark)}")
            else:
                _say(report.report(mark.verdict, f"{printable(mark.file)}: "))
            report_progress(len(marks), len(submissions))
    _say_each(["\n".join([*downloads.notes, *(totals(marks) if is_a_class else [])])])
    return marks


def _failed_parts(mark: Mark) -> str:
    names = [each.name for each in mark.example_parts if each.failures]
    return (
        f" It fails the examples for {', '.join(names)}." if names and mark.verdict.examples else ""
    )


def _on_examples(mark: Mark) -> list[str]:
    return [
        "\n".join([f"{each.name}: {each.points} of {each.most} points.", *each.failures])
        for each in mark.example_parts
    ]


def _say_each(paragraphs: Sequence[str]) -> None:
    for each in filter(None, paragraphs):
        _say(f"\n{each}")


def _say(text: str) -> None:
    first, *rest = map(printable, text.split("\n"))
    say("\n".join([covering_progress(first), *rest]))
